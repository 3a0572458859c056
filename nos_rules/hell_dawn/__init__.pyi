# The public names. `nos_rules.exports` imports each one when it is first used.
from nos_rules.hell_dawn.announce import chat_line
from nos_rules.hell_dawn.attack import Attack, Hand, Manoeuvre, Target
from nos_rules.hell_dawn.base import (
    BaseSystem,
    Condition,
    DamageRoll,
    Harm,
    HitRoll,
    roll_damage,
    roll_to_hit,
)
from nos_rules.hell_dawn.blow import Blow, blows, shot_ac
from nos_rules.hell_dawn.characters import (
    Character,
    Kind,
    Modifier,
    Poison,
    Size,
    Weapon,
    build_character,
)
from nos_rules.hell_dawn.chat import read_rolls
from nos_rules.hell_dawn.circumstances import Circumstances, Cover, Height, Speed
from nos_rules.hell_dawn.comparisons import compare, sweep
from nos_rules.hell_dawn.duel import duel_odds
from nos_rules.hell_dawn.fight import Action, EventKind, Fight, commands, play_fight
from nos_rules.hell_dawn.initiative import initiative_odds, roll_initiative
from nos_rules.hell_dawn.melee import pin_odds
from nos_rules.hell_dawn.poison import poison_odds
from nos_rules.hell_dawn.roster import characters_frame, read_characters
from nos_rules.hell_dawn.settings import Settings
from nos_rules.hell_dawn.stealth import unseen_odds
from nos_rules.hell_dawn.strike import blow_odds, roll_attack
from nos_rules.hell_dawn.visibility import Visibility

__all__ = [
    "Action",
    "Attack",
    "BaseSystem",
    "Blow",
    "Character",
    "Circumstances",
    "Condition",
    "Cover",
    "DamageRoll",
    "EventKind",
    "Fight",
    "Hand",
    "Harm",
    "Height",
    "HitRoll",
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
    "build_character",
    "characters_frame",
    "chat_line",
    "commands",
    "compare",
    "duel_odds",
    "initiative_odds",
    "pin_odds",
    "play_fight",
    "poison_odds",
    "read_characters",
    "read_rolls",
    "roll_attack",
    "roll_damage",
    "roll_initiative",
    "roll_to_hit",
    "shot_ac",
    "sweep",
    "unseen_odds",
]
