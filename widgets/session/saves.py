"""A fight as a record: a line of notes for the tool that plays it, then the file that it saves."""

import io
import json
import re
from contextlib import suppress
from importlib import import_module
from typing import Any

from nos_rules import RulesError
from nos_rules.core import Fight
from nos_rules.core.saves import heading
from nos_rules.data import parse_json
from nos_widgets.store import Record


def record(kind: str, id: str, file: str, place: int, notes: Any = None) -> Record:
    """Named for the list of saved fights, which leaves out one with nothing in it."""
    text = f"{json.dumps(notes)}\n{file}"
    try:
        title, date, step = heading(file)
    except RulesError:
        return Record(kind, id, text, "Salvataggio illeggibile", place=place)
    date = re.sub(r"(\d+)-(\d+)-(\d+)", r"\3/\2/\1", date)
    return Record(kind, id, text, title, f"passo {step} · {date}", place)


def opened(game: type[Fight[Any]], record: Record, settings: Any = None) -> tuple[Any, Any]:
    """The fight in a record, and the notes."""
    notes, _, file = record.checked_text().partition("\n")
    return game.open(io.StringIO(file), settings), parse_json(notes)


def includes(one: Record, other: Record) -> bool:
    """Whether undo and redo reach, in one version of a fight, every step of another."""
    game = import_module(f"nos_rules.{one.kind.removeprefix('scontro-').replace('-', '_')}").Fight
    with suppress(RulesError):
        return bool(opened(game, one)[0].includes(opened(game, other)[0]))
    return False
