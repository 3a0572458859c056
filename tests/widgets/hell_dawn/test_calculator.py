"""The single attack."""

from dataclasses import replace

import pytest

from nos_rules.hell_dawn import (
    Attack,
    Circumstances,
    Hand,
    Modifier,
    Settings,
    Target,
    blows,
    samples,
)
from nos_rules.hell_dawn.characters import BARE_HANDS
from nos_rules.house_rules import HouseRules
from nos_widgets import house, store
from nos_widgets.hell_dawn.assistant import Assistant
from nos_widgets.hell_dawn.calculator import Calculator, example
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
        "Chi attacca 1AC 4Dado danno dell'arma 1Bonus danno dell'arma 4Forza di Penetrazione "
        "Chi si difende 2AC",
        "oltre la portata −2 H19 bersaglio veloce −2 H23 riparo solido −6 H23",
        "minimo 1 H01",
        "Penombra: −1 al risultato di ogni dado",
        "provvisorio Probabilità di colpire con la nostra formula: 33,3%",  # d12 + 1 − 2 − 1 ≥ 7
    ):
        assert line in text(form)
    assert "circostanze.ipynb#h23" in form.result.value


def test_only_what_applies_is_offered_and_the_rest_is_not_counted():
    form = Calculator()
    press(form, MORE)
    put(form, {"Riparo": "solido (muro, auto)", "Colpi": "3", "Turni passati a mirare": 0})
    assert not {"Per stordire", "Forza", "Bersagli (raffica)"} & {*labels(form)}
    put(form, {"Attacca con": "mani nude", "Per stordire": True})
    assert not {"Distanza (m)", "Riparo", "Turni passati a mirare", "Colpi", "Portata (m)"} & {
        *labels(form)
    }
    assert "AC 3, Dado danno dell'arma 2, Bonus danno dell'arma 0" in text(form)
    put(form, {"Manovra": "aggancio"})
    assert "Per stordire" not in labels(form)
    assert "AC 2 (Destrezza 4, aggancio −2) contro AC 2, nessun danno" in text(form)


def test_a_burst_has_a_form_for_each_target():
    form = Calculator()
    press(form, MORE)
    put(form, {"Bersagli (raffica)": "3"})
    form.form.targets[2].far.parts["distance"].set(25)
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
        ("karate +1, furia +2 Forza, <i>gelo</i> −3 ac", "AC 3, Dado danno dell'arma 6"),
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
    assert "formula: 65%" in text(form)  # d20 + 1 − 2 ≥ 7 on 13 faces


AIMED = example(samples.KNIFE, aimed=True)
MIXED = example(samples.REVOLVER, samples.KNIFE)
THREE_PULLS = replace(example(), hands=(Hand(samples.PISTOL, 3),))


@pytest.mark.parametrize(
    ("attack", "values", "seen"),
    [
        (AIMED, {"Attacco furtivo": True}, "Difesa: AC 1, Resistenza alla Penetrazione 0"),
        (AIMED, {"Suscettibile a questo attacco": True}, "Dado danno dell'arma 7"),
        (MIXED, {}, "AC 1 (Destrezza 4, arma +1, attacco misto −2, bersaglio in"),
        (MIXED, {"Coordinazione 2 per la seconda arma": True}, "secondaria: AC 4"),
        (example(BARE_HANDS), {"Manovra": "presa"}, "Attacco: AC 4, Dado danno dell'arma 5"),
        (
            example(BARE_HANDS),
            {"Attacca con": "arma bianca", "Improvvisata": True},
            "improvvisata +1",
        ),
        (THREE_PULLS, {"Dopo una ricarica affrettata": True}, "primo colpo, a 10 m: AC 2"),
        (THREE_PULLS, {"Turni passati a mirare": 3}, "mira accurata +2"),
        (example(), {"Taglia": "più grande", "Arma appoggiata": True}, "Attacco: AC 8"),
    ],
)
def test_the_folded_fields_count(attack, values, seen):
    form = Calculator(attack)
    form.form.more.toggle.value = form.form.targets[0].more.toggle.value = True
    put(form, values)
    assert seen in text(form)


def test_the_panels_values_are_ready_to_copy_in_its_order():
    form = Calculator()
    put(form, {"Dado danno dell'arma": 8, "Forza di Penetrazione": 5, "Bonus Armatura": 2})
    assert (
        "Attacco: AC 5, Dado danno dell'arma 8, Bonus danno dell'arma 1, Forza di Penetrazione 5. "
        "Difesa: AC 2, Resistenza alla Penetrazione 3, Bonus Armatura 2. Copia i valori"
    ) in text(form)
    assert "al loro posto usiamo una Forza" not in text(form)
    put(form, {"Dado danno dell'arma": None})
    assert "al loro posto usiamo una Forza" in text(form)


def test_half_a_metre_past_the_range_counts():
    form = Calculator()
    form.form.targets[0].far.parts["distance"].control.value = "20,5"
    assert "a 20,5 m: AC 3" in text(form)


JOHN, MALCOM = samples.JOHN, samples.MALCOM
PRONE = Target(MALCOM, distance=22.5, circumstances=Circumstances(cover="a terra", rest=True))
OTHER = Target(replace(MALCOM, name="B", size="più grande"), distance=3, unaware=True)


@pytest.mark.parametrize(
    "attack",
    [
        Attack(JOHN, (PRONE, OTHER), samples.MACHINE_GUN, aim_turns=3, hasty=True, aimed=True),
        Attack(
            JOHN, PRONE, (Hand(samples.PISTOL, 2, True), Hand(samples.PISTOL, 3, True)), hasty=True
        ),
        Attack(
            JOHN,
            Target(MALCOM, guards=True),
            manoeuvre="presa",
            stun=True,
            modifiers=[Modifier("a", 1)],
        ),
    ],
)
def test_it_opens_on_a_given_attack_and_gives_it_back(attack):
    assert [b.panel for b in blows(Calculator(attack).value)] == [b.panel for b in blows(attack)]


def test_what_was_typed_is_there_after_a_reload():
    put(Assistant(), {"Destrezza": 1, "Riparo": "a terra"})
    assert "AC 1 (Destrezza 1, arma +1, bersaglio a terra −2, minimo 1)" in text(Assistant())


def test_a_link_reopens_the_attack_with_its_house_rules_and_asks_before_replacing():
    mine = Assistant(Settings(near_band_ac=-3))
    put(mine, {"Distanza (m)": 35})
    mine.share.address.value = "http://libro/chat.html"
    press(mine, "Condividi con un link")
    url = text(mine.share).split()[-1]
    for typed, asks in ({}, False), ({"Destrezza": 2}, True):
        store.install(store.MemoryStore())
        theirs = Assistant()
        put(theirs, typed)
        theirs.share.address.value = url
        assert ("Se lo apri, sostituisce" in text(theirs)) is asks
        if asks:
            press(theirs, "Apri il link")
        assert "AC 2 (Destrezza 4, arma +1, oltre la portata −3¶)" in text(theirs)
