"""All that a NOS fight can be told. Creatures are named by their names."""

from nos_rules.core import Roll
from nos_rules.nos.fight.approach import Ambush, React, Surprise, Talk
from nos_rules.nos.fight.approach import Approach as Approach
from nos_rules.nos.fight.arrivals import Configure, Join, NextEncounter, Remove
from nos_rules.nos.fight.attacks import CallHit, Deflect, RollAttacks
from nos_rules.nos.fight.corrections import Affect, Heal, Hurt, Overrule
from nos_rules.nos.fight.declarations import Declare, DeclareAgain, DeclareAll
from nos_rules.nos.fight.free_actions import Free
from nos_rules.nos.fight.items import PickUp
from nos_rules.nos.fight.morale import CallMorale, GiveUp
from nos_rules.nos.fight.plan import Deed, Plan
from nos_rules.nos.fight.recovery import Capture, Finish, FirstAid, Rest, Wait
from nos_rules.nos.fight.rounds import Begin, End, Proceed
from nos_rules.nos.fight.spending import Spend, UseUp
from nos_rules.nos.fight.state import Options
from nos_rules.nos.fight.tracking import DeflectBlow, NextRound, NextTurn, Perform

__all__ = [
    "Affect",
    "Ambush",
    "Begin",
    "CallHit",
    "CallMorale",
    "Capture",
    "Configure",
    "Declare",
    "DeclareAgain",
    "DeclareAll",
    "Deed",
    "Deflect",
    "DeflectBlow",
    "End",
    "Finish",
    "FirstAid",
    "Free",
    "GiveUp",
    "Heal",
    "Hurt",
    "Join",
    "NextEncounter",
    "NextRound",
    "NextTurn",
    "Options",
    "Overrule",
    "Perform",
    "PickUp",
    "Plan",
    "Proceed",
    "React",
    "Remove",
    "Rest",
    "Roll",
    "RollAttacks",
    "Spend",
    "Surprise",
    "Talk",
    "UseUp",
    "Wait",
]
