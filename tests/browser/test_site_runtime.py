"""The site's runtime, on a toy book: Python, storage, files, failures, offline and new editions."""

import re
import shutil
from collections import Counter

import pytest
from playwright.sync_api import expect

from nos_widgets.hosts.site import preview
from nos_widgets.hosts.site.build import build
from tests.browser.servers import running
from tests.browser.site_fixture import serving, wait_live
from tests.browser.site_toy import write_book

BENCH = "nos/prove.html"


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    """The toy book as printed, and with a house rule."""
    root = tmp_path_factory.mktemp("toy")
    pages = write_book(root / "book")
    (root / "casa.toml").write_text('[nos]\ndado_reazione = "2d6"\n', encoding="utf-8")
    build(root / "first", book=root / "book", only=pages)
    build(root / "second", book=root / "book", only=pages, rules=root / "casa.toml")
    return root / "first", root / "second"


@pytest.fixture
def requests():
    return Counter()


@pytest.fixture
def published(editions, tmp_path):
    return shutil.copytree(editions[0], tmp_path / "libro")


@pytest.fixture
def url(published, requests):
    class Counting(preview.Handler):
        def do_GET(self):
            requests[self.path.rpartition("/")[2]] += 1
            del self.headers["If-Modified-Since"]  # two editions can be copied in one second
            super().do_GET()

    with serving(published, Counting) as address:
        yield address


def bench(context, url):
    page = context.new_page()
    page.goto(url + BENCH)
    wait_live(page)
    return page


def press(page, button, answer, **fields):
    for label, text in fields.items():
        page.get_by_label(label).fill(text)
    page.get_by_role("button", name=button).click()
    expect(page.locator(".out .widget-html-content")).to_have_text(answer)
    return page.inner_text(".out")


def wait_offline(page):
    expect(page.get_by_text("funziona anche senza rete")).to_be_visible()


def test_python_outlives_a_page_but_its_tasks_do_not(context, url):
    page = bench(context, url)
    workers = []
    page.on("worker", lambda worker: workers.append(worker.url))
    press(page, "Dove", "emscripten site d12")
    press(page, "Conta", re.compile(r"passo \d\d"))
    press(page, "Ferma", "fermo")
    press(page, "Conta", re.compile("passo"))
    words = page.get_by_label("Parola")

    page.get_by_role("link", name="eco", exact=True).click()
    expect(page).to_have_url(f"{url}nos/morale.html#n17")
    wait_live(page)
    words.nth(1).fill("secondo")
    expect(page.locator(".nos-live").nth(1)).to_contain_text("SECONDO")
    expect(page.locator(".nos-live").nth(0)).not_to_contain_text("SECONDO")
    ids = page.locator("[id]").evaluate_all("all => all.map(each => each.id)")
    assert len(ids) == len(set(ids))

    page.go_back()
    expect(page.locator("h1")).to_contain_text("Banco")
    wait_live(page)
    press(page, "Resti", "compiti 0")
    assert not [address for address in workers if address.endswith("/worker.js")]


def test_bytes_go_up_and_come_down(context, url):
    page, data = bench(context, url), bytes(range(256)) * 400
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Carica").click()
    chooser.value.set_files({"name": "a.bin", "mimeType": "application/x", "buffer": data})
    with page.expect_download() as download:
        page.get_by_role("link", name="Scarica", exact=True).click()
    assert download.value.path().read_bytes() == data[::-1]


def test_saves_outlive_a_reload_and_tabs_do_not_spoil_each_other(context, url):
    page = bench(context, url)
    tab = press(page, "Scheda", re.compile(r"scheda [a-z0-9]+$"))
    press(page, "Scrivi", "salvato 3", Chiave="k1", Testo="uno")
    press(page, "Scrivi", "salvato 4", Chiave="k2", Testo="però")
    page.reload()
    wait_live(page)
    press(page, "Scheda", tab)
    press(page, "Leggi", "letto però k2 k1", Chiave="k2")

    with page.expect_popup() as popup:  # like a duplicated tab, it gets a copy of sessionStorage
        page.evaluate("void open(location.href)")
    other = popup.value
    wait_live(other)
    assert press(other, "Scheda", re.compile("scheda")) != tab
    press(other, "Scrivi", "salvato 5", Chiave="k1", Testo="altro")
    press(page, "Scarta", "scartato", Chiave="k1", Testo="uno")
    press(page, "Scarta", "scartato", Chiave="k2", Testo="però")
    page.reload()
    wait_live(page)
    press(page, "Leggi", "letto altro k1", Chiave="k1")


