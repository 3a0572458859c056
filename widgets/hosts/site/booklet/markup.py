"""A page's HTML as Typst. The functions that it calls are Typst's own, or in booklet.typ."""

import posixpath
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import Tag
from bs4.element import NavigableString, PageElement

from nos_widgets.hosts.site.booklet import pictures
from nos_widgets.hosts.site.booklet.maths import equation
from nos_widgets.hosts.site.booklet.syntax import TypstCode, call, content, words

_INLINE = {
    **dict.fromkeys(("b", "strong", "dt", "summary", "caption"), "strong"),
    **dict.fromkeys(("em", "i", "cite"), "emph"),
    **dict.fromkeys(("del", "s", "strike"), "strike"),
    **{"u": "underline", "sub": "sub", "sup": "super", "mark": "highlight"},
}
_BLOCKS = {"p", "div", "section", "article", "center", "details", "summary", "dl", "dt", "dd"}
_STYLED = {
    "nos-house-value": "house-value",
    "nos-why": "quiet",
    "nos-note": "remark",
    "nos-story": "story",
    "nos-scene": "scene",
}
_KINDS = "rule", "reading", "stand-in", "house", "edition", "example"
RULE = re.compile(r"[a-z]{1,3}\d{1,3}")


def place(path: str, anchor: str = "") -> str:
    """The booklet's name for a page, or for an anchor in it: its address in the site."""
    return f"{quote(path.rpartition('.')[0])}.html" + (anchor and f"#{quote(anchor)}")


