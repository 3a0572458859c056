"""The list of the reader's combatants, and all the ways of changing it."""

from collections.abc import Callable
from functools import partial

import ipywidgets as w
from markupsafe import Markup

from nos_rules import RulesError
from nos_rules.nos import Combatant, roster_csv, roster_xlsx
from nos_widgets import kit
from nos_widgets.kit.files import Download
from nos_widgets.nos import stored
from nos_widgets.nos.picking.picker import GroupPicker
from nos_widgets.nos.roster.upload import RosterUpload
from nos_widgets.nos.sheets.card import attacks_text
from nos_widgets.nos.sheets.form import CombatantForm

_NEWCOMER = Combatant("Senza nome", 10, 10)


class SheetEditor(w.Box):
    """A sheet opened in place of a list, until it is saved or left. `keep` may refuse it."""

    def __init__(self, instead_of: w.Widget, keep: Callable[[Combatant, str | None], None]) -> None:
        super().__init__(_dom_classes=("nos-column", "nos-inset"))
        self._list, self._keep = instead_of, keep
        self.children: tuple[w.Widget, ...]
        self.form: CombatantForm | None = None
        self.message = kit.View()
        self.leave()

    def edit(self, who: Combatant | None) -> None:
        """Open a sheet, or a new one."""
        self.form = form = CombatantForm(who or _NEWCOMER)
        keep = partial(self._save, form, who.name if who else None)
        self.save = kit.button("Salva la scheda", keep, primary=True)
        self.children = (
            form,
            self.message,
            kit.row(self.save, kit.button("Lascia stare", self.leave)),
        )
        kit.set_visible(self._list, False)
        kit.set_visible(self, True)

    def leave(self) -> None:
        """Go back to the list."""
        self.form, self.children = None, ()
        self.message.clear()
        kit.set_visible(self._list, True)
        kit.set_visible(self, False)

    def _save(self, form: CombatantForm, old_name: str | None) -> None:
        if self.message.show(lambda: self._keep(form.value, old_name)):
            self.leave()


class RosterEditor(w.Box):
    """Create, edit, load and export the reader's combatants. Each change is saved at once."""

    def __init__(self) -> None:
        self.roster = roster = stored.StoredRoster()
        self.list = kit.View(self._table, roster).add_class("nos-roster")
        self.failure = kit.View(lambda: roster.problem and kit.problem(roster.problem), roster)
        self.message, main = kit.View(), kit.column()
        self.sheet = SheetEditor(main, self._keep)
        self.undo = kit.button("Annulla l'ultima modifica", partial(self._act, self._undo))
        self._chosen, self._exports = self._choosing(), self._exporting()
        main.children = self.list, self._chosen, self._adding(), self._exports, self.undo
        super().__init__(
            (main, self.sheet, self.message, self.failure), _dom_classes=("nos-column",)
        )
        kit.watch(self.render, roster)
        self.render()

    def render(self) -> None:
        """Offer what applies to the present list."""
        self.choice.offer([each.name for each in self.roster.value])
        kit.set_visible(self._chosen, bool(self.roster.value))
        kit.set_visible(self._exports, bool(self.roster.value))
        kit.set_visible(self.undo, self.roster.can_undo)
        self.message.clear()

    def _choosing(self) -> w.Box:
        self.choice = kit.Choice[str]("Combattente", {})
        self.edit = kit.button("Modifica", self._edit)
        self.remove = kit.button("Togli", partial(self._act, self._remove))
        self.empty = kit.button("Togli tutti", partial(self._act, self._empty))
        actions = kit.row(self.edit, self.remove, self.empty).add_class("nos-tight")
        return kit.column(self.choice, actions)

    def _adding(self) -> w.Box:
        self.adding = kit.Fold("Aggiungi dagli esempi, dal bestiario o da un manuale", self._adder)
        self.create = kit.button("Crea un combattente", lambda: self.sheet.edit(None))
        self.upload = RosterUpload("Carica un file", self._load)
        return kit.column(self.adding, kit.row(self.create, self.upload))

    def _adder(self) -> w.Box:
        self.group = GroupPicker("Chi aggiungere")
        self.add = kit.button("Aggiungi all'elenco", partial(self._act, self._add), primary=True)
        return kit.column(self.group, self.add)

    def _exporting(self) -> w.Box:
        roster = self.roster
        self.csv = Download(
            "Scarica CSV", lambda: ("combattenti.csv", roster_csv(roster.value)), roster
        )
        self.xlsx = Download(
            "Scarica xlsx", lambda: ("combattenti.xlsx", roster_xlsx(roster.value)), roster
        )
        return kit.row(self.csv, self.xlsx)

    def _act(self, action: Callable[[], str]) -> None:
        self.upload.result.clear()
        self.message.show(lambda: kit.note(action()))

    def _add(self) -> str:
        newcomers = self.group.value
        self.roster.change(lambda roster: stored.added(roster, newcomers))
        self.group.reroll()
        first, last = self.roster.value[-len(newcomers)].name, self.roster.value[-1].name
        return f"Ora nell'elenco: {first if first == last else f'da {first} a {last}'}."

    def _remove(self) -> str:
        name = self.choice.value
        self.roster.change(lambda roster: tuple(each for each in roster if each.name != name))
        return f"{name} non è più nell'elenco."

    def _empty(self) -> str:
        self.roster.change(lambda _: ())
        return "L'elenco è vuoto."

    def _undo(self) -> str:
        self.roster.undo()
        return "Modifica annullata."

    def _load(self, file: list[Combatant]) -> str:
        known = {each.name for each in self.roster.value} & {each.name for each in file}
        self.roster.change(lambda roster: stored.merged(roster, file))
        read = "Letto 1 combattente" if len(file) == 1 else f"Letti {len(file)} combattenti"
        return f"{read}. Chi era già nell'elenco è stato aggiornato." if known else f"{read}."

    def _edit(self) -> None:
        self.roster.reload()  # another tab may have changed it
        for who in self.roster.value:
            if who.name == self.choice.value:
                self.sheet.edit(who)

    def _keep(self, who: Combatant, old_name: str | None) -> None:
        def edit(roster: stored.Roster) -> stored.Roster:
            by_name: dict[str | None, Combatant] = {each.name: each for each in roster}
            if who.name != old_name and who.name in by_name:
                raise RulesError(f"C'è già un combattente di nome «{who.name}»: scegline un altro.")
            return tuple((by_name | {old_name: who}).values())

        self.roster.change(edit)
        self.choice.set(who.name)
        self._act(lambda: f"La scheda di {who.name} è nell'elenco.")

    def _table(self) -> Markup:
        if not self.roster.value:
            return kit.note(
                "Non hai ancora combattenti tuoi. Creane uno, prendili dagli esempi, oppure "
                "carica un foglio con almeno le colonne nome, pf e ca."
            )
        rows = ((who.name, who.hp, who.armor_class, attacks_text(who)) for who in self.roster.value)
        return kit.table(("Nome", "PF", "CA", "Attacchi"), rows)
