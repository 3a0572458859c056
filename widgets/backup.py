"""One file that holds all that a reader has stored, except code; and how it is merged back."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from nos_rules import RulesError
from nos_rules.data import parse_json
from nos_rules.errors import quoted
from nos_rules.files import read_text, size_text
from nos_widgets import store_format_1
from nos_widgets.session import saves
from nos_widgets.store.records import Key, Record, RecordKind, Store, new_id

FORMAT, VERSION = "archivio-nos", 2
LIMIT = 50_000_000
MOST_RECORDS = 20_000
FIGHTS = RecordKind.fights("NOS"), RecordKind.fights("Hell Dawn")
OWN_SHEETS = RecordKind.sheets("NOS"), RecordKind.sheets("Hell Dawn")
# The kinds that travel, and what a reader calls them. Code is not among them.
KINDS = {
    RecordKind.MEMBER: "Compagnia",
    RecordKind.ENCOUNTER: "Incontri",
    **dict.fromkeys(FIGHTS, "Scontri"),
    **dict.fromkeys(OWN_SHEETS, "Le mie schede"),
    RecordKind.ROSTER: "Il mio elenco",
    RecordKind.BESTIARY: "Bestiario",
    RecordKind.HOUSE_RULES: "Regole della casa",
    RecordKind.ASSUMPTIONS: "Tattiche e dadi",
    RecordKind.DRAFT: "Moduli compilati",
    RecordKind.UNREADABLE: "Salvataggi illeggibili",
    RecordKind.CURRENT: "",
    RecordKind.EXCHANGED: "",
}
_SHEETS = RecordKind.MEMBER, RecordKind.ROSTER, RecordKind.BESTIARY, *OWN_SHEETS
_NEVER_REPLACED = (
    RecordKind.CURRENT,
    RecordKind.DRAFT,
    RecordKind.EXCHANGED,
    RecordKind.UNREADABLE,
)  # where the reader is, here and now
_KEYS = "tipo", "id", "testo", "nome", "nota", "posto", "versione"  # those of a `Record`
_ID = re.compile(r"[A-Za-z0-9_-]{1,200}")
_NOT_OURS = "Non è una copia dell'archivio: scegli un file scaricato da questa pagina."
_DAMAGED = "La copia è danneggiata o incompleta."


def stored(store: Store) -> list[Record]:
    """What a backup would hold."""
    return [record for kind in KINDS for record in store.records(kind)]


def write_backup(records: Iterable[Record]) -> bytes:
    """The file. It is all ASCII, so that no editor or sync tool can rewrite its accents."""
    rows = [dict(zip(_KEYS, each, strict=True)) for each in records]
    data = json.dumps({"formato": FORMAT, "versione": VERSION, "voci": rows}, indent=1).encode()
    if len(data) > LIMIT or len(rows) > MOST_RECORDS:
        raise RulesError(
            f"L'archivio supera il limite di una copia, {size_text(LIMIT)} e {MOST_RECORDS} voci: "
            "elimina qualche vecchio scontro."
        )
    return data


def read_backup(data: bytes) -> list[Record]:
    """The records of a backup. Each tool checks its own when it opens them."""
    text = read_text(data, LIMIT)
    try:
        backup = parse_json(text, limit=LIMIT)
    except RulesError:
        raise RulesError(_DAMAGED if FORMAT in text[:200] else _NOT_OURS) from None
    if not isinstance(backup, dict) or backup.get("formato") != FORMAT:
        raise RulesError(_NOT_OURS)
    match backup:
        case {"versione": int(version)} if version > VERSION:
            raise RulesError(
                "La copia viene da un'edizione più recente del libro: aprila con quella."
            )
        case {"versione": 1, "testi": dict(texts)} if _are_texts(*texts, *texts.values()):
            records = [each for each in store_format_1.records(texts) if each.kind in KINDS]
        case {"versione": 2, "voci": list(rows)}:
            records = list(map(_record, rows))
        case _:
            raise RulesError(_DAMAGED)
    if len(records) > MOST_RECORDS:
        raise RulesError(f"La copia supera il limite di {MOST_RECORDS} voci.")
    return records


def _record(row: Any) -> Record:
    record = Record._make(map(row.get, _KEYS)) if isinstance(row, dict) else None
    if not (record and _are_texts(*record[:5]) and _ID.fullmatch(record.id)):
        raise RulesError(_DAMAGED)
    if record.kind not in KINDS:
        raise RulesError(f"{_DAMAGED} Ha una voce di tipo {quoted(record.kind)}.")
    if not all(type(number) is int and 0 <= number < 2**40 for number in record[5:]):
        raise RulesError(_DAMAGED)
    return record


def _are_texts(*values: object) -> bool:
    return all(isinstance(each, str) and not re.search("[\ud800-\udfff]", each) for each in values)


@dataclass(frozen=True)
class Conflict:
    """One thing, as it is here and as a backup has it."""

    here: Record
    there: Record

    def replaced(self) -> Record:
        """The backup's, in the place of the one that is here."""
        return self.there._replace(id=self.here.id, place=self.here.place)

    def beside(self) -> Record | None:
        """The backup's as one more, where there can be two."""
        if self.here.kind not in (*_SHEETS, *FIGHTS, RecordKind.ENCOUNTER):
            return None
        return self.there._replace(id=new_id(), place=self.here.place)


def compared(store: Store, records: Iterable[Record]) -> tuple[list[Record], list[Conflict]]:
    """What a backup would add, each after those of its kind that are here; and what differs."""
    records = list(records)
    namesakes, ends = _namesakes(store, records), {kind: store.next_place(kind) for kind in KINDS}
    missing, conflicts = [], []
    for there in records:
        here = store.get(*there.key)
        if not here and (id := namesakes.pop((there.kind, there.name), None)):
            here = store.get(there.kind, id)
        if not here:
            missing.append(there._replace(place=ends[there.kind] + there.place))
        elif there.kind not in _NEVER_REPLACED and not _is_within(there, here):
            conflicts.append(Conflict(here, there))
    return missing, conflicts


def _namesakes(store: Store, records: list[Record]) -> dict[Key, str]:
    """A sheet entered on two devices has two ids. By kind and name, those that may be such."""
    known = {each.key for each in records}
    lines = ((kind, each) for kind in _SHEETS for each in store.summaries(kind).values())
    return {(kind, each.name): each.id for kind, each in lines if (kind, each.id) not in known}


def _is_within(there: Record, here: Record) -> bool:
    """The same data, or a fight that has only gone further here."""
    if there.text == here.text:
        return True
    if here.kind in FIGHTS:
        return saves.includes(here, there)
    with suppress(RulesError, TypeError, KeyError):
        return bool(_essence(here) == _essence(there))
    return False


def _essence(record: Record) -> Any:
    """Its data, less what the table and the simulator note by themselves."""
    data = record.data()
    if record.kind == RecordKind.MEMBER:
        return data | {"sheet": {"side": "compagnia", "role": "PG"} | data["sheet"]}
    return data | {"verdict": "", "digest": ""} if record.kind == RecordKind.ENCOUNTER else data


def counted(kinds: Mapping[str, int]) -> str:
    """So many of each kind, in words."""
    counts: dict[str, int] = {}
    for kind, label in KINDS.items():
        if label and kinds.get(kind):
            counts[label] = counts.get(label, 0) + kinds[kind]
    return ", ".join(f"{label} ({n})" if n > 1 else label for label, n in counts.items())
