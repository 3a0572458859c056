"""N05 and N06: minutes and rounds, and who acts first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from math import ceil
from typing import TypeVar

from nos_rules.dice import Roll, Source
from nos_rules.explain import (
    Explanation,
    Term,
    nonzero,
    shared_term,
)
from nos_rules.nos.checks import ability
from nos_rules.nos.combatant import Combatant, Side
from nos_rules.nos.settings import DEFAULT, Settings
from nos_rules.terms import rolled

Who = TypeVar("Who")


class Span(StrEnum):
    """A sequence of an encounter: a minute while they talk, a round once they fight."""

    MINUTE = "minuto"
    ROUND = "round"


@dataclass(frozen=True)
class Clock:
    """N05: the sequences of an encounter that are over."""

    minutes: int = 0
    rounds: int = 0

    def after(self, span: Span) -> "Clock":
        """The clock one sequence later."""
        if span == Span.MINUTE:
            return Clock(self.minutes + 1, self.rounds)
        return Clock(self.minutes, self.rounds + 1)

    def can_act(self, surprised: bool) -> bool:
        """Surprise costs the first sequence, whichever kind it is."""
        return not surprised or self.minutes + self.rounds > 0


def rounds_per_minute(settings: Settings = DEFAULT) -> int:
    """N05: the rounds that it takes to fill a minute."""
    return ceil(60 / settings.round_seconds)


def roll_initiative(who: Combatant, source: Source, settings: Settings = DEFAULT) -> Explanation:
    """N06: the initiative die, DES and the weapon's modifier.

    Returns an explanation, whose `total` is the initiative to pass to `acting_order`.
    """
    roll = source.roll(settings.initiative_die, initiative_title(who))
    bonuses = ability("DES", who.dexterity, settings), weapon_initiative(who)
    return initiative_of(who, roll, bonuses, settings)


def initiative_group(who: Combatant, settings: Settings = DEFAULT) -> Combatant | None:
    """N06, a variant of ours: what the foes who share one roll have in common; None rolls alone.

    They are alike but for the number after their name, and their PF. The first of them rolls.
    """
    if not settings.group_initiative or who.side == Side.PARTY:
        return None
    kind = who.name.rstrip("0123456789").strip() or who.name
    return replace(who, name=kind, hp=1, current_hp=None)


def acting_order(initiatives: Mapping[Who, int]) -> list[list[Who]]:
    """N06: from the highest initiative down. Those in one list act in the same instant.

    Examples:
        >>> acting_order({"Ada": 7, "Orco": 11, "Ugo": 7})
        [['Orco'], ['Ada', 'Ugo']]
    """
    instants: dict[int, list[Who]] = {}
    for who, total in initiatives.items():
        instants.setdefault(total, []).append(who)
    return [instants[total] for total in sorted(instants, reverse=True)]


# How the results above are put into words.


def initiative_title(who: Combatant) -> str:
    """What a creature's roll for initiative is called."""
    return f"Iniziativa di {who.name}"


def weapon_initiative(who: Combatant) -> Term:
    """What the weapon in hand adds to the initiative."""
    weapon = who.wielded
    return shared_term(weapon.name, weapon.initiative, "N06")


def initiative_of(
    who: Combatant, roll: Roll, bonuses: Sequence[Term], settings: Settings
) -> Explanation:
    """A creature's initiative, as a roll and its bonuses."""
    terms = rolled(roll, "N06", settings.basis("initiative_die")), *nonzero(*bonuses)
    return Explanation(initiative_title(who), "N06", terms)
