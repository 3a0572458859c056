"""N09: the two actions that can take longer than a round, casting and reloading."""

from dataclasses import replace

from markupsafe import Markup

from nos_rules import dice
from nos_rules.explain import counted
from nos_rules.nos import Attack, Settings, Weapon, roll_attack, samples
from nos_rules.nos.actions import can_fire, spell_is_lost
from nos_rules.nos.odds import odds_of
from nos_widgets import figures, kit
from nos_widgets.figures import Cell, Figure, Tone
from nos_widgets.rule_panel import RulePanel

LAPO, GOBLIN = samples.ADVENTURERS["Lapo"], samples.MONSTERS["Goblin"]
ATTACKS = range(1, 7)
ROUNDS = 6


class SpellPanel(RulePanel[Settings]):
    """The chance that a spell outlasts each blow aimed at its caster."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.armor_class = kit.Slider("CA di Lapo", LAPO.armor_class, 8, 22)
        self.resistance = kit.Slider("Resistenza di Lapo", 0, 0, 6)
        fields = self.armor_class, self.resistance
        super().__init__(
            "Un lancio sotto i colpi", "N09", settings, *fields, draw=self._draw, roll=self._roll
        )

    def _attack(self, settings: Settings) -> Attack:
        lapo = replace(LAPO, armor_class=self.armor_class.value, resistance=self.resistance.value)
        return Attack(GOBLIN, lapo, settings=settings)

    def _draw(self, settings: Settings) -> Figure:
        damage, is_lost = odds_of(self._attack(settings)).damage, settings.rule(spell_is_lost)
        holds = sum(p for lost, p in damage.items() if not is_lost(lost, False))
        broken = self.replayed(lambda source: self._blows(source, settings)[0])
        drawn = figures.distribution({n: holds**n for n in ATTACKS}, ATTACKS, 1, broken, height=70)
        return figures.stack(
            drawn.titled("L'incantesimo regge", f"al primo attacco {kit.percent(holds)}"),
            figures.caption("Dopo ogni attacco di un goblin, dal primo al sesto."),
        )

    def _blows(self, source: dice.Source, settings: Settings) -> tuple[int | None, Markup]:
        """The attack that breaks the spell, if any does, and the last one's rolls."""
        for count in ATTACKS:
            result = roll_attack(self._attack(settings), source)
            if settings.rule(spell_is_lost)(result.damage, False):
                return count, kit.explained(*result.explanations)
        return None, Markup()

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        count, told = self._blows(source, settings)
        end = f"si spezza al {count}º attacco" if count else "regge a tutti gli attacchi"
        return kit.join(told, kit.note(f"L'incantesimo {end}."))


class ReloadPanel(RulePanel[Settings]):
    """The rounds in which a weapon shoots, when every other action goes to reloading it."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.reload = kit.Slider("Azioni per ricaricare", 1, 0, 5)
        super().__init__("Quanti colpi?", "N09", settings, self.reload, draw=self._draw)

    def _draw(self, _settings: Settings) -> Figure:
        weapon = Weapon("arma", "1", ranged=True, reload=self.reload.value)
        spent, shots = weapon.reload, []
        for count in range(1, ROUNDS + 1):
            shots += [count] * can_fire(weapon, spent)
            spent = 0 if count in shots else spent + 1
        cells = [
            Cell(f"{n}º", Tone.GOOD, "tira") if n in shots else Cell(f"{n}º", under="ricarica")
            for n in range(1, ROUNDS + 1)
        ]
        drawn = figures.track(cells, f"Tira nei round {', '.join(map(str, shots))}.", 40)
        return drawn.titled("Round dopo round", counted(len(shots), "attacco", "attacchi"))
