"""A sheet with the gear that it has left, and the tables of the rules for it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from nos_rules import dice
from nos_rules.moment import as_before
from nos_rules.nos import tactics as player
from nos_rules.nos.attack import Stance
from nos_rules.nos.combatant import Combatant, Moment
from nos_rules.nos.deflection import Slot, deflect, deflectors
from nos_rules.nos.effects import EffectResult, resolve_effect
from nos_rules.nos.equipment import Gear, Weapon
from nos_rules.nos.health import heal, regenerate, rest
from nos_rules.nos.lab import tables
from nos_rules.nos.lab.encounter import nameless
from nos_rules.nos.lab.simulator.draws import Luck, Outcome, TabledRoll
from nos_rules.nos.lab.simulator.strikes import Routine, Swing, Swings, Totals, totals_of
from nos_rules.nos.lab.survival import minute_later
from nos_rules.nos.lab.tables import Healths, Lazy
from nos_rules.nos.settings import Settings
from nos_rules.nos.spells import Effect
from nos_rules.nos.tactics import Deflecting, Tactics

Dropped = tuple[tuple[Slot, Combatant], ...]  # each magic item given up, and the sheet that had it


class Context:
    """What the fights of one simulation share: the rules, the luck, and every table made so far."""

    def __init__(self, settings: Settings, seed: int) -> None:
        self.settings, self.luck, self.healths = settings, Luck(seed), Healths(settings)
        self.round = 1  # of the fight under way
        self.swings = Swings(settings, self.luck)
        self.loadouts: Lazy[Gearing, Loadout] = Lazy(lambda gearing: Loadout(gearing, self))

    def loadout(self, who: Combatant, tactics: Tactics) -> "Loadout":
        """Copies share one, unless a replaced rule could tell them apart by name."""
        return self.loadouts[Gearing(who if self.settings.replaced else nameless(who), tactics)]


class Gearing(NamedTuple):
    """All that tells one loadout from another."""

    who: Combatant
    tactics: Tactics
    broken: int = 0
    dropped: Dropped = ()


class Loadout:
    """A creature with its tactics and the gear that it has left. Healths are given as codes."""

    # The hot loop reads these, and `cached_property` would slow down any that were not slots.
    __slots__ = ("__dict__", "deflects", "drawing", "known_totals", "reload", "slot")

    def __init__(self, gearing: Gearing, context: Context) -> None:
        self._gearing, self._context, self._settings = gearing, context, context.settings
        self.who, self.tactics, self.broken, _ = gearing
        self._armed = player.armed(self.who)
        self.drawing = self._armed is not self.who
        self.weapons = self._armed.attack_options[player.routine(self._armed, self.tactics)]
        self.reload = player.reloading(self.weapons)
        slots = player.sacrifices(self.who) if self.tactics.deflecting != Deflecting.NEVER else []
        self.slot = next(iter(slots), None)  # what it would give up next
        # Its CA once it has declared an attack, and once it has declared anything else.
        self.guard, self.idle_guard = (
            tables.guard(self.who, stance, True, self._settings)
            for stance in (self.tactics.stance, Stance.SIMPLE)
        )
        self.routines, self.deflects = Lazy(self._routine), Lazy(self._deflects)
        # By target and guard. A plain dict, since a `Lazy` is too slow for the hot loop.
        self.known_totals: dict[Loadout, dict[int, Totals | None]] = {}
        self.effects: Lazy[Effect, TabledRoll[EffectResult]] = Lazy(self._effect)
        self.minutes: Lazy[int, TabledRoll[int]] = Lazy(self._minute)
        self.rests: Lazy[tuple[int, int], TabledRoll[int]] = Lazy(self._rest)
        self.regenerated: Lazy[int, int] = Lazy(self._regenerated)
        self.danger_to: Lazy[Loadout, float] = Lazy(
            lambda victim: player.danger(self.who, victim.who, self._settings)
        )

    @cached_property
    def initiative(self) -> TabledRoll[int]:
        """N06: its roll."""
        return self._draw(lambda who, source: tables.initiative_total(who, self._settings, source))

    @cached_property
    def drawn(self) -> "Loadout":
        """The loadout once the spare weapon is in hand."""
        return self._context.loadouts[self._gearing._replace(who=self._armed)]

    @cached_property
    def sacrificed(self) -> "TabledRoll[Loadout]":
        """N16: the loadout once it has deflected a blow with its next item."""
        if self._settings.rule(deflect) is not deflect:
            return self._draw(self._deflect)
        # The book's copies the sheet, which would count as reading all of it.
        return self._draw(lambda _, source: self._deflect(self.who, source))

    @cached_property
    def recovered(self) -> "Loadout":
        """The loadout once the magic items that flew off are picked up again."""
        who = self.who
        for slot, before in reversed(self._gearing.dropped):
            who = _picked_up(who, slot, before)
        return self._context.loadouts[self._gearing._replace(who=who, dropped=())]

    def left_with(self, sheet: Combatant) -> "Loadout":
        """The loadout of one that came out of a played fight with this sheet."""
        who, tactics, broken, dropped = self._gearing
        lost = Counter(_carried(who)) - Counter(_carried(sheet))
        for slot, item in lost.elements():
            if item.magic:
                held = (w for w in (who.weapon, *who.spares) if w and _uncounted(w) == item)
                had = replace(who, weapon=next(held)) if slot == Slot.WEAPON else who
                dropped += ((slot, had),)
            else:
                broken += 1
        sheet = replace(sheet, name=who.name, current_hp=who.current_hp)
        return self._context.loadouts[Gearing(sheet, tactics, broken, dropped)]

    def changed(self, who: Combatant) -> "Loadout":
        """The loadout with another sheet, which differs only in its counts."""
        return self._context.loadouts[self._gearing._replace(who=who)]

    def healed(self, code: int, amount: int) -> int:
        """N18: a health after some healing."""
        healths = self._context.healths
        return healths.code(heal(self.who, healths.of[code], amount))

    def _draw(self, rule: Callable[[Combatant, dice.Source], Outcome]) -> TabledRoll[Outcome]:
        return TabledRoll(rule, self.who, self._context.luck)

    def _deflects(self, key: tuple[int, int, int]) -> bool:
        """Whether it deflects: by the worst to fear, its PF, and the damage about to land."""
        (worst, hp, pending), wounds = key, self._context.healths.wounds
        return self.slot is not None and player.deflects(
            self.tactics, self.slot, worst, lambda more: wounds[hp][pending + more] <= 0
        )

    def _deflect(self, now: Combatant, source: dice.Source) -> "Loadout":
        who, tactics, broken, dropped = self._gearing
        assert self.slot
        after = self._settings.rule(deflect)(now, self.slot, source, True, self._settings).defender
        after = as_before(after, who, Moment(0))
        if self.slot not in deflectors(after):
            if deflectors(who)[self.slot].magic:
                dropped += ((self.slot, who),)
            else:
                broken += 1
        return self._context.loadouts[Gearing(after, tactics, broken, dropped)]

    def _routine(self, key: tuple["Loadout", int, int]) -> Routine:
        """Its attacks of a round, on a target with a guard, made with a bonus."""
        target, guard, bonus = key
        swings = [Swing(self.tactics.stance, w, self.drawing, guard, bonus) for w in self.weapons]
        return Routine(swings, self._armed, target.who, bool(target.slot), self._context.swings)

    def totals(self, target: "Loadout", guard: int) -> Totals | None:
        """Those attacks as one draw; None if anything but their total damage matters."""
        known = self.known_totals.setdefault(target, {})
        if guard not in known:
            known[guard] = self._totals(target, guard)
        return known[guard]

    def _totals(self, target: "Loadout", guard: int) -> Totals | None:
        strikes = self.routines[target, guard, 0].fixed
        if self.drawing or not strikes or any(each.effect for each in strikes):
            return None
        return None if target.slot and strikes[1:] else totals_of(strikes)

    def _effect(self, effect: Effect) -> TabledRoll[EffectResult]:
        resolve = self._settings.rule(resolve_effect)
        return self._draw(lambda who, source: resolve(effect, who, source, self._settings))

    def _minute(self, code: int) -> TabledRoll[int]:
        healths, settings = self._context.healths, self._settings
        return self._draw(
            lambda who, source: healths.code(minute_later(who, healths.of[code], settings, source))
        )

    def _rest(self, key: tuple[int, int]) -> TabledRoll[int]:
        (code, days), healths, settings = key, self._context.healths, self._settings
        rule, before = settings.rule(rest), healths.of[code]
        return self._draw(
            lambda who, source: healths.code(rule(who, before, days, source, settings).health)
        )

    def _regenerated(self, code: int) -> int:
        healths = self._context.healths
        return healths.code(regenerate(self.who, healths.of[code]))


def _carried(who: Combatant) -> list[tuple[Slot, Any]]:
    """Its gear. A bow that has fired is still the same bow."""
    held = [*deflectors(who).items(), *((Slot.WEAPON, each) for each in who.spares)]
    return [(slot, _uncounted(item)) for slot, item in held]


def _uncounted(item: Gear | Weapon) -> Gear | Weapon:
    if isinstance(item, Weapon) and item.ammunition is not None:
        return replace(item, ammunition=None)
    return item


def _picked_up(who: Combatant, slot: Slot, before: Combatant) -> Combatant:
    if slot == Slot.WEAPON:
        spares = (who.weapon, *who.spares) if who.weapon else who.spares
        return replace(who, weapon=before.weapon, routines=before.routines, spares=spares)
    shield, helm = (before.shield, who.helm) if slot == Slot.SHIELD else (who.shield, before.helm)
    item = shield if slot == Slot.SHIELD else helm
    assert item
    armor_class = min(before.armor_class, who.armor_class + item.armor_class)
    return replace(who, shield=shield, helm=helm, armor_class=armor_class, _worn=None)
