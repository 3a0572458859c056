"""Plain creatures for the tests of single rules: each test names only what matters to it."""

from nos_rules import nos


def someone(name="Ada", hp=20, armor_class=14, **sheet):
    return nos.Combatant(name, hp, armor_class, **sheet)


def armed(damage="1d8", weapon=None, **sheet):
    return someone(weapon=nos.Weapon("spada", damage, **(weapon or {})), **sheet)


def score(modifier):
    """A score that gives this modifier under the usual rules."""
    return 10 + 2 * modifier
