"""The rules in force, in layers: the book, the edition's folder, then the reader's device."""

import io
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from nos_rules import RulesError
from nos_rules.errors import quoted
from nos_rules.files import File
from nos_rules.house_rules import (
    HouseRules,
    Values,
    read_house_rules,
    read_values,
    with_values,
    write_values,
)
from nos_rules.settings import values_over
from nos_widgets import rewritten, store
from nos_widgets.edition import edition as this_edition
from nos_widgets.games import GAMES
from nos_widgets.store import Record, RecordKind

KEY = RecordKind.HOUSE_RULES, "della-casa"
# Earlier releases stored every setting, each under a comment with its default of the time.
_NOT_CHOSEN = re.compile(r"^#.* Predefinito: (.+)\.\n(\w+) = \1$", re.M)

Done = Callable[[store.StoreError | None], None]


def read_file(path: File) -> HouseRules:
    """The house rules in a file, over the edition's; a refusal says that it is about them."""
    try:
        return read_house_rules(path, edition())
    except RulesError as error:
        raise RulesError(f"Regole della casa non valide. {error}") from None


def edition() -> HouseRules:
    """The rules of this edition of the book."""
    return this_edition().rules


def chosen() -> HouseRules:
    """The edition's rules, with the values that the reader has changed."""
    base = edition()
    with suppress(RulesError):  # `problem` reports it; it must not take every page down
        return with_values(base, values) if (values := _stored([])) else base
    return base


def current() -> HouseRules:
    """The rules in force: those `chosen`, with the functions that the reader uses everywhere."""
    return rewritten.applied(chosen())


def problem() -> str:
    """A warning, for every tool to show, while the reader's own rules cannot be read."""
    try:
        with_values(edition(), _stored([]))
    except RulesError as error:
        return f"Non riesco a leggere le tue regole, quindi valgono quelle del libro. {error}"
    return ""


def missing() -> list[str]:
    """A sentence for each thing that the reader's rules name, and that is not here."""
    strays: list[str] = []
    with suppress(RulesError):
        _stored(strays)
    lacked = (f"Questa edizione non ha la voce {quoted(key)}, che non conta." for key in strays)
    return [*lacked, *rewritten.faults()]


def _stored(strays: list[str]) -> Values:
    if not (kept := store.current().get(*KEY)):
        return {}
    # Where the edition's file has another value, going back to the default was a choice.
    filed = {key for values in this_edition().filed.values() for key in values}
    text = _NOT_CHOSEN.sub(lambda line: line[0] * (line[2] in filed), kept.checked_text())
    return read_values(io.StringIO(text), edition(), strays)


def save(rules: HouseRules, done: Done) -> None:
    """Make these the reader's values. Only changes are stored: the rest follows the book."""
    kept, base = store.current(), edition()
    values = {game.key: values_over(game.settings(rules), game.settings(base)) for game in GAMES}
    with kept.together():
        if problem() and (unreadable := kept.get(*KEY)):
            kept.put(unreadable.set_aside())
        kept.write({KEY: record(write_values(values)) if any(values.values()) else None}, done)


def change(game: str, done: Done, **values: Any) -> None:
    """Save new values for a game, on top of any that another tab has saved meanwhile."""
    store.current().catch_up()
    rules = chosen()
    save(replace(rules, **{game: replace(getattr(rules, game), **values)}), done)


def record(file: str) -> Record:
    """House rules are stored as the text of a file."""
    return Record(*KEY, file, "Regole della casa")
