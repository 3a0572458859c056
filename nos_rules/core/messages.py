"""What a fight says to whoever plays it: its questions, and its events."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from nos_rules import dice
from nos_rules.errors import RulesError
from nos_rules.explain import Explanation
from nos_rules.frames import Row, TableRow, frame

if TYPE_CHECKING:
    import pandas as pd

ROLL = "tiro"  # the topic of a question that waits for dice
NOTE = "nota"  # the kind of an event that is only words


@dataclass(frozen=True)
class Call:
    """A roll that is due: who makes it, its dice, and why."""

    who: str
    dice: str
    reason: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "dice", str(dice.parse(self.dice)))


@dataclass(frozen=True)
class Question:
    """What a fight is waiting for: the rolls in `calls`, in any order, or else a choice."""

    topic: str
    text: str
    who: str = ""
    calls: tuple[Call, ...] = ()

    def __post_init__(self) -> None:
        if self.topic == ROLL and not self.calls:
            raise RulesError("La domanda in sospeso non dice quali dadi tirare.")

    @property
    def dice(self) -> str:
        """The dice of the first roll that is due, or "" for a choice."""
        return self.calls[0].dice if self.calls else ""

    def __str__(self) -> str:
        return f"{self.text}: tira {self.dice}" if len(self.calls) == 1 else self.text


@dataclass(frozen=True)
class Event(TableRow):
    """Something that happened. Programs read its fields, and people its `str()`.

    Attributes:
        kind: One of its game's kinds of event.
        explanation: Its dice, modifiers and words, as they were when it happened.
        who: Who acted, or underwent it.
        target: Whom it was aimed at.
        value: The number that its kind is about, such as the PF lost.
        round: The round that it belongs to; 0 is before the first.
    """

    kind: str
    explanation: Explanation
    who: str = ""
    target: str = ""
    value: int | None = None
    round: int = 0

    def __str__(self) -> str:
        told = self.explanation
        subject = told.title == self.who and not told.terms  # as in "Orco fugge"
        return (" " if subject else ": ").join(filter(None, (told.title, str(told))))

    def _row(self) -> Row:
        typed = {"tipo": str(self.kind), "chi": self.who, "bersaglio": self.target}
        return {"round": self.round, **self.explanation._row(), **typed}


def events_frame(events: Iterable[Event]) -> "pd.DataFrame":
    """Events as a pandas table, one to a row."""
    rows = [each._row() for each in events]
    return frame(rows).astype({"totale": "Int64"} if rows else {})