def test_full_storage_is_reported_and_the_last_save_stays(context, url):
    page = context.new_page()
    origin = url.removesuffix("/libro/")
    quota = {"origin": origin, "quotaSize": 500_000}
    context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    page.goto(url + BENCH)
    wait_live(page)
    press(page, "Scrivi", "salvato 3", Testo="uno")
    press(page, "Riempi", re.compile("lo spazio .* è finito"))
    press(page, "Leggi", "letto uno k")


def test_a_page_without_widgets_runs_no_python(context, url):
    page, asked = context.new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(url)
    wait_offline(page)
    assert any(address.endswith("page.js") for address in asked)
    assert not [a for a in asked if re.search(r"(manager|/worker)\.js|\.wasm|\.pack", a)]


def test_one_visit_is_enough_for_the_whole_book_offline(context, url, published):
    page = context.new_page()
    page.goto(url)
    wait_offline(page)
    shutil.rmtree(published)
    context.set_offline(True)
    page.goto(url + BENCH)
    wait_live(page)
    press(page, "Foglio", "False abilità")
    press(page, "Riempi", "salvato 2000000")


def test_the_runtime_is_downloaded_once(context, url, requests):
    page = bench(context, url)
    wait_offline(page)
    page.reload()
    wait_live(page)
    heavy = {name: count for name, count in requests.items() if name.endswith((".wasm", ".pack"))}
    assert list(heavy.values()) == [1, 1, 1, 1]


def test_a_new_edition_replaces_the_old_one_whole(context, url, editions, published, requests):
    page = bench(context, url)
    wait_offline(page)
    shutil.copytree(editions[1], published, dirs_exist_ok=True)
    shutil.copyfile(editions[0] / "nos/morale.html", published / "nos/morale.html")
    outcome = page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing;
        return worker ? new Promise(end => worker.onstatechange = () => end(worker.state)) : "";
    }""")
    assert outcome == "redundant"  # half published, so refused
    page.reload()
    wait_live(page)
    expect(page.locator("pre.nos-output")).to_have_text("nel testo: d12")
    press(page, "Dove", "emscripten site d12")

    shutil.copytree(editions[1], published, dirs_exist_ok=True)
    page.reload()
    expect(page.get_by_text("nuova edizione")).to_be_visible()
    with page.expect_navigation():
        page.get_by_role("button", name="Aprila").click()
    wait_live(page)
    expect(page.locator("pre.nos-output")).to_have_text("nel testo: 2d6")
    press(page, "Dove", "emscripten site 2d6")
    assert (requests["pyodide.asm.wasm"], requests["book.pack"]) == (1, 2)


@pytest.mark.parametrize("name", ["worker.js", "pyodide.asm.wasm", "book.pack"])
def test_the_preview_stays_if_python_fails(context, url, published, complaints, name):
    next(published.rglob(name)).write_bytes(b"} spoilt")
    page = context.new_page()
    page.goto(url + BENCH)
    expect(page.locator(".nos-live-note")).to_contain_text("Python non è partito")
    expect(page.locator(".out")).to_have_text("pronto")
    expect(page.get_by_role("button", name="Dove")).to_be_disabled()
    page.close()
    complaints.clear()


def test_the_preview_comes_before_python(browser, url):
    with browser.new_context(service_workers="block") as context:
        context.route("**/*.wasm", lambda _: None)  # never answered
        page = context.new_page()
        page.goto(url + BENCH)
        expect(page.get_by_text("sto avviando Python")).to_be_visible()
        expect(page.locator(".out")).to_have_text("pronto")
        context.unroute_all(behavior="ignoreErrors")


def test_the_command_serves_what_it_builds(page, tmp_path):
    arguments = "site", tmp_path / "sito", "--serve", "--only", "manuale/pubblicare.md"
    with running(*arguments, data_dir=tmp_path) as address:
        page.goto(f"{address}manuale/pubblicare.html")
        expect(page.locator("h1")).to_contain_text("Pubblicare il sito")
        page.close()


def test_the_text_reads_without_javascript(browser, url):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(url + BENCH)
        expect(page.locator("pre.nos-output")).to_be_visible()
        assert "attiva JavaScript" in page.inner_text("article")
