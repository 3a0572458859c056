"""Styles and skills, as a player types them."""

import re
from collections.abc import Iterable

from nos_rules import RulesError
from nos_rules.errors import quoted
from nos_rules.explain import signed
from nos_rules.hell_dawn import Modifier

MAX_MODIFIERS_TEXT = 400
_MODIFIER = re.compile(r"(.+?) ?([-+−]) ?([0-9]{1,3})(?: (ac|forza))?", re.IGNORECASE)


def read_modifiers(text: str) -> tuple[Modifier, ...]:
    """Named modifiers, typed as «karate +1, furia +2 Forza». They go to the AC by default."""
    if len(text) > MAX_MODIFIERS_TEXT:
        raise RulesError(f"Modificatori: al massimo {MAX_MODIFIERS_TEXT} caratteri.")
    modifiers = []
    for item in filter(None, (" ".join(each.split()) for each in text.split(","))):
        if not (match := _MODIFIER.fullmatch(item)):
            raise RulesError(f"{quoted(item)}: scrivi un nome e un valore, come «karate +1».")
        value = int(match[3]) * (1 if match[2] == "+" else -1)
        to_strength = (match[4] or "").lower() == "forza"
        modifiers.append(Modifier(match[1], value * (not to_strength), value * to_strength))
    return tuple(modifiers)


def read_defence(text: str) -> tuple[Modifier, ...]:
    """Named modifiers of a defender, to whom Forza is of no use."""
    modifiers = read_modifiers(text)
    if any(each.strength for each in modifiers):
        raise RulesError("In difesa contano solo i modificatori all'AC.")
    return modifiers


def modifiers_text(modifiers: Iterable[Modifier]) -> str:
    """What to type to get these modifiers."""
    items = []
    for each in modifiers:
        items += [f"{each.name} {signed(each.ac)}"] * bool(each.ac)
        items += [f"{each.name} {signed(each.strength)} Forza"] * bool(each.strength)
    return ", ".join(items)
