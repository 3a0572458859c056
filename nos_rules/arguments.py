"""The check on what a public function is given, so that a near miss works or says what it lacks.

It wraps a game's public names, and leaves the rules themselves short and quick.
"""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import is_dataclass
from functools import wraps
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from nos_rules import dice
from nos_rules.errors import RulesError, as_python

_WORDS = {
    int: "un numero intero",
    bool: "vero o falso",
    str: "un testo",
    NoneType: "None",
    dice.Source: "una fonte di dadi, come dice.Seeded(1) o dice.Typed('13 5')",
}


def described(kind: Any) -> str:
    """A type in words."""
    if get_origin(kind) is UnionType:
        return " oppure ".join(map(described, get_args(kind)))
    if get_origin(kind) in (tuple, Sequence, Iterable):
        return f"un elenco in cui ogni voce è {described(get_args(kind)[0])}"
    return _WORDS.get(kind) or f"un {getattr(kind, '__name__', kind)}"


def conformed(kind: Any, value: Any) -> Any:
    """The value as the annotation wants it; TypeError if it is something else."""
    if type(value) is kind and kind is not float:
        return value
    value, origin, parts = as_python(value), get_origin(kind), get_args(kind)
    if origin is UnionType and len(parts) == 2 and parts[1] is NoneType:
        return None if value is None else conformed(parts[0], value)
    if origin is tuple and parts[-1] is Ellipsis:
        return tuple(conformed(parts[0], each) for each in value)
    if origin in (Sequence, Iterable) and is_dataclass(parts[0]):
        return [conformed(parts[0], each) for each in value]
    if kind is dice.Source:
        fits = callable(getattr(value, "roll", None)) and not inspect.ismodule(value)
    elif origin is None and isinstance(kind, type) and (is_dataclass(kind) or kind in (int, bool)):
        fits = isinstance(value, kind)
    else:
        fits = True
    if not fits:
        raise TypeError(kind)
    return value


def _argument(function: str, name: str, kind: Any, value: Any) -> Any:
    if name == "settings" and hasattr(kind, "of"):
        return kind.of(value)
    if kind in (int, bool, int | None):  # the rule knows their range, and words its own refusal
        return as_python(value)
    try:
        return conformed(kind, value)
    except TypeError:
        given = described(type(value))
        raise RulesError(
            f"{function}: per «{name}» serve {described(kind)}, non {given}."
        ) from None


def checked(function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, with its arguments held against its annotations."""
    parameters = inspect.signature(function).parameters.values()
    named = [p for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]
    by_place = [each.name for each in named if each.kind is each.POSITIONAL_OR_KEYWORD]
    # An annotation in quotes names a library that may not be installed.
    hints = {p.name: None if isinstance(p.annotation, str) else p.annotation for p in named}

    def argument(name: str, value: Any) -> Any:
        return _argument(function.__name__, name, hints[name], value) if name in hints else value

    @wraps(function)
    def checking(*args: Any, **kwargs: Any) -> Any:
        by_name = {name: argument(name, value) for name, value in kwargs.items()}
        return function(*map(argument, by_place, args), *args[len(by_place) :], **by_name)

    return checking
