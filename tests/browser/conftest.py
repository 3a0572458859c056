"""Real browsers, a Chromium that may talk only to loopback first, and the hosts they visit."""

import os
import re
from contextlib import contextmanager
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import engines
from tests.browser.servers import entrance, running
from tests.browser.site_fixture import site_dir, site_url  # noqa: F401
from tests.browser.site_toy import editions, known_toy, toy  # noqa: F401
from tests.browser.tabs import ChromiumTab

OUTSIDE = re.compile(r"^https?://(?!127\.0\.0\.1[:/]|localhost[:/])")
LOOPBACK = re.compile(r"http://127\.0\.0\.1:")
PHONE = {"viewport": {"width": 390, "height": 844}, "locale": "it-IT"}
PATIENCE_MS = 90_000  # a wait, not a measure: speed belongs to the benchmarks
expect.set_options(timeout=PATIENCE_MS)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup():
    return (yield from _skipping_without_a_browser())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    return (yield from _skipping_without_a_browser())


def _skipping_without_a_browser():
    try:
        return (yield)
    except engines.MissingBrowser as missing:
        if os.getenv("CI"):
            raise
        pytest.skip(str(missing))


@pytest.fixture(scope="package")
def playwright():
    """No wider a scope: Playwright's event loop would still be running under the widgets' tests."""
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    with engines.chromium(playwright, engines.UNOPTIMISED, kind="CHROMIUM_SHELL") as launched:
        yield launched


@pytest.fixture
def complaints():
    """Console errors and calls to outside hosts. A test that expects some clears the list."""
    found = []
    yield found
    assert not found, "\n".join(found)


@pytest.fixture(scope="package")
def returning_reader(browser):
    """A profile that keeps the site's caches from test to test: Python starts four times sooner."""
    with browser.new_context(**PHONE) as made:
        yield made


@pytest.fixture
def context(request, browser, returning_reader, complaints):
    """A profile with nothing saved. For the toy book, which tests the caches, a new one."""
    if "toy" in request.fixturenames:
        request.getfixturevalue("toy")  # its server must outlive the pages that download from it
        with browser.new_context(**PHONE) as made, _watched(made, complaints):
            yield made
    else:
        with _emptied(returning_reader), _watched(returning_reader, complaints):
            yield returning_reader


@contextmanager
def _watched(context, complaints):
    def refuse(route):
        complaints.append(f"outside host: {route.request.url}")
        route.abort()

    context.set_default_timeout(PATIENCE_MS)
    with (
        context.route(OUTSIDE, refuse),
        _on(context, "console", lambda said: said.type == "error" and complaints.append(said.text)),
        _on(context, "weberror", lambda raised: complaints.append(str(raised.error))),
    ):
        yield


@contextmanager
def _emptied(context):
    """Afterwards its pages are closed, and all that they saved is gone."""
    visited = set()
    with _on(context, "request", lambda asked: visited.add(urljoin(asked.url, "/")[:-1])):
        yield
    blank = context.new_page()
    for page in context.pages[:-1]:
        page.close()
    devtools = context.new_cdp_session(blank)
    for origin in filter(LOOPBACK.match, visited):
        kinds = "cookies,indexeddb,local_storage"
        devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": kinds})
    blank.close()


@contextmanager
def _on(context, event, listener):
    context.on(event, listener)
    yield
    context.remove_listener(event, listener)


@pytest.fixture
def page(context):
    """A phone-sized page."""
    return context.new_page()


@pytest.fixture
def chromium(page):
    """The same page, as a `Tab`."""
    return ChromiumTab(page)


@pytest.fixture(params=engines.ENGINES)
def tab(request):
    """A phone-sized `Tab`: the test runs in each engine. `-k webkit` picks one."""
    if request.param == "chromium":
        yield request.getfixturevalue("chromium")
    else:
        with engines.tab(request.param) as opened:
            yield opened


@pytest.fixture(scope="session")
def voila_data(tmp_path_factory):
    """A link to the data folder of the `nos play` behind `voila_url`."""
    link = tmp_path_factory.mktemp("voila") / "dati"
    link.symlink_to(tmp_path_factory.mktemp("dati"))
    return link


@pytest.fixture(scope="session")
def voila_root(voila_data):
    """The address of the one `nos play` that all tests share. Its data may be another test's."""
    with running("play", data_dir=voila_data) as address:
        yield address


@pytest.fixture
def voila_url(request, voila_root, voila_data, tmp_path_factory):
    """Where `nos play`, with nothing saved, shows the book to the test's browser."""
    # An earlier test's kernel still reads its database, and would delete the journal of a new one
    # at the same path.
    voila_data.unlink()
    voila_data.symlink_to(tmp_path_factory.mktemp("dati"))
    if "tab" in request.fixturenames:
        request.getfixturevalue("tab").goto(entrance(voila_root))
    else:
        assert request.getfixturevalue("context").request.get(entrance(voila_root)).ok
    return f"{voila_root}voila/render/"
