"""A rule's options as controls, so that a reader can try a variant without adopting it."""

from collections.abc import Callable
from dataclasses import replace

import ipywidgets as w

from nos_rules.nos import Settings
from nos_widgets import house
from nos_widgets.kit import Buttons
from nos_widgets.kit.fields import setting_field


class Options(w.Box):
    """A control for each named setting, starting from the house rules in force."""

    def __init__(self, *names: str) -> None:
        self._base, declared = house.current().nos, Settings.declared()
        self.fields = {
            name: setting_field(declared[name], getattr(self._base, name), Buttons)
            for name in names
        }
        super().__init__(tuple(self.fields.values()), _dom_classes=("nos-row",))

    @property
    def value(self) -> Settings:
        """The house rules, with these options as chosen here."""
        return replace(self._base, **{name: field.value for name, field in self.fields.items()})

    def load(self, settings: Settings) -> None:
        """Start from other house rules, calling nobody back."""
        self._base = settings
        for name, field in self.fields.items():
            field.set(getattr(settings, name), notify=False)

    def on_change(self, callback: Callable[[], object]) -> None:
        """Call back whenever an option changes."""
        for field in self.fields.values():
            field.on_change(callback)
