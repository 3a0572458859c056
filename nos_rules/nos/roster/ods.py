"""An OpenDocument workbook. The libraries for it expand repeated rows without any limit."""

from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, fromstring

from nos_rules.errors import RulesError
from nos_rules.nos.roster import grid
from nos_rules.nos.roster.cells import UNCALCULATED
from nos_rules.nos.roster.sheets import MAX_COLUMNS

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_BLANKS = {f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"}


def grids(parts: Mapping[str, bytes]) -> list[grid.Grid]:
    """Its visible sheets. `parts` is the unpacked archive."""
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise RulesError(grid.OTHER_FORMAT)
    content = fromstring(parts["content.xml"])
    tables = content.findall(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    if not tables:
        raise RulesError(grid.OTHER_FORMAT)
    grid.check_sheets(len(tables))
    hidden = {
        style.get(f"{_STYLE}name")
        for style in content.iterfind(f"{_OFFICE}automatic-styles/*")
        if any(each.get(f"{_TABLE}display") == "false" for each in style)
    }
    budget = grid.CellBudget()
    return [_grid(each, budget) for each in tables if each.get(f"{_TABLE}style-name") not in hidden]


def _grid(table: Element, budget: grid.CellBudget) -> grid.Grid:
    merges: list[grid.Merge] = []
    name = table.get(f"{_TABLE}name") or "senza nome"
    return grid.Grid(name, _rows(table, merges, budget), len(table), merges)


def _rows(table: Element, merges: list[grid.Merge], budget: grid.CellBudget) -> Iterator[list[str]]:
    """A sheet ends with a million empty rows, so those are made only if something follows them."""
    made = reached = 0
    for row in table.iter(f"{_TABLE}table-row"):
        texts, times = _cells(row, reached + 1, merges), _count(row, "number-rows-repeated")
        if texts:
            budget.spend(reached - made + times * (1 + len(texts) + sum(map(len, texts)) // 10))
            yield from ([] for _ in range(reached - made))
            yield from (texts for _ in range(times))
            made = reached + times
        reached += times


def _cells(row: Element, number: int, merges: list[grid.Merge]) -> list[str]:
    texts: list[str] = []
    column = 0
    for cell in row:
        times = _count(cell, "number-columns-repeated")
        if text := _text(cell) if cell.tag == f"{_TABLE}table-cell" else "":
            texts += [""] * (min(column, MAX_COLUMNS) - len(texts))
            texts += [text] * min(times, MAX_COLUMNS + 1 - len(texts))
            down, across = (_count(cell, f"number-{each}-spanned") for each in ("rows", "columns"))
            if down * across > 1:
                merges.append(
                    grid.Merge(range(number, number + down), range(column, column + across))
                )
        column += times
    return texts


def _count(element: Element, attribute: str) -> int:
    return max(1, int(element.get(_TABLE + attribute, 1)))


def _text(cell: Element) -> str:
    shown = "\n".join(map(_paragraph, cell.iterfind(f"{_TEXT}p")))
    match cell.get(f"{_OFFICE}value-type"):
        case "float" if not shown.startswith(("#", "Err:")):
            return grid.number_text(float(cell.attrib[f"{_OFFICE}value"]), shown)
        case "boolean":
            return "sì" if cell.get(f"{_OFFICE}boolean-value") == "true" else "no"
        case "date":
            return cell.attrib[f"{_OFFICE}date-value"]
        case None if f"{_TABLE}formula" in cell.attrib and not len(cell):
            return UNCALCULATED
    return shown or cell.get(f"{_OFFICE}string-value", "")


def _paragraph(paragraph: Element) -> str:
    for each in paragraph.iter():
        if each.tag in _BLANKS:
            each.text = " "
    return "".join(paragraph.itertext())
