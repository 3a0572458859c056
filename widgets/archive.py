"""The Archivio: download all that is stored as one file, and merge such a file back."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from functools import partial

from markupsafe import Markup

from nos_widgets import backup, kit
from nos_widgets.backup import Conflict
from nos_widgets.kit.files import Download, Upload
from nos_widgets.kit.markup import details
from nos_widgets.store.kept import Kept
from nos_widgets.store.records import Key, Record, StoreError, keyed

HERE, THERE, BOTH = "tieni ciò che è qui", "prendi dalla copia", "tieni entrambe le versioni"
MOST_ASKED = 20  # beyond these, one answer goes for the rest


class KeptArchive(Kept[dict[str, int]]):
    """How many records there are of each kind. A fight with nothing in it does not count."""

    KINDS = tuple(backup.KINDS)
    UNREADABLE = "Non riesco a leggere tutto."
    UNSAVED = "Finché non è salvato, tieni da parte il file della copia."

    def read(self) -> dict[str, int]:
        lines = {kind: self.store.summaries(kind).values() for kind in self.KINDS}
        return {
            kind: sum(kind not in backup.FIGHTS or bool(each.name) for each in lines[kind])
            for kind in self.KINDS
        }


class Archive(kit.Panel):
    """Nothing stored is replaced until the reader has seen it by name, and has said so."""

    def __init__(self) -> None:
        self.kept = kept = KeptArchive()
        self._opened: list[Record] = []
        self.choices: dict[Key, kit.Choice[str]] = {}
        self.download = Download("Scarica una copia di tutto", self._file, kept)
        self.upload = Upload("Apri una copia", self._open)
        self.question, self.outcome = kit.View(), kit.View()
        self._asked, self.answers = kit.column(), kit.Keypad()
        super().__init__(
            "Il tuo archivio",
            [],
            kit.View(self._inventory, kept),
            kit.row(self.download, self.upload),
            *(self.question, self._asked, self.outcome, self.answers),
        )

    def _file(self) -> tuple[str, bytes]:
        self.kept.store.catch_up()
        return f"archivio-{date.today()}.json", backup.write_backup(backup.stored(self.kept.store))

    def _inventory(self) -> Markup:
        if self.kept.problem:
            return kit.problem(self.kept.problem)
        listed = backup.counted(self.kept.value)
        return kit.note(f"Qui hai: {listed}." if listed else "Qui non hai ancora salvato nulla.")

    def _compared(self) -> tuple[list[Record], list[Conflict]]:
        self.kept.store.catch_up()
        return backup.compared(self.kept.store, self._opened)

    def _open(self, data: bytes) -> None:
        self._close()
        self._opened = backup.read_backup(data)
        missing, conflicts = self._compared()
        if not (_counted(missing) or conflicts):
            return self._close("Nella copia non c'è nulla di nuovo.")
        self.question.show(lambda: _question(missing, conflicts))
        self._ask(conflicts)
        keys = kit.Key("Ripristina", self._restore, "primary"), kit.Key("Lascia stare", self._close)
        return self.answers.show(keys)

    def _ask(self, conflicts: Sequence[Conflict]) -> None:
        for each in conflicts[:MOST_ASKED]:
            options = [HERE, THERE, BOTH] if each.beside() else [HERE, THERE]
            self.choices[each.there.key] = kit.Choice(_label(each), options)
        if rest := conflicts[MOST_ASKED:]:
            choice = kit.Choice[str](f"Le altre {len(rest)}", [HERE, THERE, BOTH])
            self.choices |= {each.there.key: choice for each in rest}
        self._asked.children = tuple(dict.fromkeys(self.choices.values()))

    def _restore(self) -> None:
        records, conflicts = self._compared()  # again, since another tab may have moved on
        for each in conflicts:
            answer = self.choices[key].value if (key := each.there.key) in self.choices else HERE
            if chosen := {THERE: each.replaced(), BOTH: each.beside()}.get(answer):
                records.append(chosen)
        self._close("Salvo…")
        self.kept.write(keyed(records), done=partial(self._restored, records))

    def _restored(self, records: list[Record], error: StoreError | None) -> None:
        taken, done = _counted(records), partial(self._restored, records)
        if error:  # the inventory says why
            self._close()
            again = partial(self.kept.store.put, *records, done=done)
            self.answers.show([kit.Key("Riprova", again, "primary")])
        else:
            self._close(f"Ho preso dalla copia: {taken}." if taken else "Non è cambiato nulla.")
            self.answers.show([kit.Key("Annulla il ripristino", self._undo)] * bool(taken))

    def _undo(self) -> None:
        self._close(self.kept.undo())

    def _close(self, outcome: str = "") -> None:
        self._opened, self.choices, self._asked.children = [], {}, ()
        self.question.clear()
        self.outcome.show(lambda: outcome and kit.note(outcome))
        self.answers.show([])


def _counted(records: Iterable[Record]) -> str:
    return backup.counted(Counter(each.kind for each in records))


def _label(conflict: Conflict) -> str:
    here, there, kind = conflict.here, conflict.there, backup.KINDS[conflict.here.kind]
    renamed = f", nella copia «{there.name}»" * (there.name != here.name)
    return kind if here.name in (kind, "") else f"{here.name} ({kind}{renamed})"


def _question(missing: Sequence[Record], conflicts: Sequence[Conflict]) -> Markup:
    rest = ", ".join(each.here.name for each in conflicts[MOST_ASKED:])
    return kit.join(
        _counted(missing) and kit.note(f"La copia aggiunge: {_counted(missing)}."),
        kit.note("Queste voci sono diverse qui e nella copia: scegli tu.") if conflicts else "",
        rest and details("Le altre, dopo le prime venti", kit.note(rest)),
    )
