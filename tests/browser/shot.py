"""A picture of a page: `python -m tests.browser.shot strumenti/dadi.ipynb dadi.png --tap Tira`.

PAGE is a page of the book, which is built first, or an address. `--help` lists the options.
"""

import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import click

from nos_widgets.hosts.site.build import build
from tests.browser import engines
from tests.browser.site_fixture import serving

TALLEST = 3900


@click.command()
@click.argument("page")
@click.argument("picture", type=Path)
@click.option("--engine", type=click.Choice(engines.ENGINES), default="chromium")
@click.option("--wide", is_flag=True, help="1400 px, not 390.")
@click.option("--dark", is_flag=True)
@click.option("--full", is_flag=True, help=f"The whole page, up to {TALLEST} px.")
@click.option("--tap", "taps", multiple=True, help="Tap this first. Can be repeated.")
@click.option("--site", type=Path, help="A site that is already built.")
def main(page, picture, engine, wide, dark, full, taps, site):
    size = (1400, 900) if wide else engines.PHONE
    with ExitStack() as stack:
        url = page if "://" in page else _served(stack, page, site)
        tab = stack.enter_context(engines.tab(engine, size, dark))
        tab.goto(url)
        if tab.js("() => !!document.querySelector('.nos-live')"):
            tab.live()
        for name in taps:
            tab.tap(name)
            time.sleep(1)
        if full:
            tab.resize(size[0], min(TALLEST, tab.js("() => document.documentElement.scrollHeight")))
        time.sleep(1)
        tab.screenshot(picture)


def _served(stack, page, site):
    path, mark, anchor = page.partition("#")
    if not site:
        site = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "libro"
        build(site, only=[path])
    root = stack.enter_context(serving(site.resolve()))
    return f"{root}{path.rpartition('.')[0]}.html{mark}{anchor}"


if __name__ == "__main__":
    main()
