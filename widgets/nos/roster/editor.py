"""The list of the reader's combatants, and all the ways of changing it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import ipywidgets as w
from markupsafe import Markup

from nos_rules import RulesError
from nos_rules.nos import Combatant, roster_csv, roster_xlsx
from nos_widgets import kit
from nos_widgets.kit.files import Download
from nos_widgets.nos.lists import KeptRoster, KeptSheets, distinct
from nos_widgets.nos.picking.picker import GroupPicker
from nos_widgets.nos.roster.upload import RosterUpload
from nos_widgets.nos.sheets.card import attacks_text
from nos_widgets.nos.sheets.form import CombatantForm
from nos_widgets.store.records import new_id

_NEWCOMER = Combatant("Senza nome", 10, 10)
_SAVES_ITSELF = kit.note("Ogni modifica si salva da sola.")


class SheetEditor(w.Box):
    """A sheet opened in place of its list. Each valid change is stored at once.

    `left` is told the sheet's id when the reader goes back to the list.
    """

    def __init__(self, instead_of: w.Widget, kept: KeptSheets, left: Callable[[str], None]) -> None:
        super().__init__(_dom_classes=("nos-column", "nos-inset"))
        self._list, self._kept, self._left = instead_of, kept, left
        self.children: tuple[w.Widget, ...]
        self.form: CombatantForm | None = None
        self.message, self.done = kit.View(), kit.button("Fatto", self._leave, primary=True)
        kit.set_visible(self, False)
        kit.watch(self._follow, kept)

    def edit(self, who: Combatant = _NEWCOMER, id: str = "") -> None:
        """Open the sheet that has this id; without one, typing makes a new sheet."""
        self._shown, self._id = who, id or new_id()
        self.form = CombatantForm(who)
        kit.watch(lambda: self.message.show(self._store), self.form)
        self.message.show(lambda: _SAVES_ITSELF)
        self._show(self.form, self.message, self.done)

    def _store(self) -> Markup:
        assert self.form
        shown, self._shown = self._shown, self.form.value
        self._kept.edit(self._id, shown, self._shown)
        return _SAVES_ITSELF

    def _follow(self) -> None:
        with suppress(RulesError):
            if self.form and (now := self._kept.value.get(self._id)) and now != self._shown:
                self._shown = now
                self.form.set(now, notify=False)

    def _leave(self) -> None:
        self.form = None
        self._show()
        if self._id in self._kept.value:
            self._left(self._id)

    def _show(self, *parts: w.Widget) -> None:
        self.children = parts
        kit.set_visible(self._list, not parts)
        kit.set_visible(self, bool(parts))


class RosterEditor(w.Box):
    """Create, edit, load and export the reader's combatants. Each change is saved at once."""

    def __init__(self) -> None:
        self.roster = roster = KeptRoster()
        self.list = kit.View(self._table, roster).add_class("nos-roster")
        self.failure = kit.View(lambda: roster.problem and kit.problem(roster.problem), roster)
        self.message, main = kit.View(), kit.column()
        self.sheet = SheetEditor(main, roster, self._edited)
        self.undo = kit.button("Annulla l'ultima modifica", partial(self._act, roster.undo))
        self._chosen, self._exports = self._choosing(), self._exporting()
        main.children = self.list, self._chosen, self._adding(), self._exports, self.undo
        super().__init__(
            (main, self.sheet, self.message, self.failure), _dom_classes=("nos-column",)
        )
        kit.watch(self.render, roster)
        self.render()

    def render(self) -> None:
        """Offer what applies to the present list."""
        self.choice.offer(distinct([(name, id) for id, name in self.roster.value.names.items()]))
        kit.set_visible(self._chosen, bool(self.roster.value))
        kit.set_visible(self._exports, bool(self.roster.value))
        kit.set_visible(self.undo, bool(self.roster.edits))
        self.message.clear()

    def _choosing(self) -> w.Box:
        self.choice = kit.Choice[str]("Combattente", {})
        self.edit = kit.button("Modifica", lambda: self.message.show(self._edit))
        self.remove = kit.button("Togli", partial(self._act, self._remove))
        self.empty = kit.button("Togli tutti", partial(self._act, self._empty))
        actions = kit.row(self.edit, self.remove, self.empty).add_class("nos-tight")
        return kit.column(self.choice, actions)

    def _adding(self) -> w.Box:
        self.adding = kit.Fold("Aggiungi dagli esempi, dal bestiario o da un manuale", self._adder)
        self.create = kit.button("Crea un combattente", self.sheet.edit)
        self.upload = RosterUpload("Carica un file", self._load)
        return kit.column(self.adding, kit.row(self.create, self.upload))

    def _adder(self) -> w.Box:
        self.group = GroupPicker("Chi aggiungere")
        self.add = kit.button("Aggiungi all'elenco", partial(self._act, self._add), primary=True)
        return kit.column(self.group, self.add)

    def _exporting(self) -> w.Box:
        roster = self.roster
        self.csv = Download(
            "Scarica CSV", lambda: ("combattenti.csv", roster_csv(self._sheets())), roster
        )
        self.xlsx = Download(
            "Scarica xlsx", lambda: ("combattenti.xlsx", roster_xlsx(self._sheets())), roster
        )
        return kit.row(self.csv, self.xlsx)

    def _act(self, action: Callable[[], str]) -> None:
        self.upload.result.clear()
        self.message.show(lambda: kit.note(action()))

    def _sheets(self) -> list[Combatant]:
        return list(self.roster.value.readable().values())

    def _add(self) -> str:
        added = self.roster.add(self.group.value)
        self.group.reroll()
        first, last = added[0].name, added[-1].name
        return f"Ora nell'elenco: {first if first == last else f'da {first} a {last}'}."

    def _remove(self) -> str:
        name = self.roster.value.names[self.choice.value]
        self.roster.remove([self.choice.value])
        return f"{name} non è più nell'elenco."

    def _empty(self) -> str:
        self.roster.remove(self.roster.value)
        return "L'elenco è vuoto."

    def _load(self, file: list[Combatant]) -> str:
        known = self.roster.load(file)
        read = "Letto 1 combattente" if len(file) == 1 else f"Letti {len(file)} combattenti"
        return f"{read}. Chi era già nell'elenco è stato aggiornato." if known else f"{read}."

    def _edit(self) -> None:
        if who := self.roster.value.get(self.choice.value):
            self.sheet.edit(who, self.choice.value)

    def _edited(self, id: str) -> None:
        self.choice.set(id)
        self._act(lambda: f"La scheda di {self.roster.value.names[id]} è nell'elenco.")

    def _table(self) -> Markup:
        if not self.roster.value:
            return kit.note(
                "Non hai ancora combattenti tuoi. Creane uno, prendili dagli esempi, oppure "
                "carica un foglio con almeno le colonne nome, pf e ca."
            )
        sheets = self.roster.value.readable()
        rows = ((who.name, who.hp, who.armor_class, attacks_text(who)) for who in sheets.values())
        damaged = ", ".join(n for id, n in self.roster.value.names.items() if id not in sheets)
        problem = damaged and kit.problem(f"Non riesco a leggere la scheda di: {damaged}.")
        return kit.join(kit.table(("Nome", "PF", "CA", "Attacchi"), rows), problem)
