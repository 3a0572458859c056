"""The controls that every session has: undo and redo, and its files."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from nos_rules import RulesError
from nos_widgets.kit import (
    Choice,
    Fold,
    View,
    button,
    column,
    note,
    problem,
    row,
    set_visible,
    watch,
)
from nos_widgets.kit.files import Download, Upload
from nos_widgets.session.autosave import Session
from nos_widgets.session.markdown import log_markdown


class UndoBar(w.Box):
    """Undo, redo, and whether the fight is saved."""

    def __init__(self, session: Session[Any]) -> None:
        self._session = session
        self.undo = button("Annulla", lambda: self._move(session.undo), repeats=True)
        self.redo = button("Ripeti", lambda: self._move(session.redo), repeats=True)
        self.status = View(self._status).add_class("nos-save-status")
        super().__init__((self.undo, self.redo, self.status), _dom_classes=("nos-row", "nos-undo"))
        watch(self._render, session)
        self._render()

    def _move(self, move: Callable[[], None]) -> None:
        try:
            move()
        except RulesError as error:  # a damaged file shows it only at that step
            self._session.problem = str(error)

    def _render(self) -> None:
        self.undo.disabled = not self._session.can_undo
        self.redo.disabled = not self._session.stored.can_redo
        self.status.refresh()

    def _status(self) -> Markup:
        session, fight = self._session, self._session.stored
        step = note(f"Passo {fight.step_number}, {'salvato' if session.saved else 'salvo…'}")
        if session.problem:
            step = problem(session.problem)
        elif not fight.can_undo and not fight.can_redo:
            step = note("Ogni passo si salva da solo.")
        return step + problem(fight.notice) if fight.notice else step


class FilesPanel(Fold):
    """A folded section: new fight, download, upload, the log, and the other saved fights."""

    def __init__(self, session: Session[Any], title: str = "Salvataggi e registro") -> None:
        super().__init__(title, lambda: _Files(session))


class _Files(w.Box):
    def __init__(self, session: Session[Any]) -> None:
        self._session = session
        self.new = button("Nuovo scontro", lambda: self._act(self._new))
        self.fight = Download("Scarica lo scontro", self._fight_file, session)
        self.diary = Download("Scarica il registro", self._log_file, session)
        self.upload = Upload("Apri un file", self._upload)
        self.saved: Choice[str] = Choice("Gli altri scontri salvati qui", {})
        self.reopen = button("Riapri", lambda: self._act(self._reopen))
        self.delete = button("Elimina", lambda: self._act(self._delete))
        self.message = View()
        self._list = column(self.saved, row(self.reopen, self.delete))
        self._doomed = ""
        parts = row(self.new, self.fight, self.diary, self.upload), self._list, self.message
        super().__init__(parts, _dom_classes=("nos-column",))
        watch(self._forget, self.saved)
        session.observe(lambda _: self._forget(), "fight")
        session.store.follow(self._relist, session.kind)
        self.message.show(self._relist)

    def _name(self, kind: str, suffix: str) -> str:
        game = self._session.kind.removeprefix("scontro-")
        return f"{kind}-{game}-{datetime.now():%Y-%m-%d-%H%M}.{suffix}"

    def _fight_file(self) -> tuple[str, bytes]:
        return self._name("scontro", "json"), self._session.file()

    def _log_file(self) -> tuple[str, str]:
        session = self._session
        return self._name("registro", "md"), log_markdown(session.title, session.fight.events)

    def _act(self, action: Callable[[], str]) -> None:
        self.message.show(lambda: note(action()))
        self._relist()

    def _new(self) -> str:
        self._session.new()
        return "Nuovo scontro, con le regole della casa di adesso."

    def _upload(self, data: bytes) -> Markup:
        self._session.upload(data)
        return note("Scontro aperto, con le sue regole della casa.")

    def _reopen(self) -> str:
        self._session.reopen(self.saved.value)
        return "Scontro riaperto."

    def _delete(self) -> str:
        if self._doomed != self.saved.value:
            self._doomed, self.delete.description = self.saved.value, "Sì, elimina"
            return "Uno scontro eliminato non si recupera: premi di nuovo per confermare."
        self._session.delete(self._doomed)
        self._forget()
        return "Scontro eliminato."

    def _forget(self) -> None:
        """Take back whatever was said or asked before things changed."""
        self._doomed, self.delete.description = "", "Elimina"
        self.message.clear()
        self.upload.result.clear()

    def _relist(self) -> None:
        options: dict[str, str] = {}
        for line in self._session.others():
            label = " · ".join(filter(None, (line.name, line.note)))
            options[f"{label} ({len(options) + 1})" if label in options else label] = line.id
        self.saved.offer(options)
        set_visible(self._list, bool(options))
