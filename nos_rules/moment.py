"""A sheet as it stands at one moment of a fight, and what a rule reads of that.

A *moment* is a named tuple of what a fight changes, such as the PF and the round. A solver works a
rule out once and keeps the answer, so it has to know which of those the answer rests on.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from nos_rules.fields import copied

Sheet = TypeVar("Sheet")
Value = TypeVar("Value")
Reads = set[tuple[int, str]]  # of each attribute read: its sheet's place, and its name


def seen(sheet: Sheet, moment: Any) -> Sheet:
    """The sheet with the moment's values among its attributes."""
    return copied(sheet, moment._asdict())


def as_before(made: Sheet, original: Sheet, moment: Any) -> Sheet:
    """A sheet that a rule made from one `seen` at a moment, without that moment."""
    passing, kept = {*moment._fields, "_readers"}, vars(original)
    copy: Sheet = object.__new__(type(original))
    vars(copy).update({name: value for name, value in vars(made).items() if name not in passing})
    vars(copy).update({name: kept[name] for name in moment._fields if name in kept})
    return copy


class _Watched:
    """An attribute that tells when it is read."""

    def __init__(self, name: str, default: object) -> None:
        self._name, self._default = name, default

    def __get__(self, sheet: object, kind: type) -> Any:
        attributes = vars(sheet) if sheet is not None else {}
        if self._name in attributes.get("_readers", ()):
            reads, place = attributes["_readers"][self._name]
            reads.add((place, self._name))
        return attributes.get(self._name, self._default)

    def __set__(self, sheet: object, value: object) -> None:
        vars(sheet)[self._name] = value


@cache
def _watching(kind: type, names: tuple[str, ...]) -> type:
    return type(kind.__name__, (kind,), {n: _Watched(n, getattr(kind, n, None)) for n in names})


def watched(sheet: Sheet, names: tuple[str, ...], reads: Reads, place: int = 0) -> Sheet:
    """The sheet, adding to `reads` each of these attributes that is read."""
    readers = vars(sheet).get("_readers", {}) | dict.fromkeys(names, (reads, place))
    kind: type = type(sheet)
    return copied(sheet, {"_readers": readers}, _watching(kind, names))


def watching(
    rule: Callable[..., Value], sheets: Iterable[Any], moments: Iterable[Any]
) -> tuple[Value, Reads]:
    """What a rule makes of some sheets, each at its moment; and what it read of those moments."""
    reads: Reads = set()
    pairs = enumerate(zip(sheets, moments, strict=True))
    return rule(*[watched(seen(s, m), m._fields, reads, n) for n, (s, m) in pairs]), reads


def watching_all(rule: Callable[..., Value], sheets: Iterable[Any]) -> tuple[Value, Reads]:
    """What a rule makes of some sheets, and all that it read of them."""
    reads: Reads = set()
    named = ((each, tuple([n for n in vars(each) if n[0] != "_"])) for each in sheets)
    return rule(*[watched(*pair, reads, place) for place, pair in enumerate(named)]), reads


class Tabulated(Generic[Value]):
    """A function, worked out once for all the cases that it cannot tell apart.

    `run` gives its value for some moments or sheets, with what it read of them.

    Attributes:
        reads: What it has read so far. If that is nothing after one answer, it is so for ever.
    """

    def __init__(self, run: Callable[[Sequence[Any]], tuple[Value, Reads]]) -> None:
        self._run = run
        self.reads: Reads = set()
        self._known: dict[tuple[Any, ...], Value] = {}

    def at(self, case: Sequence[Any]) -> Value:
        """Its value for these moments or sheets."""
        key = self._key(case)
        if key not in self._known:
            value, reads = self._run(case)
            if not reads <= self.reads:
                self.reads, self._known = self.reads | reads, {}
                key = self._key(case)
            self._known[key] = value
        return self._known[key]

    def _key(self, case: Sequence[Any]) -> tuple[Any, ...]:
        return tuple([getattr(case[place], name) for place, name in self.reads])
