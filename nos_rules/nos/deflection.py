"""N16: giving up an item to take no damage."""

from dataclasses import dataclass, replace
from enum import StrEnum

from nos_rules.dice import Roll, Source
from nos_rules.errors import RulesError, member
from nos_rules.explain import (
    Explained,
    Explanation,
    Term,
)
from nos_rules.nos import rulings
from nos_rules.nos.combatant import Combatant, Role
from nos_rules.nos.equipment import Gear, Weapon
from nos_rules.nos.settings import DEFAULT, Settings
from nos_rules.terms import rolled

DIRECTIONS = ("nord", "nord-est", "est", "sud-est", "sud", "sud-ovest", "ovest", "nord-ovest")
DIRECTION_TITLE = "Direzione: 1 è nord, poi in senso orario"


class Slot(StrEnum):
    """What can take a blow."""

    SHIELD = "scudo"
    HELM = "elmo"
    WEAPON = "arma"


@dataclass(frozen=True)
class Deflection(Explained):
    """The defender without the item; and, for a magic one, where it lands."""

    defender: Combatant
    metres: int | None
    direction: str | None
    explanation: Explanation


def deflectors(who: Combatant, conscious: bool = True) -> dict[Slot, Gear | Weapon]:
    """N16: the items that a creature could give up now."""
    held = who.weapon if who.weapon and not who.weapon.natural else None
    items = {Slot.SHIELD: who.shield, Slot.HELM: who.helm, Slot.WEAPON: held}
    return {slot: item for slot, item in items.items() if item and conscious}


def without(who: Combatant, slot: Slot) -> Combatant:
    """N16: a creature once an item is gone, with the CA or the die that the item gave."""
    item = deflectors(who)[slot]
    if isinstance(item, Weapon):
        left = tuple(tuple(each for each in routine if each != item) for routine in who.routines)
        return replace(who, weapon=None, routines=left)
    shield, helm = (None, who.helm) if slot == Slot.SHIELD else (who.shield, None)
    armor_class = max(0, who.armor_class - item.armor_class)
    return replace(who, shield=shield, helm=helm, armor_class=armor_class, _worn=None)


def deflect(
    who: Combatant,
    slot: Slot | str,
    source: Source,
    conscious: bool = True,
    settings: Settings = DEFAULT,
) -> Deflection:
    """N16: give up the "scudo", "elmo" or "arma", and take no damage from a blow that has hit.

    Returns the `defender` without the item, and an `explanation`. The item shatters, unless it is
    magic: only then are dice rolled, for the `metres` and `direction` of its flight.
    """
    slot = usable_slot(who, slot, conscious)
    item = deflectors(who)[slot]
    if not item.magic:
        return shattered(without(who, slot), item)
    metres = source.roll(settings.flight_dice, flight_title(item))
    direction = DIRECTIONS[source.roll("d8", DIRECTION_TITLE).total - 1]
    return flown(without(who, slot), item, metres, direction, settings)


def usually_deflects(who: Combatant, alone: bool, party_level: int) -> bool:
    """N16, the author's advice: among foes, only NPCs and lone monsters of the party's level."""
    return who.role != Role.MONSTER or (alone and who.level >= party_level)


# How the results above are put into words.


def usable_slot(who: Combatant, slot: Slot | str, conscious: bool) -> Slot:
    """The slot that a word names, or a refusal if the creature cannot deflect with it."""
    slot = member("Oggetto", Slot, slot)
    if not conscious:
        raise RulesError(rulings.UNCONSCIOUS_CANNOT_DEFLECT.text)
    if slot not in deflectors(who):
        raise RulesError(f"{who.name} non ha questo oggetto da sacrificare: {slot}.")
    return slot


def flight_title(item: Gear | Weapon) -> str:
    """What the roll for an item's flight is called."""
    return f"Metri di volo: {item.name}"


def shattered(defender: Combatant, item: Gear | Weapon) -> Deflection:
    """A deflection that breaks the item."""
    return Deflection(defender, None, None, _deflection_words(defender, item, "si spezza"))


def flown(
    defender: Combatant, item: Gear | Weapon, metres: Roll, direction: str, settings: Settings
) -> Deflection:
    """A deflection that sends the item flying."""
    flight = rolled(metres, "N16", settings.basis("flight_dice"))
    told = _deflection_words(defender, item, f"vola a {flight.value} m verso {direction}", flight)
    return Deflection(defender, flight.value, direction, told)


def _deflection_words(
    defender: Combatant, item: Gear | Weapon, fate: str, *flight: Term
) -> Explanation:
    title, verdict = (
        f"{defender.name} deflette con {item.name}",
        f"nessun danno, ma l'oggetto {fate}",
    )
    cited = rulings.DEFLECT_BEFORE_DAMAGE, *([rulings.FLIGHT_DIRECTION] if flight else [])
    return Explanation(title, "N16", flight, "", verdict, cited)
