"""An encounter's two teams as the simulator holds them, and what their fights leave behind."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import partial
from operator import itemgetter
from typing import NamedTuple, TypeVar

from nos_rules import dice
from nos_rules.moment import Reads, seen, watched
from nos_rules.nos import tactics as player
from nos_rules.nos.combatant import Combatant, Moment, Role, Side
from nos_rules.nos.durations import Effects
from nos_rules.nos.health import Condition, starting_health
from nos_rules.nos.lab import tables
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.simulator.draws import NoFastPath, TabledRoll
from nos_rules.nos.lab.simulator.loadout import Context, Loadout
from nos_rules.nos.lab.tables import Lazy, moment_of
from nos_rules.nos.morale import Plight, commander
from nos_rules.nos.spells import Effect
from nos_rules.nos.timing import Clock, initiative_group

Value = TypeVar("Value")
# A creature's status in a fight. The absent died or fled in an earlier one.
FIGHTING, DOWN, DEAD, FLED, ABSENT = STATUSES = range(5)
GEAR = "armor_class", "shield", "helm", "weapon", "spares", "routines"  # what deflecting changes


class Ending(IntEnum):
    """How a fight ends: 2 if the party is still fighting, plus 1 if its foes are."""

    DRAW = 0
    LOSS = 1
    WIN = 2
    STALEMATE = 3


class CarriedState(NamedTuple):
    """How a creature stands between fights."""

    loadout: Loadout
    health: int  # its code
    fled: bool = False


class States:
    """Each state as a number, so that many fights can be kept in columns of numbers."""

    def __init__(self, context: Context) -> None:
        self._healths = context.healths
        self.of: list[CarriedState] = []
        self.status: list[int] = []
        self.hp: list[int] = []  # those at the party's disposal: none of the fallen or the fled
        self.dying: list[bool] = []
        self.number: Lazy[tuple[Loadout, int, bool], int] = Lazy(self._add)

    def _add(self, key: tuple[Loadout, int, bool]) -> int:
        state = CarriedState(*key)
        condition = self._healths.of[state.health].condition
        self.of.append(state)
        self.status.append(FLED if state.fled else status_of(condition))
        self.hp.append(state.health if self.status[-1] == FIGHTING else 0)
        self.dying.append(condition == Condition.DYING)
        return len(self.of) - 1


def status_of(condition: Condition) -> int:
    """The status of one that is on the field."""
    return {Condition.CONSCIOUS: FIGHTING, Condition.DEAD: DEAD}.get(condition, DOWN)


Columns = list[list[int]]  # for each of the party, its state in each of many fights


def looked_up(
    table: Sequence[Value] | Mapping[int, Value], column: Sequence[int]
) -> Sequence[Value]:
    """A table's entry for each number of a column. `itemgetter` is the quickest, given several."""
    return itemgetter(*column)(table) if len(column) > 1 else [table[each] for each in column]


@dataclass
class Fought:
    """Many fights of one encounter: each list has an entry for each fight."""

    party: Columns
    endings: list[int] = field(default_factory=list)
    rounds: list[int] = field(default_factory=list)
    routs: list[bool] = field(default_factory=list)  # a foe gave up
    declared: list[int] = field(default_factory=list)  # attacks
    wasted: list[int] = field(default_factory=list)  # those lost with their target
    thinned: list[bool] = field(default_factory=list)  # not all of the party are left fighting
    counted: bool = True  # whether `declared` and `wasted` are known


class Counts(NamedTuple):
    """What morale knows of a team. Packed a byte each in one number, the members' shares add up."""

    size: int
    out: int
    dead: int
    players_dead: int
    hirelings: int
    hirelings_dead: int


def standing_of(packed: int) -> int:
    """How many are still fighting, from packed `Counts`."""
    return (packed >> 40) - (packed >> 32 & 255)


def _share(who: Combatant, status: int) -> int:
    dead, hired = status in (DOWN, DEAD), who.role == Role.HIRELING  # N17: the fallen count
    counts = Counts(
        1, status != FIGHTING, dead, dead and who.role == Role.PLAYER, hired, dead and hired
    )
    return 0 if status == ABSENT else int.from_bytes(counts)


