"""A game master's evening on a phone: five encounters with real dice, from tool to tool."""

import re
import time

from nos_widgets.kit.taps import DOUBLE_TAP
from nos_widgets.nos.table.setup import TRACKED

ROOMS = "Cantina", "Ponte", "Cripta", "Pozzo", "Tana"


def press(tab, name=None, css="button, a[href]"):
    """A tap that is no double tap."""
    time.sleep(DOUBLE_TAP)
    tab.tap(name, css)


def prepare(tab):
    press(tab, "Togli", ".nos-member button")
    press(tab, "Nome, sorpresa e ordine")
    press(tab, "Aggiungi avversari")
    tab.choose("Avversario", "Ratto gigante")
    for room in ROOMS:
        if room != ROOMS[0]:
            press(tab, "Nuovo incontro")
            tab.see(re.compile(r"Incontro \d: nessuno"), ".nos-encounters")
        tab.fill("Nome dell'incontro", room)
        press(tab, "Aggiungi")
        tab.see(f"{room}: Ratto gigante", ".nos-encounters")
    tab.choose("Incontro", "1. Cantina")


def step(tab):
    return int(tab.see(re.compile(r"Passo \d+, salvato"), ".nos-save-status").split()[1][:-1])


def advance(tab, name=None, css=".nos-prompt button"):
    before = step(tab)
    press(tab, name, css)
    tab.see(re.compile(rf"Passo (?!{before},)\d+, salvato"), ".nos-save-status")


def roll_initiative(tab):
    for _ in range(3):
        advance(tab, None, ".nos-prompt .nos-key-face")
    advance(tab, "Dadi automatici")


def wound(tab, name, amount):
    press(tab, f"Apri {name}")
    advance(tab, amount, ".nos-fighter-card button")


def fight_it_out(tab):
    wound(tab, "Tancredi", 2)
    advance(tab, "Prossimo round")
    wound(tab, "Ratto gigante", 9)
    tab.see("Vince la compagnia.", ".nos-ask")


def test_five_encounters(tab, site_url):
    tab.goto(f"{site_url}strumenti/avventura.html")
    tab.live()
    prepare(tab)
    press(tab, "Cambia la compagnia")
    tab.fill("Tancredi: PF su 22", "21")
    tab.see("Tancredi (21 su 22 PF)")
    press(tab, "Simula l'avventura")
    tab.see(re.compile("Tana: Ratto gigante. Da solo: alla portata"), ".nos-encounters")

    press(tab, "Gioca «Cantina» al tavolo")
    tab.see("Ratto gigante", ".nos-board")
    press(tab, "Come può finire da qui?")
    tab.see("Dal link: «Cantina», contro Ratto gigante")
    tab.see("Alla portata della compagnia", ".nos-verdict")
    tab.back()
    tab.see("Ratto gigante", ".nos-board")

    press(tab, "Dadi e altre opzioni")
    before = step(tab)
    tab.choose("Dadi", TRACKED)
    tab.see(f"Passo {before + 1}, salvato", ".nos-save-status")
    for room in ROOMS:
        if room != ROOMS[0]:
            advance(tab, "Prossimo incontro")
            advance(tab, room)
            roll_initiative(tab)
        if room == "Cripta":
            tab.replaced(tab.reload)
            tab.live()
        fight_it_out(tab)
    tab.see("Tancredi 11/22 PF", ".nos-fighter")

    tab.goto(f"{site_url}strumenti/avventura.html")
    tab.live()
    tab.see("Tancredi (11 su 22 PF)")
    assert tab.see("Tana", ".nos-encounters").count("Già giocato") == len(ROOMS)
