"""The advanced combat rules of *Hell Dawn: London*.

The final AC and Forza of a blow follow the game's own rules. Whether it hits and what it does come
from a stand-in for the base system, which we could not find; such results say so.
"""

from nos_rules.hell_dawn.announce import chat_line
from nos_rules.hell_dawn.attack import Attack, Hand, Manoeuvre, Target
from nos_rules.hell_dawn.base import BaseSystem, Condition, Harm
from nos_rules.hell_dawn.blow import Blow, blows, shot_ac
from nos_rules.hell_dawn.characters import Character, Kind, Modifier, Poison, Size, Weapon
from nos_rules.hell_dawn.chat import read_rolls
from nos_rules.hell_dawn.circumstances import Circumstances, Cover, Height, Speed
from nos_rules.hell_dawn.duel import duel_odds
from nos_rules.hell_dawn.initiative import initiative_odds
from nos_rules.hell_dawn.melee import pin_odds
from nos_rules.hell_dawn.poison import poison_odds
from nos_rules.hell_dawn.settings import Settings
from nos_rules.hell_dawn.stealth import unseen_odds
from nos_rules.hell_dawn.strike import blow_odds
from nos_rules.hell_dawn.visibility import Visibility

__all__ = [
    "Attack",
    "BaseSystem",
    "Blow",
    "Character",
    "Circumstances",
    "Condition",
    "Cover",
    "Hand",
    "Harm",
    "Height",
    "Kind",
    "Manoeuvre",
    "Modifier",
    "Poison",
    "Settings",
    "Size",
    "Speed",
    "Target",
    "Visibility",
    "Weapon",
    "blow_odds",
    "blows",
    "chat_line",
    "duel_odds",
    "initiative_odds",
    "pin_odds",
    "poison_odds",
    "read_rolls",
    "shot_ac",
    "unseen_odds",
]
