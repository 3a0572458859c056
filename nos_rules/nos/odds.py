"""The exact odds of one attack, weighed from the rule itself."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from typing import TYPE_CHECKING

from nos_rules import dice
from nos_rules.frames import Outcome, Row, Tabular
from nos_rules.nos.attack import Attack, Stance, roll_damage, roll_to_hit
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.equipment import Weapon
from nos_rules.nos.health import Health, rest, starting_health
from nos_rules.nos.settings import DEFAULT, Settings

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class AttackOdds(Tabular):
    """The chance to hit, and of each amount of damage, misses included."""

    hit: Fraction
    damage: dict[int, Fraction]

    @property
    def mean_damage(self) -> Fraction:
        """The average damage of the attack, misses included."""
        return dice.mean(self.damage)

    def at_least(self, damage: int) -> Fraction:
        """The chance of so much damage or more: given the target's PF, of felling it."""
        return sum((p for amount, p in self.damage.items() if amount >= damage), Fraction(0))

    def _summary(self) -> Row:
        return {"colpisce": self.hit, "danno medio": self.mean_damage}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each amount of damage."""
        import pandas as pd

        rows = [(n, float(p), float(self.at_least(n))) for n, p in self.damage.items()]
        return pd.DataFrame(rows, columns=["danni", "probabilità", "almeno"]).set_index("danni")


def attack_odds(
    attacker: Combatant,
    target: Combatant,
    stance: Stance | str = Stance.SIMPLE,
    *,
    drawing: bool = False,
    guard: int = 0,
    bonus: int = 0,
    settings: Settings = DEFAULT,
    weapon: Weapon | None = None,
) -> AttackOdds:
    """The exact odds of one attack, as fractions. The arguments are those of `Attack`.

    Returns the chance to `hit`; `damage`, the chance of each amount, misses included; its
    `mean_damage`; and `at_least(n)`, which for the target's PF is the chance of felling it.

    Examples:
        >>> ada, orc = Combatant("Ada", 20, 14, skill=4), Combatant("Orco", 20, 14)
        >>> attack_odds(ada, orc, "brutale").hit
        Fraction(13, 20)
    """
    attack = Attack(
        attacker,
        target,
        stance,
        drawing=drawing,
        guard=guard,
        bonus=bonus,
        settings=settings,
        weapon=weapon,
    )
    return odds_of(attack)


def odds_of(attack: Attack) -> AttackOdds:
    """Weigh the d20 and the damage apart: together they would take twenty times as long."""
    to_hit = dice.outcomes(partial(_kind_of_hit, attack))
    damage: defaultdict[int, Fraction] = defaultdict(Fraction)
    damage[0] = missed = to_hit.pop(None, Fraction(0))
    for maximum, chance in to_hit.items():
        for amount, share in dice.outcomes(partial(_damage, attack, bool(maximum))).items():
            damage[amount] += chance * share
    return AttackOdds(1 - missed, dict(sorted(damage.items())))


def rest_odds(who: Combatant, days: int, settings: Settings = DEFAULT) -> dict[int, Fraction]:
    """The chance of each number of PF after a rest that starts from the sheet's current ones.

    The book's rule is weighed a period at a time. A replaced one need not go by periods, so it is
    weighed whole, and refused if that takes too many rolls.
    """
    rule = settings.rule(rest)
    spans = [days] if rule is not rest else [settings.rest_days] * (days // settings.rest_days)

    @cache
    def after(health: Health, span: int) -> dict[Health, Fraction]:
        now = who.in_fight(health.hp)
        return dice.outcomes(lambda source: rule(now, health, span, source, settings).health)

    odds = {starting_health(who): Fraction(1)}
    for span in spans:
        odds = added(
            (end, p * q) for start, p in odds.items() for end, q in after(start, span).items()
        )
    return dict(sorted(added((health.hp, p) for health, p in odds.items()).items()))


def added(chances: Iterable[tuple[Outcome, Fraction]]) -> dict[Outcome, Fraction]:
    """The chances, with those of equal outcomes put together."""
    odds: defaultdict[Outcome, Fraction] = defaultdict(Fraction)
    for outcome, chance in chances:
        odds[outcome] += chance
    return odds


def hit_chance(attack: Attack) -> Fraction:
    """The chance to hit alone, which is quicker to weigh."""
    return 1 - dice.outcomes(partial(_kind_of_hit, attack)).get(None, Fraction(0))


def _kind_of_hit(attack: Attack, source: dice.Source) -> bool | None:
    """None on a miss; else whether the damage is at its maximum."""
    roll = attack.settings.rule(roll_to_hit)(attack, source)
    return roll.maximum if roll.hit else None


def _damage(attack: Attack, maximum: bool, source: dice.Source) -> int:
    return attack.settings.rule(roll_damage)(attack, source, maximum).total
