"""Real dice on a phone: the taps that a fight takes, what fits the screen, what the players see."""

import re
from dataclasses import replace

import pytest

from nos_rules import nos
from nos_rules.nos import commands as c
from nos_rules.nos import samples
from nos_widgets.nos.table.setup import TRACKED
from tests.browser.tabs import ChromiumTab
from tests.browser.test_evening import press
from tests.browser.test_table import HEIGHT, SCREEN, Phone

ADA, *OTHERS = samples.ADVENTURERS.values()
PARTY = [
    replace(ADA, items=(samples.POTION,)),
    *OTHERS,
    nos.Combatant("Bea", 8, 12, role="gregario"),
]
COUNT_TAPS = "() => { window.taps = 0; addEventListener('pointerdown', () => taps++) }"
# The words that are broken over two lines, or that stick out of their combatant's box.
CUT_WORDS = """() => [...document.querySelectorAll(".nos-fighter")].flatMap((entry) => {
    const texts = document.createTreeWalker(entry, NodeFilter.SHOW_TEXT), cut = [];
    for (let text; (text = texts.nextNode()); ) {
        for (const word of text.data.matchAll(/[\\p{L}\\d]+/gu)) {
            const range = new Range();
            range.setStart(text, word.index), range.setEnd(text, word.index + word[0].length);
            const [box, second] = range.getClientRects();
            if (second || box?.right > entry.getBoundingClientRect().right) cut.push(word[0]);
        }
    }
    return cut;
})"""


@pytest.fixture
def table(chromium, site_url):
    chromium.goto(f"{site_url}strumenti/tavolo.html")
    chromium.live()
    return chromium


def open_fight(tab, fight):
    tab.tap("Salvataggi e registro")
    file = {"name": "scontro.json", "mimeType": "", "buffer": fight.save()}
    Phone(tab.page, "").upload("Apri un file", file)
    tab.see("Scontro aperto")


def twelve_in_round_one():
    foes = [*samples.MONSTERS["Goblin"].copies(5), samples.MONSTERS["Ratto gigante"]]
    options = c.Options(distances=False, morale=False, tracking=True)
    fight = nos.Fight.start(PARTY, foes, seed=1, options=options)
    return fight.do(
        c.Join([nos.Combatant("Spettro", 731, 37)], "avversari", hidden=True),
        c.Hurt("Tancredi", 22),
        c.Hurt("Goblin 1", 9),
        c.Overrule("Goblin 2", standing="in fuga"),
        c.Overrule("Ada", prone=True),
        c.Affect("Lapo", nos.Effect("paralisi", rounds="3", helpless=True)),
        c.NextRound(),
    )


def test_the_taps_of_five_against_six(table):
    def taps(*names, until):
        table.js("() => { taps = 0 }")
        for name in names:
            press(table, name, ".nos-encounter button")
        table.see(until, ".nos-encounter")
        return table.js("() => taps")

    open_fight(table, nos.Fight.start(PARTY, [], begin=False))
    press(table, "Tieni quella al tavolo")
    table.choose("Dadi", TRACKED)
    table.see("Passo 1, salvato")
    table.js(COUNT_TAPS)
    assert taps("Incontro 1", 9, 8, 7, 6, 5, "Tira per tutti", until="Tocca a") == 7
    blows = "Apri Goblin 1", 9, "Apri Goblin 2", 2, "Apri Ada", 6, "Apri Tancredi", 4
    assert taps(*blows, "Prossimo round", until="Round 2 ·") == 9
    assert taps("Apri Bea", 3, until="Bea 5/8 PF") == 2
    assert taps("Apri Ada", "Usa pozione di cura ×1", 5, until="Ada 19/20 PF") == 3


def test_twelve_fit_the_screen_and_the_players_see_nothing_hidden(table, context, site_url):
    players = ChromiumTab(context.new_page())
    players.goto(f"{site_url}strumenti/giocatori.html")
    players.live()
    open_fight(table, twelve_in_round_one())
    table.see("in agonia", ".nos-board")
    assert len(table.texts(".nos-fighter")) == 12
    assert table.js(HEIGHT) <= SCREEN
    assert table.js(CUT_WORDS) == []

    for name in "Apri Spettro", 2, "Apri Bea", 3:
        press(table, name)
    players.see("Bea perde 3 PF")
    press(table, "Schermo dei giocatori")
    for tab in players, table:
        tab.see("Goblin 2 in fuga", ".nos-players")
        tab.see("Bea 5/8 PF", ".nos-players")
        assert "Spettro" not in tab.page.content()
        heard = tab.page.locator("body").aria_snapshot()
        assert not re.findall(r"Spettro|\b(731|729|37|CA)\b", heard)
