"""N19: what some days of rest give back."""

from markupsafe import Markup

from nos_rules import RulesError, dice
from nos_rules.explain import counted
from nos_rules.nos import Combatant, Settings, odds
from nos_rules.nos.health import rest, starting_health
from nos_widgets import kit
from nos_widgets.nos.sheets.creatures import creature, sheet_number
from nos_widgets.rule_panel import RulePanel

MAX_HP, MAX_DAYS = 200, 120


class RestPanel(RulePanel[Settings]):
    """The PF to expect after a rest, and its rolls."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.max_hp = kit.Number("PF massimi", 20, 1, MAX_HP)
        self.hp = kit.Number("PF attuali", 7, 0, MAX_HP)
        self.constitution = sheet_number("constitution", 14, "Costituzione")
        self.days = kit.Number("Giorni di riposo", 15, 0, MAX_DAYS, step=5)
        fields = kit.row(self.max_hp, self.hp, self.constitution, self.days)
        super().__init__(
            "Quanto riposo serve?", "N19", settings, fields, draw=self._draw, roll=self._roll
        )

    def _who(self) -> Combatant:
        hp, most = self.hp.value, self.max_hp.value
        if hp > most:
            raise RulesError("I PF attuali non possono superare i PF massimi.")
        return creature("chi è ferito", most, constitution=self.constitution.value, current_hp=hp)

    def _draw(self, settings: Settings) -> Markup:
        who, days = self._who(), self.days.value
        after, spare = odds.rest_odds(who, days, settings), days % settings.rest_days
        unused = counted(spare, "giorno avanza, e non dà PF.", "giorni avanzano, e non danno PF.")
        span = min(self.hp.value, *after), max(who.hp, *after)
        return kit.join(
            kit.figures(
                ("PF alla fine, in media", kit.decimal(dice.mean(after))),
                ("guarisce del tutto", kit.percent(after.get(who.hp, 0))),
            ),
            kit.histogram(after, "PF alla fine del riposo", "PF", span=span, top=1),
            kit.note(unused) if spare and settings.rule(rest) is rest else "",
        )

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        who = self._who()
        change = settings.rule(rest)(who, starting_health(who), self.days.value, source, settings)
        outcome = f"Alla fine del riposo ha {change.health.hp} PF su {who.hp}."
        return kit.join(kit.explained(*change.explanations), kit.note(outcome))
