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
        self._listeners: list[Callable[[bool], object]] = []
        self._rolled = False
        self.typed = Text("Oppure scrivi i dadi veri", "", dice.Typed, placeholder=f"es. {example}")
        self.result = View()
        self.button = button(label, self.roll, primary=True)
        parts = row(self.button, self.typed).add_class("nos-roller"), self.result
        super().__init__(parts, _dom_classes=("nos-column",))
        for each in (self.typed, *watched):
            each.on_change(lambda: self._show(self._with_typed_dice))

    def on_result(self, listener: Callable[[bool], object]) -> None:
        """After each redraw, tell the listener whether a finished roll is on screen."""
        self._listeners.append(listener)

    def roll(self) -> None:
        """Run the rule on random dice."""
        self.typed.set("", notify=False)
        self._show(lambda: self._run(self._chance))

    def _show(self, render: Callable[[], object]) -> None:
        self._rolled = False
        self.result.show(render)
        for listener in self._listeners:
            listener(self._rolled)

    def _run(self, source: dice.Source) -> object:
        result = self._rule(source)
        self._rolled = True
        return result

    def _with_typed_dice(self) -> Markup:
        if not self.typed.value.strip():
            return Markup()
        source = dice.Typed(self.typed.value)
        try:
            result = self._run(source)
        except dice.MissingDice as due:
            return note(f"{due} Aggiungilo dopo uno spazio.")
        spare = ", ".join(map(str, source.unused))
        return join(result, note(f"Dadi che non sono serviti: {spare}.") if spare else "")
