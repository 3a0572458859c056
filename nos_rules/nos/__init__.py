"""*Nell'oscuro sotterraneo*: rules N01 to N20, their exact odds, and whole fights.

A rule that needs dice takes a `source`: `dice.Seeded(1)` rolls them, and `dice.Typed("13 5")` takes
real ones in order. `settings` are the house rules: a `Settings`, or `read_house_rules(file).nos`.
An enum may be given as its Italian word. FOR, DES, COS and CAR stand for modifiers, but arguments
and sheets hold scores.

An *explanation* prints as one Italian line. It has the `terms` of a sum, their `total`, the
`verdict`, and the `rulings` of ours on which it rests.

`samples` holds `WEAPONS`, `ARMORS`, `ADVENTURERS`, `HIRELINGS` and `MONSTERS` by Italian name,
as in `samples.MONSTERS["Goblin"].copies(6)`. They are ours: the original has none.
"""

from nos_rules.exports import public_names
from nos_rules.nos.settings import Settings
from nos_rules.replacement import offer

__all__, __getattr__, __dir__ = public_names(__name__)  # listed in __init__.pyi
offer(Settings, f"{__name__}.replaceable")
