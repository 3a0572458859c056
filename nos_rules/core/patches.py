"""The difference between two states, as JSON data.

An object's patch names the keys that changed, or is `{"=": object}` when its keys did. A list's
names the places that changed, or is `{"splice": [start, stop, items]}` when its length did.
Anything else is written anew. Nothing is changed in place, so states share their equal parts.
"""

from itertools import compress, count
from operator import is_not
from typing import Any

from nos_rules.errors import RulesError
from nos_rules.serialiser import unexpected

MAX_COPIED = 40_000_000
_SAME: Any = object()


def difference(old: Any, new: Any) -> Any:
    """The patch from one object to another. Parts that they share are not even looked into."""
    change = _change(old, new)
    return {} if change is _SAME else change


def _change(old: Any, new: Any) -> Any:
    if type(old) is not type(new):
        return {"=": new} if type(old) is list and type(new) is dict else new
    if type(new) is list:
        if len(old) != len(new):
            return _splice(old, new)
        parts = [(str(at), old[at], new[at]) for at in compress(count(), map(is_not, old, new))]
    elif type(new) is dict:
        if old.keys() - new.keys():
            return {"=": new}
        parts = [(key, old.get(key, _SAME), part) for key, part in new.items()]
    else:
        return _SAME if old == new else new
    changes = {key: _change(a, b) for key, a, b in parts if a is not b}
    return {key: change for key, change in changes.items() if change is not _SAME} or _SAME


def _splice(old: list[Any], new: list[Any]) -> Any:
    shortest = min(len(old), len(new))
    moved = compress(count(), map(is_not, old, new))
    head = next((at for at in moved if old[at] != new[at]), shortest)
    tail = 0
    while head + tail < shortest and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    items = new[head : len(new) - tail]
    return {"splice": [head, len(old) - tail, items]} if head or tail else items


class Patcher:
    """Applies patches. A small one can copy a long list, so the copies are limited too."""

    def __init__(self) -> None:
        self._copied = 0

    def apply(self, old: Any, patch: Any) -> Any:
        """What a patch makes of some data."""
        if type(patch) is not dict or type(old) not in (dict, list):
            return patch
        if "=" in patch:
            return patch["="]
        self._copied += len(old)
        if self._copied > MAX_COPIED:
            raise RulesError("Contiene elenchi troppo lunghi.")
        if type(old) is list:
            return self._items(old, patch)
        return old | {key: self.apply(old.get(key), part) for key, part in patch.items()}

    def _items(self, old: list[Any], patch: dict[str, Any]) -> list[Any]:
        match patch.get("splice"):
            case [int(start), int(stop), list(items)] if 0 <= start <= stop <= len(old):
                return old[:start] + items + old[stop:]
        new = old.copy()
        for place, part in patch.items():
            if not (place.isdecimal() and len(place) < 9 and (at := int(place)) < len(old)):
                raise unexpected(place)
            new[at] = self.apply(old[at], part)
        return new
