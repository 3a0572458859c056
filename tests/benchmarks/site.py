"""The site as a reader meets it, beside the last release's: `python -m tests.benchmarks.site`.

Both are built, unless `--site` and `--baseline` name built ones, and they are visited in turns.
"""
# ruff: noqa: E501

import gzip
import tempfile
import time
from collections import defaultdict
from functools import cache
from pathlib import Path
from statistics import median

import click
from playwright.sync_api import Browser, Page, sync_playwright

from nos_widgets import contents
from nos_widgets.hosts.site import preview
from nos_widgets.hosts.site.build import build
from tests.benchmarks.released import RELEASED, build_site
from tests.browser import engines
from tests.browser.site_fixture import address, serving

PLAYGROUND = "strumenti/attacco.html"
ROWS = {  # each with its unit and its aim
    "first visit, to a live widget": ("ms", "1.4 times"),
    "first visit, to its preview": ("ms", "1000 ms"),
    "first visit, downloaded by then": ("kB", ""),
    "first visit, the whole book": ("kB", ""),
    "reload, to a live widget": ("ms", "1.4 times"),
    "reload, downloaded": ("kB", "0 kB"),
    "further page, median": ("ms", "1000 ms"),
    "further page, slowest": ("ms", "1000 ms"),
    "control to result, median": ("ms", "50 ms"),
    "control to result, 95th percentile": ("ms", "50 ms"),
    "heaviest chapter's HTML": ("kB", "150 kB"),
}

# Times are taken in the page, so that driving the browser adds nothing to them.
_WATCH = """
window.reached = {};
new MutationObserver(() => {
    const states = [...document.querySelectorAll(".nos-live")].map(e => e.dataset.state);
    if (states.length && !states.includes("loading")) reached.preview ??= performance.now();
    if (states.length && states.every(state => state === "live")) reached.live ??= performance.now();
}).observe(document, {subtree: true, attributeFilter: ["data-state"]});
"""
_FOLLOW = """url => {
    window.reached = {};
    const link = Object.assign(document.createElement("a"), {href: url});
    const start = performance.now();
    document.querySelector("article").appendChild(link).click();
    return start;
}"""
_RESPOND = """async () => {
    const buttons = document.querySelectorAll(".nos-live .widget-toggle-buttons button");
    const result = document.querySelector(".widget-html-content:has(.nos-figures)");
    const times = [];
    for (let turn = 1; turn <= 60; turn++) {
        const start = performance.now();
        await new Promise(end => {
            new MutationObserver((_, watch) => end(watch.disconnect())).observe(result, {childList: true});
            buttons[turn % 3].click();
        });
        result.offsetHeight;  // lays it out
        times.push(performance.now() - start);
        await new Promise(end => setTimeout(end, 50));
    }
    return times;
}"""


@cache
def gzipped(path: Path) -> float:
    """The kB that a host that compresses would send for a file."""
    return len(gzip.compress(path.read_bytes(), 6)) / 1000


def reached(page: Page) -> dict[str, float]:
    """When the page had all its previews, and when all its widgets were live."""
    page.wait_for_function("reached.live", polling=100)
    return dict(page.evaluate("reached"))


def visit(browser: Browser, site: Path, thorough: bool) -> dict[str, float]:
    """A first visit and three reloads; if `thorough`, the other pages too."""
    served: list[Path] = []

    class Recording(preview.Handler):
        def copyfile(self, source, outputfile):
            served.append(Path(source.name))
            super().copyfile(source, outputfile)

    with serving(site, Recording) as url, browser.new_context() as context:
        context.set_default_timeout(300_000)
        page = context.new_page()
        page.add_init_script(_WATCH)
        page.goto(url + PLAYGROUND)
        first = reached(page)
        found = {
            "first visit, to a live widget": first["live"],
            "first visit, to its preview": first["preview"],
            "first visit, downloaded by then": sum(map(gzipped, filter(_is_runtime, served))),
        }
        page.wait_for_selector("html[data-offline=ready]")
        page.wait_for_selector("html[data-snapshot=true]")
        found["first visit, the whole book"] = sum(map(gzipped, served))
        served.clear()
        found["reload, to a live widget"] = median(reloaded(page) for _ in range(3))
        checks = "sw.js", "edition.json"  # for a new edition, and a few bytes if there is none
        found["reload, downloaded"] = sum(gzipped(p) for p in served if p.name not in checks)
        return found | (in_use(page, site, url) if thorough else {})


def _is_runtime(path: Path) -> bool:
    """Leaves out the pages, which start to arrive for offline use as soon as Python is up."""
    return path.suffix in (".js", ".css", ".pack", ".wasm")


def reloaded(page: Page) -> float:
    time.sleep(1)  # the browser is still optimising the last start's code
    page.reload()
    return reached(page)["live"]


def in_use(page: Page, site: Path, url: str) -> dict[str, float]:
    response = sorted(page.evaluate(_RESPOND))
    pages = [site / address(each) for each in contents.PAGES if each.path.endswith(".ipynb")]
    pages = [path for path in pages if path.exists()]
    further = []
    for path in pages:
        if path != site / PLAYGROUND and b'class="nos-live' in path.read_bytes():
            start = page.evaluate(_FOLLOW, url + path.relative_to(site).as_posix())
            further.append(reached(page)["live"] - start)
    return {
        "further page, median": median(further),
        "further page, slowest": max(further),
        "control to result, median": median(response),
        "control to result, 95th percentile": response[56],
        "heaviest chapter's HTML": max(path.stat().st_size for path in pages) / 1000,
    }


@click.command()
@click.option("--site", type=Path)
@click.option("--baseline", type=Path)
@click.option("--visits", default=5)
def main(site: Path | None, baseline: Path | None, visits: int) -> None:
    with tempfile.TemporaryDirectory() as old, tempfile.TemporaryDirectory() as new:
        if not site:
            build(site := Path(new) / "libro")
        sites = (baseline or build_site(Path(old))).resolve(), site.resolve()
        figures = defaultdict(list)
        with sync_playwright() as playwright, engines.chromium(playwright) as browser:
            for turn in range(visits):
                for each in sites:
                    for row, value in visit(browser, each, thorough=turn == 0).items():
                        figures[row, each].append(value)
    print(f"{'':<38}{RELEASED:>11}{'now':>11}{'ratio':>8}{'at most':>12}")
    for row, (unit, aim) in ROWS.items():
        then, now = (median(figures[row, each]) for each in sites)
        ratio = f"{now / then:.2f}" if then else ""
        print(f"{row:<38}{then:>8.0f} {unit}{now:>8.0f} {unit}{ratio:>8}{aim:>12}")


if __name__ == "__main__":
    main()
