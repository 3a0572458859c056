"""Rolling an attack on the stand-in, with H14's exchange of the two kinds of damage."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from nos_rules.dice import Source, outcomes
from nos_rules.explain import Explained, Explanation
from nos_rules.frames import Odds, Row, Tabular
from nos_rules.hell_dawn.attack import Attack
from nos_rules.hell_dawn.base import (
    RESTS_ON_BASE,
    BaseSystem,
    Harm,
    on_base,
    roll_damage,
    roll_to_hit,
)
from nos_rules.hell_dawn.blow import Blow, blows
from nos_rules.hell_dawn.poison import poison_turn
from nos_rules.hell_dawn.settings import DEFAULT, Settings

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class BlowStep:
    """What is known of a blow after one more step, and that step's explanation."""

    hit: bool
    harm: Harm
    explanation: Explanation


def stunned(harm: Harm, settings: Settings = DEFAULT) -> Harm:
    """H14: a blow that was meant to stun exchanges its damage and its Debilitanti."""
    return Harm(constitution=harm.debilitating, debilitating=harm.constitution)


def exchange(harm: Harm, settings: Settings) -> BlowStep:
    """The last step of a blow that was meant to stun."""
    swapped = settings.rule(stunned)(harm, settings)
    verdict = f"i due valori si scambiano: {swapped}"
    return BlowStep(True, swapped, Explanation("Stordire", "H14", verdict=verdict))


def strike(
    blow: Blow, source: Source, base: BaseSystem | None = None, settings: Settings = DEFAULT
) -> Iterator[BlowStep]:
    """Whether the blow lands, what it does, and the exchange if it was meant to stun."""
    settings = on_base(settings, base)
    rolled = settings.rule(roll_to_hit)(blow, source, settings)
    yield BlowStep(rolled.hit, Harm(), rolled.explanation)
    if rolled.hit:
        yield from _landing(blow, rolled.doubles, source, settings)


def _landing(blow: Blow, doubles: bool, source: Source, settings: Settings) -> Iterator[BlowStep]:
    if blow.harms:
        landed = replace(blow, doubled=True) if doubles else blow
        damage = settings.rule(roll_damage)(landed, source, settings)
        yield BlowStep(True, damage.harm, damage.explanation)
        if blow.stuns:
            yield exchange(damage.harm, settings)


@dataclass(frozen=True)
class AttackResult(Explained):
    """What the blows of an attack did."""

    hits: tuple[bool, ...]
    harm: dict[str, Harm]
    poisoned: tuple[str, ...]
    explanations: tuple[Explanation, ...]


def roll_attack(attack: Attack, source: Source, settings: Settings = DEFAULT) -> AttackResult:
    """Roll every blow of an attack on our stand-in: to hit, for damage, and for any poison.

    >>> from nos_rules import dice
    >>> from nos_rules.hell_dawn import Character
    >>> punch = Attack(Character("John"), Character("Malcom"))
    >>> print(roll_attack(punch, dice.Typed("9 3")).harm["Malcom"])
    3 danni e 1 Debilitante

    Returns:
        `.hits`, for each blow; the total `.harm` to each target, by name, a poison's first turn
            included; the names of those `.poisoned`; and the `.explanations` of every roll.
    """
    sheets = {each.character.name: each.character for each in attack.targets}
    hits, harm, poisoned, told = [], dict.fromkeys(sheets, Harm()), [], list[Explanation]()
    for blow in blows(attack, settings):
        *_, last = steps = list(strike(blow, source, settings=settings))
        hits.append(last.hit)
        told += (step.explanation for step in steps)
        lost = harm[blow.target].constitution + last.harm.constitution
        if last.hit and blow.harms and (poison := blow.weapon.poison):
            victim = sheets[blow.target]
            dose = settings.rule(poison_turn)(victim, poison, source, attack.visibility, settings)
            told += dose.explanations
            lost += dose.damage
            poisoned += [blow.target] * bool(dose.damage)
        harm[blow.target] = Harm(lost, harm[blow.target].debilitating + last.harm.debilitating)
    return AttackResult(tuple(hits), harm, tuple(dict.fromkeys(poisoned)), tuple(told))


@dataclass(frozen=True)
class BlowOdds(Tabular):
    """The chances of one blow. They rest on the base system: by default, on our stand-in."""

    hit: Fraction
    harm: dict[Harm, Fraction]  # misses included

    def _summary(self) -> Row:
        return {"colpisce": self.hit, **RESTS_ON_BASE}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each harm."""
        return Odds({str(harm): chance for harm, chance in self.harm.items()}).to_frame()


def hit_chance(blow: Blow, settings: Settings = DEFAULT) -> Fraction:
    """The exact chance that a blow lands, without the cost of following its damage."""
    rule = settings.rule(roll_to_hit)
    return outcomes(lambda source: rule(blow, source, settings).hit).get(True, Fraction(0))


def blow_odds(blow: Blow, settings: Settings = DEFAULT, base: BaseSystem | None = None) -> BlowOdds:
    """The exact odds of a blow, poison apart. They rest on `base`: by default, our stand-in.

    Returns:
        `.hit`, a fraction; and `.harm`, the chance of each `Harm`, misses included.
    """
    settings = on_base(settings, base)

    def kind_of_hit(source: Source) -> bool | None:
        rolled = settings.rule(roll_to_hit)(blow, source, settings)
        return rolled.doubles if rolled.hit else None

    def harm_of(doubles: bool | None, source: Source) -> Harm:
        steps = [] if doubles is None else list(_landing(blow, doubles, source, settings))
        return steps[-1].harm if steps else Harm()

    # The two rolls are weighed apart: together they would take many times as long.
    kinds, harms = outcomes(kind_of_hit), dict[Harm, Fraction]()
    for doubles, chance in kinds.items():
        for harm, share in outcomes(partial(harm_of, doubles)).items():
            harms[harm] = harms.get(harm, 0) + chance * share
    return BlowOdds(1 - kinds.get(None, Fraction(0)), harms)
