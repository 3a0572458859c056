"""What a page's `RulesLine` is told of it: its marks, and the cells that rest on the settings."""

import re
from collections.abc import Iterator, Sequence

from nos_widgets.chapter import marks
from nos_widgets.hosts.outputs import Json
from nos_widgets.hosts.site.preludes import programs
from nos_widgets.hosts.site.statements import statements

_SETTINGS = re.compile(r"""chapter_settings\(["'](\w+)|house\.current\(\)""")
_NOT_TEXT = re.compile(r"\b(implementation|display)\(|\binteract")
_NOT_IN_BROWSER = re.compile(r"\b(pandas|numpy|matplotlib|to_frame)\b")
_LINE = "__import__('importlib').import_module('nos_widgets.notebook.rules_line').RulesLine"


def line_code(cells: Sequence[Json], *, in_browser: bool) -> str:
    """The expression that makes a notebook's line; none if no rule shows on the page."""
    prose = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    texts = {marks.key(mark): mark for text in prose for mark in marks.found(text)}
    outputs = dict(_outputs(cells, in_browser))
    code = "".join("".join(cell["source"]) for cell in cells if _is_live(cell))
    has_tool = "nos_widgets" in code and "HouseRulesForm" not in code  # which says it all itself
    return f"{_LINE}({texts!r}, {outputs!r})" if texts or outputs or has_tool else ""


def _outputs(cells: Sequence[Json], in_browser: bool) -> Iterator[tuple[str, tuple[str, str, str]]]:
    sources = ["".join(cell["source"]) * (cell["cell_type"] == "code") for cell in cells]
    script = statements(sources, range(len(cells))) if _SETTINGS.search("".join(sources)) else []
    for at, source in enumerate(sources):
        if not script or not source or _is_live(cells[at]) or _NOT_TEXT.search(source):
            continue
        before, code, _ = programs(script, [at])[at]
        if games := set(_SETTINGS.findall(before + code)):
            game = games.pop() if len(games) == 1 else ""
            runs = not (in_browser and _NOT_IN_BROWSER.search(before + code))
            yield marks.key(source), (game, before * runs, code * runs)


def _is_live(cell: Json) -> bool:
    return "live" in cell["metadata"].get("tags", ())
