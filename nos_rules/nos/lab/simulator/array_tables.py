"""The simulator's tables as NumPy arrays, for the encounters whose shape allows it."""

from collections import defaultdict
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from nos_rules.handling import named
from nos_rules.nos.combatant import Moment
from nos_rules.nos.health import Condition
from nos_rules.nos.lab import handled
from nos_rules.nos.lab.simulator.array_draws import Array, Memo, Stack, at_hp
from nos_rules.nos.lab.simulator.array_strikes import LOADOUTS, ArrayStrikes
from nos_rules.nos.lab.simulator.draws import NoFastPath, Table, TabledRoll
from nos_rules.nos.lab.simulator.fighters import (
    STATUSES,
    Simulated,
    standing_of,
    target_rank,
)
from nos_rules.nos.lab.simulator.loadout import Loadout
from nos_rules.nos.lab.simulator.plain_fights import PlainFights
from nos_rules.nos.tactics import Targeting, rank
from nos_rules.nos.timing import acting_order

HANDLES = (
    handled.THROUGH_RULES
    | named(Combatant="spares", Weapon="reload")
    | named(Tactics="targeting stance deflecting routine")
)
MAX_CHIEFS = 5
INITIATIVES = range(-100, 101)
BEATEN, CALM = 0, 1  # a team's situations: nobody stands, nobody has to test; then the others
TEAM_SHIFT = 48  # above its packed `Counts`, a bit says which team it is


class TargetingGroup(NamedTuple):
    """Some fighters that choose their targets alike."""

    fighters: Array
    enemies: slice
    ranks: Array | None  # of an enemy, by its PF; None if any will do
    by_danger: bool  # they first look at how dangerous each is


def _fixed(draw: TabledRoll[Any]) -> Table[Any]:
    if draw.table is None:
        raise NoFastPath
    return draw.table


class ArrayTables:
    """An encounter in which all declare first, and only damage is dealt.

    For any other, or on meeting a rule that no table can hold, `NoFastPath` is raised.
    Fighters go by their place in `everyone`.
    """

    def __init__(self, plain: PlainFights) -> None:
        self._plain, self.everyone = plain, plain.everyone
        self._loadouts = [each.start.loadout for each in self.everyone]
        self.size, self.party_size = len(self.everyone), len(plain.party.members)
        if not plain.declared_first:
            raise NoFastPath
        self.teams = slice(0, self.party_size), slice(self.party_size, None)
        self.team = (np.arange(self.size) >= self.party_size).astype(np.intp)
        self.first_round = np.array([each.team.first_round for each in self.everyone])
        self.hp_span = 1 + max(each.who.hp for each in self.everyone)
        self.stack = Stack()
        self.strikes = ArrayStrikes(self.stack, self.hp_span)
        self._refuse_stalemates()
        self._tabulate_initiative()
        self._tabulate_targets()
        self._tabulate_morale()
        self.wounds = Memo(self._wounded)
        self.status = Memo(lambda depth: plain.status[-depth])  # of the fallen, by −code
        self.minutes = Memo(self._minute)

    def _refuse_stalemates(self) -> None:
        """One would last to the limit of rounds, where the plain loop sees it coming."""

        def harmless(attacker: Loadout, target: Loadout) -> bool:
            routines = (attacker.routines[target, g, 0] for g in (target.guard, target.idle_guard))
            moments = [partial(Moment, each.who.hp) for each in (attacker, target)]
            return any(all(s.harmless for s in each.at(*moments)) for each in routines)

        sides = (dict.fromkeys(self._loadouts[team]) for team in self.teams)
        if any(harmless(a, b) and harmless(b, a) for a, b in product(*sides)):
            raise NoFastPath

    def _tabulate_initiative(self) -> None:
        """Tables of the instant in which each acts; and whose roll each takes."""
        order = acting_order({total: total for total in INITIATIVES})
        self._instants = {total: place for place, totals in enumerate(order) for total in totals}
        self.initiative = Memo(self._initiative)
        groups = [each.group for each in self.everyone]
        self.rollers = [n if g is None else groups.index(g) for n, g in enumerate(groups)]

    def _initiative(self, key: int) -> int:
        """The key is PF × LOADOUTS + loadout; under the book's rules, the loadout alone."""
        hp, number = divmod(key, LOADOUTS)
        roll = self.strikes.loadouts.of[number].initiative
        if roll.table is None and not self._plain.context.settings.replaced:
            raise NoFastPath
        limits, totals = at_hp(roll, hp)
        if not self._instants.keys() >= set(totals):
            raise NoFastPath
        return self.stack.add((limits, [self._instants[total] for total in totals]))

    def _tabulate_targets(self) -> None:
        alike: defaultdict[tuple[int, str, object], list[int]] = defaultdict(list)
        for place, loadout in enumerate(self._loadouts):
            targeting, own = loadout.tactics.targeting, None
            if targeting == Targeting.DANGEROUS:  # that depends on one's own gear
                own = place if loadout.slot or loadout.drawing else loadout
            alike[int(self.team[place]), targeting, own].append(place)
        self.views = [
            TargetingGroup(
                np.array(places), self.teams[1 - team], self._ranks(targeting), own is not None
            )
            for (team, targeting, own), places in alike.items()
        ]
        self.dangers = Memo(self._danger, float)

    def _ranks(self, targeting: str) -> Array | None:
        ranks = [rank(targeting, hp, float)[1] for hp in range(self.hp_span)]
        return np.array(ranks) if any(ranks) else None

    def _danger(self, key: int) -> float:
        """The key is the chooser's loadout × LOADOUTS + the enemy's."""
        chooser, enemy = (self.strikes.loadouts.of[n] for n in divmod(key, LOADOUTS))
        return target_rank(chooser, enemy, 1)[0]

    def _tabulate_morale(self) -> None:
        self.testers = np.flatnonzero([each.triggers is not None for each in self.everyone])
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
        if (bits := fighter.triggers[self._situations[number]][hp]) >> 16:
            raise NoFastPath
        return bits

    def _stays(self, key: int) -> float:
        """The key is its chiefs' statuses, as digits, × `size` + fighter."""
        digits, fighter = self._fighter(key)
        base = len(STATUSES)
        statuses = tuple(digits // base**n % base for n in range(len(fighter.chiefs)))
        limits, values = _fixed(fighter.stays[statuses])
        return float(np.diff([0, *limits, 1]) @ values)

    def _wounded(self, key: int) -> int:
        """The key is damage × `hp_span` + PF."""
        damage, hp = divmod(key, self.hp_span)
        if (after := self._plain.context.healths.wounds[hp][damage]) > hp:
            raise NoFastPath
        return after

    def _minute(self, key: int) -> int:
        """The table of a fallen fighter's next minute. The key is −code × LOADOUTS + loadout."""
        depth, number = divmod(key, LOADOUTS)
        loadout = self.strikes.loadouts.of[number]
        if self._plain.context.healths.of[-depth].condition != Condition.DYING:
            return self.stack.add(([], [-depth]))
        table = at_hp(loadout.minutes[-depth], 0)
        if max(table[1]) > 0:  # it may get up again
            raise NoFastPath
        return self.stack.add(table)
