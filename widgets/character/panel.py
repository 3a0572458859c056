"""The frame of a live sheet: which character, its form, its printing and its hand-over."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, Generic

import ipywidgets as w
from markupsafe import Markup

from nos_widgets import house, kit
from nos_widgets.character.exchange import TO_MASTER, TO_PLAYER, Holder, Player
from nos_widgets.character.handover import Receiver, Sender
from nos_widgets.character.kept import OwnSheets, Sheet, SheetKind
from nos_widgets.character.tables import SheetPart, printed
from nos_widgets.kit.form import kept_draft
from nos_widgets.kit.handout import handout, print_button
from nos_widgets.notebook import InForce
from nos_widgets.store.records import RecordKind


class Keys(kit.Keypad):
    """Keys that stay in place for as long as their words do, so each must look its values up."""

    _words: object = None

    def offer(self, keys: Iterable[kit.Key]) -> None:
        """Show these, unless they read as those that are there."""
        listed = list(keys)
        if (words := [(key.label, key.detail) for key in listed]) != self._words:
            self._words = words
            self.show(listed)
            kit.set_visible(self, bool(listed))


class Play(w.Box, Generic[Sheet]):
    """A character at the table. A game fills it, and puts `result` last: it stays in sight."""

    children: tuple[w.Widget, ...]

    def __init__(self, panel: "SheetPanel[Sheet]") -> None:
        self.panel, self.result = panel, kit.View().add_class("nos-sheet-result")
        super().__init__(_dom_classes=("nos-column",))

    @property
    def sheet(self) -> Sheet:
        """The character as it is now."""
        return self.panel.own.value[self.panel.chosen.value]

    def render(self) -> None:
        """Show the character."""
        raise NotImplementedError

    def change(self, edit: Callable[[Sheet], Sheet], *, typing: bool = False) -> None:
        """Edit the character."""
        self.panel.own.change(self.panel.chosen.value, edit, typing=typing)

    def key(self, label: str, detail: str, roll: Callable[[], object]) -> kit.Key:
        """A key that shows what `roll` gives."""
        return kit.Key(label, lambda: self.result.show(roll), "roll", detail)

    def bound(self, field: kit.Number, edit: Callable[[Sheet, int], Sheet]) -> kit.Number:
        """A number that edits the character as it is typed."""

        def typed() -> None:
            if (value := kit.valid(field)) is not None:
                self.result.show(lambda: self.change(lambda who: edit(who, value), typing=True))

        kit.watch(typed, field)
        return field


class SheetPanel(kit.Panel, Generic[Sheet]):
    """A player's own characters. A game gives the four methods that are left open here."""

    def __init__(self, kind: SheetKind[Sheet], rules: Sequence[str], settings: InForce) -> None:
        self.kind, self.settings, self.own = kind, settings, OwnSheets(kind)
        self.chosen = kit.Choice[str]("Personaggio", self._names(), self._latest())
        self._remembered = kit.Form[Any](chosen=self.chosen).keep(f"{self._draft}-scelta")
        self._editing: tuple[str, Sheet] | None = None
        self._adding, self._shown = kept_draft(self._draft) is not None, ""
        player = Player(kind, self.own)
        self.receiver = Receiver({TO_PLAYER: lambda: player, TO_MASTER: self.master}, self._arrived)
        self.sender = Sender(player, "Consegna al master", lambda: self.chosen.value)
        self.body = kit.column().add_class("nos-sheet-body")
        self.message, self.keypad = kit.View(), Keys()
        self.blank = kit.Flag("Stampala vuota")
        # Always in the page, so that the browser's own «Stampa» gives the sheet too.
        self.paper = kit.View(self._printed, self.blank).add_class("nos-print-only")
        printing = kit.row(kit.View(lambda: print_button("Stampa la scheda")), self.blank)
        warning = kit.View(self._warning, self.own)
        parts = self.receiver, warning, self._remembered, self.body, self.message, self.keypad
        super().__init__("Il personaggio", rules, *parts, self.sender, printing, self.paper)
        self.add_class("nos-live-sheet")
        kit.watch(self.render, self.own, self.chosen, settings)
        self.render()

    def form(self) -> kit.Form[Any]:
        """A blank form, whose value is a sheet."""
        raise NotImplementedError

    def playing(self) -> Play[Sheet]:
        """What shows a character, and rolls for it."""
        raise NotImplementedError

    def tables(self, sheet: Sheet | None) -> list[SheetPart]:
        """A sheet for paper: with None, a blank one."""
        raise NotImplementedError

    def master(self) -> Holder[Sheet]:
        """Where a game master keeps the characters that are handed over."""
        raise NotImplementedError

    @cached_property
    def play(self) -> Play[Sheet]:
        """Built with the first character."""
        return self.playing()

    @cached_property
    def new_form(self) -> kit.Form[Any]:
        """That of a new character. What is typed in it outlasts a reload."""
        return self.form().keep(self._draft)

    @cached_property
    def edit_form(self) -> kit.Form[Any]:
        """That of a character that exists, which follows it as it is typed."""
        form = self.form()
        kit.watch(lambda: self.message.show(self._store_typed) if kit.valid(form) else None, form)
        return form

    def render(self) -> None:
        """Show the chosen character, or the form that is being filled in."""
        self.chosen.offer(self._names())
        if self._editing and self._editing[0] not in self.own.value:  # deleted in another tab
            self._editing = None
        typing = self._adding or bool(self._editing) or not self.own.value
        kit.set_visible(self._remembered, len(self.own.value) > 1 and not typing)
        kit.set_visible(self.sender, not typing)
        kit.set_visible(self.blank, bool(self.own.value))
        self.sender.link.clear()
        self.paper.refresh()
        if typing:
            self.body.children = (self.edit_form if self._editing else self.new_form,)
        else:
            if self._shown != self.chosen.value:
                self.play.result.clear()
            self._shown, self.body.children = self.chosen.value, (self.play,)
            self.play.render()
        self.keypad.offer(self._form_keys() if typing else self._sheet_keys())

    def _key(self, label: str, action: Callable[[], object], kind: str = "plain") -> kit.Key:
        def act() -> None:
            self.message.show(action)
            self.render()

        return kit.Key(label, act, kind)

    def _form_keys(self) -> list[kit.Key]:
        if self._editing:
            return [self._key("Fatto", self._done, "primary"), self._key("Elimina", self._delete)]
        keys = [self._key("Crea la scheda", self._create, "primary")]
        return keys + [self._key("Indietro", self._back)] * bool(self.own.value) + self._undo_key()

    def _sheet_keys(self) -> list[kit.Key]:
        keys = [self._key("Modifica", self._edit), self._key("Nuovo personaggio", self._add)]
        return keys + self._undo_key()

    def _undo_key(self) -> list[kit.Key]:
        return [self._key("Annulla", lambda: kit.note(self.own.undo()))] * bool(self.own.edits)

    def _add(self) -> None:
        self._adding = True

    def _create(self) -> None:
        id = self.own.add(self.new_form.value)
        self._back()
        self._choose(id)

    def _edit(self) -> None:
        self._editing = self.chosen.value, self.play.sheet
        self.edit_form.set(self.play.sheet, notify=False)

    def _store_typed(self) -> None:
        """Only what has been typed, so that a wound taken meanwhile stays."""
        if self._editing:
            (id, shown), typed = self._editing, self.edit_form.value
            keys = self.kind.changed(shown.to_dict(), typed.to_dict())
            self.own.change(id, lambda now: self.kind.combined(now, typed, keys), typing=True)
            self._editing = id, typed

    def _done(self) -> None:
        self._store_typed()  # which refuses, while a field is wrong
        self._back()

    def _delete(self) -> Markup:
        assert self._editing
        id, sheet = self._editing
        self._back()
        self.own.delete(id)
        return kit.note(f"Ho eliminato la scheda di {sheet.name}: «Annulla» la rimette.")

    def _back(self) -> None:
        if not self._editing:
            del self.new_form  # with its folds, so that the next one starts blank
            self.own.store.write({(RecordKind.DRAFT, self._draft): None})
        self._adding, self._editing = False, None

    def _arrived(self, holder: Holder[Any], seat: str) -> None:
        if isinstance(holder, Player):
            self._adding, self._editing = False, None
            self._choose(seat)

    def _choose(self, id: str) -> None:
        """One that has just been made, or received. No slip of a thumb may undo that."""
        self.own.edits = ()
        self.chosen.offer(self._names())
        self.chosen.value = id
        self._remembered.changed()  # `offer` may have chosen it, and told nobody
        self.render()

    @property
    def _draft(self) -> str:
        return RecordKind.sheets(self.kind.game)

    def _names(self) -> dict[str, str]:
        names: dict[str, str] = {}
        for number, (id, each) in enumerate(self.own.value.items(), 1):
            names[f"{each.name} ({number})" if each.name in names else each.name] = id
        return names

    def _latest(self) -> str | None:
        return next(reversed(self.own.value), None)

    def _printed(self) -> Markup:
        sheet = None if self.blank.value else self.own.value.get(self.chosen.value)
        return handout(printed(f"Scheda di {self.kind.game}", self.tables(sheet)))

    def _warning(self) -> object:
        trouble = self.own.problem or house.problem()
        return trouble and kit.problem(trouble)
