"""The base of every refusal, and the checks that most refusals come from."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypeVar

Word = TypeVar("Word", bound=StrEnum)


class RulesError(ValueError):
    """A refusal. Its message is Italian, names the cause, and is fit to show to a player."""


def quoted(value: object) -> str:
    """A user's value inside a message, cut short so that the message stays readable."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "un numero enorme"  # str() itself refuses the largest
    text = str(value)
    return f"«{text[:40]}…»" if len(text) > 40 else f"«{text}»"


def whole(label: str, value: object, low: int, high: int) -> int:
    """The value, if it is a whole number from low to high."""
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise RulesError(f"{label}: serve un numero intero da {low} a {high}, non {quoted(value)}.")
    return value


def yes_or_no(label: str, value: object) -> bool:
    """The value, if it is a truth value: the text "no" would otherwise count as true."""
    if not isinstance(value, bool):
        raise RulesError(f"{label}: serve vero o falso, non {quoted(value)}.")
    return value


def one_line(label: str, value: object, longest: int = 80) -> str:
    """The value as a name: some text on one line, without spaces around it."""
    if not isinstance(value, str) or not value.strip():
        raise RulesError(f"{label}: serve un testo, anche breve.")
    if len(value) > longest:
        raise RulesError(f"{label}: al massimo {longest} caratteri, qui sono {len(value)}.")
    text = " ".join(value.split())
    if any(char < " " or "\ud800" <= char <= "\udfff" for char in text):
        raise RulesError(f"{label}: contiene un carattere che non si può stampare.")
    return text


def nearest(value: object, valid: Iterable[str]) -> str:
    """The valid word that looks most like the value."""
    from difflib import SequenceMatcher

    typed = quoted(value).strip("«»").casefold()
    return max(valid, key=lambda word: SequenceMatcher(None, typed, word.casefold()).ratio())


def unknown(label: str, value: object, valid: Iterable[str]) -> RulesError:
    """The refusal of a word that is not among the valid ones."""
    words = list(valid)
    return RulesError(
        f"{label}: {quoted(value)} non è previsto. Forse intendevi «{nearest(value, words)}»? "
        f"Valori ammessi: {', '.join(words)}."
    )


def member(label: str, kind: type[Word], value: object) -> Word:
    """The member of an enum, given as itself or as its Italian word."""
    try:
        return kind(value)  # type: ignore[arg-type]
    except ValueError:
        raise unknown(label, value, (word.value for word in kind)) from None
