"""What the chapters' widgets share to put a rule's odds into words."""

from collections.abc import Callable
from fractions import Fraction

from nos_rules import dice


def chance(happens: Callable[[dice.Source], bool]) -> Fraction:
    """The exact chance that a rule answers yes."""
    return dice.outcomes(happens).get(True, Fraction(0))


def thousands(number: int) -> str:
    """A whole number as Italians write it: 10.000."""
    return f"{number:,}".replace(",", ".")
