"""A fight as a value: what widgets, scripts and automatic players hold, in either game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self

from nos_rules import dice
from nos_rules.core.history import MAX_STEPS, History, reading
from nos_rules.core.messages import Event, Question, events_frame
from nos_rules.core.saves import SaveFormat
from nos_rules.core.steps import Command, S, Step, Transaction
from nos_rules.errors import quoted, whole
from nos_rules.explain import listed
from nos_rules.files import File
from nos_rules.frames import Tabular
from nos_rules.settings import BaseSettings, added_settings

if TYPE_CHECKING:
    import pandas as pd

MAX_SEED = 2**128 - 1


@dataclass(frozen=True, eq=False, repr=False)
class Fight(Tabular, Generic[S]):
    """A fight, with its past and whatever was undone. Nothing changes it: `do` gives the next."""

    FORMAT: ClassVar[SaveFormat]
    TRANSACTION: ClassVar[type[Transaction[Any]]]

    state: S
    _history: History
    _seed: int | None = None

    @classmethod
    def _begun(
        cls,
        state: S,
        opening: Iterable[Command],
        seed: int | None,
        source: dice.Source | None = None,
    ) -> Self:
        """A fight after its opening commands, which cannot be undone."""
        seed = None if seed is None else whole("Seme", seed, -MAX_SEED, MAX_SEED)
        state, events = cls._after(state, opening, source or _seeded(seed, 1))
        return cls(state, History(), seed)._then(History(), state, events)

    @classmethod
    def _after(
        cls, state: S, commands: Iterable[Command], source: dice.Source
    ) -> tuple[S, tuple[Event, ...]]:
        events = []
        for command in commands:
            transaction = cls.TRANSACTION(state, source)
            state = transaction.obey(command, cls._next_step)
            events += transaction.events
        return state, tuple(events)

    @staticmethod
    def _next_step(tx: Any) -> Step | None:
        """What the game does when the agenda is empty, if anything."""
        return None

    def choices(self) -> list[Command]:
        """The commands that move the fight on from here, the most natural first."""
        raise NotImplementedError

    @property
    def over(self) -> bool:
        """Whether the fight has ended."""
        raise NotImplementedError

    @property
    def question(self) -> Question | None:
        """The roll or the choice that the fight is waiting for."""
        return self.state.question

    @property
    def settings(self) -> Any:
        """The house rules in force."""
        return self.state.settings

    @property
    def round(self) -> int:
        """The round being fought, or else the last one; 0 before the first."""
        return int(getattr(self.state, "round", 0))

    def do(self, *commands: Command, source: dice.Source | None = None) -> Self:
        """The fight after some commands, which are undone as one step. A refusal is a `RulesError`.

        The rolls that the fight makes itself come from `source`, else its seed, else chance.
        """
        source = source or _seeded(self._seed, self.step_number + 1)
        state, events = self._after(self.state, commands, source)
        return self._then(self._history, state, events) if events or state != self.state else self

    def _then(self, past: History, state: S, events: tuple[Event, ...]) -> Self:
        """The fight with this past, and one more step."""
        data = self.FORMAT.state.write(state, self.state, self._history.data)
        past = self.FORMAT.extended(past, data, events, state.settings)
        return type(self)(state, past, self._seed)

    def play(
        self, player: Callable[[S], Command | None], source: dice.Source
    ) -> tuple[Self, tuple[Event, ...]]:
        """Obey a player until it has no command: the fight, with no past, and all its events.

        No step is kept, so it is quicker than `do`, and a long fight cannot outgrow a save.
        """
        state, events = self.state, list(self.events)
        while command := player(state):
            state, new = self._after(state, [command], source)
            events += new
        return self._then(History(), state, ()), tuple(events)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, oldest first."""
        return tuple(each for step in range(self.step_number + 1) for each in self._events(step))

    def _events(self, step: int) -> tuple[Event, ...]:
        return self.FORMAT.events(self._history, step)

    @property
    def last_events(self) -> tuple[Event, ...]:
        """What happened in the last step."""
        return self._events(self.step_number)

    def latest(self, count: int) -> tuple[Event, ...]:
        """The last events, newest first, without going through them all."""
        steps = range(self.step_number, -1, -1)
        events = (each for step in steps for each in reversed(self._events(step)))
        return tuple(islice(events, count))

    def to_frame(self) -> "pd.DataFrame":
        """The events as a pandas table, one to a row."""
        return events_frame(self.events)

    @property
    def step_number(self) -> int:
        """How many steps could be undone."""
        return self._history.at

    @property
    def can_undo(self) -> bool:
        """Whether there is a step before this one."""
        return self.step_number > 0

    @property
    def can_redo(self) -> bool:
        """Whether a step has just been undone."""
        return self.step_number < self._history.last

    def undo(self) -> Self:
        """One step back, if there is one."""
        return self._moved(-1) if self.can_undo else self

    def redo(self) -> Self:
        """One step forward again, with the same dice."""
        return self._moved(+1) if self.can_redo else self

    def _moved(self, steps: int) -> Self:
        past = self._history.moved(self.step_number + steps)
        return type(self)(self._state_at(past, self.state, self._history.data), past, self._seed)

    def without_past(self) -> Self:
        """The same fight with nothing to undo or redo, and an empty log."""
        return self._then(History(), self.state, ())

    def includes(self, other: "Fight[Any]") -> bool:
        """Whether undo and redo reach every step of another fight, undone ones aside."""
        ours, theirs = self._history, other._history
        if ours.last < theirs.at:
            return False
        steps = zip(ours.entries, theirs.entries[: theirs.at + 1], strict=False)
        return all(one.line == two.line for one, two in steps)

    def save(self, title: str = "", date: str = "") -> bytes:
        """The bytes of a file that holds the fight whole, with its log, undo and redo."""
        return self.FORMAT.write(self._history, self._seed, title, date)

    def to_json(self) -> str:
        """The text of `save()`."""
        return self.save().decode("utf-8")

    @classmethod
    def open(cls, file: File, settings: BaseSettings | None = None) -> Self:
        """A saved fight, from its path or its bytes.

        A file holds no code, only the names of replaced rules and added actions. They are taken
        from `settings` if it has them; otherwise play goes on without, and `notice` says so.
        """
        past, seed = cls.FORMAT.read(file, settings)
        return cls(cls._state_at(past), past, seed)

    @classmethod
    def _state_at(cls, past: History, old: S | None = None, old_data: Any = None) -> S:
        with reading(lambda: past.at):
            state: S = cls.FORMAT.state.read(past.data, old, old_data)
            code = past.now.code
            if isinstance(code, type(state.settings)) and type(code) is not type(state.settings):
                state = replace(state, settings=_in_edition(state.settings, code, past))
        lent = code.replacements if code else {}
        rules: dict[str, Any] = {n: lent[n] for n in _named(past, "replaced") if n in lent}
        actions = tuple(
            a for a in (code.actions if code else ()) if a.key in _named(past, "actions")
        )
        if (rules, actions) == (state.settings.replacements, state.settings.actions):
            return state
        rules = dict.fromkeys(state.settings.replaced) | rules  # None puts the book's rule back
        return replace(state, settings=replace(state.settings.with_rules(**rules), actions=actions))

    @property
    def missing_rules(self) -> tuple[str, ...]:
        """The replaced rules that it was saved with, and that it was opened without."""
        named = _named(self._history, "replaced")
        return tuple(name for name in named if name not in self.settings.replaced)

    @property
    def missing_actions(self) -> tuple[str, ...]:
        """The keys of the added actions that it was saved with, and that it was opened without."""
        present = [each.key for each in self.settings.actions]
        return tuple(key for key in _named(self._history, "actions") if key not in present)

    @property
    def missing_settings(self) -> tuple[str, ...]:
        """The keys of the added settings that it was saved with, and that it was opened without."""
        present = [each.key for each in added_settings(self.settings).values()]
        return tuple(key for key in _named(self._history, "added") if key not in present)

    @property
    def notice(self) -> str:
        """What a player should be told about its missing rules, actions and settings, or ""."""
        parts = (
            (self.missing_rules, "regole riscritte", "valgono quelle del libro"),
            (self.missing_actions, "azioni aggiunte", "non si possono usare"),
            (self.missing_settings, "impostazioni aggiunte", "non contano"),
        )
        return " ".join(
            f"Questo scontro è stato giocato con {what} in Python "
            f"({listed([*map(quoted, names)])}), che un salvataggio non può contenere: "
            f"da qui in avanti {outcome}."
            for names, what, outcome in parts
            if names
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Fight):
            return NotImplemented
        if self is other:  # as traitlets asks at every step; comparing the logs would read them all
            return True
        ours, theirs = ((f.step_number, f._history.last, f.state) for f in (self, other))
        return ours == theirs and self.events == other.events

    def __hash__(self) -> int:
        return hash((self.state, self.step_number))

    def __repr__(self) -> str:
        return f"<Scontro di {self.FORMAT.game}, passo {self.step_number}: {self.question or '—'}>"


def _seeded(seed: int | None, step: int) -> dice.Source:
    """Each step has its own dice, so that they stay the same over an undo or a reload."""
    return dice.Seeded(None if seed is None else seed * 2 * MAX_STEPS + step)


def _named(past: History, what: str) -> list[str]:
    """The "replaced" rules, the "actions" or the "added" settings of the step reached."""
    names: list[str] = past.data.get("settings", {}).get(what, [])
    return names


def _in_edition(saved: BaseSettings, edition: BaseSettings, past: History) -> BaseSettings:
    """The saved values, among the settings that an edition declares."""
    keys = edition.to_dict()
    values = saved.to_dict() | past.data["settings"].get("added", {})
    found = edition.from_dict({key: value for key, value in values.items() if key in keys})
    return replace(found, conditions=saved.conditions)
