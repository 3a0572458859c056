"""What a Hell Dawn fight can be told.

An action is that of whoever has the turn. A correction may come whenever no action is waiting for
dice; `Fight.choices()` does not list corrections.
"""

from nos_rules.core import Roll
from nos_rules.hell_dawn.fight.actions import (
    Aim,
    Draw,
    Improvise,
    Move,
    Pass,
    Pin,
    Reload,
    Stalk,
    Strike,
)
from nos_rules.hell_dawn.fight.attacking import Report
from nos_rules.hell_dawn.fight.corrections import (
    Affect,
    Correct,
    EndEffect,
    GiveTurn,
    Join,
    Leave,
    MoveUp,
    Rewrite,
    SetRounds,
    SetVisibility,
    Skip,
)
from nos_rules.hell_dawn.fight.turns import Begin, RollInitiative

__all__ = [
    "Affect",
    "Aim",
    "Begin",
    "Correct",
    "Draw",
    "EndEffect",
    "GiveTurn",
    "Improvise",
    "Join",
    "Leave",
    "Move",
    "MoveUp",
    "Pass",
    "Pin",
    "Reload",
    "Report",
    "Rewrite",
    "Roll",
    "RollInitiative",
    "SetRounds",
    "SetVisibility",
    "Skip",
    "Stalk",
    "Strike",
]
