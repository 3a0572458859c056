"""The characters of these tests, and short ways to make them attack and fight."""

from dataclasses import replace

from nos_rules.dice import Typed
from nos_rules.hell_dawn import Attack, Character, Hand, Kind, Poison, Target, Weapon, blows
from nos_rules.hell_dawn.characters import BARE_HANDS
from nos_rules.hell_dawn.fight import Command, Fight, Verb, declare, join, roll_due
from nos_rules.hell_dawn.fight.overrule import start_in_order

VENOM = Poison("cicuta", strength=6, base_damage=1, turns=3)
GUN = Weapon("pistola", Kind.FIREARM, bonus=1, strength=6, range=20, repeats=True, bursts=True)
SPARE = Weapon("revolver", Kind.FIREARM, strength=5, range=10)
SWORD = Weapon("spada", base_damage=2)
KNIFE = Weapon("coltello")
DART = Weapon("dardo", Kind.THROWN, poison=VENOM)
FIST = BARE_HANDS
ANN = Character("Ann", dexterity=5, strength=3, constitution=30, weapons=(GUN, SPARE, SWORD, DART))
BOB = Character("Bob", dexterity=2, strength=4, constitution=30, weapons=(SWORD, KNIFE))
CY = Character("Cy", constitution=30)


def attack(*weapons, by=ANN, at=BOB, pulls=1, target=None, **how):
    hands = tuple(Hand(weapon, pulls) for weapon in weapons or (FIST,))
    return Attack(by, (Target(at, **(target or {})),), hands, **how)


def acs(*weapons, **how):
    return [blow.ac.total for blow in blows(attack(*weapons, **how))]


def blow(*weapons, **how):
    (only,) = blows(attack(*weapons, **how))
    return only


def begun(*characters, **state):
    fight = Fight()
    for character in characters or (ANN, BOB):
        fight, _ = join(fight, character)
    return replace(start_in_order(fight)[0], **state)


def waiting(*characters):
    """A fight whose initiative is due."""
    fight = Fight()
    for character in characters:
        fight, _ = join(fight, character)
    return declare(fight, Command(Verb.INITIATIVE))[0]


def rolled(fight, dice):
    source = Typed(dice)
    fight, _ = roll_due(fight, source)
    assert not source.unused
    return fight


def do(fight, what, dice="", **details):
    """Play a verb or an attack to its end, on exactly these dice."""
    if isinstance(what, Attack):
        what, details = Verb.ATTACK, {"attack": what, **details}
    fight, _ = declare(fight, Command(what, **details))
    fight = rolled(fight, dice) if dice else fight
    assert not fight.pending
    return fight


def health(fight, name):
    fighter = fight.fighter(name)
    return fighter.constitution, fighter.debilitating
