"""An encounter's creatures as the simulator holds them: a few numbers, and tables of the rules."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Generic, TypeVar

from nos_rules.nos.attack import Attack, Stance
from nos_rules.nos.combatant import Combatant, Role, Side, opposite
from nos_rules.nos.deflection import deflectors, without
from nos_rules.nos.lab import tables
from nos_rules.nos.lab.encounter import Encounter, nameless
from nos_rules.nos.lab.tactics import Deflecting, Targeting, armed, sacrifices
from nos_rules.nos.morale import Plight, Trigger, morale_triggers
from nos_rules.nos.timing import Clock

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
# To draw from a table, find a random number's place among its limits: `values[bisect(limits, r)]`.
Table = tuple[list[float], list[int]]
Losses = tuple[int, int, int, int]  # of a band: out of the fight, dead, PGs dead, hirelings dead


class Lazy(dict[Key, Value], Generic[Key, Value]):
    """A dictionary that works out each entry when first asked. Later it costs only a look-up."""

    def __init__(self, make: Callable[[Key], Value]) -> None:
        self._make = make

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self._make(key)
        return value


def table(odds: Iterable[tuple[int, Fraction | float]]) -> Table:
    """Odds, ready to be drawn from."""
    pairs = list(odds)
    return list(accumulate(float(chance) for _, chance in pairs[:-1])), [n for n, _ in pairs]


class Kit:
    """A creature with the gear that it has left."""

    def __init__(self, who: Combatant, band: "Band") -> None:
        self.who, self._band = who, band
        self._armed = armed(who)
        self.drawing = self._armed != who
        self.reload = tables.reloading(self._armed)
        self.slot = next(iter(sacrifices(who)), None)  # what it would give up next
        self.blows = Lazy(self._blow)
        self.initiative = table(tables.initiative_odds(who, band.settings).items())

    @cached_property
    def drawn(self) -> "Kit":
        """The kit once the spare weapon is in hand."""
        return self._band.kits[self._armed]

    @cached_property
    def sacrificed(self) -> tuple["Kit", bool]:
        """The kit once the next item is given up, and whether that item is lost for good."""
        assert self.slot
        kit = self._band.kits[without(self.who, self.slot)]
        return kit, not deflectors(self.who)[self.slot].magic

    def _blow(self, defence: tuple["Kit", int]) -> tuple[float, list[float], list[int]]:
        """The chance to hit a kit with a guard; below it, the table of the damage."""
        target, guard = defence
        attack = Attack(self._armed, target.who, self._band.stance, settings=self._band.settings)
        blow = tables.weigh(replace(attack, drawing=self.drawing, guard=guard))
        return blow.hit, *table(blow.damage or [(0, 0.0)])


class Nerve:
    """N17 for one sheet: its triggers as bits. Those of its PF and of its band's losses add up."""

    def __init__(self, who: Combatant, band: "Band") -> None:
        others = band.hirelings - (who.role == Role.HIRELING)
        unhurt = Plight(hp=who.hp, group=band.size, other_hirelings=others)

        def bits(**changes: int) -> int:
            raised = morale_triggers(who, replace(unhurt, **changes)) if band.morale else ()
            return sum(1 << place for place, each in enumerate(Trigger) if each in raised)

        def after(losses: Losses) -> int:
            out, dead, players, hirelings = losses
            return bits(out=out, dead=dead, players_dead=players, other_hirelings_dead=hirelings)

        self.by_hp = [bits(hp=hp) for hp in range(who.hp + 1)]
        self.by_losses = Lazy(after)
        self.stays: Lazy[Fighter | None, float] = Lazy(
            lambda chief: tables.stay_odds(who, chief.who if chief else None, band.settings)
        )
        self.ever_tests = any(self.by_hp) or bool(after((band.size, band.size, 1, others)))
        # At these PF or fewer, a wound needs looking into: it may fell, or raise a trigger.
        self.alarm = max(hp for hp, raised in enumerate(self.by_hp) if raised or not hp)


class Fighter:
    """One creature: what never changes, how it stands in this fight, and its tally of fates."""

    __slots__ = (
        *("agony", "alarm", "band", "commanders", "danger", "deflecting", "nerve", "start", "who"),
        *("arms", "dies", "fell", "guard", "hp", "kit", "ready", "tested", "up"),
        *("broken", "deaths", "falls", "flights"),
    )

    def __init__(self, who: Combatant, band: "Band", deflecting: Deflecting) -> None:
        sheet = nameless(who)
        self.who, self.band = who, band
        self.kit = self.start = band.kits[sheet]
        self.arms = self.kit  # the kit that it strikes with: as it was when this instant began
        self.nerve, self.agony = band.nerves[sheet], band.agonies[sheet]
        self.alarm, self.danger = self.nerve.alarm, 0.0
        self.deflecting = None if deflecting == Deflecting.NEVER else deflecting
        self.commanders: list[Fighter] = []
        self.hp, self.up = who.hp, True
        self.guard = self.tested = 0
        self.ready = 1  # the next round in which it can attack
        self.fell = self.dies = 0  # the round in which it fell; and will die, if nobody helps
        self.falls = self.deaths = self.flights = self.broken = 0


class Band:
    """One side, and how it stands in this fight."""

    enemy: "Band"

    def __init__(self, encounter: Encounter, side: Side) -> None:
        members, tactics = encounter.members(side), encounter.tactics_of(side)
        self.settings, self.morale = encounter.settings, encounter.morale
        self.stance, self.size = Stance(tactics.stance), len(members)
        self.guard = tables.guard(self.stance, True, self.settings)
        self.hirelings = sum(who.role == Role.HIRELING for who in members)
        self.kits: Lazy[Combatant, Kit] = Lazy(lambda who: Kit(who, self))
        self.nerves: Lazy[Combatant, Nerve] = Lazy(lambda who: Nerve(who, self))
        self.agonies: Lazy[Combatant, Table] = Lazy(
            lambda who: table(tables.agony_odds(who, self.settings).items())
        )
        self.members = [Fighter(who, self, encounter.deflecting(who, side)) for who in members]
        for place, fighter in enumerate(self.members):
            fighter.commanders = [self.members[n] for n in encounter.commanders(side, place)]
        self.testers = [fighter for fighter in self.members if fighter.nerve.ever_tests]
        self.first_round = 1 if Clock().can_act(encounter.surprised == side) else 2
        aim = encounter.tactics_of(opposite(side)).targeting
        self._ranked = aim != Targeting.RANDOM
        if aim == Targeting.DANGEROUS:
            for fighter, danger in zip(self.members, encounter.dangers(side), strict=True):
                fighter.danger = danger
        self.muster()

    def muster(self) -> None:
        """Get ready for a new fight."""
        # `standing` is replaced and never changed, so `targets` can keep an earlier one.
        self.standing = self.targets = self.members
        self.fled = self.dead = self.players_dead = self.hirelings_dead = 0
        for each in self.members:
            each.kit = each.arms = each.start
            each.hp, each.up, each.tested, each.ready = each.who.hp, True, 0, self.first_round

    def expose(self) -> None:
        """Settle which of this band its enemies choose among, from now on."""
        self.targets = self.standing
        if self._ranked:
            ranks = [(-each.danger, each.hp) for each in self.standing]
            first = min(ranks)
            self.targets = [
                f for f, rank in zip(self.standing, ranks, strict=True) if rank == first
            ]
