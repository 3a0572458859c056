"""The bestiary's page: search it, add to it, export it, print its cards."""

from collections.abc import Callable, Mapping
from functools import partial

import ipywidgets as w
from markupsafe import Markup

from nos_rules import RulesError
from nos_rules.explain import counted
from nos_rules.nos import Combatant, samples
from nos_rules.nos.bestiary import classics, search, search_text, searchable
from nos_rules.nos.roster.limits import AS_BESTIARY
from nos_rules.nos.roster.write import writing_csv
from nos_rules.progress import Steps
from nos_widgets import kit
from nos_widgets.edition import edition
from nos_widgets.kit.progress import LongDownload
from nos_widgets.nos.lists import KeptBestiary, distinct
from nos_widgets.nos.picking.stat_block_box import StatBlockBox, put
from nos_widgets.nos.roster.editor import SheetEditor
from nos_widgets.nos.roster.upload import RosterUpload
from nos_widgets.nos.sheets.card import card

MOST_LISTED = 100
MOST_PRINTED = 60

_OURS = " (esempio)"


def _of_the_book() -> dict[str, Combatant]:
    creatures = {**samples.MONSTERS, **classics(), **edition().creatures}
    return {name: creatures[name] for name in sorted(creatures, key=searchable)}


class BestiaryPanel(kit.Panel):
    """The reader's creatures, then the book's. `value` is the one on show."""

    def __init__(self) -> None:
        self.bestiary = bestiary = KeptBestiary()
        self._ours = _of_the_book()
        self._index = {name: search_text(name, who.notes) for name, who in self._ours.items()}
        self.search = kit.Text("Cerca", placeholder="nome o nota")
        self.choice = kit.Choice[tuple[bool, str]]("Creatura", {})
        self.count, self.card, self.message = kit.View(), kit.View(), kit.View()
        failure = kit.View(lambda: bestiary.problem and kit.problem(bestiary.problem), bestiary)
        main = kit.column()
        self.sheet = SheetEditor(main, bestiary, self._edited)
        self.edit = kit.button("Modifica", lambda: self.message.show(self._edit))
        self.remove = kit.button("Togli", partial(self._act, self._remove))
        self.undo = kit.button("Annulla l'ultima modifica", partial(self._act, bestiary.undo))
        self._actions = kit.row(self.edit, self.remove).add_class("nos-tight")
        self.paste = kit.Fold("Incolla schede da un manuale", self._box)
        self.files = kit.Fold("Crea, carica o scarica", self._files)
        self.printing = kit.Fold("Stampa le schede", self._handouts)
        main.children = (
            *(kit.row(self.search, self.choice), self.count, self.card, self._actions),
            *(self.message, self.undo),
            kit.column(self.paste, self.files, self.printing).add_class("nos-folds"),
        )
        super().__init__("Bestiario", (), failure, main, self.sheet)
        kit.watch(self.render, bestiary, self.search, self.choice)
        self.render()

    @property
    def value(self) -> Combatant | None:
        """The creature on show, if the search found any."""
        return self._creature(self.choice.value) if self.choice.value else None

    def _shelf(self, own: bool) -> Mapping[str, Combatant]:
        return self.bestiary.value if own else self._ours

    def _creature(self, key: tuple[bool, str]) -> Combatant:
        if not (who := self._shelf(key[0]).get(key[1])):
            raise RulesError("Questa creatura è appena stata tolta, in un'altra scheda.")
        return who

    def render(self) -> None:
        """List what the search finds, and show the chosen one."""
        own, query = self.bestiary.value, self.search.value
        mine = search(own.index, query) if query.strip() else list(own)
        self._found = [(True, id) for id in mine]
        self._found += [(False, name) for name in search(self._index, query)]
        listed = self._found[:MOST_LISTED]
        ours = _OURS * bool(own)
        self.choice.offer(
            distinct([(own.names[id] if its else id + ours, (its, id)) for its, id in listed])
        )
        self.count.show(lambda: kit.note(self._count(len(mine))))
        self.card.show(lambda: (who := self.value) and card(who))
        kit.set_visible(self.choice, bool(listed))
        kit.set_visible(self._actions, bool(listed))
        kit.set_visible(self.remove, bool(listed and self.choice.value[0]))
        kit.set_visible(self.undo, bool(self.bestiary.edits))
        self.edit.description = (
            "Modifica" if listed and self.choice.value[0] else "Copia e modifica"
        )
        self.message.clear()

    def _count(self, mine: int) -> str:
        if not self._found:
            return "Nessuna creatura corrisponde alla ricerca."
        own = counted(mine, "creatura tua", "creature tue")
        said = f"{own}, {len(self._found) - mine} di esempio."
        more = f" L'elenco mostra le prime {MOST_LISTED}: cerca per vedere le altre."
        return said + more * (len(self._found) > MOST_LISTED)

    def _act(self, action: Callable[[], str]) -> None:
        self.message.show(lambda: kit.note(action()))

    def _edit(self) -> None:
        own, id = key = self.choice.value
        self.sheet.edit(self._creature(key), id if own else "")

    def _edited(self, id: str) -> None:
        name = self.bestiary.value.names[id]
        if (True, id) not in self._found[:MOST_LISTED]:
            self.search.value = name
        if (True, id) in self._found[:MOST_LISTED]:
            self.choice.value = True, id
        self._act(lambda: f"La scheda di {name} è nel tuo bestiario.")

    def _remove(self) -> str:
        _, id = self.choice.value
        name = self.bestiary.value.names[id]
        self.bestiary.remove([id])
        return f"{name} non è più nel tuo bestiario."

    def _empty(self) -> str:
        self.bestiary.remove(self.bestiary.value)
        return "Il tuo bestiario è vuoto."

    def _box(self) -> StatBlockBox:
        self.box = StatBlockBox(self.bestiary).keep("bestiario")
        return self.box

    def _files(self) -> w.Box:
        self.create = kit.button("Crea una creatura", self.sheet.edit)
        self.upload = RosterUpload("Carica un file", partial(put, self.bestiary), AS_BESTIARY)
        self.download = LongDownload("Scarica il mio bestiario", self._export, self.bestiary)
        self.empty = kit.button("Svuota il mio bestiario", partial(self._act, self._empty))
        return kit.column(kit.row(self.create, self.upload), kit.row(self.download, self.empty))

    def _export(self) -> Steps[tuple[str, bytes]]:
        self.bestiary.store.catch_up()
        if not self.bestiary.value:
            raise RulesError("Il tuo bestiario è ancora vuoto.")
        return "bestiario.csv", (yield from writing_csv(self.bestiary.value.values()))

    def _handouts(self) -> w.Box:
        sheets = {
            "questa creatura": lambda: self._cards([self.choice.value] if self._found else []),
            "quelle trovate": lambda: self._cards(self._found),
        }
        self.handouts = kit.Handouts(sheets, self.bestiary, self.search, self.choice)
        return self.handouts

    def _cards(self, keys: list[tuple[bool, str]]) -> Markup:
        if len(keys) > MOST_PRINTED:
            raise RulesError(
                f"Si stampano al massimo {MOST_PRINTED} schede per volta: restringi la ricerca."
            )
        cards = kit.join(*(card(self._creature(key)) for key in keys))
        return Markup('<div class="nos-cards">{}</div>').format(cards)
