"""N03 and N04: how strangers take to the party, and how talk changes it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from nos_rules import dice
from nos_rules.dice import Roll
from nos_rules.errors import RulesError, member
from nos_rules.explain import Explained, Explanation, Ruling, Term, nonzero, total_of
from nos_rules.frames import Odds
from nos_rules.nos import checks, rulings
from nos_rules.nos.checks import Difficulty, ability, with_bonuses
from nos_rules.nos.combatant import NUMBERS, Combatant
from nos_rules.nos.settings import DEFAULT, Settings, Spokesman, reaction_rows
from nos_rules.terms import rolled


class Reaction(StrEnum):
    """A stranger's attitude, worst first."""

    HOSTILE = "ostile"
    UNFRIENDLY = "maldisposta"
    INDIFFERENT = "indifferente"
    FAVOURABLE = "ben disposta"
    FRIENDLY = "amichevole"


NO_ADVENTURER = "Per il tiro di reazione serve almeno un avventuriero."
SCALE = tuple(Reaction)
MISPRINTED = (2, 5)  # the original's table has the first twice, and lacks the second
DIALECTIC_SETTINGS = (
    "dialectic_failure",
    "dialectic_hard",
    "dialectic_impossible",
    "dialectic_legendary",
)


@dataclass(frozen=True)
class ReactionRoll(Explained):
    """The attitude that came of a roll, and how."""

    reaction: Reaction
    explanation: Explanation


def thresholds(settings: Settings = DEFAULT) -> tuple[int, ...]:
    """The lowest total for each reaction above ostile, on the die in use."""
    return settings.reactions


def roll_reaction(
    charisma: int, source: dice.Source, *, title: str = "Reazione", settings: Settings = DEFAULT
) -> ReactionRoll:
    """N03: the reaction die plus the modifier of a CAR score, read on the table.

    Returns the `reaction` ("ostile", "maldisposta", "indifferente", "ben disposta" or
    "amichevole") and its `explanation`, which is headed by `title`.
    """
    bonus = ability("CAR", checked_charisma(charisma), settings)
    roll = source.roll(settings.reaction_die, title)
    rows_reached = sum(roll.total + bonus.value >= lowest for lowest in thresholds(settings))
    return reaction_roll(title, roll, bonus, settings, reaction=SCALE[rows_reached])


def spokesmen(party: Sequence[Combatant], settings: Settings = DEFAULT) -> list[Combatant]:
    """N03: the adventurers whose CAR counts. Each gets a reaction roll."""
    if not party:
        raise RulesError(NO_ADVENTURER)
    if settings.reaction_charisma == Spokesman.EACH:
        return list(party)
    pick = max if settings.reaction_charisma == Spokesman.BEST else min
    return [pick(party, key=lambda who: who.charisma)]


def reaction_odds(
    charisma: int = 10, die: str | None = None, *, settings: Settings = DEFAULT
) -> Odds[str]:
    """The exact chance of each reaction to a CAR score. `die` overrides the settings' die.

    Examples:
        >>> reaction_odds(charisma=15, die="2d6")["maldisposta"]
        Fraction(1, 12)
    """
    if die is not None:
        settings = replace(settings, reaction_die=str(die).strip().lower().removeprefix("1"))
    roll = settings.rule(roll_reaction)
    odds = dice.outcomes(lambda source: roll(charisma, source, settings=settings).reaction)
    return Odds({reaction.value: odds.get(reaction, Fraction(0)) for reaction in Reaction})


def dialectic_steps(settings: Settings = DEFAULT) -> dict[Difficulty, int]:
    """N04: by how many steps meeting each difficulty betters an attitude."""
    return {
        Difficulty.COMMON: 0,
        Difficulty.HARD: settings.dialectic_hard,
        Difficulty.IMPOSSIBLE: settings.dialectic_impossible,
        Difficulty.LEGENDARY: settings.dialectic_legendary,
    }


