"""The simulator's loop in plain Python: one fight after another, for any creature of the book.

It is the table's fast twin, for fights in which everybody is in reach and attacks.
"""

from bisect import bisect
from collections.abc import Sequence
from math import floor
from typing import NamedTuple

from nos_rules.handling import named
from nos_rules.nos import durations
from nos_rules.nos.actions import has_declared
from nos_rules.nos.combatant import Side
from nos_rules.nos.health import Condition
from nos_rules.nos.lab import handled
from nos_rules.nos.lab.encounter import MAX_ROUNDS, Encounter
from nos_rules.nos.lab.simulator.fighters import (
    ABSENT,
    DOWN,
    FIGHTING,
    FLED,
    Columns,
    Fought,
    Simulated,
    States,
    Team,
    best_targets,
    status_of,
)
from nos_rules.nos.lab.simulator.loadout import Context, Loadout
from nos_rules.nos.lab.simulator.strikes import Routine
from nos_rules.nos.lab.tables import Lazy
from nos_rules.nos.tactics import Targeting
from nos_rules.nos.timing import acting_order, rounds_per_minute
from nos_rules.replacement import ReplacementError

HANDLES = (
    handled.THROUGH_RULES
    | handled.INSTANT_EFFECTS
    | handled.LASTING_EFFECTS
    | named(Combatant="regeneration spares", Weapon="reload")
    | named(Tactics="targeting stance deflecting routine")
)
STALEMATE_CHECK = 10  # rounds between two looks for a fight that cannot end


class Lineup(NamedTuple):
    """A team as it enters a fight."""

    entries: list[tuple[Simulated, Loadout, int, int]]  # with its PF and its status
    standing: list[Simulated]
    counts: int
    morale_due: bool


