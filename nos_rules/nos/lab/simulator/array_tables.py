"""The simulator's tables as NumPy arrays, for the encounters whose shape allows it."""

from collections import defaultdict
from collections.abc import Callable
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nos_rules.nos.health import Condition
from nos_rules.nos.lab.simulator.draws import Draw, Table
from nos_rules.nos.lab.simulator.fighters import (
    STATUSES,
    NoFastPath,
    Simulated,
    standing_of,
    target_rank,
)
from nos_rules.nos.lab.simulator.loadout import Loadout
from nos_rules.nos.lab.simulator.plain_fights import PlainFights
from nos_rules.nos.lab.tables import Lazy
from nos_rules.nos.tactics import Targeting
from nos_rules.nos.timing import acting_order

Array = NDArray[Any]
MAX_ENTRIES = 2_000_000  # of one table
MAX_CHIEFS = 5
UNKNOWN = -(2**31)  # below any entry of a table
PARTS = 256  # of a table's guide: a random byte picks one
BEATEN, CALM = 0, 1  # a team's situations: nobody stands, nobody has to test; then the others
TEAM_SHIFT = 48  # above its packed `Counts`, a bit says which team it is


class Memo:
    """A function of small whole numbers, applied to arrays. Each value is worked out once."""

    def __init__(self, make: Callable[[int], float], kind: type = np.intp) -> None:
        self._make = make
        self._values: Array = np.full(1, UNKNOWN, kind)  # the last one stays unknown

    def __call__(self, keys: Array) -> Array:
        values = self._values.take(keys, mode="clip")
        if not np.count_nonzero(unknown := values == UNKNOWN):
            return values
        new = keys.compress(unknown)
        if (needed := int(new.max()) + 2) > MAX_ENTRIES:
            raise NoFastPath
        if needed > self._values.size:
            self._values = np.append(self._values, self._values[-1:].repeat(needed))
        for key in np.bincount(new).nonzero()[0].tolist():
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

    def add(self, table: Table[int]) -> int:
        """The number of a new table."""
        limits = (min(limit, 1.0) + self._count for limit in (*table[0], 1.0))
        self._new += zip(limits, table[1], strict=True)
        self._count += 1
        return self._count - 1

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


class View(NamedTuple):
    """Some fighters that choose their targets alike."""

    fighters: Array
    enemies: slice
    ranks: Array | None  # of each enemy, by its PF; None if any will do


def _table(draw: Draw[Any]) -> Table[Any]:
    if draw.table is None:
        raise NoFastPath
    return draw.table


