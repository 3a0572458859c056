"""The list of the reader's combatants, and all the ways of changing it."""

from collections.abc import Callable
from functools import partial

import ipywidgets as w
from markupsafe import Markup

from nos_rules import RulesError
from nos_rules.nos import Combatant, read_roster, roster_csv, roster_xlsx
from nos_widgets.kit import (
    Choice,
    Number,
    View,
    button,
    column,
    note,
    problem,
    row,
    set_visible,
    table,
)
from nos_widgets.kit.files import Download, Upload
from nos_widgets.nos.roster import stored
from nos_widgets.nos.roster.form import CombatantForm
from nos_widgets.nos.sheet import sample_cast
from nos_widgets.store import StoreError

_NEWCOMER = Combatant("Senza nome", 10, 10)


class RosterEditor(w.Box):
    """Create, edit, load and export the reader's combatants. Each change is saved at once."""

    def __init__(self, on_change: Callable[[], object] = lambda: None) -> None:
        self._callbacks = [on_change]
        self._roster: list[Combatant] = []
        self._earlier: list[list[Combatant]] = []
        self._unsaved = False
        self.form: CombatantForm | None = None
        self.list = View().add_class("nos-roster")
        self.message, self.failure = View(), View()
        self.undo = button("Annulla l'ultima modifica", partial(self._act, self._undo))
        self._chosen, self._exports = self._choosing(), self._exporting()
        self._main = column(self.list, self._chosen, self._adding(), self._exports, self.undo)
        self._sheet = column().add_class("nos-inset")
        parts = self._main, self._sheet, self.message, self.failure
        super().__init__(parts, _dom_classes=("nos-column",))
        try:
            self._roster = stored.load()
        except RulesError as error:
            self.failure.value = problem(f"Non riesco a leggere i combattenti salvati. {error}")
        self._close()
        self._draw()

    def on_change(self, callback: Callable[[], object]) -> None:
        """Call back whenever the roster changes."""
        self._callbacks.append(callback)

    def _choosing(self) -> w.Box:
        self.choice: Choice[str] = Choice("Combattente", {})
        self.edit = button("Modifica", partial(self._act, self._edit))
        self.remove = button("Togli", partial(self._act, self._remove))
        self.empty = button("Togli tutti", partial(self._act, self._empty))
        return column(self.choice, row(self.edit, self.remove, self.empty).add_class("nos-tight"))

    def _adding(self) -> w.Box:
        self.sample: Choice[Combatant] = Choice("Dagli esempi", {e.name: e for e in sample_cast()})
        self.count = Number("Quanti", 1, 1, 100)
        self.add = button("Aggiungi all'elenco", partial(self._act, self._add))
        self.create = button("Crea un combattente", lambda: self._open(_NEWCOMER, None))
        self.upload = Upload("Carica CSV o xlsx", self._load_file)
        return column(row(self.sample, self.count, self.add), row(self.create, self.upload))

    def _exporting(self) -> w.Box:
        self.csv = Download(
            "Scarica CSV", lambda: ("combattenti.csv", roster_csv(self._latest())), self
        )
        self.xlsx = Download(
            "Scarica xlsx", lambda: ("combattenti.xlsx", roster_xlsx(self._latest())), self
        )
        return row(self.csv, self.xlsx)

    def _act(self, action: Callable[[], str]) -> None:
        self.upload.result.clear()
        self.message.show(lambda: note(said) if (said := action()) else "")

    def _latest(self) -> list[Combatant]:
        """Another tab or widget may have changed the roster since it was drawn."""
        return self._roster if self._unsaved else stored.stored_roster()

    def _add(self) -> str:
        roster = self._latest()
        added = stored.numbered(roster, self.sample.value, self.count.value)
        self._change([*roster, *added])
        first, last = added[0].name, added[-1].name
        return f"Ora nell'elenco: {first if first == last else f'da {first} a {last}'}."

    def _remove(self) -> str:
        name = self.choice.value
        self._change([each for each in self._latest() if each.name != name])
        return f"{name} non è più nell'elenco."

    def _empty(self) -> str:
        self._change([])
        return "L'elenco è vuoto."

    def _load_file(self, data: bytes) -> Markup:
        self.message.clear()
        file, before = read_roster(data), self._latest()
        if not file:
            raise RulesError("Sotto l'intestazione non c'è nessun combattente.")
        self._change(stored.merged(before, file))
        read = "Letto 1 combattente" if len(file) == 1 else f"Letti {len(file)} combattenti"
        replaced = len(before) + len(file) > len(self._roster)
        return note(
            f"{read}. Chi era già nell'elenco è stato aggiornato." if replaced else f"{read}."
        )

    def _edit(self) -> str:
        name = self.choice.value
        shown = {each.name: each for each in (*self._roster, *self._latest())}
        self._open(shown[name], name)
        return ""

    def _open(self, who: Combatant, name: str | None) -> None:
        self.message.clear()
        self.form = form = CombatantForm(who)
        keep = partial(self._act, lambda: self._keep(form.value, name))
        self.keep = button("Salva la scheda", keep, primary=True)
        self._sheet.children = form, row(self.keep, button("Lascia stare", self._close))
        set_visible(self._main, False)
        set_visible(self._sheet, True)

    def _close(self) -> None:
        self.message.clear()
        self.form, self._sheet.children = None, ()
        set_visible(self._main, True)
        set_visible(self._sheet, False)

    def _keep(self, who: Combatant, old_name: str | None) -> str:
        roster: dict[str | None, Combatant] = {each.name: each for each in self._latest()}
        if who.name != old_name and who.name in roster:
            raise RulesError(f"C'è già un combattente di nome «{who.name}»: scegline un altro.")
        self._change(list((roster | {old_name: who}).values()))
        self.choice.set(who.name)
        self._close()
        return f"La scheda di {who.name} è nell'elenco."

    def _undo(self) -> str:
        self._store(self._earlier[-1], self._earlier[:-1])
        return "Modifica annullata."

    def _change(self, roster: list[Combatant]) -> None:
        self._store(roster, [*self._earlier, self._latest()])

    def _store(self, roster: list[Combatant], earlier: list[list[Combatant]]) -> None:
        stored.save(roster, self._saved)
        self._roster, self._earlier = roster, earlier
        self._draw()
        for callback in self._callbacks:
            callback()

    def _saved(self, error: StoreError | None) -> None:
        self._unsaved = error is not None
        advice = "L'elenco non è salvato: scaricalo prima di chiudere la pagina."
        self.failure.value = problem(f"{error} {advice}") if error else ""

    def _draw(self) -> None:
        self.list.show(self._table)
        self.choice.offer([each.name for each in self._roster])
        set_visible(self._chosen, bool(self._roster))
        set_visible(self._exports, bool(self._roster))
        set_visible(self.undo, bool(self._earlier))

    def _table(self) -> Markup:
        if not self._roster:
            return note(
                "Non hai ancora combattenti tuoi. Creane uno, prendili dagli esempi, oppure "
                "carica un foglio con almeno le colonne nome, pf e ca."
            )
        rows = (
            (each.name, each.hp, each.armor_class, f"{each.wielded.name} {each.wielded.damage}")
            for each in self._roster
        )
        return table(("Nome", "PF", "CA", "Arma"), rows)
