"""The house rules in force. The book's text follows `edition()`, and its widgets `current()`."""

import io
from collections.abc import Callable

from nos_rules import RulesError
from nos_rules.files import File
from nos_rules.house_rules import HouseRules, read_house_rules, write_house_rules
from nos_widgets import store
from nos_widgets.edition import edition as this_edition
from nos_widgets.store import Record, RecordKind

KEY = RecordKind.HOUSE_RULES, "della-casa"


def read_file(path: File) -> HouseRules:
    """The house rules in a file; a refusal says that it is about them."""
    try:
        return read_house_rules(path, edition())
    except RulesError as error:
        raise RulesError(f"Regole della casa non valide. {error}") from None


def edition() -> HouseRules:
    """The rules of this edition of the book."""
    return this_edition().rules


def saved() -> HouseRules | None:
    """The reader's own rules, if they have saved any."""
    kept = store.current().get(*KEY)
    return read_file(io.StringIO(kept.checked_text())) if kept else None


def current() -> HouseRules:
    """The reader's own rules, or else the edition's."""
    try:
        own = saved()
    except RulesError:  # `problem` reports it; it must not take every page down
        own = None
    return own or edition()


def problem() -> str:
    """A warning, for every tool to show, while the reader's own rules cannot be read."""
    try:
        saved()
    except RulesError as error:
        return f"Non riesco a leggere le tue regole, quindi valgono quelle del libro. {error}"
    return ""


def save(rules: HouseRules, done: Callable[[store.StoreError | None], None]) -> None:
    """Make these the reader's rules. The edition's own are not pinned, so they follow the book."""
    kept = store.current()
    with kept.together():
        if problem() and (unreadable := kept.get(*KEY)):
            kept.put(unreadable.set_aside())
        kept.write({KEY: None if rules == edition() else record(write_house_rules(rules))}, done)


def record(file: str) -> Record:
    """House rules are stored as the text of their file."""
    return Record(*KEY, file, "Regole della casa")
