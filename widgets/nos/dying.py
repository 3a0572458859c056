"""N18: a creature's way down from its last PF, and the race to bandage it."""

from collections.abc import Callable
from fractions import Fraction

import ipywidgets as w
from markupsafe import Markup

from nos_rules import dice
from nos_rules.explain import Explanation, counted, number
from nos_rules.nos import Combatant, Health, Settings
from nos_rules.nos.health import (
    Condition,
    bandage,
    dying_minute,
    heal,
    wound,
)
from nos_rules.nos.lab.survival import agony_odds, minutes_at_risk, survival_odds
from nos_widgets import kit
from nos_widgets.nos.sheets.creatures import creature, sheet_number
from nos_widgets.rule_panel import RulePanel

MAX_WAIT = 10
MEANINGS = {
    Condition.CONSCIOUS: "Finché ha PF può combattere.",
    Condition.DYING: "È senza sensi e ha i minuti contati: si può soccorrere, catturare o finire.",
    Condition.STABLE: "L'agonia è finita, ma non si sveglia finché non riceve una cura.",
    Condition.DEAD: "Né bende né cure servono più.",
}

Step = Callable[[Health, Settings], Health]


class WoundsPanel(RulePanel[Settings]):
    """Wound, bandage and heal one creature. Its steps are replayed under the rules in force."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.steps: list[Step] = []
        self.max_hp = sheet_number("hp", 12, "PF massimi")
        self.amount = kit.Number("Danni o cure", 7, 0, 1000)
        self.hit = self._button("Ferisci", self._wounding)
        self.cure = self._button("Cura", self._healing)
        self.bind = self._button("Fascia", lambda: lambda health, _: bandage(health))
        self.restart = kit.button("Ricomincia", self._restart)
        buttons = kit.row(self.hit, self.cure, self.bind, self.restart)
        fields = kit.row(self.max_hp, self.amount), buttons
        super().__init__("Colpo dopo colpo", "N18", settings, *fields, draw=self._draw)

    def _wounding(self) -> Step:
        damage = self.amount.value
        return lambda health, settings: settings.rule(wound)(health, damage, settings)

    def _healing(self) -> Step:
        amount = self.amount.value
        return lambda health, _: heal(creature("chi è ferito", self.max_hp.value), health, amount)

    def _button(self, label: str, step: Callable[[], Step]) -> w.Button:
        def take() -> None:
            if self.view.show(lambda: self.steps.append(step())):
                self.view.refresh()

        return kit.button(label, take, repeats=True)

    def _restart(self) -> None:
        self.steps.clear()
        self.view.refresh()

    def _draw(self, settings: Settings) -> Markup:
        health = Health(self.max_hp.value)
        for step in self.steps:
            health = step(health, settings)
        return kit.join(
            kit.figures(("PF", number(health.hp)), ("stato", health.condition)),
            kit.note(MEANINGS[health.condition]),
        )


class DyingPanel(RulePanel[Settings]):
    """The chance that help comes in time."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.constitution = sheet_number("constitution", 16, "Costituzione")
        self.wait = kit.Number("Minuti di attesa", 1, 0, MAX_WAIT)
        super().__init__(
            "Arriverete in tempo?",
            "N18",
            settings,
            kit.row(self.constitution, self.wait),
            draw=self._draw,
            roll=self._roll,
            options=("bandage_pauses",),
        )

    def _who(self) -> Combatant:
        return creature("Ugo", constitution=self.constitution.value)

    def _draw(self, settings: Settings) -> Markup:
        who = self._who()
        limit = max(agony_odds(who, settings))

        def saved(wait: int) -> Fraction:
            return survival_odds(who, wait, settings=settings)

        by_wait = {
            f"dopo {counted(wait, 'minuto', 'minuti')}" if wait else "subito": saved(wait)
            for wait in range(min(limit, MAX_WAIT) + 1)
        }
        return kit.join(
            kit.figures(
                ("resiste al massimo", counted(limit, "minuto", "minuti")),
                ("si salva", kit.percent(saved(self.wait.value))),
            ),
            kit.bars(by_wait, "Probabilità di salvarsi, se la fasciatura comincia"),
        )

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        health, told = Health(0), list[Explanation]()
        for _ in range(minutes_at_risk(self.wait.value, settings)):
            change = settings.rule(dying_minute)(self._who(), health, source, settings)
            health = change.health
            told += change.explanations
        saved = bandage(health).condition != Condition.DEAD
        outcome = "La fasciatura riesce: 0 PF, fuori pericolo." if saved else "È troppo tardi."
        return kit.join(kit.explained(*told), kit.note(outcome))
