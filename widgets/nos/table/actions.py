"""The form for every choice of N08 and every action of N09 that has no key of its own."""

from dataclasses import dataclass
from typing import Any

from nos_rules import RulesError
from nos_rules.core import Command
from nos_rules.nos import Spell, Stance, improvised_weapon
from nos_rules.nos.actions import Choice, FreeAction
from nos_rules.nos.combatant import routine_text
from nos_rules.nos.fight import Deed, Fighter, Plan
from nos_rules.nos.fight import commands as c
from nos_widgets import kit
from nos_widgets.nos.sheets.spells import EffectForm, SpellForm
from nos_widgets.nos.table.session import TableForm, TableSession, names

MAX_STRIDE = 2000
MOST_OTHER_TARGETS = 40
HANDS = {"no": 0, "a una mano": 1, "a due mani": 2}


@dataclass(frozen=True)
class Entry:
    """A line of the menu: the fields that it needs, and what it declares or does at once."""

    fields: str
    deed: Deed | FreeAction = Deed.NOTHING
    choice: Choice = Choice.MOVE_AND_ACT


_ATTACK, _MOVE = "target routine stance draw bonus metres", "metres move_after"
_EFFECT = f"name target effect others {_MOVE}"
MENU = {
    "attacca": Entry(f"{_ATTACK} move_after", Deed.ATTACK),
    "carica": Entry(_ATTACK, Deed.ATTACK, Choice.CHARGE),
    "lancia un incantesimo": Entry(f"spell new_spell target others {_MOVE}", Deed.CAST),
    "usa un oggetto": Entry(_EFFECT, Deed.USE),
    "recupera un oggetto": Entry(f"item name {_MOVE}", Deed.RETRIEVE),
    "ricarica": Entry(f"routine {_MOVE}", Deed.RELOAD),
    "si rialza": Entry("metres", Deed.STAND_UP),
    "fascia": Entry("target", Deed.BANDAGE),
    "si sposta soltanto": Entry("target metres"),
    "si ritira": Entry("metres", choice=Choice.RETREAT),
    "scatta": Entry("target metres", choice=Choice.SPRINT),
    "fugge": Entry("metres", Deed.FLEE),
    "fa altro": Entry(_EFFECT, Deed.OTHER),
    "estrae un'arma (non usa l'azione)": Entry("item", FreeAction.DRAW),
    "lascia cadere (non usa l'azione)": Entry("item name", FreeAction.DROP),
    "prende un oggetto (non usa l'azione)": Entry("item name improvised", FreeAction.TAKE_AT_HAND),
    "si butta a terra (non usa l'azione)": Entry("", FreeAction.DROP_PRONE),
}


class OtherTargets(kit.Form[tuple[str, ...]]):
    """Whoever else a spell or an item reaches."""

    def __init__(self) -> None:
        super().__init__()
        self._names: list[str] = []
        self._flags = kit.row()
        self._fold = kit.Fold("Altri bersagli", lambda: self._flags)
        self.children = (self._fold,)
        kit.watch(self.render, self._fold.toggle)

    def offer(self, offered: list[str]) -> None:
        """Offer these, with none of them chosen."""
        self._names = offered[:MOST_OTHER_TARGETS]
        self.set((), notify=False)

    def read(self) -> tuple[str, ...]:
        return tuple(flag.label for flag in self._flags.children if flag.value)

    def write(self, value: tuple[str, ...]) -> None:
        for name, flag in self.parts.items():
            flag.value = name in value

    def render(self) -> None:
        shown = self._names if self._fold.toggle.value else []
        self._flags.children = [self.parts.get(name) or self.add(kit.Flag(name)) for name in shown]


