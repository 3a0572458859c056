"""Weapons, armour, adventurers and monsters of our own invention: the original has none."""

from dataclasses import dataclass
from types import MappingProxyType
from typing import Any

from nos_rules.nos.combatant import Combatant, Role, Temperament
from nos_rules.nos.equipment import Gear, Item, Weapon, improvised_weapon
from nos_rules.nos.spells import Effect, Spell

__all__ = ["ADVENTURERS", "ARMORS", "HIRELINGS", "MONSTERS", "SPELLS", "WEAPONS"]


@dataclass(frozen=True)
class Armor:
    """A suit of armour, and the numbers that it puts on a sheet."""

    name: str
    armor_class: int
    resistance: int
    heavy: bool = False


def _by_name(*things: Any) -> MappingProxyType[str, Any]:
    return MappingProxyType({thing.name: thing for thing in things})


WEAPONS: MappingProxyType[str, Weapon] = _by_name(
    Weapon("pugnale", "1d4", light=True, initiative=+1),
    Weapon("spada corta", "1d6", light=True),
    Weapon("bastone", "1d4"),
    Weapon("mazza", "1d6"),
    Weapon("lancia", "1d6", reach=3),
    Weapon("spada lunga", "1d8"),
    Weapon("ascia a due mani", "1d12", initiative=-2),
    Weapon("arco", "1d6", ranged=True),
    Weapon("balestra", "1d10", ranged=True, initiative=-1, reload=1),
    improvised_weapon("boccale"),
    improvised_weapon("sgabello", two_handed=True),
)

ARMORS: MappingProxyType[str, Armor] = _by_name(
    Armor("nessuna", 10, 0),
    Armor("cuoio", 12, 0),
    Armor("cuoio borchiato", 13, 1),
    Armor("cotta di maglia", 14, 1),
    Armor("piastre", 15, 2, heavy=True),
)

# The author's two spells at the first rank; `rulings.SAMPLE_SPELLS` says how we read them.
SPELLS: MappingProxyType[str, Spell] = _by_name(
    Spell("Mani del guaritore", Effect("Mani del guaritore", healing="1d4+1")),
    Spell("Luce della vita", Effect("Luce della vita", healing="1", rounds="1"), reach=10),
    Spell(
        "Luce della vita, sui non morti",
        Effect("Luce della vita", damage="1", save="COS", rounds="1"),
        reach=10,
    ),
)

POTION = Item("pozione di cura", Effect("pozione di cura", healing="1d6+1"))
SHIELD = Gear("scudo", 1)
HELM = Gear("elmo")


def _sheet(
    name: str, hp: int, armor_class: int, scores: str, weapon: str | Weapon, **more: Any
) -> Combatant:
    """The scores are FOR, DES, COS and CAR."""
    abilities = "strength", "dexterity", "constitution", "charisma"
    more |= zip(abilities, map(int, scores.split()), strict=True)
    held = WEAPONS[weapon] if isinstance(weapon, str) else weapon
    return Combatant(name, hp, armor_class, weapon=held, **more)


def _natural(name: str, damage: str) -> Weapon:
    return Weapon(name, damage, natural=True)


_DAGGER = (WEAPONS["pugnale"],)
_COWARD, _BRAVE = Temperament.COWARD, Temperament.BRAVE

# fmt: off
ADVENTURERS: MappingProxyType[str, Combatant] = _by_name(
    _sheet("Ada", 20, 15, "14 10 14 10", "spada lunga", skill=2, resistance=1,
           shield=SHIELD, helm=HELM, spares=_DAGGER),
    _sheet("Tancredi", 22, 15, "16 8 15 9", "ascia a due mani", skill=2, resistance=2,
           heavy_armor=True, helm=HELM, spares=_DAGGER),
    _sheet("Isotta", 14, 13, "10 16 12 12", "arco", skill=2, resistance=1,
           perception=3, stealth=3, spares=(WEAPONS["spada corta"],)),
    _sheet("Lapo", 11, 12, "9 13 10 15", "pugnale", skill=1, perception=1, dialectic=3),
)

HIRELINGS: MappingProxyType[str, Combatant] = _by_name(
    _sheet("Portatorcia", 5, 10, "10 10 10 10", "bastone", role=Role.HIRELING),
    _sheet("Mercenario", 9, 13, "12 10 12 9", "lancia", skill=1, shield=SHIELD,
           role=Role.HIRELING),
)

MONSTERS: MappingProxyType[str, Combatant] = _by_name(
    _sheet("Goblin", 6, 12, "10 13 10 8", "spada corta", skill=1, stealth=2),
    _sheet("Capo goblin", 14, 14, "13 13 12 15", "spada lunga", skill=2, resistance=1,
           shield=SHIELD, level=2, leader=True, role=Role.NPC),
    _sheet("Ratto gigante", 4, 11, "8 14 10 3", _natural("morso", "1d4"), skill=1,
           perception=3, temperament=_COWARD),
    _sheet("Scheletro", 8, 13, "10 10 10 3", "lancia", skill=1, resistance=1, temperament=_BRAVE),
    _sheet("Brigante", 10, 12, "11 12 11 10", "balestra", skill=1, spares=_DAGGER, role=Role.NPC),
    _sheet("Lupo", 11, 13, "12 15 12 6", _natural("zanne", "1d6"), skill=2, perception=4, speed=15),
    _sheet("Orco", 20, 14, "14 10 12 8", "spada lunga", skill=2, resistance=1, level=2),
    _sheet("Troll", 45, 14, "19 9 18 4", _natural("artigli", "2d6"), skill=3, resistance=2,
           level=5),
)
# fmt: on
