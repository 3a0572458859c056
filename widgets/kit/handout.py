"""A sheet to print: while it is on screen, the page prints it and nothing else."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from nos_widgets.kit.fields import Buttons
from nos_widgets.kit.panel import View


def print_button(label: str) -> Markup:
    """It opens the browser's dialog, with no help from Python."""
    button = (
        '<button class="jupyter-button nos-primary" type="button" onclick="print()">{}</button>'
    )
    return Markup(button).format(label)


def handout(sheet: Markup) -> Markup:
    """All that the page will print."""
    return Markup('<div class="nos-handout">{}</div>').format(sheet)


class Handouts(w.Box):
    """A choice of sheets, each drawn by its function, and again when anything watched changes."""

    def __init__(self, sheets: Mapping[str, Callable[[], Markup]], *watched: Any) -> None:
        self.choice = Buttons[Any]("Foglio da stampare", {"nessuno": "", **sheets})
        preview = View(self._render, self.choice, *watched)
        super().__init__((self.choice, preview), _dom_classes=("nos-column",))

    def _render(self) -> Markup:
        draw = self.choice.value
        return print_button("Stampa") + handout(draw()) if draw else Markup()
