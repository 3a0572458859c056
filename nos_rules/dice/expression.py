"""A dice expression, and a roll of one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from nos_rules.explain import number, signed
from nos_rules.frames import Row, TableRow

MAX_EXPLOSIONS = 5  # how many times one exploding die is rolled again

Draw = Callable[[int], int]  # rolls one die with so many faces


@dataclass(frozen=True)
class Pool:
    """Equal dice, added to the total or taken from it; perhaps only some of them count."""

    count: int
    faces: int
    keep: int
    highest: bool = True
    sign: int = 1
    explodes: bool = False

    @property
    def best_die(self) -> int:
        """The most that one of its dice can give."""
        return self.faces * (1 + MAX_EXPLOSIONS * self.explodes)

    @property
    def bounds(self) -> tuple[int, int]:
        """The lowest and highest sum, before the sign."""
        return self.keep, self.keep * self.best_die

    def thrown(self, draw: Draw) -> int:
        """The sum of the dice that count, before the sign."""
        dice = [self._die(draw) for _ in range(self.count)]
        return sum(sorted(dice, reverse=self.highest)[: self.keep])

    def _die(self, draw: Draw) -> int:
        total = face = draw(self.faces)
        while face == self.faces and total < self.best_die:
            total += (face := draw(self.faces))
        return total

    def __str__(self) -> str:
        kept = f"k{'h' if self.highest else 'l'}{self.keep}" if self.keep < self.count else ""
        return f"{self.count}d{self.faces}{'!' * self.explodes}{kept}"


@dataclass(frozen=True)
class Scaled:
    """An expression multiplied by a number, or divided by one and rounded down."""

    inner: "Expression"
    factor: int
    divides: bool = False
    sign: int = 1

    def scale(self, total: int) -> int:
        """What a total of the inner expression becomes, before the sign."""
        return total // self.factor if self.divides else total * self.factor

    @property
    def bounds(self) -> tuple[int, int]:
        """The lowest and highest result, before the sign."""
        return self.scale(self.inner.minimum), self.scale(self.inner.maximum)

    def __str__(self) -> str:
        first, *others = self.inner.pools
        alone = not others and not self.inner.flat and first.sign > 0
        inner = str(self.inner) if alone else f"({self.inner})"
        return f"{inner}{'/' if self.divides else '×'}{self.factor}"


@dataclass(frozen=True)
class Expression:
    """Pools of dice and a flat number. Make one with `parse`."""

    pools: tuple[Pool | Scaled, ...]
    flat: int = 0

    @cached_property
    def faces(self) -> tuple[int, ...]:
        """The faces of each die to roll, in order. An exploding die may call for more."""
        return tuple(pool.faces for pool in all_pools(self) for _ in range(pool.count))

    @cached_property
    def minimum(self) -> int:
        """The lowest total."""
        return self.flat + sum(part.sign * part.bounds[part.sign < 0] for part in self.pools)

    @cached_property
    def maximum(self) -> int:
        """The highest total."""
        return self.flat + sum(part.sign * part.bounds[part.sign > 0] for part in self.pools)

    def rolled(self, dice: Sequence[int]) -> "Roll":
        """The roll in which the dice show these faces."""
        rest = iter(dice)
        return throw(self, lambda _faces: next(rest))

    @cached_property
    def _plain(self) -> bool:
        return all(
            isinstance(part, Pool)
            and part.sign > 0
            and part.keep == part.count
            and not part.explodes
            for part in self.pools
        )

    def __str__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        if not self.pools:
            return number(self.flat)
        text = "".join(f"{'+' if part.sign > 0 else '−'}{part}" for part in self.pools)
        return text.removeprefix("+") + (signed(self.flat) if self.flat else "")


def all_pools(expression: Expression) -> list[Pool]:
    """Its pools in the order in which they are rolled, those inside parentheses too."""
    return [
        pool
        for part in expression.pools
        for pool in (all_pools(part.inner) if isinstance(part, Scaled) else (part,))
    ]


def reading(expression: Expression) -> str:
    """Its standard spelling, and in Italian whatever that leaves in doubt."""
    text, said = str(expression), []
    for pool in all_pools(expression):
        end = "alt" if pool.highest else "bass"
        kept = f"contano i {pool.keep} più {end}i" if pool.keep > 1 else f"conta il più {end}o"
        said += [f"di {pool.count}d{pool.faces} {kept}"] * (pool.keep < pool.count)
        said += [
            f"ogni massimo si ritira e si somma, fino a {MAX_EXPLOSIONS} volte"
        ] * pool.explodes
    said += ["si tira una volta sola e si moltiplica"] * ("×" in text)
    said += ["la divisione si arrotonda per difetto"] * ("/" in text)
    said += ["un numero fisso, senza dadi"] * (not expression.pools)
    return f"{text}: {'; '.join(dict.fromkeys(said))}" if said else text


def is_plain(expression: Expression) -> bool:
    """Whether its total is just the sum of its dice and its flat number."""
    return expression._plain


def evaluate(expression: Expression, sum_of: Callable[[Pool], int]) -> int:
    """The total, given the sum of each pool."""
    total = expression.flat
    for part in expression.pools:
        value = sum_of(part) if isinstance(part, Pool) else part.scale(evaluate(part.inner, sum_of))
        total += part.sign * value
    return total


def throw(expression: Expression, draw: Draw) -> "Roll":
    """Roll each die with `draw`. A die that explodes is rolled again at once."""
    if expression._plain:  # nearly every roll of a fight
        dice = tuple(map(draw, expression.faces))
        return Roll(expression, sum(dice) + expression.flat, dice)
    shown: list[int] = []

    def noted(faces: int) -> int:
        shown.append(draw(faces))
        return shown[-1]

    return Roll(expression, evaluate(expression, lambda pool: pool.thrown(noted)), tuple(shown))


@dataclass(frozen=True)
class Roll(TableRow):
    """The total of an expression, and the face of each die."""

    expression: Expression
    total: int
    dice: tuple[int, ...] = ()  # empty where only the total is known: exact odds, a typed sum

    @property
    def label(self) -> str:
        """What goes before the total in an explained sum: `d20`, or `2d6 [3, 4]`."""
        text = self.expression._text
        if self.dice and self.dice != (self.total,):
            return f"{text} {list(self.dice)}"
        return text[1:] if text.startswith("1d") else text

    def __str__(self) -> str:
        return f"{self.label} = {number(self.total)}"

    def _row(self) -> Row:
        return {"tiro": str(self.expression), "dadi": list(self.dice), "totale": self.total}
