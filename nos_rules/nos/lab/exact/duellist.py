"""One side of an exact duel: its states, and where the rules take each of them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from nos_rules.dice.odds import chances
from nos_rules.errors import RulesError
from nos_rules.moment import Reads, as_before, watching
from nos_rules.nos import durations
from nos_rules.nos import tactics as player
from nos_rules.nos.attack import Attack, Stance
from nos_rules.nos.combatant import Combatant, Moment
from nos_rules.nos.deflection import Slot, deflect
from nos_rules.nos.durations import Effects
from nos_rules.nos.effects import EffectResult, resolve_effect
from nos_rules.nos.equipment import Weapon
from nos_rules.nos.health import heal, regenerate, starting_health
from nos_rules.nos.lab import tables
from nos_rules.nos.lab.exact.ends import Budget
from nos_rules.nos.lab.tables import AttackTable, Healths, Lazy, Numbered, merged, moment_of
from nos_rules.nos.morale import Plight
from nos_rules.nos.settings import Settings
from nos_rules.nos.spells import Effect
from nos_rules.nos.tactics import Tactics
from nos_rules.nos.timing import Clock

Value = TypeVar("Value")
FELLED, ROUTED, STANDING = 0, 1, 2  # a state is a number: these two, then one for each `Body`
ATTACKER, TARGET = 0, 1
RULE_STEPS, LANDING_STEPS = 6000, 12  # what it costs to weigh a rule, and to follow one result
Moves = tuple[Sequence[int], Sequence[float]]  # the states that one can go to, and their chances
Laid = tuple[tuple[Effect, int], ...]  # the effects of a round's hits, each with its rounds


class Body(NamedTuple):
    """A duellist that is still standing."""

    hp: int
    sheet: int = 0  # by its number: deflecting and drawing a spare change it
    tested: int = 0  # the reasons for which it has tested its morale, a bit for each
    effects: int = 0  # by their number


class Offence(NamedTuple):
    """How a duellist makes a round's attacks."""

    sheet: int
    stance: str
    bonus: int
    moment: Moment


class Landing(NamedTuple):
    """What a round's attacks have come to, before they wound."""

    sheet: int
    damage: int = 0
    healing: int = 0
    laid: int = 0  # by its number


class ReadsMore(Exception):
    """A rule read something by which states were not told apart. Now they are: start again."""


