"""Some kinds of record as a model that widgets observe, with an undo of its own changes."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

import traitlets

from nos_rules import RulesError
from nos_widgets import store
from nos_widgets.store.records import SAVED, Changes, Done, Key, Record, RecordKind, Store

Value = TypeVar("Value")

MAX_UNDO = 20
_ABSENT: Any = object()


def merged(old: Any, new: Any, onto: Any) -> Any:
    """Some JSON data with the change from `old` to `new`, less what had been changed otherwise."""
    if onto == old:
        return new
    if not all(isinstance(each, dict) for each in (old, new, onto)):
        return onto
    parts = {key: merged(*(d.get(key, _ABSENT) for d in (old, new, onto))) for key in onto | new}
    return {key: part for key, part in parts.items() if part is not _ABSENT}


@dataclass(frozen=True, eq=False)
class Edit:
    """Some records, as they were and as a change left them."""

    before: Changes
    after: Changes
    typing: bool


class Kept(traitlets.HasTraits, Generic[Value]):
    """What the store holds of some `KINDS`. It follows every change, from any tool or tab.

    Attributes:
        problem: An Italian sentence while something is unreadable, or a change is unsaved.
        edits: The changes made through this model that can still be undone, the latest last.
    """

    KINDS: ClassVar[tuple[str, ...]]
    UNREADABLE: ClassVar[str]
    UNSAVED: ClassVar[str]

    value: Value = traitlets.Any()  # type: ignore[assignment]
    problem = traitlets.Unicode()
    edits: tuple[Edit, ...] = ()

    def __init__(self) -> None:
        super().__init__()
        self.store: Store = store.current()
        self.damage = ""  # what `read` had to leave out
        self.store.catch_up()
        self.store.follow(self.reload, *self.KINDS)
        self.store.follow(self._report, SAVED)
        self.reload()

    def read(self) -> Value:
        """What the records amount to."""
        raise NotImplementedError

    def rewritten(self, record: Record, data: Any) -> Record:
        """A record with other data, or a refusal if that would not be valid."""
        raise RulesError(self.UNREADABLE)

    def reload(self) -> None:
        """Show the store."""
        self.damage = ""
        self.value = self.read()
        self._report()

    def _report(self) -> None:
        kept = self.store
        aside = (each for each in kept.summaries(RecordKind.UNREADABLE).values())
        if any(each.note in self.KINDS and not kept.summaries(each.note) for each in aside):
            self.damage = "Il salvataggio è danneggiato: l'ho messo da parte, in «Archivio»."
        damage = self.damage and f"{self.UNREADABLE} {self.damage}"
        failure = kept.failure(*self.KINDS)
        self.problem = (
            f"{failure} {self.UNSAVED}" if failure else kept.closed or damage or kept.notice
        )

    def write(self, changes: Changes, *, typing: bool = False, done: Done | None = None) -> None:
        """Make a change that `undo` can take back. The keys of one `typing` count as one change."""
        before, edits = {key: self.store.get(*key) for key in changes}, self.edits
        if typing and edits and edits[-1].typing and edits[-1].after == before:
            before, edits = dict(edits[-1].before), edits[:-1]
        if before != changes:
            edits += (Edit(before, changes, typing),)
        self.edits = edits[-MAX_UNDO:]
        self.store.write(changes, done)

    def undo(self) -> str:
        """Take back the last change made here, and nobody else's. Says how it went."""
        self.store.catch_up()
        edit, self.edits = self.edits[-1], self.edits[:-1]
        back = {key: self._taken_back(edit, key) for key in edit.after}
        self.store.write(back)
        left = " Ciò che è stato cambiato altrove resta com'è." * (back != edit.before)
        return f"Modifica annullata.{left}"

    def _taken_back(self, edit: Edit, key: Key) -> Record | None:
        before, after, now = edit.before[key], edit.after[key], self.store.get(*key)
        if now == after:
            return before
        if before and after and now:
            with suppress(RulesError):
                data = merged(after.data(), before.data(), now.data())
                place = merged(after.place, before.place, now.place)
                return self.rewritten(now, data)._replace(place=place)
        return now
