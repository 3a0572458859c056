"""A record's field, declared once: its check, its key in a file, its column and its control."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from enum import StrEnum
from functools import cache, cached_property, partial
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from nos_rules.errors import (
    RulesError,
    as_python,
    member,
    one_line,
    one_of,
    quoted,
    whole,
    yes_or_no,
)

_WHOLE = re.compile(r"[+-]?[0-9]{1,9}")

Item = TypeVar("Item")
Record = TypeVar("Record")
Check = Callable[[str, Any], Any]
"""Given a label and a value: the value as the rules use it, or a refusal that names the label."""


@dataclass(frozen=True, eq=False)
class FieldSpec:
    """What is known of a field. Its annotation tells what it holds, and whether None will do.

    Attributes:
        label: What a reader calls it, in a form and in a refusal.
        low: With `high`, the range of a number.
        most: The characters of a text, or the items of a tuple.
        check: In place of the one that its type implies. In a tuple, it checks each item.
        choices: The words that a text may be, where they are no enum.
        key: Its key in JSON. A renamed attribute gives its old name here, and no file changes.
        column: Its heading in a roster, if that is not its label.
        aliases: Other headings that people give it, with commas between them.
        group: The part of a form that it belongs to.
        unit: Such as "m".
        hint: What its empty control shows: an example, or what None means.
    """

    label: str
    low: int
    high: int
    default: Any
    most: int = 80
    check: Check | None = None
    choices: tuple[str, ...] = ()
    key: str = ""
    column: str = ""
    aliases: str = ""
    group: str = ""
    unit: str = ""
    hint: str = ""
    name: str = ""  # of the attribute: this and the next are taken from the class
    annotation: Any = None

    @cached_property
    def type(self) -> Any:
        """Its annotation, less `| None`."""
        return without_none(self.annotation)

    @cached_property
    def optional(self) -> bool:
        """Whether it may be None."""
        return self.type is not self.annotation

    @cached_property
    def is_simple(self) -> bool:
        """Whether it is a number, a flag, a word or a text: one cell holds it, and one control."""
        return self.type in (int, float, bool, str) or is_enum(self.type)

    @cached_property
    def is_list(self) -> bool:
        """Whether it is a tuple of numbers or of texts, which is typed with commas between."""
        return self.type in (tuple[int, ...], tuple[str, ...])

    def listed(self, text: str) -> list[Any]:
        """The items of such a list, still to be checked."""
        words = [word.strip() for word in text.split(",") if word.strip()]
        of_numbers = self.type == tuple[int, ...]
        return [int(word) if of_numbers and _WHOLE.fullmatch(word) else word for word in words]

    @property
    def other_headings(self) -> tuple[str, ...]:
        """Its aliases, one by one."""
        return tuple(filter(None, self.aliases.split(", ")))

    @property
    def headings(self) -> tuple[str, ...]:
        """All that a roster may call it."""
        return self.column, self.key, *self.other_headings

    def checked(self, value: Any) -> Any:
        """The value as the rules use it, or a refusal that says what is wanted."""
        if value is None and self.optional:
            return None
        if self.default == "" and isinstance(value, str) and not value.strip():
            return ""
        return self._check(self.label, value)

    @cached_property
    def _check(self) -> Check:
        if get_origin(self.type) is tuple:
            each = self.check or self._implied(get_args(self.type)[0])
            return partial(items, most=self.most, check=each)
        return self.check or self._implied(self.type)

    def _implied(self, kind: Any) -> Check:
        if kind is bool:
            return yes_or_no
        if kind in (int, float):
            return partial(whole if kind is int else measure, low=self.low, high=self.high)
        if self.choices:
            return partial(one_of, valid=self.choices)
        if kind is str:
            return partial(one_line, longest=self.most)
        check: Any = member if is_enum(kind) else instance
        return lambda label, value: check(label, kind, value)


def declare(label: str, low: int = 0, high: int = 0, *, default: Any = MISSING, **more: Any) -> Any:
    """Declare a field of a dataclass. The keywords are the attributes of `FieldSpec`."""
    return field(default=default, metadata={"spec": FieldSpec(label, low, high, default, **more)})


def _read_declared(cls: Any) -> dict[str, FieldSpec]:
    hints, specs = get_type_hints(cls), {}
    for each in fields(cls):
        if spec := each.metadata.get("spec"):
            key, column = spec.key or each.name, spec.column or spec.label
            named = replace(spec, name=each.name, key=key, column=column)
            specs[each.name] = replace(named, annotation=hints[each.name])
    return specs


declared: Callable[[type], Mapping[str, FieldSpec]] = cache(_read_declared)
"""A class's declared fields, in order, by the names of their attributes."""


def in_group(cls: type, *groups: str) -> list[FieldSpec]:
    """Those of a class's fields that are in one of these groups; "" is for those that name none."""
    return [spec for spec in declared(cls).values() if spec.group in groups]


class Checked:
    """A frozen dataclass whose declared fields are checked, whoever builds it."""

    def __post_init__(self) -> None:
        values = vars(self)
        for name, spec in declared(type(self)).items():
            if values[name] is not spec.default:
                values[name] = spec.checked(values[name])


def settle(record: object, **values: object) -> None:
    """Give a frozen record's fields their final values, from its `__post_init__`."""
    vars(record).update(values)


def copied(record: Record, values: Mapping[str, object], kind: type | None = None) -> Record:
    """As `replace`, but with no check made again: a fight copies its records at every step."""
    copy: Record = object.__new__(kind or type(record))
    object.__setattr__(copy, "__dict__", {**vars(record), **values})
    return copy


def without_none(annotation: Any) -> Any:
    """`X` for `X | None`, and any other annotation as it is."""
    parts = get_args(annotation) if get_origin(annotation) is UnionType else ()
    return parts[0] if parts[1:] == (NoneType,) else annotation


def is_enum(annotation: Any) -> bool:
    """Whether a field holds one of an enum's words."""
    return isinstance(annotation, type) and issubclass(annotation, StrEnum)


def instance(label: str, kind: type[Item], value: object) -> Item:
    """The value, if it is of this class."""
    if not isinstance(value, kind):
        game = kind.__module__.split(".")[1]
        name = f"{game}.{kind.__name__}" if game in ("nos", "hell_dawn") else kind.__name__
        raise RulesError(f"{label}: serve un valore di tipo {name}, non {quoted(value)}.")
    return value


def items(label: str, values: object, most: int, check: Check) -> tuple[Any, ...]:
    """The values as a tuple, if they are not too many and each passes the check."""
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise RulesError(f"{label}: serve un elenco, non {quoted(values)}.")
    listed = tuple(values)
    if len(listed) > most:
        raise RulesError(f"{label}: al massimo {most}, non {len(listed)}.")
    return tuple([check(label, each) for each in listed])


def instances(label: str, kind: type[Item], values: object, most: int) -> tuple[Item, ...]:
    """The values as a tuple, if they are not too many and all are of this class."""
    return items(label, values, most, lambda _, each: instance(label, kind, each))


def measure(label: str, value: object, low: int, high: int) -> float:
    """The value, if it is a number from low to high, whole or not."""
    found: float = as_python(value)
    if type(found) not in (int, float) or not low <= found <= high:
        raise RulesError(f"{label}: serve un numero da {low} a {high}, non {quoted(value)}.")
    return found
