"""Tables that NumPy can look up and draw from, filled in as the fights need them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nos_rules.moment import Tabulated
from nos_rules.nos.combatant import Moment
from nos_rules.nos.lab.simulator.draws import NoFastPath, Outcome, Table, TabledRoll

Array = NDArray[Any]
MAX_ENTRIES = 2_000_000  # of one table
UNKNOWN = -(2**31)  # below any entry of a table
PARTS = 256  # of a table's guide: a random byte picks one


class Memo:
    """A function of small whole numbers, applied to arrays. Each value is worked out once."""

    def __init__(self, make: Callable[[int], float], kind: type = np.intp) -> None:
        self._make = make
        self._values: Array = np.full(1, UNKNOWN, kind)  # the last one stays unknown

    def __call__(self, keys: Array) -> Array:
        values = self._values.take(keys, mode="clip")
        if not np.count_nonzero(unknown := values == UNKNOWN):
            return values
        missing = keys.take(unknown.ravel().nonzero()[0])
        new = sorted(set(missing.tolist()))
        if (needed := new[-1] + 2) > MAX_ENTRIES:
            raise NoFastPath
        if needed > self._values.size:
            self._values = np.append(self._values, self._values[-1:].repeat(needed))
        for key in new:
            self._values[key] = self._make(key)
        return self._values.take(keys)


class Stack:
    """Many tables end to end: table n holds its limits between n and n + 1.

    Searching the limits is slow, so a guide has the value of each small part that no limit crosses.
    """

    def __init__(self) -> None:
        self._limits: Array = np.zeros(0)
        self._values: Array = np.zeros(0, np.int32)
        self._guide: Array = np.zeros(0, np.int32)
        self._new: list[tuple[float, int]] = []  # the limits and values not yet in the arrays
        self._count = 0
        self._numbers: dict[tuple[float, ...], int] = {}

    def add(self, table: Table[int]) -> int:
        """The number of a table."""
        if (number := self._numbers.setdefault((*table[0], *table[1]), self._count)) < self._count:
            return number
        limits = (min(limit, 1.0) + self._count for limit in (*table[0], 1.0))
        self._new += zip(limits, table[1], strict=True)
        self._count += 1
        return number

    def _extend(self) -> None:
        limits, values = zip(*self._new, strict=True)
        self._limits, self._new = np.append(self._limits, limits), []
        self._values = np.append(self._values, np.array(values, np.int32))
        edges = np.arange(self._guide.size, self._count * PARTS + 1) / PARTS
        first = self._limits.searchsorted(edges[:-1], "right")
        crossed = first != self._limits.searchsorted(edges[1:])
        self._guide = np.append(self._guide, np.where(crossed, UNKNOWN, self._values.take(first)))

    def draw(self, tables: Array, luck: np.random.Generator) -> Array:
        """A value from each of these tables."""
        if self._new:
            self._extend()
        bytes_ = luck.bit_generator.random_raw(tables.size // 8 + 1).view(np.uint8)
        values: Array = self._guide.take(parts := tables.ravel() * PARTS + bytes_[: tables.size])
        if (unsure := (values == UNKNOWN).nonzero()[0]).size:
            # Scaled, so that none rounds up to the next table.
            points = (parts.take(unsure) + luck.random(unsure.size) * (1 - 1e-7)) / PARTS
            values[unsure] = self._values.take(self._limits.searchsorted(points, "right"))
        return values.reshape(tables.shape)


def by_hp(tables: Tabulated[Any], *hp: int) -> Any:
    """A rule's table for creatures with so many PF, which is all of a moment that arrays hold."""
    found = tables.at([Moment(each) for each in hp])
    if found is None or any(name == "round" for _, name in tables.reads):
        raise NoFastPath
    return found


def at_hp(draw: TabledRoll[Outcome], hp: int) -> Table[Outcome]:
    """`by_hp` for the rule of one creature."""
    found: Table[Outcome] = draw.table or by_hp(draw.tables, hp)
    return found
