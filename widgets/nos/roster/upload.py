"""Loading a roster's file, with a preview whenever something in it needs the reader's word."""

import random
from collections.abc import Callable

import ipywidgets as w
from markupsafe import Markup

from nos_rules import RulesError, dice
from nos_rules.errors import quoted
from nos_rules.explain import counted
from nos_rules.files import within
from nos_rules.nos import Combatant
from nos_rules.nos.roster.columns import COLUMNS, likely
from nos_rules.nos.roster.limits import AS_ROSTER, Purpose
from nos_rules.nos.roster.read import (
    Roster,
    RosterFile,
    doubtful_words,
    opening,
)
from nos_rules.nos.roster.sheets import OPENING
from nos_rules.progress import Steps
from nos_widgets import kit
from nos_widgets.kit.declared import OptionalChoice
from nos_widgets.kit.files import Upload
from nos_widgets.kit.progress import Progress
from nos_widgets.nos.picking.stat_block_box import bullets, conversions
from nos_widgets.nos.sheets.card import attacks_text

MOST_SHOWN = 8
MOST_MAPPED = 30
SAVED_ON = {"Windows": "cp1252", "Mac": "mac-roman", "MS-DOS": "cp850"}

Take = Callable[[list[Combatant]], object]


class RosterUpload(Upload):
    """A button that picks a file. `take` gets its combatants, and may say what it did with them."""

    def __init__(self, label: str, take: Take, purpose: Purpose = AS_ROSTER) -> None:
        super().__init__(label, lambda _: None)
        self._give, self._purpose = take, purpose
        self.progress = Progress(self.result)
        self.preview: UploadPreview | None = None
        self.accents: Accents | None = None
        self._show(None)

    def receive(self, data: bytes) -> None:
        self.accents = None
        self._open(data)

    def _open(self, data: bytes) -> None:
        self._show(None)
        self.progress.run(self._opening(data), OPENING)  # the first file waits for its library

    def _opening(self, data: bytes) -> Steps[object]:
        within(len(data), self._purpose.most_bytes)
        if not self.accents and (words := doubtful_words(data)):
            self.accents = Accents(words)
            kit.watch(lambda: self._open(data), self.accents.saved_on)
            self._show(None)
        encoding = self.accents.saved_on.value if self.accents else None
        file = yield from opening(data, self._purpose, encoding)
        unknown = file.unknown()
        roster = None if unknown else _not_empty((yield from file.reading({})))
        if roster and not (self.accents or _needs_a_look(file, roster)):
            return self._taken(roster)
        self._show(UploadPreview(file, unknown, roster))
        return ""

    def _show(self, preview: "UploadPreview | None") -> None:
        if self.preview:
            self.preview.progress.stop()
        self.preview = preview
        asking: list[object] = [self.accents] if self.accents else []
        asking += (preview, self._answers(preview)) if preview else ()
        (self.add_class if asking else self.remove_class)("nos-whole-row")
        self.children: tuple[object, ...] = self.picker, *asking, self.progress, self.result

    def _answers(self, preview: "UploadPreview") -> w.Box:
        kit.watch(self.progress.reset, *preview.choices)
        self.confirm = kit.button(
            "Carica così", lambda: self.progress.run(self._confirming(preview)), primary=True
        )
        return kit.row(self.confirm, kit.button("Lascia stare", self._leave))

    def _leave(self) -> None:
        self.progress.reset()
        self.accents = None
        self._show(None)

    def _confirming(self, preview: "UploadPreview") -> Steps[object]:
        preview.progress.stop()
        said = self._taken((yield from preview.reading()))
        self.accents = None
        self._show(None)
        return said

    def _taken(self, roster: Roster) -> Markup:
        said = self._give(list(roster)) or ""
        told = said if isinstance(said, Markup) or not said else kit.note(said)
        return kit.join(told, _ignored(roster), conversions(roster.converted, folded=True))


