"""N01: modifiers, checks, saving throws and contests."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from nos_rules.dice import Roll, Source
from nos_rules.errors import RulesError, as_python, member, whole
from nos_rules.explain import (
    Basis,
    Explained,
    Explanation,
    Ruling,
    Term,
    nonzero,
    shared_term,
    total_of,
    worded_later,
)
from nos_rules.nos import rulings
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.settings import DEFAULT, ROLL_UNDER, Settings
from nos_rules.nos.spells import SAVES
from nos_rules.settings import departure
from nos_rules.terms import Adjustment, rolled


class Difficulty(StrEnum):
    """How hard a check is, easiest first."""

    SIMPLE = "Semplice"
    COMMON = "Comune"
    HARD = "Ardua"
    IMPOSSIBLE = "Impossibile"
    LEGENDARY = "Leggendaria"


_EVERYDAY_WORDS = {
    "facile": Difficulty.SIMPLE,
    "media": Difficulty.COMMON,
    "normale": Difficulty.COMMON,
    "difficile": Difficulty.HARD,
}
SAVE_VERDICTS = {True: "TS superato", False: "TS fallito"}
FIRST, SECOND = "Primo sfidante", "Secondo sfidante"
UNTRAINED = Adjustment("senza addestramento", "untrained")


@dataclass(frozen=True)
class Check(Explained):
    """Whether a roll succeeded, and how."""

    success: bool
    explanation: Explanation


def modifier(score: int, settings: Settings = DEFAULT) -> int:
    """N01: what an ability's score adds to a roll. The formula is our stand-in.

    Examples:
        >>> modifier(15), modifier(9)
        (2, -1)
    """
    return (score - settings.average_score) // settings.score_step


def ability(label: str, score: int, settings: Settings) -> Term:
    """An ability's modifier, as a term of a sum."""
    value = settings.rule(modifier)(score, settings)
    as_printed = settings is DEFAULT or value == modifier(score)
    basis = Basis.STAND_IN if as_printed else departure(settings, "average_score", "score_step")
    return shared_term(label, value, "N01", basis)


def trained(label: str, bonus: int | None, rule: str, settings: Settings) -> Term:
    """A skill's bonus, as a term of a sum."""
    if bonus is None:
        return UNTRAINED.term(settings)
    return shared_term(label, bonus, rule)


def die(source: Source, dice: str, reason: str, rule: str, basis: Basis = Basis.RULE) -> Term:
    """A roll, as a term of a sum."""
    return rolled(source.roll(dice, reason), rule, basis)


def target_number(difficulty: Difficulty | str | int, settings: Settings = DEFAULT) -> int:
    """The total that a difficulty asks for. It is given by its name, or as that total."""
    if not isinstance(difficulty, str):
        return whole("Difficoltà", difficulty, 1, 100)
    return int(getattr(settings, _named(difficulty).name.lower()))


@lru_cache(maxsize=32)
def _named(word: str) -> Difficulty:
    if meant := _EVERYDAY_WORDS.get(word.strip().casefold()):
        raise RulesError(f"Difficoltà: «{word}» non è previsto. Forse intendevi «{meant}»?")
    return member("Difficoltà", Difficulty, word)


def roll_check(
    source: Source,
    difficulty: Difficulty | str | int,
    *bonuses: Term | int,
    title: str = "Prova",
    settings: Settings = DEFAULT,
) -> Check:
    """N01: d20 and bonuses against a difficulty, from "Semplice" to "Leggendaria", or a number.

    Returns `success` and its `explanation`, which is headed by `title`.

    Examples:
        >>> from nos_rules import dice
        >>> print(roll_check(dice.Typed("12"), "Ardua", 3).explanation)
        d20 12 + bonus 3 = 15 contro difficoltà 15 (Ardua): prova superata
    """
    needed = target_number(difficulty, settings)
    terms = with_bonuses(source.roll("d20", title), *bonuses)
    return check_result(title, terms, difficulty, settings, success=total_of(terms) >= needed)


def roll_save(who: Combatant, on: str, source: Source, settings: Settings = DEFAULT) -> Check:
    """N01: a saving throw (TS) on "FOR", "DES", "COS" or "CAR": a d20 that must not beat the score.

    With a `save_difficulty` it is a check instead, with that ability's modifier.
    """
    score, title = getattr(who, SAVES[on]), save_title(who, on)
    if settings.save_difficulty == ROLL_UNDER:
        roll = source.roll("d20", title)
        return save_result(title, roll, score, success=roll.total <= score)
    check, bonus = settings.rule(roll_check), ability(on, score, settings)
    return as_save(check(source, settings.save_difficulty, bonus, title=title, settings=settings))


def roll_contest(source: Source, first: int, second: int) -> tuple[int, Explanation, Explanation]:
    """N01: two checks against each other. 1 if the first wins, -1 if the second does, else 0."""
    one = contender(FIRST, source, first)
    other = contender(SECOND, source, second)
    if one.total == other.total:
        return 0, one, other
    return (1 if one.total > other.total else -1), one, other


# How the results above are put into words.


def with_bonuses(roll: Roll, *bonuses: Term | int) -> tuple[Term, ...]:
    """The die of a check, and the bonuses that change it."""
    terms = (b if isinstance(b, Term) else Term("bonus", as_python(b), "N01") for b in bonuses)
    return rolled(roll, "N01"), *nonzero(*terms)


def check_result(
    title: str,
    terms: Sequence[Term],
    difficulty: Difficulty | str | int,
    settings: Settings,
    *,
    success: bool,
) -> Check:
    """The outcome of a check, with its explanation."""
    return Check(success, _check_words(title, tuple(terms), difficulty, success, settings))


@worded_later
def _check_words(
    title: str,
    terms: tuple[Term, ...],
    difficulty: Difficulty | str | int,
    success: bool,
    settings: Settings,
) -> Explanation:
    needed = target_number(difficulty, settings)
    against = f"difficoltà {needed}"
    cited: tuple[Ruling, ...] = ()
    if isinstance(difficulty, str):
        against += f" ({_named(difficulty)})"
        cited = settings.cited(_named(difficulty).name.lower())
    verdict = "prova superata" if success else "prova fallita"
    return Explanation(title, "N01", terms, against, verdict, cited)


def contender(title: str, source: Source, bonus: int) -> Explanation:
    """One side's check in a contest: d20 and its bonus."""
    terms = with_bonuses(source.roll("d20", title), bonus)
    return Explanation(title, "N01", terms, rulings=(rulings.CONTEST,))


def save_title(who: Combatant, on: str) -> str:
    """What a creature's TS is called."""
    return f"TS su {on} di {who.name}"


def save_result(title: str, roll: Roll, score: int, *, success: bool) -> Check:
    """The outcome of a TS rolled under a score, with its explanation."""
    terms, against = (rolled(roll, "N01"),), f"punteggio {score}"
    told = Explanation(title, "N01", terms, against, SAVE_VERDICTS[success], (rulings.SAVE_NUMBER,))
    return Check(success, told)


def as_save(check: Check) -> Check:
    """A plain check, told as a TS."""
    return Check(check.success, replace(check.explanation, verdict=SAVE_VERDICTS[check.success]))
