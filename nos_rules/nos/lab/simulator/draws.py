"""Rules as the simulator draws from them: from a table, or else by running the rule itself."""

from bisect import bisect
from collections.abc import Callable, Hashable, Mapping
from itertools import accumulate
from random import Random
from typing import Generic, TypeVar

from nos_rules import dice
from nos_rules.dice.odds import chances
from nos_rules.errors import RulesError

Outcome = TypeVar("Outcome", bound=Hashable)
# To draw from a table, find a random number's place among its limits: `values[bisect(limits, r)]`.
Table = tuple[list[float], list[Outcome]]
MAX_BRANCHES = 10_000  # past this, weighing a rule takes longer than rolling it


class Luck:
    """One seed, as random numbers for the tables and as dice for the rules."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed).random
        self.source = dice.Seeded(self.seed())

    def seed(self) -> int:
        """A seed for another generator."""
        return int(self.random() * 2**53)


def table(odds: Mapping[Outcome, float]) -> Table[Outcome]:
    """Odds, ready to be drawn from."""
    return list(accumulate(odds.values()))[:-1], list(odds)


class Draw(Generic[Outcome]):
    """A rule that rolls dice. Call it for one result.

    `table` is None if the rule cannot be weighed. It is then run each time, and so a fault in it
    comes out when the dice that cause it do.
    """

    def __init__(self, rule: Callable[[dice.Source], Outcome], luck: Luck) -> None:
        self._rule, self._luck = rule, luck
        self.table: Table[Outcome] | None
        try:
            self.table = table(chances(rule, MAX_BRANCHES))
        except RulesError:
            self.table = None

    def __call__(self) -> Outcome:
        if self.table is None:
            return self._rule(self._luck.source)
        limits, values = self.table
        return values[bisect(limits, self._luck.random())]
