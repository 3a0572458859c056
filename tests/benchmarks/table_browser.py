"""From a tap at the table to the redrawn screen, on the site.

Run it with `python -m tests.benchmarks.table_browser`. Four adventurers face six goblins.
"""

import tempfile
from pathlib import Path
from statistics import median

import click
from playwright.sync_api import sync_playwright

from nos_widgets.hosts.site.build import build
from nos_widgets.nos.table.setup import TRACKED
from tests.browser import engines
from tests.browser.site_fixture import serving
from tests.browser.tabs import ChromiumTab

REPEATS = 12
# Timed in the page: from the click to the last change on screen, laid out. The note that the step
# is saved comes later, and is left out.
_TAP = """async (css, label) => {
    const screen = document.querySelector(".nos-encounter");
    const key = [...screen.querySelectorAll(css)].find((each) => each.innerText.startsWith(label));
    let end;
    const watch = new MutationObserver((changes) => {
        if (changes.every((change) => change.target.closest(".nos-undo"))) return;
        screen.offsetHeight;
        end = performance.now();
    });
    watch.observe(screen, {subtree: true, childList: true, attributeFilter: ["class"]});
    const start = performance.now();
    key.click();
    do await new Promise((done) => setTimeout(done, 100));
    while (!(performance.now() - end > 400));
    watch.disconnect();
    return end - start;
}"""


def steps(tab):
    """Each kind of tap, and its milliseconds."""

    def tap(label, css="button"):
        return tab.js(_TAP, css, label)

    tap("Incontro 1")
    tab.tap("Dadi e altre opzioni")
    tab.choose("Dadi", TRACKED)
    tab.see("Tocca a", ".nos-ask")
    for number in range(REPEATS):
        yield "open a combatant", tap(f"Apri {('Ada', 'Tancredi')[number % 2]}")
        yield "wound", tap("1", ".nos-fighter-card .nos-key-face")
        yield "next round", tap("Prossimo round")
    tab.choose("Dadi", "veri, con la guida")
    tab.see("Che cosa fa", ".nos-ask")
    for _ in range(3 * REPEATS):
        yield "guided step", tap("", ".nos-prompt .nos-keypad button")


@click.command()
@click.option("--site", type=Path, help="A site that is already built.")
def main(site):
    times = {}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        if not site:
            build(site := Path(folder) / "libro", only=["strumenti/tavolo.ipynb"])
        with serving(site.resolve()) as url, engines.chromium(playwright) as browser:
            tab = ChromiumTab(browser.new_page(viewport={"width": 390, "height": 844}))
            tab.goto(f"{url}strumenti/tavolo.html")
            tab.live()
            for kind, ms in steps(tab):
                times.setdefault(kind, []).append(ms)
    for kind, taken in times.items():
        print(f"{kind:18} median {median(taken):6.1f} ms, fastest {min(taken):6.1f} ms")


if __name__ == "__main__":
    main()
