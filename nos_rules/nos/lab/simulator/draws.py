"""Rules as the simulator draws from them: from a table, or else by running the rule itself."""

from bisect import bisect
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from itertools import accumulate
from random import Random
from typing import Generic, TypeVar

from nos_rules import dice
from nos_rules.dice.odds import chances
from nos_rules.errors import RulesError
from nos_rules.moment import Tabulated, seen, watching
from nos_rules.nos.combatant import Combatant, Moment

Outcome = TypeVar("Outcome", bound=Hashable)
# To draw from a table, find a random number's place among its limits: `values[bisect(limits, r)]`.
Table = tuple[list[float], list[Outcome]]
MAX_BRANCHES = 10_000  # past this, weighing a rule takes longer than rolling it
Now = Callable[[], Moment]  # a creature's moment, which few rules need


class NoFastPath(Exception):
    """The encounter or its rules lack the shape that a loop assumes. A slower one takes it."""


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


class TabledRoll(Generic[Outcome]):
    """A rule that rolls dice, given a creature's sheet and a source. Call it for one result.

    `table` is None if the rule reads the moment, and so has a table for each; or if it cannot be
    weighed. It is then run each time, so a fault in it comes out when the dice that cause it do.
    """

    def __init__(
        self, rule: Callable[[Combatant, dice.Source], Outcome], who: Combatant, luck: Luck
    ) -> None:
        self._rule, self._who, self._luck = rule, who, luck
        self.tables = Tabulated(partial(watching, self._weigh, [who]))
        first = self.tables.at([Moment(who.hp)])
        self.table = None if self.tables.reads else first

    def _weigh(self, who: Combatant) -> Table[Outcome] | None:
        try:
            return table(chances(partial(self._rule, who), MAX_BRANCHES))
        except RulesError:
            return None

    def __call__(self, now: Now) -> Outcome:
        if (found := self.table or self.tables.at([now()])) is None:
            return self._rule(seen(self._who, now()), self._luck.source)
        return found[1][bisect(found[0], self._luck.random())]
