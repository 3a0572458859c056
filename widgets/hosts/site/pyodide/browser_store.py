"""The store on the site: the browser's own storage, through web/copy.js."""

import json
from collections.abc import Iterable
from typing import Any

from nos_widgets.store.records import Changes, Done, Key, Record, Store, StoreError, Summary

# By the name of the failure, as web/storage.js gives it.
CAUSES = {
    "QuotaExceededError": "lo spazio che il browser concede al sito è finito. Libera dello spazio",
    "Unread": "il browser non mi lascia aprire i salvataggi. Prova a ricaricare la pagina",
}
LOST = "il browser ha interrotto l'accesso ai salvataggi. Ricarica la pagina"


class BrowserStore(Store):
    """A store over IndexedDB. Reading is immediate, from a copy that the worker keeps."""

    def __init__(self, copy: Any) -> None:
        from pyodide.ffi import create_proxy

        super().__init__()
        self._copy = copy
        self._news()
        copy.onnews = create_proxy(self.catch_up)
        if keys := list(copy.unmigrated()):
            from nos_widgets import store_format_1

            store_format_1.migrate(self, keys, copy.text)

    def _list(self, kind: str) -> Iterable[Summary]:
        return map(Summary._make, json.loads(self._copy.list(kind)))

    def _read(self, key: Key) -> Record | None:
        if (text := self._copy.text("/".join(key))) is None:
            return None
        return Record(*key, text, *json.loads(self._copy.about("/".join(key))))

    def _commit(self, changes: Changes, done: Done) -> None:
        from pyodide.ffi import create_once_callable, to_js

        def finish(failure: str) -> None:
            cause = CAUSES.get(failure, LOST)
            message = f"Non riesco a salvare: {cause}, ma prima scarica ciò che vuoi conservare."
            done(StoreError(message) if failure else None)

        rows = [["/".join(key), *(new[2:] if new else ())] for key, new in changes.items()]
        self._copy.write(to_js(rows), create_once_callable(finish))

    def _news(self) -> set[str]:
        return set(self._copy.takeNews())
