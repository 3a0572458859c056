"""A reader's own files and house rules, in both hosts."""

import pytest
from playwright.sync_api import expect

from nos_rules import nos
from nos_rules.house_rules import read_house_rules
from tests.browser.site_fixture import wait_live
from tests.rules.nos.roster.files import PARTY, ROWS, workbook


@pytest.fixture(params=["voila", "site"])
def visit(request, page):
    root = request.getfixturevalue(f"{request.param}_url")

    def go(path):
        page.goto(f"{root}strumenti/{path}.{'html' if request.param == 'site' else 'ipynb'}")
        if request.param == "site":
            wait_live(page)

    return go


def press(page, label):
    page.get_by_role("button", name=label).first.click()


def upload(page, label, data):
    with page.expect_file_chooser() as picking:
        press(page, label)
    picking.value.set_files({"name": "file", "mimeType": "text/plain", "buffer": data})


def download(page, label, name):
    with page.expect_download() as saving:
        press(page, label)
    assert saving.value.suggested_filename == name
    return saving.value.path()


def test_house_rules_survive_a_reload_and_travel_as_a_file(page, visit):
    visit("regole-della-casa")
    page.get_by_label("Dado della reazione").select_option("2d6")
    expect(page.get_by_text("Regole salvate")).to_be_visible()
    visit("regole-della-casa")
    expect(page.get_by_role("row", name="Dado della reazione 2d6 d12")).to_be_visible()
    file = download(page, "Scarica il file", "regole-della-casa.toml")
    assert read_house_rules(file).nos.reaction_die == "2d6"
    upload(page, "Carica un file", b"scato = 4")
    expect(page.get_by_text("Forse intendevi «scatto»")).to_be_visible()
    for _ in range(2):  # the same file can be picked again
        press(page, "Torna alle regole del libro")
        expect(page.get_by_text("così come sono scritte")).to_be_visible()
        upload(page, "Carica un file", file.read_bytes())
        expect(page.get_by_role("row", name="Dado della reazione 2d6 d12")).to_be_visible()


def test_a_workbook_is_loaded_edited_kept_and_exported(page, visit):
    visit("tavolo")
    press(page, "Aggiungi combattenti")
    press(page, "crea, modifica, esporta")
    upload(page, "Carica un file", workbook(ROWS))
    expect(page.get_by_text("Letti 5 combattenti")).to_be_visible()
    page.get_by_role("button", name="Modifica", exact=True).click()
    page.get_by_label("Nome", exact=True).fill("=1+1")
    press(page, "Fatto")
    expect(page.get_by_role("rowheader", name="=1+1")).to_be_visible()
    visit("tavolo")
    press(page, "Aggiungi combattenti")
    press(page, "crea, modifica, esporta")
    first, *rest = nos.read_roster(download(page, "Scarica xlsx", "combattenti.xlsx"))
    assert (first.name, first.hp, rest) == ("=1+1", 22, PARTY[1:])
