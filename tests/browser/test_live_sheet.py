"""A player's sheet on a phone: typed, rolled, and handed over through a camera."""

import subprocess

from playwright.sync_api import expect

from tests.browser import engines
from tests.browser.site_fixture import wait_live


def test_a_sheet_is_typed_rolled_and_read_off_the_screen(page, site_url, tmp_path):
    page.goto(f"{site_url}nos/scheda.html")
    wait_live(page)
    for label, typed in {"Nome": "Niccolò", "PF": "12", "FOR": "14", "Danno": "d8"}.items():
        page.get_by_label(label, exact=True).fill(typed)
    for label in ("Crea la scheda", "TS FOR"):
        page.get_by_role("button", name=label).click()
    expect(page.locator(".nos-sheet-result")).to_contain_text("contro punteggio 14")
    page.get_by_role("button", name="Consegna al master").click()
    page.locator(".nos-qr").screenshot(path=tmp_path / "codice.png")
    scan = engines.program("QR_READER"), "--quiet", "--raw", tmp_path / "codice.png"
    page.goto(subprocess.run(scan, capture_output=True, text=True, check=True).stdout.strip())
    page.get_by_role("button", name="Aggiungi Niccolò").click()
    expect(page.locator(".nos-receiver")).to_contain_text("Niccolò è nella compagnia")
