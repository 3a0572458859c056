"""ipywidgets' own controls, without a Layout and a Style until somebody asks for them.

Those are two more widgets for each one, to make, send and draw. Our look is in the stylesheet.
"""

from functools import cache

import ipywidgets as w
from traitlets import All, Bunch, default, observe

_ON_REQUEST = "layout", "style"


@cache
def _synced_traits(kind: type[w.Widget]) -> list[str]:
    """Looked up once: a question at the table makes twenty buttons."""
    return list(kind.class_trait_names(sync=True))


class Light(w.DOMWidget):
    """List it among a widget's bases."""

    @default("keys")
    def _synced(self) -> list[str]:
        unused = [name for name in _ON_REQUEST if not self.trait_has_value(name)]
        kind: type = type(self)
        return [name for name in _synced_traits(kind) if name not in unused]

    @observe(*_ON_REQUEST, type=All)  # type: ignore[arg-type]  # a first read too
    def _sync(self, change: Bunch) -> None:
        if change.name not in self.keys:
            self.keys.append(change.name)
            self.send_state(change.name)


class Box(Light, w.Box):
    """A container."""


class Button(Light, w.Button):
    """A button."""


class Dropdown(Light, w.Dropdown):
    """A drop-down list."""


class HTML(Light, w.HTML):
    """Some markup."""


class Text(Light, w.Text):
    """A line of text."""


class ToggleButton(Light, w.ToggleButton):
    """A button that stays down."""
