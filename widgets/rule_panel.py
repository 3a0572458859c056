"""The shape of a chapter's widget: a figure of one rule, the controls that move it, and a roll."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Generic, TypeVar

import ipywidgets as w

from nos_rules import RulesError, dice
from nos_widgets import kit
from nos_widgets.kit.form import Input
from nos_widgets.notebook import InForce
from nos_widgets.options import Rules, SettingControls

Result = TypeVar("Result")


class RulePanel(kit.Panel, Generic[Rules]):
    """The fields among `parts` are its form. `draw` and `roll` get the settings in force.

    Those follow the reader's house rules, or `settings`; the rules edited on the page; and the
    `options`, which are settings offered as controls. The controls go under the figure, where a
    thumb does not hide it.
    """

    game = "nos"  # or "hell_dawn"

    def __init__(
        self,
        title: str,
        rules: str,
        settings: Rules | None,
        *parts: w.Widget,
        draw: Callable[[Rules], object],
        roll: Callable[[dice.Source, Rules], object] | None = None,
        options: tuple[str, ...] = (),
        label: str = "Tira",
    ) -> None:
        self.in_force = InForce(self.game, settings)
        self.options: SettingControls[Rules] = SettingControls(self.in_force.book, *options)
        self._rolls: list[dice.Roll] = []
        parts += (self.options,) if options else ()
        watched = *(field for part in parts for field in _fields(part)), self.in_force
        if roll:
            self.roller = kit.Roller(lambda at: roll(at, self.settings), *watched, label=label)
            self.roller.observe(self._mark, "rolled")
            parts += (self.roller,)
        self.view = kit.View(
            lambda: self.in_force.beside(lambda each: draw(self.options.applied(each)))
        )
        kit.watch(self.view.refresh, *watched)
        super().__init__(title, rules.split(), self.view, *parts)
        self.add_class("nos-figure-panel")

    @property
    def settings(self) -> Rules:
        """The settings in force here."""
        settings: Rules = self.options.applied(self.in_force.value)
        return settings

    @property
    def landed(self) -> list[int]:
        """The total of each roll on screen, for the figure to mark."""
        return [roll.total for roll in self._rolls]

    @property
    def face(self) -> int | None:
        """The first of those."""
        return next(iter(self.landed), None)

    def replayed(self, rule: Callable[[dice.Source], Result]) -> Result | None:
        """What a rule makes of the dice on screen, if there are any and they are the right ones."""
        thrown = (roll for roll in self._rolls if roll.expression.faces)
        faces = [n for roll in thrown for n in roll.dice or [roll.total - roll.expression.flat]]
        with suppress(RulesError):
            return rule(dice.Typed(faces, sums=True)) if faces else None
        return None

    def _mark(self, change: Any) -> None:
        self._rolls = change.new.rolls if change.new else []
        self.view.refresh()


def _fields(part: w.Widget) -> Iterator[Any]:
    """The fields and forms in a row or column."""
    if isinstance(part, Input):
        yield part
    else:
        for child in getattr(part, "children", ()):
            yield from _fields(child)
