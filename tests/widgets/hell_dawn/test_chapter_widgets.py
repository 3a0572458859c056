"""The single attack, and the widgets of exact odds."""

import pytest

from nos_rules.hell_dawn import Settings
from nos_rules.house_rules import HouseRules
from nos_widgets import house
from nos_widgets.hell_dawn import calculator, odds
from nos_widgets.hell_dawn.calculator import Calculator
from nos_widgets.hell_dawn.duel import duel
from tests.widgets.hell_dawn.reading import labels, press, put, text

MORE, TARGET = "Manovre, più colpi e abilità", "Altro sul bersaglio"


def test_the_disputed_shot_needs_no_fold():
    form = Calculator()
    put(
        form,
        {
            "Distanza (m)": 35,
            "Visibilità": "penombra",
            "Movimento": "veloce (corre)",
            "Riparo": "solido (muro, auto)",
        },
    )
    for line in (
        "AC 1 Forza 4 AC in difesa 2",
        "oltre la portata −2 H19 bersaglio veloce −2 H23 riparo solido −6 H23",
        "per risalire al minimo di 1 +6 H01",
        "Penombra: −1 al risultato di ogni dado",
        "Valore provvisorio Probabilità di colpire: 33,3%",  # d12 + 1 − 2 − 1 ≥ 7
        "§12 per colpire e, se va a segno, §4",
    ):
        assert line in text(form)
    assert "circostanze.ipynb#h23" in form.result.value


def test_only_what_applies_is_offered_and_the_rest_is_not_counted():
    form = Calculator()
    press(form, MORE)
    put(form, {"Riparo": "solido (muro, auto)", "Colpi": "3", "Mira": "sommaria"})
    assert not {"Per stordire", "Forza", "Bersagli (raffica)"} & {*labels(form)}
    put(form, {"Attacca con": "mani nude", "Per stordire": True})
    assert not {"Distanza (m)", "Riparo", "Mira", "Colpi", "Portata (m)"} & {*labels(form)}
    assert "AC 3 Forza 3" in text(form)
    put(form, {"Manovra": "aggancio"})
    assert "Per stordire" not in labels(form)
    assert "AC 2 (Destrezza 4, aggancio −2) contro AC 2, nessun danno" in text(form)


def test_a_burst_has_a_form_for_each_target():
    form = Calculator()
    press(form, MORE)
    put(form, {"Bersagli (raffica)": "3"})
    form.form.targets[2].distance.set(25)
    assert "a 25 m: AC 1 (Destrezza 4, arma +1, terzo bersaglio −3, oltre la portata −2" in text(
        form
    )
    assert "Colpi" not in labels(form)


def test_refusals_take_the_place_of_the_result():
    form = Calculator()
    put(form, {"Distanza (m)": 61})
    assert text(form).startswith("A 61 m l'arma è inefficace")
    put(form, {"Destrezza": 9})
    assert text(form) == "Correggi il campo «Destrezza»."


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("karate +1, furia +2 Forza, <i>gelo</i> −3 ac", "AC 3 Forza 6"),
        ("<i>gelo</i>-1", "<i>gelo</i> −1 H10"),
        ("karate", "Correggi il campo"),
        ("karate +99", "Correggi il campo"),
        ("a" * 500, "Correggi il campo"),
    ],
    ids=lambda value: value[:12],
)
def test_named_modifiers(typed, seen):
    form = Calculator()
    press(form, MORE)
    put(form, {"Stili e abilità": typed})
    assert seen in text(form)
    assert "<i>" not in form.result.value


def test_the_calculator_follows_the_house_rules():
    rules = HouseRules(hell_dawn=Settings(range_bands="distanza intera", hit_die=20))
    house.save(rules, lambda error: None)
    form = Calculator()
    put(form, {"Distanza (m)": 35})
    assert "oltre la portata −4" in text(form)
    assert "§20 per colpire" in text(form)


@pytest.mark.parametrize(
    ("make", "values", "seen"),
    [
        (calculator.aimed_blow, {"Attacco furtivo": True}, "AC 1 Forza 6 AC in difesa 1"),
        (calculator.aimed_blow, {"Suscettibile a questo attacco": True}, "Forza 8"),
        (calculator.two_weapons, {}, "AC 3 (Destrezza 4, arma +1, attacco misto −2†)"),
        (calculator.two_weapons, {"Coordinazione 2 per la seconda arma": True}, "secondaria: AC 4"),
        (calculator.hand_to_hand, {"Manovra": "presa"}, "AC 4 Forza 6"),
        (
            calculator.hand_to_hand,
            {"Attacca con": "arma bianca", "Improvvisata": True},
            "improvvisata +1",
        ),
        (calculator.gunfire, {"Dopo una ricarica affrettata": True}, "primo colpo, a 10 m: AC 3"),
        (calculator.gunfire, {"Mira": "3 o più turni"}, "mira accurata +2"),
        (calculator.circumstances, {"Taglia": "più grande", "Arma appoggiata": True}, "AC 8"),
        (odds.initiative, {}, "prima John (5/8)62,5% pareggio (1/4)25% prima Malcom (1/8)12,5%"),
        (odds.initiative, {"Oppure scrivi i dadi veri": "2 2 1 2"}, "agisce per primo Malcom"),
        (odds.stealth, {}, "2 turni39,1%"),
        (odds.stealth, {"Oppure scrivi i dadi veri": "2 2"}, "Malcom si accorge di John"),
        (odds.darkness, {}, "colpisce* 66,7% 58,3% 50%"),
        (odds.poisoning, {"Cura dopo il turno (0: mai)": 1}, "infezione 50% danno medio 1,33"),
        (odds.poisoning, {"Oppure scrivi i dadi veri": "1 3"}, "differenza 2 + Danno Base 1 = 3"),
        (odds.pinning, {}, "tiene in un turno 75% turni, in media 3"),
        (odds.pinning, {"Forza di John": 1}, "per sempre"),
        (odds.range_chart, {}, "8 5 5 7 9 5 3 7"),
        (odds.range_chart, {}, "60 1 1 3"),
        (duel, {"Protezione di John": 9}, "vince John 100% vince Malcom 0%"),
        (duel, {"Protezione di John": 9, "Protezione di Malcom": 9}, "Valore provvisorio Stallo"),
    ],
)
def test_each_chapter_widget_answers(make, values, seen):
    panel = make()
    put(panel, values)
    assert seen in text(panel)
