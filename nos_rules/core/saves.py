"""The saved fight: versioned JSON that holds what happened, a step to a line."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from io import StringIO
from itertools import accumulate, repeat
from typing import Any, NamedTuple, get_type_hints
from zlib import crc32

from nos_rules.core import history
from nos_rules.core.history import (
    MAX_BYTES,
    Code,
    Entry,
    History,
    checked_row,
    parse,
    reading,
)
from nos_rules.core.log import RULINGS, read_event, write_event
from nos_rules.core.messages import Event, Question
from nos_rules.core.patches import Patcher, difference
from nos_rules.core.steps import Step
from nos_rules.data import compact
from nos_rules.errors import RulesError, quoted
from nos_rules.explain import Ruling
from nos_rules.files import File, read_bytes, read_text
from nos_rules.serialiser import (
    TEXT,
    WHOLE,
    Codec,
    Codecs,
    Fields,
    Many,
    Maybe,
    OneOf,
    Words,
    unexpected,
    untrusted,
)
from nos_rules.settings import AddedCondition, added_settings

FORMAT = "nos-rules/scontro"

_FOREIGN = "Questo file non è uno scontro salvato da questo libro."
_STEPS, _END = b'\n"steps":[\n', b"\n]}\n"
_CONDITIONS = Many(Fields(AddedCondition, {}))

SavedSteps = Iterator[tuple[Any, list[Any]]]
"""Each step of a file: the whole state that it leads to, and the rows of its events."""


@dataclass(frozen=True)
class _Settings(Codec):
    """A game's settings. Of replaced rules and added actions it holds the names, never the code."""

    cls: Any

    def write(self, value: Any, old: Any = None, old_data: Any = None) -> Any:
        actions = [each.key for each in value.actions]
        added = {"actions": actions, "conditions": _CONDITIONS.write(value.conditions)}
        values = value.to_dict()
        added["added"] = {each.key: values.pop(each.key) for each in added_settings(value).values()}
        data = {"values": values, "replaced": sorted(value.replaced)}
        return data | {key: each for key, each in added.items() if each}

    def read(self, data: Any, old: Any = None, old_data: Any = None) -> Any:
        match data:
            case {"values": dict(values), "replaced": replaced}:
                Many(TEXT).read(replaced)
                Many(TEXT).read(data.get("actions", []))
                if not isinstance(data.get("added", {}), dict):
                    raise unexpected(data)
                settings = self.cls.from_dict(values)
                conditions = _CONDITIONS.read(data.get("conditions", []))
                return replace(settings, conditions=conditions) if conditions else settings
        raise unexpected(data)


def state_codec(cls: type, steps: Mapping[str, type], topics: Words, own: Codecs) -> Fields:
    """The codec of a game's state: all follows from its annotations, but for the game's `own`."""
    settings = get_type_hints(cls)["settings"]
    codecs = {settings: _Settings(settings), (Question, "topic"): topics, **own}
    return Fields(cls, {Step: OneOf(steps, codecs), **codecs})


class Heading(NamedTuple):
    """What the first line of a save says about it."""

    title: str
    date: str
    at: int