class Accents(w.Box):
    """The accented words of a file that is not in Unicode, and the choice that puts them right."""

    def __init__(self, words: list[bytes]) -> None:
        self._sample = b", ".join(word[:40] for word in words[:MOST_SHOWN])
        self.saved_on = kit.Buttons[str]("Dove hai salvato il file?", SAVED_ON)
        self.view = kit.View(self._words)
        super().__init__((self.view, self.saved_on), _dom_classes=("nos-column", "nos-inset"))
        kit.watch(lambda: self.view.show(self._words), self.saved_on)

    def _words(self) -> Markup:
        words = self._sample.decode(self.saved_on.value, "replace")
        return Markup("<p>Controlla le lettere accentate: <b>{}</b></p>").format(words)


class UploadPreview(w.Box):
    """A file as it would be read, with a choice for each column that we do not know.

    `roster` is the file as it stands, if it has been read already.
    """

    def __init__(self, file: RosterFile, unknown: list[str], roster: Roster | None) -> None:
        self._file, self._seed, self.roster = file, random.getrandbits(32), roster
        self.meanings = {
            heading: OptionalChoice(
                f"Colonna {quoted(heading)}", "ignorala", COLUMNS, likely(heading)
            )
            for heading in unknown[:MOST_MAPPED]
        }
        self.rolled = kit.Buttons[bool](
            "Dove ci sono dadi, usa", {"la media": False, "un tiro": True}
        )
        self.choices = *self.meanings.values(), self.rolled
        self.view = kit.View()
        self.progress = Progress(self.view)
        asked = "Non conosco queste colonne: dimmi che cosa contengono, o le ignoro."
        question = kit.View(lambda: kit.note(asked) if unknown else "")
        parts = question, kit.row(*self.meanings.values()), self.rolled, self.progress, self.view
        super().__init__(parts, _dom_classes=("nos-column", "nos-inset"))
        kit.set_visible(self.rolled, False)
        kit.watch(self._read_again, *self.choices)
        self.progress.run(self._table())

    def reading(self) -> Steps[Roster]:
        """The combatants under the present choices. They are read only once."""
        if self.roster is None:
            meanings = {heading: choice.value for heading, choice in self.meanings.items()}
            source = dice.Seeded(self._seed) if self.rolled.value else None
            self.roster = yield from self._file.reading(meanings, source)
        return _not_empty(self.roster)

    def _read_again(self) -> None:
        self.roster = None
        self.progress.run(self._table())

    def _table(self) -> Steps[Markup]:
        roster = yield from self.reading()
        kit.set_visible(self.rolled, _may_roll(self._file, roster))
        rows = ((c.name, c.hp, c.armor_class, attacks_text(c)) for c in roster[:MOST_SHOWN])
        title = counted(len(roster), "scheda", "schede")
        title += f"; ecco le prime {MOST_SHOWN}" if roster[MOST_SHOWN:] else ""
        return kit.join(
            kit.table(("Nome", "PF", "CA", "Attacchi"), rows, f"Anteprima: {title}"),
            _ignored(roster),
            kit.problem("Non ho capito questi valori.") if roster.unread else "",
            bullets(roster.unread) if roster.unread else "",
            conversions(roster.converted, folded=True),
        )


def _needs_a_look(file: RosterFile, roster: Roster) -> bool:
    return bool(roster.unread or roster.ignored) or _may_roll(file, roster)


def _may_roll(file: RosterFile, roster: Roster) -> bool:
    return roster.has_dice and file.purpose.copies


def _ignored(roster: Roster) -> Markup:
    listed = ", ".join(map(quoted, roster.ignored))
    return kit.note(f"Colonne ignorate: {listed}.") if listed else Markup()


def _not_empty(roster: Roster) -> Roster:
    if not roster:
        raise RulesError("Sotto l'intestazione non c'è nessun combattente.")
    return roster