def after_dialectic(reaction: Reaction, total: int, settings: Settings = DEFAULT) -> Reaction:
    """N04: where a Dialettica total moves an attitude."""
    if reaction in (Reaction.HOSTILE, Reaction.FRIENDLY):
        return reaction
    met = [
        steps
        for difficulty, steps in dialectic_steps(settings).items()
        if total >= checks.target_number(difficulty, settings)
    ]
    place = SCALE.index(reaction) + max(met, default=-settings.dialectic_failure)
    return SCALE[min(max(place, 0), len(SCALE) - 1)]


def roll_dialectic(
    speaker: Combatant, reaction: Reaction | str, source: dice.Source, settings: Settings = DEFAULT
) -> ReactionRoll:
    """N04: a minute of talk, which may better a `reaction` or worsen it.

    Returns the new `reaction` and its `explanation`. "ostile" and "amichevole" cannot change, so
    no die is rolled for them.
    """
    before = reaction_named(reaction)
    if before in (Reaction.HOSTILE, Reaction.FRIENDLY):
        return unmoved(speaker, before)
    roll = source.roll("d20", dialectic_title(speaker))
    charm = ability("CAR", speaker.charisma, settings)
    terms = with_bonuses(roll, dialectic_skill(speaker, settings), charm)
    after = after_dialectic(before, total_of(terms), settings)
    return dialectic_roll(speaker, terms, before, settings, after=after)


# How the results above are put into words.


def checked_charisma(charisma: int) -> int:
    """A CAR score, or a refusal."""
    return int(NUMBERS["charisma"].checked(charisma))


def reaction_named(word: Reaction | str) -> Reaction:
    """The reaction that a word spells."""
    return member("Reazione", Reaction, word)


def reaction_roll(
    title: str, roll: Roll, bonus: Term, settings: Settings, *, reaction: Reaction
) -> ReactionRoll:
    """The outcome of a roll for reaction, with its explanation."""
    terms = rolled(roll, "N03", settings.basis("reaction_die")), *nonzero(bonus)
    cited = _table_rulings(settings.reaction_die, total_of(terms))
    cited += settings.cited(*reaction_rows(settings.reaction_die))
    return ReactionRoll(reaction, Explanation(title, "N03", terms, "", reaction.value, cited))


def _table_rulings(die: str, total: int) -> tuple[Ruling, ...]:
    """What is ours in the row that a total falls in."""
    mended = (rulings.REACTION_TABLE,) if total in MISPRINTED else ()
    on_2d6 = rulings.SAME_TABLE, *mended
    return {"d12": mended, "2d6": on_2d6, "d6": (), "d20": (rulings.D20_TABLE,)}[die]


def dialectic_title(speaker: Combatant) -> str:
    """What a speaker's check is called."""
    return f"Dialettica di {speaker.name}"


def dialectic_skill(speaker: Combatant, settings: Settings) -> Term:
    """A speaker's skill."""
    return checks.trained("Dialettica", speaker.dialectic, "N04", settings)


def unmoved(speaker: Combatant, reaction: Reaction) -> ReactionRoll:
    """Talk that changes nothing, with no roll."""
    hostile = reaction is Reaction.HOSTILE
    verdict = "chi è ostile non ascolta" if hostile else f"la reazione resta {reaction}"
    cited = (rulings.FRIENDLY_STAYS,) if reaction is Reaction.FRIENDLY else ()
    return ReactionRoll(
        reaction, Explanation(dialectic_title(speaker), "N04", (), "", verdict, cited)
    )


def dialectic_roll(
    speaker: Combatant,
    terms: tuple[Term, ...],
    before: Reaction,
    settings: Settings,
    *,
    after: Reaction,
) -> ReactionRoll:
    """The outcome of a check of Dialettica, with its explanation."""
    verdict = f"la reazione {'resta' if after is before else 'diventa'} {after}"
    cited = rulings.HIGHEST_THRESHOLD, *settings.cited(*DIALECTIC_SETTINGS)
    return ReactionRoll(
        after, Explanation(dialectic_title(speaker), "N04", terms, "", verdict, cited)
    )
