"""A page's widgets: the code that makes them again in the browser, and their saved previews."""

import json
import re
from collections.abc import Iterator, Sequence

from nos_widgets.contents import Page, rule_pages, title_of
from nos_widgets.hosts.outputs import VIEW, Json, is_editor
from nos_widgets.hosts.site.errors import SiteError
from nos_widgets.hosts.site.following import line_code
from nos_widgets.hosts.site.preludes import LiveCell, programs
from nos_widgets.hosts.site.pyodide.display import with_html
from nos_widgets.hosts.site.rehearsal import Failure, Rehearsal
from nos_widgets.hosts.site.statements import statements
from nos_widgets.notebook.examples import caption
from nos_widgets.notebook.page import IN_BROWSER

STATE = "application/vnd.jupyter.widget-state+json"
NOT_IN_BROWSER = (
    "Un widget di {} non funziona nel browser. La sua cella deve importare da sé ciò che usa.\n{}"
)

_PAGE = "__import__('nos_widgets.notebook').notebook.page"
_MODEL_ID = re.compile(r"[0-9a-f]{32}")
_WRITES_MARKDOWN = re.compile(r"\b(Markdown|Latex|Math|_repr_markdown_|_repr_latex_)\b|text/markd")
_STOCK_MODULES = {f"@jupyter-widgets/{name}" for name in ("base", "controls", "output")}


class Widgets:
    """Any cell that shows a widget goes live, tagged or not, unless the browser cannot run it."""

    def __init__(self, name: str, notebook: Json, pages: Sequence[Page]) -> None:
        self.name = name
        self.stored: dict[int, Failure] = {}  # the cells that stay a picture, and why
        self._cells: list[Json] = notebook["cells"]
        self._saved = notebook["metadata"].get("widgets", {}).get(STATE)
        places = {page.path: " ".join(page.rules) for page in rule_pages(pages).values()}
        self._enter = f"{_PAGE}.enter({name!r}, {places!r}, {title_of(name, pages)!r})\n"
        self._sources = ["".join(c["source"]) * (c["cell_type"] == "code") for c in self._cells]
        self.line = line_code(self._cells, in_browser=True)  # the last program, if there is one
        answered = [at for at, cell in enumerate(self._cells) if _ends_with_value(cell)]
        self._script = statements(self._sources, answered) if self._views() else []

    def rehearse(self, rehearsal: Rehearsal) -> None:
        """Find the cells that cannot go live. One that says it can, by its tag, stops the build."""
        while (runs := self._runs()) and (failure := rehearsal.first_failure(runs)):
            run = runs[failure.run]
            is_tagged = "live" in self._cells[run["cell"]]["metadata"].get("tags", ())
            if run["editor"] or (is_tagged and not failure.lacks):
                raise SiteError(NOT_IN_BROWSER.format(self.name, failure.traceback))
            self.stored[run["cell"]] = failure

    def data(self) -> Json | None:
        """What web/live.js needs. `views` and `pictures` go with the page's slots, in order."""
        if not (shown := self._views()) and not self.line:
            return None
        runs, names = self._runs(), self._short_names()
        places = {
            view: {"run": number, "nth": nth}
            for number, run in enumerate(runs)
            for nth, view in enumerate(run.pop("views"))
        }
        views, pictures = [], []
        for number, (_, output) in enumerate(shown):
            model = names.get(_model(output))
            if number in places:
                views.append(places[number] | {"model": model})
            else:
                pictures.append(model)
        page = {"runs": runs, "views": views, "pictures": pictures, "state": self._state(names)}
        return page | ({"line": len(runs) - 1} if self.line else {})

    def _views(self) -> list[tuple[int, Json]]:
        """Each output that is a widget, with its cell."""
        outputs = ((at, o) for at, cell in enumerate(self._cells) for o in cell.get("outputs", ()))
        return [(at, output) for at, output in outputs if VIEW in output.get("data", {})]

    def _runs(self) -> list[Json]:
        """The programs to run, in order, each with the numbers of the views that it shows."""
        shown = self._views()
        live = {at for at, view in shown if not is_editor(view)} - self.stored.keys()
        widgets = programs(self._script, live)
        captioned = [at for at, source in enumerate(self._sources) if caption(source) is not None]
        examples = programs(self._script, captioned)
        runs: dict[object, Json] = {}
        for number, (at, view) in enumerate(shown):
            if is_editor(view):
                editor = LiveCell("", self._editor(at, view, examples), "")
                runs[at, number] = _run(at, editor, editor=True) | {"views": [number]}
            elif at in live:
                runs.setdefault(at, _run(at, widgets[at], editor=False))["views"].append(number)
        if self.line:
            line = _run(0, LiveCell("", self.line, ""), editor=True)
            runs["line"] = line | {"markdown": "import prose" in self.line}
        for first in list(runs.values())[:1]:
            first["before"] = self._enter + first["before"]
        return list(runs.values())

    def _editor(self, at: int, view: Json, examples: dict[int, LiveCell]) -> str:
        call = view["metadata"][IN_BROWSER]
        if call == "example_editor":
            call += repr((self._sources[at], examples[at].before))
        return f"{_PAGE}.{call}"

    def _short_names(self) -> dict[str, str]:
        """For the models on show, in place of random ones, which would not compress."""
        models: dict[str, None] = {}
        for _, view in self._views():
            parts = list(_parts(_model(view), self._saved["state"], set()))
            # Another library's widget has no picture without its own scripts.
            if all(self._saved["state"][part]["model_module"] in _STOCK_MODULES for part in parts):
                models |= dict.fromkeys(parts)
        return {model: f"m{number}" for number, model in enumerate(models)}

    def _state(self, names: dict[str, str]) -> Json:
        kept = json.dumps({model: self._saved["state"][model] for model in names})
        models = json.loads(_MODEL_ID.sub(lambda found: names.get(found[0], found[0]), kept))
        for model in models.values():
            if model["model_name"] == "OutputModel":
                model["state"]["outputs"] = list(map(with_html, model["state"].get("outputs", ())))
        return {**(self._saved or {}), "state": models}


def preview_html(data: Json) -> Iterator[str]:
    """What the HTML widgets of a page show at first."""
    for model in data["state"]["state"].values():
        if model["model_name"] == "HTMLModel":
            yield model["state"].get("value", "")


def _run(cell: int, program: LiveCell, editor: bool) -> Json:
    markdown = not editor and bool(_WRITES_MARKDOWN.search("".join(program)))
    return program._asdict() | {"markdown": markdown, "cell": cell, "editor": editor, "views": []}


def _model(view: Json) -> str:
    return str(view["data"][VIEW]["model_id"])


def _parts(model: str, saved: Json, seen: set[str]) -> Iterator[str]:
    """A model, and all those that it holds."""
    if model in saved and model not in seen:
        seen.add(model)
        yield model
        for part in _MODEL_ID.findall(json.dumps(saved[model])):
            yield from _parts(part, saved, seen)


def _ends_with_value(cell: Json) -> bool:
    return any(output["output_type"] == "execute_result" for output in cell.get("outputs", ()))
