"""A whole NOS encounter as a value: `step(fight, command, source)` gives the next one.

>>> from nos_rules import dice, nos
>>> from nos_rules.nos.fight import commands
>>> fight, source = Fight(), dice.Typed("9 4")  # the two rolls for initiative
>>> for command in (
...     commands.Join([nos.Combatant("Ada", 20, 14)]),
...     commands.Join([nos.Combatant("Orco", 20, 14)], nos.Side.FOES),
...     commands.Begin(),
... ):
...     fight, explanations = step(fight, command, source)
>>> fight.question.text
'Che cosa fa Ada?'
"""

from nos_rules.files import File
from nos_rules.nos.fight import commands
from nos_rules.nos.fight.autoplay import Played, play_fight
from nos_rules.nos.fight.engine import step
from nos_rules.nos.fight.plan import Deed, Effect, Plan
from nos_rules.nos.fight.state import Fight, Options
from nos_rules.saves import SaveFormat

SAVES = SaveFormat("NOS", Fight)
"""Reads and writes the file of a fight, with its history and its house rules."""


def read_fight(file: File) -> Played:
    """A fight downloaded from the game master's table, up to the step that it had reached."""
    history = SAVES.read(file)
    return Played(history.state, history.log)


__all__ = [
    "SAVES",
    "Deed",
    "Effect",
    "Fight",
    "Options",
    "Plan",
    "Played",
    "commands",
    "play_fight",
    "read_fight",
    "step",
]
