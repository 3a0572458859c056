"""Every step that a fight has taken, and the place reached among them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from nos_rules.core.messages import Event
from nos_rules.core.patches import Patcher
from nos_rules.data import compact, parse_json
from nos_rules.errors import RulesError
from nos_rules.explain import Ruling
from nos_rules.files import size_text
from nos_rules.serialiser import unexpected
from nos_rules.settings import BaseSettings

MAX_STEPS = 20_000
MAX_BYTES = 20_000_000
MAX_STEP_BYTES = MAX_BYTES - 200_000  # the rest is for the heading and the rulings
_CHECKPOINTS = 32  # one step in so many keeps its whole state; the others are rebuilt from it

Code = BaseSettings | None
"""The settings whose replaced rules and added actions a step uses: no file holds those."""


def parse(text: bytes) -> Any:
    """The data in a save, or in one of its lines."""
    return parse_json(text, "Il salvataggio", MAX_BYTES)


@dataclass(slots=True)
class Entry:
    """One step of a history. What can be had from its line is filled in when first needed."""

    line: bytes  # as the file holds it: the patch on the state before, and the events
    size: int  # of the lines so far, this one included
    code: Code
    events: tuple[Event, ...] | None = None
    data: Any = None  # the whole state, at a checkpoint


def append(
    entries: list[Entry], row: Any, data: Any, events: tuple[Event, ...], code: Code
) -> None:
    """Add a step, which is written as this row and leads to this state."""
    line = compact(row)
    size = (entries[-1].size if entries else 0) + len(line) + 2
    entries.append(Entry(line, size, code, events, None if len(entries) % _CHECKPOINTS else data))


def checked_row(row: Any) -> Any:
    """A step of a file, if it has the shape of one."""
    if type(row) is not dict or row.keys() != {"state", "log"} or type(row["log"]) is not list:
        raise unexpected(row)
    return row


@contextmanager
def reading(step: Callable[[], int]) -> Iterator[None]:
    """Name the step that cannot be read."""
    try:
        yield
    except RulesError as error:
        raise RulesError(f"Il salvataggio è danneggiato. Passo {step()}: {error}") from None


@dataclass(frozen=True, eq=False)
class History:
    """The start and each step up to `last`; those after `at` were undone.

    A history and those that follow from it share one list, which only ever grows, and each reads
    its own part of it. So a step costs the same however many came before.

    Attributes:
        data: The state at `at`, as the file would hold it.
        rulings: Each ruling that the events cite.
    """

    entries: list[Entry] = field(default_factory=list, repr=False)
    at: int = -1
    last: int = -1
    data: Any = field(default=None, repr=False)
    rulings: tuple[Ruling, ...] = field(default=(), repr=False)

    @property
    def now(self) -> Entry:
        """The step reached."""
        return self.entries[self.at]

    def citing(self, events: tuple[Event, ...]) -> "History":
        """The same history, with the rulings of these events in its table."""
        cited = dict.fromkeys(each for event in events for each in event.explanation.rulings)
        new = [each for each in cited if each not in self.rulings]
        return replace(self, rulings=(*self.rulings, *new)) if new else self

    def then(self, row: Any, data: Any, events: tuple[Event, ...], code: Code) -> "History":
        """One more step, in place of any that were undone. It must fit in a file."""
        at = self.at + 1
        entries = self.entries if len(self.entries) == at else self.entries[:at]
        append(entries, row, data, events, code)
        if at > MAX_STEPS or entries[at].size > MAX_STEP_BYTES:
            raise RulesError(
                f"Lo scontro è arrivato al limite di {MAX_STEPS} passi o di "
                f"{size_text(MAX_BYTES)}: scaricalo e cominciane uno nuovo."
            )
        return History(entries, at, at, data, self.rulings)

    def moved(self, at: int) -> "History":
        """The same steps, at another of them."""
        checkpoints = range(at - at % _CHECKPOINTS, -1, -_CHECKPOINTS)
        number = next((each for each in checkpoints if self.entries[each].data), -1)
        data, patcher = self.entries[number].data if number >= 0 else None, Patcher()
        if number < self.at < at:  # a redo goes on from here
            number, data = self.at, self.data
        with reading(lambda: number):
            for entry in self.entries[number + 1 : at + 1]:
                number += 1
                data = patcher.apply(data, checked_row(parse(entry.line))["state"])
                entry.data = None if number % _CHECKPOINTS else data
        return replace(self, at=at, data=data)