class Duellist:
    """A combatant, its conduct in a duel, and what its enemy's attacks do to it.

    Attributes:
        reads: What the rules of an attack have read of the moment, of its attacker and its target.
    """

    enemy: "Duellist"
    budget: Budget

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
        armed = player.armed(who)
        self.draws = armed is not who
        self.weapons = armed.attack_options[player.routine(armed, tactics)]
        self.reload = player.reloading(self.weapons)
        self.surprised = not Clock().can_act(surprised)
        self.healths, self.sheets = Healths(settings), Numbered(who)
        self.reads: Reads = set()
        self._active: Numbered[Effects] = Numbered(())
        self._laid: Numbered[Laid] = Numbered(())
        self.bodies = [Body(0)] * STANDING
        self._numbers: Lazy[tuple[int, int, int, int], int] = Lazy(self._add)
        self.hp = starting_health(who).hp
        self.start, self.opening = self.state(self.hp), moment_of(self.hp)
        # What it adds to its CA: by its stance, or None if it does not attack; and by whether its
        # turn has come.
        self.guards: Lazy[tuple[str | None, bool], int] = Lazy(
            lambda key: tables.guard(who, key[0] or Stance.SIMPLE, key[1], settings)
        )
        self._blows, self._effects = Lazy(self._blow), Lazy(self._effect)
        self._landings, self._sacrificed = Lazy(self._land), Lazy(self._sacrifice)
        self._longest, self._under = Lazy(self._lengthen), Lazy(self._lay)
        self.offences, self.struck = Lazy(self._offence), Lazy(self._struck)
        self.armed, self.later = Lazy(self._arm), Lazy(self._later)
        self.reviewed = Lazy(self._review)

    def against(self, enemy: "Duellist", budget: Budget) -> None:
        """Make the two each other's enemy."""
        self.enemy, enemy.enemy = enemy, self
        enemy.healths, enemy.reads = self.healths, self.reads
        self.budget = enemy.budget = budget

    def state(self, hp: int, sheet: int = 0, tested: int = 0, effects: int = 0) -> int:
        """The number of a body."""
        return self._numbers[hp, sheet, tested, effects] if hp > 0 else FELLED

    def _add(self, body: tuple[int, int, int, int]) -> int:
        if body[0] > self.who.hp:
            raise RulesError(f"Con queste regole {self.who.name} supera i suoi PF massimi.")
        self.bodies.append(Body(*body))
        return len(self.bodies) - 1

    def _moment(self, state: int) -> Moment:
        return moment_of(self.bodies[state].hp, self._active.of[self.bodies[state].effects])

    def _shown(self, state: int, role: int) -> Moment:
        """Its moment, with the opening's values for what no rule reads: so states share tables."""
        now = self._moment(state) if self.reads else self.opening
        read: dict[str, Any] = {name: getattr(now, name) for who, name in self.reads if who == role}
        return self.opening._replace(**read)

    def _weighed(self, rule: Callable[..., Value], *shown: tuple[Combatant, Moment]) -> Value:
        """A rule of an attack, given the target's sheet or, before it, the attacker's too."""
        self.budget.spend(RULE_STEPS)
        value, reads = _watching(rule, shown)
        if new := {(place + 2 - len(shown), name) for place, name in reads} - self.reads:
            self.reads |= new
            for each in self, self.enemy:
                each.offences.clear()
            raise ReadsMore
        return value

    def _offence(self, key: tuple[int, str]) -> Offence | None:
        """How it attacks from a state, in a stance; None if it cannot."""
        state, stance = key
        effects = self._active.of[self.bodies[state].effects]
        if durations.helpless(effects):
            return None
        bonus = durations.attack_bonus(effects)
        return Offence(self.bodies[state].sheet, stance, bonus, self._shown(state, ATTACKER))

    def _arm(self, state: int) -> int:
        """After it has attacked, and so has drawn what it would."""
        if state < STANDING or not self.draws:
            return state
        hp, sheet, tested, effects = self.bodies[state]
        return self.state(hp, self.sheets[player.armed(self.sheets.of[sheet])], tested, effects)

    def totals(self, stance: str, guard: int) -> dict[int, float]:
        """The chance of each total damage that it takes in a round, as the duel begins."""
        offence = Offence(0, stance, 0, self.enemy.opening)
        blows = [self._blows[0, self.opening, offence, guard, w][0] for w in self.enemy.weapons]
        self.budget.spend(sum(len(each.damage) for each in blows) ** 2)
        return tables.total_damage(blows)

    def _blow(self, key: tuple[int, Moment, Offence, int, Weapon]) -> tuple[AttackTable, int]:
        """One attack on it, with the worst that it has to fear if it could deflect."""
        sheet, moment, offence, guard, weapon = key
        holding = self.enemy.sheets.of[offence.sheet]
        armed = player.armed(holding)
        more: dict[str, Any] = {"drawing": armed is not holding, "weapon": weapon}
        more |= {"guard": guard, "bonus": offence.bonus, "settings": self.settings}

        def weigh(attacker: Combatant, target: Combatant) -> tuple[AttackTable, int]:
            attack = Attack(attacker, target, offence.stance, **more)
            return tables.weigh(attack), player.worst_damage(attack) if self.gives_up else 0

        return self._weighed(weigh, (armed, offence.moment), (self.sheets.of[sheet], moment))

    def _struck(self, key: tuple[int, Offence, int, bool]) -> Moves:
        """After a round's attacks, met with a guard, before its own turn has come or after."""
        state, offence, guard, turn_reached = key
        hp, sheet, tested, effects = self.bodies[state]
        active = self._active.of[effects]
        deflects = bool(self.gives_up) and not durations.helpless(active)
        met = self._shown(state, TARGET), offence, durations.guard_bonus(active, guard)
        landings = self._landings[sheet, *met, hp if deflects else 0]
        self.budget.spend(LANDING_STEPS * (10 + len(landings)))
        odds: dict[int, float] = {}
        for (bared, damage, healing, laid), chance in landings.items():
            left = self.healths.wounds[self._healed(hp, healing)][damage]
            under = self._under[effects, laid, turn_reached] if laid else effects
            after = self.state(left, bared, tested, under)
            odds[after] = odds.get(after, 0.0) + chance
        return list(odds), list(odds.values())

    def _land(self, key: tuple[int, Moment, Offence, int, int]) -> dict[Landing, float]:
        """The attacks one after another. The PF are given only if it may deflect."""
        sheet, moment, offence, guard, hp = key
        landings = {Landing(sheet): 1.0}
        for weapon in self.enemy.weapons:
            blows = Lazy(partial(self._blow_on, moment, offence, guard, weapon))
            landings = merged(
                (after, chance * share)
                for before, chance in landings.items()
                for after, share in self._one(before, hp, moment, *blows[before.sheet])
            )
        return landings

    def _blow_on(
        self, moment: Moment, offence: Offence, guard: int, weapon: Weapon, sheet: int
    ) -> tuple[AttackTable, int, Effect | None]:
        return *self._blows[sheet, moment, offence, guard, weapon], weapon.on_hit

    def _one(
        self,
        before: Landing,
        hp: int,
        moment: Moment,
        blow: AttackTable,
        worst: int,
        effect: Effect | None,
    ) -> list[tuple[Landing, float]]:
        sheet, damage, healing, laid = before
        landed = [(before, blow.miss)]
        if hp and (slot := self._slot(before, hp, worst)):
            hit = sum(chance for _, chance in blow.damage)
            bared = self._sacrificed[sheet, moment, slot].items()
            return landed + [(before._replace(sheet=n), hit * p) for n, p in bared]
        results = self._effects[sheet, moment, effect] if effect else _NO_EFFECT
        self.budget.spend(LANDING_STEPS * (1 + len(results)) * (1 + len(blow.damage)))
        for result, share in results.items():
            lasting = (
                self._longest[laid, effect, result.rounds] if effect and result.rounds else laid
            )
            so_far, healed = damage + result.damage, healing + result.healing
            landed += [
                (Landing(sheet, so_far + n, healed, lasting), p * share) for n, p in blow.damage
            ]
        return landed

    def _lengthen(self, key: tuple[int, Effect, int]) -> int:
        """Of the effects with one name only the longest stays, so the others need no counting."""
        laid, effect, rounds = key
        longest = {each[0].name: each for each in self._laid.of[laid]}
        if effect.name not in longest or longest[effect.name][1] < rounds:
            longest[effect.name] = effect, rounds
        return self._laid[tuple(longest[name] for name in sorted(longest))]

    def _lay(self, key: tuple[int, int, bool]) -> int:
        effects, laid, turn_reached = key
        self.budget.spend(LANDING_STEPS * 10)
        active = self._active.of[effects]
        for effect, rounds in self._laid.of[laid]:
            active = durations.lay(active, effect, rounds, turn_reached)
        return self._active[tuple(sorted(active, key=lambda each: each.name))]

    def _healed(self, hp: int, healing: int) -> int:
        return heal(self.who, self.healths.of[hp], healing).hp if healing else hp

    def _slot(self, landing: Landing, hp: int, worst: int) -> Slot | None:
        self.budget.spend(LANDING_STEPS * 10)
        slot = next(iter(player.sacrifices(self.sheets.of[landing.sheet])), None)
        if slot is None or slot not in self.gives_up:
            return None
        wounds = self.healths.wounds[self._healed(hp, landing.healing)]
        worth = player.deflects(
            self.tactics, slot, worst, lambda n: wounds[landing.damage + n] <= 0
        )
        return slot if worth else None

    def _sacrifice(self, key: tuple[int, Moment, Slot]) -> dict[int, float]:
        sheet, moment, slot = key
        rule, before = self.settings.rule(deflect), self.sheets.of[sheet]

        def weigh(who: Combatant) -> dict[Combatant, float]:
            bared = partial(rule, who, slot)
            return chances(
                lambda dice: as_before(bared(dice, True, self.settings).defender, before, moment)
            )

        # The book's copies the sheet, which would count as reading all of it.
        odds = weigh(before) if rule is deflect else self._weighed(weigh, (before, moment))
        return {self.sheets[each]: chance for each, chance in odds.items()}

    def _effect(self, key: tuple[int, Moment, Effect]) -> dict[EffectResult, float]:
        sheet, moment, effect = key
        rule = partial(self.settings.rule(resolve_effect), effect)

        def weigh(who: Combatant) -> dict[EffectResult, float]:
            return chances(lambda source: rule(who, source, self.settings))

        return self._weighed(weigh, (self.sheets.of[sheet], moment))

    def _review(self, state: int) -> Moves:
        """N17: after any morale tests that are due, for one that fights alone."""
        if state < STANDING or not self.tests_morale:
            return [state], [1.0]
        hp, sheet, tested, effects = self.bodies[state]
        if durations.helpless(self._active.of[effects]):
            return [state], [1.0]

        def test(who: Combatant) -> tuple[int, float]:
            new = tables.triggers(who, Plight(hp=hp), self.settings) & ~tested
            self.budget.spend(RULE_STEPS // (2 if new else 20))
            return new, tables.stay_odds(who, None, self.settings) if new else 1.0

        (new, passes), _ = _watching(test, [(self.sheets.of[sheet], self._moment(state))])
        stays = passes ** new.bit_count()
        odds = merged([(self.state(hp, sheet, tested | new, effects), stays), (ROUTED, 1 - stays)])
        return list(odds), list(odds.values())

    def _later(self, state: int) -> int:
        """After the end of a round."""
        hp, sheet, tested, effects = self.bodies[state]
        if self.who.regeneration:
            hp = self.healths.code(regenerate(self.who, self.healths.of[hp]))
        aged = self._active[durations.age(self._active.of[effects])] if effects else 0
        return self.state(hp, sheet, tested, aged)


_NO_EFFECT = {EffectResult(): 1.0}


def _watching(
    rule: Callable[..., Value], shown: Iterable[tuple[Combatant, Moment]]
) -> tuple[Value, Reads]:
    """A duel has no last round, so its states cannot be told apart by the round."""
    value, reads = watching(rule, *zip(*shown, strict=True))
    if any(name == "round" for _, name in reads):
        raise RulesError(
            "Il calcolo esatto non sa seguire una regola che legge il numero del round: "
            "usa il simulatore."
        )
    return value, reads
