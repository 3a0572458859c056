"""Format 1 of the store, which kept each whole list as one text under a key, as records."""

import io
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from nos_rules import RulesError
from nos_rules.data import parse_json
from nos_widgets import house
from nos_widgets.store.records import Record, RecordKind, Store, StoreError, id_of, keyed

_FIGHT = re.compile(r"(?P<kind>scontro-(?:nos|hell-dawn))-.*--(?P<id>[^-]*).*")
_KEY = re.compile(
    r"regole-della-casa|(combattenti|bestiario|avventura)(-illeggibili-\w+)?"
    rf"|(bozza|codice)-[\w-]+|{_FIGHT.pattern}",
    re.ASCII,
)
_LISTS = {
    "combattenti": RecordKind.ROSTER,
    "bestiario": RecordKind.BESTIARY,
    "avventura": RecordKind.MEMBER,
}


def migrate(store: Store, keys: Iterable[str], read: Callable[[str], str]) -> None:
    """Add what these keys hold, given oldest first, unless it was done before. They stay as is."""
    texts = {}
    for key in keys:
        if _KEY.fullmatch(key) and key not in store.summaries(RecordKind.MIGRATED):
            try:
                texts[key] = read(key)
            except StoreError as error:
                store.notice = str(error)
    if texts:
        found = records(texts, first=not (store.notice or store.summaries(RecordKind.MIGRATED)))
        marks = (Record(RecordKind.MIGRATED, key, "") for key in texts)
        store.put(*(each for each in found if not store.get(*each.key)), *marks)


def records(texts: Mapping[str, str], first: bool = True) -> list[Record]:
    """The records in some texts, given oldest first. One that is damaged is set aside whole.

    On a `first` migration, a roster with no adventure beside it also stands for one, as it did.
    """
    found: list[Record] = []
    for key, text in texts.items():
        if text and _KEY.fullmatch(key) and not _FIGHT.fullmatch(key):
            try:
                found += list(_read(key, text))
            except (RulesError, ValueError, TypeError, LookupError, AttributeError):
                kind = _LISTS.get(key, "")
                found.append(Record(RecordKind.UNREADABLE, id_of(key + text), text, key, kind))
    if first and texts.get("combattenti") and not texts.get("avventura"):
        with suppress(RulesError):  # a whole bestiary is no party
            found += _implied_adventure(texts["combattenti"])
    found += _typed_fighters(texts)
    return [each for each in keyed([*found, *_fights(texts)]).values() if each]


def _read(key: str, text: str) -> Iterable[Record]:
    kind, _, name = key.partition("-")
    if key == "regole-della-casa":
        return [house.record(text)]
    if kind in (RecordKind.DRAFT, RecordKind.CODE):
        return [Record(kind, name, text)]
    if key == "combattenti":
        return _sheets(RecordKind.ROSTER, [who.to_dict() for who in _roster(text)])
    data = parse_json(text, limit=50_000_000)
    if key not in _LISTS or data.pop("version") != 1:
        raise ValueError(key)
    return (
        _sheets(RecordKind.BESTIARY, data["creatures"]) if key == "bestiario" else _adventure(data)
    )


def _roster(text: str) -> list[Any]:
    from nos_rules.nos.roster.limits import AS_ROSTER
    from nos_rules.nos.roster.read import read_file

    return list(read_file(io.StringIO(text), AS_ROSTER))


def _ids(names: Iterable[str]) -> Iterator[str]:
    """From the names, so that a backup and the device that it came from agree."""
    seen = Counter[str]()
    for name in names:
        yield id_of(name + "\n" * seen[name])
        seen[name] += 1


def _sheets(kind: str, sheets: list[dict[str, Any]]) -> Iterator[Record]:
    ids = _ids(each["name"] for each in sheets)
    for place, (id, each) in enumerate(zip(ids, sheets, strict=True)):
        yield Record.of(kind, id, each, each["name"], "" + each.get("notes", ""), place)


def _adventure(data: dict[str, Any]) -> Iterable[Record]:
    from nos_widgets.nos.adventure import Adventure, kept

    members = [{"sheet": each} for each in data.pop("party", [])]
    for each in data.pop("absent", []):  # their sheets were not kept
        sheet = {"name": each["name"], "hp": 1, "armor_class": 0}
        members.append({"sheet": sheet, "fate": each["how"]})
    encounters = data.setdefault("encounters", [{"name": "Incontro 1"}])
    for group, names in (
        (members, [each["sheet"]["name"] for each in members]),
        (encounters, [each["name"] for each in encounters]),
    ):
        for each, id in zip(group, _ids(names), strict=True):
            each["id"] = id
    return kept.records(Adventure.from_dict(data | {"members": members}))


def _implied_adventure(roster: str) -> Iterable[Record]:
    from nos_widgets.nos.adventure.rosters import SAMPLE, with_roster

    adventure = with_roster(SAMPLE, _roster(roster))
    party, data = [who.to_dict() for who in adventure.party], adventure.to_dict()
    return _adventure(data | {"party": party})


def _typed_fighters(texts: Mapping[str, str]) -> Iterator[Record]:
    """A sheet typed in a picker was only in that form's draft. Now it is in the reader's list."""
    sheets: list[Any] = []

    def note(part: dict[str, Any]) -> dict[str, Any]:
        sheets.extend([part["typed"]] if {"typed", "sheet"} <= part.keys() else [])
        return part

    for key, text in texts.items():
        if key.startswith(f"{RecordKind.DRAFT}-"):
            with suppress(RulesError):
                parse_json(text)  # which refuses one that is nested too deep
                json.loads(text, object_hook=note)
    for sheet in filter(None, sheets):
        with suppress(LookupError, TypeError):
            [record] = _sheets(RecordKind.ROSTER, [sheet])
            yield record._replace(id=id_of(record.text), place=1000)


def _fights(texts: Mapping[str, str]) -> Iterator[Record]:
    """Each tab had its own copy of a fight. The latest goes on; another, if it went elsewhere."""
    from nos_widgets.session import saves

    versions: dict[tuple[str, str], list[Record]] = {}
    current: dict[str, Record] = {}
    for place, (key, text) in reversed(list(enumerate(texts.items()))):
        if not (named := _FIGHT.fullmatch(key)):
            continue
        kind, id = named["kind"], id_of(named["id"])
        current.setdefault(kind, Record.of(RecordKind.CURRENT, kind, id))
        record, later = saves.record(kind, id, text, place), versions.setdefault((kind, id), [])
        if text == "nuovo" or any(saves.includes(each, record) for each in later):
            continue
        other = record._replace(id=id_of(key), name=f"Altra versione di «{record.name}»")
        later.append(other if later else record)
        yield later[-1]
    yield from current.values()
