"""H06 and H07: a weapon in each hand."""

from collections.abc import Sequence

from nos_rules.explain import Basis, Term
from nos_rules.hell_dawn.characters import Character, Weapon

OFF_HAND = Term("mano secondaria", -2, "H06")
GUARD = Term("difesa con due armi", +2, "H06")
AFTER_GUARD = Term("dopo la difesa con due armi", -1, "H06")
UNCOORDINATED = Term("attacco misto", -2, "H07", Basis.READING)


def is_mixed(weapons: Sequence[Weapon]) -> bool:
    """Whether the weapons belong to different fields of combat."""
    return len({weapon.kind.field for weapon in weapons}) > 1


def hand_terms(attacker: Character, weapons: Sequence[Weapon], hand: int) -> tuple[Term, ...]:
    """What using these weapons together costs the one in a hand: 0 is the main hand."""
    if is_mixed(weapons):
        return () if weapons[hand].kind.field in attacker.coordination else (UNCOORDINATED,)
    return (OFF_HAND,) if hand else ()
