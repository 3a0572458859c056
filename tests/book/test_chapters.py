"""The book cannot drift from the rules."""

import re
from functools import cache
from html import unescape
from itertools import takewhile

import ipywidgets as w
import pytest

from nos_rules import hell_dawn, nos
from nos_rules.hell_dawn import rulings as hell_dawn_rulings
from nos_rules.nos import rulings as nos_rulings
from nos_widgets.chapter import marks
from nos_widgets.contents import HOME_PATH, OWN_PART, PAGES, RULE_PAGES
from nos_widgets.games import GAMES
from nos_widgets.notebook.examples import caption
from tests.book import notebooks
from tests.book.notebooks import NOTEBOOKS
from tests.book.refresh import refreshed

printed = notebooks.printed
each_notebook = pytest.mark.parametrize("page", NOTEBOOKS, ids=lambda page: page.path)
RULES = sorted({*RULE_PAGES, *(rule for game in GAMES for rule in game.titles)})


@cache
def rules_with_a_widget(page):
    return {rule for widget in notebooks.widgets(page) for rule in widget.rules}


def section(rule):
    """The cells from a rule's heading to the next rule's."""
    cells = notebooks.cells(RULE_PAGES[rule])
    start = next(at for at, cell in enumerate(cells) if f'<a id="{rule.lower()}">' in cell.source)
    rest = takewhile(lambda c: not re.search(r'<a id="[nh]\d\d">', c.source), cells[start + 1 :])
    return [cells[start], *rest]


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_has_its_text_its_source_an_example_and_a_widget(rule):
    assert rule in rules_with_a_widget(RULE_PAGES[rule])
    prose = "\n".join(cell.source for cell in section(rule) if cell.cell_type == "markdown")
    code = [cell.source for cell in section(rule) if cell.cell_type == "code"]
    assert re.search(rf"^> \*\*(Regola|Valore provvisorio|Interpretazione) {rule}", prose, re.M)
    assert any("implementation(" in source for source in code)
    assert any(caption(source) is not None for source in code)


def test_no_rule_is_taught_twice():
    assert sorted(rule for page in PAGES for rule in page.rules) == sorted(RULES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.path)
def test_a_page_declares_itself(page):
    assert page.summary
    assert page.part != OWN_PART or page.path == HOME_PATH


@each_notebook
def test_the_marked_numbers_are_the_packages(page):
    assert [wrong for cell in notebooks.cells(page) for wrong in marks.stale(cell.source)] == []


@each_notebook
def test_stored_notes_and_outputs_are_todays(page):
    assert notebooks.cells(page) == refreshed(page).cells, "run python -m tests.book.refresh"


@each_notebook
def test_no_stored_output_needs_the_reader_s_trust(page):
    kinds = {
        k for c in notebooks.cells(page) for o in c.get("outputs", ()) for k in o.get("data", ())
    }
    assert kinds <= {"text/html", "text/markdown", "text/plain"}  # JupyterLab would hide an SVG


@each_notebook
def test_a_page_has_its_title_and_only_live_cells_make_widgets(page):
    assert printed(page).startswith("# ")
    assert not any(isinstance(shown.value, w.Widget) for shown in notebooks.executed(page))
    for widget in notebooks.widgets(page):
        assert isinstance(widget, w.Widget)


def test_every_decision_of_ours_is_printed_with_its_reason_beside_the_rules():
    pages = (printed(page) for page in NOTEBOOKS if "interpretazioni" not in page.path)
    chapters = unescape("".join(pages))
    settings = [*nos.Settings.declared().values(), *hell_dawn.Settings.declared().values()]
    ours = [*nos_rulings.ALL, *hell_dawn_rulings.ALL, *settings]
    assert [each for each in ours if each.reason not in chapters] == []
