"""The adventure in the store: a record for each of the party, and one for each encounter."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from traitlets import Bool

from nos_rules import RulesError
from nos_rules.serialiser import untrusted
from nos_widgets import store
from nos_widgets.nos.adventure.assumptions import Assumptions
from nos_widgets.nos.adventure.model import Adventure, Encounter, Member
from nos_widgets.nos.adventure.rosters import SAMPLE
from nos_widgets.store.kept import Kept
from nos_widgets.store.records import Key, MemoryStore, Record, RecordKind, keyed

Edit = Callable[[Adventure], Adventure]

_ASSUMPTIONS, _CURRENT = (
    (RecordKind.ASSUMPTIONS, "avventura"),
    (RecordKind.CURRENT, RecordKind.ENCOUNTER),
)


@lru_cache(maxsize=500)  # a step at the table changes one or two
def _record(part: Member | Encounter) -> Record:
    data = part.to_dict()
    del data["id"]
    if isinstance(part, Member):
        return Record.of(RecordKind.MEMBER, part.id, data, part.name)
    data["foes"] = {who.name: who.to_dict() for who in part.foes}  # so that each is undone apart
    return Record.of(RecordKind.ENCOUNTER, part.id, data, part.name)


def _part(record: Record, data: Any) -> Any:
    with untrusted():
        if record.kind == RecordKind.ASSUMPTIONS:
            return Assumptions.from_dict(data)
        if record.kind == RecordKind.MEMBER:
            return Member.from_dict(data | {"id": record.id})
        return Encounter.from_dict(data | {"id": record.id, "foes": list(data["foes"].values())})


@lru_cache(maxsize=500)
def _read(record: Record) -> Any:
    return _part(record, record.data())


def records(adventure: Adventure, places: dict[Key, int] | None = None) -> Iterator[Record]:
    """An adventure's records. Each keeps the place that it had, as long as that is in order."""
    for parts in adventure.members, adventure.encounters:
        place = -1
        for record in map(_record, parts):
            place = max(place + 1, (places or {}).get(record.key, 0))
            yield record._replace(place=place)
    yield Record.of(*_ASSUMPTIONS, adventure.assumptions.to_dict(), "Tattiche e dadi")
    yield Record.of(*_CURRENT, adventure.encounter.id)


class KeptAdventure(Kept[Adventure]):
    """The reader's adventure: the samples, until they change something.

    Attributes:
        borrowed: The value came from a link or from a program. Its changes are not stored.
    """

    KINDS = RecordKind.MEMBER, RecordKind.ENCOUNTER, RecordKind.ASSUMPTIONS, RecordKind.CURRENT
    UNREADABLE = "Non riesco a leggere tutta la tua avventura."
    UNSAVED = "L'avventura non è salvata."

    borrowed = Bool()

    def _is_stored(self) -> bool:
        return any(map(self.store.summaries, self.KINDS[:3]))

    def read(self) -> Adventure:
        if not self._is_stored():
            return SAMPLE
        members, encounters, assumptions = map(self._readable, self.KINDS[:3])
        chosen = self.store.get(*_CURRENT)
        places = (n for n, e in enumerate(encounters) if chosen == Record.of(*_CURRENT, e.id))
        return Adventure(
            members, encounters or Adventure.encounters, next(places, 0), *assumptions[:1]
        )

    def _readable(self, kind: str) -> tuple[Any, ...]:
        parts = []
        for record in self.store.records(kind):
            try:
                parts.append(_read(record))
            except RulesError as error:
                self.damage = f"Lascio com'è «{record.name}». {error}"
        return tuple(parts)

    def rewritten(self, record: Record, data: Any) -> Record:
        part = _part(record, data)
        return Record.of(*record.key, data, getattr(part, "name", record.name))

    def change(self, edit: Edit, *, typing: bool = False, undoable: bool = True) -> None:
        """Apply an edit, and store the records that it changes. A refusal changes nothing."""
        shown = self.value.encounter.id
        self.store.catch_up()
        if (meant := self.value.at(shown)).encounter.id != shown and undoable:
            raise RulesError("Quell'incontro è appena stato eliminato in un'altra scheda.")
        before, after = self.value, edit(meant)
        after.check_room(before)
        if after == before:
            return
        with self.store.together():
            if not self._is_stored():
                self.store.put(*records(before))
            changes = self._changes(before, after)
            if self.damage and _ASSUMPTIONS in changes and (old := self.store.get(*_ASSUMPTIONS)):
                self.store.put(old.set_aside())
            if undoable:
                self.write(changes, typing=typing)
            else:
                self.store.write(changes)

    def _changes(self, before: Adventure, after: Adventure) -> dict[Key, Record | None]:
        places = {
            (kind, each.id): each.place
            for kind in (RecordKind.MEMBER, RecordKind.ENCOUNTER)
            for each in self.store.summaries(kind).values()
        }
        old, new = keyed(records(before, places)), keyed(records(after, places))
        return {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}

    def choose(self, id: str) -> None:
        """Make an encounter the current one."""
        self.change(lambda now: now.at(id), undoable=False)

    def borrow(self, adventure: Adventure) -> None:
        """Show another adventure, and leave the reader's own as it is."""
        self.store, self.edits = MemoryStore(), ()
        self.store.follow(self.reload, *self.KINDS)
        self.borrowed = True
        self.store.put(*records(adventure))

    def give_back(self) -> None:
        """Return to the reader's own."""
        if self.borrowed:
            self.store, self.edits, self.borrowed = store.current(), (), False
            self.reload()
