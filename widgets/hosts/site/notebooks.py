"""Executes the book's notebooks with mkdocs-jupyter's converter, and remembers the results."""

import json
import mimetypes
import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

from mkdocs_jupyter.nbconvert2 import get_nbconvert_app
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbconvert import NotebookExporter
from nbconvert.filters import strip_ansi

from nos_widgets import contents
from nos_widgets.edition import RULES
from nos_widgets.hosts.site import cache, sources
from nos_widgets.hosts.site.errors import SiteError
from nos_widgets.hosts.site.warm import ForkServer, kernel_manager

Notebook = dict[str, Any]
CELL_SECONDS = 600
# Jupyter interrupts a kernel before it kills it, and the kernel would log that as an error.
_QUIET = "--IPKernelApp.log_level=CRITICAL"
_SETUP = (
    "__import__('os').environ.update({!a}); __import__('nos_widgets.edition').edition.enter({!a})"
)


def surroundings(book: Path) -> str:
    """Changes with all that any notebook's output depends on, besides the notebook itself."""
    data = {n: p for n, p in _data(book).items() if not _is_picture(n)}
    installed = sorted(path.name for entry in sys.path for path in Path(entry).glob("*.dist-info"))
    return cache.digest(
        sources.fingerprint(sources.ours() | sources.kernel() | data),
        sources.fingerprint(sources.edition()),
        repr(contents.read(book)),
        sys.version + " ".join(installed),
        Path(__file__),
    )


def executed(
    book: Path, names: Sequence[str], options: dict[str, Any]
) -> Iterator[tuple[str, Notebook]]:
    """Each notebook with its outputs, as soon as it is ready. `options` are mkdocs-jupyter's."""
    before = surroundings(book)
    env = {
        "NOS_HOST": "site",
        "NOS_RULES_FILE": str(sources.edition().get(f"edition/{RULES}.data", "")),
        "NOS_BOOK": str(book),
    }

    def one(name: str) -> tuple[str, Notebook]:
        now = before

        def execute(folder: Path) -> None:
            nonlocal now
            text = _execute(book, name, options, env, server)
            (folder / "notebook.json").write_text(text, encoding="utf-8")
            now = surroundings(book)  # so that the cache notices an edit made meanwhile

        def key() -> str:
            return cache.digest(book / name, name, now, _pictures(book, name), repr(options))

        entry = cache.entry("notebook", key, execute)
        return name, json.loads((entry / "notebook.json").read_bytes())

    workers = min(os.cpu_count() or 1, 8)
    with closing(ForkServer(env)) as server, ThreadPoolExecutor(workers) as pool:
        yield from pool.map(one, names)


def _data(book: Path) -> sources.Tree:
    files = contents.files(book).items()
    return {n: p for n, p in files if p.suffix not in (".ipynb", ".md") and p.is_file()}


def _is_picture(name: str) -> bool:
    return (mimetypes.guess_type(name)[0] or "").startswith("image/")


def _pictures(book: Path, name: str) -> str:
    """An owner's notebook may read them. The book's own do not, and need not run again."""
    shipped = contents.SHIPPED / name
    is_copy = shipped.is_file() and shipped.read_bytes() == (book / name).read_bytes()
    data = _data(contents.SHIPPED if is_copy else book)
    return sources.fingerprint({n: p for n, p in data.items() if _is_picture(n)})


def _execute(
    book: Path, name: str, options: dict[str, Any], env: dict[str, str], server: ForkServer
) -> str:
    config = get_nbconvert_app(**options).config
    # An empty data folder: the builder's own fights and house rules must not get into the site.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as data:
        setup = _SETUP.format(env | {"NOS_DATA_DIR": data}, name)
        config.ExecutePreprocessor.update(
            extra_arguments=[f"--IPKernelApp.exec_lines={setup}", _QUIET],
            kernel_name="python3",
            kernel_manager_class=kernel_manager(server),
            timeout=CELL_SECONDS,
            shutdown_kernel="immediate",
        )
        try:
            text, _ = NotebookExporter(config=config).from_filename(str(book / name))
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise SiteError(
                f"Una cella di {name} non funziona.\n{strip_ansi(str(error))}"
            ) from None
        except ValueError as error:
            raise SiteError(f"{name} non è un notebook valido: {error}") from None
    return str(text)
