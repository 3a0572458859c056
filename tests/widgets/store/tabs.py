"""Several tabs over one data folder, each with a store of its own as under `nos play`."""

import base64
import os
import re
from pathlib import Path

from nos_widgets import store
from nos_widgets.archive import Archive
from nos_widgets.hosts.folder_store import FolderStore
from tests.widgets.screen import buttons

SAMPLES = Path(__file__).parents[2] / "samples/store"


def folder():
    return Path(os.environ["NOS_DATA_DIR"])


def new_tab():
    """What is built from now on is in another tab. It hears of the others at its `catch_up`."""
    store.install(tab := FolderStore())
    return tab


def new_device():
    """The same, over an empty folder."""
    os.environ["NOS_DATA_DIR"] += "-altro"
    return new_tab()


def left_by_format_1(**texts):
    folder().mkdir(exist_ok=True)
    for key, text in texts.items():
        (folder() / f"{key}.txt").write_bytes(text.encode())
    return new_tab()


def set_aside():
    return [each.text for each in store.current().records(store.RecordKind.UNREADABLE)]


def press(panel, label):
    next(b for name, b in buttons(panel).items() if name.split("\n")[0] == label).click()
    return panel


def backed_up():
    archive = press(Archive(), "Scarica una copia di tutto")
    return base64.b64decode(re.search('base64,([^"]*)', archive.download.link.value)[1])


def opened(data):
    archive = Archive()
    archive.upload.receive(data)
    return archive
