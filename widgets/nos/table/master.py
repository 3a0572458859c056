"""The form with which the game master overrules anything about a creature."""

import re
from typing import Any

import ipywidgets as w

from nos_rules import RulesError
from nos_rules.errors import quoted
from nos_rules.nos.combatant import NUMBERS
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.fighter import Fighter, Standing
from nos_rules.nos.fight.plan import MAX_METRES
from nos_rules.nos.fight.state import Phase
from nos_rules.nos.health import MAX_AMOUNT, Condition
from nos_widgets.kit import Choice, Field, Flag, Fold, Number, Text, View, column, note, row
from nos_widgets.nos.sheet import SheetFields, summary
from nos_widgets.nos.table.actions import EffectFields
from nos_widgets.nos.table.board import effect_text
from nos_widgets.nos.table.desk import Desk, Form, note_view

DEFLECTS = {"come da regola": None, "sì": True, "no": False}


class MasterForm(Form):
    """Wounds and heals at a tap; all the rest is a fold away."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.who: Choice[str] = Choice("Su chi", {})
        self.amount = Number("Quanti PF", 1, 1, MAX_AMOUNT)
        self._sheet = View(lambda: self.who.value and note(summary(self.fighter.sheet)), self.who)
        self._end = self.command("Termina lo scontro", c.End)
        self._personal = column(
            row(self.who, self.amount),
            self._sheet,
            row(
                self.command("Ferisci", lambda: c.Hurt(self.who.value, self.amount.value)),
                self.command("Cura", lambda: c.Heal(self.who.value, self.amount.value)),
            ),
            Fold("PF, condizione, iniziativa, posizione", lambda: StateForm(self)),
            Fold("Effetti a tempo", lambda: EffectsForm(self)),
            Fold("Scheda", lambda: SheetEditor(self)),
            self.command("Togli dal tavolo", lambda: c.Remove(self.who.value)),
        )
        self._nobody = note_view("Al tavolo non c'è ancora nessuno.")
        desk.session.on_change(self._refresh)
        self._refresh()

    @property
    def fighter(self) -> Fighter:
        """The creature chosen."""
        return self.desk.fight[self.who.value]

    def _refresh(self) -> None:
        fight = self.desk.fight
        self.who.offer([each.name for each in fight.fighters])
        self._sheet.refresh()
        ending = (self._end,) if fight.phase == Phase.ROUNDS else ()
        self.children = (self._personal if fight.fighters else self._nobody, *ending, self.message)


class _Detail(Form):
    """A part of the master's form, which is filled in again when its creature changes."""

    def __init__(self, master: MasterForm, *parts: w.Widget) -> None:
        super().__init__(master.desk)
        self.children = (*parts, self.message)
        self._master = master
        self.loaded = master.fighter
        self.load()
        master.who.on_change(self._follow)
        master.desk.session.on_change(self._follow)

    def _follow(self) -> None:
        if self._master.who.value and self._master.fighter is not self.loaded:
            self.loaded = self._master.fighter
            self.load()

    def load(self) -> None:
        """Fill the fields from `loaded`."""
        raise NotImplementedError


def _initiative(text: str) -> int | None:
    typed = text.strip().replace("−", "-")
    if typed and not re.fullmatch(r"[+-]?[0-9]{1,3}", typed):
        raise RulesError(f"Iniziativa: serve un numero intero, non {quoted(text)}.")
    return int(typed) if typed else None


class StateForm(_Detail):
    """Sets only the values that the game master changed."""

    def __init__(self, master: MasterForm) -> None:
        self.fields: dict[str, Field[Any]] = {
            "hp": Number("PF", 0, -MAX_AMOUNT, NUMBERS["hp"][2]),
            "initiative": Text("Iniziativa", "", _initiative, placeholder="da tirare"),
            "condition": Choice("Condizione", Condition),
            "standing": Choice("Nello scontro", Standing),
            "position": Number("Posizione (m)", 0, -MAX_METRES, MAX_METRES),
            "deflects": Choice("Può deflettere", list(DEFLECTS)),
            "surprised": Flag("Subisce la sorpresa"),
            "prone": Flag("A terra"),
        }
        apply = self.command("Applica", self._command, primary=True)
        super().__init__(master, row(*self.fields.values()), apply)

    def _values(self) -> dict[str, Any]:
        who = self.loaded
        values = {name: getattr(who, name, None) for name in self.fields}
        return values | {"hp": who.health.hp, "condition": who.health.condition}

    def load(self) -> None:
        """Fill the fields from `loaded`."""
        values = self._values()
        values["initiative"] = "" if values["initiative"] is None else str(values["initiative"])
        values["deflects"] = next(k for k, on in DEFLECTS.items() if on is values["deflects"])
        for name, value in values.items():
            self.fields[name].set(value)

    def _command(self) -> c.Overrule:
        typed = {name: field.value for name, field in self.fields.items()}
        typed["initiative"] = _initiative(typed["initiative"])
        typed["deflects"] = DEFLECTS[typed["deflects"]]
        changed = {name: typed[name] for name, old in self._values().items() if typed[name] != old}
        cleared = [name for name, value in changed.items() if value is None]
        return c.Overrule(self.loaded.name, clear=cleared, **changed)


class EffectsForm(_Detail):
    """Adds an effect, or ends one early."""

    def __init__(self, master: MasterForm) -> None:
        self.name = Text("Nome dell'effetto", placeholder="es. benedizione")
        self.effect = EffectFields()
        self.active: Choice[int] = Choice("In corso", {})
        self._ending = row(self.active, self.command("Togli l'effetto", self._remove))
        add = self.command("Aggiungi l'effetto", self._add, primary=True)
        self._list = column()
        super().__init__(master, row(self.name, *self.effect.parts), add, self._list)

    def load(self) -> None:
        """Fill the fields from `loaded`."""
        self.active.offer({effect_text(each): at for at, each in enumerate(self.loaded.effects)})
        self._list.children = (self._ending,) if self.loaded.effects else ()

    def _add(self) -> c.Overrule:
        effects = (*self.loaded.effects, self.effect.named(self.name.value))
        return c.Overrule(self.loaded.name, effects=effects)

    def _remove(self) -> c.Overrule:
        effects = [each for at, each in enumerate(self.loaded.effects) if at != self.active.value]
        return c.Overrule(self.loaded.name, effects=effects)


class SheetEditor(_Detail):
    """Edits the sheet of one who is already at the table."""

    def __init__(self, master: MasterForm) -> None:
        self.fields = SheetFields(master.fighter.sheet)
        self.fields.name.control.disabled = True
        apply = self.command(
            "Aggiorna la scheda", lambda: c.Overrule(self.loaded.name, sheet=self.fields.value)
        )
        super().__init__(master, self.fields, apply)

    def load(self) -> None:
        """Fill the fields from `loaded`."""
        self.fields.load(self.loaded.sheet)
