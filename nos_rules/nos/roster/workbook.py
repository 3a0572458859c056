"""An xlsx workbook as numbered rows of text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from nos_rules.errors import RulesError
from nos_rules.files import size_text
from nos_rules.nos.roster.cells import UNCALCULATED
from nos_rules.nos.roster.sheets import MAX_COLUMNS, Sheet, filled

MAX_UNPACKED = 10_000_000
MAX_ELEMENTS = 250_000  # of XML: a cell takes two or three
MAX_SHEETS = 30
_LAST_ROW = 1_048_576  # Excel's own

OTHER_FORMAT = "Leggo solo file CSV e xlsx senza password: salvalo in uno di questi formati."


def workbook_sheets(data: bytes) -> list[Sheet]:
    """The sheets that a reader of the workbook sees."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and add-ons that we skip
            has_formulas = _inspect(data)
            values = _visible_sheets(data, data_only=True)
            formulas = _visible_sheets(data, data_only=False) if has_formulas else values
            pairs = zip(values, formulas, strict=True)
            return [Sheet(filled(_rows(sheet, twin)), sheet.title) for sheet, twin in pairs]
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


def _rows(sheet: Any, twin: Any) -> Iterator[list[str]]:
    """The texts of a sheet. Its twin holds the formulas."""
    rows = (
        ((row, row) for row in sheet.rows)
        if twin is sheet
        else zip(sheet.rows, twin.rows, strict=True)
    )
    for cells, formulas in islice(rows, _LAST_ROW):
        texts = list(map(_text, cells[:MAX_COLUMNS], formulas)) if cells else []
        if len(cells) > MAX_COLUMNS and cells[-1].value is not None:
            texts.append("…")  # enough for the limit to be noticed
        yield texts


def _text(cell: Any, formula: Any) -> str:
    value = cell.value
    if value is None:
        return UNCALCULATED if formula.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, bool):
        return "sì" if value else "no"
    if isinstance(value, int | float):  # as Excel shows it: 15 digits, and a plus if so formatted
        return format(value, "+.15g" if cell.number_format.lstrip('\\"')[:1] == "+" else ".15g")
    return str(value)
