"""From a slider's step to the redrawn figure, on the site: `python -m tests.benchmarks.figures`."""

import tempfile
from pathlib import Path
from statistics import median

import click
from playwright.sync_api import sync_playwright

from nos_widgets import contents
from nos_widgets.hosts.site.build import build
from tests.browser import engines
from tests.browser.site_fixture import address, serving, wait_live

CHAPTERS = [page for page in contents.PAGES if page.rules or page.path.endswith("creature.ipynb")]
# Timed in the page: each slider goes to and fro, and its figure is laid out.
_DRAG = """async () => {
    const times = {};
    for (const handle of document.querySelectorAll(".nos-figure-panel [role=slider]")) {
        const panel = handle.closest(".nos-panel"), slider = handle.closest(".nos-slider");
        const view = panel.querySelector(".widget-html-content:has(.nos-drawn)");
        const name = [panel.querySelector("b"), slider.querySelector("label")];
        const steps = (times[name.map((each) => each.textContent).join(", ")] = []);
        for (const key of Array(2).fill(["Left", "Left", "Right", "Right"]).flat()) {
            const start = performance.now();
            const redrawn = await new Promise((end) => {
                new MutationObserver((_, watch) => end(true, watch.disconnect()))
                    .observe(view, {childList: true});
                handle.dispatchEvent(new KeyboardEvent("keydown", {key: `Arrow${key}`}));
                setTimeout(end, 200);  // not every step changes the figure
            });
            view.offsetHeight;
            if (redrawn) steps.push(performance.now() - start);
            await new Promise((end) => setTimeout(end, 20));
        }
    }
    return times;
}"""


@click.command()
@click.option("--site", type=Path, help="A site that is already built.")
def main(site):
    steps = {}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        if not site:
            build(site := Path(folder) / "libro", only=[page.path for page in CHAPTERS])
        with serving(site.resolve()) as url, engines.chromium(playwright) as browser:
            page = browser.new_page(viewport={"width": 390, "height": 844})
            for chapter in CHAPTERS:
                page.goto(url + address(chapter))
                wait_live(page)
                steps |= page.evaluate(_DRAG)
    times = {name: median(ms) for name, ms in steps.items() if ms}
    print("Never redrawn within 200 ms:", sorted(steps.keys() - times.keys()))
    print(f"{len(times)} sliders, median {median(times.values()):.1f} ms. The slowest:")
    for name in sorted(times, key=times.get, reverse=True)[:5]:
        print(f"{times[name]:6.1f} ms  {name}")


if __name__ == "__main__":
    main()
