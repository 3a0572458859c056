"""The chat assistant on a phone: a firefight and a grapple, played from pasted lines."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.site_fixture import wait_live


class Player:
    """Somebody with the assistant open. John has Destrezza 4; Malcom has 2, and protezione 1."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.panel = page.locator(".nos-panel")
        self.open()

    def open(self):
        self.page.goto(self.url)
        if self.url.endswith(".html"):
            wait_live(self.page)

    def field(self, label):
        return self.panel.get_by_label(label, exact=True).filter(visible=True)

    def choose(self, label, option):
        self.field(label).select_option(label=option)

    def press(self, label):
        self.panel.get_by_role("button", name=label, exact=True).click()

    def sees(self, text):
        expect(self.panel.get_by_text(text).filter(visible=True).first).to_be_visible()

    def paste(self, lines):
        self.field("Incolla qui le righe della chat").fill(lines)
        self.press("Leggi i tiri")

    def has(self, name, points):
        row = self.panel.get_by_role("row", name=re.compile(f"^{name}"))
        expect(row.get_by_role("cell")).to_have_text(points)

    def begin(self):
        self.press("Tutto lo scontro")
        self.press("Prova con John e Malcom")
        self.press("Tira l'iniziativa")
        self.paste("[21:04] Malcom lancia 1 su 2 [21:04] John lancia 2 su 4")
        self.sees("Turno 1 · tocca a John")


@pytest.fixture(params=["voila", "site"])
def player(request, page):
    suffix = "ipynb" if request.param == "voila" else "html"
    return Player(page, f"{request.getfixturevalue(f'{request.param}_url')}strumenti/chat.{suffix}")


def test_a_disputed_shot_then_a_firefight(player, context):
    player.field("Distanza (m)").fill("35")
    player.choose("Visibilità", "penombra")
    player.choose("Movimento", "veloce (corre)")
    player.choose("Riparo", "solido (muro, auto)")
    line = (
        "Attacco contro il bersaglio, arma da fuoco, a 35 m: AC 1 (Destrezza 4, arma +1, oltre la "
        "portata −2†, bersaglio veloce −2, riparo solido −6, minimo 1) contro AC 2, Forza 4 "
        "| penombra: −1 a ogni dado | † interpretazione"
    )
    player.sees(line)
    context.grant_permissions(["clipboard-read"])
    player.panel.get_by_role("button", name="Forza di Penetrazione").first.click()
    assert player.page.evaluate("navigator.clipboard.readText()") == "4"
    player.press("Copia la riga")
    assert player.page.evaluate("navigator.clipboard.readText()") == line
    assert player.page.evaluate("document.documentElement.scrollWidth") <= 390

    player.begin()
    player.choose("Azione", "Prende la mira")
    player.press("Dichiara")
    player.sees("Turno 1 · tocca a Malcom")
    player.choose("Con", "pistola")
    player.field("Distanza (m)").fill("8")
    player.press("Manovre, più colpi e abilità")
    player.choose("Colpi", "2")
    player.sees("secondo colpo: AC 1 (Destrezza 2, secondo colpo −2, minimo 1)")
    player.press("Dichiara")
    player.press("Dadi del libro")
    player.paste(
        "21:10 John: non mi prendi!\n21:10 Malcom lancia 13 su 12\n21:11 Malcom lancia 9 su 10\n"
        "21:11 Malcom lancia 9 su 12"
    )
    player.sees("è impossibile")
    player.sees("è sul dado sbagliato")
    player.sees("Malcom tira §3 danno")

    player.sees("salvato")
    player.open()  # days later
    player.sees("Malcom tira §3 danno")
    player.paste(
        "21:11 Malcom lancia 9 su 12\n21:12 Malcom lancia 3 su 3, ahi\n21:13 Malcom lancia 9 su 12"
    )
    player.sees("potrebbe averlo scritto qualcuno")
    player.press("Sì, è questo")
    player.sees("Tiri già letti, che ho saltato: 1.")
    player.has("John", ["8 su 12", "2", "6"])

    player.sees("John tiene sotto tiro Malcom da 1 turno")
    player.sees("a 8 m: AC 5 (Destrezza 4, arma +1) contro AC 2")
    player.press("Dichiara")
    player.press("Pannello del gioco")
    player.field("Danni").fill("14")
    player.press("A segno")
    player.sees("Malcom (in fin di vita)")
    player.press("Annulla")
    player.has("Malcom", ["14 su 14", "0", "10"])


@pytest.mark.parametrize("player", ["site"], indirect=True)
def test_a_grapple(player):
    player.begin()
    player.choose("Con", "mani nude")
    player.press("Manovre, più colpi e abilità")
    player.choose("Manovra", "aggancio")
    player.press("Dichiara")
    player.press("A segno")
    player.sees("Turno 1 · tocca a Malcom")
    expect(player.field("Azione").locator("option")).to_have_text(["Passa o fa altro"])
    player.press("Dichiara")

    player.sees("presa: AC 4 contro AC 2, Forza 5 (Forza 2, presa +3)")
    player.press("Dichiara")
    player.press("Dadi del libro")
    player.paste("John lancia 5 su 12 John lancia 5 su 5")
    player.has("Malcom", ["10 su 14", "2", "12"])
    player.press("Annulla")
    player.sees("John tira §12")
    player.press("Annulla")

    player.choose("Azione", "Immobilizza")
    player.press("Dichiara")
    player.paste("Malcom lancia 2 su 4\nMaster: forza!\nJohn lancia 2 su 2")
    player.sees("John immobilizza Malcom da 1 turno")
    player.press("Dichiara")
    player.sees("Turno 3 · tocca a John")
    player.press("Dichiara")
    player.paste("John lancia 1 su 2 Malcom lancia 4 su 4")
    player.sees("Malcom si libera")
    player.has("Malcom", ["14 su 14", "0", "12"])


def test_in_every_engine_a_blow_goes_through_the_panel_and_a_typed_sheet_outlives_a_reload(
    tab, site_url
):
    tab.goto(site_url + "strumenti/chat.html")
    tab.live()
    for label, seen in [
        ("Tutto lo scontro", "Aggiungi qui sotto"),
        ("Prova con John e Malcom", "Prima dello scontro"),
        ("Comincia in quest'ordine", "Che cosa fa John?"),
    ]:
        tab.tap(label)
        tab.see(seen)
    tab.fill("Nome", "Ugo")
    tab.choose("Arma 1", "fucile (esempio)")
    tab.see("Colpi di scorta")
    tab.fill("Distanza (m)", "35")
    tab.see("a 35 m")
    tab.tap("Dichiara")
    tab.see("Riporta l'esito")
    tab.tap("Annulla")
    tab.see("Che cosa fa John?")
    tab.see("a 35 m")
    tab.tap("Dichiara")
    tab.see("Riporta l'esito")
    tab.fill("Danni", "5")
    tab.tap("Personaggi e armi")  # it closes while a blow is due
    tab.fill("Nome", "Ugone")
    tab.see("Passo 3, salvato")
    tab.reload()
    tab.live()
    tab.tap("A segno")
    tab.see("9 su 14")
    tab.tap("Aggiungi allo scontro")
    tab.see("Ugone è nello scontro")
