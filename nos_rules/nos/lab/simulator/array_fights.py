"""The simulator's loop on NumPy: thousands of fights at once, from the plain loop's tables.

An array has a row for each fighter, or for each team, and a column for each fight. A *cell* is an
index into it once it is flattened: row × columns + column. `take` with `nonzero` stands where a
mask would read better, since it is several times quicker.
"""

from itertools import accumulate

import numpy as np

from nos_rules.nos.lab.encounter import MAX_ROUNDS
from nos_rules.nos.lab.simulator.array_draws import Array
from nos_rules.nos.lab.simulator.array_strikes import (
    ATTACKER,
    DAMAGE,
    DRAWS,
    IDLE,
    LOADOUTS,
    MORE,
    PLACE,
    THREAT,
    THREATS,
)
from nos_rules.nos.lab.simulator.array_tables import (
    BEATEN,
    CALM,
    TEAM_SHIFT,
    ArrayTables,
    TargetingGroup,
)
from nos_rules.nos.lab.simulator.fighters import ABSENT, DOWN, FIGHTING, FLED, Columns, Fought
from nos_rules.nos.lab.simulator.plain_fights import PlainFights

BITS_SET = np.array([bits.bit_count() for bits in range(256)])
LARGE_BLOCK = 8_000_000  # bytes
NONE: Array = np.zeros(0, np.intp)


def _as_array(column: list[int]) -> Array:
    same = column.count(column[0]) == len(column)  # as in every first encounter
    return np.full(len(column), column[0]) if same else np.fromiter(column, np.intp, len(column))


def _lowest(ranks: Array, chosen: Array) -> Array:
    """In each column, those of the chosen whose rank is the lowest."""
    kept: Array = chosen & (ranks == np.where(chosen, ranks, ranks.max()).min(0))
    return kept


