"""Records, and all that a store does with them wherever it keeps them."""

import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Final, NamedTuple

from nos_rules import RulesError
from nos_rules.data import compact, parse_json

VERSION = 1  # of the data in a record


class StoreError(RulesError):
    """Something could not be saved or read back."""


class RecordKind:
    """The kinds of record. Each game has two more: see `fights` and `sheets`."""

    MEMBER: Final = "compagnia"
    ENCOUNTER: Final = "incontro"
    ASSUMPTIONS: Final = "tattiche"
    ROSTER: Final = "elenco"
    BESTIARY: Final = "bestiario"
    HOUSE_RULES: Final = "regole"
    DRAFT: Final = "bozza"
    EXCHANGED: Final = "consegna"  # what a character was like when it was last handed over or back
    CODE: Final = "codice"
    CURRENT: Final = "in-corso"  # which fight of a game, or which encounter, the tools open on
    UNREADABLE: Final = "illeggibile"  # set aside, so that it is never overwritten
    MIGRATED: Final = "importato"  # a key of format 1 that has been turned into records

    @staticmethod
    def fights(game: str) -> str:
        """That of a game's fights, such as "scontro-hell-dawn"."""
        return f"scontro-{game.lower().replace(' ', '-')}"

    @staticmethod
    def sheets(game: str) -> str:
        """That of a player's own characters in a game, such as "scheda-nos"."""
        return RecordKind.fights(game).replace("scontro", "scheda", 1)


Key = tuple[str, str]  # a record's kind and id


class Summary(NamedTuple):
    """What a list shows and searches of a record, so that thousands open without being read."""

    id: str
    name: str
    note: str
    place: int


class Record(NamedTuple):
    """One thing that a reader keeps. Its `id` never changes, and `place` orders it in its list."""

    kind: str
    id: str
    text: str
    name: str = ""
    note: str = ""
    place: int = 0
    version: int = VERSION

    @classmethod
    def of(
        cls, kind: str, id: str, data: Any, name: str = "", note: str = "", place: int = 0
    ) -> "Record":
        """One that holds JSON data."""
        return cls(kind, id, compact(data).decode(), name, note, place)

    @property
    def key(self) -> Key:
        """What a store finds it by."""
        return self.kind, self.id

    @property
    def summary(self) -> Summary:
        """Its line in a list."""
        return Summary(self.id, self.name, self.note, self.place)

    def checked_text(self) -> str:
        """Its text, unless a later release wrote it."""
        if self.version > VERSION:
            raise StoreError("Viene da un'edizione più recente del libro.")
        return self.text

    def data(self) -> Any:
        """The JSON data that it holds."""
        return parse_json(self.checked_text(), "Il salvataggio")

    def set_aside(self) -> "Record":
        """A copy that nothing will overwrite."""
        return self._replace(kind=RecordKind.UNREADABLE, id=new_id(), note=self.kind)


Changes = Mapping[Key, Record | None]  # None deletes
Done = Callable[[StoreError | None], None]

SAVED = "salvato"  # followed like a kind: a write has been confirmed, or has failed


def new_id() -> str:
    """An identity that nothing else has."""
    return uuid.uuid4().hex[:16]


def id_of(name: str) -> str:
    """An identity for something that had only a name: every tab and device gives it the same."""
    return uuid.uuid5(uuid.NAMESPACE_OID, name).hex[:16]


def keyed(records: Iterable[Record]) -> dict[Key, Record | None]:
    """The changes that store these records."""
    return {record.key: record for record in records}


@dataclass(eq=False)
class _Batch:
    """Changes that are stored whole or not at all."""

    changes: dict[Key, Record | None] = field(default_factory=dict)
    waiting: list[Done] = field(default_factory=list)
    error: StoreError | None = None

    @property
    def kinds(self) -> set[str]:
        return {kind for kind, _ in self.changes}