class PlainFights:
    """An encounter that can be fought again and again."""

    def __init__(self, encounter: Encounter, context: Context, states: States) -> None:
        self.party, self.foes = (Team(encounter, side, context) for side in Side)
        self.party.enemy, self.foes.enemy = self.foes, self.party
        self.everyone = everyone = self.party.members + self.foes.members
        self.context, self.states, settings = context, states, context.settings
        self.declared_first = has_declared(False, settings)
        self.minute = settings.rule(rounds_per_minute)(settings)
        if self.minute < 1:
            raise ReplacementError("rounds_per_minute", "deve restituire almeno 1.")
        self._random, self._wounds = context.luck.random, context.healths.wounds
        self.status: Lazy[int, int] = Lazy(lambda hp: status_of(context.healths.of[hp].condition))
        self._lineups: Lazy[tuple[Team, Sequence[int]], Lineup] = Lazy(self._line_up)
        self._foes = self._line_up((self.foes, [states.number[f.start] for f in self.foes.members]))
        self._regenerating = [each for each in everyone if each.who.regeneration]
        self._lasting = any(
            weapon.on_hit
            for each in everyone
            for weapons in (*each.who.attack_options, each.who.spares)
            for weapon in weapons
        )
        # Most have nothing to declare but an attack on anybody.
        self._declaring = [each for each in everyone if self._lasting or _declares(each.loadout)]
        self._instants: list[list[Simulated]] = []
        self._dying: list[Simulated] = []
        self._hit: list[Simulated] = []  # those to whom something happened in this instant
        self._round = self._declared = self._wasted = 0

    def run(self, party: Columns) -> Fought:
        """Fight once from each of the party's states."""
        number, members, rows = self.states.number, self.party.members, []
        for states in zip(*party, strict=True):
            self._start(self.party, self._lineups[self.party, states])
            self._start(self.foes, self._foes)
            row = [self._fight(), self._round, self.foes.routed, self._declared, self._wasted]
            row.append(len(self.party.standing) < len(members))
            for each, before in zip(members, states):  # noqa: B905
                status = each.status
                row.append(
                    before if status == ABSENT else number[each.loadout, each.hp, status == FLED]
                )
            rows.append(row)
        self._lineups.clear()
        columns = list(map(list, zip(*rows, strict=True)))
        endings, rounds, routs, declared, wasted, thinned, *after = columns
        return Fought(after, endings, rounds, routs, declared, wasted, thinned)

    def _line_up(self, key: tuple[Team, Sequence[int]]) -> Lineup:
        team, entries, counts = key[0], [], 0
        for each, number in zip(team.members, key[1], strict=True):
            status = self.states.status[number]
            status = status if status <= DOWN else ABSENT
            entries.append((each, *self.states.of[number][:2], status))
            counts += each.shares[status]
        up = [(each, hp) for each, _, hp, status in entries if status == FIGHTING]
        morale_due = any(each.triggers is not None and each.triggers[counts][hp] for each, hp in up)
        return Lineup(entries, [each for each, _ in up], counts, morale_due)

    def _start(self, team: Team, lineup: Lineup) -> None:
        entries, team.standing, team.counts, team.morale_due = lineup
        team.situation, team.routed, ready = team.situations[team.counts], False, team.first_round
        for each, loadout, hp, status in entries:
            each.loadout = each.arms = loadout
            each.hp, each.status, each.up = hp, status, not status
            each.tested, each.ready = 0, ready

    def _fight(self) -> int:
        self._dying, self._declared, self._wasted = [], 0, 0
        rerolled = self.context.settings.initiative_every_round
        eventful = self._lasting or self._regenerating
        if self._lasting:
            for each in self.everyone:
                each.effects = ()
        for number in range(1, MAX_ROUNDS + 1):
            self._round = self.context.round = number
            if rerolled or number == 1:
                self._instants = self._initiative()
            if self._play_round():
                ending = self._ending()
                self._run_clocks()  # the last round counts for the dying, however early it ends
                return ending
            if (eventful or number > self.minute) and self._end_round():
                break
            if not number % STALEMATE_CHECK and self._stalemate():
                break
        return self._ending()

    def _ending(self) -> int:
        return (2 if self.party.standing else 0) + (1 if self.foes.standing else 0)

    def _initiative(self) -> list[list[Simulated]]:
        random, totals = self._random, {}
        shared: dict[int, int] = {}
        for each in self.party.standing + self.foes.standing:
            if each.group is not None:
                totals[each] = (
                    shared[each.group]
                    if each.group in shared
                    else each.loadout.initiative(each.now)
                )
                shared[each.group] = totals[each]
            elif table := each.loadout.initiative.table:  # as calling it does, but sooner
                totals[each] = table[1][bisect(table[0], random())]
            else:
                totals[each] = each.loadout.initiative(each.now)
        return acting_order(totals)

    def _declare(self, fighters: list[Simulated]) -> None:
        self.party.targets, self.foes.targets = self.party.standing, self.foes.standing
        for each in fighters:
            loadout = each.loadout
            attacks = each.ready <= self._round and not durations.helpless(each.effects)
            each.guard = loadout.guard if attacks else loadout.idle_guard
            if each.up and loadout.tactics.targeting != Targeting.RANDOM:
                each.choices = best_targets(loadout, each.team.enemy.standing)

    def _play_round(self) -> bool:  # noqa: C901
        """True if the fight is over. Nearly all the time goes here, so it is one flat loop."""
        random, number, hit, lasting = self._random, self._round, self._hit, self._lasting
        wounds, declared = self._wounds, 0
        review = self.party.morale_due or self.foes.morale_due  # even before a blow
        if on_turn := not self.declared_first:
            for each in self._declaring:
                each.guard = 0
        elif self._declaring:
            self._declare(self._declaring)
        else:
            self.party.targets, self.foes.targets = self.party.standing, self.foes.standing
        for instant in self._instants:
            if on_turn:
                self._declare(instant if self._declaring else [])
            for fighter in instant:
                # `up` changes only between instants, so those who tie all get their blow.
                if not fighter.up or (lasting and self._loses_turn(fighter)):
                    continue
                if fighter.ready > number:
                    continue
                targets = fighter.choices or fighter.team.enemy.targets
                target = targets[floor(random() * len(targets))]
                declared += 1
                if not target.up:
                    self._wasted += 1
                    continue
                arms = fighter.arms
                if arms.reload:
                    fighter.ready = number + 1 + arms.reload
                try:
                    totals = None if lasting else arms.known_totals[target.loadout][target.guard]
                except KeyError:
                    totals = arms.totals(target.loadout, target.guard)
                if not totals:
                    self._strike(fighter, target)
                elif (roll := random()) < totals[0]:
                    hit.append(target)
                    if totals[3] and target.loadout.deflects[totals[3], target.hp, target.pending]:
                        target.loadout = target.loadout.sacrificed(target.now)
                    else:
                        target.pending += totals[2][bisect(totals[1], roll)]
            if not hit and not (review and self._anyone_acted(instant)):
                continue
            for each in hit:  # the instant is over, and its wounds land
                each.hp = hp = wounds[each.hp][each.pending]
                each.pending = 0
                if lasting or each.arms is not each.loadout:
                    self._after_effects(each, instant)
                if hp <= 0:
                    if each.up:
                        _set_status(each, self.status[hp])
                        each.minute_ends = number + self.minute
                        review = review or each.team.morale_due or not each.team.standing
                        self._dying.append(each)
                elif each.tests_on_hp and _untested(each):
                    each.team.morale_due = review = True
            hit.clear()
            if review and self._over():
                self._declared += declared
                return True
            review = False
        self._declared += declared
        return False

    def _anyone_acted(self, instant: list[Simulated]) -> bool:
        return any(each.up and each.team.first_round <= self._round for each in instant)

    def _loses_turn(self, fighter: Simulated) -> bool:
        """The helpless neither attack nor get on with reloading."""
        if not durations.helpless(fighter.effects):
            return False
        fighter.ready += fighter.team.first_round <= self._round < fighter.ready
        return True

    def _strike(self, fighter: Simulated, target: Simulated) -> None:
        """A round's attacks, one by one: for when more than their total damage matters."""
        arms = fighter.arms
        if arms.drawing:
            fighter.loadout = fighter.arms = fighter.loadout.drawn
        bonus = durations.attack_bonus(fighter.effects) if fighter.effects else 0
        guard = (
            durations.guard_bonus(target.effects, target.guard) if target.effects else target.guard
        )
        strikes = arms.routines[target.loadout, guard, bonus].at(fighter.now, target.now)
        for place in range(len(strikes)):
            if (damage := (strike := strikes[place])()) is None:
                continue
            self._hit.append(target)
            if target.loadout.slot and self._deflects(target, strike.worst):
                target.loadout = target.loadout.sacrificed(target.now)
                if place + 1 < len(strikes):
                    strikes = arms.routines[target.loadout, guard, bonus].at(
                        fighter.now, target.now
                    )
                continue
            target.pending += damage
            if strike.effect:
                result = target.loadout.effects[strike.effect](target.now)
                target.pending += result.damage
                if result.healing:
                    target.hp = target.loadout.healed(target.hp, result.healing)
                if result.rounds:
                    target.laid.append((strike.effect, result.rounds))

    def _deflects(self, target: Simulated, worst: int) -> bool:
        worth = target.loadout.deflects[worst, target.hp, target.pending]
        return worth and not durations.helpless(target.effects)

    def _after_effects(self, fighter: Simulated, instant: list[Simulated]) -> None:
        if fighter.laid:
            so_far = self._instants[: self._instants.index(instant) + 1]
            reached = any(fighter in each for each in so_far)
            for effect, rounds in fighter.laid:
                fighter.effects = durations.lay(fighter.effects, effect, rounds, reached)
            fighter.laid = []
            if durations.helpless(fighter.effects):
                fighter.guard = fighter.loadout.idle_guard
        if fighter.arms.who.weapon and not fighter.loadout.who.weapon:
            # It has nothing left to reload, once it can declare again.
            soonest = max(self._round + self.declared_first, fighter.team.first_round)
            fighter.ready = min(fighter.ready, soonest)
        fighter.arms = fighter.loadout

    def _over(self) -> bool:
        """All who are due test against one situation; then again, for as long as some give up."""
        party, foes = self.party, self.foes
        while party.standing and foes.standing:
            routed = _routed(foes) if foes.morale_due else []
            if party.morale_due:
                routed += _routed(party)
            if not routed:
                return False
            for each in routed:
                each.team.routed = True
                _set_status(each, FLED)
        return True

    def _end_round(self) -> bool:
        """Some regenerate, effects wear off, and some of the fallen die. True if the fight ends."""
        changed = False
        for each in self._regenerating:
            if each.up:
                each.hp = each.loadout.regenerated[each.hp]
                each.team.morale_due = changed = True
        if self._lasting:
            for each in self.everyone:
                if each.effects:  # it may wake, and then make the tests that it has put off
                    each.effects = durations.age(each.effects)
                    each.team.morale_due = changed = True
        return (self._run_clocks() or changed) and self._over()

    def _run_clocks(self) -> bool:
        """True if this round ends a minute of dying for somebody."""
        if self._round <= self.minute:
            return False
        due = [f for f in self._dying if f.minute_ends == self._round and self._is_dying(f)]
        for each in dict.fromkeys(due):
            each.hp = each.loadout.minutes[each.hp](each.now)
            each.minute_ends += self.minute
            _set_status(each, self.status[each.hp])
        return bool(due)

    def _is_dying(self, fighter: Simulated) -> bool:
        return self.context.healths.of[fighter.hp].condition == Condition.DYING

    def _stalemate(self) -> bool:
        """Whether nobody can hurt those that it aims at, and nothing is left to change that."""
        standing = self.party.standing + self.foes.standing
        if any(map(self._is_dying, self._dying)):
            return False
        if any(each.effects or each.loadout.regenerated[each.hp] != each.hp for each in standing):
            return False
        return all(
            _harmless(routine, each, target)
            for each in standing
            for target in best_targets(each.loadout, each.team.enemy.standing)
            for guard in self._guards(target.loadout)
            for routine in [each.loadout.drawn.routines[target.loadout, guard, 0]]
        )

    def _guards(self, target: Loadout) -> set[int]:
        guards = {target.guard, target.idle_guard} if target.reload else {target.guard}
        return guards if self.declared_first else guards | {0}


