"""Characters and weapons to try the rules with. The numbers are ours, not the game's.

Only the Destrezza of John and Malcom, and the revolver's bonus, come from its examples.
"""

from nos_rules.hell_dawn.characters import Character, Kind, Poison, Weapon

VENOM = Poison("veleno di vipera", strength=4, base_damage=1, turns=3)

REVOLVER = Weapon("revolver", Kind.FIREARM, bonus=1, strength=4, base_damage=1, range=20)
PISTOL = Weapon("pistola", Kind.FIREARM, strength=3, base_damage=1, range=20, repeats=True)
MACHINE_GUN = Weapon("mitra", Kind.FIREARM, base_damage=1, range=30, repeats=True, bursts=True)
RIFLE = Weapon("fucile", Kind.FIREARM, bonus=1, strength=5, base_damage=2, range=80)
KNIFE = Weapon("coltello", base_damage=1)
MACHETE = Weapon("machete", base_damage=2)
DART = Weapon("dardo avvelenato", Kind.THROWN, poison=VENOM)
WEAPONS = (REVOLVER, PISTOL, MACHINE_GUN, RIFLE, KNIFE, MACHETE, DART)

JOHN = Character("John", dexterity=4, strength=3, constitution=12, weapons=(REVOLVER, KNIFE))
MALCOM = Character(
    "Malcom", dexterity=2, strength=4, constitution=14, protection=1, weapons=(MACHETE, PISTOL)
)
