"""In a Jupyter kernel: noticing each example cell as it runs, to follow the edits beneath it."""

import ast
from functools import cache
from typing import Any

from IPython import get_ipython
from IPython.display import display

from nos_rules.house_rules import HouseRules
from nos_widgets import house
from nos_widgets.contents import host
from nos_widgets.notebook import page
from nos_widgets.notebook.editor import ExampleEditor
from nos_widgets.notebook.edits import redirection
from nos_widgets.notebook.examples import caption
from nos_widgets.running import Names, Redirect


@cache
def follow_examples() -> None:
    """Start, if this is a kernel."""
    if shell := get_ipython():
        follower = _Follower(shell.user_ns)
        shell.ast_transformers.append(follower)
        shell.events.register("pre_run_cell", follower.before)
        shell.events.register("post_run_cell", follower.after)


def announce(rules: HouseRules) -> None:
    """JupyterLab shows a chapter's Markdown as it is stored, with the book's own numbers."""
    if get_ipython() and not host() and rules != HouseRules():
        from nos_widgets.chapter.home import house_rules

        display(house_rules(rules))


class _Follower:
    """Only examples ever run again: what other cells did is remembered as the names they bound."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._seen: Names = {}  # as the last example left them
        self._given: dict[str, Names] = {}  # for each example, what the cells above it bound
        self._redirecting = False

    def visit(self, cell: ast.AST) -> Any:
        """An example calls the rules in force, where it names the book's."""
        return Redirect().visit(cell) if self._redirecting else cell

    def before(self, cell: Any) -> None:
        self._redirecting = False
        if caption(cell.raw_cell) is not None:
            rules = house.current()
            self._redirecting = bool(rules.nos.replaced or rules.hell_dawn.replaced)
            self._names["__in_force__"] = redirection(rules)
            names, seen = self._names.items(), self._seen
            fresh = {name: held for name, held in names if seen.get(name, seen) is not held}
            self._given.setdefault(_key(cell), {}).update(fresh)

    def after(self, result: Any) -> None:
        code, key = result.info.raw_cell, _key(result.info)
        if caption(code) is None or not result.success or key not in self._given:
            return
        self._seen = dict(self._names)
        example = page.examples().add(key, code, lambda names: names.update(self._given[key]))
        # In JupyterLab the cell is its own editor.
        editor = ExampleEditor(example, editable=bool(host()))
        display(editor, metadata={page.IN_BROWSER: "example_editor"})


def _key(cell: Any) -> str:
    return str(cell.cell_id or cell.raw_cell)
