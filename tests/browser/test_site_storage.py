"""The browser's storage, on a toy book: reloads, two tabs, a lost database, a full one."""

import re

from tests.browser import engines
from tests.browser.faults import LOSE_DATABASE
from tests.browser.site_toy import BENCH_PAGE, open_bench, press
from tests.browser.tabs import ChromiumTab

NOTED = "() => Object.keys(localStorage).filter(name => name.startsWith('nos:'))"
SLOW_WRITES = """() => {
    const {put} = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (row) {
        const again = () => { this.count().onsuccess = again; window.writing = true };
        put.call(this, row).onsuccess = again;
    };
}"""


def reload(tab):
    tab.reload()
    tab.live()


def test_saves_outlive_a_reload_and_another_tab_follows_them(chromium, page, toy):
    open_bench(chromium, toy)
    press(chromium, "Scrivi", "salvato 3", Chiave="k1", Testo="uno")
    chromium.see("Il browser non si impegna a conservare i salvataggi", "#nos-notices")
    press(chromium, "Scrivi", "salvato 4", Chiave="k2", Testo="però")
    reload(chromium)
    press(chromium, "Leggi", "letto però k1 k2", Chiave="k2")

    with page.expect_popup() as popup:
        page.evaluate("void open(location.href)")
    other = ChromiumTab(popup.value)
    other.live()
    press(chromium, "Segui", "seguo", Chiave="k1")
    press(other, "Scrivi", "salvato 5", Chiave="k1", Testo="altro")
    chromium.see("letto altro k1 k2", ".out")
    press(other, "Scarta", "scartato", Chiave="k2")
    chromium.see(re.compile("^letto altro k1$"), ".out")
    reload(chromium)
    press(chromium, "Leggi", "letto altro k1", Chiave="k1")


def test_changes_made_without_the_database_reach_it_after_a_reload(chromium, toy):
    open_bench(chromium, toy)
    press(chromium, "Scrivi", "salvato 3", Chiave="k1", Testo="uno")
    chromium.until(f"() => !({NOTED})().length")
    chromium.js(LOSE_DATABASE)
    press(chromium, "Scrivi", "salvato 5", Testo="nuovo")
    press(chromium, "Scarta", "scartato")
    press(chromium, "Scrivi", "salvato 3", Chiave="k2", Testo="due")
    press(chromium, "Riempi", ".*ha interrotto l'accesso.*")  # too large to be noted
    chromium.tap("eco")
    chromium.see("Eco", "h1")
    chromium.back()
    chromium.see("Banco", "h1")
    chromium.live()
    press(chromium, "Leggi", "letto [0-9a-f]{20} k2", Chiave="k2")  # unsaved, but still in sight
    assert chromium.js(NOTED)

    reload(chromium)
    chromium.until(f"() => !({NOTED})().length")
    reload(chromium)
    press(chromium, "Leggi", "letto due k2", Chiave="k2")


def test_leaving_in_the_middle_of_a_save_does_not_lock_the_next_page_out(toy):
    """WebKit freezes a page for the Back button, with any transaction that it has open."""
    with engines.tab("webkit") as tab:
        open_bench(tab, toy)
        tab.js(SLOW_WRITES)
        press(tab, "Scrivi", "salvato 3", Testo="uno")
        tab.until("() => window.writing")
        tab.goto(f"{toy.url}{BENCH_PAGE}?dopo")
        tab.see("pronto", ".out")
        tab.live()
        press(tab, "Leggi", "letto uno k")


def test_saves_that_cannot_be_read_do_not_pass_for_none(chromium, page, toy):
    open_bench(chromium, toy)
    press(chromium, "Scrivi", "salvato 3", Testo="uno")
    page.add_init_script(f"if (location.search) ({LOSE_DATABASE})()")
    chromium.goto(f"{toy.url}{BENCH_PAGE}?guasto")
    chromium.see("Non riesco a leggere ciò che hai salvato")
    page.wait_for_selector(".out", state="attached")
    assert not chromium.texts(".out")
    chromium.tap("Continua senza salvare")
    chromium.live()
    press(chromium, "Scrivi", "Non riesco a salvare.*", Testo="due")
    open_bench(chromium, toy)
    press(chromium, "Leggi", "letto uno k")


def test_full_storage_is_reported_and_the_last_save_stays(chromium, page, toy):
    quota = {"origin": toy.url.removesuffix("/libro/"), "quotaSize": 500_000}
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    open_bench(chromium, toy)
    press(chromium, "Scrivi", "salvato 3", Testo="uno")
    press(chromium, "Riempi", ".*lo spazio .* è finito.*")
    reload(chromium)
    press(chromium, "Leggi", "letto uno k")
