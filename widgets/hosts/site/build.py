"""`nos site`: builds the site aside, then puts it in the reader's folder."""

import json
import logging
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from nos_widgets import contents, house
from nos_widgets.hosts.site.edition import MANIFEST
from nos_widgets.hosts.site.errors import SiteError

CONFIG = Path(__file__).parent / "mkdocs.yml"


def build(
    target: Path, *, rules: Path | None = None, only: Sequence[str] = (), book: Path = contents.BOOK
) -> None:
    """Build the book, or only some pages, into `target`. A failed build leaves it as it was."""
    if rules:
        house.read_file(rules)
    target = target.resolve()
    if target.is_relative_to(book.resolve()):
        raise SiteError(f"{target} è dentro il libro: scegli un'altra cartella.")
    try:
        previous = _previous_files(target)
        with tempfile.TemporaryDirectory() as draft, _house_rules(rules):
            _run_mkdocs(book, Path(draft), only)
            _replace(target, previous, Path(draft))
    except OSError as error:
        raise SiteError(f"Non riesco a scrivere il sito in {target}: {error}") from error


def _previous_files(target: Path) -> list[Path]:
    """What an earlier build put there, which is all that this one may remove."""
    if not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return []
    try:
        names = json.loads((target / MANIFEST).read_text(encoding="utf-8"))["files"]
        paths = [(target / name).resolve() for name in names]
    except (OSError, ValueError, KeyError, TypeError):
        raise SiteError(
            f"{target} esiste già e non è un sito costruito da «nos site»: "
            "scegli una cartella nuova o vuota."
        ) from None
    return [path for path in paths if target in path.parents]


@contextmanager
def _house_rules(rules: Path | None) -> Iterator[None]:
    before = os.environ.get("NOS_RULES_FILE", "")
    os.environ["NOS_RULES_FILE"] = str(rules or before)
    try:
        yield
    finally:
        os.environ["NOS_RULES_FILE"] = before
        if not before:
            del os.environ["NOS_RULES_FILE"]


def _run_mkdocs(book: Path, site: Path, only: Sequence[str]) -> None:
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")  # Material's notice to its own developers
    from mkdocs.commands.build import build as mkdocs_build
    from mkdocs.config import load_config
    from mkdocs.exceptions import MkDocsException

    problems = _Problems(logging.WARNING)
    logging.getLogger("mkdocs").addHandler(problems)
    try:
        config = load_config(str(CONFIG), docs_dir=str(book.resolve()), site_dir=str(site))
        config.plugins["nos"].config["only"] = list(only)
        mkdocs_build(config)
    except MkDocsException as error:
        causes = "\n".join(problems.messages) or str(error.message)
        raise SiteError(f"Il sito non è stato costruito.\n{causes}") from None
    finally:
        logging.getLogger("mkdocs").removeHandler(problems)


class _Problems(logging.Handler):
    """MkDocs logs the causes of a failure, and raises only that there were some."""

    def __init__(self, level: int) -> None:
        super().__init__(level)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


def _replace(target: Path, previous: list[Path], draft: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for path in previous:
        if path != target / MANIFEST:
            path.unlink(missing_ok=True)
            with suppress(OSError):  # stops at the first folder that still holds something
                os.removedirs(path.parent)
    # The manifest goes first, so that an interrupted copy can be built over. Files are copied one
    # by one because copytree would give the folder the draft's private permissions.
    for path in [draft / MANIFEST, *draft.rglob("*")]:
        copy = target / path.relative_to(draft)
        if path.is_file():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
