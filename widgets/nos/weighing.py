"""What the chapters' widgets share to put a rule's odds into words."""

from collections.abc import Callable
from fractions import Fraction

from nos_rules import dice


def chance(happens: Callable[[dice.Source], bool]) -> Fraction:
    """The exact chance that a rule answers yes."""
    return dice.outcomes(happens).get(True, Fraction(0))


def counted(count: int, one: str, many: str) -> str:
    """A number and its noun: 1 minuto, 2 minuti."""
    return f"{count} {one if count == 1 else many}"


def thousands(number: int) -> str:
    """A whole number as Italians write it: 10.000."""
    return f"{number:,}".replace(",", ".")
