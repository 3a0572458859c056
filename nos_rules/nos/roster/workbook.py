"""An xlsx workbook as numbered rows of text."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import repeat
from typing import Any

from nos_rules.errors import RulesError
from nos_rules.files import size_text
from nos_rules.nos.roster.cells import UNCALCULATED
from nos_rules.nos.roster.sheets import MAX_COLUMNS, Row, Sheet, filled

MAX_UNPACKED = 10_000_000
MAX_ELEMENTS = 250_000  # of XML: a cell takes two or three
MAX_SHEETS = 30

_MERGE = re.compile(r'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')

OTHER_FORMAT = "Leggo solo file CSV e xlsx senza password: salvalo in uno di questi formati."


class _Budget:
    """A few bytes can place a cell far away, and openpyxl walks through all that lies before it."""

    places = 2_000_000

    def spend(self, places: int) -> None:
        self.places -= places
        if self.places < 0:
            raise RulesError(
                "Il file xlsx ha troppe righe o troppe celle vuote: copia la tabella in uno nuovo."
            )


def workbook_sheets(data: bytes) -> list[Sheet]:
    """The sheets that a reader of the workbook sees."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and add-ons that we skip
            has_formulas = _inspect(data)
            values = _visible_sheets(data, data_only=True)
            formulas = _visible_sheets(data, data_only=False) if has_formulas else values
            budget = _Budget()
            return [
                Sheet(_unmerged(filled(_rows(sheet, twin, budget)), sheet), sheet.title)
                for sheet, twin in zip(values, formulas, strict=True)
            ]
    except (RulesError, ImportError):
        raise
    except Exception as error:  # zipfile and openpyxl raise a dozen kinds on a damaged file
        raise RulesError("Il file xlsx è incompleto o danneggiato: salvalo di nuovo.") from error


def _inspect(data: bytes) -> bool:
    """Refuse what would take too long to open, and say whether it has formulas."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if not any(part.filename.startswith("xl/workbook.xml") for part in parts):
            raise RulesError(OTHER_FORMAT)
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            limit = size_text(MAX_UNPACKED)
            raise RulesError(f"Il file xlsx è troppo grande: decompresso, il limite è di {limit}.")
        xml = b"".join(archive.open(part).read(part.file_size) for part in parts)
    if b"<!ENTITY" in xml or xml.count(b"<") - xml.count(b"</") > MAX_ELEMENTS:
        raise RulesError(
            f"Il file xlsx ha troppe celle o troppi stili (il limite è di {MAX_ELEMENTS} "
            "elementi): copia la tabella in un file nuovo."
        )
    if xml.count(b"<sheet ") > MAX_SHEETS:
        raise RulesError(f"Il file xlsx ha troppi fogli: il limite è di {MAX_SHEETS}.")
    return b"</f>" in xml or b":f>" in xml


def _visible_sheets(data: bytes, data_only: bool) -> list[Any]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=data_only, keep_links=False)
    sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs state them wrongly
    return sheets


def _rows(sheet: Any, twin: Any, budget: _Budget) -> Iterator[list[str]]:
    """The texts of a sheet. Its twin holds the formulas."""
    alone = twin is sheet
    for cells, formulas in zip(sheet.rows, repeat(()) if alone else twin.rows, strict=False):
        budget.spend(len(cells) + 1)
        texts = list(map(_text, cells[:MAX_COLUMNS], formulas or cells)) if cells else []
        if any(cell.value is not None for cell in cells[MAX_COLUMNS:]):
            texts.append("…")  # enough for the limit to be noticed
        yield texts


def _unmerged(rows: list[Row], sheet: Any) -> list[Row]:
    """A cell merged downwards holds its value for each of its rows, not only for the first."""
    from openpyxl.utils import column_index_from_string

    # openpyxl's own reading of merges makes a cell for every place that they cover.
    with sheet.parent._archive.open(sheet._worksheet_path) as part:
        merges = _MERGE.findall(part.read().decode("utf-8", "replace"))
    numbers = [number for number, _ in rows]
    taken: set[tuple[int, int]] = set()
    for letters, top, bottom in merges:
        column = column_index_from_string(letters) - 1
        first, stop = bisect_left(numbers, int(top)), bisect_right(numbers, int(bottom))
        if first == stop or numbers[first] != int(top) or column >= len(rows[first][1]):
            continue
        for number, cells in rows[first + 1 : stop]:
            if (number, column) in taken:
                raise ValueError("merged cells overlap")
            taken.add((number, column))
            cells += [""] * (column + 1 - len(cells))
            cells[column] = rows[first][1][column]
    return rows


def _text(cell: Any, formula: Any) -> str:
    value = cell.value
    if value is None:
        return UNCALCULATED if formula.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, bool):
        return "sì" if value else "no"
    if isinstance(value, int | float):  # as Excel shows it: 15 digits, and a plus if so formatted
        return format(value, "+.15g" if cell.number_format.lstrip('\\"')[:1] == "+" else ".15g")
    return str(value)
