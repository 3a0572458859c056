"""The real book as a site, with all but loopback blocked and any console error a failure."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from nos_widgets import contents
from nos_widgets.nos.playground import Playground
from tests.browser.site_checks import answers, barriers, open_folds
from tests.browser.site_fixture import ONLY, PAGES, address, wait_live


def follow(page, url):
    """Go to a page as a link would, so that Python stays alive."""
    page.evaluate(
        """url => {
            document.querySelector("article").dataset.old = "";
            const link = Object.assign(document.createElement("a"), {href: url});
            document.querySelector("article").appendChild(link).click();
        }""",
        url,
    )
    expect(page.locator("article[data-old]")).to_have_count(0)


def test_every_widget_of_every_page_answers_and_every_page_is_accessible(page, site_url):
    page.goto(site_url + address(PAGES[-1]))
    page.add_style_tag(content="* { transition: none !important }")  # axe would catch one halfway
    problems, worked = [], 0
    for each in PAGES:
        follow(page, site_url + address(each))
        widgets = page.locator(".nos-live:not(.nos-editor-slot)").all()
        if widgets or each.rules or each.path.startswith("strumenti/"):
            wait_live(page)
        if each.path == "strumenti/giocatori.ipynb":  # it has no control: it follows the table
            widgets = []
        found = [f"widget {n} is silent" for n, widget in enumerate(widgets) if not answers(widget)]
        open_folds(page)
        found += barriers(page)
        problems += [f"{each.path}: {problem}" for problem in dict.fromkeys(found)]
        worked += len(widgets)
    assert not problems, "\n".join(problems)
    assert worked


def test_the_checks_catch_what_they_look_for(page, site_url):
    page.goto(site_url + "strumenti/dadi.html")
    wait_live(page)
    page.locator(".nos-live").first.evaluate("""widget => widget.innerHTML =
        '<button style="height: 20px"></button><p style="width: 600px">largo</p>'
        + '<p style="color: #333">al buio</p><p style="color: #ddd">alla luce</p>'""")
    found = " ".join(barriers(page))
    for fault in ("button-name", "x20 <button", "too wide", "al buio", "alla luce"):
        assert fault in found
    assert not answers(page.locator(".nos-live").first)


def test_the_theme_follows_the_device_until_the_reader_chooses(page, site_url):
    page.goto(site_url + "strumenti/dadi.html")
    panel = page.locator(".nos-panel").first
    expect(panel).to_have_css("background-color", "rgb(243, 238, 226)")
    page.emulate_media(color_scheme="dark")
    expect(panel).to_have_css("background-color", "rgb(38, 35, 32)")
    page.get_by_title("Passa al tema chiaro").click()
    page.reload()
    expect(panel).to_have_css("background-color", "rgb(243, 238, 226)")


def test_a_wide_screen_and_its_search_are_accessible(page, site_url):
    page.set_viewport_size({"width": 1400, "height": 900})
    page.goto(site_url + "nos/attacco.html")
    wait_live(page)
    page.add_style_tag(content="* { transition: none !important }")
    page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
    assert barriers(page) == []
    page.keyboard.press("/")
    page.get_by_role("textbox", name="Cerca").press_sequentially("danni")
    expect(page.locator("#nos-search mark").first).to_be_visible()
    assert barriers(page) == []


def test_the_site_voila_and_plain_python_give_the_same_numbers(page, site_url, voila_url):
    plain = Playground()
    plain.form.stance.set("brutale")
    plain.form.bonus.set(-3)
    numbers = re.findall(r"\d+(?:,\d+)?%?", re.sub("<[^>]*>", " ", plain.odds.value))
    assert "60%" in numbers  # d20 + 2 + FOR 2 + brutale 2 − 3 reaches CA 12 from 9 up

    for url in (f"{site_url}strumenti/attacco.html", f"{voila_url}strumenti/attacco.ipynb"):
        page.goto(url)
        if url.endswith(".html"):
            wait_live(page)
        page.get_by_role("button", name="brutale").click()
        page.get_by_role("button", name="Arma e circostanze").click()
        page.get_by_role("textbox", name="Modificatore del master").fill("-3")
        expect(page.locator(".nos-figures").first).to_contain_text("60%")
        shown = page.locator(".widget-html-content:has(.nos-figures)").first.inner_html()
        assert re.findall(r"\d+(?:,\d+)?%?", re.sub("<[^>]*>", " ", shown)) == numbers


def test_a_rules_link_lands_on_it_and_its_code_is_one_click_away(page, site_url, site_dir):
    for rule, chapter in contents.RULE_PAGES.items():
        if chapter in PAGES:
            assert f'id="{rule.lower()}"' in (site_dir / address(chapter)).read_text("utf-8")
    page.goto(site_url + "nos/attacco.html#n12")
    wait_live(page)
    expect(page.locator("h2:has(#n12)")).to_be_in_viewport()
    expect(page.locator("h2:has(#n12) .headerlink")).to_have_attribute("href", "#n12")
    code = page.locator("h2:has(#n12) ~ .nos-cell > .nos-source").first
    expect(code.locator("pre")).to_be_hidden()
    code.locator("summary").click()
    expect(code.locator("pre")).to_be_in_viewport()
    with page.expect_download() as download:
        page.get_by_role("link", name="Scarica il notebook").click()
    assert download.value.path().read_bytes() == (contents.BOOK / "nos/attacco.ipynb").read_bytes()


def test_the_keyboard_reaches_the_menu_and_works_a_widget(page, site_url):
    def tab_to(name, key="Tab"):
        for _ in range(80):
            page.keyboard.press(key)
            focused = page.evaluate("(e => e.ariaLabel ?? e.innerText)(document.activeElement)")
            if focused.strip() == name:
                return page.keyboard.press("Enter")
        raise AssertionError(f"Tab never reaches {name}")

    page.goto(site_url + "strumenti/dadi.html")
    wait_live(page)
    tab_to("Indice del libro")
    tab_to("Prova un attacco", "Shift+Tab")
    expect(page.locator("h1")).to_contain_text("Prova un attacco")
    wait_live(page)
    tab_to("brutale")
    expect(page.get_by_role("button", name="brutale")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".nos-figures").first).to_contain_text("75%")


@pytest.mark.parametrize("game", ["nos", "hell-dawn"])
def test_a_screen_prints_on_two_pages_at_most(page, site_url, game):
    page.emulate_media(color_scheme="dark")
    page.goto(f"{site_url}{game}/schermo.html")
    page.emulate_media(media="print")
    expect(page.locator(".nos-screen table").first).to_have_css("color", "rgb(0, 0, 0)")
    printed = page.pdf(format="A4", prefer_css_page_size=True)
    assert 1 <= len(re.findall(rb"/Type\s*/Page\b", printed)) <= 2


def test_a_chapter_prints_with_its_figures_and_without_its_controls(page, site_url):
    page.goto(f"{site_url}nos/attacco.html")
    expect(page.locator(".nos-live .nos-drawn").first).to_be_visible()
    page.emulate_media(media="print")
    expect(page.locator("article :is(button, input, select, details):visible")).to_have_count(0)
    expect(page.locator(".nos-drawn:visible")).to_have_count(4)
    printed = page.pdf(format="A4", prefer_css_page_size=True)
    assert 1 <= len(re.findall(rb"/Type\s*/Page\b", printed)) <= 3


@pytest.mark.skipif(bool(ONLY), reason="a partial site has no booklets")
def test_the_home_page_links_the_booklets_and_the_offline_copy_leaves_them_out(site_dir):
    for name in "libretto-nos.pdf", "libretto-hell-dawn.pdf":
        assert f'href="{name}"' in (site_dir / "index.html").read_text(encoding="utf-8")
        assert (site_dir / name).read_bytes().startswith(b"%PDF")
        assert name not in (site_dir / "edition.json").read_text(encoding="utf-8")


def test_the_whole_site_and_each_chapter_are_within_their_weight(site_dir):
    files = [path for path in site_dir.rglob("*") if path.is_file() and path.suffix != ".pdf"]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) <= 8_000_000
    chapters = [site_dir / address(page) for page in PAGES if page.path.endswith(".ipynb")]
    assert {
        path.name: path.stat().st_size for path in chapters if path.stat().st_size >= 150_000
    } == {}


def test_no_widget_of_the_book_is_left_as_a_picture(site_dir):
    assert not [path for path in site_dir.rglob("*.html") if b"nos-picture" in path.read_bytes()]
