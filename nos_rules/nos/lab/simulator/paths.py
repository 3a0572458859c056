"""Which loop fights an encounter: the quickest of those that handle all that it involves."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from importlib.util import find_spec

from nos_rules.nos.combatant import Side
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.handled import involved, uses_supplies
from nos_rules.nos.lab.simulator import plain_fights
from nos_rules.nos.lab.simulator.draws import NoFastPath
from nos_rules.nos.lab.simulator.fighters import Columns, Fought, States
from nos_rules.nos.lab.simulator.loadout import Context
from nos_rules.nos.lab.simulator.played_fights import PlayedFights


class Paths:
    """The loops that are left to an encounter. One that meets what it cannot follow is dropped."""

    def __init__(self, encounter: Encounter, context: Context, states: States) -> None:
        self.size = len(encounter.party) + len(encounter.foes)
        records = {each for side in Side for each in encounter.tactics_of(side)}
        sheets = {id(who): who for who in (*encounter.party, *encounter.foes)}.values()
        self._involves = involved(encounter.settings, *records, *sheets)
        self._played = PlayedFights(encounter, context, states)
        self.plain: plain_fights.PlainFights | None = None
        if self._involves <= plain_fights.HANDLES and not any(map(uses_supplies, sheets)):
            with suppress(NoFastPath):
                self.plain = plain_fights.PlainFights(encounter, context, states)

    @cached_property
    def arrays(self) -> Callable[[Columns], Fought] | None:
        """The loop on NumPy, which is imported only when it is wanted."""
        if self.plain and find_spec("numpy"):
            from nos_rules.nos.lab.simulator import array_fights, array_tables

            if self._involves <= array_tables.HANDLES:
                with suppress(NoFastPath):
                    return array_fights.ArrayFights(self.plain).run
        return None

    def run(self, party: Columns, many: bool) -> Fought:
        """Fight once from each of the party's states. Only `many` fights are worth arrays."""
        if many and self.arrays:
            with suppress(NoFastPath):
                return self.arrays(party)
            self.arrays = None
        if self.plain:
            with suppress(NoFastPath):
                return self.plain.run(party)
            self.plain = self.arrays = None
        return self._played.run(party)
