"""The store on the site: the browser's own storage, through web/storage.js."""

from collections.abc import Callable
from typing import Any

from nos_widgets.store import StoreError

FULL = (
    "Non riesco a salvare: lo spazio che il browser concede al sito è finito. "
    "Scarica ciò che vuoi conservare, poi libera dello spazio."
)
REFUSED = (
    "Non riesco a salvare: il browser non lo permette, forse per la navigazione privata. "
    "Scarica ciò che vuoi conservare."
)


class BrowserStore:
    """A `Store` over IndexedDB. Reading is immediate, from a copy that the worker keeps."""

    def __init__(self, storage: Any, tab: str) -> None:
        self._storage = storage
        self.tab = tab

    def keys(self, prefix: str) -> list[str]:
        return [key for key in self._storage.newestFirst() if key.startswith(prefix)]

    def read(self, key: str) -> str | None:
        text: str | None = self._storage.read(key)
        return text

    def write(self, key: str, text: str, done: Callable[[StoreError | None], None]) -> None:
        from pyodide.ffi import create_once_callable

        def finish(failure: str) -> None:
            message = FULL if failure == "QuotaExceededError" else REFUSED
            done(StoreError(message) if failure else None)

        self._storage.write(key, text, create_once_callable(finish))

    def discard(self, key: str, expected: str) -> None:
        self._storage.discard(key, expected)
