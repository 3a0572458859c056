"""A character sheet for paper, as tables of plain text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from nos_rules.explain import number
from nos_widgets import kit


class SheetPart(NamedTuple):
    """A part of a sheet. An empty cell is a box to write in; `title` and `note` may be empty."""

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


def table(
    title: str, header: str, rows: Iterable[Sequence[object]], least: int = 1, note: str = ""
) -> SheetPart:
    """One of at least so many rows. Bars part the headings, and a short row ends in blanks."""
    headings = tuple(header.split(" | "))
    filled = [tuple(map(_text, row)) for row in rows]
    filled += [()] * (least - len(filled))
    return SheetPart(
        title, headings, tuple(r + ("",) * (len(headings) - len(r)) for r in filled), note
    )


def _text(cell: object) -> str:
    return "" if cell is None else number(cell) if isinstance(cell, int) else str(cell)


def tick(label: str, ticked: object) -> str:
    """A box to tick, with its label."""
    return f"{'☒' if ticked else '☐'}\xa0{label}"


def printed(title: str, tables: Iterable[SheetPart]) -> Markup:
    """The sheet as HTML."""
    sheet = Markup('<div class="nos-paper-sheet"><h3>{}</h3>{}</div>')
    return sheet.format(title, kit.join(*map(_printed, tables)))


def _printed(part: SheetPart) -> Markup:
    note = Markup("<p>{}</p>").format(part.note) if part.note else ""
    return kit.join(kit.table(part.header, part.rows, part.title), note)
