"""The exact odds of a dying creature."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import islice

from nos_rules import dice
from nos_rules.errors import RulesError, whole
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.health import Condition, Health, clock_runs, dying_minute
from nos_rules.nos.settings import DEFAULT, Settings

MAX_MINUTES = 1000
FALLEN = Health(0, Condition.DYING)


def minute_later(who: Combatant, health: Health, settings: Settings, source: dice.Source) -> Health:
    """N18: one minute of dying."""
    return settings.rule(dying_minute)(who, health, source, settings).health


def _deaths(who: Combatant, health: Health, settings: Settings) -> Iterator[Fraction]:
    """The chance of dying at the end of each minute, for as long as one can still be dying."""
    states = {health: Fraction(1)}
    for _ in range(MAX_MINUTES):
        later: defaultdict[Health, Fraction] = defaultdict(Fraction)
        for state, chance in states.items():
            minute = partial(minute_later, who.in_fight(state.hp), state, settings)
            for after, share in dice.outcomes(minute).items():
                later[after] += chance * share
        yield sum((p for each, p in later.items() if each.condition == Condition.DEAD), Fraction(0))
        states = {each: p for each, p in later.items() if each.condition == Condition.DYING}
        if not states:
            return
    raise RulesError(f"Calcolo esatto impossibile: l'agonia può superare i {MAX_MINUTES} minuti.")


def agony_odds(who: Combatant, settings: Settings = DEFAULT) -> dict[int, Fraction]:
    """N18: the chance that a fallen creature whom nobody helps dies at the end of each minute."""
    return dict(enumerate(_deaths(who, FALLEN, settings), 1))


def minutes_at_risk(help_after: int, settings: Settings = DEFAULT) -> int:
    """N18: the minutes to outlive, if the bandaging begins after so many."""
    waited = whole("Minuti prima dei soccorsi", help_after, 0, MAX_MINUTES)
    return waited + settings.bandage_minutes * clock_runs(True, settings)


def survival_odds(
    who: Combatant,
    help_after: int | None = 0,
    *,
    health: Health = FALLEN,
    settings: Settings = DEFAULT,
) -> Fraction:
    """The exact chance that a dying creature lives, if nobody strikes it again.

    Args:
        who: Its COS counts.
        help_after: The full minutes that pass before a companion begins to bandage it; None if
            nobody comes.
        health: How it stands now: by default, it has just fallen.
        settings: The house rules.

    Examples:
        >>> survival_odds(Combatant("Ada", 20, 14, constitution=16), help_after=2)
        Fraction(16, 25)
    """
    if health.condition != Condition.DYING:
        return Fraction(health.condition != Condition.DEAD)
    minutes = None if help_after is None else minutes_at_risk(help_after, settings)
    return 1 - sum(islice(_deaths(who, health, settings), minutes), Fraction(0))
