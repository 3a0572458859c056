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

from nos_rules.nos.fight import commands
from nos_rules.nos.fight.autoplay import Played, play
from nos_rules.nos.fight.engine import step
from nos_rules.nos.fight.plan import Deed, Effect, Plan
from nos_rules.nos.fight.state import Fight, Options
from nos_rules.saves import SaveFormat

SAVES = SaveFormat("NOS", Fight)
"""Reads and writes the file of a fight, with its history and its house rules."""

__all__ = [
    "SAVES",
    "Deed",
    "Effect",
    "Fight",
    "Options",
    "Plan",
    "Played",
    "commands",
    "play",
    "step",
]
