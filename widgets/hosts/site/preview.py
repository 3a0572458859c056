"""`nos site --serve`: a built site on loopback, served as any static host would."""

import os
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from nos_widgets.hosts.site.errors import SiteError


class Handler(SimpleHTTPRequestHandler):
    """Plain files, without a line of log for each."""

    # Windows takes types from its registry, where these are often missing or wrong.
    extensions_map = {".js": "text/javascript", ".wasm": "application/wasm", ".css": "text/css"}  # noqa: RUF012

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    """Takes a browser's burst of requests, and says nothing when it drops one."""

    request_queue_size = 64
    allow_reuse_address = os.name != "nt"  # there it would share a port that is taken

    def handle_error(self, request: Any, client_address: Any) -> None:
        pass


def server(site: Path, port: int) -> Server:
    """A server bound to the port, not yet serving."""
    try:
        return Server(("127.0.0.1", port), partial(Handler, directory=str(site)))
    except OSError:
        raise SiteError(f"La porta {port} non è libera: scegline un'altra con --port.") from None
