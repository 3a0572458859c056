"""Working the table as a reader does: by the labels on screen."""

import ipywidgets as w

from nos_rules import dice
from nos_widgets.kit import Field, Fold, View
from nos_widgets.nos.table import GameTable


def shown(widget):
    """Every widget in sight."""
    if "nos-hidden" not in widget._dom_classes:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from shown(child)


class Hands:
    def __init__(self, faces=""):
        self.table = GameTable(dice.Typed(faces, then=dice.Seeded(1)))

    @property
    def fight(self):
        return self.table.fight

    @property
    def html(self):
        return "\n".join(each.value for each in shown(self.table) if isinstance(each, View))

    def _find(self, kind, label, label_of):
        found = [w for w in shown(self.table) if isinstance(w, kind) and label_of(w) == label]
        assert found, f"no «{label}» in sight"
        return found[0]

    def tap(self, *labels):
        for label in labels:
            kinds = w.Button, w.ToggleButton
            key = self._find(kinds, label, lambda each: each.description.split("\n")[0])
            key.click() if isinstance(key, w.Button) else key.set_trait("value", not key.value)
        return self

    def open(self, *titles):
        for title in titles:
            fold = self._find(
                Fold, title, lambda each, start=title: each.toggle.description[: len(start)]
            )
            fold.toggle.value = True
        return self

    def fill(self, values):
        for label, value in values.items():
            control = self._find(Field, label, lambda each: each.label).control
            setattr(control, "label" if hasattr(control, "options") else "value", value)
        return self
