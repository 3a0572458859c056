"""Frozen records as JSON data and back, by their annotations.

A codec trusts nothing that it reads. Both ways it may be given an earlier value with its data, and
reuses whatever has not changed since: that is what keeps a step of a large fight quick.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import MISSING, dataclass, fields, is_dataclass
from enum import Enum
from functools import cache
from itertools import compress, count
from math import isfinite
from operator import is_not, ne
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from nos_rules.errors import RulesError, as_python, quoted, suggestion
from nos_rules.fields import declared, is_enum, without_none

MAX_TEXT = 20_000
MAX_BITS = 128


def unexpected(data: object, wanted: str = "altro") -> RulesError:
    """The refusal of a value of the wrong type."""
    shown = "un elenco" if isinstance(data, list | dict) else quoted(data)
    return RulesError(f"C'è {'un valore vuoto' if data is None else shown} dove serve {wanted}.")


@contextmanager
def untrusted() -> Iterator[None]:
    """Turn whatever goes wrong with a file's data into a refusal."""
    try:
        yield
    except RulesError:
        raise
    except (TypeError, ValueError, LookupError, ArithmeticError, AttributeError) as error:
        raise RulesError("Alcune voci mancano, o si contraddicono.") from error


class Codec:
    """How one type of value is written, and read."""

    def write(self, value: Any, old: Any = None, old_data: Any = None) -> Any:
        """The data of a value."""
        return self.read(value)

    def read(self, data: Any, old: Any = None, old_data: Any = None) -> Any:
        """The value that some data holds."""
        raise NotImplementedError


class _Text(Codec):
    def write(self, value: Any, old: Any = None, old_data: Any = None) -> Any:
        return self.read(str(value) if isinstance(value, Enum) else value)

    def read(self, data: Any, old: Any = None, old_data: Any = None) -> Any:
        if type(data) is not str:
            raise unexpected(data)
        if len(data) > MAX_TEXT:
            raise RulesError(f"Un testo supera il limite di {MAX_TEXT} caratteri.")
        try:
            data.encode("utf-8")
        except UnicodeError:
            raise RulesError("Un testo contiene un carattere che non si può salvare.") from None
        return data


class _Plain(Codec):
    def __init__(self, *types: type) -> None:
        self._types = types

    def read(self, data: Any, old: Any = None, old_data: Any = None) -> Any:
        if type(data) not in self._types and type(data := as_python(data)) not in self._types:
            raise unexpected(data)
        if not (isfinite(data) if type(data) is float else data.bit_length() <= MAX_BITS):
            raise RulesError("Un numero è troppo grande.")
        return data


class _Declared(Codec):
    """A simple value that its record checks, against the field's own range and under its label."""

    def write(self, value: Any, old: Any = None, old_data: Any = None) -> Any:
        return value if type(value) in _PLAIN else value.value

    def read(self, data: Any, old: Any = None, old_data: Any = None) -> Any:
        return data


TEXT, WHOLE, NUMBER, FLAG = _Text(), _Plain(int), _Plain(int, float), _Plain(bool)
_PLAIN = {str: TEXT, int: WHOLE, float: NUMBER, int | float: NUMBER, bool: FLAG}


class Words(Codec):
    """An enum's members, each as its value, or `by_name` as its name in lower case.

    A member that is renamed or reworded gives its old word as a keyword, and no file changes.
    """

    def __init__(self, enum: type[Enum], /, by_name: bool = False, **kept: str) -> None:
        words = {each.name: each.name.lower() if by_name else each.value for each in enum} | kept
        self.enum = enum
        self.members: dict[str, Any] = {word: enum[name] for name, word in words.items()}
        self.words = {member: word for word, member in self.members.items()}

    def write(self, value: Any, old: Any = None, old_data: Any = None) -> Any:
        if value not in self.words:
            raise unexpected(value)
        return self.words[value]

    def read(self, data: Any, old: Any = None, old_data: Any = None) -> Any:
        if not isinstance(data, str) or data not in self.members:
            raise unexpected(data)
        return self.members[data]


@dataclass(frozen=True)
class Maybe(Codec):
    """A value, or None."""

    codec: Codec

    def write(self, value: Any, old: Any = None, old_data: Any = None) -> Any:
        return None if value is None else self.codec.write(value, old, old_data)

    def read(self, data: Any, old: Any = None, old_data: Any = None) -> Any:
        return None if data is None else self.codec.read(data, old, old_data)


@dataclass(frozen=True)
class Many(Codec):
    """A tuple of values of one type."""

    codec: Codec

    def write(self, value: Any, old: Any = None, old_data: Any = None) -> Any:
        old, data = (old, old_data[: len(value)]) if old_data else ((), [])
        for at in compress(count(), map(is_not, value, old)):
            data[at] = self.codec.write(value[at], old[at], data[at])
        return data + [self.codec.write(item) for item in value[len(data) :]]

    def read(self, data: Any, old: Any = None, old_data: Any = None) -> Any:
        if not isinstance(data, list | tuple):
            raise unexpected(data, "un elenco")
        value = list(old[: len(data)]) if old_data else []
        for at in compress(count(), map(ne, data, old_data or ())):
            value[at] = self.codec.read(data[at], old[at], old_data[at])
        return (*value, *map(self.codec.read, data[len(value) :]))


