"""A sheet with the gear that it has left, and the tables of the rules for it."""

from bisect import bisect
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

from nos_rules import dice
from nos_rules.errors import RulesError
from nos_rules.nos import tactics as player
from nos_rules.nos.attack import Attack, Stance, roll_attack
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.deflection import Slot, deflect, deflectors
from nos_rules.nos.effects import EffectResult, resolve_effect
from nos_rules.nos.equipment import Weapon
from nos_rules.nos.health import heal, regenerate, rest
from nos_rules.nos.lab import tables
from nos_rules.nos.lab.encounter import nameless
from nos_rules.nos.lab.simulator import draws
from nos_rules.nos.lab.simulator.draws import Draw, Luck, table
from nos_rules.nos.lab.survival import minute_later
from nos_rules.nos.lab.tables import Blow, Healths, Lazy
from nos_rules.nos.settings import Settings
from nos_rules.nos.spells import Effect
from nos_rules.nos.tactics import Deflecting, Tactics

# Of a round's attacks: the chance that they do any damage and, below it, the table of their total.
Totals = tuple[float, list[float], list[int]]
Dropped = tuple[tuple[Slot, Combatant], ...]  # each magic item given up, and the sheet that had it


class Context:
    """What the fights of one simulation share: the rules, the luck, and every table made so far."""

    def __init__(self, settings: Settings, seed: int) -> None:
        self.settings, self.luck, self.healths = settings, Luck(seed), Healths(settings)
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


class Strike:
    """One attack of one loadout on another. Call it for the damage, or None on a miss."""

    def __init__(self, attack: Attack, luck: Luck) -> None:
        self._attack, self._luck, self.effect = attack, luck, attack.wielded.on_hit
        self.blow: Blow | None
        try:
            self.blow = tables.weigh(attack, draws.MAX_BRANCHES)
            odds: dict[int | None, float] = dict([(None, self.blow.miss), *self.blow.damage])
            self._table = table(odds)
        except RulesError:
            self.blow = None

    def __call__(self) -> int | None:
        if self.blow is None:
            result = roll_attack(self._attack, self._luck.source)
            return max(0, result.damage) if result.hit else None
        limits, values = self._table
        return values[bisect(limits, self._luck.random())]

    @cached_property
    def worst(self) -> int:
        """What its target has to fear."""
        return player.worst_damage(self._attack)

    @property
    def harmless(self) -> bool:
        """Whether it is certain to change nothing."""
        return self.blow is not None and not any(n or self.effect for n, _ in self.blow.damage)


