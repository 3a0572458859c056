"""A code cell's outputs as the site and Voilà show them, with the code folded away."""

from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from markupsafe import Markup

from nos_widgets.chapter.listing import coloured, folded
from nos_widgets.chapter.marks import key
from nos_widgets.commonmark import to_html
from nos_widgets.kit.markup import details, join, problem
from nos_widgets.notebook.editor import printed
from nos_widgets.notebook.examples import caption
from nos_widgets.notebook.page import IN_BROWSER

Json = dict[str, Any]
VIEW = "application/vnd.jupyter.widget-view+json"
_EXAMPLE = Markup('<div class="nos-block nos-example"><p class="nos-label">Esempio</p>{}</div>')
_IMAGE = Markup('<p><img src="data:{};base64,{}" alt="{}"{}></p>')
_FOLLOWS = Markup('<div data-follows="{}">{}</div>')  # see notebook/rules_line.py


def is_editor(output: Json) -> bool:
    """Whether an output is the editor of a rule or of an example."""
    return IN_BROWSER in output.get("metadata", {})


def is_unfolded(cell: Json) -> bool:
    """Whether a cell's code is part of what the page says, as in an essay: its tag is `code`."""
    return "code" in cell.get("metadata", {}).get("tags", ())


def shown(cell: Json, slot: Callable[[Json], str]) -> Markup:
    """The cell's HTML. `slot` gives the place in which the host draws a widget."""

    def draw(outputs: list[Json]) -> Markup:
        return join(
            *(Markup(slot(o)) if VIEW in o.get("data", {}) else _static(o) for o in outputs)
        )

    source, outputs = "".join(cell["source"]), list(_joined(cell["outputs"]))
    if rules := [name for each in outputs if (name := each.get("metadata", {}).get("nos_rule"))]:
        return folded(rules, draw(outputs))
    if (said := caption(source)) is None:
        if is_unfolded(cell):
            return join(coloured(source), draw(outputs))
        is_text = outputs and not any(VIEW in each.get("data", {}) for each in outputs)
        return _FOLLOWS.format(key(source), draw(outputs)) if is_text else draw(outputs)
    code = Markup('<div class="nos-source">{}</div>').format(
        details("L'esempio in Python", coloured(source))
    )
    results = _FOLLOWS.format(key(source), draw([o for o in outputs if not is_editor(o)]))
    editor = draw([each for each in outputs if is_editor(each)])
    if is_unfolded(cell):
        return _EXAMPLE.format(join(coloured(source), results, editor))
    return _EXAMPLE.format(join(said and Markup("<p>{}</p>").format(said), results, code, editor))


def _joined(outputs: list[Json]) -> Iterator[Json]:
    """A kernel sends what a slow cell prints in several pieces."""
    for kind, run in groupby(outputs, itemgetter("output_type")):
        if kind == "stream":
            yield {"output_type": kind, "text": "".join("".join(each["text"]) for each in run)}
        else:
            yield from run


def _static(output: Json) -> Markup:
    if output["output_type"] == "error":
        return problem("Questa parte della pagina non si è caricata.")
    given = output.get("data", {"text/plain": output.get("text", "")})
    data = {kind: "".join(value) for kind, value in given.items() if not kind.endswith("json")}
    for kind in ("text/html", "image/svg+xml"):
        if kind in data:
            return Markup('<div class="nos-output">{}</div>').format(Markup(data[kind]))
    for kind in ("text/markdown", "text/latex"):
        if kind in data:
            return Markup(to_html(data[kind]))
    text = data.get("text/plain", "").rstrip()
    for kind in ("image/png", "image/jpeg", "image/gif"):
        if kind in data:
            width = output.get("metadata", {}).get(kind, {}).get("width")
            sized = Markup(' width="{}"').format(width) if width else ""
            return _IMAGE.format(kind, data[kind], text, sized)
    return printed(text)
