"""What a fight knows of its chat room: each roll once, in the room's order, with its fate.

A paste may repeat what came before it, in an earlier paste or higher up in the same text. A room
gives its lines no numbers, so `recognise` tells a copy from its time and from its neighbours.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile
from math import prod

from nos_rules.fields import settle
from nos_rules.hell_dawn.chat import ChatRoll, plain

REMEMBERED_ROLLS = 100
RECENT = 10  # rolls
UNLIKELY = 10_000  # a run of rolls that repeats less than once in so many is the same run
HALF_A_DAY = 12 * 60

Words = tuple[str, int, int]  # a roll without its time


class LineFate(Enum):
    """What became of a line. The first two are final."""

    USED = auto()
    REFUSED = auto()
    WAITING = auto()  # it came when no die was due
    MAYBE_COPY = auto()  # so did this, and it may repeat a line above


@dataclass(frozen=True)
class Line:
    """A roll of the room. Its place in the transcript is its identity."""

    roll: ChatRoll
    fate: LineFate

    @property
    def settled(self) -> bool:
        """Whether it can no longer answer a die."""
        return self.fate in (LineFate.USED, LineFate.REFUSED)


@dataclass(frozen=True)
class Transcript:
    """The room's latest rolls, and those that it may still show.

    Attributes:
        lines: Oldest first.
        typed: The dice given by hand, until their lines are pasted.
        leftover: The damage die of a blow that has just missed, which players often roll anyway.
    """

    lines: tuple[Line, ...] = ()
    typed: tuple[ChatRoll, ...] = ()
    leftover: ChatRoll | None = None

    def __post_init__(self) -> None:
        settle(self, lines=self.lines[-REMEMBERED_ROLLS:], typed=self.typed[-REMEMBERED_ROLLS:])

    @property
    def waiting(self) -> list[ChatRoll]:
        """The rolls that came before any die was due for them."""
        return [line.roll for line in self.lines if line.fate is LineFate.WAITING]


def recognise(lines: Sequence[Line], rolls: Sequence[ChatRoll], opening: bool) -> tuple[int, bool]:
    """How many rolls at the head of a text are surely old; if none, whether the first may be.

    `opening` says that nothing new has come before them in the text.
    """
    lines = [line for line in lines if line.fate is not LineFate.MAYBE_COPY]
    if not lines:
        return 0, False
    if rolls[0].time and lines[-1].roll.time:
        return _by_time([line.roll for line in lines], rolls)
    known, text = [_words(line.roll) for line in lines], [_words(roll) for roll in rolls]
    if old := _repeated(known, text) or _leading_up_to(known, text):
        return old, False
    # The last line may have been cut short, and refused: the last one used marks the end too.
    used = [_words(line.roll) for line in lines if line.fate is LineFate.USED]
    ahead = text if opening else list(takewhile(set(known).__contains__, text))
    reaches_the_end = any(end in ahead for end in (known[-1], *used[-1:]))
    inside = opening and bool(_places(text, known if text[1:] else known[-RECENT:]))
    return 0, reaches_the_end or inside or _in_order(known[-RECENT:], text)


def _by_time(known: list[ChatRoll], rolls: Sequence[ChatRoll]) -> tuple[int, bool]:
    """Only within the last minute read can the same roll be a new one."""
    first, latest = rolls[0], known[-1].time
    if first in known:
        run = max(_shared(known[at:], rolls) for at, each in enumerate(known) if each == first)
        return (run, False) if first.time != latest or _unlikely(rolls[:run]) else (0, True)
    above_a_known_line = not set(known).isdisjoint(rolls)
    if above_a_known_line and earlier(first.time, latest):
        return 1, False
    read_without_time = ChatRoll(first.name, first.value, first.faces) in known[-RECENT:]
    return 0, read_without_time or (above_a_known_line and first.time == latest)


def _repeated(known: list[Words], text: list[Words]) -> int:
    """The length of the run that opens the text, if it is in the transcript and not by chance."""
    for at in range(len(known)):
        run = _shared(known[at:], text)
        places = 1 if at + run == len(known) else len(known)  # where chance could have put it
        if _chances(text[:run]) > UNLIKELY * places:
            return run
    return 0


def _leading_up_to(known: list[Words], text: list[Words]) -> int:
    """How far a text runs to the end of the transcript, if it surely holds that end."""
    end = known[-RECENT:]
    found = _places(end, text) if _chances(end) > UNLIKELY * len(text) else []
    length = found[0] + len(end) if found else 0
    # A first roll that comes again further on may be new, and followed by a second paste.
    return 0 if text[0] in text[length:] else length


def _words(roll: ChatRoll) -> Words:
    return plain(roll.name), roll.value, roll.faces


def _shared(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items two lists have in common at their start."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def _places(run: list[Words], among: list[Words]) -> list[int]:
    return [at for at in range(len(among)) if among[at : at + len(run)] == run]


def _in_order(some: list[Words], among: list[Words]) -> bool:
    rest = iter(among)
    return all(each in rest for each in some)


def _chances(run: list[Words]) -> int:
    """The number of ways in which these dice could have fallen."""
    return prod(faces for _, _, faces in run)


def _unlikely(run: Sequence[ChatRoll]) -> bool:
    return _chances([_words(roll) for roll in run]) > UNLIKELY


def earlier(time: str, than: str) -> bool:
    """Whether one time of day comes before another. A chat's times name no day."""
    if not time or not than:
        return False
    return 0 < (_minutes(than) - _minutes(time)) % (2 * HALF_A_DAY) < HALF_A_DAY


def _minutes(time: str) -> int:
    hours, minutes, *_ = *map(int, re.findall("[0-9]{1,2}", time)), 0, 0
    if time.endswith("M"):
        hours = hours % 12 + 12 * time.endswith("PM")
    return 60 * hours + minutes
