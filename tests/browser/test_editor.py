"""A reader changes a rule's source on a phone, and the chapter follows."""

import re

from playwright.sync_api import expect

from tests.browser.editing import BOOK, MINE_AND_BOOK, make_a_natural_20_hit, odds, open_editor, run
from tests.browser.site_fixture import wait_live

FIRST_LINE = "settings = attack.settings"
PHONE_SCREEN = 844
BELOW_THE_RULE = """() => {
    const button = document.querySelector(".nos-roller button").getBoundingClientRect();
    return button.bottom - document.getElementById("n10").getBoundingClientRect().top;
}"""


def test_a_newcomer_tries_an_attack_and_changes_the_natural_20(tab, site_url):
    tab.goto(site_url + "nos/attacco.html")
    tab.live()
    tab.see("d20 + competenza + caratteristica", ".nos-rule")
    assert tab.js(BELOW_THE_RULE) < 2 * PHONE_SCREEN
    tab.tap("CA dell'orco", "[role=slider]")
    tab.press("ArrowRight")
    tab.see("contro CA 15: colpisce 50%", ".nos-drawn")
    tab.tap("Tira")
    tab.see("contro CA 15", ".nos-sum")
    assert "def " not in tab.texts("article")[0]
    assert not tab.js("() => window.nosEditor")

    tab.tap("La regola in Python: roll_to_hit")
    tab.tap("Modifica roll_to_hit")
    line = tab.see(re.compile("^hit ="), ".cm-line")
    tab.tap(line, ".cm-line")
    for _ in range(2):  # the end of the wrapped row, then of the line
        tab.press("End")
    tab.keys(" or natural_20")
    tab.tap("Esegui")
    tab.see("contro CA 25: colpito", ".nos-code-panel .nos-mine")
    assert tab.see("colpisce 5%", ".nos-mine .nos-drawn")


def test_errors_loops_reloads_and_examples_on_the_site(page, site_url):
    page.goto(site_url + "nos/attacco.html")
    wait_live(page)
    editor = make_a_natural_20_hit(page)
    run(page, editor, FIRST_LINE, "settings = atack.settings")
    expect(page.locator(".nos-editing [role=alert]")).to_contain_text(
        "Riga 3, «settings = atack.settings»"
    )
    expect(odds(page)).to_have_text(MINE_AND_BOOK)

    page.reload()
    wait_live(page)
    expect(odds(page)).to_have_text(MINE_AND_BOOK)
    editor = open_editor(page)
    expect(editor).to_contain_text("atack.settings")
    run(page, editor, "atack.settings", "sum(__import__('itertools').repeat(0))")
    page.get_by_role("button", name="Ferma").click()
    expect(odds(page)).to_have_text(BOOK)
    wait_live(page)
    page.get_by_role("button", name="Modifica roll_to_hit").last.click()
    expect(page.get_by_text("Hai fermato Python: il tuo codice")).to_be_visible()
    expect(editor).to_contain_text("repeat(0)")
    page.get_by_role("button", name="Ripristina la regola del libro").click()
    expect(editor).to_contain_text(FIRST_LINE)

    example = page.locator(".nos-example").first
    example.get_by_text("L'esempio in Python").click()
    example.get_by_role("button", name="Modifica l'esempio").click()
    expect(example.locator(".cm-content")).to_be_visible()
    run(example, example.locator(".cm-content"), '"13 8"', '"9"')
    expect(example.locator(".nos-mine")).to_contain_text("= 13 contro CA 14: mancato")


def test_an_edit_stays_in_its_chapter(page, site_url):
    page.goto(site_url + "nos/attacco.html")
    wait_live(page)
    make_a_natural_20_hit(page)
    page.locator(".md-footer__link--next").click()
    expect(page.locator("h1")).to_contain_text("Senz'armi")
    wait_live(page)
    expect(page.locator(".nos-mine")).to_have_count(0)
    page.go_back()
    expect(odds(page)).to_have_text(MINE_AND_BOOK)


def test_in_voila(page, voila_url):
    page.goto(voila_url + "nos/attacco.ipynb")
    expect(odds(page)).to_have_text(BOOK)
    assert not page.evaluate("window.nosEditor")
    make_a_natural_20_hit(page)
    page.get_by_role("button", name="Ripristina la regola del libro").click()
    expect(odds(page)).to_have_text(BOOK)
    expect(page.locator(".nos-mine")).to_have_count(0)
