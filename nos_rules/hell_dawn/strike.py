"""Resolving a blow on a base system, with H14's exchange of the two kinds of damage."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from nos_rules.dice import Source, outcomes
from nos_rules.explain import Explanation
from nos_rules.frames import Odds, Row, Tabular
from nos_rules.hell_dawn.base import RESTS_ON_BASE, BaseSystem, Harm, StandIn
from nos_rules.hell_dawn.blow import Blow
from nos_rules.hell_dawn.settings import DEFAULT, Settings

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Stage:
    """What is known of a blow after one more step, and that step's explanation."""

    hit: bool
    harm: Harm
    explanation: Explanation


def strike(blow: Blow, source: Source, base: BaseSystem) -> Iterator[Stage]:
    """Whether the blow lands, what it does, and the swap if it was meant to stun."""
    hit, why = base.hits(blow, source)
    yield Stage(hit, Harm(), why)
    if hit and blow.harms:
        harm, why = base.harm(blow, source)
        yield Stage(hit, harm, why)
        if blow.stuns:
            swapped = Harm(constitution=harm.debilitating, debilitating=harm.constitution)
            verdict = f"i due valori si scambiano: {swapped}"
            yield Stage(hit, swapped, Explanation("Stordire", "H14", verdict=verdict))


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


def blow_odds(blow: Blow, settings: Settings = DEFAULT, base: BaseSystem | None = None) -> BlowOdds:
    """The exact odds of a blow, poison apart. They rest on `base`: by default, our stand-in.

    Returns:
        `.hit`, a fraction; and `.harm`, the chance of each `Harm`, misses included.
    """
    system = base or StandIn(settings)

    def end(source: Source) -> tuple[bool, Harm]:
        *_, last = strike(blow, source, system)
        return last.hit, last.harm

    landed, harms = Fraction(0), dict[Harm, Fraction]()
    for (hit, harm), chance in outcomes(end).items():
        landed += chance * hit
        harms[harm] = harms.get(harm, Fraction(0)) + chance
    return BlowOdds(landed, harms)
