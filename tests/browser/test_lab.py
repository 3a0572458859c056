"""The laboratory on a phone, in Voilà and on the site."""

import pytest
from playwright.sync_api import expect

from nos_rules import nos
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.simulation import Simulator
from nos_widgets.kit import percent
from tests.browser.site_fixture import wait_live

EXCEL = (
    "Nome;Numero;PF;CA;Forza;Competenza;Resistenza;Arma;Danno\r\n"
    "Brunilde;1;22;16;16;3;2;spada lunga;1d8\r\n"
    "Niccolò;1;12;14;9;2;0;pugnale;1d4\r\n"
    "Portatore;2;6;11;11;0;0;bastone;1d4\r\n"
).encode("cp1252")


@pytest.fixture(params=["voila", "site"])
def simulator(request, page):
    if request.param == "voila":
        page.goto(request.getfixturevalue("voila_url") + "strumenti/simulatore.ipynb")
    else:
        page.goto(request.getfixturevalue("site_url") + "strumenti/simulatore.html")
        wait_live(page)
    return page


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def test_are_eight_goblins_too_many_and_can_it_be_stopped(simulator):
    page = simulator
    page.get_by_role("button", name="Cambia la compagnia").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Carica una compagnia").click()
    chooser.value.set_files({"name": "compagnia.csv", "mimeType": "text/csv", "buffer": EXCEL})
    press(page, "Carica così")  # its accents are shown first, since it is not in Unicode
    expect(page.get_by_text("Niccolò (12 PF), Portatore 1 (6 PF), Portatore 2")).to_be_visible()
    page.get_by_role("textbox", name="Goblin (PF 6, CA 12): quanti").fill("8")
    press(page, "Simula")
    # One seed gives one result in every version of Python. The browser has no NumPy.
    encounter = Encounter(nos.read_roster(EXCEL), [nos.samples.MONSTERS["Goblin"]] * 8)
    alike = Simulator(encounter, 1, arrays=not page.url.endswith(".html"))
    alike.run(10_000)
    expected = alike.result()
    expect(page.locator(".nos-figures dd").first).to_have_text(percent(expected.win))
    expect(page.locator("figcaption", has_text="Quanti ne regge")).to_be_visible()
    press(page, "Racconta uno scontro")
    page.get_by_text("Round 1", exact=True).click()
    expect(page.get_by_text("Iniziativa di Niccolò")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_role("button", name="Tattiche e dadi").click()
    page.get_by_role("textbox", name="Simulazioni").fill("1000000")
    expect(page.locator(".nos-verdict")).to_have_count(0)
    press(page, "Simula")
    expect(page.get_by_role("progressbar", name="scontri su 1.000.000")).to_be_visible()
    press(page, "Ferma")
    expect(page.get_by_text("Simulazione fermata")).to_be_visible()
    expect(page.get_by_text("Stima su")).not_to_contain_text("1.000.000")


def test_the_exact_solvers_run_in_the_browser(page, site_url):
    page.goto(site_url + "laboratorio/duello.html")
    wait_live(page)
    page.get_by_label("Personaggio", exact=True).select_option(label="Orco")
    expect(page.locator(".nos-figures dd").first).to_have_text("49,5%")
    page.goto(site_url + "laboratorio/tattica.html")
    wait_live(page)
    page.get_by_label("Avversario", exact=True).select_option(label="Troll")
    expect(page.get_by_text("Con 20 PF contro 45")).to_be_visible()
