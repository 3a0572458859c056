"""N09: the two actions that can take longer than a round, casting and reloading."""

from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Attack, Weapon, roll_attack
from nos_rules.nos.actions import can_fire, spell_is_lost
from nos_rules.nos.odds import odds_of
from nos_widgets import house, kit
from nos_widgets.kit import Flag, Number, Panel, Roller, View
from nos_widgets.nos.sheet import SheetForm

MAX_ATTACKS = 12
MAX_ROUNDS = 20


class SpellPanel(Panel):
    """The chance that a spell outlasts the blows aimed at its caster."""

    def __init__(self) -> None:
        self._settings = house.current().nos
        self.caster = SheetForm("Chi lancia", "Lapo")
        self.foe = SheetForm("Chi attacca", "Goblin")
        self.attacks = Number("Attacchi subiti durante il lancio", 2, 1, MAX_ATTACKS)
        self.simultaneous = Flag("L'ultimo arriva nell'istante in cui la magia si compie")
        watched = self.caster, self.foe, self.attacks, self.simultaneous
        self.odds = View(self._draw_odds, *watched)
        self.roller = Roller(self._roll, *watched, example="6 15 3")
        controls = kit.row(self.caster, self.foe), self.attacks, self.simultaneous
        super().__init__("L'incantesimo regge?", ("N09",), *controls, self.odds, self.roller)

    def _attack(self) -> Attack:
        return Attack(self.foe.value, self.caster.value, settings=self._settings)

    def _timings(self) -> list[bool]:
        """For each attack, whether it is simultaneous with the spell's end."""
        return [False] * (self.attacks.value - 1) + [self.simultaneous.value]

    def _draw_odds(self) -> Markup:
        damage = odds_of(self._attack()).damage
        holds = {}
        so_far: kit.markup.Chance = 1
        for count, together in enumerate(self._timings(), 1):
            so_far *= sum(p for lost, p in damage.items() if not spell_is_lost(lost, together))
            holds[f"dopo il {count}º attacco"] = so_far
        return kit.bars(holds, "Probabilità che l'incantesimo regga")

    def _roll(self, source: dice.Source) -> Markup:
        attack, shown = self._attack(), []
        for together in self._timings():
            result = roll_attack(attack, source)
            shown.append(kit.explained(*result.explanations))
            if spell_is_lost(result.damage, together):
                return kit.join(*shown, kit.note("La ferita spezza l'incantesimo."))
        return kit.join(*shown, kit.note("L'incantesimo si compie."))


class ReloadPanel(Panel):
    """The rounds in which a weapon shoots, when every other action goes to reloading it."""

    def __init__(self) -> None:
        self.reload = Number("Azioni per ricaricare", 1, 0, 20)
        self.rounds = Number("Round di scontro", 5, 1, MAX_ROUNDS)
        self.view = View(self._draw, self.reload, self.rounds)
        super().__init__("Quanti colpi?", ("N09",), kit.row(self.reload, self.rounds), self.view)

    def _draw(self) -> Markup:
        weapon = Weapon("arma", "1", ranged=True, reload=self.reload.value)
        spent, shots = weapon.reload, []
        for count in range(1, self.rounds.value + 1):
            if can_fire(weapon, spent):
                shots.append(count)
                spent = 0
            else:
                spent += 1
        return kit.join(
            kit.figures(("attacchi", len(shots)), ("ricariche", self.rounds.value - len(shots))),
            kit.note(
                f"Partendo con l'arma carica, attacchi al round: {', '.join(map(str, shots))}."
            ),
        )
