"""What web/worker.js calls once Python is up."""

import gc
import os
from pathlib import Path
from typing import Any

from nos_widgets import store
from nos_widgets.hosts.site.pyodide.browser_store import BrowserStore
from nos_widgets.hosts.site.pyodide.kernel import Kernel, Post, stand_in_for_ipython

RULES = Path("/book/house-rules")


def start(post: Post, storage: Any, tab: str) -> Kernel:
    """Make this Python a host of the book."""
    # Nearly all that imports create stays alive: looking for garbage in it only slows the start.
    gc.set_threshold(50_000)
    os.environ["NOS_HOST"] = "site"
    if RULES.exists():
        os.environ["NOS_RULES_FILE"] = str(RULES)
    store.install(BrowserStore(storage, tab))
    stand_in_for_ipython()
    return Kernel(post)
