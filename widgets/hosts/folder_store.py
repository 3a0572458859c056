"""The store under Voilà and JupyterLab: an SQLite file in the user's data folder."""

import asyncio
import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from nos_widgets import store_format_1
from nos_widgets.store.records import Changes, Done, Key, Record, Store, StoreError, Summary

FILE = "archivio.sqlite"
POLL_SECONDS = 0.2  # each tab has a kernel of its own, and none can call another

# The text is last, so that a list is read without it.
_TABLES = """
CREATE TABLE IF NOT EXISTS records (kind, id, name, note, place, version, text, UNIQUE (kind, id));
CREATE TABLE IF NOT EXISTS revisions (kind PRIMARY KEY, revision);
"""
_PUT = f"REPLACE INTO records ({', '.join(Record._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?)"
_GET = f"SELECT {', '.join(Record._fields)} FROM records WHERE kind = ? AND id = ?"
_LIST = "SELECT id, name, note, place FROM records WHERE kind = ?"
_DELETE = "DELETE FROM records WHERE kind = ? AND id = ?"
_REVISE = (
    "INSERT INTO revisions VALUES (?, 1) ON CONFLICT (kind) DO UPDATE SET revision = revision + 1"
)


class FolderStore(Store):
    """A store in `NOS_DATA_DIR`, or else where the system keeps the user's data."""

    def __init__(self) -> None:
        super().__init__()
        self.folder = Path(os.environ.get("NOS_DATA_DIR") or user_data_path("nos-rules", False))
        self._connection: sqlite3.Connection | None = None
        self._revisions: dict[str, int] = {}
        self._poll: asyncio.TimerHandle | None = None
        self._news()
        self._take_over()

    def __del__(self) -> None:
        if self._connection:
            self._connection.close()

    def _database(self) -> sqlite3.Connection:
        if not self._connection:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self.folder / FILE, 20, check_same_thread=False)
            self._connection.executescript(_TABLES)
        return self._connection

    def _select(self, query: str, *values: str) -> list[Any]:
        try:
            if not self.closed and (self._connection or (self.folder / FILE).exists()):
                return self._database().execute(query, values).fetchall()
        except (OSError, sqlite3.Error):
            cause = "è danneggiato, o manca il permesso di aprirlo"
            self.closed = f"Non riesco a leggere {self.folder / FILE}: {cause}. Lo lascio com'è."
        return []

    def _list(self, kind: str) -> Iterable[Summary]:
        return map(Summary._make, self._select(_LIST, kind))

    def _read(self, key: Key) -> Record | None:
        return next(map(Record._make, self._select(_GET, *key)), None)

    def _commit(self, changes: Changes, done: Done) -> None:
        kinds = {kind for kind, _ in changes}
        try:
            with self._database() as database:
                database.executemany(_PUT, filter(None, changes.values()))
                database.executemany(_DELETE, (key for key, new in changes.items() if not new))
                database.executemany(_REVISE, zip(kinds))
        except (OSError, sqlite3.Error):
            cause = "il disco è pieno, o manca il permesso di scriverci"
            done(StoreError(f"Non riesco a salvare in {self.folder}: {cause}."))
        else:
            self._revisions |= {kind: self._revisions.get(kind, 0) + 1 for kind in kinds}
            done(None)

    def _news(self) -> set[str]:
        known, self._revisions = self._revisions, dict(self._select("SELECT * FROM revisions"))
        return {kind for kind, revision in self._revisions.items() if revision != known.get(kind)}

    def follow(self, follower: Callable[[], object], *kinds: str) -> None:
        super().follow(follower, *kinds)
        if not self._poll:
            with suppress(RuntimeError):  # a plain script has no event loop, and no screen
                self._poll_later()

    def _poll_later(self) -> None:
        def poll() -> None:
            if self._followers:
                self._poll_later()
                self.catch_up()

        self._poll = asyncio.get_running_loop().call_later(POLL_SECONDS, poll)

    def _take_over(self) -> None:
        """Format 1 had a file for each key, and left a draft of it behind if it was killed."""
        with suppress(OSError):
            for draft in self.folder.glob(f"{'[0-9a-f]' * 32}.tmp"):
                draft.unlink()
        with suppress(OSError):
            files = sorted(self.folder.glob("*.txt"), key=lambda path: path.lstat().st_mtime_ns)
            store_format_1.migrate(self, [path.stem for path in files], self._old_text)

    def _old_text(self, key: str) -> str:
        path = self.folder / f"{key}.txt"
        try:
            return path.read_bytes().decode("utf-8", "replace")
        except OSError as error:
            said = f"Non riesco a leggere {path}: lo lascio com'è, e riprovo alla prossima visita."
            raise StoreError(said) from error
