"""A newcomer's first minutes on a phone, and the sheets that they print."""

import re

import pytest
from playwright.sync_api import expect

VISIBLE = 664  # what a phone's browser leaves of an 844 px screen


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
