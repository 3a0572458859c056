"""An ordinary notebook, on the site and in Voilà."""

import pytest
from playwright.sync_api import expect

from nos_widgets.hosts.site.build import build
from tests.browser import ordinary
from tests.browser.servers import TOKEN, running
from tests.browser.site_fixture import serving, wait_live


@pytest.fixture(params=["site", "voila"])
def chapter(request, page, tmp_path):
    ordinary.write(book := tmp_path / "libro")
    if request.param == "site":
        build(tmp_path / "sito", book=book, only=[ordinary.PAGE])
        with serving(tmp_path / "sito") as address:
            page.goto(f"{address}palude.html")
            wait_live(page)
            expect(page.locator(".nos-picture img")).to_be_visible()
            expect(page.locator(".nos-picture-note")).to_contain_text("manca matplotlib")
            yield page
            page.close()
    else:
        with running("play", "--book", book, data_dir=tmp_path / "dati") as address:
            page.goto(f"{address}voila/render/{ordinary.PAGE}?token={TOKEN}")
            yield page
            page.close()


def test_it_shows_and_does_what_it_does_in_jupyterlab(chapter):
    page = chapter
    expect(page.locator("p mfrac").first).to_be_visible()
    expect(page.get_by_alt_text("mappa")).to_have_js_property("naturalWidth", 40)
    expect(page.locator(".nos-diagram svg")).to_contain_text("Guado")

    result = page.locator(".widget-interact", has_text="massimo")
    expect(result).to_contain_text("massimo <12> contro rospo")
    slider = result.get_by_role("slider")
    slider.press("ArrowRight")
    expect(result).to_contain_text("massimo <18> contro rospo")
    expect(result.locator("strong")).to_have_text("3 dadi")
    expect(result).not_to_contain_text("<12>")
    slider.press("ArrowRight")
    expect(result).to_contain_text("<24>")
    slider.press("ArrowRight")
    expect(result).to_contain_text("ZeroDivisionError")

    diary = page.locator(".widget-output").last
    expect(diary).to_have_text("si parte")
    for step in (1, 2):
        page.get_by_role("button", name="Avanza").click()
        expect(diary.locator("em")).to_have_text(f"passo {step}")
        expect(diary.locator(".widget-label")).to_have_text("nella nebbia")
    expect(diary).not_to_contain_text("si parte")

    tabs = page.locator(".widget-tab")
    expect(tabs.get_by_text("canne")).to_be_visible()
    tabs.get_by_text("Fondo").click()
    expect(tabs.get_by_text("sabbie")).to_be_visible()
    expect(tabs.get_by_text("canne")).to_be_hidden()
    button = page.get_by_role("button", name="Avanza")
    expect(button).to_have_css("background-color", "rgb(214, 204, 184)")  # the kit's --nos-line
