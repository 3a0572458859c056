"""The form for every choice of N08 and every action of N09 that has no key of its own."""

from dataclasses import dataclass
from typing import Any

import ipywidgets as w

from nos_rules import RulesError
from nos_rules.nos import Stance, actions, improvised_weapon
from nos_rules.nos.actions import FreeAction
from nos_rules.nos.deflection import deflectors
from nos_rules.nos.equipment import damage_dice
from nos_rules.nos.fight import Deed, Effect, Plan
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.plan import MAX_ROUNDS
from nos_widgets.kit import Choice, Flag, Number, Text, row
from nos_widgets.nos.table.desk import Desk, Form, note_view

MAX_STRIDE = 2000
METRES_HINT = "Con 0 si sposta quanto serve. Un altro numero si somma alla posizione (colonna «m»)."


@dataclass(frozen=True)
class Entry:
    """A line of the menu: what it declares or does for free, and the fields that it needs."""

    fields: str
    deed: Deed = Deed.NOTHING
    choice: actions.Choice = actions.Choice.MOVE_AND_ACT
    free: FreeAction | None = None


_BLOW, _MAGIC = "target stance draw bonus", "target outcome metres after"
MENU = {
    "attacca": Entry(f"{_BLOW} metres after", Deed.ATTACK),
    "carica": Entry(f"{_BLOW} metres", Deed.ATTACK, actions.Choice.CHARGE),
    "lancia un incantesimo": Entry(f"name rounds {_MAGIC}", Deed.CAST),
    "usa un oggetto": Entry(f"name {_MAGIC}", Deed.USE),
    "recupera un oggetto": Entry("item name metres after", Deed.RETRIEVE),
    "ricarica": Entry("metres after", Deed.RELOAD),
    "si rialza": Entry("metres", Deed.STAND_UP),
    "fascia": Entry("target", Deed.BANDAGE),
    "si sposta soltanto": Entry("target metres"),
    "ritirata": Entry("metres", choice=actions.Choice.RETREAT),
    "scatto": Entry("target metres", choice=actions.Choice.SPRINT),
    "fugge": Entry("metres", Deed.FLEE),
    "fa altro": Entry(f"name {_MAGIC}", Deed.OTHER),
    "gratis: estrae un'arma": Entry("item", free=FreeAction.DRAW),
    "gratis: lascia cadere": Entry("item name", free=FreeAction.DROP),
    "gratis: prende un oggetto": Entry("item name improvised", free=FreeAction.TAKE_AT_HAND),
    "gratis: si butta a terra": Entry("", free=FreeAction.DROP_PRONE),
}
HANDS = {"no": 0, "a una mano": 1, "a due mani": 2}
OUTCOMES = {"da raccontare": "", "danni": "damage", "cure": "healing", "duraturo": "effect"}


class EffectFields:
    """How long an effect lasts, and what it changes."""

    def __init__(self) -> None:
        self.rounds = Number("Durata (round)", 3, 1, MAX_ROUNDS)
        self.armor_class = Number("Alla CA", 0, -20, 20)
        self.attack = Number("All'attacco", 0, -20, 20)
        self.parts = self.rounds, self.armor_class, self.attack

    def named(self, name: str) -> Effect:
        """The effect that the fields describe."""
        return Effect(name, self.rounds.value, self.armor_class.value, self.attack.value)


class ActionForm(Form):
    """Declares anything for anyone, or changes a declaration."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.who: Choice[str] = Choice("Chi", {})
        self.what = Choice("Che cosa fa", list(MENU))
        self.target: Choice[str] = Choice("Bersaglio", {})
        self.item: Choice[str | None] = Choice("Oggetto", {})
        self.draw: Choice[str] = Choice("Arma", {})
        self.stance = Choice("Tipo di attacco", Stance)
        self.bonus = Number("Bonus del master", 0, -20, 20)
        self.name = Text("Nome", placeholder="es. dardo, pozione")
        self.rounds = Number("Round di lancio", 1, 1, MAX_ROUNDS)
        self.outcome = Choice("Effetto", OUTCOMES)
        self.dice = Text("Dadi", "1d6", damage_dice)
        self.effect = EffectFields()
        self.improvised: Choice[int] = Choice("Come arma", HANDS)
        self.metres = Number("Spostamento (m)", 0, -MAX_STRIDE, MAX_STRIDE)
        self.after = Flag("Si muove dopo l'azione")
        self._details = row()
        self._hint = note_view(METRES_HINT)
        confirm = self.command("Conferma l'azione", self._command, primary=True)
        self.children = row(self.who, self.what), self._details, confirm, self.message
        for field in (self.who, self.what, self.outcome, self.item):
            field.on_change(self._arrange)
        desk.session.on_change(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        """Offer whoever is there, starting from the one who is being asked."""
        fight = self.desk.fight
        able = [each.name for each in fight.fighters if each.fighting]
        self.who.offer(able)
        if fight.question and fight.question.who in able:
            self.who.set(fight.question.who, notify=False)
        present = {each.name: each.name for each in fight.fighters if each.present}
        self.target.offer({"—": "", **present})
        for field in (self.metres, self.bonus):
            field.set(0)
        self.stance.set(Stance.SIMPLE)
        self.after.set(False)
        self._arrange()

    def _arrange(self) -> None:
        entry, fight = MENU[self.what.value], self.desk.fight
        if self.who.value:
            sheet = fight[self.who.value].sheet
            spares = {spare.name: spare.name for spare in sheet.spares}
            held = {item.name: item.name for item in deflectors(sheet).values()}
            lying = {item.name: item.name for item in fight.ground}
            self.draw.offer({"in mano": "", **spares})
            items = held if entry.free == FreeAction.DROP else lying
            items = spares if entry.free == FreeAction.DRAW else {**items, "altro…": ""}
            if items != dict(self.item.control.options):
                self.item.offer(items)
                self.item.set(next(iter(items.values()), None), notify=False)
        parts = [part for name in self._shown() for part in self._parts(name)]
        self._details.children = [*parts, self._hint] if self.metres in parts else parts

    def _shown(self) -> list[str]:
        names = MENU[self.what.value].fields.split()
        hidden = () if self.desk.fight.options.distances else ("metres", "after")
        picked = ("name", "improvised") if "item" in names and self.item.value else ()
        return [name for name in names if name not in (*hidden, *picked)]

    def _parts(self, name: str) -> tuple[w.Widget, ...]:
        if name != "outcome" or not self.outcome.value:
            return (getattr(self, name),)
        return self.outcome, *(self.effect.parts if self.outcome.value == "effect" else [self.dice])

    def _command(self) -> c.Command:
        entry = MENU[self.what.value]
        if not self.who.value:
            raise RulesError("Al tavolo non c'è nessuno che possa agire.")
        values: dict[str, Any] = {name: getattr(self, name).value for name in self._shown()}
        item = values.pop("item", None)
        name = item or values.pop("name", "")
        if entry.free == FreeAction.DRAW and not item:
            raise RulesError(f"{self.who.value} non ha armi di riserva.")
        if entry.free:
            hands = values.get("improvised")
            weapon = improvised_weapon(name, two_handed=hands == 2) if hands else None
            return c.Free(self.who.value, entry.free, weapon or name)
        if outcome := values.pop("outcome", ""):
            values[outcome] = self.effect.named(name) if outcome == "effect" else self.dice.value
        values["move_after"] = values.pop("after", False)
        given = {key: value for key, value in values.items() if value}
        return c.Declare(self.who.value, Plan(entry.deed, choice=entry.choice, name=name, **given))
