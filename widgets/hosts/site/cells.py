"""Turns an executed notebook into a page: its text, its cells' HTML and its widgets' slots."""

import re
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from nos_rules.house_rules import HouseRules
from nos_widgets import commonmark
from nos_widgets.chapter import marks
from nos_widgets.chapter.blocks import BLOCK
from nos_widgets.chapter.headings import Headings
from nos_widgets.chapter.listing import coloured
from nos_widgets.hosts.outputs import Json, is_editor, is_unfolded, shown
from nos_widgets.hosts.site.live import Widgets
from nos_widgets.hosts.site.rehearsal import Failure
from nos_widgets.kit.markup import details
from nos_widgets.notebook.rules_line import sentence

_SOURCE = '<div class="nos-source"'
_LIVE = Markup(
    '<div class="nos-live{}" data-state="loading" data-search-exclude>'
    '<p class="nos-live-note" role="status"></p><noscript><p>Qui c’è uno strumento interattivo: '
    'per usarlo attiva JavaScript.</p></noscript><div class="nos-live-view"></div></div>'
)
_LINE = Markup('<div class="nos-in-force" data-search-exclude>{}</div>')
_PICTURE = Markup(
    '<div class="nos-picture nos-live-view" data-search-exclude>'
    "<fieldset disabled></fieldset></div>"
)
_WHY = Markup(
    '<p class="nos-picture-note" data-search-exclude>Qui lo strumento è solo un’immagine: {}. '
    "Per usarlo scarica il notebook e aprilo in JupyterLab.</p>"
)


@dataclass(frozen=True)
class Chapter:
    """A page, ready for the site."""

    html: str
    headings: list[dict[str, Any]]
    live: Json | None = None  # its widgets, for the page's script


def chapter(notebook: Json, widgets: Widgets, rules: HouseRules) -> Chapter:
    """Lay out a notebook whose widgets have been rehearsed."""
    headings, parts = Headings(permalinks=True), []
    for at, cell in enumerate(notebook["cells"]):
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            parts.append(headings.anchored(marks.rendered(source, rules, cell.get("attachments"))))
        elif cell["cell_type"] == "code" and source.strip():
            parts.append(_cell(cell | {"source": source}, widgets.stored.get(at)))
    if widgets.line:
        said = sentence(rules)
        parts.insert(1, _LINE.format(said and Markup('<p class="nos-note">{}</p>').format(said)))
    return Chapter("\n".join(parts), headings.found, widgets.data())


def text_page(markdown: str) -> Chapter:
    """Lay out a Markdown file."""
    headings = Headings(permalinks=True)
    return Chapter(headings.anchored(commonmark.to_html(markdown)), headings.found)


def cause(failure: Failure) -> str:
    """Why a widget is only a picture."""
    return f"nel browser manca {failure.lacks}" if failure.lacks else "nel browser non funziona"


def _cell(cell: Json, failure: Failure | None) -> str:
    def slot(view: Json) -> Markup:
        if is_editor(view):
            return _LIVE.format(" nos-editor-slot")
        return _PICTURE if failure else _LIVE.format("")

    html = _searchable(shown(cell, slot))
    why = _WHY.format(cause(failure)) if failure else ""
    return f'<div class="nos-cell">{_searchable(_code(cell))}{html}{why}</div>'


def _code(cell: Json) -> Markup:
    """An author's own code, folded. A cell that just calls the book has none."""
    outputs = cell["outputs"]
    is_block = any("".join(each.get("data", {}).get("text/plain", "")) == BLOCK for each in outputs)
    has_its_own = is_unfolded(cell) or any(map(is_editor, outputs))
    if is_block or has_its_own or "nos_widgets" in cell["source"]:
        return Markup()
    return Markup('<div class="nos-source">{}</div>').format(
        details("Il codice", coloured(cell["source"]))
    )


def _searchable(html: str) -> str:
    """Keep the rules' folded source out of the search, and neighbouring table cells apart in it."""
    spaced = re.sub(r"</(?:t[dh]|d[dt]|caption|summary|div)>", r"\g<0> ", str(html))
    return spaced.replace(_SOURCE, f"{_SOURCE} data-search-exclude")
