"""A phone in each engine: with no signal, a lost database, or an earlier release's saves."""

import json
import re
from pathlib import Path

from nos_widgets import backup
from tests.browser.faults import LOSE_DATABASE
from tests.browser.site_fixture import Host
from tests.browser.test_site_search import landed, search

SAMPLES = Path(__file__).parents[1] / "samples/store"
_FILL_DATABASE = """(rows) => new Promise((done) => {
    const request = indexedDB.open("nos:/libro/", 1);
    request.onupgradeneeded = () => {
        const table = request.result.createObjectStore("texts", {keyPath: "key"});
        for (const row of rows) table.put(row);
    };
    request.onsuccess = () => done(request.result.close());
})"""
_INSTALLED = """Object.assign(navigator, {
    standalone: true,
    canShare: () => true,
    share: async ({files: [file]}) => { window.shared = [file.name, await file.text()] },
})"""


def open_tool(tab, title):
    search(tab, title)
    tab.see(title, "h1")
    tab.live()


def play(tab, steps):
    for step in steps:
        tab.tap(css=".nos-keypad button")
        tab.see(f"Passo {step}, salvato", ".nos-save-status")
    return tab.texts(".nos-ask, .nos-board, .nos-log-view")


def test_offline_a_rule_is_found_an_attack_rolled_and_no_step_lost(tab, site_dir, complaints):
    with Host(site_dir).running() as host:
        tab.goto(host.url + "appendici/crediti.html")
        tab.see("funziona anche senza rete", "#nos-notices")
        host.cut_off()
        tab.reload()

        search(tab, "morale")
        landed(tab, "N17")

        open_tool(tab, "Prova un attacco")
        tab.tap("Tira")
        tab.see(re.compile(r"d20 \d+.* contro CA \d+"), ".nos-roller ~ .nos-view")

        open_tool(tab, "Il tavolo del master")
        tab.choose("Dadi", "veri, con la guida")
        tab.see("Passo 1, salvato")
        tab.tap("Incontro 1")
        tab.see("Passo 2, salvato")
        before = play(tab, [3])
        tab.js(LOSE_DATABASE)
        after = play(tab, [4, 5])
        assert len(after) == 3
        assert after != before
        tab.reload()
        tab.live()
        tab.see("Passo 5, salvato")
        assert tab.texts(".nos-ask, .nos-board, .nos-log-view") == after
        play(tab, [6])
        tab.goto("about:blank")
    complaints[:] = [said for said in complaints if "ERR_EMPTY_RESPONSE" not in said]


def test_what_the_first_release_stored_opens_and_goes_into_a_backup(chromium, page, site_url):
    rows = json.loads((SAMPLES / "indexeddb-1.json").read_text("utf-8"))
    chromium.goto(site_url + "404.html")
    chromium.js(_FILL_DATABASE, rows)
    chromium.goto(site_url + "strumenti/archivio.html")
    chromium.live()
    chromium.see("Scontri (2), Il mio elenco, Regole della casa")
    with page.expect_download() as download:
        chromium.tap("Scarica una copia di tutto")
    ours, theirs = (
        {(each.key, each.text) for each in backup.read_backup(file.read_bytes())}
        for file in (download.value.path(), SAMPLES / "archivio-1.json")
    )
    assert ours == theirs

    open_tool(chromium, "Il tavolo del master")
    chromium.see("Tancredi", ".nos-ask")
    chromium.see("Passo 5, salvato")
    open_tool(chromium, "Assistente per la chat")
    chromium.see("Malcom", ".nos-live")


def test_an_evening_in_format_1_opens_with_the_step_that_was_only_noted(tab, site_url):
    sample = json.loads((SAMPLES / "browser-1.json").read_text("utf-8"))
    tab.goto(site_url + "404.html")
    tab.js(_FILL_DATABASE, sample["indexedDB"])
    tab.js("(entries) => { Object.assign(localStorage, entries) }", sample["localStorage"])
    tab.goto(site_url + "strumenti/tavolo.html")
    tab.live()
    tab.see("Tancredi perde 1 PF")
    tab.tap("Annulla")
    tab.see("Passo 3, salvato")
    tab.replaced(tab.reload)
    tab.live()
    tab.see("Passo 3, salvato")


def test_an_installed_iphone_app_shares_its_files_and_takes_a_pasted_link(chromium, page, site_url):
    page.add_init_script(_INSTALLED)
    chromium.goto(site_url + "strumenti/archivio.html")
    chromium.live()
    chromium.tap("Scarica una copia di tutto")
    name, text = chromium.until("() => window.shared")
    assert name.startswith("archivio-") and backup.read_backup(text.encode()) == []

    chromium.fill("Link ricevuto", "ciao")
    chromium.tap("Apri il link")
    chromium.see("Qui non vedo un link del libro")
    data = json.loads((SAMPLES / "link-1.json").read_text("utf-8"))["attacco"].partition("#")[2]
    message = f"Guarda: https://example.org/altro/strumenti/attacco.html#{data}."
    page.get_by_label("Link ricevuto").fill(message)
    chromium.replaced(lambda: chromium.tap("Apri il link"))
    chromium.see("Dal link: l'attacco di Eva contro Goblin")
    assert page.url.startswith(site_url)
