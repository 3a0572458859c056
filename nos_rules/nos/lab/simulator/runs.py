"""One party taken through a row of encounters, many times. A simulation is a row of one."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count
from math import ceil
from random import randrange

from nos_rules.errors import whole
from nos_rules.nos.combatant import Side
from nos_rules.nos.lab.assumed import told
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.simulator.aftermath import Aftermath
from nos_rules.nos.lab.simulator.fighters import (
    DEAD,
    Columns,
    Ending,
    Fought,
    States,
    first_state,
    looked_up,
)
from nos_rules.nos.lab.simulator.loadout import Context
from nos_rules.nos.lab.simulator.paths import Paths
from nos_rules.nos.tactics import has_means

WIN = int(Ending.WIN)
MAX_RUNS = 100_000_000
MAX_SEED = 2**64
PILOT = 100  # the first runs, always in plain Python: they show how long the fights are
ENDLESS = 0.5  # with this share of stalemates in the pilot, more runs would not change the verdict
PLAIN_FIGHTERS = 1000  # in all the fights of one batch, so that a slice is short
PLAYED_FIGHTERS = 20  # the same for fights played as at the table
ARRAY_TURNS = 600_000  # the same for the turns of a batch on NumPy
FEWEST_IN_ARRAYS, MOST_IN_ARRAYS = 500, 10_000
MOST_MIXED = 2500  # when some of the encounters stay in plain Python

Progress = Callable[[float], object]  # is told the share done; returns False to stop


@dataclass(frozen=True)
class Batch:
    """What came of one encounter in a batch of runs, which are numbered from 0."""

    runs: list[int]  # those that reached it: the columns and `fought` have an entry for each
    before: Columns
    fought: Fought
    after: Columns
    turned_back: list[int]
    deadly: list[int]
    first_deaths: list[int]


class Tally:
    """What came of one encounter in all the runs so far. Each of the party has its counters."""

    def __init__(self, size: int) -> None:
        self.endings: Counter[int] = Counter()
        self.rounds: Counter[int] = Counter()  # of the fights that end
        # The states: as the fight begins; after the bandages; and those again, if it was not won.
        self.before, self.after, self.unwon = (
            [Counter[int]() for _ in range(size)] for _ in range(3)
        )
        self.routs = self.declared = self.wasted = 0
        self.counted = True
        self.turned_back = self.deadly = self.first_deaths = 0

    def add(self, batch: Batch, first: int, end: int) -> None:
        """Count a batch's runs from `first` to just before `end`."""

        def part(runs: list[int]) -> slice:
            return slice(bisect_left(runs, first), bisect_left(runs, end))

        ours, fought = part(batch.runs), batch.fought
        endings = fought.endings[ours]
        unwon = [n for n, ending in enumerate(endings) if ending != WIN]
        self.endings += Counter(looked_up(endings, unwon))
        self.endings += Counter({WIN: len(endings) - len(unwon)})
        self.rounds.update(rounds := fought.rounds[ours])
        self.rounds -= Counter(rounds[n] for n in unwon if endings[n] == Ending.STALEMATE)
        for place, column in enumerate(batch.after):
            _count(self.before[place], batch.before[place][ours])
            self.after[place].update(after := column[ours])
            self.unwon[place].update(looked_up(after, unwon))
        self.routs += sum(fought.routs[ours])
        self.declared += sum(fought.declared[ours])
        self.wasted += sum(fought.wasted[ours])
        self.counted &= fought.counted
        self.turned_back += len(batch.turned_back[part(batch.turned_back)])
        self.deadly += len(batch.deadly[part(batch.deadly)])
        self.first_deaths += len(batch.first_deaths[part(batch.first_deaths)])


def _count(counter: Counter[int], values: list[int]) -> None:
    """`update`, but quick when all are the same, as they often are."""
    if values and values.count(values[0]) == len(values):
        counter[values[0]] += len(values)
    else:
        counter.update(values)


