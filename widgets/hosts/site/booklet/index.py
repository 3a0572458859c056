"""A booklet's index: the words that its pages declare, each with the place that says it."""

import re
from collections.abc import Sequence

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from nos_widgets.chapter.index import entries
from nos_widgets.contents import Page
from nos_widgets.hosts.site.booklet.markup import RULE, place


def letters(pages: Sequence[Page]) -> list[object]:
    """Each initial with its words, and each word with its places."""
    return [
        (
            letter,
            [(w, [place(p.path, _anchor(key, w)) for p, key in at]) for w, at in words.items()],
        )
        for letter, words in entries(pages).items()
    ]


def mark_words(soup: BeautifulSoup, page: Page) -> None:
    """Give each word an anchor where its rule first says it, or else at the rule's title."""
    for key, words in page.words.items():
        start = soup.find(id=key.lower()) or soup.select("h1")[0]
        texts = _texts(start)
        for word in words:
            whole, mark = re.compile(rf"\b{re.escape(word)}\b", re.I), soup.new_tag("span")
            mark["id"] = _anchor(key, word)
            if said := next(filter(whole.search, texts), None):
                said.insert_before(mark)
            else:
                start.append(mark)


def _texts(start: Tag) -> list[NavigableString]:
    """The running text from a rule's anchor to the next one, or from a title to the end."""
    found = []
    for each in start.next_elements:
        if _is_rule(start) and _is_rule(each):
            break
        if type(each) is NavigableString and not each.find_parent(["pre", "code", "math"]):
            found.append(each)
    return found


def _is_rule(node: object) -> bool:
    return isinstance(node, Tag) and node.name == "a" and bool(RULE.fullmatch(str(node.get("id"))))


def _anchor(key: str, word: str) -> str:
    return f"{key}:{word}"
