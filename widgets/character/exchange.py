"""Handing a character over and taking it back, so that it is updated and never copied.

A link carries a character's identity, its sheet, and when its sender last changed each key. The
receiver takes only the keys changed since it last heard. So it does no harm that a link is never
opened, or is opened late or twice. The two ends' clocks are never compared with each other.
"""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any, ClassVar, Generic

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


@dataclass(frozen=True)
class _Exchanged:
    """What one end remembers of a character.

    Attributes:
        sheet: Its data here, at the last link made or accepted.
        changes: For each key that was last changed at this end, when a link first noticed it.
        clock: The latest of those times, in milliseconds. It never goes back.
        heard: The latest time in any link accepted from the other end.
    """

    seat: str = ""
    sheet: dict[str, Any] = field(default_factory=dict)
    changes: dict[str, int] = field(default_factory=dict)
    clock: int = 0
    heard: int = 0

    def noticing(self, kind: SheetKind[Sheet], sheet: Sheet) -> "_Exchanged":
        """With all that has been changed here since."""
        data, now = sheet.to_dict(), max(time.time_ns() // 1_000_000, self.clock + 1)
        changes = self.changes | dict.fromkeys(sorted(kind.changed(self.sheet, data)), now)
        return replace(self, sheet=data, changes=changes, clock=now)


@dataclass(frozen=True)
class Offer(Generic[Sheet]):
    """What a link would do: `after` would take the place of `before`, for the `news` in it."""

    id: str
    seat: str | None
    before: Sheet | None
    after: Sheet
    news: dict[str, int]
    remark: str


def fragment(holder: Holder[Sheet], seat: str) -> str:
    """The link that hands a character to the other end."""
    exchanged, sheet = _exchanged(holder), holder.sheets()[seat]
    known = (id for id, last in exchanged.items() if last.seat == seat)
    id = next(known, seat if _ID.fullmatch(seat) else new_id())
    now = exchanged.get(id, _Exchanged()).noticing(holder.kind, sheet)
    remark = {"remark": said} if (said := holder.remark(seat)) else {}
    data = {"id": id, "sheet": now.sheet, "changes": now.changes, **remark}
    made = links.fragment(holder.SENDS, data)
    _remember(holder, id, replace(now, seat=seat))
    return made


def offer(holder: Holder[Sheet], data: Mapping[str, Any]) -> Offer[Sheet]:
    """What a link's data amounts to. Nothing is changed yet."""
    id, sent = links.part(data, "id", str), holder.kind.cls.from_dict(links.part(data, "sheet"))
    changes = links.part(data, "changes", dict)
    links.require(bool(_ID.fullmatch(id)) and all(type(at) is int for at in changes.values()))
    remark = one_line("Nota", data["remark"]) if "remark" in data else ""
    store.current().catch_up()
    exchanged, sheets = _exchanged(holder), holder.sheets()
    if (last := exchanged.get(id)) and (mine := sheets.get(last.seat)):
        news = {key: at for key, at in changes.items() if at > last.heard}
        with suppress(RulesError):  # such as more PF left than it now has in all: it arrives whole
            sent = holder.kind.combined(mine, sent, news)
        return Offer(id, last.seat, mine, sent, news, remark)
    # Somebody typed at both ends has two identities, and only its name to be known by.
    taken = {each.seat for each in exchanged.values() if each.heard}
    namesakes = (s for s, each in sheets.items() if each.name == sent.name and s not in taken)
    seat = id if id in sheets else next(namesakes, None)
    return Offer(id, seat, sheets.get(seat or ""), sent, changes, remark)


def accept(holder: Holder[Sheet], offered: Offer[Sheet]) -> str:
    """Keep what was offered, and give its seat."""
    known = _exchanged(holder).get(offered.id)
    last = known.noticing(holder.kind, offered.before) if known and offered.before else _Exchanged()
    own = {key: at for key, at in last.changes.items() if key not in offered.news}
    heard = max([last.heard, *offered.news.values()])
    seat = holder.put(offered.seat, offered.id, offered.after)
    now = last.noticing(holder.kind, holder.sheets()[seat])  # as the holder has kept it
    _remember(holder, offered.id, replace(now, seat=seat, changes=own, heard=heard))
    return seat


def differences(kind: SheetKind[Sheet], before: Sheet, after: Sheet) -> list[tuple[str, str, str]]:
    """Each label under which two sheets differ, with what each of them says."""
    old, new = kind.facts(before), kind.facts(after)
    rows = ((label, old.get(label) or "—", new.get(label) or "—") for label in old | new)
    return [row for row in rows if row[1] != row[2]]


def _prefix(holder: Holder[Any]) -> str:
    return f"{RecordKind.sheets(holder.kind.game)}-{holder.SENDS}-"


def _remember(holder: Holder[Any], id: str, last: _Exchanged) -> None:
    """Whoever had that seat before has left it."""
    kind, prefix = RecordKind.EXCHANGED, _prefix(holder)
    gone = (old for old, each in _exchanged(holder).items() if each.seat == last.seat)
    record = Record.of(kind, prefix + id, asdict(last))
    store.current().write({**{(kind, prefix + old): None for old in gone}, record.key: record})


def _exchanged(holder: Holder[Any]) -> dict[str, _Exchanged]:
    """By identity. One that cannot be read is as if it had never been exchanged."""
    found, prefix = {}, _prefix(holder)
    for record in store.current().records(RecordKind.EXCHANGED):
        if record.id.startswith(prefix):
            with suppress(RulesError, TypeError):
                found[record.id.removeprefix(prefix)] = _Exchanged(**record.data())
    return found
