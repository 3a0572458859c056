"""An Excel 97 to 2003 workbook, read by xlrd."""

import io
from collections.abc import Iterator
from typing import Any

from nos_rules.errors import RulesError
from nos_rules.nos.roster import grid

_STREAMS = "Workbook", "Book"  # a Word file, or an xlsx with a password, has neither


def grids(data: bytes) -> list[grid.Grid]:
    """Its visible sheets."""
    if not any(f"{name}\0".encode("utf-16-le") in data for name in _STREAMS):
        raise RulesError(grid.OTHER_FORMAT)
    import xlrd

    _check_chains(data)
    options = {"formatting_info": True, "on_demand": True, "ragged_rows": True}
    try:
        book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), **options)
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise RulesError(grid.OTHER_FORMAT) from None
        raise
    grid.check_sheets(book.nsheets)
    budget = grid.CellBudget()
    return [_grid(sheet, budget) for sheet in book if not sheet.visibility]


def _check_chains(data: bytes) -> None:
    """xlrd would follow for ever a small stream whose sectors run in a ring."""
    from xlrd.compdoc import CompDoc

    document = CompDoc(data, logfile=io.StringIO())
    for entry in document.dirlist:
        if entry.name.title() in _STREAMS and entry.tot_size < document.min_size_std_stream:
            sector, seen = entry.first_SID, set()
            while sector >= 0:
                if sector in seen:
                    raise ValueError("the sectors run in a ring")
                seen.add(sector)
                sector = document.SSAT[sector]


def _grid(sheet: Any, budget: grid.CellBudget) -> grid.Grid:
    merges = (
        grid.Merge(range(top + 1, below + 1), range(left, right))
        for top, below, left, right in sheet.merged_cells
    )
    return grid.Grid(sheet.name, _rows(sheet, budget), sheet.nrows, merges)


def _rows(sheet: Any, budget: grid.CellBudget) -> Iterator[list[str]]:
    for at in range(sheet.nrows):
        budget.spend(sheet.row_len(at) + 1)
        values = enumerate(sheet.row_values(at))
        yield ["" if v == "" else _text(sheet.cell(at, column), sheet.book) for column, v in values]


def _text(cell: Any, book: Any) -> str:
    import xlrd

    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            shown_as = book.format_map.get(book.xf_list[cell.xf_index].format_key)
            return grid.number_text(cell.value, shown_as.format_str if shown_as else "")
        case xlrd.XL_CELL_BOOLEAN:
            return "sì" if cell.value else "no"
        case xlrd.XL_CELL_DATE:
            return str(xlrd.xldate_as_datetime(cell.value, book.datemode))
        case xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
    return str(cell.value)
