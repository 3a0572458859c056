"""`nos play`, as a newcomer meets it."""

import csv
import subprocess
import urllib.error
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from nos_widgets.contents import PAGES, PARTS, RULE_PAGES
from tests.book.notebooks import NOTEBOOKS, cells, is_live
from tests.browser.servers import NOS, TOKEN

ROSTER = Path(__file__).parents[1] / "samples" / "compagnia.csv"
FIELDS = {
    "Nome": "nome",
    "PF": "pf",
    "CA": "ca",
    "FOR": "for",
    "DES": "des",
    "Competenza": "competenza",
    "Resistenza": "resistenza",
    "Arma impugnata": "arma",
    "Danno": "danno",
}


def test_brunilde_makes_a_brutal_attack(page, voila_url):
    page.goto(voila_url.removesuffix("voila/render/"))
    page.get_by_role("link", name="Prova un attacco").click()
    page.get_by_role("button", name="Modifica o incolla una scheda").first.click()
    brunilde = next(csv.DictReader(ROSTER.read_text(encoding="utf-8").splitlines()))
    for label, column in FIELDS.items():
        page.get_by_label(label, exact=True).fill(brunilde[column])
    page.get_by_label("Bersaglio", exact=True).select_option("Orco")
    page.get_by_role("button", name="brutale").click()

    # +3 +3 +2 against CA 14 hits from 6 up. 1d8 +3 +2 −1 is 8.5 on 14 faces, and 12 on the 20.
    expect(page.locator(".nos-figures dd")).to_have_text(["75%", "6,55", "0%"])
    expect(page.locator(".nos-pair .nos-drawn")).to_contain_text("CA 11")
    page.get_by_label("dadi veri").fill("13 5")
    expect(page.locator(".nos-sum").first).to_have_text(
        "d20 13 + competenza 3 + FOR 3 + brutale 2 = 21 contro CA 14: colpito"
    )
    page.get_by_role("button", name="Orco deflette: arma").click()
    expect(page.locator(".nos-drawn").first).to_contain_text("Orco: 20 PF su 20")
    expect(page.get_by_text("l'oggetto si spezza").first).to_be_visible()


def test_the_contents_list_every_page_and_each_kind_of_page_opens(page, voila_url):
    """That every page runs is for the site's build and tests/book to show."""
    page.goto(f"{voila_url}appendici/sommario.ipynb")
    links = page.locator(".nos-contents a").evaluate_all("all => all.map(link => link.href)")
    assert sorted(links) == sorted(voila_url + each.path for each in PAGES[1:])
    for each in [part[-1] for part in PARTS.values()] + [RULE_PAGES["N10"], RULE_PAGES["H19"]]:
        assert page.goto(voila_url + each.path).ok
        live = sum(map(is_live, cells(each))) if each in NOTEBOOKS else 0
        expect(page.locator(".nos-live:not(.nos-editor-slot):has(.nos-panel)")).to_have_count(live)
        expect(page.locator(".nos-problem:visible")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, each.path
        page.wait_for_load_state("networkidle")


def test_the_api_page_shows_the_docstrings(page, voila_url):
    page.goto(f"{voila_url}manuale/api.md")
    expect(page.get_by_text("The exact odds of one attack")).to_be_visible()
    expect(page.get_by_text("attack_odds(attacker, target, stance='semplice'")).to_be_visible()


def test_a_link_to_a_rule_lands_on_it(page, voila_url):
    page.goto(f"{voila_url}hell-dawn/corpo-a-corpo.ipynb#h14")
    expect(page.locator(".nos-live:not(:has(.jupyter-widgets))")).to_have_count(0)
    page.wait_for_load_state("networkidle")
    expect(page.locator("h2:has(#h14)")).to_be_in_viewport()


def test_a_page_says_when_its_kernel_is_gone(page, voila_url, complaints):
    page.goto(f"{voila_url}strumenti/dadi.ipynb")
    expect(page.get_by_role("button", name="Tira")).to_be_visible()
    expect(page.get_by_text("si è interrotto")).to_be_hidden()
    kernel = f"{voila_url.removesuffix('voila/render/')}api/kernels/{page.evaluate('kernelId')}"
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "_xsrf")
    assert page.request.delete(kernel, headers={"X-XSRFToken": token}).ok
    expect(page.get_by_text("si è interrotto")).to_be_visible()
    page.get_by_role("link", name="ricarica").click()
    expect(page.get_by_text("si è interrotto")).to_be_hidden()
    page.close()
    complaints.clear()  # the requests to the dead kernel


def test_refusals_of_a_running_server(voila_url):
    port = str(urlsplit(voila_url).port)
    second = subprocess.run([*NOS, "play", "--port", port], capture_output=True, timeout=120)
    assert second.returncode == 1
    assert second.stderr.decode(errors="replace").startswith(f"Errore: La porta {port} ")

    for path in ("nos/assente.ipynb", "manuale/assente.md"):
        with pytest.raises(urllib.error.HTTPError) as missing:
            urllib.request.urlopen(f"{voila_url}{path}?token={TOKEN}")
        assert "Questa pagina non esiste" in missing.value.read().decode()
