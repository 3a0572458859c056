"""N20 and the creatures of bestiaries: what a spell does, and what several attacks add up to."""

from dataclasses import replace

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Attack, Combatant, Effect, Settings, Weapon, samples
from nos_rules.nos.effects import resolve_effect
from nos_rules.nos.routine import fell_chance, roll_routine, routine_odds
from nos_widgets import kit
from nos_widgets.nos.sheets.creatures import creature, sheet_number
from nos_widgets.rule_panel import RulePanel

EFFECTS = {
    **{name: spell.effect for name, spell in samples.SPELLS.items() if spell.effect},
    "Paralisi (un nostro esempio)": Effect("paralisi", save="COS", rounds="1d4", helpless=True),
}
AMOUNTS = {"damage": "danni", "healing": "PF curati", "rounds": "round di durata"}


class EffectPanel(RulePanel[Settings]):
    """What comes of an effect, on average and in one roll."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.effect: kit.Choice[Effect] = kit.Choice("Incantesimo o effetto", EFFECTS)
        self.constitution = sheet_number("constitution", 10, "Costituzione del bersaglio")
        fields = self.effect, self.constitution
        super().__init__(
            "Che effetto fa?", "N20", settings, *fields, draw=self._draw, roll=self._roll
        )

    def _target(self) -> Combatant:
        return creature("Ugo", constitution=self.constitution.value)

    def _draw(self, settings: Settings) -> Markup:
        effect, target, resolve = self.effect.value, self._target(), settings.rule(resolve_effect)
        kit.set_visible(self.constitution, bool(effect.save))
        ends = dice.outcomes(lambda source: resolve(effect, target, source, settings)).items()
        avoided = kit.percent(sum(p for end, p in ends if end.avoided))
        means = [
            (f"{label} in media", kit.decimal(mean))
            for name, label in AMOUNTS.items()
            if (mean := sum(getattr(end, name) * p for end, p in ends))
        ]
        saved = [("supera il TS", avoided)] if effect.save else []
        return kit.figures(*saved, *means)

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        result = settings.rule(resolve_effect)(self.effect.value, self._target(), source, settings)
        return kit.explained(*result.explanations)


class RoutinePanel(RulePanel[Settings]):
    """Several claws against one heavy blow, on a target with some resistance."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.claws = kit.Number("Artigli da 1d4", 3, 1, 8)
        self.resistance = sheet_number("resistance", 0, "Resistenza di Lapo")
        fields = kit.row(self.claws, self.resistance)
        super().__init__(
            "Tanti colpi o uno solo?", "N10", settings, fields, draw=self._draw, roll=self._roll
        )

    def _attack(self, settings: Settings) -> Attack:
        lapo = replace(samples.ADVENTURERS["Lapo"], resistance=self.resistance.value)
        return Attack(creature("Bestia", skill=2), lapo, settings=settings)

    def _routines(self) -> dict[str, tuple[Weapon, ...]]:
        claws = (Weapon("artiglio", "1d4", natural=True),) * self.claws.value
        return {"gli artigli": claws, "un morso da 3d4": (Weapon("morso", "3d4", natural=True),)}

    def _draw(self, settings: Settings) -> Markup:
        attack, rows = self._attack(settings), []
        for name, routine in self._routines().items():
            odds = routine_odds(attack, routine)
            fells = fell_chance(odds, attack.target, settings)
            rows.append(
                (name, kit.percent(odds.hit), kit.decimal(odds.mean_damage), kit.percent(fells))
            )
        return kit.table(("Con", "Colpisce", "Danni medi", "Lo abbatte"), rows, "In un round")

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        result = roll_routine(self._attack(settings), self._routines()["gli artigli"], source)
        return kit.explained(*result.explanations)
