"""The reader's two lists of sheets: «Il mio elenco» and the bestiary."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import count
from typing import Any, ClassVar, TypeVar

from nos_rules import RulesError
from nos_rules.nos import Combatant
from nos_rules.nos.bestiary import search_text, searchable
from nos_rules.nos.roster.limits import AS_BESTIARY, AS_ROSTER
from nos_widgets import store
from nos_widgets.store.kept import Kept, merged
from nos_widgets.store.records import Record, RecordKind, Store, Summary, keyed, new_id

Value = TypeVar("Value")


class Sheets(Mapping[str, Combatant]):
    """A list's sheets by id. Each is read when asked for, so that thousands open at once."""

    def __init__(self, store: Store, kind: str) -> None:
        self._store, self._kind, self._lines = store, kind, store.summaries(kind)

    @cached_property
    def _in_order(self) -> list[Summary]:
        """A bestiary's order is alphabetical."""
        if self._kind == RecordKind.BESTIARY:
            return sorted(self._lines.values(), key=lambda each: searchable(each.name))
        return sorted(self._lines.values(), key=lambda each: (each.place, each.id))

    @cached_property
    def names(self) -> dict[str, str]:
        """By id, in the list's order."""
        return {each.id: each.name for each in self._in_order}

    @cached_property
    def index(self) -> dict[str, str]:
        """What `search` looks through."""
        return {id: search_text(name, notes) for id, name, notes, _ in self._in_order}

    def __getitem__(self, id: str) -> Combatant:
        if not (record := self._store.get(self._kind, id)):
            raise KeyError(id)
        try:
            return _sheet(record)
        except RulesError as error:
            raise RulesError(f"Non riesco a leggere la scheda di {record.name}. {error}") from None

    def __contains__(self, id: object) -> bool:
        return id in self._lines

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self._lines)

    def __eq__(self, other: object) -> bool:
        return self is other  # as traitlets asks at every change; a comparison would read them all

    def readable(self) -> dict[str, Combatant]:
        """All but the damaged."""
        found = {}
        for id in self:
            with suppress(RulesError, KeyError):
                found[id] = self[id]
        return found


@lru_cache(maxsize=2 * AS_ROSTER.most_combatants)
def _sheet(record: Record) -> Combatant:
    return Combatant.from_dict(record.data())


class KeptSheets(Kept[Sheets]):
    """One of the lists, and the ways of changing it."""

    LIMIT: ClassVar[int]

    def read(self) -> Sheets:
        return Sheets(self.store, self.KINDS[0])

    def rewritten(self, record: Record, data: Any) -> Record:
        return self._record(record.id, Combatant.from_dict(data), record.place)

    def _record(self, id: str, who: Combatant, place: int) -> Record:
        return Record.of(self.KINDS[0], id, who.to_dict(), who.name, who.notes, place)

    def put(self, sheets: Mapping[str, Combatant], *, typing: bool = False) -> None:
        """Store these sheets, each under its id. Those that are new go at the end."""
        known = self.store.summaries(self.KINDS[0])
        if len(known.keys() | sheets.keys()) > max(self.LIMIT, len(known)):
            raise RulesError(f"Troppe schede: il limite è di {self.LIMIT}.")
        places = count(self.store.next_place(self.KINDS[0]))
        records = (
            self._record(id, who, known[id].place if id in known else next(places))
            for id, who in sheets.items()
        )
        self.write(keyed(records), typing=typing)

    def add(self, newcomers: Iterable[Combatant]) -> list[Combatant]:
        """Add sheets under names that the list does not have, and give them as they were added."""
        self.store.catch_up()
        added = numbered(newcomers, self.value.names.values())
        self.put({new_id(): who for who in added})
        return added

    def load(self, file: Iterable[Combatant]) -> int:
        """Add a file's sheets, which update any with the same name. Gives how many those were."""
        self.store.catch_up()
        ids = {name: id for id, name in reversed(self.value.names.items())}
        sheets = numbered(file)
        self.put({ids.get(who.name) or new_id(): who for who in sheets})
        return sum(who.name in ids for who in sheets)

    def edit(self, id: str, shown: Combatant, typed: Combatant) -> None:
        """Store what was typed over a sheet, and leave the rest of it as it is now."""
        self.store.catch_up()
        self.put({id: retyped(shown, typed, self.value.get(id, shown))}, typing=True)

    def remove(self, ids: Iterable[str]) -> None:
        """Take some out."""
        self.write({(self.KINDS[0], id): None for id in ids})


class KeptRoster(KeptSheets):
    """«Il mio elenco»."""

    KINDS, LIMIT = (RecordKind.ROSTER,), AS_ROSTER.most_combatants
    UNREADABLE = "Non riesco a leggere i combattenti salvati."
    UNSAVED = "L'elenco non è salvato: scaricalo prima di chiudere la pagina."


class KeptBestiary(KeptSheets):
    """The reader's own creatures."""

    KINDS, LIMIT = (RecordKind.BESTIARY,), AS_BESTIARY.most_combatants
    UNREADABLE = "Non riesco a leggere il tuo bestiario."
    UNSAVED = "Il bestiario non è salvato: scaricalo prima di chiudere la pagina."


def stored_roster() -> list[Combatant]:
    """The reader's own combatants, less any that cannot be read, which the editor reports."""
    return list(Sheets(store.current(), RecordKind.ROSTER).readable().values())


def retyped(shown: Combatant, typed: Combatant, now: Combatant) -> Combatant:
    """A sheet as it is `now`, with what has been typed over it as it was `shown`."""
    return Combatant.from_dict(merged(shown.to_dict(), now.to_dict(), typed.to_dict()))


def numbered(newcomers: Iterable[Combatant], taken: Iterable[str] = ()) -> list[Combatant]:
    """Under names that are not taken, and that differ: Goblin 3 after Goblin 2."""
    names, named = set(taken), []
    numbers: dict[str, count[int]] = {}
    for one in newcomers:
        stem, _, number = one.name.rpartition(" ")
        stem = stem if stem and number.isdecimal() else one.name
        if one.name in names or (stem == one.name and f"{stem} 1" in names):
            free = (f"{stem} {n}" for n in numbers.setdefault(stem, count(2)))
            one = replace(one, name=next(name for name in free if name not in names))
        names.add(one.name)
        named.append(one)
    return named


def distinct(options: Sequence[tuple[str, Value]]) -> dict[str, Value]:
    """The options of a choice, with a number after any label that comes again."""
    seen, labelled = Counter[str](), {}
    for label, value in options:
        seen[label] += 1
        labelled[label if seen[label] == 1 else f"{label} ({seen[label]})"] = value
    return labelled
