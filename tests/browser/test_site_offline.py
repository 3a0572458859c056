"""The toy book without a signal, on a poor one, as an installed app, and in a new edition."""

import shutil

from playwright.sync_api import expect

from tests.browser import engines
from tests.browser.site_toy import open_bench, press

READY = "funziona anche senza rete"


def test_one_visit_is_enough_for_the_whole_book_offline(chromium, page, toy, complaints):
    page.goto(toy.url)
    expect(page.get_by_text(READY)).to_be_in_viewport()
    toy.cut_off()
    page.context.set_offline(True)
    open_bench(chromium, toy)
    press(chromium, "Foglio", "False abilità")
    press(chromium, "Riempi", "salvato 6000000")
    # The page was still asking for its own address without the final slash when the line fell.
    complaints[:] = [each for each in complaints if "net::ERR_" not in each]


def test_the_address_without_its_final_slash_opens_offline(browser, toy):
    with browser.new_context() as context:  # routing requests would switch the HTTP cache off
        page = context.new_page()
        with page.expect_response(lambda got: got.url == toy.url and got.request.redirected_from):
            page.goto(toy.url)
        toy.cut_off()
        page.goto(toy.url.removesuffix("/"))
        expect(page.locator("h1")).to_contain_text("Inizio")


def test_the_runtime_is_downloaded_once(chromium, toy):
    open_bench(chromium, toy)
    chromium.see(READY)
    chromium.reload()
    chromium.live()
    heavy = [count for name, count in toy.requests.items() if name.endswith((".wasm", ".pack"))]
    assert heavy == [1] * 6


def test_a_broken_download_is_reported_and_goes_on_from_where_it_was(toy):
    """Firefox ends an install after 60 s, so the service worker must find nothing left to fetch."""
    late = []

    def reachable(name):
        late.extend([name] * (toy.requests["sw.js"] > 0))
        return True

    toy.reachable = lambda name: name != "python.pack"
    with engines.tab("firefox") as tab:
        tab.goto(toy.url)
        tab.see("non è ancora salvato per l’uso senza rete")
        toy.reachable = reachable
        tab.see(READY)
    assert toy.requests["book.pack"] == 1
    assert set(late) <= {"sw.js", "libro", ""}


def test_the_browser_offers_to_install_the_book(playwright, toy):
    with engines.chromium(playwright) as whole:
        page = whole.new_page()
        page.goto(toy.url + "nos/morale.html")
        devtools = page.context.new_cdp_session(page)
        manifest = devtools.send("Page.getAppManifest")
        obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], toy.url)
    assert {each["errorId"] for each in obstacles} <= {"in-incognito"}


def test_a_new_edition_replaces_the_old_one_whole_and_keeps_the_saves(
    chromium, page, toy, editions
):
    open_bench(chromium, toy)
    chromium.snapshot_tried()
    chromium.until("() => !!navigator.serviceWorker.controller")
    press(chromium, "Scrivi", "salvato 3", Testo="uno")
    shutil.copytree(editions[1], toy.site, dirs_exist_ok=True)
    shutil.copyfile(editions[0] / "nos/morale.html", toy.site / "nos/morale.html")
    outcome = page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing;
        return worker ? new Promise(end => worker.onstatechange = () => end(worker.state)) : "";
    }""")
    assert outcome == "redundant"  # half published, so refused
    open_bench(chromium, toy)
    chromium.see("nel testo: d12")
    press(chromium, "Dove", "emscripten site d12")

    shutil.copytree(editions[1], toy.site, dirs_exist_ok=True)
    open_bench(chromium, toy)
    chromium.see("nuova edizione")
    press(chromium, "Dove", "emscripten site d12")
    chromium.replaced(lambda: chromium.tap("Aprila"))
    chromium.live()
    chromium.see("nel testo: 2d6")
    press(chromium, "Dove", "emscripten site 2d6")
    press(chromium, "Leggi", "letto uno k")
    assert (toy.requests["python.pack"], toy.requests["book.pack"]) == (1, 2)
