"""What web/worker.js calls once Python is up."""

import gc
import os
import random
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any
from zipimport import zipimporter

from nos_widgets.hosts.site.pyodide.kernel import Kernel, Post
from nos_widgets.hosts.site.pyodide.shell import stand_in_for_ipython

BOOK = "/book.zip"
EDITION = Path("/edition")


def start(post: Post, storage: Any) -> Kernel:
    """Make this Python a host of the book."""
    if "NOS_HOST" not in os.environ:  # a snapshot comes prepared
        _prepare()
    from nos_widgets import store
    from nos_widgets.hosts.site.pyodide.browser_store import BrowserStore

    _unpack_edition()
    random.seed()  # or every Python restored from a snapshot would roll the same dice
    store.install(BrowserStore(storage))
    return Kernel(post)


def _unpack_edition() -> None:
    from nos_widgets.edition import FILES

    EDITION.mkdir(exist_ok=True)
    os.environ["NOS_BOOK"] = str(EDITION)
    for name in FILES:
        with suppress(OSError):  # each is optional
            (EDITION / name).write_bytes(zipimporter(BOOK).get_data(f"edition/{name}.data"))


def import_all() -> None:
    """Do ahead, for a snapshot, all that does not depend on the reader or on the page."""
    _prepare()
    import_module("icepool")
    _import_book()
    gc.collect()
    gc.freeze()


def _import_book() -> None:
    """Import every module of ours, and read the creatures that each list offers."""
    import pkgutil

    for package in ("nos_rules.hell_dawn", "nos_rules.nos"):
        exec(f"from {package} import *", {})
    for module in pkgutil.walk_packages([BOOK]):
        if not module.name.endswith("__main__"):
            with suppress(ImportError):  # it serves only the cells that the build runs
                import_module(module.name)
    dict(import_module("nos_rules.nos.bestiary").classics())


def _prepare() -> None:
    os.environ["NOS_HOST"] = "site"
    # Nearly all that imports create stays alive: looking for garbage in it only slows the start.
    gc.set_threshold(50_000)
    stand_in_for_ipython()
