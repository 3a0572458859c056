"""John (Destrezza 4, Forza 3) against Malcom (Destrezza 2): with AC n he hits on a 9 − n."""

import pytest

from nos_rules.hell_dawn import Settings
from nos_widgets.hell_dawn import examples, odds
from nos_widgets.hell_dawn.duel import DuelPanel
from tests.widgets.screen import parts, text

DICE = "Oppure scrivi i dadi veri"


def put(panel, values):
    for label, value in values.items():
        (field,) = (each for each in parts(panel) if getattr(each, "label", None) == label)
        if hasattr(field.control, "options"):
            field.control.label = value
        else:
            field.set(value)


@pytest.mark.parametrize(
    ("make", "values", "seen"),
    [
        (
            examples.PanelValues,
            {},
            "AC 5 Dado del danno 4 Bonus al danno 1 Forza di Penetrazione 4",
        ),
        (examples.PanelValues, {"Arma": "mani nude"}, "danno 3 Bonus al danno 0 Forza di Pen"),
        (examples.CharacterPanel, {"Forza": 1}, "punti rimasti 1 danni che regge* 10"),
        (examples.CharacterPanel, {"Forza": 3}, "costano 11 punti"),
        (examples.aimed_blow, {}, "AC 1 colpisce* 41,7% dado §6"),
        (examples.aimed_blow, {"Malcom non se l'aspetta": True}, "AC 1 colpisce* 50%"),
        (examples.two_weapons, {"Malcom si difende con due armi": True}, "1º 4 50%"),
        (examples.two_weapons, {"John si è appena difeso con due armi": True}, "2º 1 41,7%"),
        (examples.mixed_attack, {"Coordinazione 2 con le armi da fuoco": True}, "1º 3 58,3%"),
        (examples.susceptibility, {}, "dado §5"),
        (examples.styles, {"Bonus alla Forza": 2}, "AC 5 colpisce* 75% dado §5"),
        (examples.grapple, {}, "AC 2 colpisce* 50%"),
        (examples.grapple, {"Mossa": "presa al collo"}, "AC 1 colpisce* 41,7% dado §9"),
        (examples.disarm, {"Destrezza di John": 5}, "AC 3 colpisce* 58,3%"),
        (examples.stun, {DICE: "12 3"}, "si scambiano: 2 danni e 4 Debilitanti"),
        (examples.improvised_weapon, {}, "AC 5 colpisce* 75%"),
        (examples.thrown_weapon, {"Distanza (m)": 15.5}, "arriva a 15 m"),
        (examples.repeated_fire, {"Colpi": 3}, "3º 1 41,7%"),
        (examples.burst, {"Bersagli": 2}, "2º 2 50%"),
        (examples.shoot_away, {"Ha ricaricato in fretta": True}, "AC 1 colpisce*"),
        (examples.hasty_aim, {"Distanza (m)": 8.5}, "AC 3 colpisce*"),
        (examples.hasty_aim, {"Distanza (m)": 8}, "AC 5 colpisce*"),
        (examples.careful_aim, {"Poi spara": "alla cieca"}, "AC 4 colpisce*"),
        (examples.careful_aim, {"Poi spara": "in movimento"}, "AC 3 colpisce*"),
        (examples.circumstances, {"Taglia": "più grande", "Arma appoggiata": True}, "AC 8 colp"),
        (odds.initiative, {}, "John (5/8)62,5% pareggio (1/4)25% prima Malcom (1/8)12,5%"),
        (odds.initiative, {DICE: "2 2 1 2"}, "Comincia Malcom"),
        (odds.stealth, {}, "2 turni39,1%"),
        (odds.stealth, {DICE: "2 2"}, "Malcom si accorge di John"),
        (odds.darkness, {}, "colpisce* 66,7% 58,3% 50%"),
        (odds.poisoning, {"Cura dopo il turno": 1}, "infezione 50% danni in media 1,33"),
        (odds.poisoning, {DICE: "1 3"}, "differenza 2 + Danno Base 1"),
        (odds.pinning, {}, "tiene in un turno 75% turni, in media 3"),
        (odds.pinning, {"Forza di John": 1}, "per sempre"),
        (odds.range_chart, {}, "8 5 5 7 9 5 3 7"),
        (odds.range_chart, {}, "60 1 1 3"),
        (DuelPanel, {"Armatura di John": 9}, "vince John 100% vince Malcom 0%"),
        (DuelPanel, {"Armatura di John": 9, "Armatura di Malcom": 9}, "Valore provvisorio Stallo"),
    ],
)
def test_each_small_widget_answers(make, values, seen):
    panel = make()
    put(panel, values)
    assert seen.replace(" ", "") in text(panel).replace(" ", "")


def test_a_widget_takes_the_settings_that_it_is_given():
    assert "AC 3 colpisce*" in text(examples.aimed_blow(Settings(aimed_ac=-1)))


def test_the_duel_sets_other_rules_beside_the_book_s():
    panel = DuelPanel()
    assert "libro" not in text(panel.view)
    panel.options.parts["hit_threshold"].set(10)
    assert "libro" in text(panel.view).casefold()
