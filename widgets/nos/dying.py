"""N18: a creature's way down from its last PF, and the race to bandage it."""

from collections.abc import Callable
from fractions import Fraction

import ipywidgets as w
from markupsafe import Markup

from nos_rules import dice
from nos_rules.explain import Explanation, counted, number
from nos_rules.nos import Combatant, Health, Settings, bandage, dying_minute, heal, wound
from nos_rules.nos.health import Condition, clock_runs, minutes_to_live
from nos_rules.nos.lab.tables import agony_odds
from nos_widgets import kit
from nos_widgets.kit import Number, Panel, Roller, View
from nos_widgets.nos.creatures import creature, sheet_number
from nos_widgets.nos.options import Options

MAX_WAIT = 10
FELLED = Health(0, Condition.DYING)
MEANINGS = {
    Condition.CONSCIOUS: "Finché ha PF può combattere.",
    Condition.DYING: "È senza sensi e ha i minuti contati: si può soccorrere, catturare o finire.",
    Condition.STABLE: "Non rischia più l'agonia, ma non si sveglia finché non riceve una cura.",
    Condition.DEAD: "Né bende né cure servono più.",
}


def minutes_at_risk(wait: int, settings: Settings) -> int:
    """The minutes that count against the dying, if bandaging starts after so many."""
    return wait + clock_runs(being_bandaged=True, settings=settings)


def survival(who: Combatant, minutes: int, settings: Settings) -> Fraction:
    """The chance of being alive after so many minutes of dying."""
    later = (chance for last, chance in agony_odds(who, settings).items() if last > minutes)
    return sum(later, Fraction(0))


class WoundsPanel(Panel):
    """Wound, bandage and heal one creature, a step at a time."""

    def __init__(self) -> None:
        self.max_hp = sheet_number("hp", 12, "PF massimi")
        self.amount = Number("Danni o cure", 7, 0, 1000)
        self.options = Options("negative_hp")
        self.health = Health(self.max_hp.value)
        self.view = View(self._restarted, self.max_hp, self.options)
        self.hit = self._step("Ferisci", lambda h: wound(h, self.amount.value, self.options.value))
        self.cure = self._step("Cura", lambda h: heal(self._who(), h, self.amount.value))
        self.bind = self._step("Fascia", bandage)
        self.restart = kit.button("Ricomincia", self.view.refresh)
        buttons = kit.row(self.hit, self.cure, self.bind, self.restart)
        controls = kit.row(self.max_hp, self.amount), self.options
        super().__init__("Colpo dopo colpo", ("N18",), *controls, self.view, buttons)

    def _who(self) -> Combatant:
        return creature("chi è ferito", self.max_hp.value)

    def _step(self, label: str, change: Callable[[Health], Health]) -> w.Button:
        return kit.button(label, lambda: self.view.show(lambda: self._now(change(self.health))))

    def _restarted(self) -> Markup:
        return self._now(Health(self.max_hp.value))

    def _now(self, health: Health) -> Markup:
        self.health = health
        return kit.join(
            kit.figures(("PF", number(health.hp)), ("stato", health.condition)),
            kit.note(MEANINGS[health.condition]),
        )


class DyingPanel(Panel):
    """The chance that help comes in time."""

    def __init__(self) -> None:
        self.constitution = sheet_number("constitution", 16, "Costituzione")
        self.wait = Number("Minuti di attesa", 1, 0, MAX_WAIT)
        self.options = Options("bandage_pauses", "save_difficulty")
        watched = self.constitution, self.wait, self.options
        self.odds = View(self._draw_odds, *watched)
        self.roller = Roller(self._roll, *watched, example="12 6")
        controls = kit.row(self.constitution, self.wait), self.options
        super().__init__("Arriverete in tempo?", ("N18",), *controls, self.odds, self.roller)

    def _who(self) -> Combatant:
        return creature("chi è a terra", constitution=self.constitution.value)

    def _draw_odds(self) -> Markup:
        who, settings = self._who(), self.options.value
        limit = minutes_to_live(who, settings)

        def saved(wait: int) -> Fraction:
            return survival(who, minutes_at_risk(wait, settings), settings)

        by_wait = {
            f"dopo {counted(wait, 'minuto', 'minuti')}" if wait else "subito": saved(wait)
            for wait in range(min(limit, MAX_WAIT) + 1)
        }
        return kit.join(
            kit.figures(
                ("resiste al massimo", counted(limit, "minuto", "minuti")),
                ("si salva", kit.percent(saved(self.wait.value))),
            ),
            kit.bars(by_wait, "Si salva, se la fasciatura comincia"),
        )

    def _roll(self, source: dice.Source) -> Markup:
        who, settings, health = self._who(), self.options.value, FELLED
        told: list[Explanation] = []
        for _ in range(minutes_at_risk(self.wait.value, settings)):
            change = dying_minute(who, health, source, settings)
            health = change.health
            told += change.explanations
        saved = bandage(health).condition == Condition.STABLE
        outcome = "La fasciatura riesce: 0 PF, fuori pericolo." if saved else "È troppo tardi."
        return kit.join(kit.explained(*told), kit.note(outcome))
