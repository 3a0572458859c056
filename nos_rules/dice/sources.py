"""Where a rule gets its rolls: from chance, or from the dice on the table."""

import random
import re
from collections import deque
from collections.abc import Iterable
from typing import Protocol

from nos_rules.dice.expression import Expression, Roll
from nos_rules.dice.notation import parse
from nos_rules.errors import RulesError, quoted

MAX_TYPED_LENGTH = 2000


class Source(Protocol):
    """Anything that a rule can ask for a roll."""

    def roll(self, expression: str | Expression, reason: str = "") -> Roll:
        """Roll the expression. The reason is Italian, such as «attacco di Ada»."""
        ...


class Seeded:
    """Random dice. The same seed gives the same rolls; without one, they are unforeseeable."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed).random

    def roll(self, expression: str | Expression, reason: str = "") -> Roll:
        """Roll the expression."""
        parsed = parse(expression)
        # Only random() is promised to repeat its sequence in every version of Python.
        return parsed.rolled([int(self._random() * faces) + 1 for faces in parsed.faces])


class MissingDice(RulesError):
    """A rule needs a roll that was not typed in."""

    def __init__(self, expression: Expression, reason: str) -> None:
        self.expression = expression
        self.reason = reason
        each = ", un numero per ogni dado" if len(expression.faces) > 1 else ""
        super().__init__(f"Manca un tiro: {expression}{_because(reason)}{each}.")


class Typed:
    """Real dice: one face for each die, in the order in which the rule asks for them.

    When they run out, `then` rolls the rest; without it, `MissingDice` says which roll is due.

    >>> Typed("3 4").roll("2d6+1").total
    8
    """

    def __init__(self, faces: str | Iterable[int], then: Source | None = None) -> None:
        self._left = deque(_read_faces(faces) if isinstance(faces, str) else faces)
        self._then = then

    @property
    def unused(self) -> tuple[int, ...]:
        """The faces that no rule has asked for yet."""
        return tuple(self._left)

    def roll(self, expression: str | Expression, reason: str = "") -> Roll:
        """Take the next faces as the expression's dice."""
        parsed = parse(expression)
        if self._then and not self._left:
            return self._then.roll(parsed, reason)
        if len(self._left) < len(parsed.faces):
            raise MissingDice(parsed, reason)
        for face, faces in zip(self._left, parsed.faces, strict=False):
            if type(face) is not int or not 1 <= face <= faces:
                raise RulesError(
                    f"Un d{faces}{_because(reason)} dà da 1 a {faces}, non {quoted(face)}."
                )
        return parsed.rolled([self._left.popleft() for _ in parsed.faces])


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