def _triggers(loadout: Loadout, context: Context, packed: int) -> Lazy[int, int]:
    """For each PF, the reasons that a creature has to test its morale in a team so reduced."""
    counts = Counts(*packed.to_bytes(len(Counts._fields)))
    plight = Plight(
        hp=0,
        group=counts.size,
        out=counts.out,
        dead=counts.dead,
        players_dead=counts.players_dead,
        other_hirelings=max(0, counts.hirelings - 1),
        other_hirelings_dead=counts.hirelings_dead,
    )

    def raised(hp: int) -> int:
        reads: Reads = set()
        untold = "conditions", "round", *_changing_gear(loadout)
        who = watched(seen(loadout.who, Moment(hp)), untold, reads)
        bits = tables.triggers(who, replace(plight, hp=hp), context.settings)
        if reads:
            raise NoFastPath
        return bits

    return Lazy(raised)


def _changing_gear(loadout: Loadout) -> tuple[str, ...]:
    """Morale is tabulated on the sheets that a simulation starts from, so it cannot see these."""
    return GEAR if loadout.slot or loadout.drawing else ()


class Simulated:
    """One creature: what never changes, and how it stands in the fight under way."""

    __slots__ = (
        *("chiefs", "group", "shares", "start", "stays", "team", "triggers", "tests_on_hp", "who"),
        *("arms", "choices", "guard", "hp", "loadout", "ready", "status", "tested", "up"),
        *("effects", "laid", "minute_ends", "pending"),
    )

    def __init__(self, who: Combatant, team: "Team", start: CarriedState) -> None:
        self.who, self.team, self.start = who, team, start
        self.shares = [_share(who, status) for status in STATUSES]
        self.group: int | None = None  # those of one group share their initiative
        self.triggers: Lazy[int, Lazy[int, int]] | None = None  # by the team's counts, then by PF
        self.tests_on_hp = False  # its own PF count among its triggers
        self.chiefs: list[Simulated] = []  # those that could give it its morale
        self.stays: Lazy[tuple[int, ...], TabledRoll[bool]] = Lazy(self._test)  # by their statuses
        self.loadout = start.loadout
        self.arms = self.loadout  # what it strikes with: its loadout as this instant began
        self.hp, self.status, self.up = start.health, FIGHTING, True
        self.choices: list[Simulated] | None = None  # whom it picks among; None is anybody
        self.effects: Effects = ()
        self.guard = self.tested = 0
        self.ready = 1  # the next round in which it can attack
        self.minute_ends = 0  # the round that ends its present minute of dying
        self.pending = 0  # what lands when this instant is over; so too `laid`
        self.laid: list[tuple[Effect, int]] = []

    def now(self) -> Moment:
        """How it stands, for a rule that reads that."""
        return moment_of(self.hp, self.effects, self.team.context.round)

    def _test(self, statuses: tuple[int, ...]) -> TabledRoll[bool]:
        pairs = list(zip(self.chiefs, statuses, strict=True))
        side = [each.who for each, status in pairs if status != ABSENT]
        fighting = [each.who for each, status in pairs if status == FIGHTING]
        return self.team.tests[self.start.loadout, commander(self.who, side, fighting)]


