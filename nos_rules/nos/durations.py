"""N20: how long an effect stays on a creature. All of it is our stand-in."""

from dataclasses import dataclass, replace

from nos_rules.fields import Checked, declare
from nos_rules.nos.spells import MAX_ROUNDS, Effect

MAX_EFFECTS = 20
MAX_MODIFIER = 50  # what `Attack` accepts, for a guard or a bonus


@dataclass(frozen=True)
class ActiveEffect(Checked):
    """An effect on a creature, with the ends of round that it has yet to see."""

    name: str = declare("Effetto")
    rounds: int = declare("Durata in round", 1, MAX_ROUNDS + 1)
    armor_class: int = declare("Modificatore alla CA", -20, 20, default=0)
    attack: int = declare("Modificatore agli attacchi", -20, 20, default=0)
    helpless: bool = declare("Impedisce di agire", default=False)


Effects = tuple[ActiveEffect, ...]


def lay(active: Effects, effect: Effect, rounds: int, turn_reached: bool) -> Effects:
    """Add an effect, so that it covers the target's next `rounds` turns.

    If the target's turn has come already, this round does not count. Of two effects with one name,
    the one that lasts longer stays.
    """
    rounds = min(rounds, MAX_ROUNDS) + turn_reached
    if any(each.name == effect.name and each.rounds >= rounds for each in active):
        return active
    laid = ActiveEffect(effect.name, rounds, effect.armor_class, effect.attack, effect.helpless)
    return (*(each for each in active if each.name != effect.name), laid)[-MAX_EFFECTS:]


def age(active: Effects, rounds: int = 1) -> Effects:
    """The effects that are left so many ends of round later."""
    return tuple(replace(e, rounds=e.rounds - rounds) for e in active if e.rounds > rounds)


def helpless(active: Effects) -> bool:
    """Whether a creature can neither act nor deflect."""
    return any(each.helpless for each in active)


def attack_bonus(active: Effects, other: int = 0) -> int:
    """The `bonus` of its attacks, with whatever else is granted."""
    return _within_limits(other + sum(each.attack for each in active))


def guard_bonus(active: Effects, other: int = 0) -> int:
    """The `guard` of attacks against it, with what its own choice adds."""
    return _within_limits(other + sum(each.armor_class for each in active))


def _within_limits(modifier: int) -> int:
    return min(max(modifier, -MAX_MODIFIER), MAX_MODIFIER)
