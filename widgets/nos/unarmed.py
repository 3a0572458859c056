"""N14 and N15: fists and furniture, beside the weapon on the sheet."""

from dataclasses import replace

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Attack, Settings, improvised_weapon, roll_attack, samples
from nos_rules.nos.attack import weapon_dice
from nos_rules.nos.odds import odds_of
from nos_widgets import kit
from nos_widgets.nos.picking.picker import Picker
from nos_widgets.nos.sheets.creatures import sheet_number
from nos_widgets.rule_panel import RulePanel

OWN = "la sua arma"
MAKESHIFT = {
    "mani nude": None,
    "oggetto a una mano": improvised_weapon("oggetto a una mano"),
    "oggetto a due mani": improvised_weapon("oggetto a due mani", two_handed=True),
}


class PunchPanel(RulePanel[Settings]):
    """N14: what a bare hand does to a bandit."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.strength = sheet_number("strength", 14, "Forza di Ada")
        self.resistance = sheet_number("resistance", 0, "Resistenza del brigante")
        self.heavy = kit.Flag("Ada porta un'armatura pesante")
        fields = kit.row(self.strength, self.resistance), self.heavy
        super().__init__("Un pugno", "N14", settings, *fields, draw=self._draw, roll=self._roll)

    def _attack(self, settings: Settings) -> Attack:
        ada = replace(samples.ADVENTURERS["Ada"], weapon=None, strength=self.strength.value)
        bandit = replace(samples.MONSTERS["Brigante"], resistance=self.resistance.value)
        return Attack(replace(ada, heavy_armor=self.heavy.value), bandit, settings=settings)

    def _draw(self, settings: Settings) -> Markup:
        labels = "colpisce", "ferisce", "danni in media"
        return kit.figures(*zip(labels, _odds(self._attack(settings)), strict=True))

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        return kit.explained(*roll_attack(self._attack(settings), source).explanations)


class UnarmedPanel(RulePanel[Settings]):
    """N15: what each way of striking does to one target."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.attacker = Picker("Attaccante", "Ada")
        self.target = Picker("Bersaglio", "Brigante")
        self.means = kit.Choice("Con che cosa colpisce", [*MAKESHIFT, OWN], "oggetto a due mani")
        self.drawing = kit.Flag("Lo impugna mentre attacca")
        fields = kit.row(self.attacker, self.target), kit.row(self.means, self.drawing)
        super().__init__(
            "Pugno o sgabello?", "N14 N15", settings, *fields, draw=self._draw, roll=self._roll
        )

    def _attack(self, means: str, settings: Settings) -> Attack:
        who = self.attacker.value
        armed = replace(who, weapon=MAKESHIFT[means], routines=()) if means in MAKESHIFT else who
        return Attack(armed, self.target.value, drawing=self.drawing.value, settings=settings)

    def _draw(self, settings: Settings) -> Markup:
        names = [*MAKESHIFT, OWN]
        rows = (
            (f"{attack.wielded.name} ({weapon_dice(attack.wielded, settings)})", *_odds(attack))
            for attack in (self._attack(name, settings) for name in names)
        )
        header = "Con", "Colpisce", "Ferisce", "Danni medi"
        return kit.table(header, rows, marked=names.index(self.means.value))

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        attack = self._attack(self.means.value, settings)
        return kit.explained(*roll_attack(attack, source).explanations)


def _odds(attack: Attack) -> tuple[str, str, str]:
    """The chances to hit and to wound, and the mean damage."""
    odds = odds_of(attack)
    return kit.percent(odds.hit), kit.percent(odds.at_least(1)), kit.decimal(odds.mean_damage)
