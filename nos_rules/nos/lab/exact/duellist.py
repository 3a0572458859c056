"""One side of an exact duel: its states, and where the rules take each of them."""

from functools import cached_property, partial
from typing import NamedTuple

from nos_rules.dice.odds import chances
from nos_rules.errors import RulesError
from nos_rules.nos import durations
from nos_rules.nos import tactics as player
from nos_rules.nos.attack import Attack, Stance
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.deflection import Slot, deflect
from nos_rules.nos.durations import Effects
from nos_rules.nos.effects import EffectResult, resolve_effect
from nos_rules.nos.equipment import Weapon
from nos_rules.nos.health import heal, regenerate, starting_health
from nos_rules.nos.lab import tables
from nos_rules.nos.lab.tables import Blow, Healths, Lazy, merged
from nos_rules.nos.morale import Plight
from nos_rules.nos.settings import Settings
from nos_rules.nos.spells import Effect
from nos_rules.nos.tactics import Tactics
from nos_rules.nos.timing import Clock

FELLED, ROUTED, STANDING = 0, 1, 2  # a state is a number: these two, then one for each `Body`
Moves = list[tuple[int, float]]  # the states that one can go to, and how likely each is
Offence = tuple[int, str, int]  # of a round's attacks: the attacker's sheet, its stance, a bonus


class Body(NamedTuple):
    """A duellist that is still standing."""

    hp: int
    sheet: int = 0  # by its number: deflecting changes it
    tested: int = 0  # the reasons for which it has tested its morale, a bit for each
    effects: Effects = ()


class Landing(NamedTuple):
    """What a round's attacks have come to, before they wound."""

    sheet: int
    damage: int = 0
    healing: int = 0
    laid: tuple[tuple[Effect, int], ...] = ()


