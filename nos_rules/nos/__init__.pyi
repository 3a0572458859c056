# The public names. `nos_rules.exports` imports each one when it is first used.
from nos_rules.nos import samples
from nos_rules.nos.attack import (
    Attack,
    Stance,
    attack_modifiers,
    roll_attack,
    roll_damage,
    roll_to_hit,
)
from nos_rules.nos.checks import modifier, roll_check
from nos_rules.nos.combatant import Combatant, Role, Side, Temperament
from nos_rules.nos.deflection import deflect
from nos_rules.nos.effects import resolve_effect
from nos_rules.nos.equipment import Gear, Item, Weapon, improvised_weapon
from nos_rules.nos.fight import Action, Fight, commands, play_fight, read_fight
from nos_rules.nos.health import Health, bandage, dying_minute, heal, rest, wound
from nos_rules.nos.lab.comparisons import compare, sweep
from nos_rules.nos.lab.delve import Stage, simulate_delve
from nos_rules.nos.lab.duel import duel_odds
from nos_rules.nos.lab.sensitivity import sensitivity
from nos_rules.nos.lab.simulation import simulate
from nos_rules.nos.lab.stance import best_stance
from nos_rules.nos.lab.survival import survival_odds
from nos_rules.nos.lab.verdict import verdict
from nos_rules.nos.morale import morale_score, roll_morale
from nos_rules.nos.odds import attack_odds
from nos_rules.nos.reaction import reaction_odds, roll_dialectic, roll_reaction
from nos_rules.nos.roster.read import read_roster
from nos_rules.nos.roster.write import roster_csv, roster_frame, roster_xlsx
from nos_rules.nos.settings import Settings
from nos_rules.nos.spells import Effect, Spell
from nos_rules.nos.stat_blocks import read_stat_blocks
from nos_rules.nos.surprise import roll_perception, roll_stealth
from nos_rules.nos.tactics import Tactics
from nos_rules.nos.timing import acting_order, roll_initiative

__all__ = [
    "Action",
    "Attack",
    "Combatant",
    "Effect",
    "Fight",
    "Gear",
    "Health",
    "Item",
    "Role",
    "Settings",
    "Side",
    "Spell",
    "Stage",
    "Stance",
    "Tactics",
    "Temperament",
    "Weapon",
    "acting_order",
    "attack_modifiers",
    "attack_odds",
    "bandage",
    "best_stance",
    "commands",
    "compare",
    "deflect",
    "duel_odds",
    "dying_minute",
    "heal",
    "improvised_weapon",
    "modifier",
    "morale_score",
    "play_fight",
    "reaction_odds",
    "read_fight",
    "read_roster",
    "read_stat_blocks",
    "resolve_effect",
    "rest",
    "roll_attack",
    "roll_check",
    "roll_damage",
    "roll_dialectic",
    "roll_initiative",
    "roll_morale",
    "roll_perception",
    "roll_reaction",
    "roll_stealth",
    "roll_to_hit",
    "roster_csv",
    "roster_frame",
    "roster_xlsx",
    "samples",
    "sensitivity",
    "simulate",
    "simulate_delve",
    "survival_odds",
    "sweep",
    "verdict",
    "wound",
]