class _Entry(NamedTuple):
    attribute: str
    codec: Codec
    left_out_at: Any  # MISSING if it is always written


class Fields(Codec):
    """A frozen dataclass, as its fields by their keys. A key that is missing takes the default.

    A `sparse` one leaves its defaults out. A fight's own records are written whole, so that a new
    default rewrites no fight.
    """

    def __init__(self, cls: Any, codecs: "Codecs", sparse: bool = False) -> None:
        self.cls, self.entries, self._required = cls, dict[str, _Entry](), []
        hints, specs = get_type_hints(cls), declared(cls)
        for each in fields(cls):
            if not each.init:
                continue
            spec = specs.get(each.name)
            key = spec.key if spec else each.name
            if each.default is MISSING and each.default_factory is MISSING:
                self._required.append(key)
            codec = codecs.get((cls, each.name)) or codec_of(hints[each.name], codecs)
            if spec and sparse:
                codec = _left_to_the_record(codec)
            self.entries[key] = _Entry(each.name, codec, each.default if sparse else MISSING)

    def write(self, value: Any, old: Any = None, old_data: Any = None) -> Any:
        if not isinstance(value, self.cls):
            raise unexpected(value)
        known, data = old_data or {}, {}
        for key, (attribute, codec, left_out_at) in self.entries.items():
            part = getattr(value, attribute)
            if part is left_out_at or (left_out_at is not MISSING and part == left_out_at):
                continue
            if key not in known:
                data[key] = codec.write(part)
            elif part is (before := getattr(old, attribute)):
                data[key] = known[key]
            else:
                data[key] = codec.write(part, before, known[key])
        return data

    def read(self, data: Any, old: Any = None, old_data: Any = None) -> Any:
        self._check_keys(data)
        known, values = old_data or {}, {}
        for key, part in data.items():
            attribute, codec, _ = self.entries[key]
            if key not in known:
                values[attribute] = codec.read(part)
                continue
            before, was = getattr(old, attribute), known[key]
            values[attribute] = before if part == was else codec.read(part, before, was)
        with untrusted():
            return self.cls(**values)

    def _check_keys(self, data: Any) -> None:
        if not isinstance(data, Mapping):
            raise unexpected(data, "un dizionario")
        if not data.keys() <= self.entries.keys():
            key = next(key for key in data if key not in self.entries)
            advice = suggestion(key, self.entries) or " Serve una versione più recente?"
            raise RulesError(f"La voce {quoted(key)} è sconosciuta.{advice}")
        if missing := [key for key in self._required if key not in data]:
            raise RulesError(f"Nei dati manca {', '.join(missing)}.")


def _left_to_the_record(codec: Codec) -> Codec:
    if isinstance(codec, Maybe | Many):
        return type(codec)(_left_to_the_record(codec.codec))
    return codec if isinstance(codec, Fields) else _Declared()


class OneOf(Codec):
    """A record of one of several classes, told apart in the file by its `type`."""

    def __init__(self, classes: Mapping[str, type], codecs: "Codecs") -> None:
        self.records = {tag: Fields(cls, codecs) for tag, cls in classes.items()}
        self._tags = {cls: tag for tag, cls in classes.items()}

    def write(self, value: Any, old: Any = None, old_data: Any = None) -> Any:
        tag = self._tags[type(value)]
        earlier = (old, old_data) if type(old) is type(value) else ()
        return {"type": tag, **self.records[tag].write(value, *earlier)}

    def read(self, data: Any, old: Any = None, old_data: Any = None) -> Any:
        match data:
            case {"type": str(tag), **rest} if tag in self.records:
                return self.records[tag].read(rest)
        raise unexpected(data.get("type") if type(data) is dict else data)


Codecs = Mapping[Any, Codec]
"""A file's own codecs: each for a type, or for one field as `(class, attribute)`."""


def codec_of(annotation: Any, codecs: Codecs) -> Codec:
    """The codec that an annotation implies, unless `codecs` has one for it."""
    if found := codecs.get(annotation) or _PLAIN.get(annotation):
        return found
    if (present := without_none(annotation)) is not annotation:
        return Maybe(codec_of(present, codecs))
    if get_origin(annotation) is tuple and get_args(annotation)[1:] == (...,):
        return Many(codec_of(get_args(annotation)[0], codecs))
    if is_enum(annotation):
        return Words(annotation)
    if not (isinstance(annotation, type) and is_dataclass(annotation)):
        raise TypeError(f"no codec for {annotation}")
    return public(annotation) if hasattr(annotation, "from_dict") else Fields(annotation, codecs)


public: Callable[[type], Fields] = cache(lambda cls: Fields(cls, {}, sparse=True))
"""The codec of a record that has the same data in every file, such as a sheet."""
