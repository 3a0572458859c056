"""N02: who notices whom."""

from collections.abc import Sequence
from dataclasses import replace

from nos_rules.dice import Source
from nos_rules.errors import RulesError
from nos_rules.explain import (
    Explanation,
    Term,
    total_of,
)
from nos_rules.nos import rulings
from nos_rules.nos.checks import Check, ability, roll_check, trained, with_bonuses
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.settings import DEFAULT, Settings

NOBODY_SNEAKS = "Per muoversi di nascosto serve almeno una creatura."
VERDICTS = {True: "si accorge degli altri", False: "non si accorge degli altri in tempo"}


def roll_stealth(
    side: Sequence[Combatant], source: Source, settings: Settings = DEFAULT
) -> Explanation:
    """N02: the Furtività of a side that sneaks, rolled by its clumsiest member.

    Returns an explanation, whose `total` is the `stealth` of `roll_perception`.
    """
    if not side:
        raise RulesError(NOBODY_SNEAKS)
    clumsiest = min(side, key=lambda who: total_of(stealth_bonuses(who, settings)))
    roll = source.roll("d20", stealth_title(clumsiest))
    return stealth_of(clumsiest, side, with_bonuses(roll, *stealth_bonuses(clumsiest, settings)))


def stealth_bonuses(who: Combatant, settings: Settings) -> tuple[Term, ...]:
    """N02: Furtività and DES."""
    return trained("Furtività", who.stealth, "N02", settings), ability(
        "DES", who.dexterity, settings
    )


def perception_bonuses(who: Combatant, settings: Settings) -> tuple[Term, ...]:
    """N02: Percezione and DES."""
    skill = trained("Percezione", who.perception, "N02", settings)
    return skill, ability("DES", who.dexterity, settings)


def roll_perception(
    who: Combatant,
    source: Source,
    *,
    out_of_sight: bool = False,
    stealth: int | None = None,
    obvious: bool = False,
    settings: Settings = DEFAULT,
) -> Check:
    """N02: whether a creature notices the other side. If not, it loses the first sequence.

    That side may be out of its sight, sneaking with a `stealth` total, or `obvious`: talking,
    loud, or carrying a light in the dark. Returns `success`, which is to notice, and its
    `explanation`.
    """
    title, bonuses = perception_title(who), perception_bonuses(who, settings)
    if obvious:
        return noticed_at_once(title)
    if stealth is not None:
        terms = with_bonuses(source.roll("d20", title), *bonuses)
        return against_stealth(title, terms, stealth, notices=total_of(terms) >= stealth)
    difficulty = settings.out_of_sight_difficulty if out_of_sight else settings.in_sight_difficulty
    check = settings.rule(roll_check)(source, difficulty, *bonuses, title=title, settings=settings)
    return perception_check(check, out_of_sight, settings)


# How the results above are put into words.


def stealth_title(who: Combatant) -> str:
    """What a creature's check of Furtività is called."""
    return f"Furtività di {who.name}"


def stealth_of(who: Combatant, side: Sequence[Combatant], terms: tuple[Term, ...]) -> Explanation:
    """A side's Furtività, as one of them rolled it."""
    cited = (rulings.CLUMSIEST_SNEAKS,) if len(side) > 1 else ()
    return Explanation(stealth_title(who), "N02", terms, rulings=(rulings.PERCEPTION, *cited))


def perception_title(who: Combatant) -> str:
    """What a creature's check of Percezione is called."""
    return f"Percezione di {who.name}"


def noticed_at_once(title: str) -> Check:
    """A success with no roll."""
    return Check(True, Explanation(title, "N02", verdict=f"{VERDICTS[True]} senza tirare"))


def against_stealth(title: str, terms: tuple[Term, ...], stealth: int, *, notices: bool) -> Check:
    """The outcome of Percezione against Furtività, with its explanation."""
    cited = rulings.PERCEPTION, *[rulings.PERCEIVER_WINS_TIES] * (total_of(terms) == stealth)
    against = f"Furtività {stealth}"
    return Check(notices, Explanation(title, "N02", terms, against, VERDICTS[notices], cited))


def perception_check(check: Check, out_of_sight: bool, settings: Settings) -> Check:
    """A plain check, told as one of Percezione."""
    changed = settings.cited("out_of_sight_difficulty" if out_of_sight else "in_sight_difficulty")
    verdict, cited = (
        VERDICTS[check.success],
        (*check.explanation.rulings, rulings.PERCEPTION, *changed),
    )
    told = replace(check.explanation, rule="N02", verdict=verdict, rulings=cited)
    return Check(check.success, told)
