"""A quick way to describe a creature, for a rule that needs only one or two of its numbers."""

from typing import Any

from nos_rules.nos import Combatant


def creature(name: str, hp: int = 1, armor_class: int = 10, **sheet: Any) -> Combatant:
    """A creature that is average in whatever the rule at hand does not look at."""
    return Combatant(name, hp, armor_class, **sheet)
