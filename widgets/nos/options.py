"""A rule's options as controls, so that a reader can try a variant without adopting it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import ipywidgets as w

from nos_rules.nos import Settings
from nos_rules.settings import Setting
from nos_widgets import house
from nos_widgets.kit import Buttons, Field, Flag, Number


class Options(w.Box):
    """A control for each named setting, starting from the house rules in force."""

    def __init__(self, *names: str) -> None:
        self._base, declared = house.current().nos, Settings.declared()
        self.fields = {name: _control(declared[name], getattr(self._base, name)) for name in names}
        super().__init__(tuple(self.fields.values()), _dom_classes=("nos-row",))

    @property
    def value(self) -> Settings:
        """The house rules, with these options as chosen here."""
        return replace(self._base, **{name: field.value for name, field in self.fields.items()})

    def on_change(self, callback: Callable[[], object]) -> None:
        """Call back whenever an option changes."""
        for field in self.fields.values():
            field.on_change(callback)


def _control(setting: Setting, value: Any) -> Field[Any]:
    if setting.choices is None:
        return Flag(setting.label, value)
    if isinstance(setting.choices, range):
        return Number(setting.label, value, setting.choices[0], setting.choices[-1])
    return Buttons(setting.label, setting.choices, value)
