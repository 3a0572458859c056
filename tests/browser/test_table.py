"""The game master's table in Chromium, on a phone, in both hosts."""

import json
import re
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from nos_rules import nos
from tests.browser import engines
from tests.browser.site_fixture import wait_live

SAMPLES = Path(__file__).parents[1] / "samples"
MARK_OLD = "keys => keys.forEach(key => key.dataset.old = '')"
PLACE = "key => key.getBoundingClientRect().top + scrollY"
# From the question's first line to the board's last.
HEIGHT = """() => {
    const boxes = [...document.querySelectorAll(".nos-prompt, .nos-board")]
        .map((each) => each.getBoundingClientRect());
    return Math.max(...boxes.map((box) => box.bottom)) - boxes[0].top;
}"""
SCREEN = 664 - 48  # what Safari leaves of a 390 × 844 phone, less the site's header


class Phone:
    """The table's page. Each tap waits until its step is saved."""

    def __init__(self, page, url):
        self.page, self.url, self.step = page, url, 0

    def open(self):
        self.page.goto(self.url)
        if self.url.endswith(".html"):
            wait_live(self.page)
        expect(self.asked).to_be_visible()
        return self

    @property
    def asked(self):
        return self.page.locator(".nos-ask")

    def row(self, name):
        return self.page.locator(".nos-fighter").filter(has=self.page.get_by_text(name, exact=True))

    def button(self, label):
        named = re.compile(rf"^\s*{re.escape(label)}\s*(\n|$|\()")  # an upload ends in "(0)"
        if label.isdigit():  # a face of the die, whatever total its key shows
            named = re.compile(rf"^\s*{label}\s*$|\({label}\)")
        return self.page.locator(".nos-encounter button:visible", has_text=named).first

    def stepped(self, by=1):
        self.step += by
        expect(self.page.locator(".nos-save-status")).to_have_text(f"Passo {self.step}, salvato")

    @contextmanager
    def stepping(self, by=1):
        """The status comes first, while the last question's keys, now dead, are still on show."""
        self.page.locator(".nos-prompt .nos-keypad button:visible").evaluate_all(MARK_OLD)
        yield
        self.stepped(by)
        expect(self.page.locator("button[data-old]:visible")).to_have_count(0)

    def tap(self, *labels):
        for label in labels:
            with self.stepping(-1 if label == "Annulla" else 1):
                self.button(str(label)).click()

    def play(self, *labels):
        """Taps during the rounds, when all that matters must fit one screen."""
        for label in labels:
            self.tap(label)
            self.page.wait_for_function(f"({HEIGHT})() <= {SCREEN}", timeout=15_000)

    def choose(self, label, option):
        with self.stepping():
            self.page.get_by_label(label, exact=True).select_option(label=option)

    def upload(self, label, file):
        with self.page.expect_file_chooser() as chooser:
            self.button(label).click()
        chooser.value.set_files(file)

    def download(self, label):
        with self.page.expect_download() as download:
            self.button(label).click()
        return download.value.path()


@pytest.fixture(params=["voila", "site"])
def phone(request, page):
    ending = {"voila": "ipynb", "site": "html"}[request.param]
    root = request.getfixturevalue(f"{request.param}_url")
    return Phone(page, f"{root}strumenti/tavolo.{ending}").open()


