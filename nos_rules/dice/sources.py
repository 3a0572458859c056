"""Where a rule gets its rolls: from chance, or from the dice on the table."""

import random
import re
from collections import deque
from collections.abc import Iterable
from itertools import cycle
from numbers import Integral
from typing import Protocol, TypeVar

from nos_rules.dice.expression import Expression, Pool, Roll, all_pools, evaluate, throw
from nos_rules.dice.notation import parse
from nos_rules.errors import RulesError, quoted

MAX_TYPED_LENGTH = 2000

Value = TypeVar("Value")


class Source(Protocol):
    """Anything that a rule can ask for a roll."""

    def roll(self, expression: str | Expression, reason: str = "") -> Roll:
        """Roll the expression. The reason is Italian, such as «attacco di Ada»."""
        ...


class Seeded:
    """Random dice. The same seed gives the same rolls; without one, they are unforeseeable."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(_plain_int(seed)).random

    def roll(self, expression: str | Expression, reason: str = "") -> Roll:
        """Roll the expression."""
        return throw(parse(expression), self._draw)

    def _draw(self, faces: int) -> int:
        # Only random() is promised to repeat its sequence in every version of Python.
        return int(self._random() * faces) + 1


def _plain_int(value: Value) -> Value | int:
    """NumPy's integers as Python's own."""
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else value


class Recorded:
    """Another source's rolls, which it keeps in `rolls`."""

    def __init__(self, source: Source) -> None:
        self._source, self.rolls = source, list[Roll]()

    def roll(self, expression: str | Expression, reason: str = "") -> Roll:
        """Roll the expression."""
        self.rolls.append(self._source.roll(expression, reason))
        return self.rolls[-1]


class MissingDice(RulesError):
    """A rule needs a roll that was not typed in."""

    def __init__(self, expression: Expression, reason: str) -> None:
        self.expression = expression
        self.reason = reason
        self.example = example(expression)
        each = ", un numero per ogni dado" if len(expression.faces) > 1 else ""
        if any(pool.explodes for pool in all_pools(expression)):
            each += "; dopo ogni massimo scrivi anche il suo rilancio"
        super().__init__(f"Manca un tiro: {expression}{_because(reason)}{each}.")


class Typed:
    """Real dice: one face for each die, in the order in which the rule asks for them.

    When they run out, `then` rolls the rest; without it, `MissingDice` says which roll is due.
    With `sums`, one number can stand for the sum of a roll's dice, without its fixed numbers:
    it does when it is the last one typed, or too high to be a face.

    >>> Typed("3 4").roll("2d6+1").total, Typed("7", sums=True).roll("2d6+1").total
    (8, 8)
    """

    def __init__(
        self, faces: str | Iterable[int], then: Source | None = None, *, sums: bool = False
    ) -> None:
        self._left = deque(_read_faces(faces) if isinstance(faces, str) else map(_plain_int, faces))
        self._then, self._sums = then, sums

    @property
    def unused(self) -> tuple[int, ...]:
        """The faces that no rule has asked for yet."""
        return tuple(self._left)

    def roll(self, expression: str | Expression, reason: str = "") -> Roll:
        """Take the next faces as the expression's dice."""
        parsed = parse(expression)
        if self._then and not self._left:
            return self._then.roll(parsed, reason)
        summed = self._sums and self._is_sum(parsed)
        roll = _from_sum(parsed, self._left[0], reason) if summed else self._throw(parsed, reason)
        for _ in range(1 if summed else len(roll.dice)):
            self._left.popleft()
        return roll

    def _is_sum(self, parsed: Expression) -> bool:
        if not self._left or type(self._left[0]) is not int or not _takes_sum(parsed):
            return False
        return self._left[0] > parsed.faces[0] or len(self._left) == 1 < len(parsed.faces)

    def _throw(self, parsed: Expression, reason: str) -> Roll:
        if len(self._left) < len(parsed.faces):
            raise MissingDice(parsed, reason)
        rest = iter(self._left)

        def draw(faces: int) -> int:
            for face in rest:
                if type(face) is int and 1 <= face <= faces:
                    return face
                raise RulesError(
                    f"Un d{faces}{_because(reason)} dà da 1 a {faces}, non {quoted(face)}."
                )
            raise MissingDice(parsed, reason)

        return throw(parsed, draw)


def _takes_sum(parsed: Expression) -> bool:
    """Whether it has several dice, and their sum is enough to tell its total."""
    pools = all_pools(parsed)
    added = all(isinstance(part, Pool) and part.sign > 0 for part in parsed.pools)
    several = len(parsed.faces) > 1 or any(pool.explodes for pool in pools)
    return several and (added or len(pools) == 1)


def _from_sum(parsed: Expression, added: int, reason: str) -> Roll:
    pools = all_pools(parsed)
    low, high = (sum(pool.bounds[end] for pool in pools) for end in (0, 1))
    name = "+".join(map(str, pools)) + _because(reason)
    if not low <= added <= high:
        raise RulesError(f"La somma di {name} va da {low} a {high}, non {quoted(added)}.")
    if len(parsed.faces) == 1 and added < high and not added % parsed.faces[0]:
        raise RulesError(f"{name} non si ferma a {added}: dopo un massimo si tira ancora.")
    total = evaluate(parsed, lambda _: added) if len(pools) == 1 else added + parsed.flat
    return Roll(parsed, total)


def read_roll(expression: str | Expression, typed: str | Iterable[int], reason: str = "") -> Roll:
    """One roll of real dice: a face for each die, or just their sum, without the fixed numbers.

    >>> print(read_roll("2d6+1", "3 4"), "|", read_roll("2d6+1", "7"))
    2d6+1 [3, 4] = 8 | 2d6+1 = 8
    """
    numbers = Typed(typed).unused
    source = Typed(numbers, sums=len(numbers) == 1)
    roll = source.roll(expression, reason)
    if source.unused:
        spare = ", ".join(map(str, source.unused[:10]))
        raise RulesError(f"Troppi numeri per {roll.expression}{_because(reason)}: avanza {spare}.")
    return roll


def example(expression: str | Expression) -> str:
    """Faces that `Typed` and `read_roll` accept for this roll, for a field's hint.

    >>> example("d20"), example("2d6")
    ('11', '4 3')
    """
    turn = cycle((1, 0))
    shown = throw(parse(expression), lambda faces: max(1, min(faces // 2 + next(turn), faces - 1)))
    return " ".join(map(str, shown.dice))


def _because(reason: str) -> str:
    return f" ({reason})" if reason else ""


def _read_faces(text: str) -> list[int]:
    if len(text) > MAX_TYPED_LENGTH:
        raise RulesError(f"Troppi dadi: il limite è di {MAX_TYPED_LENGTH} caratteri.")
    words = re.findall(r"[^\s,;+]+", text)
    for word in words:
        if not re.fullmatch(r"[0-9]{1,4}", word):
            raise RulesError(
                f"{quoted(word)} non è la faccia di un dado: scrivi i numeri usciti, "
                "separati da uno spazio."
            )
    return [int(word) for word in words]


def roll(expression: str | Expression, seed: int | None = None) -> Roll:
    """Roll dice once.

    >>> 6 <= roll("1d20+5", seed=1).total <= 25
    True
    """
    return Seeded(seed).roll(expression)
