"""What the local servers owe the owner's browser: the way in, and the right type for each file."""

import mimetypes
import secrets
import threading
import webbrowser

from tornado.web import RequestHandler

ADDRESS = "127.0.0.1"
# Windows takes types from its registry, where these are often missing or wrong.
_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


def declare_types() -> None:
    """Browsers refuse a module, a stylesheet or a drawing that is served as anything else."""
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)


class Invitation:
    """An address that leads once to the one with the token: any user can read a command line.

    Jupyter hides the token in a file instead, where browsers installed as snaps may not look.
    """

    def __init__(self, entrance: str) -> None:
        self.entrance, self._path = entrance, f"/entra/{secrets.token_hex()}"
        self.route = self._path, _Once, {"unused": [entrance]}

    def open(self, port: int) -> None:
        """Hand it to the owner's browser."""
        url = f"http://{ADDRESS}:{port}{self._path}"
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


class _Once(RequestHandler):
    def initialize(self, unused: list[str]) -> None:
        self.unused = unused

    def get(self) -> None:
        self.redirect(self.unused.pop() if self.unused else "/")
