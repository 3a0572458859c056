"""Characters and weapons to try the rules with. The numbers are ours, not the game's.

Only the Forza and Destrezza of John and Malcom, and the revolver's bonus, come from its wiki.
"""

from functools import partial

from nos_rules.hell_dawn.characters import Character, Kind, Poison, Weapon

VENOM = Poison("veleno di vipera", strength=4, base_damage=1, turns=3)

_GUN = partial(Weapon, kind=Kind.FIREARM, base_damage=1)
REVOLVER = _GUN("revolver", bonus=1, damage_die=4, penetration=4, range=20, capacity=6)
PISTOL = _GUN("pistola", damage_die=3, penetration=3, range=20, capacity=12, repeats=True)
MACHINE_GUN = _GUN(
    "mitra", damage_die=4, penetration=4, range=30, capacity=30, repeats=True, bursts=True
)
RIFLE = _GUN("fucile", bonus=1, damage_die=5, base_damage=2, penetration=6, range=80, capacity=5)
KNIFE = Weapon("coltello", base_damage=1, penetration=2)
MACHETE = Weapon("machete", base_damage=2, penetration=3)
DART = Weapon("dardo avvelenato", Kind.THROWN, penetration=2, range=15, poison=VENOM)
CROSSBOW = Weapon(
    "balestra", Kind.THROWN, damage_die=5, base_damage=1, penetration=4, range=40, capacity=1
)
WEAPONS = (REVOLVER, PISTOL, MACHINE_GUN, RIFLE, KNIFE, MACHETE, DART, CROSSBOW)

JOHN = Character(
    "John",
    dexterity=4,
    strength=2,
    constitution=12,
    penetration_resistance=2,
    weapons=(REVOLVER, KNIFE),
)
MALCOM = Character(
    "Malcom",
    dexterity=2,
    strength=4,
    constitution=14,
    protection=1,
    penetration_resistance=3,
    weapons=(MACHETE, PISTOL),
)
