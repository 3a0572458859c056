"""Where a reader's own things are kept: one store of records, which every tool and tab follows.

The site's runtime installs one over the browser's storage; elsewhere it is the user's data folder.
"""

from functools import cache
from importlib import import_module

from nos_widgets.contents import host
from nos_widgets.store.records import MemoryStore, Record, RecordKind, Store, StoreError

__all__ = ["MemoryStore", "Record", "RecordKind", "Store", "StoreError", "current", "install"]

_installed: Store | None = None


def install(store: Store | None) -> None:
    """Use this store from now on; None goes back to the user's data folder."""
    global _installed
    _installed = store
    _in_the_data_folder.cache_clear()


def current() -> Store:
    """The store of this host."""
    if _installed:
        return _installed
    if host() == "site":  # being built: the builder's own fights and rules must not be published
        return MemoryStore()
    return _in_the_data_folder()


@cache
def _in_the_data_folder() -> Store:
    """A plain notebook has no host to install one. By name, since the hosts import this package."""
    store: Store = import_module("nos_widgets.hosts.folder_store").FolderStore()
    return store
