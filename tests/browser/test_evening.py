"""A game master's evening on a phone: five encounters with real dice, from tool to tool."""

import re
import time
from contextlib import contextmanager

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


@contextmanager
def stepping(tab):
    before = step(tab)
    yield
    tab.see(re.compile(rf"Passo (?!{before},)\d+, salvato"), ".nos-save-status")


def advance(tab, *names, css=".nos-prompt button"):
    for name in names:
        with stepping(tab):
            press(tab, name, css)


def choose_dice(tab, dice):
    with stepping(tab):
        tab.choose("Dadi", dice)


def on_card(tab, name, *keys):
    for key in f"Apri {name}", *keys[:-1]:
        press(tab, key)
    advance(tab, keys[-1], css=".nos-fighter-card button")


def fight_it_out(tab, room):
    if room != "Cantina":  # everybody rolls a 1, which puts Isotta first
        advance(tab, "Prossimo incontro", room)
        advance(tab, *[None] * 5, css=".nos-prompt .nos-key-face")
    if room == "Cripta":
        tab.replaced(tab.reload)
        tab.live()
    on_card(tab, "Tancredi", 2)
    advance(tab, "Prossimo round")
    if room == "Pozzo":
        on_card(tab, "Tancredi", "Usa pozione di cura ×1")
        advance(tab, 5)
    if room == "Ponte":
        choose_dice(tab, "veri, con la guida")
        advance(tab, *["Ratto gigante"] * 4, "Ada", "Colpito", 6)
        choose_dice(tab, TRACKED)
    else:
        on_card(tab, "Ratto gigante", 9)
    tab.see("Vince la compagnia.", ".nos-ask")


def test_five_encounters(tab, site_url):
    tab.goto(f"{site_url}strumenti/avventura.html")
    tab.live()
    prepare(tab)
    press(tab, "Cambia la compagnia")
    tab.fill("Tancredi: PF su 22", "21")
    tab.see("Tancredi (21 su 22 PF)")
    # WebKitGTK's Python has died, rarely, in a long run beside the worker that makes the snapshot.
    tab.snapshot_tried()
    press(tab, "Simula l'avventura")
    tab.see(re.compile("Tana: Ratto gigante. Da solo: alla portata"), ".nos-encounters")
    tab.see("Stima su 10.000 spedizioni")

    press(tab, "Gioca «Cantina» al tavolo")
    tab.see("Ratto gigante", ".nos-board")
    press(tab, "Come può finire da qui?")
    tab.see("Dal link: «Cantina», contro Ratto gigante")
    tab.see("Alla portata della compagnia", ".nos-verdict")
    tab.back()
    tab.see("Ratto gigante", ".nos-board")

    press(tab, "Dadi e altre opzioni")
    choose_dice(tab, TRACKED)
    potion = "Scheda", "Pozioni e altri oggetti", "Aggiungi un oggetto", "Aggiorna la scheda"
    on_card(tab, "Tancredi", *potion)
    for room in ROOMS:
        fight_it_out(tab, room)
    press(tab, "Schermo dei giocatori")
    tab.see("Tancredi 16/22 PF", ".nos-players")  # 21, less five wounds of 2, and a potion of 5

    tab.goto(f"{site_url}strumenti/avventura.html")
    tab.live()
    tab.see("Tancredi (16 su 22 PF · pozione di cura ×0)")
    assert tab.see("Tana", ".nos-encounters").count("Già giocato") == len(ROOMS)
