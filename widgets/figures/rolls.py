"""What a rule makes of each face of its dice, found by running it: so a figure follows an edit."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import product
from typing import Generic, TypeVar

from nos_rules import dice
from nos_rules.dice.odds import chances
from nos_rules.dice.sources import Recorded

Outcome = TypeVar("Outcome", bound=Hashable)
Odds = dict[Outcome, float]


@dataclass(frozen=True)
class Faces(Generic[Outcome]):
    """A rule's odds, split by the totals of its first rolls.

    Attributes:
        dice: The names of those rolls, such as "d20". None is there if the rule rolls nothing.
        odds: For their totals, lowest first, the chance of rolling them and getting each outcome.
    """

    dice: tuple[str, ...]
    odds: dict[tuple[int, ...], Odds[Outcome]]

    def chance(self, *outcomes: Outcome) -> float:
        """The chance of any of these outcomes."""
        found = sum(odds.get(each, 0.0) for odds in self.odds.values() for each in outcomes)
        return round(found, 12)  # or a certainty would read «>99,9%»


def by_face(rule: Callable[[dice.Source], Outcome], rolls: int = 1) -> Faces[Outcome]:
    """Run a rule on every roll, and tell its outcomes apart by the first so many."""
    first: list[dice.Roll] = []

    def run(source: dice.Source) -> tuple[tuple[int, ...], Outcome]:
        recorded = Recorded(source)
        outcome = rule(recorded)
        first[:] = recorded.rolls[:rolls]
        return tuple([roll.total for roll in first]), outcome

    odds: dict[tuple[int, ...], Odds[Outcome]] = {}
    for (totals, outcome), p in chances(run).items():
        odds.setdefault(totals, {})[outcome] = p
    return Faces(tuple(roll.label for roll in first), dict(sorted(odds.items())))


def together(
    first: Faces[int], second: Faces[int], outcome: Callable[[int, int], Outcome]
) -> Faces[Outcome]:
    """Two rules that roll apart, and what comes of their totals: quicker than running both."""
    odds: dict[tuple[int, ...], Odds[Outcome]] = {}
    for (a, ones), (b, others) in product(first.odds.items(), second.odds.items()):
        found = odds[a + b] = {}
        for (one, p), (other, q) in product(ones.items(), others.items()):
            end = outcome(one, other)
            found[end] = found.get(end, 0) + p * q
    return Faces(first.dice + second.dice, odds)
