"""H01: the base system. The real one is lost to us, so a stand-in takes its place.

The other rules know only `BaseSystem`. To play with another, pass it as `base`.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from nos_rules.dice import Source
from nos_rules.explain import Basis, Explanation, Term, at_least, counted, nonzero
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.blow import Blow
from nos_rules.hell_dawn.rolls import Call, cited, roll, total
from nos_rules.hell_dawn.settings import DEFAULT, Settings

TO_HIT, FOR_DAMAGE = "per colpire", "danno"
RESTS_ON_BASE = {"si regge su": "il sistema base, che nel libro è un valore provvisorio"}


class Condition(StrEnum):
    """Whether a character can still fight, as the base system decides."""

    STANDING = "in piedi"
    UNCONSCIOUS = "senza sensi"
    DYING = "in fin di vita"


@dataclass(frozen=True)
class Harm:
    """What a blow does to its target.

    Attributes:
        constitution: Costituzione lost.
        debilitating: Danni Debilitanti taken.
    """

    constitution: int = 0
    debilitating: int = 0

    def __str__(self) -> str:
        if not self.constitution and not self.debilitating:
            return "nessun danno"
        damage = counted(self.constitution, "danno", "danni")
        return f"{damage} alla Costituzione e {debilitating_text(self.debilitating)}"


def debilitating_text(points: int) -> str:
    """So many Debilitanti, in words."""
    return counted(points, "Debilitante", "Debilitanti")


class BaseSystem(Protocol):
    """All that the advanced rules need from the missing chapter, *Combattimento Base*.

    To use another than our stand-in, give `blow_odds` or `duel_odds` an object with these methods
    as `base`. It must take every die from `source`, or the odds will not be exact.
    """

    def hits(self, blow: Blow, source: Source) -> tuple[bool, Explanation]:
        """Whether the blow lands, and why."""
        ...

    def harm(self, blow: Blow, source: Source) -> tuple[Harm, Explanation]:
        """What a blow that landed does, before any exchange for stunning, and why."""
        ...

    def condition(self, constitution: int, debilitating: int) -> Condition:
        """How a character with this much Costituzione left and these Debilitanti fares."""
        ...


@dataclass(frozen=True)
class StandIn:
    """Our own base system. Every result of it says that it is a stand-in."""

    settings: Settings = DEFAULT

    def hits(self, blow: Blow, source: Source) -> tuple[bool, Explanation]:
        """A die, plus the attacker's AC, less the defender's, must reach the threshold."""
        call = Call(blow.attacker, self.settings.hit_die, TO_HIT)
        terms = (
            roll(call, source, "H01", Basis.STAND_IN),
            Term("AC", blow.ac.total, "H01"),
            Term(f"AC di {blow.target}", -blow.defence.total, "H01"),
            *blow.gloom,
        )
        hit = total(terms) >= self.settings.hit_threshold
        against, verdict = str(self.settings.hit_threshold), "a segno" if hit else "mancato"
        return hit, Explanation(
            blow.title, "H01", terms, against, verdict, cited(terms, rulings.HIT)
        )

    def harm(self, blow: Blow, source: Source) -> tuple[Harm, Explanation]:
        """A roll on the blow's Forza, plus Danno Base, less protection; a part also debilitates."""
        call = Call(blow.attacker, blow.strength.total, FOR_DAMAGE)
        terms = roll(call, source, "H01", Basis.STAND_IN), *blow.gloom
        terms += nonzero(
            Term("Danno Base", blow.weapon.base_damage, "H01", Basis.STAND_IN),
            Term("protezione", -blow.protection, "H01", Basis.STAND_IN),
        )
        terms = at_least(0, terms, "H01", Basis.STAND_IN)
        harm = Harm(total(terms), total(terms) // self.settings.damage_per_debilitating)
        cites = cited(terms, rulings.DAMAGE, rulings.WOUNDS)
        return harm, Explanation(f"Danno a {blow.target}", "H01", terms, "", str(harm), cites)

    def condition(self, constitution: int, debilitating: int) -> Condition:
        """Dying at 0 Costituzione; unconscious when the Debilitanti reach what is left of it."""
        if constitution <= 0:
            return Condition.DYING
        return Condition.UNCONSCIOUS if debilitating >= constitution else Condition.STANDING
