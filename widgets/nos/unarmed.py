"""N14 and N15: fists and furniture."""

from dataclasses import replace

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Attack, Settings, improvised_weapon, roll_attack, samples
from nos_rules.nos.attack import roll_damage, weapon_dice
from nos_rules.nos.odds import odds_of
from nos_widgets import figures, kit
from nos_widgets.figures import Bar, Figure, Tone
from nos_widgets.nos.attack_figures import damage_columns, damage_odds
from nos_widgets.rule_panel import RulePanel

ADA, BANDIT = samples.ADVENTURERS["Ada"], samples.MONSTERS["Brigante"]
MEANS = {
    "pugno": None,
    "boccale": improvised_weapon("boccale"),
    "sgabello": improvised_weapon("sgabello", two_handed=True),
    "spada": ADA.weapon,
}


class PunchPanel(RulePanel[Settings]):
    """N14: what a bare hand and a gauntlet do to a bandit."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.strength = kit.Slider("Forza di Ada", ADA.strength, 3, 18)
        self.resistance = kit.Slider("Resistenza del brigante", 0, 0, 6)
        fields = self.strength, self.resistance
        super().__init__("Un pugno", "N14", settings, *fields, draw=self._draw, roll=self._roll)

    def _punch(self, heavy: bool, settings: Settings) -> Attack:
        ada = replace(ADA, weapon=None, strength=self.strength.value, heavy_armor=heavy)
        return Attack(ada, replace(BANDIT, resistance=self.resistance.value), settings=settings)

    def _draw(self, settings: Settings) -> Figure:
        bare, mailed = self._punch(False, settings), self._punch(True, settings)
        strongest = replace(mailed.attacker, strength=self.strength.high)
        span = range(max(damage_odds(Attack(strongest, BANDIT, settings=settings))) + 1)
        rule = settings.rule(roll_damage)
        lost = self.replayed(lambda source: rule(mailed, source, False).total)
        return figures.stack(
            damage_columns(bare, "Danni a mani nude", span, 1, None),
            damage_columns(mailed, "Con un'armatura pesante", span, 1, lost),
        )

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        return kit.explained(settings.rule(roll_damage)(self._punch(True, settings), source, False))


class UnarmedPanel(RulePanel[Settings]):
    """N15: what each way of striking does to one target."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.resistance = kit.Slider("Resistenza del bersaglio", 0, 0, 8)
        self.means = kit.Buttons("Ada colpisce con", list(MEANS), "sgabello")
        fields = self.resistance, self.means
        super().__init__(
            "Pugno o sgabello?", "N14 N15", settings, *fields, draw=self._draw, roll=self._roll
        )

    def _attack(self, means: str, settings: Settings) -> Attack:
        target = replace(BANDIT, resistance=self.resistance.value)
        return Attack(replace(ADA, weapon=MEANS[means]), target, settings=settings)

    def _draw(self, settings: Settings) -> Figure:
        rows, marked = {}, ""
        for means in MEANS:
            attack = self._attack(means, settings)
            name, odds = f"{means} {weapon_dice(attack.wielded, settings)}", odds_of(attack)
            rows[name] = (
                Bar(odds.hit, kit.percent(odds.hit, 0), Tone.SPECIAL),
                Bar(odds.at_least(1), kit.percent(odds.at_least(1), 0)),
                Bar(odds.mean_damage / 5, kit.decimal(odds.mean_damage), Tone.BAD),
            )
            marked = name if means == self.means.value else marked
        return figures.bars(("Colpisce", "Ferisce", "Danni medi"), rows, marked)

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        attack = self._attack(self.means.value, settings)
        return kit.explained(*roll_attack(attack, source).explanations)
