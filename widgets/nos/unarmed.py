"""N14 and N15: fists and furniture, beside the weapon on the sheet."""

from dataclasses import replace

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Attack, Stance, improvised_weapon, roll_attack
from nos_rules.nos.odds import odds_of
from nos_widgets import kit
from nos_widgets.kit import Buttons, Choice, Flag, Panel, Roller, View, percent
from nos_widgets.nos.options import Options
from nos_widgets.nos.sheet import SheetForm

OWN = "arma della scheda"
MAKESHIFT = {
    "mani nude": None,
    "oggetto a una mano": improvised_weapon("oggetto a una mano"),
    "oggetto a due mani": improvised_weapon("oggetto a due mani", two_handed=True),
}


class UnarmedPanel(Panel):
    """What each way of striking does to one target."""

    def __init__(self) -> None:
        self.attacker = SheetForm("Attaccante", "Ada")
        self.target = SheetForm("Bersaglio", "Brigante")
        self.stance = Buttons("Tipo di attacco", Stance)
        self.drawing = Flag("Estrae l'arma o l'oggetto mentre attacca")
        self.options = Options("least_damage")
        self.means = Choice("Colpisce con", [*MAKESHIFT, OWN])
        watched = self.attacker, self.target, self.stance, self.drawing, self.options, self.means
        self.odds = View(self._draw_odds, *watched)
        self.roller = Roller(self._roll, *watched, example="15 2")
        super().__init__(
            "Pugno o sgabello?",
            ("N14", "N15"),
            kit.row(self.attacker, self.target),
            self.stance,
            kit.row(self.means, self.options),
            self.drawing,
            self.odds,
            self.roller,
        )

    def _attack(self, means: str) -> Attack:
        who = self.attacker.value
        return Attack(
            replace(who, weapon=MAKESHIFT.get(means, who.weapon)),
            self.target.value,
            self.stance.value,
            drawing=self.drawing.value,
            settings=self.options.value,
        )

    def _draw_odds(self) -> Markup:
        names, rows = [*MAKESHIFT, OWN], []
        for attack in map(self._attack, names):
            odds, weapon = odds_of(attack), attack.attacker.wielded
            hurts, mean = percent(odds.at_least(1)), kit.decimal(odds.mean_damage)
            rows.append((f"{weapon.name} ({weapon.damage})", percent(odds.hit), hurts, mean))
        header = "Con", "Colpisce", "Ferisce", "Danni medi"
        return kit.table(header, rows, marked=names.index(self.means.value))

    def _roll(self, source: dice.Source) -> Markup:
        return kit.explained(*roll_attack(self._attack(self.means.value), source).explanations)