@dataclass(frozen=True)
class SaveFormat:
    """How one game's fights are saved.

    Attributes:
        game: Its name in the file and in messages, such as "NOS".
        state: The codec of its state.
        kinds: Its kinds of event.
        migrations: The first turns the steps of format 1 into those of format 2, and so on.
    """

    game: str
    state: Fields
    kinds: Words
    migrations: tuple[Callable[[SavedSteps], SavedSteps], ...] = ()

    @property
    def version(self) -> int:
        """The format in which fights are written now."""
        return len(self.migrations) + 1

    def extended(self, past: History, data: Any, events: tuple[Event, ...], code: Code) -> History:
        """A history with one more step, which leads to this state."""
        past = past.citing(events)
        rows = [write_event(each, self.kinds, past.rulings) for each in events]
        return past.then({"state": difference(past.data, data), "log": rows}, data, events, code)

    def events(self, past: History, number: int) -> tuple[Event, ...]:
        """What happened in one step of a history."""
        entry = past.entries[number]
        if entry.events is None:
            with reading(lambda: number):
                entry.events = self._events(checked_row(parse(entry.line)), past.rulings)
        return entry.events

    def _events(self, row: Any, rulings: tuple[Ruling, ...]) -> tuple[Event, ...]:
        return tuple([read_event(each, self.kinds, rulings) for each in row["log"]])

    def write(self, past: History, seed: int | None, title: str = "", date: str = "") -> bytes:
        """The file. Its first line is the heading that `heading` reads."""
        steps = b",\n".join([entry.line for entry in past.entries[: past.last + 1]])
        now = compact(past.data)
        if len(steps) + len(now) > history.MAX_STEP_BYTES:
            now = b"null"  # it only makes opening quicker
        rulings = compact(RULINGS.write(past.rulings))
        body = b'"rulings":%b,\n"now":%b,%b' % (rulings, now, _STEPS), steps, _END
        check = reduce(lambda crc, part: crc32(part, crc), body, past.at)  # they may be megabytes
        head = {"format": FORMAT, "version": self.version, "game": self.game, "title": title[:200]}
        head |= {"date": date[:200], "at": past.at, "seed": seed, "check": check}
        return b"".join((compact(head)[:-1], b",\n", *body))

    def read(self, file: File, code: Code) -> tuple[History, int | None]:
        """The history in a file, and the seed of the rolls to come.

        In a file that is just as it was written, a step is only read when it is needed. In any
        other, each is replayed as data at once; a state is built, and checked, when it is reached.
        """
        untouched = self._untouched(text := read_bytes(file, MAX_BYTES))
        source = file if isinstance(file, StringIO) else text
        data = untouched or _parse(read_text(source, MAX_BYTES).encode("utf-8"))
        self._check_heading(data)
        steps, at = data.get("steps"), data.get("at")
        if type(steps) is not list or type(at) is not int or not 0 <= at < len(steps):
            raise RulesError("Il salvataggio è danneggiato. Mancano dei passi.")
        if len(steps) > (most := history.MAX_STEPS) + 1:
            raise RulesError(f"Lo scontro è troppo lungo: il limite è di {most} passi.")
        entries: list[Entry] = []
        with reading(lambda: len(entries)):
            seed, rulings = Maybe(WHOLE).read(data.get("seed")), RULINGS.read(data.get("rulings"))
            if untouched:
                sizes = accumulate(len(line) + 2 for line in steps)
                entries += map(Entry, steps, sizes, repeat(code))
                return History(entries, at, len(steps) - 1, data["now"], rulings), seed
            for row, state in self._migrated(steps, data["version"]):
                history.append(entries, row, state, self._events(row, rulings), code)
        return History(entries, at, len(steps) - 1, None, rulings).moved(at), seed

    def _untouched(self, text: bytes) -> dict[str, Any] | None:
        """The data of a file in today's format whose checksum holds; its steps are still lines."""
        front, found, steps = text.partition(_STEPS)
        try:
            data: dict[str, Any] = _parse(front + b'"steps":[]}') if found else {}
        except RulesError:
            return None
        match data:
            case {"version": self.version, "at": int(at), "check": check, "now": dict()}:
                if 0 <= at <= history.MAX_STEPS and check == crc32(text.partition(b"\n")[2], at):
                    return data | {"steps": steps.removesuffix(_END).split(b",\n")}
        return None

    def _migrated(self, rows: list[Any], version: int) -> Iterable[tuple[Any, Any]]:
        """Each step's row in today's format, with its whole state."""
        steps = _replayed(rows)
        if version == self.version:
            return zip(rows, (state for state, _ in steps), strict=True)
        for migration in self.migrations[version - 1 :]:
            steps = migration(steps)
        return _rewritten(steps)

    def _check_heading(self, data: Any) -> None:
        if type(data) is not dict or data.get("format") != FORMAT:
            raise RulesError(_FOREIGN)
        game, version = data.get("game"), data.get("version")
        if type(game) is not str or type(version) is not int or version < 1:
            raise RulesError("Il salvataggio è danneggiato: non dice il gioco o la versione.")
        if game != self.game:
            raise RulesError(
                f"Questo è uno scontro di {quoted(game)}, non di «{self.game}»: "
                "aprilo nello strumento di quel gioco."
            )
        if version > self.version:
            raise RulesError(
                f"Questo scontro viene da una versione più recente del libro (formato "
                f"{quoted(version)}, qui si arriva a «{self.version}»): aggiorna il libro."
            )


def _replayed(rows: list[Any]) -> SavedSteps:
    state, patcher = None, Patcher()
    for row in map(checked_row, rows):
        state = patcher.apply(state, row["state"])
        yield state, row["log"]


def _rewritten(steps: SavedSteps) -> Iterator[tuple[Any, Any]]:
    before = None
    with untrusted():
        for state, log in steps:
            yield {"state": difference(before, state), "log": log}, state
            before = state


def heading(text: str) -> Heading:
    """The title, date and step of a save as `write` left it, without reading the rest."""
    first = text[:3000].partition("\n")[0].removesuffix(",") + "}"
    match _parse(first.encode("utf-8", "replace")):
        case {"title": str(title), "date": str(date), "at": int(at)}:
            return Heading(title, date, at)
    raise RulesError(_FOREIGN)


def _parse(text: bytes) -> Any:
    if not text or text.isspace():
        raise RulesError("Il file è vuoto.")
    if not text.lstrip().startswith(b"{") or FORMAT.partition("/")[0].encode() not in text:
        raise RulesError(_FOREIGN)
    return parse(text)
