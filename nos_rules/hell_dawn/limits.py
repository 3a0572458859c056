"""The limits and checks that Hell Dawn's records and commands share."""

from nos_rules.errors import one_line
from nos_rules.fields import measure

MAX_NAME = 40
MAX_BONUS = 20
MAX_METRES = 10_000


def name(label: str, value: object) -> str:
    """The value as a name."""
    return one_line(label, value, MAX_NAME)


def name_or_blank(label: str, value: object) -> str:
    """The value as a name that may be left out."""
    return "" if isinstance(value, str) and not value.strip() else name(label, value)


def metres(label: str, value: object) -> float:
    """The value as a distance, which need not be whole."""
    return measure(label, value, 0, MAX_METRES)