class Team:
    """One side, and how it stands in the fight under way."""

    enemy: "Team"

    def __init__(self, encounter: Encounter, side: Side, context: Context) -> None:
        self.context = context
        sheets = zip(encounter.members(side), encounter.tactics_of(side), strict=True)
        self.members = [Simulated(who, self, first_state(who, t, context)) for who, t in sheets]
        self.first_round = 1 if Clock().can_act(encounter.surprised == side) else 2
        self.tests: Lazy[tuple[Loadout, Combatant | None], TabledRoll[bool]] = Lazy(self._test)
        self.testers = self._testers() if encounter.morale else []
        groups: dict[Combatant, int] = {}
        for each in self.members:
            if (kind := initiative_group(each.who, context.settings)) is not None:
                each.group = groups.setdefault(kind, len(groups))
        # `standing` is replaced and never changed, so `targets` can keep an earlier one.
        self.standing = self.targets = self.members
        self.counts = 0  # packed `Counts`
        # Counts that raise the same triggers in everybody are one situation: the first one seen.
        self.situations: Lazy[int, int] = Lazy(self._situation)
        self._seen: dict[tuple[int, ...], int] = {}
        self.situation = 0
        self.routed = False
        self.morale_due = False  # something has happened that morale has yet to look into

    def _test(self, key: tuple[Loadout, Combatant | None]) -> TabledRoll[bool]:
        loadout, chief = key

        def stays(who: Combatant, source: dice.Source) -> bool:
            reads: Reads = set()
            who = watched(who, _changing_gear(loadout), reads)
            led = chief and watched(seen(chief, Moment(1)), (*Moment._fields, *GEAR), reads)
            passed = tables.stays(who, led, self.context.settings, source)
            if reads:
                raise NoFastPath
            return passed

        return TabledRoll(stays, loadout.who, self.context.luck)

    def _situation(self, counts: int) -> int:
        if any(each.tests_on_hp for each in self.testers):
            return counts
        raised = tuple(
            each.triggers[counts][1] for each in self.testers if each.triggers is not None
        )
        return self._seen.setdefault(raised, counts)

    def _testers(self) -> list[Simulated]:
        by_sheet: Lazy[Loadout, Lazy[int, Lazy[int, int]]] = Lazy(
            lambda loadout: Lazy(partial(_triggers, loadout, self.context))
        )
        testers = [each for each in self.members if self._may_test(each, by_sheet)]
        for each in testers:
            each.triggers = by_sheet[each.start.loadout]
            each.tests_on_hp = self._hp_triggers_morale(each, each.triggers)
            others = (other for other in self.members if other is not each)
            each.chiefs = [c for c in others if commander(each.who, [c.who], [c.who])]
        return testers

    def _hp_triggers_morale(self, fighter: Simulated, triggers: Lazy[int, Lazy[int, int]]) -> bool:
        if "morale_triggers" in self.context.settings.replaced:
            return True
        together = sum(each.shares[FIGHTING] for each in self.members)
        alone = [fighter.shares[FIGHTING]] if fighter.who.side == Side.PARTY else []  # in a delve
        return any(triggers[c][1] != triggers[c][fighter.who.hp] for c in (together, *alone))

    def _may_test(
        self, fighter: Simulated, by_sheet: Lazy[Loadout, Lazy[int, Lazy[int, int]]]
    ) -> bool:
        """The book's rule spares some whatever happens. Of a replaced one, nothing is assumed."""
        if "morale_triggers" in self.context.settings.replaced:
            return True
        alone = fighter.shares[FIGHTING]
        last_left = alone + sum(each.shares[DEAD] for each in self.members if each is not fighter)
        worst = int.from_bytes(Counts(*[len(self.members) + 1] * len(Counts._fields)))
        triggers = by_sheet[fighter.start.loadout]
        return any(triggers[counts][1] for counts in (alone, last_left, worst))


def first_state(who: Combatant, tactics: player.Tactics, context: Context) -> CarriedState:
    """How a creature enters its first fight."""
    return CarriedState(context.loadout(who, tactics), context.healths.code(starting_health(who)))


def best_targets(chooser: Loadout, enemies: Sequence[Simulated]) -> list[Simulated]:
    """Those of the enemies that a creature's tactics leave it to pick among."""
    ranks = [target_rank(chooser, each.loadout, each.hp) for each in enemies]
    first = min(ranks)
    return [each for each, rank in zip(enemies, ranks, strict=True) if rank == first]


def target_rank(chooser: Loadout, enemy: Loadout, hp: int) -> tuple[float, int]:
    """An enemy's place among a creature's targets."""
    return player.rank(chooser.tactics.targeting, hp, lambda: enemy.danger_to[chooser])
