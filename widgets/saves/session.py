"""The fight on one screen: its history, saved at every step and resumed after a reload."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Generic

from nos_rules import RulesError
from nos_rules.explain import Explanation
from nos_rules.saves import History, SaveFormat
from nos_rules.saves.history import State
from nos_widgets.saves.shelf import BLANK, Saved, Shelf
from nos_widgets.store import StoreError

_ADVICE = "Lo scontro non è salvato: scaricalo prima di chiudere la pagina."


@dataclass(frozen=True)
class _Origin(Generic[State]):
    """The save that a session goes on from."""

    key: str
    text: str
    history: History[State] | None = None  # None: whatever follows may replace it

    def lives_on_in(self, history: History[State]) -> bool:
        """Whether dropping it loses nothing, should its tab still be open."""
        if self.history is None:
            return True
        at = self.history.at
        return history.at >= at and history.steps[at] is self.history.steps[at]


class Session(Generic[State]):
    """A fight being played. It writes under a key of its own, so it overwrites nobody's.

    Attributes:
        history: The steps so far.
        problem: Why the last save failed, or why the stored fight could not be resumed.
        saved: Whether the store has confirmed the latest step.
    """

    def __init__(
        self,
        saves: SaveFormat[State],
        fresh: Callable[[], State],
        title: Callable[[State], str] = lambda state: "Scontro",
    ) -> None:
        """Resume the last fight, or start from `fresh()`. The title names a fight in the list."""
        self.saves, self._fresh, self._title = saves, fresh, title
        self.shelf = Shelf(saves.game)
        self.history = History.start(fresh())
        self.problem = ""
        self.saved = False
        self._key, self._text = self.shelf.new_key(), ""
        self._origin: _Origin[State] | None = None
        self._on_change: list[Callable[[], object]] = []
        self._on_status: list[Callable[[], object]] = []
        self._on_open: list[Callable[[], object]] = []
        self._resume()

    @property
    def state(self) -> State:
        """The fight as it is now."""
        return self.history.state

    @property
    def log(self) -> tuple[Explanation, ...]:
        """All that has happened. To draw the screen, `history.latest` is quicker."""
        return self.history.log

    @property
    def title(self) -> str:
        """What the fight is called in the list and in its log."""
        return self._title(self.state)

    def on_change(self, listener: Callable[[], object]) -> None:
        """Call this after a step, an undo or a redo, and when another fight is opened."""
        self._on_change.append(listener)

    def on_open(self, listener: Callable[[], object]) -> None:
        """Call this when another fight has taken this one's place."""
        self._on_open.append(listener)

    def on_status(self, listener: Callable[[], object]) -> None:
        """Call this when `saved` or `problem` may have changed."""
        self._on_status.append(listener)

    def apply(self, step: tuple[State, Iterable[Explanation]]) -> None:
        """Add what a command gave: the new state, and its explanations."""
        self._show(self.history.then(*step))

    def undo(self) -> None:
        """Go back a step."""
        self._show(self.history.undo())

    def redo(self) -> None:
        """Go forward again."""
        self._show(self.history.redo())

    def new(self) -> None:
        """Start an empty fight. This one stays in the list."""
        self._switch(History.start(self._fresh()), text=BLANK)

    def upload(self, data: bytes) -> None:
        """Open a downloaded fight. A bad file is refused, and changes nothing."""
        self._switch(self.saves.read(data))

    def reopen(self, key: str) -> None:
        """Open a fight from the list."""
        origin, history = self._load(key)
        self._switch(history, origin)

    def others(self) -> list[Saved]:
        """The saved fights, but for this one."""
        own = self._key, self._origin.key if self._origin and not self._text else None
        return [line for line in self.shelf.listed() if line.key not in own]

    def file_text(self) -> str:
        """The fight as a file."""
        return self.saves.write(self.history, self.title, f"{datetime.now():%Y-%m-%d %H:%M}")

    def _resume(self) -> None:
        """Only read: until its first step, a second tab takes nothing from the first."""
        try:
            if key := self.shelf.to_resume():
                self._origin, self.history = self._load(key)
                self.saved = self._origin.text != BLANK
        except RulesError as error:
            self.problem = f"Non riesco a riprendere l'ultimo scontro, e lo lascio com'è. {error}"

    def _load(self, key: str) -> tuple[_Origin[State], History[State]]:
        text = self.shelf.read(key)
        if text == BLANK:
            return _Origin(key, text), History.start(self._fresh())
        history = self.saves.read(text.encode("utf-8", "replace"))
        return _Origin(key, text, None if self.shelf.is_this_tab(key) else history), history

    def _switch(
        self, history: History[State], origin: _Origin[State] | None = None, text: str = ""
    ) -> None:
        if self._origin and self._origin.text == BLANK:
            self.shelf.discard(self._origin.key, BLANK)
        if self._text != BLANK:
            self._key = self.shelf.new_key()
        self._origin = origin
        self._show(history, text)
        for listener in self._on_open:
            listener()

    def _show(self, history: History[State], text: str = "") -> None:
        self.history = history
        self._save(text or self.file_text())
        for listener in self._on_change:
            listener()

    def _save(self, text: str) -> None:
        origin, history = self._origin, self.history

        def done(error: StoreError | None) -> None:
            if origin and origin is self._origin and not error and origin.lives_on_in(history):
                self._origin = None
                self.shelf.discard(origin.key, origin.text)
            if text is self._text:  # else a later step is on its way, and will report
                self.saved = not error
                self.problem = f"{error} {_ADVICE}" if error else ""
                for listener in self._on_status:
                    listener()

        self._text, self.saved = text, False
        self.shelf.write(self._key, text, done)
