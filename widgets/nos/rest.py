"""N19: what some days of rest give back."""

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Combatant, Settings
from nos_rules.nos.health import HealthChange, rest, starting_health
from nos_rules.nos.odds import rest_odds
from nos_widgets import figures, kit
from nos_widgets.figures import Figure, Tone
from nos_widgets.nos.sheets.creatures import creature
from nos_widgets.rule_panel import RulePanel

LEFT, MOST = 7, 20


class RestPanel(RulePanel[Settings]):
    """The PF to expect after a rest, and its rolls."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.days = kit.Slider("Giorni di riposo", 15, 0, 60)
        self.constitution = kit.Slider("Costituzione di Ugo", 14, 3, 18)
        fields = self.days, self.constitution
        super().__init__(
            "Quanto riposo serve?", "N19", settings, *fields, draw=self._draw, roll=self._roll
        )

    def _who(self) -> Combatant:
        return creature("Ugo", MOST, constitution=self.constitution.value, current_hp=LEFT)

    def _rest(self, source: dice.Source, settings: Settings) -> HealthChange:
        who = self._who()
        return settings.rule(rest)(who, starting_health(who), self.days.value, source, settings)

    def _draw(self, settings: Settings) -> Figure:
        after = rest_odds(self._who(), self.days.value, settings)
        landed = self.replayed(lambda source: self._rest(source, settings).health.hp)
        drawn = figures.distribution(after, range(LEFT, MOST + 1), 0.6, landed, _healed, 80)
        whole = f"guarito {kit.percent(after.get(MOST, 0))}"
        return drawn.titled(f"Da {LEFT} PF su {MOST}, arriva a", whole)

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        change = self._rest(source, settings)
        outcome = f"Alla fine del riposo ha {change.health.hp} PF su {MOST}."
        return kit.join(kit.explained(*change.explanations[-3:]), kit.note(outcome))


def _healed(hp: int) -> Tone:
    return Tone.GOOD if hp >= MOST else Tone.FAIR
