"""Marked text, the list of pages, and what a cell needs of those above it."""

import pytest
from markupsafe import Markup

from nos_rules import RulesError, nos
from nos_rules.house_rules import HouseRules
from nos_widgets import contents
from nos_widgets.chapter import marks
from tests.book.test_released import RELEASED
from tests.browser.site_toy import write_notebook

DRAWING = '<span data-setting="nos.drawing">−2</span>'
HITS = '<span data-setting="nos.natural_hits" data-when="no" {}>non basta</span>'
RULE = f"> **Regola N10.** Hai {DRAWING}.\n\n> **Interpretazione.** Forse."


def test_a_mark_that_is_not_the_default_is_found():
    assert list(marks.stale(RULE + HITS.format(""))) == []
    wrong = DRAWING.replace("−2", "−3") + HITS.format("").replace('"no"', '"sì"')
    assert len(list(marks.stale(wrong))) == 2
    with pytest.raises(RulesError, match=r"nos\.drawn"):
        list(marks.stale(DRAWING.replace("drawing", "drawn")))


def test_an_edition_puts_its_own_values_and_says_so():
    text = f'{RULE}\n\n<div data-notes="N10"></div>\n\n' + HITS.format("")
    text += HITS.format('data-otherwise="basta"')
    book = marks.rendered(text, HouseRules())
    assert "Hai −2." in Markup(book).striptags()
    assert "house" not in book
    assert 'nos-rule"><p class="nos-label">Regola N10</p>' in book
    assert 'nos-reading"><p class="nos-label">Interpretazione</p>' in book
    ours = marks.rendered(text, HouseRules(nos=nos.Settings(drawing=1, natural_hits=True)))
    for shown in ('Nel libro: −2">+1<', "(invece di −2)", "<del>non basta</del>", ">basta<"):
        assert shown in ours


def test_a_number_reads_as_words_at_its_default_only():
    half = (
        '<span data-setting="nos.retreat_percent" data-when="50" data-otherwise="il {}%">'
        "metà</span> della velocità"
    )
    assert Markup(marks.rendered(half, HouseRules())).striptags() == "metà della velocità"
    ours = marks.rendered(half, HouseRules(nos=nos.Settings(retreat_percent=30)))
    assert 'Nel libro: metà">il 30%<' in ours
    assert Markup(ours).striptags() == "il 30% della velocità"


def test_a_yes_or_no_is_noted_as_a_sentence():
    ours = HouseRules(nos=nos.Settings(initiative_every_round=True))
    noted = Markup(marks.rendered('<div data-notes="N06"></div>', ours)).striptags()
    assert "L'iniziativa si tira a ogni round." in noted
    assert ": sì" not in noted


def test_a_copy_keeps_its_order_and_a_dropped_notebook_needs_no_declaration(tmp_path):
    RELEASED.extractall(tmp_path)
    write_notebook(tmp_path / "mio.ipynb", '# Mio\n## A <a id="c01"></a>\n## B <a id="n10"></a>')
    for ignored in ("modello", ".ipynb_checkpoints/mio", "sito/index"):
        write_notebook(tmp_path / f"{ignored}.ipynb", "# No")
    (tmp_path / "sito/nos-site.json").touch()
    pages = contents.read(contents.SHIPPED, tmp_path)
    [mine] = contents.parts(pages)[contents.OWN_PART]
    assert (mine.title, mine.rules) == ("Mio", ("C01", "N10"))
    assert [p.path for p in pages if p != mine] == [p.path for p in contents.PAGES]
    taught = contents.rule_pages(pages)
    assert (taught["C01"], taught["N10"].path) == (mine, "nos/attacco.ipynb")


@pytest.mark.parametrize("front", ["order: primo", "title: [a", "words: {C01: luce}", "- a"])
def test_a_bad_declaration_names_its_page(tmp_path, front):
    (tmp_path / "mia.md").write_text(f"---\n{front}\n---\n# Mia", encoding="utf-8")
    with pytest.raises(RulesError, match=r"mia\.md"):
        contents.read(tmp_path)
