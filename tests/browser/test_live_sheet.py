"""A player's sheet on a phone: typed, rolled, and handed over through a camera."""

import subprocess

from playwright.sync_api import expect

from tests.browser import engines
from tests.browser.site_fixture import wait_live

PRINTED = "Scheda di NOS Nome Giocatore Livello Niccolò"


def test_a_sheet_is_typed_rolled_and_read_off_the_screen(page, site_url, tmp_path):
    page.goto(f"{site_url}nos/scheda.html")
    wait_live(page)
    for label, typed in {"Nome": "Niccolò", "PF": "12", "FOR": "14", "Danno": "d8"}.items():
        page.get_by_label(label, exact=True).fill(typed)
    page.get_by_role("button", name="Crea la scheda").click()
    expect(page.locator(".nos-sheet-name")).to_be_in_viewport()
    page.get_by_role("button", name="TS FOR").click()
    expect(page.locator(".nos-sheet-result")).to_contain_text("contro punteggio 14")
    page.emulate_media(media="print")
    assert page.locator("body").inner_text().split()[:7] == PRINTED.split()
    page.emulate_media(media="screen")
    page.get_by_role("button", name="Consegna al master").click()
    page.locator(".nos-qr").screenshot(path=tmp_path / "codice.png")
    scan = engines.program("QR_READER"), "--quiet", "--raw", tmp_path / "codice.png"
    page.goto(subprocess.run(scan, capture_output=True, text=True, check=True).stdout.strip())
    page.get_by_role("button", name="Aggiungi Niccolò").click()
    expect(page.locator(".nos-receiver")).to_contain_text("Ora Niccolò è nella compagnia")
