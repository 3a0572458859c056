"""A group of fields that is watched as one."""

from collections.abc import Callable
from typing import Any, TypeVar

import ipywidgets as w

from nos_rules.hell_dawn import Visibility
from nos_rules.hell_dawn.characters import MAX_STATISTIC, MIN_STATISTIC
from nos_rules.hell_dawn.checks import MAX_BONUS
from nos_widgets.kit import Choice, Field, Number
from nos_widgets.kit.fields import Watched

Part = TypeVar("Part", bound=Watched)


class Form(w.Box):
    """Parts from top down. After any change it shows what now applies, then calls back."""

    def __init__(self) -> None:
        super().__init__(_dom_classes=("nos-column",))
        self._callbacks: list[Callable[[], object]] = []

    def watch(self, part: Part) -> Part:
        """Count this part's changes as the form's own."""
        part.on_change(self.changed)
        return part

    def on_change(self, callback: Callable[[], object]) -> None:
        """Call back whenever a part changes."""
        self._callbacks.append(callback)

    def changed(self) -> None:
        """Adapt to a change, and pass it on."""
        self.adapt()
        for callback in self._callbacks:
            callback()

    def adapt(self) -> None:
        """Offer only what applies. It must not fail on a field that holds bad input."""


def fill(*pairs: tuple[Field[Any], object]) -> None:
    """Put values in fields, calling nobody back."""
    for field, value in pairs:
        field.set(value, notify=False)


def statistic(label: str, value: int) -> Number:
    """A field for Destrezza or Forza."""
    return Number(label, value, MIN_STATISTIC, MAX_STATISTIC)


def bonus(label: str, value: int = 0, low: int = -MAX_BONUS) -> Number:
    """A field for a bonus, a Danno Base or a protection."""
    return Number(label, value, low, MAX_BONUS)


def light(value: Visibility = Visibility.CLEAR) -> Choice[Visibility]:
    """A field for visibility."""
    return Choice("Visibilità", Visibility, value)
