"""The rules weighed once, as floats. The fast solvers know the rules only through these."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import partial
from itertools import count, takewhile

from nos_rules import dice
from nos_rules.nos import actions
from nos_rules.nos.attack import Attack, Stance, roll_damage, roll_to_hit
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.health import Condition, Health, dying_minute
from nos_rules.nos.morale import roll_morale
from nos_rules.nos.settings import Settings
from nos_rules.nos.timing import acting_order, roll_initiative

D20 = range(1, 21)


class Order(StrEnum):
    """When a duellist acts, compared with its foe."""

    FIRST = "prima"
    TOGETHER = "insieme"
    SECOND = "dopo"

    @property
    def reverse(self) -> "Order":
        """The same order, as the foe sees it."""
        return {Order.FIRST: Order.SECOND, Order.SECOND: Order.FIRST}.get(self, self)


@dataclass(frozen=True)
class Blow:
    """An attack's chance to hit, and how that chance is shared among amounts of damage."""

    hit: float = 0.0
    damage: tuple[tuple[int, float], ...] = ()  # lowest first

    @property
    def worst(self) -> int:
        """The most damage that it can do."""
        return self.damage[-1][0] if self.damage else 0

    @property
    def mean(self) -> float:
        """Its average damage, misses included."""
        return sum(amount * chance for amount, chance in self.damage)


def weigh(attack: Attack) -> Blow:
    """N10 to N15: every way in which an attack can land. `attack_odds` in half the time."""

    def grade(face: int) -> int:
        """0 misses, 1 hits, 2 does the most damage. A higher face is never worse: so, bisect."""
        roll = roll_to_hit(attack, dice.Typed([face]))
        return roll.hit + roll.maximum

    def damage(maximum: bool, source: dice.Source) -> int:
        return roll_damage(attack, source, maximum).total

    misses = bisect_left(D20, 1, key=grade)
    maxima = sum(1 for _ in takewhile(lambda face: grade(face) == 2, reversed(D20)))
    landed: defaultdict[int, float] = defaultdict(float)
    for maximum, faces in (False, len(D20) - misses - maxima), (True, maxima):
        for amount, share in dice.outcomes(partial(damage, maximum)).items() if faces else ():
            landed[amount] += float(share) * faces / len(D20)
    return Blow(1 - misses / len(D20), tuple(sorted(landed.items())))


def guard(stance: Stance, turn_reached: bool, settings: Settings) -> int:
    """N07 and N12: what attacking in a stance does to one's own CA, at one moment of a round."""
    if not actions.has_declared(turn_reached, settings):
        return 0
    return sum(term.value for term in actions.guard(actions.Choice.MOVE_AND_ACT, stance))


def reloading(who: Combatant) -> int:
    """N09: the rounds spent between two attacks."""
    return next(spent for spent in count() if actions.can_fire(who.wielded, spent))


def initiative_odds(who: Combatant, settings: Settings) -> dict[int, float]:
    """N06: the chance of each initiative. One roll shows what the rule adds to the die."""
    rolled = roll_initiative(who, dice.Seeded(0), settings)
    added = rolled.total - rolled.terms[0].value
    return {n + added: float(p) for n, p in dice.distribution(settings.initiative_die).items()}


def order_odds(hero: Combatant, foe: Combatant, settings: Settings) -> dict[Order, float]:
    """N06: the chance of each order that the two can come in."""
    theirs = initiative_odds(foe, settings).items()
    leads: defaultdict[int, float] = defaultdict(float)
    for mine, chance in initiative_odds(hero, settings).items():
        for total, share in theirs:
            leads[mine - total] += chance * share
    odds: defaultdict[Order, float] = defaultdict(float)
    for lead, chance in leads.items():
        ahead = acting_order({Order.FIRST: lead, Order.SECOND: 0})[0]
        odds[ahead[0] if len(ahead) == 1 else Order.TOGETHER] += chance
    return {order: odds[order] for order in Order if order in odds}


def stay_odds(who: Combatant, commander: Combatant | None, settings: Settings) -> float:
    """N17: the chance of passing one morale test."""
    odds = dice.outcomes(lambda source: roll_morale(who, source, commander, settings).success)
    return float(odds.get(True, 0))


def agony_odds(who: Combatant, settings: Settings) -> dict[int, Fraction]:
    """N18: the chance that a fallen creature whom nobody helps dies at the end of each minute."""

    def last_minute(source: dice.Source) -> Health:
        return dying_minute(who, health, source, settings).health

    odds: dict[int, Fraction] = {}
    health, alive = Health(0, Condition.DYING), Fraction(1)
    while alive:
        after = dice.outcomes(last_minute)
        dying = [each for each in after if each.condition == Condition.DYING]
        lasts = sum((after[each] for each in dying), Fraction(0))
        odds[len(odds) + 1], alive = alive * (1 - lasts), alive * lasts
        health = dying[0] if dying else health
    return odds
