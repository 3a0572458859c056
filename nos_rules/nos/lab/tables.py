"""The rules in force, run on every roll and kept as floats. The solvers know no others."""

from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import replace
from enum import StrEnum
from functools import partial
from itertools import cycle, product
from typing import Generic, NamedTuple, TypeVar

from nos_rules import dice
from nos_rules.dice.odds import MAX_BRANCHES, chances
from nos_rules.errors import RulesError
from nos_rules.nos import actions
from nos_rules.nos.attack import Attack, roll_damage, roll_to_hit
from nos_rules.nos.combatant import Combatant, Moment
from nos_rules.nos.durations import Effects
from nos_rules.nos.health import Condition, Health, wound
from nos_rules.nos.morale import Plight, Trigger, morale_triggers, roll_morale
from nos_rules.nos.settings import DEFAULT, Settings
from nos_rules.nos.timing import acting_order, roll_initiative

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
_BITS = {trigger: 1 << place for place, trigger in enumerate(Trigger)}


class Lazy(dict[Key, Value], Generic[Key, Value]):
    """A dictionary that works out each entry when first asked. Later it costs only a look-up."""

    def __init__(self, make: Callable[[Key], Value]) -> None:
        self._make = make

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self._make(key)
        return value


class Numbered(dict[Key, int], Generic[Key]):
    """Gives each thing the next number when it is first looked up. `of` has them by number."""

    def __init__(self, *first: Key) -> None:
        self.of = list(first)
        self.update((each, number) for number, each in enumerate(first))

    def __missing__(self, key: Key) -> int:
        number = self[key] = len(self.of)
        self.of.append(key)
        return number


def merged(chances: Iterable[tuple[Key, float]]) -> dict[Key, float]:
    """The chances, with those of equal outcomes added up, and without the impossible."""
    odds: dict[Key, float] = {}
    for outcome, chance in chances:
        if chance:
            odds[outcome] = odds.get(outcome, 0.0) + chance
    return odds


class Order(StrEnum):
    """When a duellist acts, compared with its foe."""

    FIRST = "prima"
    TOGETHER = "insieme"
    SECOND = "dopo"

    @property
    def reverse(self) -> "Order":
        """The same order, as the foe sees it."""
        return {Order.FIRST: Order.SECOND, Order.SECOND: Order.FIRST}.get(self, self)


def moment_of(hp: int, effects: Effects = (), round: int = 1) -> Moment:
    """The moment of a creature with so many PF, and under these effects."""
    return Moment(max(0, hp), tuple(sorted([each.name for each in effects])), round)


class AttackTable(NamedTuple):
    """An attack's chance to miss, and how the rest is shared among amounts of damage."""

    miss: float
    damage: tuple[tuple[int, float], ...]  # lowest first

    @property
    def amounts(self) -> dict[int, float]:
        """The chance of each amount of damage, misses included."""
        return merged([(0, self.miss), *self.damage])


def weigh(attack: Attack, most_paths: int = MAX_BRANCHES) -> AttackTable:
    """N10 to N15: every way in which an attack can land."""
    to_hit, for_damage = attack.settings.rule(roll_to_hit), attack.settings.rule(roll_damage)

    def kind_of_hit(source: dice.Source) -> bool | None:
        roll = to_hit(attack, source)
        return roll.maximum if roll.hit else None

    def damage(maximum: bool, source: dice.Source) -> int:
        return max(0, for_damage(attack, source, maximum).total)

    kinds = chances(kind_of_hit, most_paths)
    miss = kinds.pop(None, 0.0)
    landed = merged(
        (amount, chance * share)
        for maximum, chance in kinds.items()
        for amount, share in chances(partial(damage, bool(maximum)), most_paths).items()
    )
    return AttackTable(miss, tuple(sorted(landed.items())))


def total_damage(blows: Iterable[AttackTable]) -> dict[int, float]:
    """N18: the chance of each total of blows struck in one instant, which wound as one."""
    totals = {0: 1.0}
    for blow in blows:
        amounts = blow.amounts.items()
        totals = merged((a + b, p * q) for a, p in totals.items() for b, q in amounts)
    return dict(sorted(totals.items()))


