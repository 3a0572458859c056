"""The book's table of contents, read from the pages: each one declares itself.

A notebook does so under `nos` in its metadata, and a Markdown page in its front matter. The keys
are `title`, `part`, `order`, `summary` and `words`, and all may be left out.
"""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from nos_rules import RulesError

_HERE = Path(__file__).resolve().parent
# A wheel carries the book inside this package; a checkout keeps it beside it.
SHIPPED = _HERE / "book" if (_HERE / "book").is_dir() else _HERE.parent / "book"
HOME_PATH = "index.ipynb"
CONTENTS_PATH = "appendici/sommario.ipynb"
OWN_PART = "I nostri capitoli"
# A part that is not named here comes just after OWN_PART.
PART_ORDER = (
    "Strumenti",
    OWN_PART,
    "Nell'oscuro sotterraneo",
    "Hell Dawn: London",
    "Laboratorio",
    "Appendici",
    "Manuale",
    "Per chi programma",
)
FRONT_MATTER = re.compile(r"\A---\n(.*?)\n---\n", re.DOTALL)
_RULE_ANCHOR = re.compile(r"""^#+ .*<a id=["']([a-z]{1,3}\d{1,3})["']>""", re.MULTILINE)
TEMPLATE = "modello"  # the folder of the sample edition, in a copy of the book
_NOT_OF_THE_BOOK = "modello.ipynb", "mkdocs.yml", "README.md"
_KINDS: dict[str, Any] = {
    "title": str,
    "part": str,
    "order": int | float,
    "summary": str,
    "words": dict,
}


@dataclass(frozen=True)
class Page:
    """A page of the book."""

    path: str
    title: str = ""
    summary: str = ""
    rules: tuple[str, ...] = ()  # those that it teaches, each under an anchor such as #n10
    part: str = OWN_PART
    order: float = 1000
    # What players search for, by rule or by anchor; "" stands for the whole page.
    words: Mapping[str, list[str]] = field(default_factory=dict, compare=False)


def files(book: Path, everything: bool = False) -> dict[str, Path]:
    """What a book's folder holds, without hidden files, built sites and Python's own folders.

    `everything` adds the files that are about the book, such as its README.
    """
    found = {}
    for folder, inner, names in os.walk(book):
        skipped = folder != str(book) and not {"nos-site.json", "pyvenv.cfg"}.isdisjoint(names)
        inner[:] = [] if skipped else sorted(n for n in inner if not n.startswith((".", "__")))
        for name in () if skipped else sorted(names):
            path = Path(folder, name).relative_to(book).as_posix()
            is_about = path in _NOT_OF_THE_BOOK or path.startswith(f"{TEMPLATE}/")
            if not name.startswith(".") and (everything or not is_about):
                found[path] = Path(folder, name)
    return found


def read(*books: Path, strict: bool = True) -> tuple[Page, ...]:
    """The pages of some folders, in reading order. A later folder's page replaces an earlier's.

    An unreadable page is refused if `strict`, and else left out.
    """
    pages = []
    for path, file in {n: file for book in books for n, file in files(book).items()}.items():
        with nullcontext() if strict else suppress(RulesError):
            pages += [_page(path, file)] if path.endswith((".ipynb", ".md")) else []
    return _ordered(pages)


def rule_pages(pages: Iterable[Page]) -> dict[str, Page]:
    """Where each rule is taught. A copy of a chapter does not take its rules from the original."""
    added_first = sorted(pages, key=lambda page: (SHIPPED / page.path).exists())
    return {rule: page for page in added_first for rule in page.rules}


def parts(pages: Iterable[Page]) -> dict[str, tuple[Page, ...]]:
    """The pages by part. The home page belongs to none."""
    listed = [page for page in pages if page.path != HOME_PATH]
    return {each.part: tuple(page for page in listed if page.part == each.part) for each in listed}


def heading(markdown: str) -> str:
    """The text of a page's main heading, if it has one."""
    found = re.search(r"^# ([^<\n]+)", markdown, re.MULTILINE)
    return found[1].strip() if found else ""


