"""What web/worker.js calls once Python is up."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any
from zipimport import zipimporter

from nos_widgets import store
from nos_widgets.hosts.site.pyodide.browser_store import BrowserStore
from nos_widgets.hosts.site.pyodide.kernel import Kernel, Post, stand_in_for_ipython

RULES = Path("/house-rules")


def start(post: Post, storage: Any, tab: str) -> Kernel:
    """Make this Python a host of the book."""
    os.environ["NOS_HOST"] = "site"
    with suppress(OSError):  # an edition without house rules
        RULES.write_bytes(zipimporter("/book.zip").get_data(RULES.name))
        os.environ["NOS_RULES_FILE"] = str(RULES)
    store.install(BrowserStore(storage, tab))
    stand_in_for_ipython()
    return Kernel(post)
