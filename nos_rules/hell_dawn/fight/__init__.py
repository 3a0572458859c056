"""A Hell Dawn fight, on `nos_rules.core`.

`public.py` is `Fight`; `state.py` and `effects.py` are its data. Each topic's module holds its
commands and its steps, which work on a `Transaction`; `turns.py` is the place to start, and
`actions.py` declares the actions.
`schema.py` is its file, and `format_1.py` reads the first release's.
"""

from nos_rules.hell_dawn.fight import commands
from nos_rules.hell_dawn.fight.action import Action
from nos_rules.hell_dawn.fight.public import Fight, play_fight
from nos_rules.hell_dawn.fight.state import EventKind

__all__ = ["Action", "EventKind", "Fight", "commands", "play_fight"]
