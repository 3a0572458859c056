"""A game's current fight: saved at every step, resumed after a reload, the same in every tab."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any, Generic, TypeVar

import traitlets

from nos_rules import RulesError, dice
from nos_rules.core import Command, Fight
from nos_widgets import store
from nos_widgets.session import saves
from nos_widgets.store.records import SAVED, Record, RecordKind, StoreError, Summary, new_id

_ADVICE = "Lo scontro non è salvato: scaricalo prima di chiudere la pagina."

F = TypeVar("F", bound=Fight[Any])


class Session(traitlets.HasTraits, Generic[F]):
    """A fight being played.

    Attributes:
        id: That of the fight in the store.
        fight: The fight as it is now. Change it through the methods, which also save it.
        can_undo: Whether `undo` would take something back.
        saved: Whether the store has confirmed the latest step.
        problem: Why the last save failed, or why the stored fight could not be resumed.
        stored: The fight as it was saved, which a subclass may show with something added.
        notes: JSON data that a subclass keeps with it.
    """

    fight: F = traitlets.Any()  # type: ignore[assignment]
    saved = traitlets.Bool()
    can_undo = traitlets.Bool()
    problem = traitlets.Unicode()

    def __init__(
        self,
        game: type[F],
        fresh: Callable[[F | None], F],
        title: Callable[[F], str] = lambda fight: "Scontro",
        source: dice.Source | None = None,
        *,
        apart: bool = False,
    ) -> None:
        """Resume the current fight, or else start an empty one.

        `fresh` makes an empty fight, and is given the one before it, if any. Its replaced rules are
        lent to the fights that are opened. `title` names a fight in the list. A session that is
        `apart` starts afresh, and leaves the current fight to the other tabs.
        """
        super().__init__()
        self.store, self.kind, self.source = (
            store.current(),
            RecordKind.fights(game.FORMAT.game),
            source,
        )
        self._game, self._fresh, self._title, self._apart = game, fresh, title, apart
        self.id, self._damage = new_id(), ""
        self._record: Record | None = None
        self.notes: Any = None
        self.stored = fresh(None)
        self.store.catch_up()
        self.store.follow(self.follow, self.kind, RecordKind.CURRENT)
        self.store.follow(self._report, SAVED)
        self._resume()
        self.redraw()

    @property
    def title(self) -> str:
        """What the fight is called in the list and in its log."""
        return self._title(self.fight)

    def do(self, *commands: Command) -> None:
        """Give commands, as one step. A refusal is a `RulesError`, and changes nothing."""
        self.show(self.fight.do(*commands, source=self.source))

    def undo(self) -> None:
        """Go back a step."""
        self.show(self.fight.undo())

    def redo(self) -> None:
        """Go forward again."""
        self.show(self.fight.redo())

    def show(self, fight: F) -> None:
        """Go on to another step of the same fight."""
        if fight is not self.fight:
            self.require_latest()
            self.save(fight, self.notes)
            self.redraw()

    def require_latest(self) -> None:
        """Refuse an answer to a question that another tab has just answered."""
        shown = self._record
        self.store.catch_up()
        if self._record is not shown:
            raise RulesError("Lo scontro è appena andato avanti in un'altra scheda: eccolo qui.")

    def start(self, fight: F) -> None:
        """Play another fight. This one stays in the list."""
        self._switch(new_id(), fight, None)

    def new(self) -> None:
        """Start an empty fight."""
        self.start(self._fresh(self.fight))

    def upload(self, data: bytes) -> None:
        """Open a downloaded fight. A bad file is refused, and changes nothing."""
        self.start(self._game.open(data, self._fresh(None).settings))

    def reopen(self, id: str) -> None:
        """Open a fight from the list."""
        if not (record := self.store.get(self.kind, id)):
            raise StoreError("Questo scontro non c'è più: è stato eliminato da un'altra scheda.")
        fight, notes = self._opened(record)
        self._switch(id, fight, self.reopened(notes))

    def reopened(self, notes: Any) -> Any:
        """The notes of a fight that had been put away."""
        return notes

    def others(self) -> list[Summary]:
        """The saved fights but for this one, the latest first."""
        lines = self.store.summaries(self.kind).values()
        others = (each for each in lines if each.name and each.id != self.id)
        return sorted(others, key=lambda each: -each.place)

    def delete(self, id: str) -> None:
        """Drop a fight from the list."""
        self.store.write({(self.kind, id): None})

    def file(self) -> bytes:
        """The fight as a file."""
        return self._file(self.fight)

    def save(self, fight: F, notes: Any) -> None:
        """Store a step, without showing it yet."""
        file, place = self._file(fight).decode("utf-8"), self.store.next_place(self.kind)
        self.stored, self.notes, self._damage = fight, notes, ""
        self._record = saves.record(self.kind, self.id, file, place, notes)
        moved = not self._apart and self._current_id() != self.id
        self.store.put(self._record, *[Record.of(RecordKind.CURRENT, self.kind, self.id)] * moved)

    def redraw(self) -> None:
        """Show what is stored."""
        with self.hold_trait_notifications():
            self._report()
            self.can_undo = self.stored.can_undo
            self.fight = self.shown()

    def shown(self) -> F:
        """What to show of the stored fight."""
        return self.stored

    def follow(self) -> None:
        """Go where another tab, or a restored copy, has taken the current fight."""
        if self._resume():
            self.redraw()

    def _resume(self) -> bool:
        id = self.id if self._apart else self._current_id()
        if (record := self.store.get(self.kind, id)) == self._record:
            return False
        self._record, self._damage = record, ""
        try:
            self.stored, self.notes = self._opened(record) if record else (self._fresh(None), None)
            self.id = id if record else new_id()
        except RulesError as error:
            self.stored, self.notes, self.id = self._fresh(None), None, new_id()
            self._damage = f"Non riesco a riprendere l'ultimo scontro, e lo lascio com'è. {error}"
        return True

    def _current_id(self) -> str:
        with suppress(RulesError):
            if record := self.store.get(RecordKind.CURRENT, self.kind):
                return str(record.data())
        return ""

    def _opened(self, record: Record) -> tuple[F, Any]:
        """An empty fight takes the house rules of today."""
        fight, notes = saves.opened(self._game, record, self._fresh(None).settings)
        return self._fresh(fight) if _is_blank(fight) else fight, notes

    def _switch(self, id: str, fight: F, notes: Any) -> None:
        self.store.catch_up()
        with self.store.together():
            if _is_blank(self.stored):
                self.delete(self.id)
            self.id = id
            self.save(fight, notes)
        self.redraw()

    def _file(self, fight: F) -> bytes:
        title = "" if _is_blank(fight) else self._title(fight) or "Scontro"
        return fight.save(title, f"{datetime.now():%Y-%m-%d %H:%M}")

    def _report(self) -> None:
        kept, failure = self.store, self.store.failure(self.kind)
        self.saved = bool(self._record) and kept.is_saved(self.kind)
        self.problem = f"{failure} {_ADVICE}" if failure else kept.closed or self._damage


def _is_blank(fight: Fight[Any]) -> bool:
    return not (fight.can_undo or fight.can_redo or fight.last_events)
