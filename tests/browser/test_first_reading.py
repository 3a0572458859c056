"""A newcomer's first minutes on a phone, and the sheets that they print."""

import re

import pytest
from playwright.sync_api import expect

VISIBLE = 664  # what a phone's browser leaves of an 844 px screen
IN_A_PANEL = "(x, y) => !!document.elementFromPoint(x, y).closest('.nos-panel')"


def test_an_attack_on_the_first_screen_then_the_example_of_play(chromium, site_url):
    chromium.resize(390, VISIBLE)
    chromium.goto(f"{site_url}index.html")
    chromium.live()
    assert chromium.js("() => document.querySelector('article').offsetHeight") < 2 * 844
    chromium.tap("Tira l'attacco")
    chromium.see(re.compile("contro CA 14: (colpito|mancato)"), ".nos-sum")
    place = "() => [scrollY, document.querySelector('.nos-sum').getBoundingClientRect().bottom]"
    scrolled, bottom = chromium.js(place)
    assert (scrolled, bottom <= VISIBLE) == (0, True)
    chromium.goto(f"{site_url}nos/incontro.html")
    chromium.live()
    chromium.tap("Avanti")
    chromium.see("Il master tira la reazione", ".nos-view")
    chromium.tap("Altri dadi")
    chromium.see("cercano un mercante rapito", ".nos-view")


@pytest.mark.parametrize("game", ["nos", "hell-dawn"])
@pytest.mark.parametrize("sheet", ["schermo", "scheda"])
def test_a_summary_or_a_blank_sheet_fits_one_page(page, site_url, game, sheet):
    page.goto(f"{site_url}{game}/{sheet}.html")
    if sheet == "scheda":
        expect(page.locator(".nos-handout table").first).to_be_attached()
    printed = page.pdf(format="A4", prefer_css_page_size=True)
    assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1


def test_the_target_on_a_ruler_is_dragged_itself(chromium, page, site_url):
    chromium.goto(f"{site_url}nos/round.html")
    chromium.live()
    panel = page.locator(".nos-panel", has_text="Ci arrivi?")
    target = panel.locator(".person").first
    target.evaluate("each => each.scrollIntoView({block: 'center'})")
    box = target.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 160, y, steps=4)  # from 15 m to about 35, which no charge reaches
    page.mouse.up()
    expect(panel.locator("figcaption")).to_contain_text("troppo lontano")
    above = panel.bounding_box()["y"] - 5
    assert not chromium.js(IN_A_PANEL, x + 160, above)