class Duellist:
    """A combatant, its conduct in a duel, and what its enemy's attacks do to it."""

    enemy: "Duellist"

    def __init__(
        self,
        who: Combatant,
        tactics: Tactics,
        settings: Settings,
        *,
        surprised: bool = False,
        gives_up: tuple[Slot, ...] = (),
        tests_morale: bool = False,
    ) -> None:
        if who.current_hp == 0:
            raise RulesError(f"{who.name} ha 0 PF attuali: non può combattere.")
        self.who, self.tactics, self.settings = who, tactics, settings
        self.gives_up, self.tests_morale = gives_up, tests_morale
        self.weapons = who.attack_options[player.routine(who, tactics)]
        self.reload = player.reloading(self.weapons)
        self.surprised = not Clock().can_act(surprised)
        self.healths, self.sheets = Healths(settings), [who]
        self.bodies = [Body(0)] * STANDING
        self._numbers: Lazy[Body, int] = Lazy(self._add)
        self.hp = starting_health(who).hp
        self.start = self.state(Body(self.hp))
        # What it adds to its CA: by its stance, or None if it does not attack; and by whether its
        # turn has come.
        self.guards: Lazy[tuple[str | None, bool], int] = Lazy(
            lambda key: tables.guard(who, key[0] or Stance.SIMPLE, key[1], settings)
        )
        self.blows = Lazy(self._blow)
        self._landings, self._effects = Lazy(self._land), Lazy(self._effect)
        self._sacrificed = Lazy(self._sacrifice)
        self.struck = Lazy(self._struck)
        self.reviewed, self.later = Lazy(self._reviewed), Lazy(self._later)

    def against(self, enemy: "Duellist") -> None:
        """Make the two each other's enemy."""
        self.enemy, enemy.enemy = enemy, self
        enemy.healths = self.healths

    def state(self, body: Body) -> int:
        """The number of a body."""
        return self._numbers[body] if body.hp > 0 else FELLED

    def _add(self, body: Body) -> int:
        if body.hp > self.who.hp:
            raise RulesError(f"Con queste regole {self.who.name} supera i suoi PF massimi.")
        self.bodies.append(body)
        return len(self.bodies) - 1

    def offence(self, state: int, stance: str) -> Offence | None:
        """How it attacks from a state; None if it cannot."""
        _, sheet, _, effects = self.bodies[state]
        if durations.helpless(effects):
            return None
        return sheet, stance, durations.attack_bonus(effects)

    def totals(self, offence: Offence, guard: int) -> dict[int, float]:
        """The chance of each total damage that it takes in a round, with all its gear."""
        blows = (self.blows[0, offence, guard, each][1] for each in self.enemy.weapons)
        return tables.total_damage(blows)

    def _blow(self, key: tuple[int, Offence, int, Weapon]) -> tuple[Attack, Blow]:
        sheet, (enemy_sheet, stance, bonus), guard, weapon = key
        pair = self.enemy.sheets[enemy_sheet], self.sheets[sheet]
        more = {"guard": guard, "bonus": bonus, "settings": self.settings, "weapon": weapon}
        attack = Attack(*pair, stance, **more)  # type: ignore[arg-type]
        return attack, tables.weigh(attack)

    def _struck(self, key: tuple[int, Offence, int, bool]) -> Moves:
        """After a round's attacks, met with a guard, before its own turn has come or after."""
        state, offence, guard, turn_reached = key
        hp, sheet, tested, effects = self.bodies[state]
        deflects = bool(self.gives_up) and not durations.helpless(effects)
        guard = durations.guard_bonus(effects, guard)

        def after(landing: Landing) -> int:
            left, active = self.healths.wounds[self._healed(hp, landing)][landing.damage], effects
            for effect, rounds in landing.laid:
                active = durations.lay(active, effect, rounds, turn_reached)
            return self.state(Body(left, landing.sheet, tested, active))

        landings = self._landings[sheet, offence, guard, hp if deflects else 0]
        return list(merged((after(each), chance) for each, chance in landings.items()).items())

    def _land(self, key: tuple[int, Offence, int, int]) -> dict[Landing, float]:
        """The attacks one after another. The PF are given only if it may deflect."""
        sheet, offence, guard, hp = key
        landings = {Landing(sheet): 1.0}
        for weapon in self.enemy.weapons:
            landings = merged(
                (after, chance * share)
                for before, chance in landings.items()
                for after, share in self._one(
                    before, hp, *self.blows[before.sheet, offence, guard, weapon]
                )
            )
        return landings

    def _one(
        self, before: Landing, hp: int, attack: Attack, blow: Blow
    ) -> list[tuple[Landing, float]]:
        sheet, damage, healing, laid = before
        if hp and (slot := self._slot(before, hp, attack)):
            hit = sum(chance for _, chance in blow.damage)
            bared = self._sacrificed[sheet, slot].items()
            return [(before, blow.miss), *((before._replace(sheet=n), hit * p) for n, p in bared)]
        effect = attack.wielded.on_hit
        results = self._effects[sheet, effect] if effect else {EffectResult(): 1.0}
        landed = [(before, blow.miss)]
        for result, share in results.items():
            lasting = (*laid, (effect, result.rounds)) if effect and result.rounds else laid
            so_far, healed = damage + result.damage, healing + result.healing
            landed += [
                (Landing(sheet, so_far + n, healed, lasting), p * share) for n, p in blow.damage
            ]
        return landed

    def _healed(self, hp: int, landing: Landing) -> int:
        return heal(self.who, self.healths.of[hp], landing.healing).hp if landing.healing else hp

    def _slot(self, landing: Landing, hp: int, attack: Attack) -> Slot | None:
        health = self.healths.of[self._healed(hp, landing)]
        slot = player.sacrifice(self.tactics, attack, health, landing.damage)
        return slot if slot in self.gives_up else None

    def _sacrifice(self, key: tuple[int, Slot]) -> dict[int, float]:
        rule = partial(self.settings.rule(deflect), self.sheets[key[0]], key[1])
        odds = chances(lambda source: rule(source, True, self.settings).defender)
        self.sheets += [each for each in odds if each not in self.sheets]
        return {self.sheets.index(each): chance for each, chance in odds.items()}

    def _effect(self, key: tuple[int, Effect]) -> dict[EffectResult, float]:
        rule = partial(self.settings.rule(resolve_effect), key[1], self.sheets[key[0]])
        return chances(lambda source: rule(source, self.settings))

    @cached_property
    def _stays(self) -> float:
        return tables.stay_odds(self.who, None, self.settings)

    def _reviewed(self, state: int) -> Moves:
        """N17: after any morale tests that are due, for one that fights alone."""
        if state < STANDING or not self.tests_morale:
            return [(state, 1.0)]
        body = self.bodies[state]
        plight = Plight(hp=body.hp)
        new = tables.triggers(self.who, plight, self.settings) & ~body.tested
        stays = self._stays ** new.bit_count() if new else 1.0
        stayed = self.state(body._replace(tested=body.tested | new))
        return list(merged([(stayed, stays), (ROUTED, 1 - stays)]).items())

    def _later(self, state: int) -> int:
        """After the end of a round."""
        hp, sheet, tested, effects = self.bodies[state]
        if self.who.regeneration:
            hp = self.healths.code(regenerate(self.who, self.healths.of[hp]))
        return self.state(Body(hp, sheet, tested, durations.age(effects)))
