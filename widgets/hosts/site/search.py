"""Writes the index that web/finder.js searches: each section of each built page, with its rank."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from nos_widgets.contents import Page
from nos_widgets.games import GAMES
from nos_widgets.hosts.site import cache

INDEX = "search.json"
# Among equally good matches the lower rank comes first. Any other part of the book has rank 1.
RULE_RANK = 0
PART_RANKS = {"Laboratorio": 2, "Appendici": 2, "Manuale": 3, "Per chi programma": 4}
# Code is not what a player looks for: of the API's page there remain the names.
_LEFT_OUT = (
    "[data-search-exclude], .headerlink, .nos-colophon, .doc-contents > p, pre > code, style, svg"
)
_HEADINGS = ("h1", "h2", "h3")
_INLINE = ("a", "b", "code", "del", "em", "i", "mark", "span", "strong", "sub", "sup")


@dataclass
class _Section:
    title: str
    anchors: list[str]  # the stable one first
    text: list[str] = field(default_factory=list)


def write_index(site: Path, pages: Sequence[Page]) -> None:
    """Index those of the pages that were built."""
    entries = []
    for page in pages:
        address = f"{page.path.rpartition('.')[0]}.html"
        if (site / address).exists():
            entries += _entries(page, address, (site / address).read_text(encoding="utf-8"))
    index = json.dumps(entries, ensure_ascii=False, separators=(",", ":"))
    (site / INDEX).write_text(index, encoding="utf-8")


def _entries(page: Page, address: str, html: str) -> list[object]:
    """Parsing is slow, so a page that has not changed is taken from the cache."""
    found = re.search("<article.*</article>", html, re.DOTALL)
    article = found[0] if found else ""

    def index(folder: Path) -> None:
        entries = [_entry(page, address, section) for section in _sections(article)]
        (folder / INDEX).write_text(json.dumps(entries), encoding="utf-8")

    kept = cache.entry("search", lambda: cache.digest(article, repr(page), Path(__file__)), index)
    return list(json.loads((kept / INDEX).read_bytes()))


def _entry(page: Page, address: str, section: _Section) -> dict[str, object]:
    rules = [rule for rule in page.rules if rule.lower() in section.anchors]
    anchor = section.anchors[0] if section.anchors else ""
    asked_for = [
        words for key, words in page.words.items() if key.lower() in (section.anchors or [""])
    ]
    return {
        "url": f"{address}#{anchor}" if anchor else address,
        "title": section.title,
        "page": page.title,
        "part": page.part,
        "game": next((game.key for game in GAMES if page.path.startswith(game.pages)), ""),
        "rules": rules,
        "rank": RULE_RANK if rules else PART_RANKS.get(page.part, 1),
        "words": [str(word) for words in asked_for for word in words],
        "text": " ".join("".join(section.text).split()),
    }


def _sections(html: str) -> Iterator[_Section]:
    article = BeautifulSoup(html, "html.parser")
    for element in article.select(_LEFT_OUT):
        element.extract()
    for block in article.find_all(lambda tag: tag.name not in _INLINE):
        block.insert(0, " ")  # or its words would run into its neighbours'
        block.append(" ")
    section = _Section("", [])
    for node in list(article.descendants):
        if isinstance(node, Tag) and node.name in _HEADINGS:
            if section.title:
                yield section
            own = [] if node.name == "h1" else [node]
            anchors = [str(each["id"]) for each in [*node.select("a[id]"), *own] if each.get("id")]
            section = _Section(node.get_text().strip(), anchors)
        elif type(node) is NavigableString and not _in_heading(node):
            section.text.append(str(node))
    if section.title:
        yield section


def _in_heading(text: NavigableString) -> bool:
    return any(parent.name in _HEADINGS for parent in text.parents)
