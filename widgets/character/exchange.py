"""Handing a character over and taking it back, so that it is updated and never copied.

A link carries a character's identity and its sheet. Each end remembers, for that identity, where
it keeps the character and the sheet last exchanged: so an arrival changes only what its sender did.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple

from nos_rules import RulesError
from nos_rules.errors import one_line
from nos_widgets import links, store
from nos_widgets.character.kept import OwnSheets, Sheet, SheetKind
from nos_widgets.store.records import Record, RecordKind, new_id

TO_MASTER, TO_PLAYER = "consegna", "scheda"  # the kinds of link
_ID = re.compile("[0-9a-f]{16}")


class Holder(Generic[Sheet]):
    """One end of an exchange. A `seat` is where it keeps a character: an id, or a name."""

    RECEIVES: ClassVar[str] = TO_MASTER
    SENDS: ClassVar[str] = TO_PLAYER
    WHERE: ClassVar[str]  # such as "nella compagnia"
    TOOL: ClassVar[tuple[str, str] | None] = None  # a label and a page, to go on from there

    def __init__(self, kind: SheetKind[Sheet], model: Any) -> None:
        self.kind, self.model = kind, model

    def sheets(self) -> Mapping[str, Sheet]:
        """Its characters, by seat."""
        raise NotImplementedError

    def put(self, seat: str | None, id: str, sheet: Sheet) -> str:
        """Keep a sheet in a seat or, with None, in a new one. Returns the seat that it has then."""
        raise NotImplementedError

    def warning(self, seat: str | None) -> str:
        """What else `put` would do."""
        return ""

    def remark(self, seat: str) -> str:
        """What the other end should be told, beside the sheet."""
        return ""


class Player(Holder[Sheet]):
    """The player's end."""

    RECEIVES, SENDS, WHERE = TO_PLAYER, TO_MASTER, "tra le tue schede"
    model: OwnSheets[Sheet]

    def sheets(self) -> Mapping[str, Sheet]:
        return self.model.value

    def put(self, seat: str | None, id: str, sheet: Sheet) -> str:
        self.model.put(seat or id, sheet)
        return seat or id


class _Exchanged(NamedTuple):
    seat: str
    sheet: Any


@dataclass(frozen=True)
class Offer(Generic[Sheet]):
    """What a link would do: `sent` is in it, and `after` would take the place of `before`."""

    id: str
    seat: str | None
    sent: Sheet
    before: Sheet | None
    after: Sheet
    remark: str


def fragment(holder: Holder[Sheet], seat: str) -> str:
    """The link that hands a character to the other end."""
    known = (id for id, last in _exchanged(holder).items() if last.seat == seat)
    id, sheet = next(known, seat if _ID.fullmatch(seat) else new_id()), holder.sheets()[seat]
    remark = {"remark": said} if (said := holder.remark(seat)) else {}
    made = links.fragment(holder.SENDS, {"id": id, "sheet": sheet.to_dict(), **remark})
    _remember(holder, id, seat, sheet)
    return made


def offer(holder: Holder[Sheet], data: Mapping[str, Any]) -> Offer[Sheet]:
    """What a link's data amounts to. Nothing is changed yet."""
    id, sent = links.part(data, "id", str), holder.kind.cls.from_dict(links.part(data, "sheet"))
    links.require(bool(_ID.fullmatch(id)))
    remark = one_line("Nota", data["remark"]) if "remark" in data else ""
    store.current().catch_up()
    exchanged, sheets = _exchanged(holder), holder.sheets()
    if (last := exchanged.get(id)) and (mine := sheets.get(last.seat)):
        after = holder.kind.combined(last.sheet, mine, sent)
        return Offer(id, last.seat, sent, mine, after, remark)
    # Somebody typed at both ends has two identities, and only its name to be known by.
    taken = {each.seat for each in exchanged.values()}
    namesakes = (s for s, each in sheets.items() if each.name == sent.name and s not in taken)
    seat = id if id in sheets else next(namesakes, None)
    return Offer(id, seat, sent, sheets.get(seat or ""), sent, remark)


def accept(holder: Holder[Sheet], offered: Offer[Sheet]) -> str:
    """Keep what was offered, and give its seat."""
    with store.current().together():
        seat = holder.put(offered.seat, offered.id, offered.after)
        _remember(holder, offered.id, seat, offered.sent)
    return seat


def differences(kind: SheetKind[Sheet], before: Sheet, after: Sheet) -> list[tuple[str, str, str]]:
    """Each label under which two sheets differ, with what each of them says."""
    old, new = kind.facts(before), kind.facts(after)
    rows = ((label, old.get(label) or "—", new.get(label) or "—") for label in old | new)
    return [row for row in rows if row[1] != row[2]]


def _prefix(holder: Holder[Any]) -> str:
    return f"{RecordKind.sheets(holder.kind.game)}-{holder.SENDS}-"


def _remember(holder: Holder[Sheet], id: str, seat: str, sheet: Sheet) -> None:
    """Whoever had that seat before has left it."""
    kind, prefix = RecordKind.EXCHANGED, _prefix(holder)
    gone = {(kind, prefix + old): None for old, e in _exchanged(holder).items() if e.seat == seat}
    record = Record.of(kind, prefix + id, {"seat": seat, "sheet": sheet.to_dict()})
    store.current().write({**gone, record.key: record})


def _exchanged(holder: Holder[Any]) -> dict[str, _Exchanged]:
    """By identity. One that cannot be read is as if it had never been exchanged."""
    found, prefix = {}, _prefix(holder)
    for record in store.current().records(RecordKind.EXCHANGED):
        if record.id.startswith(prefix):
            with suppress(RulesError, KeyError, TypeError):
                data = record.data()
                sheet = holder.kind.cls.from_dict(data["sheet"])
                found[record.id.removeprefix(prefix)] = _Exchanged(str(data["seat"]), sheet)
    return found
