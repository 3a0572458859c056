"""H23: what the surroundings do to a shot."""

from dataclasses import dataclass
from enum import StrEnum

from nos_rules.errors import RulesError, member, yes_or_no
from nos_rules.explain import Term
from nos_rules.hell_dawn import checks
from nos_rules.hell_dawn.characters import Size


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
TERMS: dict[str, Term] = {
    Height.SHOOTER: Term("tiratore più in alto", +1, "H23"),
    Height.TARGET: Term("bersaglio più in alto", -1, "H23"),
    "rest": Term("arma appoggiata", +1, "H23"),
    Size.LARGER: Term("bersaglio grande", +2, "H23"),
    Size.SMALLER: Term("bersaglio piccolo", -2, "H23"),
    Speed.SLOW: Term("bersaglio lento", -1, "H23"),
    Speed.FAST: Term("bersaglio veloce", -2, "H23"),
    Speed.VERY_FAST: Term("bersaglio velocissimo", -3, "H23"),
    "in_melee": Term("corpo a corpo col bersaglio", -2, "H23"),
    "risky": Term("rischio di colpire altro", -2, "H23"),
    Cover.OPEN: Term("campo aperto", +2, "H23"),
    Cover.PRONE: Term("bersaglio a terra", -2, "H23"),
    Cover.SOFT: Term("riparo leggero", -2, "H23"),
    Cover.SOLID: Term("riparo solido", -6, "H23"),
}


@dataclass(frozen=True, kw_only=True)
class Circumstances:
    """The surroundings of a shot (H23). Those that exclude each other share a field.

    Attributes:
        height: Who stands higher.
        speed: The target's, as the shooter sees it.
        cover: What lies between the two. A `HIDDEN` target cannot be shot.
        rest: Whether the weapon lies on a fixed support.
        in_melee: Whether the target is in melee with the shooter.
        risky: Whether something else may be hit.
    """

    height: Height = Height.LEVEL
    speed: Speed = Speed.STILL
    cover: Cover = Cover.NONE
    rest: bool = False
    in_melee: bool = False
    risky: bool = False

    def __post_init__(self) -> None:
        checks.settle(
            self,
            height=member("Posizione", Height, self.height),
            speed=member("Movimento del bersaglio", Speed, self.speed),
            cover=member("Riparo", Cover, self.cover),
        )
        yes_or_no("Arma appoggiata", self.rest)
        yes_or_no("Corpo a corpo", self.in_melee)
        yes_or_no("Rischio di colpire altro", self.risky)


ORDINARY = Circumstances()


def circumstance_terms(around: Circumstances, size: Size) -> tuple[Term, ...]:
    """The modifiers to a shot at a target of this size. They all stack."""
    if around.cover is Cover.HIDDEN:
        raise RulesError(
            "Non si può sparare a un bersaglio del tutto nascosto (H23, interpretazione)."
        )
    flags = [flag for flag in ("rest", "in_melee", "risky") if getattr(around, flag)]
    present = {around.height, around.speed, around.cover, size, *flags}
    return tuple(term for what, term in TERMS.items() if what in present)
