"""The store under Voilà and JupyterLab: a file for each key, in the user's data folder."""

import os
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from nos_widgets.store import StoreError


class FolderStore:
    """A `Store` in `NOS_DATA_DIR`, or else where the system keeps the user's data."""

    def __init__(self) -> None:
        self.folder = Path(os.environ.get("NOS_DATA_DIR") or user_data_path("nos-rules", False))

    @property
    def tab(self) -> str:
        return os.environ.get("NOS_TAB") or f"p{os.getpid()}"

    def keys(self, prefix: str) -> list[str]:
        written = {}
        for path in self.folder.glob(f"{prefix}*.txt"):
            with suppress(OSError):  # another tab has just discarded it
                written[path.stem] = path.stat().st_mtime_ns
        return sorted(written, key=written.__getitem__, reverse=True)

    def read(self, key: str) -> str | None:
        try:
            # Damaged bytes are for the reader of that text to report, and it can still be deleted.
            return self._path(key).read_bytes().decode("utf-8", "replace")
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise StoreError(f"Non riesco a leggere il file {self._path(key)}.") from error

    def write(self, key: str, text: str, done: Callable[[StoreError | None], None]) -> None:
        draft = self.folder / f"{uuid.uuid4().hex}.tmp"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.write(text.encode("utf-8"))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._path(key))
        except OSError:
            with suppress(OSError):
                draft.unlink()
            cause = "il disco è pieno, o manca il permesso di scriverci"
            done(StoreError(f"Non riesco a salvare in {self.folder}: {cause}."))
        else:
            done(None)

    def discard(self, key: str, expected: str) -> None:
        with suppress(OSError, StoreError):
            if self.read(key) == expected:
                self._path(key).unlink()

    def _path(self, key: str) -> Path:
        return self.folder / f"{key}.txt"
