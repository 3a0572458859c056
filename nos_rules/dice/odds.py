"""Exact odds: of a dice expression, and of any rule that rolls dice."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

from nos_rules.dice.expression import Expression, Roll
from nos_rules.dice.notation import parse
from nos_rules.dice.sources import Source
from nos_rules.errors import RulesError
from nos_rules.frames import Odds

Outcome = TypeVar("Outcome", bound=Hashable)

# Exact odds cost far more than a roll. These limits keep them within a second or so.
MAX_FACES_IN_ALL = 1000
MAX_FACES_WITH_KEEP = 200
MAX_BRANCHES = 200_000
MAX_ROLLS = 200


def distribution(expression: str | Expression) -> Odds[int]:
    """The exact chance of each total, lowest first.

    >>> distribution("2d6+3")[5]
    Fraction(1, 36)
    """
    return Odds(_weighted(parse(expression)))


def mean(odds: Mapping[int, Fraction]) -> Fraction:
    """The average of a distribution."""
    return sum((value * chance for value, chance in odds.items()), Fraction(0))


def check_size(expression: Expression) -> None:
    """Refuse an expression whose exact odds would take too long."""
    keeps = any(pool.keep < pool.count for pool in expression.pools)
    limit = MAX_FACES_WITH_KEEP if keeps else MAX_FACES_IN_ALL
    if (faces := sum(expression.faces)) > limit:
        raise RulesError(
            f"Troppi dadi per il calcolo esatto: {expression} ha {faces} facce in tutto, "
            f"il limite è {limit}."
        )


@lru_cache(maxsize=256)
def _weighted(expression: Expression) -> tuple[tuple[int, Fraction], ...]:
    check_size(expression)
    if len(expression.faces) <= 1:  # most rolls; spares the browser the import of icepool
        throws = [[n] for faces in expression.faces for n in range(1, faces + 1)] or [[]]
        totals = sorted(expression.rolled(throw).total for throw in throws)
        return tuple((total, Fraction(1, len(totals))) for total in totals)

    import icepool

    total = icepool.Die([expression.flat])
    for pool in expression.pools:
        die = icepool.d(pool.faces)
        kept = die.highest if pool.highest else die.lowest
        part = pool.count @ die if pool.keep == pool.count else kept(pool.count, pool.keep)
        total += part * pool.sign
    return tuple((value, Fraction(ways, total.denominator())) for value, ways in total.items())


class _Branch:
    """A source that follows one path through a rule's rolls, and notes the paths beside it."""

    def __init__(self, path: tuple[int, ...], pending: list[tuple[int, ...]]) -> None:
        self.path = path
        self.pending = pending
        self.depth = 0
        self.ways, self.out_of = 1, 1  # the path's chance: a Fraction for each roll is slow

    def roll(self, expression: str | Expression, reason: str = "") -> Roll:
        parsed = parse(expression)
        totals = _weighted(parsed)
        if self.depth == len(self.path):
            if self.depth == MAX_ROLLS:
                raise RulesError(f"Calcolo esatto impossibile: più di {MAX_ROLLS} tiri di fila.")
            self.pending.extend((*self.path, other) for other in range(len(totals) - 1, 0, -1))
            self.path = (*self.path, 0)
        total, chance = totals[self.path[self.depth]]
        self.depth += 1
        self.ways *= chance.numerator
        self.out_of *= chance.denominator
        return Roll(parsed, total)


def outcomes(rule: Callable[[Source], Outcome]) -> Odds[Outcome]:
    """The exact chance of each result of a rule, found by running it on every possible roll.

    Slow when the rule makes many rolls: take the odds of each stage, and combine those.

    >>> outcomes(lambda source: source.roll("1d4").total > source.roll("1d2").total)[True]
    Fraction(5, 8)
    """
    ways: Counter[tuple[Outcome, int]] = Counter()
    pending: list[tuple[int, ...]] = [()]
    for _ in range(MAX_BRANCHES):
        branch = _Branch(pending.pop(), pending)
        result = rule(branch)
        ways[result, branch.out_of] += branch.ways
        if not pending:
            return _added(ways)
    raise RulesError(f"Calcolo esatto impossibile: più di {MAX_BRANCHES} combinazioni di dadi.")


def _added(ways: Mapping[tuple[Outcome, int], int]) -> Odds[Outcome]:
    odds: defaultdict[Outcome, Fraction] = defaultdict(Fraction)
    for (result, out_of), count in ways.items():
        odds[result] += Fraction(count, out_of)
    return Odds(odds)
