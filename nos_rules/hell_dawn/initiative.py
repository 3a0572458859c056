"""H02: who acts first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from nos_rules.dice import Source, outcomes
from nos_rules.errors import RulesError, member
from nos_rules.explain import (
    Basis,
    Explained,
    Explanation,
    Term,
    summed,
)
from nos_rules.frames import Row, TableRow
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.characters import Character
from nos_rules.hell_dawn.rolls import RuleDice, cited
from nos_rules.hell_dawn.settings import DEFAULT, Settings
from nos_rules.hell_dawn.visibility import Visibility, gloom

TIE_BREAKER = 2  # faces, for those whose own die has only one
MAX_THROWS = 500
INITIATIVE_DIE = RuleDice("H02", ("iniziativa",))
NEVER = Fraction(0)
ENDLESS_TIE = "Con questa regola dell'iniziativa il pareggio non si scioglie mai (H02)."


@dataclass(frozen=True)
class Throw(Explained):
    """The characters in order after one throw; those who share a place are still tied."""

    places: tuple[tuple[Character, ...], ...]
    explanations: tuple[Explanation, ...]


def initiative_roll(
    character: Character,
    faces: int,
    source: Source,
    visibility: Visibility = Visibility.CLEAR,
    settings: Settings = DEFAULT,
) -> Explanation:
    """H02: one character's die, with the bonuses that add to its result."""
    [die] = INITIATIVE_DIE.roll(source, (character, faces))
    dark = settings.rule(gloom)(character, visibility, settings)
    return initiative_of(character, die, initiative_bonus(character), *dark)


def initiative_dice(characters: Sequence[Character], again: bool) -> list[int]:
    """The faces of each one's die: Destrezza, unless a tie could then never be broken."""
    stuck = again and all(each.dexterity == 1 for each in characters)
    return [TIE_BREAKER if stuck else each.dexterity for each in characters]


def throw(
    characters: Sequence[Character],
    source: Source,
    visibility: Visibility = Visibility.CLEAR,
    again: bool = False,
    settings: Settings = DEFAULT,
) -> Throw:
    """Each rolls on Destrezza, and the highest goes first."""
    rolls = [
        settings.rule(initiative_roll)(each, faces, source, visibility, settings)
        for each, faces in zip(characters, initiative_dice(characters, again), strict=True)
    ]
    return ranked(characters, rolls, again)


def ranked(characters: Sequence[Character], rolls: Sequence[Explanation], again: bool) -> Throw:
    """The places that these rolls give, highest first."""
    places = (
        tuple(each for each, its in zip(characters, rolls, strict=True) if its.total == result)
        for result in sorted({its.total for its in rolls}, reverse=True)
    )
    return Throw(tuple(places), tuple(map(_tie_break, characters, rolls) if again else rolls))


def _tie_break(character: Character, rolled: Explanation) -> Explanation:
    cites = *rolled.rulings, rulings.INITIATIVE_TIES
    return replace(rolled, title=f"Spareggio di {character.name}", rulings=cites)


def throws(
    characters: Sequence[Character],
    source: Source,
    visibility: Visibility = Visibility.CLEAR,
    settings: Settings = DEFAULT,
) -> Iterator[Throw]:
    """The first throw, then one for each tie until none is left."""
    last = throw(characters, source, visibility, settings=settings)
    for _ in range(MAX_THROWS):
        yield last
        tied = next((place for place in last.places if len(place) > 1), None)
        if not tied:
            return
        at, again = last.places.index(tied), throw(tied, source, visibility, True, settings)
        last = Throw((*last.places[:at], *again.places, *last.places[at + 1 :]), again.explanations)
    raise RulesError(ENDLESS_TIE)


@dataclass(frozen=True)
class Initiative(Explained):
    """Who acts when, and the rolls that decided it."""

    order: tuple[Character, ...]
    explanations: tuple[Explanation, ...]


def roll_initiative(
    characters: Sequence[Character],
    source: Source,
    visibility: Visibility | str = Visibility.CLEAR,
    settings: Settings = DEFAULT,
) -> Initiative:
    """H02: roll everybody's initiative, ties included.

    >>> from nos_rules import dice
    >>> pair = Character("John", dexterity=4), Character("Malcom", dexterity=2)
    >>> [each.name for each in roll_initiative(pair, dice.Typed("2 2 1 2")).order]
    ['Malcom', 'John']

    Returns:
        The characters in `.order`, first to last, and the `.explanations` of every roll.
    """
    made = list(throws(characters, source, member("Visibilità", Visibility, visibility), settings))
    told = tuple(explanation for each in made for explanation in each.explanations)
    return Initiative(tuple(only for (only,) in made[-1].places), told)


@dataclass(frozen=True)
class InitiativeOdds(TableRow):
    """One character's chances against another."""

    first: Fraction  # on one throw, as are `tied` and `second`
    tied: Fraction
    second: Fraction
    first_in_the_end: Fraction  # once ties are rolled again

    def _row(self) -> Row:
        once = {"prima": self.first, "pari": self.tied, "dopo": self.second}
        return once | {"prima, con gli spareggi": self.first_in_the_end}


def initiative_odds(
    one: Character,
    other: Character,
    visibility: Visibility | str = Visibility.CLEAR,
    settings: Settings = DEFAULT,
) -> InitiativeOdds:
    """The exact chances that `one` acts before `other` (H02).

    >>> odds = initiative_odds(Character("John", dexterity=4), Character("Malcom", dexterity=2))
    >>> print(odds.first, odds.tied, odds.second, odds.first_in_the_end)
    5/8 1/4 1/8 5/6

    Returns:
        The fractions `.first`, `.tied` and `.second` for one throw, and `.first_in_the_end` once
            ties are rolled again.
    """
    light = member("Visibilità", Visibility, visibility)

    @cache
    def totals(who: Character, faces: int) -> dict[int, Fraction]:
        rule = settings.rule(initiative_roll)
        return outcomes(lambda source: rule(who, faces, source, light, settings).total)

    def chances(again: bool) -> list[Fraction]:
        mine, theirs = map(totals, (one, other), initiative_dice((one, other), again))
        ahead = sum((p * q for a, p in mine.items() for b, q in theirs.items() if a > b), NEVER)
        level = sum((p * theirs[a] for a, p in mine.items() if a in theirs), NEVER)
        return [ahead, level, 1 - ahead - level]

    first, tied, second = chances(again=False)
    ahead, _, behind = chances(again=True)
    if tied and not ahead + behind:
        raise RulesError(ENDLESS_TIE)
    return InitiativeOdds(first, tied, second, first + (tied and tied * ahead / (ahead + behind)))


# How the results above are put into words.


def initiative_bonus(character: Character) -> Term:
    """What a character's sheet adds to its initiative."""
    cites = (rulings.INITIATIVE_BONUS,)
    return Term("bonus", character.initiative, "H02", Basis.READING, cites=cites)


def initiative_of(character: Character, *terms: Term) -> Explanation:
    """A character's initiative, as the sum of these terms."""
    return summed(f"Iniziativa di {character.name}", "H02", terms, *cited(terms))
