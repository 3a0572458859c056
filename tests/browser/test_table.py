"""The game master's table in Chromium, on a phone, in both hosts."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from nos_rules.nos.fight import SAVES
from tests.browser.site_fixture import wait_live

SAMPLES = Path(__file__).parents[1] / "samples"
PLACE = "key => key.getBoundingClientRect().top + scrollY"


class Phone:
    """The table's page. Each tap waits until its step is saved."""

    def __init__(self, page, url):
        self.page, self.url, self.step = page, url, 0

    def open(self):
        self.page.goto(self.url)
        if self.url.endswith(".html"):
            wait_live(self.page)
        expect(self.asked).to_be_visible()

    @property
    def asked(self):
        return self.page.locator(".nos-ask")

    def row(self, name):
        return self.page.locator(".nos-board tbody tr").filter(
            has=self.page.locator("th", has_text=re.compile(f"^{name}"))
        )

    def button(self, label):
        named = re.compile(rf"^\s*{re.escape(label)}\s*(\n|$|\()")  # an upload ends in "(0)"
        return self.page.locator(".nos-desk button:visible", has_text=named)

    def stepped(self, by=1):
        self.step += by
        expect(self.page.locator(".nos-save-status")).to_have_text(f"Passo {self.step}, salvato")

    def tap(self, *labels):
        for label in labels:
            self.button(str(label)).click()
            self.stepped(-1 if label == "Annulla" else 1)

    def choose(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(label=option)
        self.stepped()

    def upload(self, label, file):
        with self.page.expect_file_chooser() as chooser:
            self.button(label).click()
        chooser.value.set_files(file)


@pytest.fixture(params=["voila", "site"])
def phone(request, page):
    ending = {"voila": "ipynb", "site": "html"}[request.param]
    made = Phone(
        page, f"{request.getfixturevalue(f'{request.param}_url')}strumenti/tavolo.{ending}"
    )
    made.open()
    return made


def test_the_sample_party_routs_a_led_band_with_a_reload_midway(phone):
    page = phone.page
    phone.tap("Compagnia d'esempio", "Banda d'esempio")
    phone.choose("Dadi", "veri per tutti")
    phone.button("Sorpresa, reazione e Dialettica").click()
    page.get_by_label("Gli avversari", exact=True).select_option(label="con voci, luci o rumore")
    phone.tap("Tira la sorpresa", 15, 1, 1, 1, 1, 1)  # only the chief notices
    expect(phone.row("Goblin 1")).to_contain_text("sorpresa")
    phone.tap("Comincia lo scontro", 12, 12, 5, 5, 1, 1, 1, 1, 1, 1)

    # Round 1. Ada, Tancredi, Isotta and Lapo declare, then the chief.
    phone.tap("Goblin 1", "Goblin 2", "Goblin 3", "Aspetta", "Ada")
    phone.tap(15, 8, 15)
    expect(phone.asked).to_have_text("Danni di Tancredi: tira 1d12")

    phone.open()
    expect(phone.asked).to_have_text("Danni di Tancredi: tira 1d12")
    expect(phone.row("Goblin 1")).to_contain_text("−4/6")
    place = phone.button("Annulla").evaluate(PLACE)
    phone.tap("Annulla")  # a larger keypad comes back, and must not move the button
    assert phone.button("Annulla").evaluate(PLACE) == place
    phone.tap("Ripeti", 9, 15, 6)
    expect(phone.asked).to_contain_text("morale per Capo goblin, Goblin 4 e Goblin 5")
    phone.tap("Tira il morale", 9, 10, 10)  # his CAR 15 gives them all a morale of 9
    expect(phone.row("Goblin 5")).to_contain_text("in fuga")
    phone.tap("Avanti", 18, "Sacrifica scudo")  # Lapo waits, and the chief strikes
    expect(phone.row("Ada")).to_contain_text(re.compile(r"20/20\s*14"))

    # Round 2. Left alone, the chief runs.
    phone.tap("Aspetta", "Aspetta", "Aspetta", "Aspetta", "Fuga", "Tutto il round")
    expect(phone.asked).to_have_text("Vince la compagnia.")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    phone.button("Salvataggi e registro").click()
    phone.button("Scarica il registro").click()
    with page.expect_download() as download:
        page.locator("a.nos-download").click()
    assert "Ada deflette con scudo" in download.value.path().read_text(encoding="utf-8")


def test_a_party_from_excel_and_eight_goblins_outlive_their_tab(phone, context):
    text = (SAMPLES / "compagnia.csv").read_text(encoding="utf-8")
    saved = text.replace(",", ";").replace("\n", "\r\n").encode("cp1252")
    phone.upload("Carica la compagnia", {"name": "c.csv", "mimeType": "text/csv", "buffer": saved})
    phone.stepped()
    phone.page.get_by_label("Quanti", exact=True).fill("8")
    phone.tap("Aggiungi")
    phone.choose("Dadi", "veri per la compagnia")
    phone.tap("Comincia lo scontro", 7)
    phone.page.close()

    phone.page = context.new_page()
    phone.open()
    expect(phone.asked).to_have_text("Iniziativa di Niccolò: tira 1d12")
    expect(phone.page.locator(".nos-board tbody tr")).to_have_count(13)

    phone.button("Salvataggi e registro").click()
    phone.button("Scarica lo scontro").click()
    with phone.page.expect_download() as download:
        phone.page.locator("a.nos-download").click()
    assert SAVES.read(download.value.path()).state["Brunilde"].initiative == 7
    phone.upload("Apri un file", SAMPLES / "scontro-nos-1.json")
    expect(phone.asked).to_have_text("Capo goblin colpisce Ada. Ada deflette?")
