"""The book cannot drift from the rules."""

from functools import cache

import ipywidgets as w
import pytest
from markupsafe import escape

from nos_rules import hell_dawn, nos
from nos_rules.hell_dawn import rulings as hell_dawn_rulings
from nos_rules.nos import rulings as nos_rulings
from nos_widgets.contents import BOOK, PAGES, RULE_PAGES
from tests.book import notebooks
from tests.book.notebooks import NOTEBOOKS

RULES = [f"N{n:02}" for n in range(1, 20)] + [f"H{n:02}" for n in range(1, 24)]
printed = cache(notebooks.printed)
each_notebook = pytest.mark.parametrize("page", NOTEBOOKS, ids=lambda page: page.path)


@cache
def rules_with_a_widget(page):
    return {rule for widget in notebooks.widgets(page) for rule in widget.rules}


@pytest.mark.parametrize("rule", RULES)
def test_every_rule_has_a_chapter_and_a_widget(rule):
    page = RULE_PAGES[rule]
    _, section = printed(page).split(f'<a id="{rule.lower()}"></a>')
    section = section.split('<a id="')[0]
    assert 'class="nos-block' in section
    assert 'class="nos-source"' in section
    assert "nos-example" in section
    assert rule in rules_with_a_widget(page)


def test_the_contents_list_every_page_and_no_other():
    found = [*BOOK.rglob("*.ipynb"), *BOOK.rglob("*.md")]
    paths = {p.relative_to(BOOK).as_posix() for p in found if ".ipynb_checkpoints" not in p.parts}
    assert paths == {page.path for page in PAGES}


@each_notebook
def test_a_committed_notebook_has_no_outputs(page):
    for cell in notebooks.cells(page):
        assert not cell.get("outputs")
        assert not cell.get("execution_count")


@each_notebook
def test_a_page_has_its_title_and_only_live_cells_make_widgets(page):
    assert printed(page).startswith("# ")
    assert "_dom_classes" not in printed(page)  # the repr of a widget
    for widget in notebooks.widgets(page):
        assert isinstance(widget, w.Widget)


def test_every_decision_of_ours_is_printed_with_its_reason_beside_the_rules():
    chapters = "".join(printed(page) for page in NOTEBOOKS if "interpretazioni" not in page.path)
    settings = [*nos.Settings.declared().values(), *hell_dawn.Settings.declared().values()]
    ours = [*nos_rulings.ALL, *hell_dawn_rulings.ALL, *settings]
    assert [each for each in ours if escape(each.reason) not in chapters] == []
