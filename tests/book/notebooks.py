"""Running a notebook's cells in this process: far quicker than a kernel."""

import os
from functools import cache
from typing import NamedTuple
from unittest.mock import patch

import nbformat

from nos_widgets import house
from nos_widgets.chapter import marks
from nos_widgets.contents import BOOK, PAGES
from nos_widgets.notebook import examples

NOTEBOOKS = [page for page in PAGES if page.path.endswith(".ipynb")]


class Shown(NamedTuple):
    printed: str
    value: object


def cells(page):
    return nbformat.read(BOOK / page.path, as_version=4).cells


def is_live(cell):
    return "live" in cell.metadata.get("tags", ())


def run(cell, names):
    """What the cell displays, if anything."""
    return examples.run(cell.source, names)[1]


def executed(page):
    """What each cell but the live ones shows. A page is run once for each edition."""
    return _executed(page, house.edition())


@cache
def _executed(page, rules):
    names = {"__name__": "__main__"}

    def show(cell):
        if cell.cell_type == "markdown":
            return Shown(marks.in_edition(cell.source, rules), None)
        return Shown("", None) if is_live(cell) else Shown(*examples.run(cell.source, names))

    with patch.dict(os.environ, NOS_PAGE=page.path):  # its links start from where it is
        return [show(cell) for cell in cells(page)]


def printed(page):
    """The page without its widgets: its Markdown, and what the other cells show."""
    shown = (part for each in executed(page) for part in each if part is not None)
    return "\n".join(filter(None, map(str, shown)))


def widgets(page):
    """Each live cell's widget. It runs alone, as it does in a browser."""
    return [run(cell, {}) for cell in cells(page) if is_live(cell)]
