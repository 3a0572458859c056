"""N09: the two actions that can take longer than a round, casting and reloading."""

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Attack, Settings, Weapon, roll_attack
from nos_rules.nos.actions import can_fire, spell_is_lost
from nos_rules.nos.odds import odds_of
from nos_widgets import kit
from nos_widgets.nos.picking.picker import Picker
from nos_widgets.rule_panel import RulePanel

MAX_ATTACKS = 12
MAX_ROUNDS = 20


class SpellPanel(RulePanel[Settings]):
    """The chance that a spell outlasts the blows aimed at its caster."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.caster = Picker("Chi lancia", "Lapo")
        self.foe = Picker("Chi attacca", "Goblin")
        self.attacks = kit.Number("Attacchi subiti durante il lancio", 2, 1, MAX_ATTACKS)
        self.simultaneous = kit.Flag("L'ultimo arriva nell'istante in cui il lancio finisce")
        fields = kit.row(self.caster, self.foe), self.attacks, self.simultaneous
        super().__init__(
            "Un lancio sotto i colpi", "N09", settings, *fields, draw=self._draw, roll=self._roll
        )

    def _timings(self) -> list[bool]:
        """For each attack, whether it is simultaneous with the spell's end."""
        return [False] * (self.attacks.value - 1) + [self.simultaneous.value]

    def _draw(self, settings: Settings) -> Markup:
        damage = odds_of(Attack(self.foe.value, self.caster.value, settings=settings)).damage
        is_lost, holds = settings.rule(spell_is_lost), {}
        so_far: kit.markup.Chance = 1
        for count, together in enumerate(self._timings(), 1):
            so_far *= sum(p for lost, p in damage.items() if not is_lost(lost, together))
            holds[f"dopo il {count}º attacco"] = so_far
        return kit.bars(holds, "Probabilità di non perdere l'incantesimo")

    def _roll(self, source: dice.Source, settings: Settings) -> Markup:
        attack, shown = Attack(self.foe.value, self.caster.value, settings=settings), []
        for together in self._timings():
            result = roll_attack(attack, source)
            shown.append(kit.explained(*result.explanations))
            if settings.rule(spell_is_lost)(result.damage, together):
                return kit.join(*shown, kit.note("La ferita spezza l'incantesimo."))
        return kit.join(*shown, kit.note("L'incantesimo si compie."))


class ReloadPanel(RulePanel[Settings]):
    """The rounds in which a weapon shoots, when every other action goes to reloading it."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.reload = kit.Number("Azioni per ricaricare", 1, 0, 20)
        self.rounds = kit.Number("Round di scontro", 5, 1, MAX_ROUNDS)
        fields = kit.row(self.reload, self.rounds)
        super().__init__("Quanti colpi?", "N09", settings, fields, draw=self._draw)

    def _draw(self, _settings: Settings) -> Markup:
        weapon = Weapon("arma", "1", ranged=True, reload=self.reload.value)
        spent, shots = weapon.reload, []
        for count in range(1, self.rounds.value + 1):
            if can_fire(weapon, spent):
                shots.append(count)
                spent = 0
            else:
                spent += 1
        return kit.join(
            kit.figures(
                ("attacchi", len(shots)), ("round a ricaricare", self.rounds.value - len(shots))
            ),
            kit.note(
                f"Se l'arma è già carica, tiri in questi round: {', '.join(map(str, shots))}."
            ),
        )
