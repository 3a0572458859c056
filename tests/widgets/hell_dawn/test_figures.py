"""John (Destrezza 4, Forza 2) against Malcom (Destrezza 2): with AC n he hits on a 9 − n."""

import pytest

from nos_rules.hell_dawn import Settings
from nos_widgets.hell_dawn import examples, odds
from nos_widgets.hell_dawn.duel import DuelPanel
from tests.widgets.screen import figure, put, text

DICE = "Oppure scrivi i dadi veri"


@pytest.mark.parametrize(
    ("make", "values", "said"),
    [
        (examples.PanelValues, {}, "John attacca. AC: 5."),
        (examples.PanelValues, {"Arma": "mani nude", "Forza di John": 5}, "Penetrazione: 5."),
        (examples.CharacterPanel, {}, "Punti Costituzione*: 10."),
        (examples.CharacterPanel, {"Forza": 4}, "11 su 10"),
        (examples.aimed_blow, {}, "ma il minimo è 1 Contro AC 2: colpisce* 41,7%"),
        (examples.aimed_blow, {"Malcom non se l'aspetta": True}, "Contro AC 1: colpisce* 50%"),
        (
            examples.two_weapons,
            {"Malcom si difende con due armi": True},
            "4 contro 4: colpisce* 50%",
        ),
        (examples.two_weapons, {"John si è appena difeso con due armi": True}, "coltello: AC 1"),
        (examples.mixed_attack, {"Coordinazione 2 con le armi da fuoco": True}, "revolver: AC 3"),
        (examples.susceptibility, {"Forza di John": 3}, "§5"),
        (examples.styles, {}, "colpisce* 75%. Da 1 a 3: manca. Da 4 a 12: a segno."),
        (examples.grapple, {}, "John: AC 2."),
        (examples.grapple, {"Mossa": "presa al collo", "Destrezza di John": 5}, "John: AC 1."),
        (examples.disarm, {"Destrezza di John": 5}, "John: AC 3."),
        (examples.improvised_weapon, {}, "John: AC 5."),
        (examples.thrown_weapon, {"Distanza (m)": 16}, "arriva a 15 m"),
        (examples.repeated_fire, {}, "3º, pistola: AC 1 contro 2: colpisce* 41,7%"),
        (examples.burst, {}, "2º bersaglio: AC 2 fino a 30 m, AC 1 fino a 90 m, non arriva oltre."),
        (examples.shoot_away, {"Ha ricaricato in fretta": True}, "John: AC 1."),
        (examples.hasty_aim, {}, "AC 5 fino a 8 m, AC 3 fino a 20 m, AC 1 oltre."),
        (examples.careful_aim, {"Poi spara": "alla cieca"}, "John: AC 4."),
        (examples.careful_aim, {"Poi spara": "in movimento"}, "John: AC 3."),
        (examples.circumstances, {"Taglia": "più grande", "Arma appoggiata": True}, "John: AC 6."),
        (odds.initiative, {}, "John: 62,5%. si tira ancora: 25%. prima Malcom: 12,5%."),
        (odds.stealth, {}, "1: 62,5%, 2: 39,1%"),
        (odds.darkness, {}, "colpisce* 50%"),
        (odds.darkness, {"John vede al buio": True}, "colpisce* 66,7%"),
        (odds.poisoning, {"Forza di John": 3, "Turni di durata": 1}, "agisce: 50%."),
        (odds.poisoning, {"Forza di John": 3, "Turni di durata": 1}, "in media 1,33"),
        # One turn takes at most 3 + 1 of John's 6 points, and the turns after it take none.
        (odds.poisoning, {"Turni di durata": 1}, "5: 100%, 6: 100%."),
        (odds.pinning, {"Forza di John": 3}, "Malcom tiene: 75%"),
        (odds.pinning, {"Forza di John": 1}, "per sempre"),
        (odds.range_chart, {}, "AC 5 fino a 20 m, AC 3 fino a 40 m, AC 1 fino a 60 m, non arriva"),
    ],
)
def test_a_figure_answers(make, values, said):
    panel = make()
    put(panel, values)
    assert said in figure(panel)


@pytest.mark.parametrize(
    ("make", "values", "told"),
    [
        (examples.stun, {"Forza di John": 3, DICE: "12 3"}, "2 danni e 4 Debilitanti"),
        (odds.stealth, {DICE: "2 2"}, "Malcom si accorge di John"),
        (odds.poisoning, {DICE: "1 3"}, "differenza 2 + Danno Base 1"),
    ],
)
def test_real_dice(make, values, told):
    panel = make()
    put(panel, values)
    assert told in text(panel.roller)


def test_a_widget_takes_the_settings_that_it_is_given():
    assert "John: AC 3." in figure(examples.aimed_blow(Settings(aimed_ac=-1)))
    assert "3º" not in figure(examples.repeated_fire(Settings(most_pulls=2)))


def test_a_duel_that_armour_decides():
    panel = DuelPanel()
    put(panel, {"Armatura di John": 9})
    assert "vince John*: 100%. vince Malcom*: 0%." in figure(panel)
    put(panel, {"Armatura di Malcom": 9})
    assert "Stallo" in text(panel)


def test_the_duel_sets_other_rules_beside_the_book_s():
    panel = DuelPanel()
    assert "libro" not in text(panel.view)
    panel.options.parts["hit_threshold"].set(10)
    assert "libro" in text(panel.view).casefold()
