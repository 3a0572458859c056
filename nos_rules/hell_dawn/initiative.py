"""H02: who acts first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from nos_rules.dice import Source, outcomes
from nos_rules.errors import member
from nos_rules.explain import Basis, Explanation, Term, nonzero
from nos_rules.frames import Record, Row
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.characters import Character
from nos_rules.hell_dawn.rolls import Call, cited, roll
from nos_rules.hell_dawn.visibility import Visibility, gloom

TIE_BREAKER = 2  # faces, for those whose own die has only one


@dataclass(frozen=True)
class Throw:
    """The characters in order after one throw; those who share a place are still tied."""

    places: tuple[tuple[Character, ...], ...]
    explanations: tuple[Explanation, ...]


def initiative_roll(
    character: Character, faces: int, purpose: str, source: Source, visibility: Visibility
) -> Explanation:
    """One character's die, with the bonuses that add to its result."""
    die = roll(Call(character.name, faces, purpose), source, "H02")
    extra = nonzero(Term("bonus", character.initiative, "H02", Basis.READING))
    terms = (die, *extra, *gloom(character, visibility))
    cites = [rulings.INITIATIVE_BONUS] * bool(extra)
    cites += [rulings.INITIATIVE_TIES] * (purpose == "spareggio")
    title = f"{purpose.capitalize()} di {character.name}"
    return Explanation(title, "H02", terms, rulings=cited(terms, *cites))


def throw(
    characters: Sequence[Character], source: Source, visibility: Visibility, again: bool = False
) -> Throw:
    """Each rolls on Destrezza, and the highest goes first."""
    stuck = again and all(each.dexterity == 1 for each in characters)
    purpose = "spareggio" if again else "iniziativa"
    rolls = tuple(
        initiative_roll(each, TIE_BREAKER if stuck else each.dexterity, purpose, source, visibility)
        for each in characters
    )
    places = (
        tuple(each for each, its in zip(characters, rolls, strict=True) if its.total == result)
        for result in sorted({its.total for its in rolls}, reverse=True)
    )
    return Throw(tuple(places), rolls)


def throws(
    characters: Sequence[Character], source: Source, visibility: Visibility
) -> Iterator[Throw]:
    """The first throw, then one for each tie until none is left."""
    last = throw(characters, source, visibility)
    yield last
    while tied := next((place for place in last.places if len(place) > 1), None):
        at, again = last.places.index(tied), throw(tied, source, visibility, again=True)
        last = Throw((*last.places[:at], *again.places, *last.places[at + 1 :]), again.explanations)
        yield last


@dataclass(frozen=True)
class InitiativeOdds(Record):
    """One character's chances against another."""

    first: Fraction  # on one throw, as are `tied` and `second`
    tied: Fraction
    second: Fraction
    first_in_the_end: Fraction  # once ties are rolled again

    def _row(self) -> Row:
        once = {"prima": self.first, "pari": self.tied, "dopo": self.second}
        return once | {"prima, con gli spareggi": self.first_in_the_end}


def initiative_odds(
    one: Character, other: Character, visibility: Visibility | str = Visibility.CLEAR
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

    def chances(again: bool) -> list[Fraction]:
        def lead(source: Source) -> int:
            mine, theirs = throw((one, other), source, light, again).explanations
            return (mine.total > theirs.total) - (mine.total < theirs.total)

        odds = outcomes(lead)
        return [odds.get(sign, Fraction(0)) for sign in (1, 0, -1)]

    first, tied, second = chances(again=False)
    ahead, _, behind = chances(again=True)
    return InitiativeOdds(first, tied, second, first + tied * ahead / (ahead + behind))
