import asyncio
from dataclasses import replace

import pytest

from nos_rules import nos
from nos_rules.house_rules import HouseRules, write_house_rules
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.sample import sample_fight
from nos_widgets import house
from nos_widgets.kit import percent
from nos_widgets.nos.lab import report
from nos_widgets.nos.lab.chronicle import chronicle
from nos_widgets.nos.lab.simulator import SimulatorPanel
from nos_widgets.nos.roster import stored_roster
from tests.widgets.screen import buttons, text

EXCEL = "Nome;Numero;PF;CA;Arma;Danno\r\nNiccolò;1;12;14;pugnale;1d4\r\n<b>Ugo</b>;2;6;11;;\r\n"
FILE = EXCEL.encode("cp1252")
GOBLIN = nos.samples.MONSTERS["Goblin"]


def opened(fold):
    fold.toggle.value = True
    return fold.content


@pytest.fixture
def panel():
    made = SimulatorPanel()
    made.upload.receive(FILE)
    opened(made.conduct).fights.set(100)
    return made


def test_a_party_from_excel_against_eight_goblins(panel):
    panel.foes.rows.children[0].count.set(8)
    buttons(panel)["Simula"].click()
    assert "Niccolò (PF 12, CA 14), 2 × <b>Ugo</b> (PF 6, CA 11)" in text(panel.party)
    assert text(panel.outcome).startswith("Troppo duro")
    assert "<b>Ugo</b> 2" in text(panel.outcome)
    three = nos.simulate(nos.read_roster(FILE), [GOBLIN] * 3, fights=100, seed=1)
    assert f" 3 {percent(three.win)} {percent(1 - three.any_death)} 4 " in text(panel.curve)


def test_the_party_is_there_on_the_next_visit(panel):
    assert stored_roster() == nos.read_roster(FILE) == SimulatorPanel().party.value


def test_a_file_of_foes_leaves_the_party_alone(panel):
    panel.foe_upload.receive(b"nome,numero,pf,ca\nCoboldo,3,4,11")
    for shown in panel, SimulatorPanel():
        assert [who.name for who in shown.foes.value] == ["Coboldo 1", "Coboldo 2", "Coboldo 3"]
        assert shown.party.value == nos.read_roster(FILE)


def test_a_bad_file_loses_nothing(panel):
    panel.upload.receive(b"nome,pf,ca\nAda,molti,12")
    assert "molti" in text(panel.upload)
    assert panel.party.value == stored_roster() == nos.read_roster(FILE)


def test_the_choices_reach_the_simulation(panel):
    chosen = panel.conduct.content
    chosen.party.stance.set("brutale")
    chosen.foes.targeting.set("il più debole")
    chosen.surprised.set("avversari")
    chosen.morale.set(False)
    chosen.seed.set(5)
    panel.foes.rows.children[0].count.set(2)
    panel.runner.start()
    expected = nos.simulate(
        nos.read_roster(FILE),
        [GOBLIN] * 2,
        fights=100,
        seed=5,
        surprised="avversari",
        morale=False,
        tactics=nos.Tactics(stance="brutale"),
        foe_tactics=nos.Tactics("il più debole"),
    )
    assert panel.outcome.value == report.outcome(expected)


def test_a_change_takes_the_results_away(panel):
    panel.runner.start()
    buttons(panel)["Racconta uno scontro"].click()
    assert "Attacco di Niccolò contro Goblin" in text(panel.chronicle)
    buttons(panel.foes)["Aggiungi un avversario"].click()
    assert [who.name for who, _ in panel.foes.squads] == ["Goblin", "Capo goblin"]
    assert panel.outcome.value == panel.curve.value == panel.chronicle.value == ""


