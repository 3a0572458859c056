"""One game's fights in the store."""

import re
import uuid
from collections.abc import Callable
from dataclasses import dataclass

from nos_rules import RulesError
from nos_rules.saves.file import heading
from nos_widgets import store
from nos_widgets.store import StoreError

BLANK = "nuovo"  # stands for a fight with nothing in it yet, which takes the rules then in force


@dataclass(frozen=True)
class Saved:
    """A line in the list of saved fights."""

    key: str
    title: str
    date: str
    steps: int


class Shelf:
    """Reads and writes the saves of a game. One that the store refused is held in memory."""

    def __init__(self, game: str) -> None:
        self.slug = re.sub("[^a-z0-9]+", "-", game.lower())
        self._store = store.current()
        self._prefix = f"scontro-{self.slug}-"
        self._own = f"{self._prefix}{self._store.tab}--"
        self._unsaved: dict[str, str] = {}

    def new_key(self) -> str:
        """A key that no other tab or widget will write."""
        return self._own + uuid.uuid4().hex[:12]

    def is_this_tab(self, key: str) -> bool:
        """Whether this tab wrote the key, perhaps before a reload."""
        return key.startswith(self._own)

    def to_resume(self) -> str | None:
        """The last fight of this tab, or else the last of any."""
        keys = self._store.keys(self._prefix)
        return next(filter(self.is_this_tab, keys), keys[0] if keys else None)

    def read(self, key: str) -> str:
        """The text of a save."""
        text = self._unsaved.get(key) or self._store.read(key)
        if text is None:
            raise StoreError(
                "Questo scontro non c'è più: un'altra scheda l'ha ripreso o eliminato."
            )
        return text

    def write(self, key: str, text: str, done: Callable[[StoreError | None], None]) -> None:
        """Save a fight, then tell `done`."""

        def finished(error: StoreError | None) -> None:
            if not error and self._unsaved.get(key) is text:
                del self._unsaved[key]
            done(error)

        self._unsaved[key] = text
        self._store.write(key, text, finished)

    def discard(self, key: str, expected: str) -> None:
        """Drop a save, unless it has changed."""
        self._unsaved.pop(key, None)
        self._store.discard(key, expected)

    def delete(self, key: str) -> None:
        """Drop a save whatever it holds."""
        self.discard(key, self._store.read(key) or "")

    def listed(self) -> list[Saved]:
        """Every fight, the latest first."""
        keys = dict.fromkeys([*self._unsaved, *self._store.keys(self._prefix)])
        return [line for key in keys if (line := self._line(key))]

    def _line(self, key: str) -> Saved | None:
        try:
            text = self.read(key)
            return None if text == BLANK else Saved(key, *heading(text))
        except RulesError:
            return Saved(key, "Salvataggio illeggibile", "", 0)
