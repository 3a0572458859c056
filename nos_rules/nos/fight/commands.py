"""All that a NOS fight can be told. Creatures are named by their names."""

from nos_rules.core import Roll
from nos_rules.nos.fight.approach import Ambush, React, Surprise, Talk
from nos_rules.nos.fight.approach import Approach as Approach
from nos_rules.nos.fight.arrivals import Configure, Join, NextEncounter, Remove
from nos_rules.nos.fight.attacks import Deflect
from nos_rules.nos.fight.corrections import Affect, Heal, Hurt, Overrule
from nos_rules.nos.fight.declarations import Declare, DeclareAll
from nos_rules.nos.fight.free_actions import Free
from nos_rules.nos.fight.items import PickUp
from nos_rules.nos.fight.morale import CallMorale, GiveUp
from nos_rules.nos.fight.plan import Deed, Plan
from nos_rules.nos.fight.recovery import Capture, Finish, FirstAid, Rest, Wait
from nos_rules.nos.fight.rounds import Begin, End, Proceed
from nos_rules.nos.fight.state import Options

__all__ = [
    "Affect",
    "Ambush",
    "Begin",
    "CallMorale",
    "Capture",
    "Configure",
    "Declare",
    "DeclareAll",
    "Deed",
    "Deflect",
    "End",
    "Finish",
    "FirstAid",
    "Free",
    "GiveUp",
    "Heal",
    "Hurt",
    "Join",
    "NextEncounter",
    "Options",
    "Overrule",
    "PickUp",
    "Plan",
    "Proceed",
    "React",
    "Remove",
    "Rest",
    "Roll",
    "Surprise",
    "Talk",
    "Wait",
]
