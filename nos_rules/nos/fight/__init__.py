"""A whole NOS encounter, on `nos_rules.core`.

`public.py` is `Fight`; `state.py`, `fighter.py` and `plan.py` are its data. Each topic's module
holds its commands and its steps, which work on a `Transaction`; `rounds.py` is the place to start.
`actions.py` declares the actions.
`schema.py` is its file, and `format_1.py` reads the first release's.
"""

from nos_rules.nos.durations import ActiveEffect
from nos_rules.nos.fight import actions, commands
from nos_rules.nos.fight.action import Action
from nos_rules.nos.fight.autoplay import Played, play_fight, read_fight
from nos_rules.nos.fight.fighter import Fighter, Standing, TurnState
from nos_rules.nos.fight.plan import Deed, Plan
from nos_rules.nos.fight.public import Fight
from nos_rules.nos.fight.state import EventKind, Options, Phase, Topic

__all__ = [
    "Action",
    "ActiveEffect",
    "Deed",
    "EventKind",
    "Fight",
    "Fighter",
    "Options",
    "Phase",
    "Plan",
    "Played",
    "Standing",
    "Topic",
    "TurnState",
    "actions",
    "commands",
    "play_fight",
    "read_fight",
]
