"""What any game's fight needs: commands, questions, events, history and saves.

A game supplies a `State`, the `Command`s and `Step`s that change it in a `Transaction`, and the
schema of its file; `Fight` is what it offers to widgets, scripts and automatic players.
"""

from nos_rules.core.actions import Action
from nos_rules.core.fight import Fight
from nos_rules.core.messages import NOTE, ROLL, Call, Event, Question
from nos_rules.core.saves import SaveFormat
from nos_rules.core.steps import Ask, Command, Roll, Rolled, State, Step, Transaction

__all__ = [
    "NOTE",
    "ROLL",
    "Action",
    "Ask",
    "Call",
    "Command",
    "Event",
    "Fight",
    "Question",
    "Roll",
    "Rolled",
    "SaveFormat",
    "State",
    "Step",
    "Transaction",
]
