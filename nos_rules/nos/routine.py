"""All of a creature's attacks in a round, on one target that does not deflect."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from itertools import product

from nos_rules import dice
from nos_rules.explain import Explained, Explanation
from nos_rules.nos.attack import Attack, roll_attack
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.effects import resolve_effect
from nos_rules.nos.equipment import Weapon
from nos_rules.nos.health import Condition, Health, starting_health, wound
from nos_rules.nos.odds import AttackOdds, added, odds_of
from nos_rules.nos.settings import DEFAULT, Settings


@dataclass(frozen=True)
class RoutineResult(Explained):
    """How many attacks hit, and how the target stands once their damage has landed together."""

    hits: int
    health: Health
    explanations: tuple[Explanation, ...]


def roll_routine(attack: Attack, routine: Sequence[Weapon], source: dice.Source) -> RoutineResult:
    """Roll the attack with each weapon in turn, and the effect of each that hits."""
    settings, hits, damage = attack.settings, 0, 0
    told: tuple[Explanation, ...] = ()
    for weapon in routine:
        blow = roll_attack(_wielding(attack, weapon), source)
        hits, damage, told = hits + blow.hit, damage + blow.damage, told + blow.explanations
        if blow.hit and weapon.on_hit:
            effect = settings.rule(resolve_effect)(weapon.on_hit, attack.target, source, settings)
            damage, told = damage + effect.damage, told + effect.explanations
    health = settings.rule(wound)(starting_health(attack.target), damage, settings)
    return RoutineResult(hits, health, told)


def routine_odds(attack: Attack, routine: Sequence[Weapon]) -> AttackOdds:
    """The chance that any attack hits, and of each total damage, that of effects included."""
    weighed = {weapon: _with_effect(_wielding(attack, weapon)) for weapon in set(routine)}
    return reduce(_together, map(weighed.__getitem__, routine))


def _together(one: AttackOdds, other: AttackOdds) -> AttackOdds:
    hit = 1 - (1 - one.hit) * (1 - other.hit)
    return AttackOdds(hit, dict(sorted(_sum(one.damage, other.damage).items())))


def _wielding(attack: Attack, weapon: Weapon) -> Attack:
    return attack if weapon is attack.wielded else replace(attack, weapon=weapon)


def _with_effect(attack: Attack) -> AttackOdds:
    odds, settings = odds_of(attack), attack.settings
    if not (effect := attack.wielded.on_hit):
        return odds
    resolve = settings.rule(resolve_effect)
    extra = dice.outcomes(lambda source: resolve(effect, attack.target, source, settings).damage)
    landed = {**odds.damage, 0: odds.damage[0] - (1 - odds.hit)}
    totals = added([(0, 1 - odds.hit), *_sum(landed, extra).items()])
    return AttackOdds(odds.hit, {n: p for n, p in sorted(totals.items()) if p or not n})


def _sum(one: dict[int, Fraction], other: dict[int, Fraction]) -> dict[int, Fraction]:
    return added((a + b, p * q) for (a, p), (b, q) in product(one.items(), other.items()))


def fell_chance(odds: AttackOdds, target: Combatant, settings: Settings = DEFAULT) -> Fraction:
    """The chance that the damage leaves the target down, by the rule of wounds in force."""
    before, rule = starting_health(target), settings.rule(wound)
    after = ((rule(before, amount, settings), p) for amount, p in odds.damage.items())
    return sum((p for health, p in after if health.condition != Condition.CONSCIOUS), Fraction(0))
