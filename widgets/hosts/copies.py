"""Telling a page that a reader has changed from one that is still as `nos lab` copied it."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

RECORD = ".nos/copie.json"  # the fingerprint of each file, as it was copied
# The same for the releases that kept no record.
_RELEASED = Path(__file__).parent / "released_copies.json"
# What Jupyter and other editors write by themselves as a notebook is run, folded or saved.
_AUTOMATIC = {
    *("kernelspec", "language_info", "widgets", "vscode", "interpreter"),
    *("execution", "ExecuteTime", "collapsed", "scrolled", "jupyter", "trusted", "editable"),
}
_UNSET: tuple[object, ...] = ([], {}, {"slide_type": ""})


def fingerprint(file: Path) -> str:
    """Changes with what a person wrote in the file, and not with running it or saving it again."""
    written = file.read_bytes().replace(b"\r\n", b"\n").removeprefix(b"\xef\xbb\xbf").rstrip()
    if file.suffix == ".ipynb":
        with suppress(ValueError, LookupError, TypeError, AttributeError):  # then its bytes count
            written = json.dumps(_authored(json.loads(written)), sort_keys=True).encode()
    return hashlib.sha256(written).hexdigest()[:16]


def originals(folder: Path) -> dict[str, list[str]]:
    """For each file, the fingerprints that it may have had when it was copied into the folder."""
    known: dict[str, list[str]] = json.loads(_RELEASED.read_bytes())
    with suppress(OSError, ValueError, AttributeError):  # with no record, fewer pages are refreshed
        known |= {name: [was] for name, was in json.loads((folder / RECORD).read_bytes()).items()}
    return known


def unchanged(folder: Path) -> set[str]:
    """The files that hold nothing of the reader's: today's can take their place."""
    root = folder.resolve()
    files = ((name, root / name, known) for name, known in originals(folder).items())
    return {
        name
        for name, file, known in files
        if file.is_file() and is_plainly_inside(file, root) and fingerprint(file) in known
    }


def is_plainly_inside(file: Path, root: Path) -> bool:
    """Whether it is in that resolved folder, with no link or `..` on the way."""
    return file.resolve() == file and file.is_relative_to(root)


def _authored(notebook: Mapping[str, Any]) -> object:
    cells = [
        (cell["cell_type"], source, _chosen(cell["metadata"]), cell.get("attachments") or {})
        for cell in notebook["cells"]
        # Running the last cell adds an empty one.
        if (source := "".join(cell["source"]).rstrip()) or cell.get("attachments")
    ]
    return _chosen(notebook["metadata"]), cells


def _chosen(metadata: Mapping[str, Any]) -> dict[str, Any]:
    return {key: to for key, to in metadata.items() if key not in _AUTOMATIC and to not in _UNSET}