def _ordered(pages: Iterable[Page]) -> tuple[Page, ...]:
    def place(page: Page) -> tuple[object, ...]:
        known = page.part in PART_ORDER
        rank = PART_ORDER.index(page.part if known else OWN_PART)
        return page.path != HOME_PATH, rank, not known, page.part, page.order, page.path

    return tuple(sorted(pages, key=place))


def _page(path: str, file: Path) -> Page:
    text, declared = _declaration(file)
    page = Page(path, heading(text) or file.stem)
    if not declared and (SHIPPED / path).is_file():  # a copy from before pages declared themselves
        declared = _declaration(SHIPPED / path)[1]
    return replace(page, rules=tuple(map(str.upper, _RULE_ANCHOR.findall(text))), **declared)


def _is_valid(key: str, value: Any) -> bool:
    if not isinstance(value, _KINDS[key]):
        return False
    lists = value.values() if key == "words" else ()
    return all(isinstance(each, list) and all(isinstance(w, str) for w in each) for each in lists)


def _declaration(file: Path) -> tuple[str, dict[str, Any]]:
    """A page's Markdown, and what it says of itself."""
    import yaml  # not in the browser, which has no pages to read

    try:
        text = file.read_text(encoding="utf-8-sig")
        if file.suffix == ".md":
            front = FRONT_MATTER.match(text)
            declared = (yaml.safe_load(front[1]) if front else None) or {}
        else:
            notebook = json.loads(text)
            declared = notebook["metadata"].get("nos", {})
            prose = (cell for cell in notebook["cells"] if cell["cell_type"] == "markdown")
            text = "\n\n".join("".join(cell["source"]) for cell in prose)
        declared = {key: value for key, value in declared.items() if key in _KINDS}
    except (OSError, ValueError, LookupError, TypeError, AttributeError, yaml.YAMLError):
        raise RulesError(f"Non riesco a leggere {file}: correggilo o toglilo dal libro.") from None
    for key, value in declared.items():
        if not _is_valid(key, value):
            raise RulesError(f"In {file} il valore di «{key}» non è valido: {value!r}.")
    return re.sub(r"^```.*?^```", "", text, flags=re.DOTALL | re.MULTILINE), declared


# A group's copy may lack pages, as one from an older version does: those stay the package's.
BOOK = Path(os.environ.get("NOS_BOOK") or SHIPPED)
PAGES = read(SHIPPED, BOOK, strict=False)
PARTS = parts(PAGES)
RULE_PAGES = rule_pages(PAGES)


def enter(path: str, pages: Sequence[Page]) -> None:
    """Begin to show a page, in a book that has these pages now."""
    os.environ.update(NOS_PAGE=path, NOS_TITLE=title_of(path, pages))
    PARTS.clear()
    PARTS.update(parts(pages))
    RULE_PAGES.clear()
    RULE_PAGES.update(rule_pages(pages))


def page_title() -> str:
    """The title of the page being shown, if the host has told it."""
    return os.environ.get("NOS_TITLE", "")


def title_of(path: str, pages: Iterable[Page]) -> str:
    """The title of one of these pages."""
    return next((page.title for page in pages if page.path == path), "")


def host() -> str:
    """Who shows the page: "site" (at build time too), "voila" under `nos play`, or ""."""
    return os.environ.get("NOS_HOST", "")


def url(path: str, root: str | None = None) -> str:
    """The address of a page in the current host, as seen from the page being shown."""
    root = "../" * _depth() if root is None else root
    return root + (f"{path.rpartition('.')[0]}.html" if host() == "site" else path)


def _depth() -> int:
    """How many folders deep the page is. JupyterLab says so only by starting the kernel there."""
    if page := os.environ.get("NOS_PAGE"):
        return page.count("/")
    return len(Path.cwd().relative_to(BOOK).parts) if Path.cwd().is_relative_to(BOOK) else 1


def rule_url(rule: str) -> str:
    """The stable address of a rule, such as N10."""
    return f"{url(RULE_PAGES[rule].path)}#{rule.lower()}"
