"""10,000 fights in the browser: `python -m tests.benchmarks.lab_browser`.

It builds the simulator's page, today's and the last release's, and times each by the clock, from
the click on «Simula» to the result. Each run has a new browser context, so every cache is cold.
"""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from nos_widgets.hosts.site.build import build
from tests.benchmarks.released import RELEASED, build_site
from tests.browser import engines
from tests.browser.site_fixture import serving, wait_live

REPEATS, PAGE = 7, "strumenti/simulatore.ipynb"
TIME_A_CLICK = """button => new Promise(done => {
    const start = performance.now(), panel = button.closest(".nos-panel");
    new MutationObserver(() => {
        if (panel.textContent.includes("Stima su 10.000 scontri")) done(performance.now() - start);
    }).observe(panel, {childList: true, subtree: true});
    button.click();
})"""


def seconds(browser, url):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(url + "strumenti/simulatore.html")
        wait_live(page)
        page.wait_for_selector("html[data-offline=ready]")
        page.wait_for_selector("html[data-snapshot]")
        return page.get_by_role("button", name="Simula", exact=True).evaluate(TIME_A_CLICK) / 1000


def main():
    with TemporaryDirectory() as old, TemporaryDirectory() as new, sync_playwright() as playwright:
        build(site := Path(new) / "libro", only=[PAGE])
        with (
            serving(build_site(Path(old), "--only", PAGE)) as before,
            serving(site) as after,
            engines.chromium(playwright) as browser,
        ):
            turns = [(seconds(browser, before), seconds(browser, after)) for _ in range(REPEATS)]
    then, now = map(median, zip(*turns, strict=True))
    print(f"4 against 6: {now:.2f} s, at {RELEASED} {then:.2f} s; then / now {then / now:.2f}")


if __name__ == "__main__":
    main()
