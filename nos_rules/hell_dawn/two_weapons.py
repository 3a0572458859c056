"""H06 and H07: a weapon in each hand."""

from collections.abc import Sequence

from nos_rules.explain import Term
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.attack import Target
from nos_rules.hell_dawn.characters import Character, Kind, Weapon
from nos_rules.hell_dawn.settings import DEFAULT, Settings
from nos_rules.terms import Adjustment

OFF_HAND = Adjustment("mano secondaria", "off_hand_ac")
GUARD = Adjustment("difesa con due armi", "guard_ac", (rulings.GUARD,))
AFTER_GUARD = Adjustment("dopo la difesa con due armi", "after_guard_ac", (rulings.GUARD,))
UNCOORDINATED = Adjustment("attacco misto", "mixed_ac")


def is_mixed(weapons: Sequence[Weapon]) -> bool:
    """Whether the weapons belong to different fields of combat."""
    return len(weapons) > 1 and len({weapon.kind.field for weapon in weapons}) > 1


def hand_terms(
    attacker: Character, weapons: Sequence[Weapon], hand: int, settings: Settings = DEFAULT
) -> tuple[Term, ...]:
    """H06: what using these weapons together costs the one in a hand. 0 is the main hand."""
    if is_mixed(weapons):
        return settings.rule(mixed_terms)(attacker, weapons[hand], settings)
    return (OFF_HAND.term(settings),) if hand else ()


def mixed_terms(
    attacker: Character, weapon: Weapon, settings: Settings = DEFAULT
) -> tuple[Term, ...]:
    """H07: each part of a mixed attack is harder, unless the attacker has Coordinazione in it."""
    return () if weapon.kind.field in attacker.coordination else (UNCOORDINATED.term(settings),)


def guard_terms(target: Target, weapon: Weapon, settings: Settings = DEFAULT) -> tuple[Term, ...]:
    """H06: two weapons help to parry a melee blow, if the hands that hold them are free."""
    near = weapon.kind is Kind.THROWN and target.distance <= settings.melee_metres
    able = not (target.grappling or target.unaware or target.fallen)
    parries = target.guards and able and (weapon.kind.in_contact or near)
    return (GUARD.term(settings),) if parries else ()
