"""JSON data back to frozen values, trusting nothing: each must be what its annotation says."""

from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from nos_rules.errors import RulesError, quoted
from nos_rules.saves.encode import field_names, plain

# A small patch can ask for a copy of a long tuple, so copies are counted apart from bytes.
MAX_COPIED = 20_000_000

_PLAIN = (int, str, bool, NoneType)


@cache
def _hints(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {name: hints[name] for name in field_names(kind)}


@cache
def _shape(kind: Any) -> tuple[Any, tuple[Any, ...]]:
    return get_origin(kind), get_args(kind)


def unexpected(data: object) -> RulesError:
    """The refusal of a value of the wrong kind."""
    shown = "un elenco" if isinstance(data, list | dict) else quoted(data)
    if data is None:
        shown = "un valore vuoto"
    return RulesError(f"C'è {shown} dove serve altro.")


class Decoder:
    """Reads the values of one file."""

    def __init__(self) -> None:
        self._copied = 0

    def value(self, kind: Any, data: Any, old: Any = None) -> Any:
        """The value of a kind that the data holds, whole or as a patch on the old one."""
        if kind is type(data) and kind in _PLAIN:
            return plain(data)
        origin, options = _shape(kind)
        if origin is tuple:
            return self._tuple(options, data, old)
        if origin is UnionType or origin is Union:
            if type(data) in options:
                return plain(data)
            others = (each for each in options if each not in _PLAIN)
            return self.value(next(others, NoneType), data, old)
        if origin is Literal:
            return _one_of({each: each for each in options}, data)
        if kind in _PLAIN:
            raise unexpected(data)
        if issubclass(kind, Enum):
            return _one_of(kind._value2member_map_, data)
        return self._record(kind, data, old)

    def _record(self, kind: type, data: Any, old: Any) -> Any:
        if type(data) is not dict:
            raise unexpected(data)
        if old is not None and not data:
            return old
        hints = _hints(kind)
        values = {} if old is None else {name: getattr(old, name) for name in hints}
        for name, part in data.items():
            if name not in hints:
                raise RulesError(
                    f"La voce {quoted(name)} è sconosciuta: serve una versione più recente?"
                )
            values[name] = self.value(hints[name], part, values.get(name))
        try:
            return kind(**values)
        except RulesError:
            raise
        except (TypeError, ValueError, LookupError, ArithmeticError) as error:
            raise RulesError("Alcune voci mancano, o si contraddicono.") from error

    def _tuple(self, kinds: tuple[Any, ...], data: Any, old: Any) -> tuple[Any, ...]:
        uniform = kinds[-1] is Ellipsis
        if type(data) is list and uniform:
            return tuple([self.value(kinds[0], item) for item in data])
        if type(data) is list and len(data) == len(kinds):
            return tuple(map(self.value, kinds, data))
        if type(data) is not dict or old is None:
            raise unexpected(data)
        self._copied += len(old)
        if self._copied > MAX_COPIED:
            raise RulesError("Contiene elenchi troppo lunghi.")
        match data:
            case {"splice": [int(start), int(stop), list(items)]} if (
                uniform and 0 <= start <= stop <= len(old)
            ):
                return (*old[:start], *self._tuple(kinds, items, None), *old[stop:])
        changed = list(old)
        for place, part in data.items():
            if not (place.isdecimal() and len(place) < 9 and (at := int(place)) < len(old)):
                raise unexpected(place)
            changed[at] = self.value(kinds[0 if uniform else at], part, old[at])
        return tuple(changed)


def _one_of(members: dict[Any, Any], data: Any) -> Any:
    if type(data) not in _PLAIN or data not in members:
        raise unexpected(data)
    return members[data]
