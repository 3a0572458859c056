"""`nos site --serve`: a built site on loopback, served as any static host would, and rebuilt."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from nos_widgets import contents
from nos_widgets.hosts import browser
from nos_widgets.hosts.site.errors import SiteError

POLL_SECONDS = 0.5
# Of a service worker's listeners, the first to answer is the only one.
_NETWORK_FIRST = b"""addEventListener("fetch", (event) => {
  if (event.request.url.includes("/assets/nos/")) return;
  const kept = () => caches.match(event.request.url.replace(/[/]$/, "/index.html"));
  event.respondWith(fetch(event.request).catch(kept));
});
"""


class Handler(SimpleHTTPRequestHandler):
    """Plain files, without a line of log for each."""

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Preview(Handler):
    """While it runs, a reload shows the last build, and not the one that the browser has kept."""

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def do_GET(self) -> None:
        if self.path == "/sw.js":
            worker = _NETWORK_FIRST + Path(self.directory, "sw.js").read_bytes()
            self.send_response(200)
            self.send_header("Content-Type", "text/javascript")
            self.end_headers()
            self.wfile.write(worker)
        else:
            super().do_GET()


class Server(ThreadingHTTPServer):
    """Takes a browser's burst of requests, and says nothing when it drops one."""

    request_queue_size = 64
    allow_reuse_address = os.name != "nt"  # there it would share a port that is taken

    def handle_error(self, request: Any, client_address: Any) -> None:
        pass


def server(site: Path, port: int) -> Server:
    """A server bound to the port, not yet serving."""
    browser.declare_types()
    try:
        return Server((browser.ADDRESS, port), partial(Preview, directory=str(site)))
    except OSError:
        raise SiteError(f"La porta {port} non è libera: scegline un'altra con --port.") from None


def saves(book: Path, others: Sequence[Path]) -> Iterator[list[str]]:
    """From now on, the names of the files that are saved, added or removed, a few at a time."""
    named = {str(file): file for file in others}

    def stamps() -> dict[str, int]:
        found = {}
        for name, file in (contents.files(book, everything=True) | named).items():
            with suppress(OSError):  # an editor is replacing it
                found[name] = file.stat().st_mtime_ns
        return found

    return _changes(stamps, stamps())


def _changes(stamps: Callable[[], dict[str, int]], built: dict[str, int]) -> Iterator[list[str]]:
    last = built
    while True:
        time.sleep(POLL_SECONDS)
        now = stamps()
        if now == last and now != built:  # the saving is over
            yield sorted({name for name, _ in now.items() ^ built.items()})
            built = now
        last = now
