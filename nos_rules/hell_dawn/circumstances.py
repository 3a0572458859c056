"""H23: what the surroundings do to a shot."""

from dataclasses import dataclass
from enum import StrEnum

from nos_rules.data import Stored
from nos_rules.errors import RulesError
from nos_rules.explain import Term
from nos_rules.fields import declare
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.characters import Size
from nos_rules.hell_dawn.settings import DEFAULT, Settings
from nos_rules.terms import Adjustment


class Height(StrEnum):
    """Who stands higher."""

    LEVEL = "stessa altezza"
    SHOOTER = "tiratore più in alto"
    TARGET = "bersaglio più in alto"


class Speed(StrEnum):
    """How fast the target moves, as the shooter sees it."""

    STILL = "fermo"
    SLOW = "lento"
    FAST = "veloce"
    VERY_FAST = "velocissimo"


class Cover(StrEnum):
    """What lies between shooter and target. Open ground is one of these: it excludes the rest."""

    NONE = "nessun riparo"
    OPEN = "campo aperto"
    PRONE = "a terra"
    SOFT = "riparo leggero"
    SOLID = "riparo solido"
    HIDDEN = "del tutto nascosto"


# By an enum's member, or by the name of a flag of `Circumstances`.
TERMS: dict[str, Adjustment] = {
    Height.SHOOTER: Adjustment("tiratore più in alto", "shooter_higher_ac"),
    Height.TARGET: Adjustment("bersaglio più in alto", "target_higher_ac"),
    "rest": Adjustment("arma appoggiata", "rest_ac"),
    Size.LARGER: Adjustment("bersaglio grande", "larger_ac"),
    Size.SMALLER: Adjustment("bersaglio piccolo", "smaller_ac"),
    Speed.SLOW: Adjustment("bersaglio lento", "slow_ac", (rulings.RUNNING,)),
    Speed.FAST: Adjustment("bersaglio veloce", "fast_ac", (rulings.RUNNING,)),
    Speed.VERY_FAST: Adjustment("bersaglio velocissimo", "very_fast_ac"),
    "in_melee": Adjustment("bersaglio in corpo a corpo", "in_melee_ac"),
    "risky": Adjustment("rischio di colpire altro", "risky_ac"),
    Cover.OPEN: Adjustment("campo aperto", "open_ground_ac", (rulings.ONE_COVER,)),
    Cover.PRONE: Adjustment("bersaglio a terra", "prone_ac", (rulings.ONE_COVER,)),
    Cover.SOFT: Adjustment("riparo leggero", "soft_cover_ac"),
    Cover.SOLID: Adjustment("riparo solido", "solid_cover_ac"),
}


@dataclass(frozen=True, kw_only=True)
class Circumstances(Stored):
    """The surroundings of a shot (H23). Those that exclude each other share a field.

    Attributes:
        height: Who stands higher.
        speed: The target's, as the shooter sees it.
        cover: What lies between the two. A `HIDDEN` target cannot be shot.
        rest: Whether the weapon lies on a fixed support.
        in_melee: Whether the target is in melee with the shooter.
        risky: Whether something else may be hit.
    """

    height: Height = declare("Posizione", default=Height.LEVEL)
    speed: Speed = declare("Movimento del bersaglio", default=Speed.STILL)
    cover: Cover = declare("Riparo", default=Cover.NONE)
    rest: bool = declare("Arma appoggiata", default=False)
    in_melee: bool = declare("Corpo a corpo", default=False)
    risky: bool = declare("Rischio di colpire altro", default=False)


ORDINARY = Circumstances()
HIDDEN_TARGET = "Non si può sparare a un bersaglio del tutto nascosto (H23, interpretazione)."


def circumstance_terms(
    around: Circumstances, size: Size, settings: Settings = DEFAULT
) -> tuple[Term, ...]:
    """H23: the modifiers to a shot at a target of this size. They all stack."""
    if around.cover is Cover.HIDDEN:
        raise RulesError(HIDDEN_TARGET)
    present = circumstances_present(around, size)
    return tuple(each.term(settings) for what, each in TERMS.items() if what in present)


def circumstances_present(around: Circumstances, size: Size) -> set[str]:
    """What holds of a shot, by the keys of `TERMS`."""
    flags = [flag for flag in ("rest", "in_melee", "risky") if getattr(around, flag)]
    return {around.height, around.speed, around.cover, size, *flags}
