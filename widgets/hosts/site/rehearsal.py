"""Runs each page's live cells in Pyodide, to find those that work only on this computer."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any, NamedTuple

from nos_widgets.hosts.site import cache, runtime
from nos_widgets.hosts.site.errors import SiteError

SCRIPT = runtime.WEB / "rehearse.mjs"


class Failure(NamedTuple):
    """A program that the browser cannot run."""

    run: int
    lacks: str  # the library or the file, if that is the cause
    traceback: str

    @property
    def summary(self) -> str:
        """The error's own line."""
        return self.traceback.strip().rpartition("\n")[2]


class Rehearsal:
    """Pyodide starts for the first page that is not in the cache, and stays for the others."""

    def __init__(self, built: dict[str, Path]) -> None:
        self._packs = {name: path for name, path in built.items() if name.endswith(".pack")}
        self._key = cache.digest(SCRIPT, *self._packs.values())
        self._node: subprocess.Popen[str] | None = None

    def first_failure(self, runs: list[dict[str, Any]]) -> Failure | None:
        """That of a page's programs, as `live.Widgets` makes them."""
        extra = runtime.markdown_pack() if any(run["markdown"] for run in runs) else None
        page = json.dumps({"runs": runs, "markdown": extra}, default=str)

        def rehearse(folder: Path) -> None:
            (folder / "failure.json").write_text(self._ask(page), encoding="utf-8")

        entry = cache.entry("rehearsed", lambda: cache.digest(self._key, page), rehearse)
        failure = json.loads((entry / "failure.json").read_bytes())
        return Failure(*failure) if failure else None

    def close(self) -> None:
        if self._node:
            self._node.kill()
            self._node.communicate()

    def _ask(self, page: str) -> str:
        node = self._node = self._node or self._start()
        assert node.stdin and node.stdout and node.stderr
        print(page, file=node.stdin, flush=True)
        if answer := node.stdout.readline():
            return answer
        raise SiteError(f"node si è fermato con un errore.\n{node.stderr.read()[-3000:]}")

    def _start(self) -> "subprocess.Popen[str]":
        stdlib = runtime.standard_library()
        files = json.dumps(self._packs | {"stdlib": stdlib}, default=str)
        command = [str(shutil.which("node")), str(SCRIPT), str(runtime.pyodide()), files]
        pipe = subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8")
