"""A dice roller, with the exact distribution of whatever is typed."""

from markupsafe import Markup

from nos_rules import dice
from nos_rules.explain import number
from nos_widgets import kit
from nos_widgets.kit import Number, Panel, Roller, Text, View


class DiceRoller(Panel):
    """Type dice, see their odds, and roll them."""

    def __init__(self, expression: str = "2d6+3") -> None:
        self.dice = Text("Dadi", expression, dice.parse, placeholder="es. 1d20+4")
        self.goal = Number("Da raggiungere", 10, -100_000, 100_000)
        self.odds = View(self._draw_odds, self.dice, self.goal)
        self.roller = Roller(self._roll, self.dice, example="3 4")
        super().__init__("Dadi", (), kit.row(self.dice, self.goal), self.roller, self.odds)

    def _draw_odds(self) -> Markup:
        parsed = dice.parse(self.dice.value)
        odds, goal = dice.distribution(parsed), self.goal.value
        reached = sum(chance for total, chance in odds.items() if total >= goal)
        return kit.join(
            kit.figures(
                ("intervallo", f"{number(min(odds))} … {number(max(odds))}"),
                ("media", kit.decimal(dice.mean(odds))),
                (f"almeno {number(goal)}", kit.percent(reached)),
            ),
            kit.histogram(odds, f"I risultati di {parsed}", "totale"),
        )

    def _roll(self, source: dice.Source) -> Markup:
        roll = source.roll(self.dice.value)
        return kit.figures((roll.label, number(roll.total)))
