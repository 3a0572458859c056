"""Running a notebook's cells in this process: far quicker than a kernel."""

import ast

import nbformat

from nos_widgets.contents import BOOK, PAGES

NOTEBOOKS = [page for page in PAGES if page.path.endswith(".ipynb")]


def cells(page):
    return nbformat.read(BOOK / page.path, as_version=4).cells


def is_live(cell):
    return "live" in cell.metadata.get("tags", ())


def run(cell, names):
    """What the cell displays, if anything."""
    module = ast.parse(cell.source)
    last = module.body.pop() if isinstance(module.body[-1], ast.Expr) else None
    exec(compile(module, "<cell>", "exec"), names)
    return last and eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)


def printed(page):
    """The page without its widgets: Markdown, and the HTML of the other cells."""
    names = {}
    shown = (
        run(cell, names) if cell.cell_type == "code" else cell.source
        for cell in cells(page)
        if not is_live(cell)
    )
    return "\n".join(str(each) for each in shown if each is not None)


def widgets(page):
    """Each live cell's widget. It runs alone, as it does in a browser."""
    return [run(cell, {}) for cell in cells(page) if is_live(cell)]
