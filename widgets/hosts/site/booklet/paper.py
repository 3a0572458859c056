"""What of a page goes on paper: its text and outputs, and each widget as it first appears."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from bs4 import BeautifulSoup
from markupsafe import Markup

from nos_rules.house_rules import HouseRules
from nos_widgets.chapter import marks
from nos_widgets.chapter.headings import Headings
from nos_widgets.character.tables import SheetPart, printed
from nos_widgets.example_of_play import in_full
from nos_widgets.games import Game
from nos_widgets.hell_dawn import story as hell_dawn
from nos_widgets.hell_dawn.character import tables as hell_dawn_tables
from nos_widgets.hosts.outputs import VIEW, Json, is_editor, shown
from nos_widgets.hosts.site.booklet.pictures import with_images
from nos_widgets.hosts.site.live import STATE
from nos_widgets.kit.markup import decimal, join
from nos_widgets.nos import story as nos
from nos_widgets.nos.character import tables as nos_tables

# Our folds hold code, or notes, which a booklet has at the back. An owner's own are printed open.
_SCREEN_ONLY = (
    'details[class*="nos-"], .nos-source, .nos-on-screen, .nos-in-force, .nos-panel-title, '
    "[hidden], script, style, noscript, template, button"
)
_INVITATION = re.compile(r'^(<a id="[\w-]+"></a>)?\*\*Prova\.\*\*.*', re.M)
_STORIES = {each.STORY.title: each for each in (nos, hell_dawn)}
_SHEETS: dict[str, Callable[[Any], list[SheetPart]]] = {
    "nos": nos_tables.sheet_tables,
    "hell_dawn": hell_dawn_tables.sheet_tables,
}
_TOOL = Markup('<p class="nos-tool">{}</p>')
_WIDGET = Markup('<figure class="nos-widget">{}<figcaption>{}</figcaption></figure>')


def page(notebook: Json, rules: HouseRules) -> BeautifulSoup:
    """An executed notebook, with the values of these rules."""
    saved = _Saved(notebook["metadata"].get("widgets", {}).get(STATE, {}).get("state", {}), rules)
    cells, headings, parts = notebook["cells"], Headings(), []
    for at, cell in enumerate(cells):
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            if any(map(_shows_widget, cells[at + 1 : at + 2])):  # nothing moves on paper
                source = _INVITATION.sub(r"\1", source)
            parts.append(headings.anchored(marks.rendered(source, rules, cell.get("attachments"))))
        elif cell["cell_type"] == "code":
            parts.append(f"<div>{shown(cell, saved.view)}</div>")
    return parsed("\n".join(parts))


def blank_sheet(title: str, game: Game, rules: HouseRules) -> BeautifulSoup:
    """In the place of the page that has the live one."""
    soup = parsed(printed(title, _SHEETS[game.key](game.settings(rules))))
    soup.select("h3")[0].name = "h1"
    return soup


def drop_introduction(summary: BeautifulSoup) -> None:
    """It says how to print the page."""
    for screen in summary.select(".nos-screen")[:1]:
        for paragraph in screen.find_previous_siblings("p"):
            paragraph.extract()


def parsed(html: str) -> BeautifulSoup:
    """Any of the book's HTML, without what is of use only on a screen."""
    soup = BeautifulSoup(with_images(str(html)), "html.parser")
    for unwanted in soup.select(_SCREEN_ONLY):
        unwanted.extract()
    return soup


def _shows_widget(cell: Json) -> bool:
    return any(VIEW in o.get("data", {}) and not is_editor(o) for o in cell.get("outputs", ()))


class _Saved:
    """The state in which a notebook's run left its widgets."""

    def __init__(self, models: Json, rules: HouseRules) -> None:
        self.models, self.rules = models, rules

    def view(self, output: Json) -> Markup:
        """What a widget shows, over the values of its controls. A tool is only named."""
        parts = [] if is_editor(output) else list(self._parts(output["data"][VIEW]["model_id"]))
        if not parts:
            return Markup()
        kinds = parts[0][1].get("_dom_classes", ())
        if "nos-panel" not in kinds or "nos-figure-panel" in kinds:
            values = filter(None, (_control(*part) for part in parts))
            return _WIDGET.format(join(*(self._result(*p) for p in parts)), " · ".join(values))
        heading = next((state.get("value", "") for kind, state in parts if kind == "HTML"), "")
        title = Markup(heading.partition("</b>")[0]).striptags()
        if told := _STORIES.get(title):
            return in_full(told.STORY, told.SEED, getattr(self.rules, told.STORY.game))
        return _TOOL.format(title)

    def _parts(self, model: str) -> Iterator[tuple[str, Json]]:
        """A widget and all that it shows, each with its kind."""
        if not (found := self.models.get(model.removeprefix("IPY_MODEL_"))):
            return
        state = found["state"]
        if {"nos-hidden", "nos-roller"}.isdisjoint(state.get("_dom_classes", ())):
            yield found["model_name"].removesuffix("Model"), state
            for child in state.get("children", ()):
                yield from self._parts(child)

    def _result(self, kind: str, state: Json) -> Markup:
        if kind == "Output":
            cell = {"source": "", "metadata": {}, "outputs": state.get("outputs", [])}
            return shown(cell, self.view)
        if kind in ("HTML", "HTMLMath"):
            return Markup("<div>{}</div>").format(Markup(state.get("value", "")))
        return Markup("<p>{}</p>").format(state.get("value", "")) if kind == "Label" else Markup()


def _control(kind: str, state: Json) -> str:
    """Such as «CA dell'orco: 13»."""
    held: Any = state.get("value")
    if isinstance(index := state.get("index"), int) and "_options_labels" in state:
        held = state["_options_labels"][index]
    if kind in ("HTML", "HTMLMath", "Label", "Password", "ToggleButton") or held in (None, ""):
        return ""
    if not (name := state.get("description", "")) or held is False:
        return ""
    if held is True:
        return str(name)
    return f"{name}: {decimal(held) if isinstance(held, int | float) else held}"