class Store:
    """Records by kind and id. A subclass says where, in `_list`, `_read`, `_commit` and `_news`.

    A change shows at once. Until it is confirmed it is held here, and one that has failed is tried
    again with the next of its kind.

    Attributes:
        closed: Why the store cannot be read. Nothing is then written, lest it replace the unseen.
        notice: What else every tool should tell the reader.
    """

    def __init__(self) -> None:
        self.closed = self.notice = ""
        self._summaries: dict[str, dict[str, Summary]] = {}
        self._unsaved: list[_Batch] = []
        self._gathering: _Batch | None = None
        self._followers: list[tuple[Callable[[], object], tuple[str, ...]]] = []

    def _list(self, kind: str) -> Iterable[Summary]:
        raise NotImplementedError

    def _read(self, key: Key) -> Record | None:
        raise NotImplementedError

    def _commit(self, changes: Changes, done: Done) -> None:
        """Store all the changes or none, then tell `done`: a browser answers only later."""
        raise NotImplementedError

    def _news(self) -> set[str]:
        """The kinds in which another tab has changed something since the last call."""
        raise NotImplementedError

    def summaries(self, kind: str) -> Mapping[str, Summary]:
        """Those of a kind, by id, in no order."""
        if kind not in self._summaries:
            self._summaries[kind] = {each.id: each for each in self._list(kind)}
            for batch in self._unsaved:
                self._summarise(batch.changes)
        return self._summaries[kind]

    def get(self, kind: str, id: str) -> Record | None:
        """A record, if it is there."""
        for batch in reversed(self._unsaved):
            if (kind, id) in batch.changes:
                return batch.changes[kind, id]
        return self._read((kind, id))

    def records(self, kind: str) -> list[Record]:
        """All of a kind, in their order."""
        lines = sorted(self.summaries(kind).values(), key=lambda each: (each.place, each.id))
        return [record for each in lines if (record := self.get(kind, each.id))]

    def next_place(self, kind: str) -> int:
        """The place after the last of a kind."""
        return max((each.place for each in self.summaries(kind).values()), default=-1) + 1

    def put(self, *records: Record, done: Done | None = None) -> None:
        """Store these records, and touch no other."""
        self.write(keyed(records), done)

    def write(self, changes: Changes, done: Done | None = None) -> None:
        """Make all these changes or none, then tell `done`."""
        with self.together():
            assert self._gathering
            self._gathering.changes |= changes
            self._gathering.waiting += [done] if done else []
            self._summarise(changes)

    @contextmanager
    def together(self) -> Iterator[None]:
        """Make several writes one: a crash keeps all of them or none."""
        if self._gathering:
            yield
            return
        self._gathering = batch = _Batch()
        self._unsaved.append(batch)
        try:
            yield
        finally:
            self._gathering, kinds = None, batch.kinds
            self._send(batch)
            self._tell(kinds)

    def _send(self, batch: _Batch) -> None:
        def done(error: StoreError | None) -> None:
            batch.error, place = error, self._unsaved.index(batch)
            if not error:
                del self._unsaved[place]
                for earlier in self._unsaved[:place]:  # it failed, and must not come back over this
                    earlier.changes = {
                        key: each for key, each in earlier.changes.items() if key not in changes
                    }
            for waiting in batch.waiting:
                waiting(error)
            self._tell({SAVED})

        failed = [each for each in self._unsaved if each.error and each.kinds & batch.kinds]
        batch.changes |= {key: self.get(*key) for each in failed for key in each.changes}
        self._unsaved = [each for each in self._unsaved if each not in failed]
        changes = batch.changes
        if self.closed and changes:
            done(StoreError(self.closed))
        elif changes:
            self._commit(changes, done)
        else:
            done(None)

    def _summarise(self, changes: Changes) -> None:
        for kind in {kind for kind, _ in changes} & self._summaries.keys():
            self._summaries[kind] = dict(self._summaries[kind])  # a reader may hold the old one
        for (kind, id), record in changes.items():
            if (lines := self._summaries.get(kind)) is not None:
                lines.pop(id, None)
                lines.update({id: record.summary} if record else {})

    def is_saved(self, *kinds: str) -> bool:
        """Whether every change to these kinds has been confirmed."""
        return not any(batch.kinds.intersection(kinds) for batch in self._unsaved)

    def failure(self, *kinds: str) -> StoreError | None:
        """Why a change to one of these kinds is not saved."""
        failed = (batch for batch in self._unsaved if batch.kinds.intersection(kinds))
        return next((batch.error for batch in failed if batch.error), None)

    def follow(self, follower: Callable[[], object], *kinds: str) -> None:
        """Call `follower` after each change in these kinds, whichever tool or tab made it."""
        self._followers.append((follower, kinds))

    def forget_followers(self) -> None:
        """The page that they belong to is gone."""
        self._followers = []

    def catch_up(self) -> None:
        """Show what other tabs have changed. Call it before a change that rests on them."""
        if not self._gathering and (kinds := self._news()):
            for kind in kinds:
                self._summaries.pop(kind, None)
            self._tell(kinds)

    def _tell(self, changed: set[str]) -> None:
        for follower, kinds in list(self._followers):
            if changed.intersection(kinds):
                follower()


class MemoryStore(Store):
    """A store that lasts as long as the object does."""

    def __init__(self) -> None:
        super().__init__()
        self._records: dict[Key, Record | None] = {}

    def _list(self, kind: str) -> Iterable[Summary]:
        return (each.summary for each in self._records.values() if each and each.kind == kind)

    def _read(self, key: Key) -> Record | None:
        return self._records.get(key)

    def _commit(self, changes: Changes, done: Done) -> None:
        self._records |= changes
        done(None)

    def _news(self) -> set[str]:
        return set()