class Loadout:
    """A creature with its tactics and the gear that it has left. Healths are given as codes."""

    # The hot loop reads these, and `cached_property` would slow down any that were not slots.
    __slots__ = ("__dict__", "drawing", "initiative", "known_totals", "reload", "slot")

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
        self.initiative = Draw(
            partial(tables.initiative_total, self.who, self._settings), context.luck
        )
        self.strikes = Lazy(self._strikes)
        # By target and guard. A plain dict, since a `Lazy` is too slow for the hot loop.
        self.known_totals: dict[Loadout, dict[int, Totals | None]] = {}
        self.effects: Lazy[Effect, Draw[EffectResult]] = Lazy(self._effect)
        self.minutes: Lazy[int, Draw[int]] = Lazy(self._minute)
        self.rests: Lazy[tuple[int, int], Draw[int]] = Lazy(self._rest)
        self.regenerated: Lazy[int, int] = Lazy(self._regenerated)
        self.danger_to: Lazy[Loadout, float] = Lazy(
            lambda victim: player.danger(self.who, victim.who, self._settings)
        )

    @cached_property
    def drawn(self) -> "Loadout":
        """The loadout once the spare weapon is in hand."""
        return self._context.loadouts[self._gearing._replace(who=self._armed)]

    @cached_property
    def sacrificed(self) -> "Draw[Loadout]":
        """N16: the loadout once it has deflected a blow with its next item."""
        return Draw(self._deflect, self._context.luck)

    @cached_property
    def recovered(self) -> "Loadout":
        """The loadout once the magic items that flew off are picked up again."""
        who = self.who
        for slot, before in reversed(self._gearing.dropped):
            who = _picked_up(who, slot, before)
        return self._context.loadouts[self._gearing._replace(who=who, dropped=())]

    def healed(self, code: int, amount: int) -> int:
        """N18: a health after some healing."""
        healths = self._context.healths
        return healths.code(heal(self.who, healths.of[code], amount))

    def _deflect(self, source: dice.Source) -> "Loadout":
        who, tactics, broken, dropped = self._gearing
        assert self.slot
        after = self._settings.rule(deflect)(who, self.slot, source, True, self._settings).defender
        if self.slot not in deflectors(after):
            if deflectors(who)[self.slot].magic:
                dropped += ((self.slot, who),)
            else:
                broken += 1
        return self._context.loadouts[Gearing(after, tactics, broken, dropped)]

    def _strikes(self, key: tuple["Loadout", int, int]) -> list[Strike]:
        """Its attacks of a round, on a target with a guard, made with a bonus."""
        target, guard, bonus = key
        attack = Attack(
            self._armed,
            target.who,
            self.tactics.stance,
            drawing=self.drawing,
            guard=guard,
            bonus=bonus,
            settings=self._settings,
        )
        each: Lazy[Weapon, Strike] = Lazy(
            lambda weapon: Strike(replace(attack, weapon=weapon), self._context.luck)
        )
        return [each[weapon] for weapon in self.weapons]

    def totals(self, target: "Loadout", guard: int) -> Totals | None:
        """Those attacks as one draw; None if anything but their total damage matters."""
        known = self.known_totals.setdefault(target, {})
        if guard not in known:
            known[guard] = self._totals(target, guard)
        return known[guard]

    def _totals(self, target: "Loadout", guard: int) -> Totals | None:
        strikes = self.strikes[target, guard, 0]
        blows = [each.blow for each in strikes if each.blow and not each.effect]
        if self.drawing or target.slot or len(blows) < len(strikes):
            return None
        wounds = {n: chance for n, chance in tables.total_damage(blows).items() if n}
        return sum(wounds.values()), *table(wounds or {0: 0.0})

    def _effect(self, effect: Effect) -> Draw[EffectResult]:
        resolve, luck = self._settings.rule(resolve_effect), self._context.luck
        return Draw(lambda source: resolve(effect, self.who, source, self._settings), luck)

    def _minute(self, code: int) -> Draw[int]:
        healths = self._context.healths
        later = partial(minute_later, self.who, healths.of[code], self._settings)
        return Draw(lambda source: healths.code(later(source)), self._context.luck)

    def _rest(self, key: tuple[int, int]) -> Draw[int]:
        (code, days), healths = key, self._context.healths
        after = partial(self._settings.rule(rest), self.who, healths.of[code], days)
        return Draw(
            lambda source: healths.code(after(source, self._settings).health), self._context.luck
        )

    def _regenerated(self, code: int) -> int:
        healths = self._context.healths
        return healths.code(regenerate(self.who, healths.of[code]))


def _picked_up(who: Combatant, slot: Slot, before: Combatant) -> Combatant:
    if slot == Slot.WEAPON:
        spares = (who.weapon, *who.spares) if who.weapon else who.spares
        return replace(who, weapon=before.weapon, routines=before.routines, spares=spares)
    shield, helm = (before.shield, who.helm) if slot == Slot.SHIELD else (who.shield, before.helm)
    item = shield if slot == Slot.SHIELD else helm
    assert item
    armor_class = min(before.armor_class, who.armor_class + item.armor_class)
    return replace(who, shield=shield, helm=helm, armor_class=armor_class, _worn=None)