class Writer:
    """Of one page. Its pictures go into `folder`, and those that cannot be printed into `lost`."""

    def __init__(self, path: str, book: Path, folder: Path) -> None:
        self.path, self.book, self.folder = path, book, folder
        self.lost: list[str] = []
        self._tags: dict[str, Callable[[Tag], str]] = {
            **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), self._heading),
            **dict.fromkeys(("ul", "ol"), self._list),
            **dict.fromkeys(("code", "kbd", "tt"), lambda tag: call("raw", tag.text)),
            "a": self._link,
            "blockquote": self._statement,
            "br": lambda _: call("linebreak"),
            "figure": self._figure,
            "hr": lambda _: call("rule-line"),
            "img": self._picture,
            "input": lambda tag: call("tick", tag.has_attr("checked")) * _is_box(tag),
            "math": equation,
            "pre": self._listing,
            "table": self._table,
        }
        self._classes: dict[str, Callable[[Tag], str]] = {
            "nos-badge": lambda tag: call("tag", _kind(tag), tag.text),
            "nos-block": self._statement,
            "nos-explained": self._explained,
            "nos-figures": self._tiles,
            "nos-tool": lambda tag: call("tool", tag.text, place(self.path)),
        }

    def inside(self, tag: Tag) -> str:
        """All that an element holds."""
        return "".join(map(self._node, tag.children))

    def _body(self, tag: Tag) -> TypstCode:
        return content(self.inside(tag))

    def _node(self, node: PageElement) -> str:
        if not isinstance(node, Tag):
            return words(node) if type(node) is NavigableString else ""  # not a comment
        written = self._element(node)
        if node.get("id") and not re.fullmatch("h[1-6]", node.name):
            written = call("anchor", place(self.path, str(node["id"]))) + written
        if node.name == "p" and _leads_on(node):
            written = call("block", content(written), sticky=True)
        return f"\n\n{written}\n\n" if node.name in _BLOCKS else written

    def _element(self, tag: Tag) -> str:
        kinds = tag.get_attribute_list("class")
        if ours := next((kind for kind in kinds if kind in self._classes), None):
            return self._classes[ours](tag)
        if tag.has_attr("data-notes"):
            return self.inside(tag) + call("ours", str(tag["data-notes"]).split())
        if tag.name in self._tags:
            return self._tags[tag.name](tag)
        style = next((_STYLED[kind] for kind in kinds if kind in _STYLED), _INLINE.get(tag.name))
        return call(style, TypstCode(f"[{self.inside(tag)}]")) if style else self.inside(tag)

    def _heading(self, tag: Tag) -> str:
        """Its anchors go beside it: inside, the table of contents would repeat them."""
        marked = tag.select("[id]")
        names = [str(each.attrs.pop("id")) for each in (tag, *marked) if each.get("id")]
        rule = next((n for e in marked if e.name == "a" for n in names if RULE.fullmatch(n)), "")
        return call(
            "section",
            int(tag.name[1]),
            self._body(tag),
            anchors=[place(self.path, name) for name in names],
            rule=(rule.upper(), place(self.path, rule)) if rule else None,
        )

    def _link(self, tag: Tag) -> str:
        address = str(tag.get("href", ""))
        url, body = urlsplit(address), TypstCode(f"[{self.inside(tag)}]")
        if url.scheme in ("http", "https", "mailto"):
            return call("outside", address, body)
        if not address or url.scheme or url.netloc:
            return f"#{body};"
        folder = posixpath.dirname(self.path)
        path = posixpath.normpath(posixpath.join(folder, unquote(url.path)))
        if url.path and not path.endswith((".ipynb", ".md", ".html")):
            return call("on-site", quote(path), body)
        target = place(path if url.path else self.path, unquote(url.fragment))
        return call("see", target, body, paged=bool(url.path) and not tag.find_parent("h3"))

    def _statement(self, tag: Tag) -> str:
        label = tag.select_one(":scope > .nos-label")
        title = label.extract().text if label else ""
        return call("statement", _kind(tag), title, self._body(tag))

    def _explained(self, tag: Tag) -> str:
        """A roll on one line, without the link to its rule."""
        title, worked_out = (part.extract() for part in tag.select(":scope > p")[:2])
        for link in title.select("a"):
            link.extract()
        return call("explained", title.text.strip(), self._body(worked_out)) + self.inside(tag)

    def _tiles(self, tag: Tag) -> str:
        pairs = zip(tag.select("dt"), tag.select("dd"), strict=False)
        return call("tiles", *((self._body(name), self._body(value)) for name, value in pairs))

    def _list(self, tag: Tag) -> str:
        items = [self._body(each) for each in tag.children if isinstance(each, Tag)]
        if tag.name == "ol":
            start = str(tag.get("start", ""))
            return call("enum", *items, start=_count(start, 1))
        is_tasks = "contains-task-list" in tag.get_attribute_list("class")
        return call("list", *items, marker=TypstCode("[]")) if is_tasks else call("list", *items)

    def _listing(self, tag: Tag) -> str:
        text, kinds = tag.text.rstrip("\n"), tag.get_attribute_list("class")
        if "nos-result" in kinds and tag.find_parent(class_="nos-example"):
            return call("results", *(content(words(line)) for line in text.split("\n")))
        listing = call("raw", text, block=True) if text else ""
        return listing + call("diagram", place(self.path)) * ("nos-diagram" in kinds)

    def _table(self, tag: Tag) -> str:
        rows = [row for row in tag.select("tr") if row.find_parent("table") is tag]
        cells = [[self._cell(each) for each in row.select(":scope > :is(td, th)")] for row in rows]
        if not any(cells):
            return ""
        head = sum(row.find_parent(["thead", "table"]) is not tag for row in rows)
        caption = tag.select_one(":scope > caption")
        return call("data-table", cells, head=head, caption=caption and self._body(caption))

    def _cell(self, cell: Tag) -> tuple[object, ...]:
        side = re.search(r"text-align: ?(right|center)", str(cell.get("style", "")))
        spans = (_count(str(cell.get(name, "")), 1) or 1 for name in ("colspan", "rowspan"))
        return self._body(cell), TypstCode(side[1] if side else "left"), *spans

    def _figure(self, tag: Tag) -> str:
        caption = tag.select_one(":scope > figcaption")
        said = self._body(caption.extract()) if caption and caption.text else None
        return call("captioned", self._body(tag), said)

    def _picture(self, tag: Tag) -> str:
        address, alt = str(tag.get("src", "")), str(tag.get("alt", ""))
        data = pictures.read(address, self.book, self.path)
        name = data and pictures.saved(data, self.folder)
        if name and "nos-drawn" in tag.get_attribute_list("class"):
            return call("drawn", name, alt)
        if name and pictures.is_legible(name, self.folder):
            return call("picture", name, alt, pixels=_count(str(tag.get("width", "")), 0))
        self.lost.append(alt or address[:60])
        return call("missing-picture", alt, place(self.path))


def _leads_on(paragraph: Tag) -> bool:
    """Whether it must not end a column: it is a title's short introduction, or ends in a colon."""
    before, text = paragraph.find_previous_sibling(), paragraph.text.strip()
    is_brief_opening = before is not None and before.name in ("h1", "h2") and len(text) < 250
    return is_brief_opening or text.endswith(":")


def _kind(tag: Tag) -> str:
    kinds = tag.get_attribute_list("class")
    return next((kind for kind in _KINDS if f"nos-{kind}" in kinds), "")


def _is_box(tag: Tag) -> bool:
    return tag.get("type") == "checkbox"


def _count(text: str, default: int) -> int:
    return int(text) if re.fullmatch(r"[0-9]{1,4}", text) else default