def guard(who: Combatant, stance: str, turn_reached: bool, settings: Settings) -> int:
    """N07 and N12: what a stance does to one's own CA, at one moment of a round."""
    choice = actions.Choice.MOVE_AND_ACT
    now = actions.armor_class_now(who, choice, stance, turn_reached=turn_reached, settings=settings)
    return now.total - who.armor_class


class Healths:
    """Each state of health as a number: the PF of the conscious, 0 or less for the others."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._wound = settings, settings.rule(wound)
        self._codes: dict[Health, int] = {}
        self._subtracting: set[tuple[int, frozenset[int]]] = set()
        self.of: Lazy[int, Health] = Lazy(Health)
        # N18: `wounds[code][damage]` is the code after that damage.
        self.wounds: Lazy[int, Lazy[int, int]] = Lazy(lambda code: Lazy(partial(self._after, code)))

    def code(self, health: Health) -> int:
        """The number of a state."""
        if health.condition is Condition.CONSCIOUS:
            if health.minutes:
                raise RulesError("Il laboratorio non conta i minuti di agonia di chi è cosciente.")
            return health.hp
        if health.rested:  # the next fight starts the count again
            health = replace(health, rested=0)
        code = self._codes.setdefault(health, -len(self._codes))
        self.of[code] = health
        return code

    def subtracts(self, hp: int, amounts: Collection[int]) -> bool:
        """Whether, from so many PF down, each of these wounds just takes its damage off.

        A replaced rule is tried on every pair, which takes longer than a whole duel. The book's own
        function is tried on every amount and on every third PF: the tests try it on the rest.
        """
        hurts = frozenset(amounts) - {0}
        if (hp, hurts) not in self._subtracting:
            pairs: Iterable[tuple[int, int]] = product(range(hp, 0, -1), hurts)
            if self._wound is wound and hurts:
                edges = [(left, each) for each in hurts for left in (hp, min(hp, each))]
                pairs = [*edges, *zip(range(hp, 0, -3), cycle(hurts), strict=False)]
            if any(max(0, self._after(left, n)) != max(0, left - n) for left, n in pairs):
                return False
            self._subtracting.add((hp, hurts))
        return True

    def _after(self, code: int, damage: int) -> int:
        return self.code(self._wound(self.of[code], damage, self._settings)) if damage else code


def initiative_total(who: Combatant, settings: Settings, source: dice.Source) -> int:
    """N06: one roll for initiative."""
    return settings.rule(roll_initiative)(who, source, settings).total


def initiative_odds(who: Combatant, settings: Settings) -> dict[int, float]:
    """N06: the chance of each initiative."""
    return chances(partial(initiative_total, who, settings))


def order_odds(hero: Combatant, foe: Combatant, settings: Settings) -> dict[Order, float]:
    """N06: the chance of each order that the two can come in."""
    mine, theirs = initiative_odds(hero, settings), initiative_odds(foe, settings)
    first = together = second = mine_before = theirs_before = 0.0
    for instant in acting_order({total: total for total in mine | theirs}):
        p, q = (sum([odds.get(total, 0.0) for total in instant]) for odds in (mine, theirs))
        first, second = first + mine_before * q, second + theirs_before * p
        together, mine_before, theirs_before = together + p * q, mine_before + p, theirs_before + q
    return merged(zip(Order, (first, together, second), strict=True))


def triggers(who: Combatant, plight: Plight, settings: Settings) -> int:
    """N17: the reasons to test morale that hold, a bit for each test."""
    raised = settings.rule(morale_triggers)(who, plight, settings)
    if not all(each in _BITS for each in raised):
        raise RulesError("La regola sostituita «morale_triggers» deve restituire dei Trigger.")
    again = max(0, raised.count(Trigger.PLAYER_DEAD) - 1)  # the bits after the triggers' own
    return sum({_BITS[each] for each in raised}) | (1 << again) - 1 << len(_BITS)


def stays(who: Combatant, chief: Combatant | None, settings: Settings, source: dice.Source) -> bool:
    """N17: one morale test."""
    return settings.rule(roll_morale)(who, source, chief, settings).success


def stay_odds(who: Combatant, commander: Combatant | None, settings: Settings = DEFAULT) -> float:
    """N17: the chance of passing one morale test."""
    return chances(partial(stays, who, commander, settings)).get(True, 0.0)