class Runs:
    """Runs that can be made in slices, with the same result as all at once.

    With `arrays`, a request for many goes through NumPy, if it is installed. A seed then rolls
    other dice, which also depend on how many are asked for. In plain Python they never do.
    """

    counted_as = "Scontri"

    def __init__(
        self,
        encounters: Sequence[Encounter],
        rests: Sequence[int],
        turn_back: float,
        seed: int | None,
        arrays: bool,
    ) -> None:
        self.done = 0
        self.seed = randrange(10**6) if seed is None else whole("Seme", seed, -MAX_SEED, MAX_SEED)
        self.party, self._rests, self._arrays = encounters[0].party, rests, arrays
        self._heals = any(map(has_means, self.party))
        self._fewest_hp = turn_back * sum(who.hp for who in self.party)
        context = Context(encounters[0].settings, self.seed)
        self.states = States(context)
        self._aftermath = Aftermath(context, self.states)
        self._paths = [Paths(each, context, self.states) for each in encounters]
        members = zip(self.party, encounters[0].tactics_of(Side.PARTY), strict=True)
        self._starts = [self.states.number[first_state(*each, context)] for each in members]
        self.tactics = told(encounters)
        self.tallies = [Tally(len(self.party)) for _ in encounters]
        self._on_numpy = False
        self._batches: list[Batch] = []
        self._size = self._counted = 0  # of the last batch

    @property
    def played(self) -> bool:
        """Whether any of its fights are played as at the table, which is far slower."""
        return any(each.plain is None for each in self._paths)

    def run(self, runs: int, progress: Progress | None = None) -> None:
        """Make so many more runs, unless `progress` says to stop."""
        for share in self.in_slices(runs):
            if progress and progress(share) is False:
                return

    def in_slices(self, runs: int) -> Iterator[float]:
        """Make so many more runs, giving back control and the share done every few.

        If half of the first hundred end in a stalemate, it stops there.
        """
        left = runs = whole(self.counted_as, runs, 1, MAX_RUNS)
        while left and not self._endless():
            if self._counted == self._size:
                self._size, self._counted = self._next_size(left), 0
                self._batches = list(self._play(self._size))
            taken = min(left, self._size - self._counted)
            for tally, batch in zip(self.tallies, self._batches, strict=False):
                tally.add(batch, self._counted, self._counted + taken)
            self._counted, self.done, left = self._counted + taken, self.done + taken, left - taken
            yield 1.0 if self._endless() else 1 - left / runs

    def _endless(self) -> bool:
        stalemates = (tally.endings[Ending.STALEMATE] for tally in self.tallies)
        return self.done == PILOT and sum(stalemates) >= ENDLESS * PILOT

    def _next_size(self, wanted: int) -> int:
        fighters = PLAYED_FIGHTERS if self.played else PLAIN_FIGHTERS
        few = max(1, fighters // sum(each.size for each in self._paths))
        if self.done < PILOT:
            return min(few, PILOT - self.done)
        many = self._arrays and wanted >= FEWEST_IN_ARRAYS and not self.played
        self._on_numpy = many and any(each.arrays for each in self._paths)
        if not self._on_numpy:
            return few
        turns = max(
            paths.size * sum(n * times for n, times in tally.rounds.items()) // self.done
            for paths, tally in zip(self._paths, self.tallies, strict=True)
        )
        most = max(2 * FEWEST_IN_ARRAYS, min(MOST_IN_ARRAYS, ARRAY_TURNS // (1 + turns)))
        most = most if all(each.arrays for each in self._paths) else min(most, MOST_MIXED)
        return ceil(wanted / ceil(wanted / most))

    def _fight(self, place: int, party: Columns) -> Fought:
        return self._paths[place].run(party, self._on_numpy and len(party[0]) >= FEWEST_IN_ARRAYS)

    def _play(self, size: int) -> Iterator[Batch]:
        runs, mourning = list(range(size)), set[int]()
        party = [[start] * size for start in self._starts]
        for place, days in enumerate(self._rests):
            if place or days:
                party = self._aftermath.rested(party, days)
            if place and self._heals:
                party = self._aftermath.cured(party)
            turned_back: list[int] = []
            if place and self._fewest_hp:
                goes_on = self._goes_on(party)
                turned_back = [run for run, on in zip(runs, goes_on, strict=True) if not on]
                runs, *party = _those(goes_on, runs, *party)
            fought = self._fight(place, party) if runs else Fought(party)
            thinned = list(compress(count(), fought.thinned))
            after = self._aftermath.tended(fought.party, thinned)
            deadly = [runs[each] for each in self._deadly(party, after, thinned)]
            first_deaths = [run for run in deadly if run not in mourning]
            yield Batch(runs, party, fought, after, turned_back, deadly, first_deaths)
            if place + 1 < len(self._rests):
                mourning.update(deadly)
                runs, *party = _those(list(map(WIN.__eq__, fought.endings)), runs, *after)

    def _goes_on(self, party: Columns) -> list[bool]:
        columns = (looked_up(self.states.hp, column) for column in party)
        return [sum(hp) >= self._fewest_hp for hp in zip(*columns, strict=True)]

    def _deadly(self, before: Columns, after: Columns, fights: list[int]) -> list[int]:
        dead = [status == DEAD for status in self.states.status]
        return sorted(
            {
                fight
                for earlier, later in zip(before, after, strict=True)
                for fight in compress(fights, looked_up(dead, looked_up(later, fights)))
                if not dead[earlier[fight]]
            }
        )


def _those(chosen: list[bool], *columns: list[int]) -> Columns:
    return [list(compress(column, chosen)) for column in columns]