class ArrayFights:
    """What `PlainFights` does, for an encounter that `ArrayTables` accepts."""

    def __init__(self, plain: PlainFights) -> None:
        self._plain, self._tables = plain, ArrayTables(plain)
        self._luck = np.random.default_rng(plain.context.luck.seed())
        self._minute = min(plain.minute, MAX_ROUNDS)
        # Until it has freed a large block, glibc hands the memory of each turn back to the system.
        np.empty(LARGE_BLOCK, np.uint8)

    def run(self, party: Columns) -> Fought:
        """Fight once from each of the party's states."""
        before = list(map(_as_array, party))
        self._start(before)
        rerolled = self._plain.context.settings.initiative_every_round
        for number in range(1, MAX_ROUNDS + 1):
            if not (live := self._going.nonzero()[0]).size:
                break
            self._rounds[live] = self._round = number
            if rerolled or number == 1:
                self._roll_initiative(live)
            self._play_round(live)
            if number > self._minute:
                self._run_clocks()
        ours, theirs = (self._status[team] for team in self._tables.teams)
        endings = 2 * (ours == FIGHTING).any(0) + (theirs == FIGHTING).any(0)
        routs, thinned = (theirs == FLED).any(0), (ours != FIGHTING).any(0)
        columns = endings, self._rounds, routs, self._declared, self._wasted, thinned
        after = [self._states(place, states) for place, states in enumerate(before)]
        return Fought(after, *(each.tolist() for each in columns))

    def _start(self, party: list[Array]) -> None:
        tables, states = self._tables, self._plain.states
        foes = [np.array(states.number[each.start]) for each in self._plain.foes.members]
        healths = np.array([each.health for each in states.of])
        statuses = np.array([each if each <= DOWN else ABSENT for each in states.status])
        self._width = width = party[0].size
        shape = tables.size, width
        # The narrowest types that will do: most of the time goes on reaching memory.
        self._hp, self._pending = np.zeros((2, *shape), np.int32)
        self._plans = np.zeros(shape, np.uint8)
        # Its loadout; and the one that it strikes with, which changes when the instant is over.
        self._loadout, self._arms = np.zeros((2, *shape), np.uint8)
        self._idle = np.zeros(shape, bool)
        self._ready, self._minute_ends = np.zeros((2, *shape), np.int16)
        self._status, self._tested = np.zeros(shape, np.uint8), np.zeros(shape, np.uint16)
        self._order, self._ends = np.zeros(shape, np.intp), np.ones(shape, bool)
        self._rounds, self._declared, self._wasted = np.zeros((3, width), np.intp)
        self._ready[:] = tables.first_round[:, None]
        self._counts = np.repeat(np.array([[0], [1 << TEAM_SHIFT]]), width, 1)  # packed `Counts`
        for fighter, numbers in enumerate([*party, *foes]):
            self._hp[fighter], self._status[fighter] = healths[numbers], statuses[numbers]
            self._loadout[fighter] = self._arms[fighter] = self._loadouts(numbers)
            self._counts[tables.team[fighter]] += tables.shares[fighter][statuses[numbers]]
        tables.situations(self._counts[:, 0])  # cheaper to learn from one fight than from all
        self._situations = tables.situations(self._counts)
        self._going = np.ones(width, bool)
        self._due_at_start = np.zeros(width, bool)  # somebody may give up before being touched
        self._due_at_start[self._due(np.flatnonzero(self._situations.max(0) > CALM))[1]] = True

    def _loadouts(self, states: Array) -> Array:
        met = np.bincount(states.ravel())
        for state in met.nonzero()[0].tolist():
            met[state] = self._tables.strikes.number(self._plain.states.of[state].loadout)
        loadouts: Array = met.take(states)
        return loadouts

    def _split(self, cells: Array) -> tuple[Array, Array]:
        """The rows and the columns of some cells. `divmod` takes ten times as long."""
        rows = cells // self._width
        return rows, cells - rows * self._width

    def _states(self, place: int, before: Array) -> list[int]:
        loadouts, number = self._tables.strikes.loadouts.of, self._plain.states.number
        hp, status = self._hp[place], self._status[place]
        keys = ((hp - (lowest := int(hp.min()))) * 2 + (status == FLED)) * len(loadouts)
        keys += self._loadout[place]
        numbers = np.zeros(int(keys.max()) + 1, np.intp)
        for key in np.flatnonzero(np.bincount(keys)).tolist():
            rest, loadout = divmod(key, len(loadouts))
            numbers[key] = number[loadouts[loadout], rest // 2 + lowest, bool(rest % 2)]
        after: list[int] = np.where(status == ABSENT, before, numbers.take(keys)).tolist()
        return after

    def _roll_initiative(self, live: Array) -> None:
        """`_order` has the cells in turn; `_ends` says which of them closes an instant."""
        tables = self._tables
        rolled = {roller: self._instants(roller, live) for roller in dict.fromkeys(tables.rollers)}
        keys = np.array([rolled[roller] << 8 | n for n, roller in enumerate(tables.rollers)])
        keys.sort(0)
        for turn, row in enumerate(keys):
            self._order[turn][live] = (row & 255) * self._width + live
            if turn:
                self._ends[turn - 1][live] = row ^ keys[turn - 1] > 255

    def _instants(self, fighter: int, live: Array) -> Array:
        """Where its initiative puts it, in each of these fights."""
        tables, keys = self._tables, self._loadout[fighter].take(live).astype(np.intp)
        if self._plain.context.settings.replaced:
            keys += self._hp[fighter].take(live).clip(0) * LOADOUTS
        return tables.stack.draw(tables.initiative(keys), self._luck)

    def _declare(self, live: Array) -> None:
        """Every plan of a round: 0 for no attack, or else 1 plus its target."""
        tables, up = self._tables, self._status.take(live, 1) == FIGHTING
        acts = up
        if tables.strikes.reloads or self._round == 1:
            acts = up & (self._ready.take(live, 1) <= self._round)
        if tables.strikes.guarded:
            self._idle[:, live] = ~acts
        for view in tables.views:
            targets = self._targets(view, up[view.enemies], live)
            plans = (targets + 1) * acts[view.fighters]
            for fighter, row in zip(view.fighters.tolist(), plans, strict=True):
                self._plans[fighter][live] = row

    def _targets(self, view: TargetingGroup, chosen: Array, live: Array) -> Array:
        """For each of a view's fighters, one of the enemies that it would choose, at random."""
        if view.by_danger:
            pairs = (
                self._loadout[view.fighters[0]] * np.intp(LOADOUTS) + self._loadout[view.enemies]
            )
            chosen = _lowest(self._tables.dangers(pairs.take(live, 1)), chosen)
        if view.ranks is not None:
            chosen = _lowest(view.ranks.take(self._hp[view.enemies].take(live, 1).clip(0)), chosen)
        *so_far, options = accumulate(chosen.view(np.uint8))
        luck = self._luck.random((view.fighters.size, live.size), np.float32)
        picks = (luck * options).astype(np.uint8)
        targets = np.full(picks.shape, view.enemies.start, np.uint8)
        for count in so_far:  # on bytes, this is quicker than any look-up
            targets += (count <= picks).view(np.uint8)
        return targets

    def _play_round(self, live: Array) -> None:
        self._declare(live)
        declared, wasted = np.zeros((2, live.size), np.uint8)
        # The cells that have been hurt in the instant under way, and those that have deflected.
        self._wounded = self._bared = NONE
        due_at_start = self._round == 1 and self._due_at_start.any()  # then every fight is live
        for order, ends in zip(self._order, self._ends, strict=True):
            plans = self._plans.take(cells := order.take(live))
            acts = (plans > 0) & self._going.take(live)
            if (acting := acts.nonzero()[0]).size:
                declared += acts.view(np.uint8)
                aimed = (plans.take(acting) - 1) * np.intp(self._width) + live.take(acting)
                there = self._status.take(aimed) == FIGHTING
                wasted[acting.take((~there).nonzero()[0])] += 1
                striking = there.nonzero()[0]
                self._strike(cells.take(acting.take(striking)), aimed.take(striking))
            alarmed = NONE
            if due_at_start:
                alarmed = (self._due_at_start & (declared > 0) & ends).nonzero()[0]
                self._due_at_start[alarmed] = False
            if self._bared.size:
                bared, self._bared = self._at_end(self._bared, ends)
                self._disarm(bared)
            if self._wounded.size or alarmed.size:
                landing, self._wounded = self._at_end(self._wounded, ends)
                self._land(landing, alarmed)
        self._declared[live] += declared
        self._wasted[live] += wasted

    def _at_end(self, cells: Array, ends: Array) -> tuple[Array, Array]:
        """Those of the cells whose instant is over, and the others."""
        due = ends.take(self._split(cells)[1])
        return cells.take(due.nonzero()[0]), cells.take((~due).nonzero()[0])

    def _reload(self, fired: Array) -> None:
        rounds = self._tables.strikes.reload.take(self._arms.take(fired))
        self._ready.ravel()[fired] = self._round + 1 + rounds

    def _strike(self, attackers: Array, targets: Array) -> None:
        """A round's attacks: at once, or one by one on those who could deflect."""
        strikes, arms = self._tables.strikes, self._arms.take(attackers) * np.intp(ATTACKER)
        if strikes.reloads:
            self._reload(attackers)
        if strikes.guarded:
            arms += self._idle.take(targets) * np.intp(IDLE)
        while targets.size:
            keys = arms + self._loadout.take(targets)
            tables = strikes.tables(keys, self._hp, attackers, targets)
            results = self._tables.stack.draw(tables, self._luck)
            landed = (results >= THREAT).nonzero()[0]
            self._hit(targets.take(landed), results.take(landed))
            flagged = (results & DRAWS + MORE > 0).nonzero()[0]
            if not (flags := results.take(flagged)).size:
                return
            self._draw(attackers.take(flagged.compress(flags & DRAWS > 0)))
            more = flagged.compress(flags & MORE > 0)
            attackers, targets = attackers.take(more), targets.take(more)
            arms = arms.take(more) + PLACE

    def _draw(self, cells: Array) -> None:
        drawn = self._tables.strikes.drawn(self._loadout.take(cells))
        self._loadout.ravel()[cells] = self._arms.ravel()[cells] = drawn

    def _hit(self, cells: Array, results: Array) -> None:
        """Deflect, or add to what lands at the instant's end."""
        tables, earlier, damage = self._tables, self._pending.take(cells), results // DAMAGE
        if (able := (results & DAMAGE - THREAT > 0).nonzero()[0]).size:
            standing = earlier.take(able) * tables.hp_span + self._hp.take(cells.take(able))
            keys = standing.astype(np.intp) * THREATS + (results.take(able) // THREAT & THREATS - 1)
            if (deflecting := able.compress(tables.strikes.deflects(keys))).size:
                damage[deflecting] = 0
                self._deflect(cells.take(deflecting))
        self._pending.ravel()[cells] = earlier + damage
        fresh = cells.take(((earlier == 0) & (damage > 0)).nonzero()[0])
        self._wounded = np.concatenate((self._wounded, fresh))

    def _deflect(self, cells: Array) -> None:
        tables, keys = self._tables, self._hp.take(cells) * LOADOUTS + self._loadout.take(cells)
        left = tables.stack.draw(tables.strikes.sacrificed(keys), self._luck)
        self._loadout.ravel()[cells] = left
        self._bared = np.concatenate((self._bared, cells))

    def _disarm(self, cells: Array) -> None:
        """The instant is over, and what these gave up is gone: with it, any need to reload."""
        tables, left = self._tables, self._loadout.take(cells)
        if tables.strikes.reloads:
            armed = tables.strikes.armed
            emptied = cells.compress(armed.take(self._arms.take(cells)) & ~armed.take(left))
            self._ready.ravel()[emptied] = self._ready.take(emptied).clip(None, self._round + 1)
        self._arms.ravel()[cells] = left

    def _land(self, cells: Array, alarmed: Array) -> None:
        """The end of an instant: its wounds land. In the `alarmed` fights morale is looked into."""
        tables = self._tables
        damage = self._pending.take(cells).astype(np.intp)
        hp = tables.wounds(damage * tables.hp_span + self._hp.take(cells))
        self._hp.ravel()[cells] = hp
        self._pending.ravel()[cells] = 0
        teams = NONE
        if (fell := (hp <= 0).nonzero()[0]).size:
            self._minute_ends.ravel()[fallen := cells.take(fell)] = self._round + self._minute
            teams = self._set_status(fallen, tables.status(-hp.take(fell)))
        if tables.tests_on_hp:
            fighters, columns = self._split(cells)
            alarmed = np.concatenate((alarmed, columns[self._raised(fighters, columns) > 0]))
        self._review(teams, alarmed)

    def _set_status(self, cells: Array, status: Array | int) -> Array:
        """Take these cells out of the fight, or further out of it. Returns their teams' cells."""
        shares, (fighters, columns) = self._tables.shares, self._split(cells)
        rows = fighters * shares.shape[1]
        change = shares.take(rows + status) - shares.take(rows + self._status.take(cells))
        teams: Array = self._tables.team.take(fighters) * self._width + columns
        np.add.at(self._counts.ravel(), teams, change)
        self._status.ravel()[cells] = status
        self._plans.ravel()[cells] = 0
        return teams

    def _raised(self, fighters: Array, columns: Array) -> Array:
        """The reasons to test that each of these fighters has, and has not tested for."""
        tables, cells = self._tables, fighters * self._width + columns
        situations = self._situations.take(tables.team.take(fighters) * self._width + columns)
        keys = (situations * tables.hp_span + np.maximum(self._hp.take(cells), 0)) * tables.size
        raised: Array = tables.triggers(keys + fighters) & ~self._tested.take(cells)
        return raised

    def _due(self, columns: Array) -> tuple[Array, Array, Array]:
        """In these fights: who has to test, in which column, and why."""
        testers = self._tables.testers
        places = (self._status[testers].take(columns, 1) == FIGHTING).ravel().nonzero()[0]
        rows = places // max(1, columns.size)
        fighters, columns = testers.take(rows), columns.take(places - rows * columns.size)
        due = ((raised := self._raised(fighters, columns)) > 0).nonzero()[0]
        return fighters.take(due), columns.take(due), raised.take(due)

    def _review(self, teams: Array, alarmed: Array = NONE) -> None:
        """End the fights that have lost a side; in the others, test morale until it holds."""
        while teams.size or alarmed.size:
            now = self._tables.situations(self._counts.take(teams))
            changed = (now != self._situations.take(teams)).nonzero()[0]
            teams, now = teams.take(changed), now.take(changed)
            self._situations.ravel()[teams] = now
            columns = self._split(teams)[1]
            self._going[columns.compress(now == BEATEN)] = False
            morale_due = np.concatenate((alarmed, columns.compress(now > CALM)))
            teams, alarmed = self._test_morale(morale_due) if morale_due.size else NONE, NONE

    def _test_morale(self, morale_due: Array) -> Array:
        """Returns the cells of the teams in which somebody gives up."""
        tables, listed = self._tables, np.zeros(self._width, bool)
        listed[morale_due] = True
        fighters, columns, raised = self._due((listed & self._going).nonzero()[0])
        if not fighters.size:
            return NONE
        cells, keys = fighters * self._width + columns, fighters
        self._tested.ravel()[cells] = self._tested.take(cells) | raised
        if tables.led:
            digits = (self._status[:, columns] * tables.chiefs[:, fighters]).sum(0)
            keys = digits * tables.size + fighters
        stays = tables.stays(keys)
        several = (raised & raised - 1).nonzero()[0]  # reasons to test, each with its own roll
        bits = raised.take(several)
        stays[several] **= BITS_SET.take(bits & 255) + BITS_SET.take(bits >> 8)
        flees = self._luck.random(cells.size) >= stays
        return self._set_status(cells.compress(flees), FLED)

    def _run_clocks(self) -> None:
        """For some of the fallen a minute of dying is over, even if the fight has just ended."""
        tables, ends = self._tables, self._minute_ends == self._round
        cells = (ends & (self._rounds == self._round)).ravel().nonzero()[0]
        minutes = tables.minutes(self._loadout.take(cells) - self._hp.take(cells) * LOADOUTS)
        hp = tables.stack.draw(minutes, self._luck)
        self._hp.ravel()[cells] = hp
        self._minute_ends.ravel()[cells] = self._round + self._minute
        self._review(self._set_status(cells, tables.status(-hp)))
