"""`nos site`: builds the site aside, then puts it in the reader's folder."""

import logging
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nos_widgets import contents
from nos_widgets.edition import edition
from nos_widgets.hosts.imprint import imprint
from nos_widgets.hosts.site import published
from nos_widgets.hosts.site.errors import SiteError
from nos_widgets.hosts.site.target import replace, untouched

CONFIG = Path(__file__).parent / "mkdocs.yml"
PROGRESS = "mkdocs.plugins.nos"  # the plugin's logger


def build(
    target: Path,
    *,
    rules: Path | None = None,
    only: Sequence[str] = (),
    book: Path = contents.SHIPPED,
    own: Path | None = None,
    say: Callable[[str], object] = lambda line: None,
) -> None:
    """Build the book, or only some pages, into `target`. A failed build leaves it as it was.

    `own` is a group's copy: its pages replace the book's, or add to them. `say` is told of the
    progress, and at the end of what went in from that copy.
    """
    with in_edition(own or book, rules):
        edition().check()
        named = imprint(own)
    target = target.resolve()
    if target.is_relative_to(book.resolve()) or (own and target == own.resolve()):
        raise SiteError(f"{target} è dentro il libro: scegli un'altra cartella.")
    try:
        untouched(target)  # a refusal comes before the build, if it can
        with tempfile.TemporaryDirectory() as scratch, in_edition(own or book, rules):
            draft, pages = Path(scratch, "site"), Path(scratch, "book") if own else book
            if own:
                published.join(book, own, pages)
            _run_mkdocs(pages, draft, only, named, say)
            replace(target, draft)
            for lines in published.report(book, own, draft) if own else ():
                say(lines)
    except OSError as error:
        raise SiteError(f"Non riesco a scrivere il sito in {target}: {error}") from error


@contextmanager
def in_edition(folder: Path, rules: Path | None) -> Iterator[None]:
    """Meanwhile, `edition()` is that of this folder and this file of house rules."""
    before = {name: os.environ.get(name) for name in ("NOS_BOOK", "NOS_RULES_FILE")}
    os.environ["NOS_BOOK"] = str(folder)
    os.environ.update({"NOS_RULES_FILE": str(rules)} if rules else {})
    try:
        yield
    finally:
        for name, value in before.items():
            os.environ.pop(name, None)
            os.environ.update({} if value is None else {name: value})


def configuration(book: Path, site: Path, named: dict[str, Any]) -> Any:
    """MkDocs', with what the owner's imprint names."""
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")  # Material's notice to its own developers
    from mkdocs.config import load_config

    given = {key: value for key, value in named.items() if key != "publish"}
    config = load_config(str(CONFIG), docs_dir=str(book.resolve()), site_dir=str(site), **given)
    config.plugins["nos"].config.update(publish=named.get("publish", []))
    return config


def _run_mkdocs(
    book: Path, site: Path, only: Sequence[str], named: dict[str, Any], say: Callable[[str], object]
) -> None:
    from mkdocs.commands.build import build as mkdocs_build
    from mkdocs.exceptions import MkDocsException

    log = _Log(say)
    logging.getLogger("mkdocs").addHandler(log)
    logging.getLogger(PROGRESS).setLevel(logging.INFO)
    try:
        config = configuration(book, site, named)
        config.plugins["nos"].config.update(only=list(only))
        mkdocs_build(config)
    except MkDocsException as error:
        causes = "\n".join(log.problems) or str(error.message)
        raise SiteError(f"Il sito non è stato costruito.\n{causes}") from None
    finally:
        logging.getLogger("mkdocs").removeHandler(log)


class _Log(logging.Handler):
    """Passes on our progress, and keeps the causes of a failure: MkDocs only logs them."""

    def __init__(self, say: Callable[[str], object]) -> None:
        super().__init__()
        self.say = say
        self.problems: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            self.problems.append(record.getMessage())
        elif record.name.startswith(PROGRESS):
            self.say(record.getMessage())