def _harmless(routine: Routine, attacker: Simulated, target: Simulated) -> bool:
    strikes = routine.at(attacker.now, target.now)
    waits = any(name == "round" for _, name in routine.tables.reads)  # a later round may differ
    return not waits and all(each.harmless for each in strikes)


def _declares(loadout: Loadout) -> bool:
    ranks = loadout.tactics.targeting != Targeting.RANDOM
    return bool(loadout.guard or loadout.idle_guard or ranks)


def _untested(fighter: Simulated) -> int:
    """The reasons to test its morale that it has, and has not tested for."""
    assert fighter.triggers is not None
    return fighter.triggers[fighter.team.situation][fighter.hp] & ~fighter.tested


def _routed(team: Team) -> list[Simulated]:
    routed, team.morale_due = [], False
    for each in team.testers:
        if (
            each.up
            and (new := _untested(each))
            and not (each.effects and durations.helpless(each.effects))
        ):
            each.tested |= new
            stays = each.stays[tuple([c.status for c in each.chiefs]) if each.chiefs else ()]
            while new and stays(each.now):
                new &= new - 1  # one test for each bit
            if new:
                routed.append(each)
    return routed


def _set_status(fighter: Simulated, status: int) -> None:
    team = fighter.team
    team.counts += fighter.shares[status] - fighter.shares[fighter.status]
    fighter.status = status
    if team.testers and (situation := team.situations[team.counts]) != team.situation:
        team.situation, team.morale_due = situation, True
    if fighter.up:
        fighter.up, team.standing = False, team.standing.copy()
        team.standing.remove(fighter)
    elif status == FIGHTING:
        fighter.up = team.morale_due = True
        team.standing = [each for each in team.members if each.up]
