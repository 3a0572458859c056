"""The slips in an `edizione.py` that Python itself lets pass."""

import ast
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import SequenceMatcher
from typing import Any

from nos_rules import RulesError, hell_dawn, nos
from nos_rules.house_rules import HouseRules

ALIKE = 0.7  # "NOME" is, to "NAME"
ROUNDS = 8  # of a trial fight


def misnamed(names: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each name that holds what the edition would read under another, with that other."""
    for name, value in names.items():
        if (wanted := _name_for(name, value)) and wanted not in names:
            yield name, wanted


def _name_for(name: str, value: object) -> str:
    for wanted, kind in ("NOS", nos.Settings), ("HELL_DAWN", hell_dawn.Settings):
        if isinstance(value, kind) and value != kind():
            return wanted
    first = value[0] if isinstance(value, list | tuple) and value else None
    if isinstance(first, nos.Weapon | hell_dawn.Weapon):
        return "WEAPONS"
    wanted = "NAME" if isinstance(value, str) else "LEAVE_OUT" * isinstance(first, str)
    is_alike = SequenceMatcher(None, name.upper(), wanted).ratio() > ALIKE
    return wanted if is_alike and not name.startswith("_") else ""


def discarded(text: str) -> Iterator[tuple[int, str]]:
    """The line and the name of each `with_…` whose result is not kept."""
    for line in ast.parse(text).body:
        match line:
            case ast.Expr(ast.Call(ast.Attribute(attr=name))) if name.startswith("with_"):
                yield line.lineno, name


def failures(rules: HouseRules) -> Iterator[RulesError]:
    """What goes wrong in a short fight with the edition's code, and in one for each action."""
    for play, settings in (_nos_fight, rules.nos), (_hell_dawn_fight, rules.hell_dawn):
        forced = (replace(settings, actions=(_preferred(each),)) for each in settings.actions)
        for each in (settings, *forced) if settings.replaced or settings.actions else ():
            try:
                play(each)
            except RulesError as error:
                yield error


def _preferred(action: Any) -> Any:
    """The action, as one that the automatic player takes in the second round."""
    return type(action.__name__, (action,), {"preferred": lambda self, turn: turn.round == 2})


def _nos_fight(settings: Any) -> None:
    party, foes = nos.samples.ADVENTURERS.values(), nos.samples.MONSTERS["Orco"].copies(3)
    nos.play_fight([*party], foes, seed=1, settings=settings, deflection=True, max_rounds=ROUNDS)


def _hell_dawn_fight(settings: Any) -> None:
    from nos_rules.hell_dawn.samples import JOHN, MALCOM

    fight = hell_dawn.Fight.start([JOHN], [MALCOM], seed=1, settings=settings)
    while not fight.over and fight.round <= ROUNDS:
        fight = fight.do(fight.choices()[0])
