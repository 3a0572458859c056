"""The choices that players would make, fixed beforehand so that a fight can run by itself."""

from dataclasses import dataclass, replace
from enum import StrEnum

from nos_rules.errors import member
from nos_rules.nos.attack import Stance
from nos_rules.nos.combatant import NUMBERS, Combatant
from nos_rules.nos.deflection import Slot, deflectors

ANY_HP = NUMBERS["hp"][2]


class Targeting(StrEnum):
    """Whom to attack, among the enemies still fighting. A tie is settled by chance."""

    RANDOM = "a caso"
    WEAKEST = "il più debole"  # the fewest PF left
    DANGEROUS = "il più pericoloso"  # the most damage per round; then the fewest PF left


class Deflecting(StrEnum):
    """When to give up an item."""

    NEVER = "mai"
    IN_DANGER = "se si rischia di cadere"
    ALWAYS = "appena possibile"


@dataclass(frozen=True)
class Tactics:
    """How a whole side fights. Each choice may be given as its Italian word.

    Attributes:
        targeting: "a caso", "il più debole" or "il più pericoloso".
        stance: "semplice", "difensivo" or "brutale".
        deflecting: "mai", "se si rischia di cadere" or "appena possibile". Helm and shield go
            first; the weapon goes last, and only against a blow that could fell.
    """

    targeting: Targeting | str = Targeting.RANDOM
    stance: Stance | str = Stance.SIMPLE
    deflecting: Deflecting | str = Deflecting.NEVER

    def __post_init__(self) -> None:
        object.__setattr__(self, "targeting", member("Bersaglio", Targeting, self.targeting))
        object.__setattr__(self, "stance", member("Tipo di attacco", Stance, self.stance))
        object.__setattr__(self, "deflecting", member("Deflettere", Deflecting, self.deflecting))


PLAIN = Tactics()


def sacrifices(who: Combatant) -> list[Slot]:
    """What a creature can give up now, in the order in which it would: the cheapest in CA first."""
    worn = {Slot.HELM: who.helm, Slot.SHIELD: who.shield}
    cost = {slot: item.armor_class for slot, item in worn.items() if item}
    weapon = [Slot.WEAPON] if Slot.WEAPON in deflectors(who) else []
    return sorted(cost, key=cost.__getitem__) + weapon


def deflects_up_to(deflecting: Deflecting | None, slot: Slot, worst: int) -> int:
    """The most PF at which a creature gives up this item, to a hit that could do `worst` damage."""
    if deflecting in (None, Deflecting.NEVER) or not worst:
        return 0
    return ANY_HP if deflecting == Deflecting.ALWAYS and slot != Slot.WEAPON else worst


def armed(who: Combatant) -> Combatant:
    """A creature as it attacks: with empty hands, it draws its first spare weapon."""
    if who.weapon or not who.spares:
        return who
    return replace(who, weapon=who.spares[0], spares=who.spares[1:])