class ArrayTables:
    """An encounter in which all declare first, gear never changes, and only damage is dealt.

    For any other, or on meeting a rule that no table can hold, `NoFastPath` is raised.
    Fighters go by their place in `everyone`.
    """

    def __init__(self, plain: PlainFights) -> None:
        self._plain, self.everyone = plain, plain.everyone
        self._loadouts = [each.start.loadout for each in self.everyone]
        self.size, self.party_size = len(self.everyone), len(plain.party.members)
        if not plain.declared_first or any(each.who.regeneration for each in self.everyone):
            raise NoFastPath
        self.teams = slice(0, self.party_size), slice(self.party_size, None)
        self.team = (np.arange(self.size) >= self.party_size).astype(np.intp)
        self.first_round = np.array([each.team.first_round for each in self.everyone])
        self.reload = np.array([each.reload for each in self._loadouts])
        self.reloads = bool(self.reload.any())
        self.hp_span = 1 + max(each.who.hp for each in self.everyone)
        self.stack = Stack()
        self._tabulate_attacks()
        self._tabulate_initiative()
        self._tabulate_targets()
        self._tabulate_morale()
        self.wounds = Memo(self._wounded)
        self.status = Memo(lambda depth: plain.status[-depth])  # of the fallen, by −code
        self.minutes = Memo(self._minute)

    def _tabulate_attacks(self) -> None:
        """`attacks[whether the target is idle, attacker, target]` is a table of total damage."""
        made: Lazy[tuple[Loadout, Loadout, int], tuple[int, int]] = Lazy(self._attack)
        entries = np.zeros((self.size, self.size, 2, 2), np.intp)
        for (a, attacker), (t, target) in product(enumerate(self._loadouts), repeat=2):
            if self.team[a] != self.team[t]:
                guards = target.guard, target.idle_guard
                entries[a, t] = [made[attacker, target, guard] for guard in guards]
        self.attacks, worst = np.moveaxis(entries[..., 0], 2, 0).copy(), entries[..., 1]
        self.guarded = any(each.guard != each.idle_guard for each in self._loadouts)
        harmless = (worst.min(2) == 0) & (self.team[:, None] != self.team)
        if (harmless & harmless.T).any():  # a stalemate would last to the limit of rounds
            raise NoFastPath

    def _attack(self, key: tuple[Loadout, Loadout, int]) -> tuple[int, int]:
        attacker, target, guard = key
        if (totals := attacker.totals(target, guard)) is None:
            raise NoFastPath
        harm, limits, amounts = totals
        if max(amounts) > MAX_ENTRIES:
            raise NoFastPath
        return self.stack.add(([*limits, harm], [*amounts, 0])), max(amounts)

    def _tabulate_initiative(self) -> None:
        """Tables of the instant in which each acts; and whose roll each takes."""
        rolls = {each: _table(each.initiative) for each in self._loadouts}
        order = acting_order({total: total for _, totals in rolls.values() for total in totals})
        instant = {total: place for place, totals in enumerate(order) for total in totals}
        made = {
            each: self.stack.add((limits, [instant[total] for total in totals]))
            for each, (limits, totals) in rolls.items()
        }
        self.initiative = [made[each] for each in self._loadouts]
        groups = [each.group for each in self.everyone]
        self.rollers = [n if g is None else groups.index(g) for n, g in enumerate(groups)]

    def _tabulate_targets(self) -> None:
        alike: defaultdict[tuple[int, Loadout | None], list[int]] = defaultdict(list)
        for place, loadout in enumerate(self._loadouts):
            ranks = loadout.tactics.targeting != Targeting.RANDOM
            alike[int(self.team[place]), loadout if ranks else None].append(place)
        self.views = [
            View(np.array(places), enemies, self._ranks(chooser, enemies) if chooser else None)
            for (team, chooser), places in alike.items()
            for enemies in [self.teams[1 - team]]
        ]

    def _ranks(self, chooser: Loadout, enemies: slice) -> Array:
        levels = range(self.hp_span)
        ranks = [[target_rank(chooser, e, hp) for hp in levels] for e in self._loadouts[enemies]]
        places = {rank: n for n, rank in enumerate(sorted({r for row in ranks for r in row}))}
        return np.array([[places[rank] for rank in row] for row in ranks])

    def _tabulate_morale(self) -> None:
        self.tests = np.array([each.triggers is not None for each in self.everyone])
        self.shares = np.array([each.shares for each in self.everyone], np.int64)
        self.chiefs = np.zeros((self.size, self.size), np.intp)  # [chief, fighter]: its digit
        for place, each in enumerate(self.everyone):
            if len(each.chiefs) > MAX_CHIEFS:
                raise NoFastPath
            for digit, chief in enumerate(each.chiefs):
                self.chiefs[self.everyone.index(chief), place] = len(STATUSES) ** digit
        self.led = bool(self.chiefs.any())
        self.tests_on_hp = any(each.tests_on_hp for each in self.everyone)
        self._situations = [-1, -1]  # by number, the counts that stand for each
        self._known: Array = np.full((2, 1), -1)  # the counts met, rising; and their situations
        self.triggers, self.stays = Memo(self._triggers), Memo(self._stays, float)

    def situations(self, counts: Array) -> Array:
        """The situation of a team with each of these packed `Counts`, as a small number."""
        known, numbers = self._known
        places = known.searchsorted(counts)
        if np.count_nonzero(new := known.take(places, mode="clip") != counts):
            met = dict(self._known.T.tolist())
            met |= {each: self._situation(each) for each in sorted(set(counts[new].tolist()))}
            self._known = np.array(sorted(met.items())).T.copy()
            return self.situations(counts)
        found: Array = numbers.take(places)
        return found

    def _situation(self, key: int) -> int:
        side, counts = divmod(key, 1 << TEAM_SHIFT)
        team = (self._plain.party, self._plain.foes)[side]
        if not standing_of(counts):
            return BEATEN
        counts = team.situations[counts]
        if not any(
            f.tests_on_hp or f.triggers[counts][1] for f in team.testers if f.triggers is not None
        ):
            return CALM
        if counts not in self._situations:
            self._situations.append(counts)
        return self._situations.index(counts)

    def _fighter(self, key: int) -> tuple[int, Simulated]:
        rest, place = divmod(key, self.size)
        return rest, self.everyone[place]

    def _triggers(self, key: int) -> int:
        """The key is (situation × `hp_span` + PF) × `size` + fighter."""
        rest, fighter = self._fighter(key)
        number, hp = divmod(rest, self.hp_span)
        if fighter.triggers is None or not hp or number <= CALM:
            return 0
        return fighter.triggers[self._situations[number]][hp]

    def _stays(self, key: int) -> float:
        """The key is its chiefs' statuses, as digits, × `size` + fighter."""
        digits, fighter = self._fighter(key)
        base = len(STATUSES)
        statuses = tuple(digits // base**n % base for n in range(len(fighter.chiefs)))
        limits, values = _table(fighter.stays[statuses])
        return float(np.diff([0, *limits, 1]) @ values)

    def _wounded(self, key: int) -> int:
        """The key is damage × `hp_span` + PF."""
        damage, hp = divmod(key, self.hp_span)
        if (after := self._plain.context.healths.wounds[hp][damage]) > hp:
            raise NoFastPath
        return after

    def _minute(self, key: int) -> int:
        """The table of a fallen fighter's next minute. The key is −code × `size` + fighter."""
        depth, fighter = self._fighter(key)
        if self._plain.context.healths.of[-depth].condition != Condition.DYING:
            return self.stack.add(([], [-depth]))
        table = _table(fighter.start.loadout.minutes[-depth])
        if max(table[1]) > 0:  # it may get up again
            raise NoFastPath
        return self.stack.add(table)
