"""One duel under two editions, or along a range of values."""

from collections.abc import Iterable
from dataclasses import fields, replace
from itertools import islice
from typing import Any

from nos_rules.comparison import Comparison, Measures, Sweep
from nos_rules.errors import RulesError, as_python, one_of
from nos_rules.fields import declared
from nos_rules.hell_dawn.characters import Character
from nos_rules.hell_dawn.duel import duel_odds
from nos_rules.hell_dawn.settings import DEFAULT, Settings

MAX_VALUES = 100
SCORES = [each.name for each in fields(Character) if each.type is int]


def _measures(one: Character, other: Character, settings: Settings) -> Measures:
    odds = duel_odds(one, other, settings)
    return Measures(odds.win, odds.mean_turns, odds.constitution_lost)


def compare(
    one: Character, other: Character, mine: Settings, book: Settings = DEFAULT
) -> Comparison:
    """The exact duel under my rules and under the book's, side by side.

    >>> john, malcom = Character("John", dexterity=4), Character("Malcom", dexterity=2)
    >>> compare(john, malcom, Settings(hit_threshold=10)).rounds > 0
    True

    Returns:
        `.book` and `.mine`, each with `.win`, `.rounds` (the game's turns) and `.hp_lost` (the
            Costituzione that `one` loses); and under those three names, mine less the book's.
    """
    return Comparison(
        _measures(one, other, Settings.of(book)), _measures(one, other, Settings.of(mine))
    )


def sweep(
    one: Character,
    other: Character,
    name: str,
    values: Iterable[Any],
    settings: Settings = DEFAULT,
) -> Sweep:
    """The exact duel for each value of one setting or score.

    >>> list(sweep(Character("John"), Character("Malcom"), "foe_dexterity", [2, 3]).points)
    [2, 3]

    Args:
        one: Whose odds these are.
        other: The foe.
        name: A field of `Settings`, or a number of `Character`: with "foe_" before it, the foe's.
        values: Up to 100.
        settings: The house rules for everything else.

    Returns:
        `.points`, the measures of `compare` for each value; `.to_frame()` has a row for each.
    """
    rules = settings.declared()
    name = one_of("Valore da variare", name, [*rules, *SCORES, *(f"foe_{s}" for s in SCORES)])
    tried = [as_python(value) for value in islice(values, MAX_VALUES + 1)]
    if not 0 < len(tried) <= MAX_VALUES:
        raise RulesError(f"Servono da 1 a {MAX_VALUES} valori da provare.")
    field = name.removeprefix("foe_")
    given: list[Any] = [one, other, settings]
    varies = 2 if name in rules else int(name != field)
    label = (
        rules[name].label
        if varies == 2
        else f"{declared(Character)[field].label} di {given[varies].name}"
    )
    points, original = {}, given[varies]
    for value in tried:
        given[varies] = replace(original, **{field: value})
        points[value] = _measures(*given)
    return Sweep(label, points)
