"""A rule's options as controls, to try a variant, and to adopt it."""

from dataclasses import replace
from functools import partial
from typing import Generic, TypeVar

import ipywidgets as w

from nos_rules import RulesError
from nos_rules.settings import BaseSettings
from nos_widgets import house, kit, store
from nos_widgets.kit import style
from nos_widgets.kit.fields import setting_field

Rules = TypeVar("Rules", bound=BaseSettings)


class SettingControls(kit.Form[Rules], Generic[Rules]):
    """A control for each named setting. Its value is `base`, with those as chosen here."""

    def __init__(self, base: Rules, *names: str) -> None:
        self._base, declared = base, base.declared()
        fields = {n: setting_field(declared[n], getattr(base, n), kit.Buttons) for n in names}
        super().__init__(**fields)

    def applied(self, settings: Rules) -> Rules:
        """Any settings, with these options as chosen here."""
        chosen = {name: field.value for name, field in self.parts.items()}
        return replace(settings, **chosen) if chosen else settings

    def read(self) -> Rules:
        return self.applied(self._base)

    def write(self, value: Rules) -> None:
        self._base = value
        for name, field in self.parts.items():
            field.value = getattr(value, name)


class Adopt(w.Box):
    """Says which value a setting has. One tap makes another the reader's house rule.

    The `values` on offer are all of its choices, unless some are given.
    """

    def __init__(self, name: str, *values: int | str, game: str = "nos") -> None:
        self._name, self._game = name, game
        self._declared = getattr(house.edition(), game).declared()[name]
        self._values = values or self._declared.choices or (False, True)
        self.status, self.answers, self.failure = kit.View(), kit.Keypad(), kit.View()
        parts = w.HTML(style.inline()), self.status, self.answers, self.failure
        super().__init__(parts, _dom_classes=("nos-panel", "nos-column"))
        store.current().follow(self._render, store.RecordKind.HOUSE_RULES)
        self._render()

    def _render(self) -> None:
        now = getattr(getattr(house.chosen(), self._game), self._name)
        spoken = self._declared.spoken
        self.status.show(lambda: kit.note(f"In vigore ora. {self._declared.sentence(now)}"))
        others = (value for value in self._values if value != now)
        self.answers.show(kit.Key(f"Adotta: {spoken(v)}", partial(self._adopt, v)) for v in others)

    def _adopt(self, value: int | str) -> None:
        try:
            house.change(self._game, self._saved, **{self._name: value})
        except RulesError as error:  # it does not go with another of the reader's values
            self._saved(error)

    def _saved(self, error: RulesError | None) -> None:
        self.failure.show(lambda: error and kit.problem(error))
