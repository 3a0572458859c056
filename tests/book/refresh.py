"""Rewrite what notebooks store from the package: `python -m tests.book.refresh [PAGE...]`.

That is each rule's notes, and what each cell shows, so that a notebook reads unrun: its text, its
tables, a rule's highlighted source, and a widget's figure as an image.
"""

import sys

import ipywidgets as w
import nbformat
from nbformat.v4 import new_output

from nos_rules.house_rules import HouseRules
from nos_widgets import store
from nos_widgets.chapter import marks
from nos_widgets.chapter.blocks import Block
from nos_widgets.contents import BOOK
from nos_widgets.figures import Figure
from nos_widgets.figures.image import images, img_tag
from nos_widgets.notebook.page import Implementation
from tests.book import notebooks
from tests.widgets.screen import parts


def refreshed(page):
    """The notebook as it should be committed."""
    notebook = nbformat.read(BOOK / page.path, as_version=4)
    notebook.metadata.pop("widgets", None)
    for cell, shown in zip(notebook.cells, notebooks.executed(page), strict=True):
        if cell.cell_type == "markdown":
            cell.source = marks.with_notes(cell.source, HouseRules())
            continue
        printed = [new_output("stream", text=shown.printed)] if shown.printed else []
        value = notebooks.run(cell, {}) if notebooks.is_live(cell) else shown.value
        results = [new_output("display_data", data) for data in _shown(value)]
        cell.update(execution_count=None, outputs=printed + results)
    return notebook


def _shown(value):
    """A value as the data of outputs."""
    if isinstance(value, w.Widget):
        markup = "".join(part.value for part in parts(value) if isinstance(part, w.HTML))
        hint = f"Esegui la cella per usare «{getattr(value, 'title', 'lo strumento')}»."
        return [*_images(markup), {"text/markdown": f"*{hint}*"}]
    if isinstance(value, Implementation):
        return [{"text/markdown": f"```python\n{value!r}\n```"}]
    if isinstance(value, Block | Figure):
        markup = str(value.__html__())
        return _images(markup) or [{"text/html": markup}] * bool(markup)
    if hasattr(value, "to_html"):
        return [{"text/html": value.to_html()}]
    return [] if value is None else [{"text/plain": repr(value)}]


def _images(markup):
    """JupyterLab shows no SVG output until the reader trusts the notebook, but shows an `img`."""
    return [{"text/html": img_tag(*each, "nos-drawn")} for each in images(markup)]


if __name__ == "__main__":
    for page in notebooks.NOTEBOOKS:
        if not sys.argv[1:] or any(name.endswith(page.path) for name in sys.argv[1:]):
            store.install(store.MemoryStore())
            before = nbformat.read(BOOK / page.path, as_version=4)
            if (notebook := refreshed(page)) != before:
                nbformat.write(notebook, BOOK / page.path)
                print(page.path)