def test_two_sets_of_house_rules(panel):
    variant = opened(panel.variant)
    panel.runner.start()
    assert panel.comparison.value == ""
    rules = HouseRules(nos=nos.Settings(declaration="al proprio turno", round_seconds=6))
    variant.upload.receive(write_house_rules(rules).encode())
    assert variant.value == rules.nos
    assert "le azioni: al proprio turno. Secondi in un round: 6." in text(variant)
    panel.runner.start()
    own, other = text(panel.comparison).split("Attacchi sprecati ")[1].split()[:2]
    assert own != other == "0%"


def test_it_follows_the_readers_house_rules():
    rules = HouseRules(nos=nos.Settings(least_damage=1))
    house.save(rules, lambda error: None)
    assert SimulatorPanel().encounter.settings == rules.nos


def test_an_edited_sheet_fights_as_edited(panel):
    editor = opened(panel.roster)
    editor.edit.click()
    editor.form.sheet.numbers["hp"].set(30)
    editor.keep.click()
    assert panel.party.value[0].hp == 30


def test_an_empty_side_is_refused_and_the_button_comes_back(panel):
    panel.foes.rows.children[0].count.set(0)
    panel.runner.start()
    assert "Avversari: serve almeno un combattente" in text(panel.runner)
    assert list(buttons(panel.runner)) == ["Simula"]


@pytest.mark.parametrize("by_change", [False, True])
def test_it_shows_progress_and_can_be_stopped(panel, by_change):
    async def interrupted():
        panel.conduct.content.fights.set(1_000_000)
        buttons(panel)["Simula"].click()
        while "<progress" not in panel.runner.status.value:
            await asyncio.sleep(0)
        assert "scontri su 1.000.000" in text(panel.runner)
        if by_change:
            panel.foes.rows.children[0].count.set(2)
        else:
            buttons(panel)["Ferma"].click()
        await panel.runner.task

    asyncio.run(interrupted())
    assert ("Stima su" in text(panel.outcome)) is not by_change
    assert "1.000.000" not in text(panel.outcome)
    assert list(buttons(panel.runner)) == ["Simula"]


@pytest.mark.parametrize(
    ("numbers", "words"),
    [
        ({"win": 0.49}, "Troppo duro"),
        ({"win": 0.89}, "Rischioso"),
        ({"win": 0.9, "any_death": 0.11}, "Si vince, ma"),
        ({"win": 0.9, "any_death": 0.09}, "Alla portata"),
        ({"win": 0, "stalemate": 1}, "Stallo"),
    ],
)
def test_the_verdict(numbers, words):
    result = nos.simulate([GOBLIN], [GOBLIN], fights=1, seed=1)
    assert report.verdict(replace(result, **numbers)).startswith(words)


def test_only_the_certain_happens_a_hundred_times_in_a_hundred():
    result = replace(nos.simulate([GOBLIN], [GOBLIN], fights=1, seed=1), win=1, any_death=0.999)
    assert report.verdict(result).endswith("in più di 99 scontri su 100.")


# Over 100 fights, the interval of 50% is 40% to 60%, and that of 80% is 71% to 87%.
@pytest.mark.parametrize(
    ("win", "any_death", "words"),
    [
        (0.6, 0.4, "può essere un caso."),
        (0.8, 0.5, "variante si vince più spesso (80% invece di 50%)."),
        (0.5, 0.8, "variante muore qualcuno più spesso (80% invece di 50%)."),
        (0.2, 0.2, "di rado (20% invece di 50%) e muore qualcuno più di rado (20% invece di 50%)."),
    ],
)
def test_what_a_variant_changes(win, any_death, words):
    own = replace(nos.simulate([GOBLIN], [GOBLIN], fights=100, seed=1), win=0.5, any_death=0.5)
    assert report.difference(own, replace(own, win=win, any_death=any_death)).endswith(words)


def test_a_fight_that_cannot_end_is_told_only_in_part():
    wall = nos.Combatant("Muro", 5, 50)
    told = chronicle(sample_fight(Encounter([wall], [wall]), 1))
    assert "Al round 50 si combatte ancora" in told
