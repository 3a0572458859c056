"""A player's own characters of one game, in the store."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Protocol, Self, TypeVar

from nos_rules import RulesError
from nos_widgets.store.kept import Kept
from nos_widgets.store.records import Record, RecordKind, new_id


class _Sheet(Protocol):
    @property
    def name(self) -> str: ...

    def to_dict(self) -> dict[str, Any]: ...

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self: ...


Sheet = TypeVar("Sheet", bound=_Sheet)


@dataclass(frozen=True)
class SheetKind(Generic[Sheet]):
    """What differs between the games' sheets.

    Attributes:
        game: Its name, such as "Hell Dawn".
        page: The notebook that shows it, and opens its links.
        facts: All that a sheet says, as words under their labels.
        together: Keys of its data that make sense only if they are taken from one sheet.
    """

    game: str
    page: str
    cls: type[Sheet]
    facts: Callable[[Sheet], dict[str, str]]
    together: tuple[tuple[str, ...], ...] = ()

    def changed(self, old: Mapping[str, Any], new: Mapping[str, Any]) -> set[str]:
        """The keys in which two sheets' data differ, with those that go together with them."""
        keys = {key for key in (*old, *new) if old.get(key) != new.get(key)}
        return keys.union(*(group for group in self.together if keys.intersection(group)))

    def combined(self, mine: Sheet, theirs: Sheet, keys: Container[str]) -> Sheet:
        """One sheet with these keys from another. A refusal if that is no valid sheet."""
        kept = {key: held for key, held in mine.to_dict().items() if key not in keys}
        taken = {key: held for key, held in theirs.to_dict().items() if key in keys}
        return self.cls.from_dict(kept | taken)


class OwnSheets(Kept[dict[str, Sheet]]):
    """The characters by id, the oldest first."""

    UNREADABLE = "Non riesco a leggere tutte le tue schede."
    UNSAVED = "La scheda non è salvata."

    def __init__(self, kind: SheetKind[Sheet]) -> None:
        self.kind, self._records = kind, RecordKind.sheets(kind.game)
        self.KINDS = (self._records,)  # type: ignore[misc]
        super().__init__()

    def read(self) -> dict[str, Sheet]:
        sheets = {}
        for record in self.store.records(self._records):
            try:
                sheets[record.id] = self.kind.cls.from_dict(record.data())
            except RulesError as error:
                self.damage = f"Lascio com'è «{record.name}». {error}"
        return sheets

    def rewritten(self, record: Record, data: Any) -> Record:
        return Record.of(*record.key, data, self.kind.cls.from_dict(data).name)

    def put(self, id: str, sheet: Sheet, *, typing: bool = False) -> None:
        """Store a character, new or not."""
        known = self.store.summaries(self._records).get(id)
        place = known.place if known else self.store.next_place(self._records)
        record = Record.of(self._records, id, sheet.to_dict(), sheet.name, place=place)
        self.write({record.key: record}, typing=typing)

    def add(self, sheet: Sheet) -> str:
        """Store a new character, and give its id."""
        self.put(id := new_id(), sheet)
        return id

    def change(self, id: str, edit: Callable[[Sheet], Sheet], *, typing: bool = False) -> None:
        """Edit a character as it is now, whatever another tab has just done to it."""
        self.store.catch_up()
        if id not in self.value:
            raise RulesError("Questa scheda è appena stata eliminata.")
        if (sheet := edit(self.value[id])) != self.value[id]:
            self.put(id, sheet, typing=typing)

    def delete(self, id: str) -> None:
        """Drop a character. `undo` brings it back."""
        self.write({(self._records, id): None})
