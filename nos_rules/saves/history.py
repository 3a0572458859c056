"""Every state that a fight has been in, and the place reached among them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Generic, TypeVar

from nos_rules.errors import RulesError
from nos_rules.explain import Explanation, Ruling
from nos_rules.files import size_text
from nos_rules.saves.decode import Decoder
from nos_rules.saves.encode import patch
from nos_rules.saves.log import encode_explanation

MAX_STEPS = 20_000
MAX_BYTES = 20_000_000
_MAX_STEP_BYTES = MAX_BYTES - 200_000  # the rest is for the heading and the rulings
_ITEMS_PER_STEP = 40  # of its tuples, that a history keeps on average
_MOST_PATCHES = 20  # that an undo may have to go through

State = TypeVar("State")

compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@dataclass(frozen=True)
class Step(Generic[State]):
    """A state, and the explained results that led to it.

    Each state has tuples of its own, so to keep them all would take combatants × steps of memory.
    The more crowded the fight, the fewer are kept; the others are rebuilt from their patches.
    """

    explanations: tuple[Explanation, ...]
    line: str = field(compare=False, repr=False)  # as the file holds it: encoded only once
    size: int = field(compare=False, repr=False)  # bytes of the lines so far, this one included
    kept: State  # its own state or, with `patches`, an earlier one
    patches: tuple[str, ...] = field(default=(), repr=False)  # the lines since `kept`

    @property
    def state(self) -> State:
        """The fight after this step."""
        state = self.kept
        for line in self.patches:
            state = Decoder().value(type(state), json.loads(line)["state"], state)
        return state

    @staticmethod
    def after(
        last: "Step[State] | None", state: State, told: tuple[Explanation, ...], data: Any
    ) -> "Step[State]":
        """The step that follows another, and is written as this JSON data."""
        line = compact(data)
        size = (last.size if last else 0) + len(line.encode("utf-8")) + 2
        items = sum(len(part) for part in vars(state).values() if isinstance(part, tuple))
        if last and len(last.patches) < min(items // _ITEMS_PER_STEP, _MOST_PATCHES):
            return Step(told, line, size, last.kept, (*last.patches, line))
        return Step(told, line, size, state)


@dataclass(frozen=True)
class History(Generic[State]):
    """A fight with its past, and with whatever was undone. Begin one with `History.start`.

    Attributes:
        steps: The start, then each step. Those after `at` can be redone.
        state: The fight as it is now.
        rulings: Each ruling that the steps cite.
    """

    steps: tuple[Step[State], ...]
    at: int
    state: State
    rulings: tuple[Ruling, ...] = field(default=(), compare=False, repr=False)

    @staticmethod
    def start(state: State, explanations: Iterable[Explanation] = ()) -> "History[State]":
        """A history with nothing to undo."""
        return History((), -1, state).then(state, explanations)

    @property
    def log(self) -> tuple[Explanation, ...]:
        """All that has happened, oldest first."""
        return tuple(told for step in self.steps[: self.at + 1] for told in step.explanations)

    def latest(self, count: int) -> tuple[Explanation, ...]:
        """The end of the log, newest first, without going through all of it."""
        steps = (self.steps[at] for at in range(self.at, -1, -1))
        return tuple(islice((told for s in steps for told in reversed(s.explanations)), count))

    @property
    def can_undo(self) -> bool:
        """Whether there is a step before this one."""
        return self.at > 0

    @property
    def can_redo(self) -> bool:
        """Whether a step has just been undone."""
        return self.at < len(self.steps) - 1

    def undo(self) -> "History[State]":
        """One step back, if there is one."""
        return self._moved(self.at - self.can_undo)

    def redo(self) -> "History[State]":
        """One step forward again, with the same dice."""
        return self._moved(self.at + self.can_redo)

    def _moved(self, at: int) -> "History[State]":
        return replace(self, at=at, state=self.steps[at].state)

    def then(self, state: State, explanations: Iterable[Explanation] = ()) -> "History[State]":
        """One more step, in place of any that were undone. It must fit in a file."""
        told = tuple(explanations)
        rulings = self.rulings
        for ruling in (ruling for each in told for ruling in each.rulings):
            if ruling not in rulings:
                rulings += (ruling,)
        last = self.steps[self.at] if self.steps else None
        data = {
            "state": patch(self.state if last else None, state),
            "log": [encode_explanation(each, rulings) for each in told],
        }
        step = Step.after(last, state, told, data)
        if self.at >= MAX_STEPS or step.size > _MAX_STEP_BYTES:
            raise RulesError(
                f"Lo scontro è arrivato al limite di {MAX_STEPS} passi o di "
                f"{size_text(MAX_BYTES)}: scaricalo e cominciane uno nuovo."
            )
        return History((*self.steps[: self.at + 1], step), self.at + 1, state, rulings)
