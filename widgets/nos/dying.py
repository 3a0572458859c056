"""N18: a creature's way down from its last PF, and the race to bandage it."""

from markupsafe import Markup

from nos_rules import dice
from nos_rules.explain import Explanation, counted
from nos_rules.nos import Combatant, Health, Settings
from nos_rules.nos.health import Condition, bandage, dying_minute, heal, wound
from nos_rules.nos.lab.survival import agony_odds, survival_odds
from nos_widgets import figures, kit
from nos_widgets.figures import Figure
from nos_widgets.nos.sheets.creatures import creature
from nos_widgets.rule_panel import RulePanel

UGO = creature("Ugo", 12)
MINUTES = range(7)


class WoundsPanel(RulePanel[Settings]):
    """One blow, and how Ugo stands after each thing that may follow it."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.damage = kit.Slider("Danni del colpo", 14, 0, 20)
        self.healing = kit.Slider("PF della cura", 2, 1, 12)
        fields = self.damage, self.healing
        super().__init__("Dopo il colpo", "N18", settings, *fields, draw=self._draw)

    def _draw(self, settings: Settings) -> Figure:
        hurt, cure = settings.rule(wound), self.healing.value
        struck = hurt(Health(UGO.hp), self.damage.value, settings)
        ends = {
            "Il colpo": struck,
            "Poi 1 altro danno": hurt(struck, 1, settings),
            "Oppure la cura": heal(UGO, struck, cure),
            "Bende e cura": heal(UGO, bandage(struck), cure),
        }
        least = UGO.hp - self.damage.high - 1
        gauges = (figures.gauge(n, h.hp, UGO.hp, 0, h.condition, least) for n, h in ends.items())
        return figures.stack(
            *gauges, figures.caption("A sinistra della tacca i PF sono sotto zero.")
        )


class DyingPanel(RulePanel[Settings]):
    """The chance that help comes in time, minute by minute."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.constitution = kit.Slider("Costituzione di Ugo", 16, 3, 20)
        super().__init__(
            "Arriverete in tempo?",
            "N18",
            settings,
            self.constitution,
            draw=self._draw,
            roll=self._roll,
            options=("bandage_pauses",),
        )

    def _who(self) -> Combatant:
        return creature("Ugo", constitution=self.constitution.value)

    def _draw(self, settings: Settings) -> Figure:
        who = self._who()
        limit = max(agony_odds(who, settings))
        saved = {n: survival_odds(who, n, settings=settings) for n in MINUTES if n < limit}
        died = self.replayed(lambda source: len(self._agony(source, settings)))
        drawn = figures.distribution(saved, MINUTES, 1, died, height=80)
        return figures.stack(
            drawn.titled("Si salva", f"resiste al più {counted(limit, 'minuto', 'minuti')}"),
            figures.caption("Secondo i minuti che passano prima delle bende."),
        )

    def _agony(self, source: dice.Source, settings: Settings) -> list[tuple[Explanation, ...]]:
        """What each minute brings to one whom nobody helps."""
        health, minutes = Health(0), list[tuple[Explanation, ...]]()
        while health.condition == Condition.DYING and len(minutes) < len(MINUTES):
            change = settings.rule(dying_minute)(self._who(), health, source, settings)
            health = change.health
            minutes.append(change.explanations)
        return minutes

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        return kit.explained(*(each for told in self._agony(source, settings) for each in told))
