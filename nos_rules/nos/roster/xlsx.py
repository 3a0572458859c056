"""An Excel workbook, read by openpyxl."""

import io
import posixpath
import re
from collections.abc import Iterator, Mapping
from itertools import repeat
from typing import Any
from xml.etree import ElementTree

from nos_rules.errors import RulesError
from nos_rules.nos.roster import grid
from nos_rules.nos.roster.cells import UNCALCULATED
from nos_rules.nos.roster.sheets import MAX_COLUMNS

_STRICT = b"purl.oclc.org/ooxml/spreadsheetml"
_MERGE = re.compile(r'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):([A-Z]{1,3})([0-9]{1,7})"')


def grids(data: bytes, parts: Mapping[str, bytes]) -> Iterator[grid.Grid]:
    """Its visible sheets. `parts` is the unpacked archive."""
    if "xl/workbook.xml" not in parts:
        raise RulesError(grid.OTHER_FORMAT)
    if _STRICT in parts["xl/workbook.xml"]:
        raise RulesError(
            "Il file è nel formato «Strict Open XML», che non leggo: salvalo come "
            "«Cartella di lavoro di Excel (.xlsx)»."
        )
    sources = _sheet_sources(parts)
    grid.check_sheets(len(sources))
    has_formulas = any(b"</f>" in xml or b":f>" in xml for xml in sources.values())
    values = _visible_sheets(data, data_only=True)
    formulas = _visible_sheets(data, data_only=False) if has_formulas else values
    budget = grid.CellBudget()
    for sheet, twin in zip(values, formulas, strict=True):
        xml, rows = sources[sheet.title], _rows(sheet, twin, budget)
        yield grid.Grid(sheet.title, rows, xml.count(b"row>"), _merges(xml))


def _sheet_sources(parts: Mapping[str, bytes]) -> dict[str, bytes]:
    """The XML of each sheet, by its name."""
    links = ElementTree.fromstring(parts["xl/_rels/workbook.xml.rels"])
    paths = {link.get("Id"): posixpath.join("/xl", link.get("Target", "")) for link in links}
    return {
        sheet.get("name", ""): parts.get(posixpath.normpath(paths[value])[1:], b"")
        for sheet in ElementTree.fromstring(parts["xl/workbook.xml"]).iterfind("{*}sheets/*")
        for key, value in sheet.items()
        if key.endswith("}id") and value
    }


def _merges(xml: bytes) -> Iterator[grid.Merge]:
    """openpyxl reads merges only by making a cell for every place that they cover."""
    from openpyxl.utils import column_index_from_string

    for left, top, right, bottom in _MERGE.findall(xml.decode("utf-8", "replace")):
        columns = range(column_index_from_string(left) - 1, column_index_from_string(right))
        yield grid.Merge(range(int(top), int(bottom) + 1), columns)


def _visible_sheets(data: bytes, data_only: bool) -> list[Any]:
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(data), read_only=True, data_only=data_only, keep_links=False)
    visible: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in visible:
        sheet.reset_dimensions()  # some programs state them wrongly
    return visible


def _rows(sheet: Any, twin: Any, budget: grid.CellBudget) -> Iterator[list[str]]:
    """The texts of a sheet. Its twin holds the formulas."""
    alone = twin is sheet
    for cells, formulas in zip(sheet.rows, repeat(()) if alone else twin.rows, strict=False):
        budget.spend(len(cells) + 1)
        texts = list(map(_text, cells[:MAX_COLUMNS], formulas or cells)) if cells else []
        if any(cell.value is not None for cell in cells[MAX_COLUMNS:]):
            texts.append("…")  # enough for the limit to be noticed
        yield texts


def _text(cell: Any, formula: Any) -> str:
    value = cell.value
    if value is None:
        return UNCALCULATED if formula.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, bool):
        return "sì" if value else "no"
    if isinstance(value, int | float):
        return grid.number_text(value, cell.number_format)
    return str(value)
