"""The base of every refusal, and the checks that most refusals come from."""

import re
import traceback
import unicodedata
import warnings
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

Word = TypeVar("Word", bound=StrEnum)

# Marks that turn the text around them right to left, and spaces of no width.
INVISIBLE = re.compile("[\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]")
_UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\udfff]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_NO_INK = ("Cc", "Cf", "Mn", "Me", "Zs", "Zl", "Zp")
_ALIKE = 0.6  # less alike than this, a suggestion misleads


class RulesError(ValueError):
    """A refusal. Its message is Italian, names the cause, and is fit to show to a player."""


class RulesWarning(UserWarning):
    """A value that is accepted, though the game has no such state."""


def warn(message: str) -> None:
    """Warn whoever built a record, from its `__post_init__`."""
    warnings.warn(message, RulesWarning, stacklevel=4)


def line_in(function: object, error: BaseException | None = None) -> str:
    """After a space, where an author's function failed, or else begins; "" if it is in no file."""
    code = getattr(function, "__code__", None)
    if not code or not code.co_filename.endswith(".py"):
        return ""
    frames = traceback.walk_tb(error.__traceback__ if error else None)
    lines = [line for frame, line in frames if frame.f_code.co_filename == code.co_filename]
    return f" ({Path(code.co_filename).name}, riga {[code.co_firstlineno, *lines][-1]})"


def inert(text: str) -> str:
    """The text without the invisible marks that could reorder our own words around it."""
    return text if text.isascii() else INVISIBLE.sub("", unicodedata.normalize("NFC", text))


def as_python(value: Any) -> Any:
    """A NumPy number as Python's own, and 12.0, which is what pandas makes of 12, as 12."""
    if type(value).__module__ == "numpy" and value.shape == ():
        value = value.item()
    return int(value) if type(value) is float and value.is_integer() else value


def quoted(value: object) -> str:
    """A user's value inside a message, cut short so that the message stays readable."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "un numero enorme"  # str() itself refuses the largest
    text = inert(str(value))
    return f"«{text[:40]}…»" if len(text) > 40 else f"«{text}»"


def whole(label: str, value: object, low: int, high: int) -> int:
    """The value, if it is a whole number from low to high."""
    if type(value) is not int:
        value = as_python(value)
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise RulesError(f"{label}: serve un numero intero da {low} a {high}, non {quoted(value)}.")
    return value


def yes_or_no(label: str, value: object) -> bool:
    """The value, if it is a truth value: the text "no" would otherwise count as true."""
    if type(value) is not bool and not isinstance(value := as_python(value), bool):
        raise RulesError(f"{label}: serve vero o falso, non {quoted(value)}.")
    return value


def one_line(label: str, value: object, longest: int = 80) -> str:
    """The value as a name: some text on one line, without spaces around it."""
    if not isinstance(value, str) or not any(map(visible, value)):
        raise RulesError(f"{label}: serve un testo, anche breve.")
    if len(value) > longest:
        raise RulesError(f"{label}: al massimo {longest} caratteri, qui sono {len(value)}.")
    text = " ".join(inert(value).split())
    if _UNPRINTABLE.search(text):
        raise RulesError(f"{label}: contiene un carattere che non si può stampare.")
    return text


def visible(char: str) -> bool:
    """Whether a character leaves a mark on the page."""
    return unicodedata.category(char) not in _NO_INK and char not in _BLANK_LETTERS


def suggestion(value: object, valid: Iterable[str]) -> str:
    """A question, after a space, that offers the valid word most like the value, if one is."""
    from difflib import get_close_matches

    words = {word.casefold(): word for word in valid}
    alike = get_close_matches(quoted(value).strip("«»").casefold(), words, 1, _ALIKE)
    return f" Forse intendevi «{words[alike[0]]}»?" if alike else ""


def unknown(label: str, value: object, valid: Iterable[str]) -> RulesError:
    """The refusal of a word that is not among the valid ones."""
    words = list(valid)
    return RulesError(
        f"{label}: {quoted(value)} non è previsto.{suggestion(value, words)} "
        f"Valori ammessi: {', '.join(words)}."
    )


def one_of(label: str, value: object, valid: Iterable[str]) -> str:
    """The valid word that the value spells, in any case."""
    words = list(valid)
    if isinstance(value, str):
        if value in words:
            return words[words.index(value)]
        typed = inert(value).strip().casefold()
        for word in words:
            if word.casefold() == typed:
                return word
    raise unknown(label, value, words)


def member(label: str, kind: type[Word], value: object) -> Word:
    """The member of an enum, given as itself or as its Italian word."""
    if isinstance(value, kind):
        return value
    return kind(one_of(label, value, (word.value for word in kind)))
