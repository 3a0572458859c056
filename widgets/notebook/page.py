"""The page being read: its editors and examples, in a Jupyter kernel or in the browser."""

import inspect
import os
from collections.abc import Mapping
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from nos_widgets import contents, house
from nos_widgets.games import Game
from nos_widgets.notebook.edits import Rule, edits, game_of
from nos_widgets.rewritten import may_run_code

if TYPE_CHECKING:
    from nos_widgets.notebook.code import RuleCode
    from nos_widgets.notebook.editor import ExampleEditor, RuleEditor
    from nos_widgets.notebook.examples import Examples

IN_BROWSER = "nos_in_browser"  # in an output's metadata: the call that makes its widget again


class Implementation:
    """Some functions' real source. Those that `with_rules` can replace can be edited and run."""

    def __init__(self, *rules: Rule) -> None:
        self.rules = tuple(map(inspect.unwrap, rules))

    def __repr__(self) -> str:
        return "\n\n".join(map(inspect.getsource, self.rules)).rstrip()

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from nos_widgets.chapter.listing import listing

        for rule in self.rules:
            if game_of(rule) and may_run_code():
                made = f"{rule.__module__}:{rule.__name__}", inspect.getsource(rule)
                display(rule_editor(*made), metadata={IN_BROWSER: f"rule_editor{made!r}"})
            display(listing(rule), metadata={"nos_rule": rule.__name__})
            if (game := game_of(rule)) and (own := _editions(game, rule)):
                display(listing(own), metadata={"nos_rule": own.__name__})


def _editions(game: Game, rule: Rule) -> Rule | None:
    """The function that the edition puts in a rule's place, if it has a source to show."""
    own = game.settings(house.edition()).replacements.get(rule.__name__)
    return own if inspect.isfunction(own) else None


implementation = Implementation


def enter(path: str, rules: Mapping[str, str], title: str = "") -> None:
    """Begin a page in the browser, whose Python outlives the last one. `rules` are by page."""
    os.environ.update(NOS_PAGE=path, NOS_TITLE=title)
    contents.RULE_PAGES.update({r: contents.Page(at) for at in rules for r in rules[at].split()})
    edits.unobserve_all()
    edits.rules = {}
    examples.cache_clear()
    _rule_code.cache_clear()


@cache
def examples() -> "Examples":
    """This page's examples."""
    from nos_widgets.notebook.examples import Examples

    return Examples()


def rule_editor(name: str, source: str) -> "RuleEditor":
    """An editor for the function at `module:name`. The browser has no source, so it is given."""
    from nos_widgets.notebook.editor import RuleEditor

    return RuleEditor(_rule_code(name, source), examples())


@cache
def _rule_code(name: str, source: str) -> "RuleCode":
    """One for each function, however many rules list it."""
    from nos_widgets.notebook.code import RuleCode

    book = resolve_name(name)
    game = game_of(book)
    assert game
    return RuleCode(game.key, book, source)


def example_editor(code: str, before: str) -> "ExampleEditor":
    """An example in the browser, where what comes `before` it runs only once it is needed."""
    from nos_widgets.notebook.editor import ExampleEditor
    from nos_widgets.running import Program

    example = examples().add(len(examples().cells), code, Program(before).run)
    return ExampleEditor(example, editable=True)
