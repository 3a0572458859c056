"""Buttons, and why a double tap counts once.

A second touch can go wrong in two ways. If it lands before the screen changes, it reaches Python
late: a button ignores it, and a `Keypad`'s old keys are dead. If it lands after, it hits whatever
has taken the button's place: so after each tap the panel takes no touch for a moment, which is
done by the stylesheet. No script is needed, and so it works in every host.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from time import monotonic
from typing import Any
from weakref import WeakSet

import ipywidgets as w

from nos_widgets.kit import light
from nos_widgets.kit.markup import isolated

DOUBLE_TAP = 0.3  # seconds; the animation in kit.css lasts as long
BUSY, SETTLING = "nos-busy", ("nos-settling-a", "nos-settling-b")

panels: WeakSet[w.Box] = WeakSet()


def _holds(box: w.Widget, part: w.Widget) -> bool:
    return box is part or any(_holds(child, part) for child in getattr(box, "children", ()))


@contextmanager
def _shielded(panel: w.Box) -> Iterator[None]:
    """Two classes take turns, since an animation restarts only when its name changes."""
    last, following = SETTLING if SETTLING[0] in panel._dom_classes else SETTLING[::-1]
    panel.add_class(BUSY)
    try:
        yield
    finally:
        with panel.hold_sync():
            panel.remove_class(last).add_class(following).remove_class(BUSY)


class _Button(light.Button):
    _deaf_until = 0.0

    def _handle_button_msg(self, *message: Any) -> None:
        """A tap in the browser. A program's `click()` does not come this way."""
        panel = next((each for each in panels if _holds(each, self)), None)
        if monotonic() < self._deaf_until:
            return
        with _shielded(panel) if panel else nullcontext():
            super()._handle_button_msg(*message)
            self._deaf_until = monotonic() + DOUBLE_TAP


def button(
    label: str, action: Callable[[], object], *, primary: bool = False, repeats: bool = False
) -> w.Button:
    """A button. Let an action that can fail run through `View.show`, so that the reader is told.

    A double tap counts once, unless the button `repeats`, as undo does.
    """
    classes = ["nos-button", *["nos-primary"] * primary, *["nos-repeats"] * repeats]
    made = (light.Button if repeats else _Button)(description=isolated(label), _dom_classes=classes)
    made.on_click(lambda _: action())
    return made


@dataclass(frozen=True)
class Key:
    """One answer to a question. `kind` picks its look; `detail` goes under the label."""

    label: str
    action: Callable[[], object]
    kind: str = "plain"
    detail: str = ""


class Keypad(light.Box):
    """The answers to one question. Each question gets new buttons, and the old ones go dead."""

    children: tuple[w.Button, ...]

    def __init__(self) -> None:
        super().__init__(_dom_classes=("nos-keypad",))
        self._retired: tuple[w.Button, ...] = ()

    def show(self, keys: Iterable[Key]) -> None:
        """Offer these keys, and no other."""
        for old in self._retired:  # only now has the browser surely stopped showing them
            old.close()
        self._retired = self.children
        self.children = tuple(map(self._button, keys))

    def _button(self, key: Key) -> w.Button:
        text = isolated(f"{key.label}\n{key.detail}" if key.detail else key.label)
        kind = "nos-primary" if key.kind == "primary" else f"nos-key-{key.kind}"
        made = _Button(description=text, _dom_classes=(kind,))
        made.on_click(lambda _: made in self.children and key.action())
        return made
