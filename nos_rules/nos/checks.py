"""N01: modifiers, checks, saving throws and contests. All of it is our stand-in."""

from dataclasses import dataclass
from enum import StrEnum

from nos_rules.dice import Source
from nos_rules.errors import member
from nos_rules.explain import Basis, Explained, Explanation, Term, nonzero
from nos_rules.nos import rulings
from nos_rules.nos.settings import DEFAULT, Settings


class Difficulty(StrEnum):
    """How hard a check is, easiest first."""

    SIMPLE = "Semplice"
    COMMON = "Comune"
    HARD = "Ardua"
    IMPOSSIBLE = "Impossibile"
    LEGENDARY = "Leggendaria"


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
    return Term(label, modifier(score, settings), "N01", Basis.STAND_IN)


def trained(label: str, bonus: int | None, rule: str, settings: Settings) -> Term:
    """A skill's bonus, as a term of a sum."""
    if bonus is None:
        return Term("senza addestramento", settings.untrained, "N01", settings.basis("untrained"))
    return Term(label, bonus, rule)


def die(source: Source, dice: str, reason: str, rule: str, basis: Basis = Basis.RULE) -> Term:
    """A roll, as a term of a sum."""
    roll = source.roll(dice, reason)
    return Term(roll.label, roll.total, rule, basis)


def target_number(difficulty: Difficulty, settings: Settings = DEFAULT) -> int:
    """The total that a difficulty asks for."""
    return int(getattr(settings, difficulty.name.lower()))


def roll_check(
    source: Source,
    difficulty: Difficulty | str,
    *bonuses: Term | int,
    title: str = "Prova",
    settings: Settings = DEFAULT,
) -> Check:
    """N01: d20 and bonuses against a difficulty, from "Semplice" to "Leggendaria".

    Returns `success` and its `explanation`, which is headed by `title`.

    Examples:
        >>> from nos_rules import dice
        >>> print(roll_check(dice.Typed("12"), "Ardua", 3).explanation)
        d20 12 + bonus 3 = 15 contro Ardua 15: riuscita
    """
    difficulty = member("Difficoltà", Difficulty, difficulty)
    terms = check_terms(source, title, *bonuses)
    needed = target_number(difficulty, settings)
    total = sum(term.value for term in terms)
    success = total >= needed
    cited = (rulings.CHECK, rulings.MEETS_IT) if total == needed else (rulings.CHECK,)
    verdict = "riuscita" if success else "fallita"
    against = f"{difficulty} {needed}"
    return Check(success, Explanation(title, "N01", terms, against, verdict, cited))


def check_terms(source: Source, title: str, *bonuses: Term | int) -> tuple[Term, ...]:
    """The d20 of a check, and the bonuses that change it."""
    terms = (b if isinstance(b, Term) else Term("bonus", b, "N01") for b in bonuses)
    return die(source, "d20", title, "N01", Basis.STAND_IN), *nonzero(*terms)


def roll_contest(source: Source, first: int, second: int) -> tuple[int, Explanation, Explanation]:
    """N01: two checks against each other. 1 if the first wins, -1 if the second does, else 0."""
    one, other = (
        Explanation(title, "N01", check_terms(source, title, bonus), rulings=(rulings.CHECK,))
        for title, bonus in (("Primo sfidante", first), ("Secondo sfidante", second))
    )
    return (one.total > other.total) - (one.total < other.total), one, other
