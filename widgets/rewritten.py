"""A rule as a reader has rewritten it, and those that they use in the whole book.

Such a rule is two records: its code, which no backup carries, and its name among the house rules.
"""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache, wraps
from typing import Any

from nos_rules import RulesError, dice
from nos_rules.errors import quoted
from nos_rules.house_rules import HouseRules
from nos_rules.replacement import check_signature, guarded
from nos_widgets import contents, store
from nos_widgets.games import GAMES, Game
from nos_widgets.running import CodeError, Program
from nos_widgets.store import Record, RecordKind

Rule = Callable[..., Any]
_PREFIX = "riscritta-"


def may_run_code() -> bool:
    """Not under a plain `voila`, which may be serving the owner's machine to anyone."""
    return bool(contents.host()) or "VOILA_KERNEL_ID" not in os.environ


def compiled(book: Rule, text: str) -> Rule:
    """The text's function, which sees the names that the book's one sees."""
    name, program = book.__name__, Program(text)
    names = {key: value for key, value in book.__globals__.items() if key != name}
    program.run(names)
    if name not in names:
        raise CodeError(f"Manca la funzione «{name}»: il suo nome deve restare questo.")
    function = check_signature(book, names[name])

    @wraps(function)
    def located(*arguments: Any, **named: Any) -> Any:
        with program.watched(dice.MissingDice):
            return function(*arguments, **named)

    return guarded(book, located)


_compiled_once = lru_cache(maxsize=64)(compiled)  # or the rules in force would never be equal


def text_of(game: str, name: str) -> str:
    """The code that the reader uses everywhere for a rule, if any."""
    kept, id = store.current(), _id(game, name)
    code = kept.get(RecordKind.HOUSE_RULES, id) and kept.get(RecordKind.CODE, id)
    return code.text if code else ""


def use_everywhere(game: str, name: str, text: str, done: Callable[[Any], None]) -> None:
    """Put this code in a rule's place in the whole book; with no text, take it away."""
    id = _id(game, name)
    both = Record(RecordKind.CODE, id, text), Record(RecordKind.HOUSE_RULES, id, name, name, game)
    store.current().write({each.key: each if text else None for each in both}, done)


def applied(rules: HouseRules) -> HouseRules:
    """Some rules, with the reader's own functions in them."""
    for game, name, function in _functions():
        if callable(function):
            settings: Any = game.settings(rules).with_rules(**{name: function})
            rules = replace(rules, **{game.key: settings})
    return rules


def faults() -> list[str]:
    """A sentence for each of those functions that is not in force."""
    return [
        f"La tua versione di {quoted(name)} non è in uso. {fault}"
        for _, name, fault in _functions()
        if isinstance(fault, str)
    ]


def _functions() -> Iterator[tuple[Game, str, Rule | str]]:
    for each in store.current().summaries(RecordKind.HOUSE_RULES).values():
        for game in GAMES:
            if each.id == _id(game.key, each.name):
                yield game, each.name, _function(game, each.name)


def _function(game: Game, name: str) -> Rule | str:
    """The function, or why there is none."""
    book = game.settings(HouseRules()).replaceable().get(name)
    if not book or not (text := text_of(game.key, name)):
        return "Il suo codice non è su questo dispositivo: una copia dell'archivio non lo contiene."
    if os.environ.get("NOS_STOPPED") or not may_run_code():
        return "In questa pagina il tuo codice è fermo."
    try:
        return _compiled_once(book, text)
    except RulesError as error:
        return str(error)


def _id(game: str, name: str) -> str:
    return f"{_PREFIX}{game}-{name}"
