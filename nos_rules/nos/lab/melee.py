"""The simulator's loop: one fight after another, on tables, keeping only tallies.

It is the fight engine's fast twin, for fights in which everybody is in reach and attacks.
"""

from bisect import bisect
from random import Random

from nos_rules.nos.actions import has_declared
from nos_rules.nos.combatant import Role, Side
from nos_rules.nos.health import clock_runs
from nos_rules.nos.lab.encounter import MAX_ROUNDS, Encounter
from nos_rules.nos.lab.tactics import deflects_up_to
from nos_rules.nos.lab.troops import Band, Fighter
from nos_rules.nos.timing import acting_order, rounds_per_minute

STALEMATE_CHECK = 10  # rounds between two looks for a fight that cannot end


class Melee:
    """An encounter that can be fought again and again."""

    def __init__(self, encounter: Encounter, seed: int) -> None:
        self.party, self.foes = Band(encounter, Side.PARTY), Band(encounter, Side.FOES)
        self.party.enemy, self.foes.enemy = self.foes, self.party
        self.declared = self.lost = 0  # attacks due in all fights; those lost with their target
        self._settings = encounter.settings
        self._declared_first = has_declared(False, self._settings)
        self._minute = rounds_per_minute(self._settings)
        self._everyone = self.party.members + self.foes.members
        self._guarded = [each for each in self._everyone if each.band.guard]
        self._random = Random(seed).random
        self._dying: list[Fighter] = []
        self._round = 0

    def fight(self) -> int:
        """Fight once, and return the rounds that it took. The bands show how it ended."""
        self.party.muster()
        self.foes.muster()
        self._dying = []
        instants: list[list[Fighter]] = []
        for number in range(1, MAX_ROUNDS + 1):
            self._round = number
            if not instants or self._settings.initiative_every_round:
                instants = self._initiative()
            if self._play_round(instants) or self._agonies():
                break
            if not number % STALEMATE_CHECK and self._stalemate():
                break
        self._tend_the_fallen()
        return self._round

    def _initiative(self) -> list[list[Fighter]]:
        random, totals = self._random, {}
        for each in self.party.standing + self.foes.standing:
            limits, values = each.kit.initiative
            totals[each] = values[bisect(limits, random())]
        return acting_order(totals)

    def _declare(self, fighters: list[Fighter]) -> None:
        self.party.expose()
        self.foes.expose()
        for each in fighters:
            each.guard = each.band.guard if each.ready <= self._round else 0

    def _play_round(self, instants: list[list[Fighter]]) -> bool:  # noqa: C901
        """True if the fight is over. Nearly all the time goes here, so it is one flat loop."""
        random, number, on_turn = self._random, self._round, not self._declared_first
        if on_turn:
            for each in self._guarded:
                each.guard = 0
        else:
            self._declare(self._guarded)
        shaken = False
        for instant in instants:
            if on_turn:
                self._declare(instant)
            for fighter in instant:
                # `up` changes only between instants, so those who tie all get their blow.
                if not fighter.up or fighter.ready > number:
                    continue
                targets = fighter.band.enemy.targets
                target = targets[int(random() * len(targets))]
                self.declared += 1
                if not target.up:
                    self.lost += 1
                    continue
                kit = fighter.arms
                fighter.ready = number + 1 + kit.reload
                if kit.drawing:
                    fighter.kit = fighter.arms = fighter.kit.drawn
                hit, limits, amounts = kit.blows[target.kit, target.guard]
                roll = random()
                if roll >= hit:
                    continue
                if target.deflecting and _deflects(target, amounts[-1]):
                    shaken = True
                    continue
                target.hp -= amounts[bisect(limits, roll)]
                if target.hp <= target.alarm:
                    shaken = True
            if shaken:
                if self._settle():
                    return True
                shaken = False
        return False

    def _settle(self) -> bool:
        """The end of an instant: some fall, and others may give up. True if the fight is over."""
        for band in self.party, self.foes:
            for each in band.standing:
                if each.arms is not each.kit:
                    self._change_arms(each)
                if each.hp <= 0:
                    limits, minutes = each.agony
                    lasts = minutes[bisect(limits, self._random())] * self._minute
                    each.fell, each.dies = self._round, self._round + lasts
                    each.falls += 1
                    self._dying.append(each)
                    _leave(each)
        return self._test_morale()

    def _change_arms(self, fighter: Fighter) -> None:
        """Whoever has given up its weapon has nothing to reload, once it can declare again."""
        if not fighter.kit.who.weapon:
            soonest = max(self._round + self._declared_first, fighter.band.first_round)
            fighter.ready = min(fighter.ready, soonest)
        fighter.arms = fighter.kit

    def _test_morale(self) -> bool:
        """All who are due test against one situation; then again, for as long as some give up."""
        while self.party.standing and self.foes.standing:
            routed = self._routed(self.foes)
            if self.party.testers:
                routed += self._routed(self.party)
            if not routed:
                return False
            for each in routed:
                each.flights += 1
                each.band.fled += 1
                _leave(each)
        return True

    def _routed(self, band: Band) -> list[Fighter]:
        losses = band.size - len(band.standing), band.dead, band.players_dead, band.hirelings_dead
        routed = []
        for each in band.testers:
            nerve = each.nerve
            if each.up and (new := (nerve.by_hp[each.hp] | nerve.by_losses[losses]) & ~each.tested):
                each.tested |= new
                commander = next((c for c in each.commanders if c.up), None)
                if self._random() >= nerve.stays[commander] ** new.bit_count():
                    routed.append(each)
        return routed

    def _agonies(self) -> bool:
        """The end of a round, at which some of the fallen die. True if that ends the fight."""
        if self._round <= self._minute:
            return False
        dead = [each for each in self._dying if each.dies == self._round]
        for each in dead:
            self._dying.remove(each)
            _die(each)
        return bool(dead) and self._test_morale()

    def _stalemate(self) -> bool:
        """Whether nobody can hurt those it aims at, and no death is still to shake anybody."""
        if self._dying:
            return False
        self._declare([])
        return not any(
            each.kit.drawn.blows[target.kit, guard][2][-1]
            for each in self.party.standing + self.foes.standing
            for target in each.band.enemy.targets
            for guard in self._guards(target)
        )

    def _guards(self, target: Fighter) -> set[int]:
        always = self._declared_first and not target.kit.reload
        return {target.band.guard} if always else {target.band.guard, 0}

    def _tend_the_fallen(self) -> None:
        """Each adventurer still standing bandages one a minute, from the nearest to death."""
        fallen = [each for each in self._dying if each.band is self.party]
        if not fallen:
            return
        fallen.sort(key=lambda each: (each.fell + each.agony[1][-1] * self._minute, self._random()))
        helpers, tended = len(self.party.standing), 0
        needed = self._minute if clock_runs(True, self._settings) else 0
        for each in fallen:
            start = self._round + tended // helpers * self._minute if helpers else each.dies
            tended += each.dies > start
            if each.dies <= start + needed:
                _die(each)


def _deflects(target: Fighter, worst: int) -> bool:
    """Give up an item to a hit, if the tactics say so."""
    slot = target.kit.slot
    if not slot or not 0 < target.hp <= deflects_up_to(target.deflecting, slot, worst):
        return False
    target.kit, broken = target.kit.sacrificed
    target.broken += broken
    return True


def _die(fighter: Fighter) -> None:
    fighter.deaths += 1
    fighter.band.dead += 1
    fighter.band.players_dead += fighter.who.role == Role.PLAYER
    fighter.band.hirelings_dead += fighter.who.role == Role.HIRELING


def _leave(fighter: Fighter) -> None:
    fighter.up, band = False, fighter.band
    band.standing = band.standing[:]
    band.standing.remove(fighter)
