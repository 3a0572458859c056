"""A frozen value as JSON data: whole, or as a patch on the value before it.

A record's patch names the fields that changed. A tuple's names the places that changed, or is
`{"splice": [start, stop, items]}` when its length did. Anything else is written anew.
"""

from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from typing import Any

from nos_rules.errors import RulesError

MAX_TEXT = 20_000
MAX_BITS = 128

_SAME: Any = object()


@cache
def field_names(kind: type) -> tuple[str, ...]:
    """The fields that a record is built from."""
    return tuple(each.name for each in fields(kind) if each.init)


def plain(value: Any) -> Any:
    """A text or a number, if a file can hold it. Writing and reading share these limits."""
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            raise RulesError(f"Un testo supera il limite di {MAX_TEXT} caratteri.")
        try:
            value.encode("utf-8")
        except UnicodeError:
            raise RulesError("Un testo contiene un carattere che non si può salvare.") from None
    elif isinstance(value, int) and value.bit_length() > MAX_BITS:
        raise RulesError("Un numero è troppo grande.")
    return value


def encode(value: Any) -> Any:
    """The whole value. Defaults are written too, so that changing one rewrites no fight."""
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, str | int):
        return plain(value)
    if isinstance(value, tuple):
        return [encode(item) for item in value]
    kind: type = type(value)
    return {name: encode(getattr(value, name)) for name in field_names(kind)}


def patch(old: Any, new: Any) -> Any:
    """What turns one record into another. Parts that they share are not even looked into."""
    change = _change(old, new)
    return {} if change is _SAME else change


def _change(old: Any, new: Any) -> Any:
    if old is new:
        return _SAME
    kind: type = type(new)
    if type(new) is not type(old):
        return encode(new)
    if isinstance(new, tuple) and isinstance(old, tuple):
        if len(old) != len(new):
            return _splice(old, new)
        parts = [
            (str(at), a, b) for at, (a, b) in enumerate(zip(old, new, strict=True)) if a is not b
        ]
    elif is_dataclass(new):
        parts = [(name, getattr(old, name), getattr(new, name)) for name in field_names(kind)]
    else:
        return _SAME if old == new else encode(new)
    changes = {key: change for key, a, b in parts if (change := _change(a, b)) is not _SAME}
    return changes or _SAME


def _splice(old: tuple[Any, ...], new: tuple[Any, ...]) -> Any:
    shortest = min(len(old), len(new))
    head = tail = 0
    while head < shortest and old[head] == new[head]:
        head += 1
    while head + tail < shortest and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    items = encode(new[head : len(new) - tail])
    return {"splice": [head, len(old) - tail, items]} if head or tail else items
