"""A CSV file as numbered rows of text, and the limits that any roster file must keep to."""

import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from nos_rules.errors import RulesError
from nos_rules.nos.roster.cells import clean
from nos_rules.nos.roster.columns import column_of

MAX_BYTES = 2_000_000
MAX_ROWS = 2000  # that hold anything
MAX_COLUMNS = 200
HEADER_ROWS = 50  # the header must be among the first so many

Row = tuple[int, list[str]]  # its number as a spreadsheet shows it, and its cells


@dataclass(frozen=True)
class Sheet:
    """The rows of a table that hold anything. Only a workbook's sheets have a name."""

    rows: list[Row]
    name: str = ""


def filled(rows: Iterable[list[str]]) -> list[Row]:
    """The rows that hold anything, cleaned and numbered."""
    kept: list[Row] = []
    for number, cells in enumerate(rows, 1):
        if not any(cells) or not "".join(cells).strip():
            continue
        if any(cells[MAX_COLUMNS:]):
            raise RulesError(f"Riga {number}: il limite è di {MAX_COLUMNS} colonne.")
        if len(kept) == MAX_ROWS:
            raise RulesError(f"Il file ha troppe righe: il limite è di {MAX_ROWS}.")
        kept.append((number, [clean(cell) for cell in cells[:MAX_COLUMNS]]))
    return kept


def csv_sheet(text: str) -> Sheet:
    """The table in a text, split at whichever separator makes the best header."""
    separator = max(";,\t|", key=lambda each: _known_columns(text, each))
    return Sheet(filled(_rows(text, separator)))


def _known_columns(text: str, separator: str) -> int:
    most = 0
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        for cells in islice(filter(any, rows), HEADER_ROWS):
            most = max(most, len({column_of(clean(c)) for c in cells[:MAX_COLUMNS]} - {None}))
    return most


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    # A quote that is never closed would swallow the rows below it: a last row shows whether it did.
    end = "\ue000"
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
