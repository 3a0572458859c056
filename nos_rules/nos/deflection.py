"""N16: giving up an item to take no damage."""

from dataclasses import dataclass, replace
from enum import StrEnum

from nos_rules.dice import Source
from nos_rules.errors import RulesError, member
from nos_rules.explain import Explained, Explanation
from nos_rules.nos import rulings
from nos_rules.nos.checks import die
from nos_rules.nos.combatant import Combatant, Role
from nos_rules.nos.equipment import Gear, Weapon
from nos_rules.nos.settings import DEFAULT, Settings

DIRECTIONS = ("nord", "nord-est", "est", "sud-est", "sud", "sud-ovest", "ovest", "nord-ovest")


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
    slot = member("Oggetto", Slot, slot)
    if not conscious:
        raise RulesError(rulings.UNCONSCIOUS_CANNOT_DEFLECT.text)
    if (item := deflectors(who).get(slot)) is None:
        raise RulesError(f"{who.name} non ha questo oggetto da sacrificare: {slot}.")
    title, cited = f"{who.name} deflette con {item.name}", (rulings.DEFLECT_BEFORE_DAMAGE,)
    if not item.magic:
        verdict = "nessun danno, ma l'oggetto si spezza"
        explanation = Explanation(title, "N16", (), "", verdict, cited)
        return Deflection(without(who, slot), None, None, explanation)
    flight = die(
        source,
        settings.flight_dice,
        f"Metri di volo: {item.name}",
        "N16",
        settings.basis("flight_dice"),
    )
    point = source.roll(f"d{len(DIRECTIONS)}", "Direzione: 1 è nord, poi in senso orario").total
    direction = DIRECTIONS[point - 1]
    verdict = f"nessun danno, ma l'oggetto vola a {flight.value} m verso {direction}"
    rests_on = *cited, rulings.FLIGHT_DIRECTION
    explanation = Explanation(title, "N16", (flight,), "", verdict, rests_on)
    return Deflection(without(who, slot), flight.value, direction, explanation)


def usually_deflects(who: Combatant, alone: bool, party_level: int) -> bool:
    """N16, the author's advice: among foes, only NPCs and lone monsters of the party's level."""
    return who.role != Role.MONSTER or (alone and who.level >= party_level)