class ActionForm(TableForm):
    """Declares anything for anyone, or changes a declaration."""

    def __init__(self, session: TableSession) -> None:
        super().__init__(session)
        self.who = self.add(kit.Choice[str]("Chi", {}))
        self.what = self.add(kit.Choice[Entry]("Che cosa fa", MENU))
        self.fields: dict[str, Any] = {
            "target": kit.Choice("Bersaglio", {}),
            "item": self.add(kit.Choice[str]("Oggetto", {})),
            "spell": self.add(kit.Choice[Spell | None]("Incantesimo", {})),
            "routine": kit.Choice("Attacchi", {}),
            "stance": kit.Choice("Tipo di attacco", [Stance.SIMPLE]),
            "draw": kit.Choice("Arma", {}),
            "bonus": kit.Number("Bonus del master", 0, -20, 20),
            "name": kit.Text("Nome", placeholder="es. pozione"),
            "new_spell": SpellForm(),
            "effect": EffectForm(),
            "others": OtherTargets(),
            "improvised": kit.Choice("Come arma", HANDS),
            "metres": kit.OptionalNumber(
                "Metri da sommare alla posizione",
                None,
                -MAX_STRIDE,
                MAX_STRIDE,
                placeholder="quanti servono",
            ),
            "move_after": kit.Flag("Si muove dopo l'azione"),
        }
        self._details = kit.row()
        confirm = self.button("Conferma l'azione", self._command, primary=True)
        self.children = kit.row(self.who, self.what), self._details, confirm, self.message
        self.follow()

    def reset(self) -> None:
        fight, fields = self.fight, self.fields
        able = names(each for each in fight.fighters if each.fighting)
        present = names(each for each in fight.fighters if each.present)
        self.who.offer(able)
        if fight.question and fight.question.who in able:
            self.who.value = fight.question.who
        fields["target"].offer({"—": None, **{name: name for name in present}})
        fields["others"].offer(present)
        fields["stance"].offer(list(fight.settings.stances))
        usual = {"metres": None, "bonus": 0, "stance": Stance.SIMPLE, "move_after": False}
        for name, value in usual.items():
            fields[name].value = value

    def render(self) -> None:
        if self.who.value:
            self._offer(self.fight[self.who.value])
        self._details.children = [self.fields[name] for name in self._shown()]

    def _offer(self, who: Fighter) -> None:
        spares, deed = {each.name: each.name for each in who.sheet.spares}, self.what.value.deed
        held = who.deflectors.values() if deed == FreeAction.DROP else self.fight.dropped
        items = {**{each.name: each.name for each in held}, "altro…": ""}
        routines = enumerate(who.striking.attack_options)
        offered: dict[str, dict[str, Any]] = {
            "item": spares if deed == FreeAction.DRAW else items,
            "spell": {**{each.name: each for each in who.sheet.spells}, "un altro…": None},
            "routine": {routine_text(each): at for at, each in routines},
            "draw": {"in mano": None, **spares},
        }
        for name, options in offered.items():
            if options != dict(self.fields[name].control.options):
                self.fields[name].offer(options)
                self.fields[name].value = next(iter(options.values()), None)  # not «altro…»

    def _shown(self) -> list[str]:
        wanted, fields = self.what.value.fields.split(), self.fields
        hidden = set() if self.fight.options.distances else {"metres", "move_after"}
        hidden |= {"name", "improvised"} if "item" in wanted and fields["item"].value else set()
        hidden |= {"new_spell"} if fields["spell"].value else set()
        hidden |= {n for n in ("routine", "draw", "spell") if len(fields[n].control.options) < 2}
        return [name for name in wanted if name not in hidden]

    def _command(self) -> Command:
        entry, who = self.what.value, self.who.value
        if not who:
            raise RulesError("Al tavolo non c'è nessuno che possa agire.")
        values = {name: self.fields[name].value for name in self._shown() if name != "effect"}
        name = values.pop("item", "") or values.pop("name", "")
        if entry.deed == FreeAction.DRAW and not name:
            raise RulesError(f"{who} non ha armi di riserva.")
        if isinstance(entry.deed, FreeAction):
            hands = values.get("improvised")
            weapon = improvised_weapon(name, two_handed=hands == 2) if hands else None
            return c.Free(who, entry.deed, weapon or name)
        if "effect" in self._shown() and name.strip():
            values["effect"] = self.fields["effect"].named(name)
        if "new_spell" in values:
            values["spell"] = values.pop("new_spell")
        return c.Declare(who, Plan(entry.deed, choice=entry.choice, name=name, **values))
