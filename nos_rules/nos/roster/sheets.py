"""A CSV file as numbered rows of text, and the limits that any roster file must keep to."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from nos_rules.errors import RulesError, as_python
from nos_rules.nos.roster import format_1
from nos_rules.nos.roster.cells import clean
from nos_rules.nos.roster.columns import column_of
from nos_rules.nos.roster.limits import AS_BESTIARY
from nos_rules.progress import Steps

MAX_COLUMNS = 200
HEADER_ROWS = 50  # the header must be among the first so many
ROWS_IN_A_STEP = 50
OPENING = "Apro il file…"

Row = tuple[int, list[str]]  # its number as a spreadsheet shows it, and its cells


@dataclass(frozen=True)
class Worksheet:
    """The rows of a table that hold anything. Only a workbook's sheets have a name."""

    rows: list[Row]
    name: str = ""
    migrated: list[str] = field(default_factory=list)  # a sentence for each old value that changed


def filled(rows: Iterable[list[str]], about: int, name: str = "") -> Steps[Worksheet]:
    """The rows that hold anything, cleaned and numbered. They are `about` so many in all."""
    sheet = Worksheet([], name)
    kept = sheet.rows
    for number, cells in enumerate(format_1.migrate(rows, sheet.migrated), 1):
        if not any(cells) or not "".join(cells).strip():
            continue
        if any(cells[MAX_COLUMNS:]):
            raise RulesError(f"Riga {number}: il limite è di {MAX_COLUMNS} colonne.")
        if len(kept) > AS_BESTIARY.most_rows:
            break  # whoever reads them refuses, naming its own limit
        if any(cleaned := [cell and clean(cell) for cell in cells[:MAX_COLUMNS]]):
            kept.append((number, cleaned))
        if not len(kept) % ROWS_IN_A_STEP:
            yield OPENING, len(kept) / max(about, len(kept), 1)
    return sheet


def frame_sheet(frame: Any) -> Steps[Worksheet]:
    """A pandas table. Its index counts as a column unless it just numbers the rows."""
    if frame.index.dtype.kind != "i" or any(frame.index.names):
        frame = frame.reset_index(names=None if any(frame.index.names) else "")
    values = frame.astype(object).where(frame.notna(), "").itertuples(index=False)
    rows = ([str(as_python(value)) for value in row] for row in (frame.columns, *values))
    return (yield from filled(rows, len(frame)))


def csv_sheet(text: str) -> Steps[Worksheet]:
    """The table in a text, split at whichever separator makes the best header."""
    text = re.sub(r"(?m)^```(?:csv)?$", "", text)  # as it comes when copied from a chat
    separator = max(";,\t|", key=lambda each: _known_columns(text, each))
    return (yield from filled(_rows(text, separator), text.count("\n")))


def _known_columns(text: str, separator: str) -> int:
    most = 0
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        for cells in islice(filter(any, rows), HEADER_ROWS):
            most = max(most, len({column_of(clean(c)) for c in cells[:MAX_COLUMNS]} - {None}))
    return most


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    # A quote that is never closed would swallow the rows below it: a last row shows whether it did.
    end = "\x1f"
    rows = csv.reader(io.StringIO(f"{text}\n{end}"), delimiter=separator, skipinitialspace=True)
    number = 1
    with suppress(csv.Error):  # a cell past the csv module's own limit
        for cells in rows:
            if cells == [end]:
                return
            if cells and cells[-1].endswith(end):
                break
            yield cells
            number += 1
    raise RulesError(f"Riga {number}: ci sono virgolette mai chiuse, o una cella troppo lunga.")
