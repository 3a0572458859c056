"""Where a reader's own things are kept: fights, rosters and house rules.

The rest of the package sees only `Store`. The site's runtime installs one over the browser's
storage; elsewhere it is the user's data folder.
"""

from collections.abc import Callable
from typing import Protocol

from nos_rules import RulesError
from nos_widgets.contents import host


class StoreError(RulesError):
    """Something could not be saved or read back."""


class Store(Protocol):
    """Texts by key. A key is made of lower-case ASCII letters, digits and hyphens."""

    @property
    def tab(self) -> str:
        """Names the browser tab, in the alphabet of keys. It stays the same across a reload."""
        ...

    def keys(self, prefix: str) -> list[str]:
        """The keys that start so, the last written first."""
        ...

    def read(self, key: str) -> str | None:
        """The text under a key, if there is one."""
        ...

    def write(self, key: str, text: str, done: Callable[[StoreError | None], None]) -> None:
        """Replace the text whole or not at all, then tell `done`: a browser answers only later."""
        ...

    def discard(self, key: str, expected: str) -> None:
        """Delete the key, unless another tab has changed its text from the expected one."""
        ...


class MemoryStore:
    """A `Store` that lasts as long as the object does."""

    def __init__(self, tab: str = "scheda", texts: dict[str, str] | None = None) -> None:
        self.tab = tab
        self.texts = {} if texts is None else texts

    def keys(self, prefix: str) -> list[str]:
        return [key for key in reversed(self.texts) if key.startswith(prefix)]

    def read(self, key: str) -> str | None:
        return self.texts.get(key)

    def write(self, key: str, text: str, done: Callable[[StoreError | None], None]) -> None:
        self.texts.pop(key, None)
        self.texts[key] = text
        done(None)

    def discard(self, key: str, expected: str) -> None:
        if self.texts.get(key) == expected:
            del self.texts[key]


_installed: Store | None = None


def install(store: Store | None) -> None:
    """Use this store from now on; None goes back to the user's data folder."""
    global _installed
    _installed = store


def current() -> Store:
    """The store of this host."""
    if _installed:
        return _installed
    if host() == "site":  # being built: the builder's own fights and rules must not be published
        return MemoryStore()
    from nos_widgets.hosts.folder_store import FolderStore

    return FolderStore()