def test_the_sample_party_routs_a_led_band_with_a_reload_midway(phone):
    page = phone.page
    phone.choose("Dadi", "veri, con la guida")
    page.get_by_label("Tira prima sorpresa e reazione").check()
    phone.tap("Incontro 1", "Prossimo incontro", "Banda d'esempio")
    phone.button("Sorpresa, reazione e Dialettica").click()
    page.get_by_label("Gli avversari", exact=True).select_option(label="con voci, luci o rumore")
    phone.tap("Tira la sorpresa", 15, 1, 1, 1, 1, 1)  # only the chief notices
    expect(phone.row("Goblin 1")).to_contain_text("sorpresa")
    phone.play("Comincia lo scontro", 12, 12, 5, 5, 1, 1, 1, 1, 1, 1)

    # Round 1. Ada, Tancredi, Isotta and Lapo declare, then the chief.
    phone.play("Goblin 1", "Goblin 2", "Goblin 3", "Aspetta", "Ada", 15, 8, 15)
    expect(phone.asked).to_contain_text(re.compile("Tancredi.*: tira 1d12"))

    phone.open()
    expect(phone.asked).to_contain_text(re.compile("Tancredi.*: tira 1d12"))
    expect(phone.row("Goblin 1")).to_contain_text("−4/6")
    place = phone.button("Annulla").evaluate(PLACE)
    phone.tap("Annulla")  # a larger keypad comes back, and must not move the button
    assert phone.button("Annulla").evaluate(PLACE) == place
    phone.play("Ripeti", 9, 15, 6)
    expect(phone.asked).to_contain_text("morale per Capo goblin, Goblin 4 e Goblin 5")
    phone.play("Tira il morale", 9, 10, 10)  # his CAR 15 gives them all a morale of 9
    expect(phone.row("Goblin 5")).to_contain_text("in fuga")
    phone.play("Avanti", 18, "Sacrifica scudo")  # Lapo waits, and the chief strikes
    expect(phone.row("Ada")).to_contain_text(re.compile(r"20/20 PF\s*CA 14"))

    # Round 2. Left alone, the chief runs.
    phone.play("Aspetta", "Aspetta", "Aspetta", "Aspetta", "Fugge", "Tutto il round")
    expect(phone.asked).to_have_text("Vince la compagnia.")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    phone.button("Salvataggi e registro").click()
    assert "Ada deflette con scudo" in phone.download("Scarica il registro").read_text("utf-8")

    phone.button("Fogli da stampare").click()
    phone.button("compagnia").click()
    expect(page.locator(".nos-card")).to_have_count(4)
    page.emulate_media(media="print")
    assert page.locator("body").inner_text() == page.locator(".nos-handout").inner_text()


def test_a_party_from_excel_and_eight_goblins_outlive_their_browser(browser, site_url, tmp_path):
    def launch():
        path, flags = engines.program("CHROMIUM_SHELL"), [*engines.QUIET, engines.UNOPTIMISED]
        kind = browser.browser_type
        return kind.launch_persistent_context(tmp_path, executable_path=path, args=flags)

    text = (SAMPLES / "compagnia.csv").read_text(encoding="utf-8")
    saved = text.replace(",", ";").replace("\n", "\r\n").encode("cp1252")
    with launch() as first:
        phone = Phone(first.new_page(), f"{site_url}strumenti/tavolo.html").open()
        phone.button("Compagnia e incontri").click()
        phone.upload("Carica una compagnia", {"name": "c.csv", "mimeType": "", "buffer": saved})
        phone.button("Carica così").click()  # not in Unicode, so its accents are shown first
        expect(phone.row("Brunilde")).to_be_visible()
        phone.choose("Dadi", "veri per la compagnia, con la guida")
        phone.button("Aggiungi combattenti").click()
        phone.page.get_by_label("Quanti", exact=True).fill("8")
        phone.tap("Aggiungi", "Comincia lo scontro", 7)

    with launch() as second:
        phone.page = second.new_page()
        phone.page.set_viewport_size({"width": 390, "height": 844})
        expect(phone.open().asked).to_have_text("Iniziativa di Niccolò: tira 1d12")
        expect(phone.page.locator(".nos-fighter")).to_have_count(13)
        assert phone.page.evaluate(HEIGHT) <= SCREEN
        phone.tap("Annulla")
        expect(phone.asked).to_have_text("Iniziativa di Brunilde: tira 1d12")
        phone.tap("Ripeti")
        phone.button("Salvataggi e registro").click()
        assert nos.Fight.open(phone.download("Scarica lo scontro"))["Brunilde"].initiative == 7
        phone.upload("Apri un file", SAMPLES / "scontro-nos-1.json")
        expect(phone.asked).to_have_text("Capo goblin colpisce Ada. Ada deflette?")


def test_a_fight_outlives_its_kernel(page, voila_url, complaints):
    phone = Phone(page, f"{voila_url}strumenti/tavolo.ipynb").open()
    phone.choose("Dadi", "veri, con la guida")
    phone.tap("Incontro 1", 7)
    kernel = json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]
    ours = psutil.Process().children(recursive=True)
    [process] = [each for each in ours if kernel in " ".join(each.cmdline())]
    process.kill()

    page.reload()
    expect(phone.asked).to_have_text("Iniziativa di Tancredi: tira 1d12")
    phone.tap("Annulla")
    expect(phone.asked).to_have_text("Iniziativa di Ada: tira 1d12")
    complaints[:] = [said for said in complaints if said.startswith("outside")]
