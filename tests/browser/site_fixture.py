"""The built site for browser tests. `NOS_TEST_PAGES=nos/attacco.ipynb,...` builds only those."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

from nos_widgets import contents
from nos_widgets.hosts.site import preview
from nos_widgets.hosts.site.build import build

ONLY = [name for name in os.environ.get("NOS_TEST_PAGES", "").split(",") if name]
PAGES = [page for page in contents.PAGES if not ONLY or page.path in ONLY]
SUB_PATH = "libro"


def address(page: contents.Page) -> str:
    """Where a page is, from the site's root."""
    return f"{page.path.rpartition('.')[0]}.html"


@contextmanager
def serving(site: Path, handler: type[preview.Handler] = preview.Handler) -> Iterator[str]:
    """Serve a site under a sub-path, its folder's name. Gives its address, with a final slash."""
    with preview.Server(("127.0.0.1", 0), partial(handler, directory=str(site.parent))) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        finally:
            server.shutdown()


def wait_live(page: Page) -> None:
    """Wait until Python runs every widget of a site's page."""
    expect(page.locator(".nos-live").first).to_be_attached()
    starting = page.locator(".nos-live:is([data-state=loading], [data-state=preview])")
    expect(starting).to_have_count(0, timeout=90_000)
    expect(page.locator(".nos-live[data-state=failed]")).to_have_count(0)


@pytest.fixture(scope="session")
def site_dir(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The site, built once."""
    site = tmp_path_factory.mktemp("host") / SUB_PATH
    build(site, only=ONLY)
    return site


@pytest.fixture(scope="session")
def site_url(site_dir: Path) -> Iterator[str]:
    """The site's address, with a final slash."""
    with serving(site_dir) as url:
        yield url
