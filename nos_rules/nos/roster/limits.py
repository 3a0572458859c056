"""How large a roster or a bestiary may be. A page can know it without loading the readers."""

from typing import NamedTuple


class Purpose(NamedTuple):
    """What a file is read for: its limits, and whether `numero` makes copies."""

    most_bytes: int
    most_rows: int  # that hold anything
    most_combatants: int
    copies: bool


MAX_COMBATANTS = 1000
AS_ROSTER = Purpose(2_000_000, 2000, MAX_COMBATANTS, copies=True)
AS_BESTIARY = Purpose(15_000_000, 6000, 5000, copies=False)
