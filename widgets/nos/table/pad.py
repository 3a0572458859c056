"""A pad of buttons that changes with each question."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import ipywidgets as w

from nos_rules.nos.fight.commands import Command


@dataclass(frozen=True)
class Key:
    """One thing to tap. `kind` picks its look; `detail` is a second line under the label."""

    label: str
    command: Callable[[], Command]
    kind: str = "plain"
    detail: str = ""


class Pad(w.Box):
    """Shows keys. A label keeps its button, so a late tap never lands on another meaning."""

    def __init__(self, give: Callable[[Callable[[], Command]], object]) -> None:
        self._give = give
        self._keys: dict[tuple[str, str], Key] = {}
        self._buttons: dict[tuple[str, str], w.Button] = {}
        self._shared = {"layout": w.Layout(), "style": w.ButtonStyle()}  # else two more each
        super().__init__(_dom_classes=("nos-pad",))

    def show(self, keys: Iterable[Key], *more: w.Widget) -> None:
        """Offer these keys, and no other, then any further buttons."""
        self._keys = {(key.kind, key.label): key for key in keys}
        self.children = [*(self._button(name, key) for name, key in self._keys.items()), *more]

    def _button(self, name: tuple[str, str], key: Key) -> w.Button:
        text = f"{key.label}\n{key.detail}" if key.detail else key.label
        if name not in self._buttons:
            classes = ("nos-primary" if key.kind == "primary" else f"nos-key-{key.kind}",)
            made = w.Button(description=text, _dom_classes=classes, **self._shared)
            made.on_click(lambda _: name in self._keys and self._give(self._keys[name].command))
            self._buttons[name] = made
        self._buttons[name].description = text
        return self._buttons[name]
