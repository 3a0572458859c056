"""Gives a page's headings their anchors, and lists them for its table of contents."""

import re
from html import escape
from typing import Any

from markdown.extensions.toc import slugify, unique
from markupsafe import Markup

_HEADING = re.compile(r"<h([1-6])>(.*?)</h\1>", re.S)
_RULE_ANCHOR = re.compile(r'<a id="(\w+)"></a>')
_PERMALINK = '<a class="headerlink" href="#{}" title="Collegamento a questa sezione">§</a>'


class Headings:
    """Those of one page."""

    def __init__(self, permalinks: bool = False) -> None:
        self.found: list[dict[str, Any]] = []  # each with its level, id and name
        self._permalinks = permalinks
        self._taken: set[str] = set()

    def anchored(self, html: str) -> str:
        """Rendered Markdown, with an anchor on each heading."""
        self._taken.update(_RULE_ANCHOR.findall(html))
        return _HEADING.sub(self._anchored, html)

    def _anchored(self, heading: re.Match[str]) -> str:
        level, inside = heading.groups()
        name = Markup(inside).striptags()
        anchor = unique(slugify(name, "-"), self._taken)
        self.found.append({"level": int(level), "id": anchor, "name": escape(name, quote=False)})
        # A link that works in JupyterLab names the heading as it is written.
        if (in_lab := name.replace(" ", "-")) and in_lab not in self._taken:
            self._taken.add(in_lab)
            inside = f'<span id="{escape(in_lab)}"></span>{inside}'
        # The § of a rule leads to its stable anchor, not to one made from today's words.
        stable = [*_RULE_ANCHOR.findall(inside), anchor][0]
        permalink = _PERMALINK.format(stable) * self._permalinks
        return f'<h{level} id="{anchor}">{inside}{permalink}</h{level}>'
