"""N20 and the creatures of bestiaries: what a spell does, and what several attacks add up to."""

from dataclasses import replace

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Attack, Effect, Settings, Weapon, samples
from nos_rules.nos.effects import EffectResult, resolve_effect
from nos_rules.nos.routine import roll_routine, routine_odds
from nos_widgets import figures, kit
from nos_widgets.figures import Figure
from nos_widgets.nos.checks import PASSES
from nos_widgets.nos.sheets.creatures import creature
from nos_widgets.rule_panel import RulePanel

PARALYSIS = Effect("paralisi", save="COS", rounds="1d4", helpless=True)
EFFECTS = {
    **{name: spell.effect for name, spell in samples.SPELLS.items() if spell.effect},
    "Paralisi (un nostro esempio)": PARALYSIS,
}
AMOUNTS = {"damage": "Danni", "healing": "PF curati", "rounds": "Round di durata"}
LAPO = samples.ADVENTURERS["Lapo"]
CLAWS = (Weapon("artiglio", "1d4", natural=True),) * 3
BITE = (Weapon("morso", "3d4", natural=True),)


class EffectPanel(RulePanel[Settings]):
    """An effect's saving throw, and what comes of it."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.effect = kit.Choice("Incantesimo o effetto", EFFECTS, PARALYSIS)
        self.constitution = kit.Slider("Costituzione del bersaglio", 10, 3, 20)
        fields = self.effect, self.constitution
        super().__init__(
            "Che effetto fa?", "N20", settings, *fields, draw=self._draw, roll=self._roll
        )

    def _resolve(self, source: dice.Source, settings: Settings) -> EffectResult:
        target = creature("Ugo", constitution=self.constitution.value)
        return settings.rule(resolve_effect)(self.effect.value, target, source, settings)

    def _draw(self, settings: Settings) -> Figure:
        effect = self.effect.value
        kit.set_visible(self.constitution, bool(effect.save))
        name = next(name for name in AMOUNTS if getattr(effect, name))

        def amount(source: dice.Source) -> int:
            return int(getattr(self._resolve(source, settings), name))

        odds = dict(sorted(dice.outcomes(amount).items()))
        span = range(max(6, *odds) + 1)
        drawn = figures.distribution(odds, span, 0.6, self.replayed(amount), figures.wasted)
        drawn = drawn.titled(AMOUNTS[name], f"media {kit.decimal(dice.mean(odds))}")
        return figures.stack(self._save(settings), drawn) if effect.save else drawn

    def _save(self, settings: Settings) -> Figure:
        rolled = figures.by_face(lambda source: self._resolve(source, settings).avoided)
        passed = f"riesce {kit.percent(rolled.chance(True))}"
        return figures.faces(rolled, PASSES, self.face).titled("Il TS del bersaglio", passed)

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        return kit.explained(*self._resolve(source, settings).explanations)


class RoutinePanel(RulePanel[Settings]):
    """Three claws against one heavy blow, on a target with some resistance."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.resistance = kit.Slider("Resistenza di Lapo", 0, 0, 5)
        super().__init__(
            "Tanti colpi o uno solo?",
            "N10",
            settings,
            self.resistance,
            draw=self._draw,
            roll=self._roll,
        )

    def _attack(self, settings: Settings) -> Attack:
        lapo = replace(LAPO, resistance=self.resistance.value)
        return Attack(creature("Bestia", skill=2), lapo, settings=settings)

    def _draw(self, settings: Settings) -> Figure:
        attack = self._attack(settings)
        lost = self.replayed(lambda source: LAPO.hp - roll_routine(attack, CLAWS, source).health.hp)

        def row(title: str, routine: tuple[Weapon, ...], landed: int | None) -> Figure:
            odds = routine_odds(attack, routine)
            drawn = figures.distribution(
                odds.damage, range(max(12, *odds.damage) + 1), 0.3, landed, figures.wasted
            )
            return drawn.titled(title, f"media {kit.decimal(odds.mean_damage)}")

        return figures.stack(
            row("Danni di tre artigli da 1d4", CLAWS, lost), row("Di un morso da 3d4", BITE, None)
        )

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        return kit.explained(*roll_routine(self._attack(settings), CLAWS, source).explanations)
