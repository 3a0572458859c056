"""N10 to N13: Ada's sword against an orc, a rule at a time."""

from dataclasses import replace

from markupsafe import Markup

from nos_rules import dice
from nos_rules.explain import signed
from nos_rules.nos import Attack, Combatant, Settings, modifier, roll_attack, samples
from nos_rules.nos.attack import roll_damage
from nos_widgets import figures, kit
from nos_widgets.figures import Figure
from nos_widgets.nos import attack_figures as drawn
from nos_widgets.rule_panel import RulePanel

ADA, ORC = samples.ADVENTURERS["Ada"], samples.MONSTERS["Orco"]


class HitPanel(RulePanel[Settings]):
    """N10: the faces that reach a CA."""

    heading, rule, start = "Ada attacca un orco", "N10", ORC.armor_class

    def __init__(self, settings: Settings | None = None) -> None:
        self.armor_class = kit.Slider("CA dell'orco", self.start, 2, 28)
        self.skill = kit.Slider("Competenza di Ada", ADA.skill or 0, 0, 10)
        fields = self.armor_class, self.skill
        super().__init__(
            self.heading, self.rule, settings, *fields, draw=self._draw, roll=self._roll
        )

    def _attack(self, settings: Settings) -> Attack:
        orc = replace(ORC, armor_class=self.armor_class.value)
        return Attack(replace(ADA, skill=self.skill.value), orc, settings=settings)

    def _draw(self, settings: Settings) -> Figure:
        attack = self._attack(settings)
        return drawn.hit_faces(attack, drawn.against(attack), self.face, large=True)

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        return kit.explained(*roll_attack(self._attack(settings), source).explanations)


class NaturalPanel(HitPanel):
    """N13: a CA that even a natural 20 may not reach."""

    heading, rule, start = "Contro una corazza incantata", "N13", 25


class DamagePanel(RulePanel[Settings]):
    """N11: the weapon's die, slid up by FOR and down by a resistance."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.strength = kit.Slider("Forza di Ada", ADA.strength, 3, 18)
        self.resistance = kit.Slider("Resistenza dell'orco", ORC.resistance, 0, 8)
        fields = self.strength, self.resistance
        super().__init__(
            "Quanto fa male", "N11", settings, *fields, draw=self._draw, roll=self._roll
        )

    def _draw(self, settings: Settings) -> Figure:
        strength, resistance = self.strength.value, self.resistance.value
        bonus = settings.rule(modifier)(strength, settings)
        steps = {
            f"Il dado della spada, {ADA.wielded.damage}": (settings.average_score, 0),
            f"Più FOR ({signed(bonus)})": (strength, 0),
            f"Meno la resistenza ({resistance})": (strength, resistance),
        }
        best = drawn.damage_odds(_blow(self.strength.high, 0, settings))
        span, top = range(max(best) + 1), 2 * max(best.values())
        blows = {title: _blow(*step, settings) for title, step in steps.items()}
        return figures.stack(
            *(drawn.damage_columns(b, t, span, top, self._lost(b)) for t, b in blows.items())
        )

    def _lost(self, attack: Attack) -> int | None:
        rule = attack.settings.rule(roll_damage)
        return self.replayed(lambda source: rule(attack, source, False).total)

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        attack = _blow(self.strength.value, self.resistance.value, settings)
        return kit.explained(settings.rule(roll_damage)(attack, source, False))


def _blow(strength: int, resistance: int, settings: Settings) -> Attack:
    ada, orc = replace(ADA, strength=strength), replace(ORC, resistance=resistance)
    return Attack(ada, orc, settings=settings)


class StanceOddsPanel(RulePanel[Settings]):
    """N12: what each kind of attack gains and risks in one exchange of blows."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.armor_class = kit.Slider("CA dell'orco", ORC.armor_class, 8, 24)
        self.skill = kit.Slider("Competenza dell'orco", ORC.skill or 0, 0, 14)
        fields = self.armor_class, self.skill
        super().__init__("Ada, colpo su colpo", "N12", settings, *fields, draw=self._draw)

    def _orc(self) -> Combatant:
        return replace(ORC, armor_class=self.armor_class.value, skill=self.skill.value)

    def _draw(self, settings: Settings) -> Figure:
        return drawn.stance_bars(Attack(ADA, self._orc(), settings=settings), ADA.attacks)
