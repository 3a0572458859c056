"""A dice expression, and a roll of one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from nos_rules.explain import number, signed
from nos_rules.frames import Record, Row


@dataclass(frozen=True)
class Pool:
    """Equal dice, added to the total or taken from it; perhaps only some of them count."""

    count: int
    faces: int
    keep: int
    highest: bool = True
    sign: int = 1

    def total(self, dice: Sequence[int]) -> int:
        """What these dice add to the expression."""
        return self.sign * sum(sorted(dice, reverse=self.highest)[: self.keep])

    def __str__(self) -> str:
        kept = f"k{'h' if self.highest else 'l'}{self.keep}" if self.keep < self.count else ""
        return f"{'+' if self.sign > 0 else '−'}{self.count}d{self.faces}{kept}"


@dataclass(frozen=True)
class Expression:
    """Pools of dice and a flat number. Make one with `parse`."""

    pools: tuple[Pool, ...]
    flat: int = 0

    @cached_property
    def faces(self) -> tuple[int, ...]:
        """The faces of each die to roll, in order."""
        return tuple(pool.faces for pool in self.pools for _ in range(pool.count))

    @property
    def maximum(self) -> int:
        """The highest total."""
        return self.flat + sum(p.keep * p.faces if p.sign > 0 else -p.keep for p in self.pools)

    def rolled(self, dice: Sequence[int]) -> "Roll":
        """The roll in which the dice show these faces."""
        return Roll(self, self.flat + sum(p.total(d) for p, d in self._split(dice)), tuple(dice))

    def _split(self, dice: Sequence[int]) -> Iterator[tuple[Pool, list[int]]]:
        rest = iter(dice)
        return ((pool, list(islice(rest, pool.count))) for pool in self.pools)

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        if not self.pools:
            return number(self.flat)
        text = "".join(map(str, self.pools)) + (signed(self.flat) if self.flat else "")
        return text.removeprefix("+")


@dataclass(frozen=True)
class Roll(Record):
    """The total of an expression, and the face of each die."""

    expression: Expression
    total: int
    dice: tuple[int, ...] = ()  # empty in exact odds, where only totals are weighed

    @property
    def label(self) -> str:
        """What goes before the total in an explained sum: `d20`, or `2d6 [3, 4]`."""
        text = str(self.expression)
        if len(self.dice) > 1 or (self.dice and self.expression.flat):
            return f"{text} {list(self.dice)}"
        return text[1:] if text.startswith("1d") else text

    def __str__(self) -> str:
        return f"{self.label} = {number(self.total)}"

    def _row(self) -> Row:
        return {"tiro": str(self.expression), "dadi": list(self.dice), "totale": self.total}
