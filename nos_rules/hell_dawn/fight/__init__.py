"""A fight played in a chat room. Each function takes a `Fight` and gives the next one.

>>> from nos_rules.hell_dawn import Character
>>> fight, _ = join(Fight(), Character("John", dexterity=4))
>>> fight, _ = join(fight, Character("Malcom", dexterity=2))
>>> fight, _ = declare(fight, Command(Verb.INITIATIVE))
>>> print(*progress(fight).calls, sep=", ")
John: §4 (iniziativa), Malcom: §2 (iniziativa)
>>> paste(fight, "Malcom lancia 1 su 2 John lancia 2 su 4").fight.actor.name
'John'
"""

from nos_rules.hell_dawn.fight.commands import Command, Verb
from nos_rules.hell_dawn.fight.flow import answer, declare, progress, report, roll_due
from nos_rules.hell_dawn.fight.overrule import join
from nos_rules.hell_dawn.fight.pasting import paste
from nos_rules.hell_dawn.fight.state import Fight
from nos_rules.saves import SaveFormat

SAVES = SaveFormat("Hell Dawn", Fight)

__all__ = [
    "SAVES",
    "Command",
    "Fight",
    "Verb",
    "answer",
    "declare",
    "join",
    "paste",
    "progress",
    "report",
    "roll_due",
]
