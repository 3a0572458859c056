from dataclasses import replace

import pytest

from nos_rules import nos
from nos_widgets.nos.adventure import KeptAdventure
from nos_widgets.nos.adventure.assumptions import Assumptions
from nos_widgets.nos.adventure.rosters import SAMPLE
from nos_widgets.nos.lab.delve import DelvePanel, outcome
from tests.widgets.screen import buttons, text

RAT, TROLL = nos.samples.MONSTERS["Ratto gigante"], nos.samples.MONSTERS["Troll"]


@pytest.fixture
def panel():
    two = SAMPLE.with_foes([RAT]).with_new_encounter(TROLL.copies(3))
    KeptAdventure().change(lambda _: replace(two, assumptions=Assumptions(runs=100)))
    return DelvePanel()


def test_it_names_the_encounter_that_breaks_the_party_and_keeps_each_verdict(panel):
    buttons(panel)["Simula l'avventura"].click()
    assert "L'ostacolo maggiore è «Incontro 2»" in text(panel.outcome)
    later = text(DelvePanel().list)
    assert "Ratto gigante. Da solo: alla portata" in later
    assert "3 × Troll. Da solo: troppo duro" in later
    KeptAdventure().change(lambda now: now.with_party(SAMPLE.party[:1]))
    assert "Da solo" not in text(DelvePanel().list)


def test_rest_and_turning_back_reach_the_simulation(panel):
    panel.rest.value, panel.turn_back.value = 10, 90
    later = DelvePanel()
    later.runner.start()
    foes = [[RAT], TROLL.copies(3)]
    expected = nos.simulate_delve(SAMPLE.party, foes, delves=100, seed=1, rest=10, turn_back=0.9)
    assert later.outcome.value == outcome(expected)


def test_encounters_already_played_are_skipped(panel):
    panel.kept.change(lambda now: now.advanced(now.encounter.id))
    panel.runner.start()
    assert text(panel.outcome).startswith("Alla portata")
    panel.kept.change(lambda now: now.advanced(now.encounter.id))
    panel.runner.start()
    assert "Non resta nessun incontro" in text(panel.runner)


def test_opened_on_a_designers_data_it_stores_nothing():
    panel = DelvePanel([TROLL], {"Cantina": RAT.copies(2)})
    panel.rest.value = 5
    assert (panel.simulated().names, panel.simulated().rests) == (("Cantina",), (5,))
    assert KeptAdventure().value == SAMPLE


def test_with_a_potion_it_plays_a_twentieth_of_the_delves_and_says_how_many():
    troll = replace(TROLL, items=(nos.samples.POTION,))
    panel = DelvePanel([troll], {"Cantina": [replace(RAT, hp=1, armor_class=1)]})
    panel.runner.start()
    assert "Stima su 500 spedizioni" in text(panel.outcome)
    assert "Incantesimi e pozioni seguono una tattica nostra" in text(panel.outcome)
    assert "Da solo: alla portata" in text(panel.list)
