"""Rolling a rule's dice, or typing in the real ones."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import traitlets
from markupsafe import Markup

from nos_rules import RulesError, dice
from nos_rules.dice.sources import Recorded, example
from nos_widgets.kit import light
from nos_widgets.kit.fields import Text
from nos_widgets.kit.form import watch
from nos_widgets.kit.markup import join, note
from nos_widgets.kit.panel import View, row
from nos_widgets.kit.taps import button


def dice_hint(expression: str | dice.Expression) -> str:
    """What to type for a roll, with an example that the roll accepts."""
    parsed = dice.parse(expression)
    total = ", o la somma" if len(parsed.faces) > 1 else ""
    return f"{parsed}: es. {example(parsed)}{total}"


class Roller(light.Box):
    """A button that runs a rule on random dice, and a field that runs it on real ones.

    `rule` draws one result from a dice source. A change in anything watched outdates a random
    result, which goes; typed dice are applied again. The hint is for the rule's first roll.

    Attributes:
        rolled: A trait: the dice of the finished roll on screen, new at each roll, or None.
    """

    rolled = traitlets.Any(None, allow_none=True)

    def __init__(
        self,
        rule: Callable[[dice.Source], object],
        *watched: Any,
        label: str = "Tira",
    ) -> None:
        self._rule = rule
        self.typed = Text("Oppure scrivi i dadi veri", "", dice.Typed)
        self.result = View()
        self.button = button(label, self.roll, primary=True)
        parts = row(self.button, self.typed).add_class("nos-roller"), self.result
        super().__init__(parts, _dom_classes=("nos-column",))
        watch(self._render, self.typed, *watched)
        self._hint()

    def roll(self) -> None:
        """Run the rule on random dice."""
        self.typed.set("", notify=False)
        source = Recorded(dice.Seeded())
        self.rolled = source if self.result.show(lambda: self._rule(source)) else None

    def _hint(self) -> None:
        with suppress(RulesError):  # bad input elsewhere, which has its own complaint
            try:
                self._rule(dice.Typed(""))
            except dice.MissingDice as due:
                self.typed.control.placeholder = dice_hint(due.expression)

    def _render(self) -> None:
        self.rolled = None
        self.result.show(self._with_typed_dice)

    def _with_typed_dice(self) -> Markup:
        if not self.typed.value.strip():
            self._hint()
            return Markup()
        typed = dice.Typed(self.typed.value, sums=True)
        source = Recorded(typed)
        try:
            result = self._rule(source)
        except dice.MissingDice as due:
            return note(f"{due} Aggiungilo dopo uno spazio.")
        self.rolled = source
        spare = ", ".join(map(str, typed.unused))
        return join(result, note(f"Dadi che non sono serviti: {spare}.") if spare else "")
