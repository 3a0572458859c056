"""Rolling a rule's dice, or typing in the real ones."""

from collections.abc import Callable

import ipywidgets as w
from markupsafe import Markup

from nos_rules import dice
from nos_widgets.kit.fields import Text, Watched
from nos_widgets.kit.markup import join, note
from nos_widgets.kit.panel import View, button, row


class Roller(w.Box):
    """A button that runs a rule on random dice, and a field that runs it on real ones.

    `rule` draws one result from a dice source. A change in a watched field outdates a random
    result, which goes; typed dice are applied again.
    """

    def __init__(
        self,
        rule: Callable[[dice.Source], object],
        *watched: Watched,
        label: str = "Tira",
        example: str = "13",
    ) -> None:
        self._rule = rule
        self._chance = dice.Seeded()
        self.typed = Text("Oppure scrivi i dadi veri", "", dice.Typed, placeholder=f"es. {example}")
        self.result = View(self._with_typed_dice, self.typed, *watched)
        self.button = button(label, self.roll, primary=True)
        parts = row(self.button, self.typed).add_class("nos-roller"), self.result
        super().__init__(parts, _dom_classes=("nos-column",))

    def roll(self) -> None:
        """Run the rule on random dice."""
        self.typed.set("", notify=False)
        self.result.show(lambda: self._rule(self._chance))

    def _with_typed_dice(self) -> Markup:
        if not self.typed.value.strip():
            return Markup()
        source = dice.Typed(self.typed.value)
        try:
            result = self._rule(source)
        except dice.MissingDice as due:
            return note(f"{due} Aggiungilo dopo uno spazio.")
        spare = ", ".join(map(str, source.unused))
        return join(result, note(f"Dadi che non sono serviti: {spare}.") if spare else "")
