"""The site's Python, on a toy book: its start, its life across pages, files, and its failures."""

import re
import threading

import pytest
from playwright.sync_api import expect

from tests.browser.site_fixture import wait_live
from tests.browser.site_toy import BENCH_PAGE, open_bench, press


def test_python_outlives_a_page_but_its_tasks_do_not(chromium, page, known_toy):
    open_bench(chromium, known_toy)
    chromium.snapshot_tried()  # its worker is not the page's
    workers = []
    page.on("worker", lambda worker: workers.append(worker.url))
    press(chromium, "Dove", "emscripten site d12")
    press(chromium, "Conta", r"passo \d\d+")
    press(chromium, "Ferma", "fermo")
    press(chromium, "Conta", "passo.*")
    words = page.get_by_label("Parola")

    page.get_by_role("link", name="eco", exact=True).click()
    expect(page).to_have_url(f"{known_toy.url}nos/morale.html#n17")
    wait_live(page)
    words.nth(1).fill("secondo")
    expect(page.locator(".nos-live").nth(1)).to_contain_text("SECONDO")
    expect(page.locator(".nos-live").nth(0)).not_to_contain_text("SECONDO")
    ids = page.locator("[id]").evaluate_all("all => all.map(each => each.id)")
    assert len(ids) == len(set(ids))

    page.go_back()
    expect(page.locator("h1")).to_contain_text("Banco")
    wait_live(page)
    press(chromium, "Resti", "compiti 0")
    assert not [address for address in workers if address.endswith("/worker.js")]


def test_a_reload_restores_a_snapshot_that_rolls_new_dice_and_can_still_import(tab, toy):
    open_bench(tab, toy)
    press(tab, "Caso", "caso .* False")  # only a snapshot has the whole book imported
    tab.until("() => document.documentElement.dataset.snapshot === 'true'")
    rolls = set()
    for _ in range(2):
        tab.reload()
        tab.live()
        rolls.add(press(tab, "Caso", "caso .* True").split()[1])
    assert len(rolls) == 2
    press(tab, "Foglio", "False abilità")
    press(tab, "Accenti", "Niccolò è già qui")
    press(tab, "Conta", r"passo \d\d+")


@pytest.mark.parametrize("spoilt", ["new Uint8Array(2 ** 25)", "whole.slice(0, 2 ** 20)"])
def test_a_spoilt_snapshot_gives_way_to_the_plain_start(chromium, toy, spoilt):
    open_bench(chromium, toy)
    chromium.until("() => document.documentElement.dataset.snapshot === 'true'")
    chromium.js(f"""async () => {{
        const cache = await caches.open((await caches.keys()).find(n => n.endsWith("snapshot")));
        const memory = (await cache.keys()).find(({{url}}) => url.includes("/memory?"));
        const whole = await (await cache.match(memory)).arrayBuffer();
        await cache.put(memory, new Response({spoilt}));
    }}""")
    chromium.reload()
    chromium.live()
    press(chromium, "Caso", "caso .* False")


def test_what_is_done_to_the_preview_is_kept(tab, toy):
    arrived = threading.Event()
    toy.reachable = lambda name: name != "python.pack" or arrived.wait(300)
    tab.goto(toy.url + BENCH_PAGE)
    tab.see("sto avviando Python")
    tab.see("pronto", ".out")
    tab.fill("Testo", "sette")
    tab.tap("Scrivi")
    tab.fill("Chiave", "k")
    arrived.set()
    tab.see("salvato 5", ".out")
    tab.live()
    tab.keys("2")  # the keyboard is still in the same field
    press(tab, "Leggi", "letto None k")


def test_an_endless_loop_can_be_stopped_and_loses_no_save(tab, known_toy):
    open_bench(tab, known_toy)
    tab.tap("Gira")
    tab.tap("Ferma Python")
    tab.see("fermato", ".out")
    press(tab, "Leggi", "letto prima del giro k")
    tab.tap("eco")
    tab.see("Eco", "h1")
    tab.back()
    tab.see("Banco", "h1")
    tab.live()
    tab.see("pronto", ".out")


def test_a_crash_in_background_work_is_told_and_loses_no_save(tab, known_toy, complaints):
    open_bench(tab, known_toy)
    tab.tap("Crolla")
    tab.see("si è fermato", ".nos-live-note")
    tab.replaced(tab.reload)
    tab.live()
    press(tab, "Leggi", "letto prima del crollo k")
    complaints.clear()


def test_what_is_made_only_on_demand_works_as_anywhere_else(chromium, page, toy):
    open_bench(chromium, toy)
    press(chromium, "Pigro", r"\(False, True, False\) best_stance: .* serve un Combatant.*")
    assert not toy.requests["icons.css"]
    chromium.tap("Vesti")
    expect(page.locator(".out")).to_have_css("width", "123px")
    expect(page.locator(".out")).to_have_css("color", "rgb(255, 0, 0)")
    expect(page.locator(".fa-check")).to_have_css("font-family", '"Font Awesome 5 Free"')
    assert page.locator(".widget-label:has(b)").inner_html() == "<b>Testo</b>via"


def test_a_tap_does_not_overtake_what_was_typed_while_python_was_busy(chromium, known_toy):
    open_bench(chromium, known_toy)
    chromium.tap("Aspetta")
    press(chromium, "Scrivi", "salvato 7", Testo="tredici")


def test_a_widget_knows_the_address_of_its_page(chromium, known_toy):
    chromium.goto(f"{known_toy.url}{BENCH_PAGE}?scheda=1#a=b%20c")
    chromium.live()
    press(chromium, "Indirizzo", re.escape(f"{known_toy.url}{BENCH_PAGE} a=b%20c"))
    chromium.js("() => { location.hash = 'a=d' }")
    press(chromium, "Indirizzo", ".* a=d")
    chromium.tap("Dimentica")
    chromium.until("() => !location.hash")
    press(chromium, "Indirizzo", r"\S*html")


def test_bytes_go_up_and_come_down(chromium, page, known_toy):
    open_bench(chromium, known_toy)
    data = bytes(range(256)) * 400
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Carica").click()
    chooser.value.set_files({"name": "a.bin", "mimeType": "application/x", "buffer": data})
    with page.expect_download() as download:
        page.get_by_role("link", name="Scarica", exact=True).click()
    assert download.value.path().read_bytes() == data[::-1]


def test_a_page_without_widgets_runs_no_python(chromium, page, toy):
    workers, asked = [], []
    page.on("worker", workers.append)
    page.on(
        "request", lambda request: request.resource_type == "script" and asked.append(request.url)
    )
    page.goto(toy.url)
    chromium.see("funziona anche senza rete")
    assert any(address.endswith("page.js") for address in asked)
    assert not workers
    assert not [address for address in asked if address.endswith("manager.js")]


@pytest.mark.parametrize("name", ["worker.js", "python.pack", "book.pack"])
def test_the_preview_stays_if_python_fails(page, toy, complaints, name):
    next(toy.site.rglob(name)).write_bytes(b"} spoilt")
    page.goto(toy.url + BENCH_PAGE)
    expect(page.locator(".nos-live-note")).to_contain_text("Python non è partito")
    expect(page.locator(".out")).to_have_text("pronto")
    expect(page.get_by_role("button", name="Dove")).to_be_disabled()
    page.close()
    complaints.clear()


def test_the_text_reads_without_javascript(browser, toy):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(toy.url + BENCH_PAGE)
        expect(page.get_by_text("nel testo: d12")).to_be_visible()
        assert "attiva JavaScript" in page.inner_text("article")
