import asyncio
from dataclasses import replace

import pytest

from nos_rules import nos
from nos_rules.house_rules import HouseRules, write_house_rules
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.simulator.sample import sample_fight
from nos_widgets import backup, house, store
from nos_widgets.kit import percent
from nos_widgets.nos.adventure.rosters import SAMPLE
from nos_widgets.nos.lab import report
from nos_widgets.nos.lab.chronicle import chronicle
from nos_widgets.nos.lab.simulator import SimulatorPanel
from tests.widgets.screen import buttons, text
from tests.widgets.sharing import shared, visit

EXCEL = "Nome;Numero;PF;CA;Arma;Danno\r\nNiccolò;1;12;14;pugnale;1d4\r\n<b>Ugo</b>;2;6;11;;\r\n"
FILE = EXCEL.encode("utf-8-sig")
GOBLIN = nos.samples.MONSTERS["Goblin"]


def opened(fold):
    fold.toggle.value = True
    return fold.content


def party_of(panel):
    return list(panel.kept.value.party)


def goblins(panel, count):
    panel.foes.foes.numbers["Goblin"].value = count


@pytest.fixture
def panel():
    made = SimulatorPanel()
    opened(made.party).upload.receive(FILE)
    opened(made.assumptions).rest.value = {"runs": 100}
    return made


def test_a_party_from_excel_against_eight_goblins(panel):
    goblins(panel, 8)
    buttons(panel)["Simula"].click()
    assert "Niccolò (12 PF), <b>Ugo</b> 1 (6 PF), <b>Ugo</b> 2 (6 PF)" in text(panel.company)
    assert text(panel.outcome).startswith("Troppo duro")
    assert "<b>Ugo</b> 2" in text(panel.outcome)
    three = nos.simulate(nos.read_roster(FILE), [GOBLIN] * 3, fights=100, seed=1)
    assert f" 3 {percent(three.win)} {percent(1 - three.any_death)} 4 " in text(panel.curve)


def test_the_party_the_count_and_the_verdict_are_there_on_the_next_visit(panel):
    goblins(panel, 8)
    panel.runner.start()
    later = SimulatorPanel()
    assert (party_of(later), later.foes.foes.numbers["Goblin"].value) == (nos.read_roster(FILE), 8)
    assert "L'ultima simulazione diceva: Troppo duro" in text(later)
    goblins(later, 1)
    assert "L'ultima simulazione" not in text(later)


def test_a_second_party_or_band_takes_the_place_of_the_first(panel):
    panel.party.content.upload.receive(b"nome,pf,ca\nZeno,9,12")
    panel.foes.foes.upload.receive(b"nome,numero,pf,ca\nRatto,2,4,11")
    panel.foes.foes.upload.receive(b"nome,numero,pf,ca\nCoboldo,3,4,11")
    for shown in panel.simulated(), SimulatorPanel().simulated():
        assert [who.name for who in shown.foes] == ["Coboldo 1", "Coboldo 2", "Coboldo 3"]
        assert [who.name for who in shown.party] == ["Zeno"]


def test_a_bad_file_loses_nothing(panel):
    panel.party.content.upload.receive(b"nome,pf,ca\nAda,molti,12")
    assert "molti" in text(panel.party)
    assert party_of(panel) == party_of(SimulatorPanel()) == nos.read_roster(FILE)


def test_a_link_reopens_the_encounter_and_stores_nothing_until_asked(panel):
    house.save(HouseRules(nos=nos.Settings(least_damage=1)), lambda error: None)
    sender = SimulatorPanel()
    sender.runner.start()
    url = shared(sender)
    store.install(own := store.MemoryStore())
    reader = visit(SimulatorPanel(), url)
    assert (reader.simulated(), reader.outcome.value) == (sender.simulated(), sender.outcome.value)
    assert "Qui valgono le sue regole, non le tue. Danno minimo" in text(reader)
    goblins(reader, 2)
    assert backup.stored(own) == []
    buttons(reader)["Aggiungi l'incontro alla mia avventura"].click()
    kept = SimulatorPanel().kept.value
    assert (kept.party, [len(each.foes) for each in kept.encounters]) == (SAMPLE.party, [6, 2])
    assert reader.simulated().settings == nos.Settings()


def test_it_says_which_of_our_guesses_move_the_answer(panel):
    assert "Quanto contano le nostre ipotesi?" not in buttons(panel)
    panel.kept.change(lambda now: now.with_party(SAMPLE.party).with_foes(GOBLIN.copies(8)))
    panel.runner.start()
    buttons(panel)["Quanto contano le nostre ipotesi?"].click()
    assert "fascia" in text(panel.guesses)


def test_the_choices_reach_the_simulation(panel):
    chosen = panel.assumptions.content
    chosen.party.stance.set("brutale")
    chosen.who.value = "Niccolò"
    chosen.party.stance.set("difensivo")
    chosen.rest.parts["foes"].targeting.set("il più debole")
    chosen.rest.value = {"morale": False, "seed": 5}
    opened(panel.foes.details)
    panel.foes.form.value = {"surprised": "avversari"}
    goblins(panel, 2)
    panel.runner.start()
    expected = nos.simulate(
        nos.read_roster(FILE),
        [GOBLIN] * 2,
        fights=100,
        seed=5,
        surprised="avversari",
        morale=False,
        tactics=[nos.Tactics(stance=each) for each in ("difensivo", "brutale", "brutale")],
        foe_tactics=nos.Tactics("il più debole"),
    )
    assert panel.outcome.value == report.outcome(expected)


def test_a_change_takes_the_results_away(panel):
    panel.runner.start()
    buttons(panel)["Racconta uno scontro"].click()
    assert "Attacco di Niccolò contro Goblin" in text(panel.chronicle)
    goblins(panel, 7)
    assert panel.outcome.value == panel.curve.value == panel.chronicle.value == ""


def test_two_sets_of_house_rules(panel):
    variant = opened(panel.variant)
    panel.runner.start()
    assert panel.comparison.value == ""
    rules = HouseRules(nos=nos.Settings(declaration="al proprio turno", round_seconds=10))
    variant.upload.receive(write_house_rules(rules).encode())
    assert variant.value == rules.nos
    assert "le azioni: al proprio turno. Secondi in un round: 10." in text(variant)
    panel.runner.start()
    own, other = text(panel.comparison).split("Attacchi sprecati ")[1].split()[:2]
    assert own != other == "0%"


def test_it_follows_the_readers_house_rules():
    rules = HouseRules(nos=nos.Settings(least_damage=1))
    house.save(rules, lambda error: None)
    assert SimulatorPanel().simulated().settings == rules.nos


def test_an_edited_sheet_fights_as_edited(panel):
    form = opened(panel.party.content.sheets).form
    form.value = replace(form.value, name="Nico", hp=30)
    form.value = replace(form.value, armor_class=19)
    first, *others = panel.simulated().party
    assert (first.name, first.hp, first.armor_class, len(others)) == ("Nico", 30, 19, 2)


def test_an_empty_side_is_refused_and_the_button_comes_back(panel):
    buttons(panel.foes)["Togli"].click()
    panel.runner.start()
    assert "Avversari: serve almeno un combattente" in text(panel.runner)
    assert list(buttons(panel.runner)) == ["Simula"]


@pytest.mark.parametrize("by_change", [False, True])
def test_it_shows_progress_and_can_be_stopped(panel, by_change):
    async def interrupted():
        panel.assumptions.content.rest.value = {"runs": 1_000_000}
        buttons(panel)["Simula"].click()
        while "<progress" not in panel.runner.status.value:
            await asyncio.sleep(0)
        assert "scontri su 1.000.000" in text(panel.runner)
        if by_change:
            goblins(panel, 2)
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
    assert str(nos.verdict(replace(result, **numbers))).startswith(words)


def test_only_the_certain_happens_a_hundred_times_in_a_hundred():
    result = replace(nos.simulate([GOBLIN], [GOBLIN], fights=1, seed=1), win=1, any_death=0.999)
    assert nos.verdict(result).reason.endswith("in più di 99 scontri su 100.")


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


def test_real_fights_show_a_running_estimate_with_its_margin():
    mine = nos.Settings().with_condition("stordito", to_hit=-2)
    panel = SimulatorPanel(SAMPLE.party, [GOBLIN], mine)
    work = panel._work()
    said = [next(work)[0] for _ in range(3)]
    work.close()
    # Wilson's interval for 12 wins in 12 begins at 12 / (12 + 1.96²).
    assert "12 scontri su" in said[-1]
    assert "Vittorie finora: 100%; intervallo al 95%: da 75,8% a 100%" in said[-1]
    assert "Stima su 12 scontri" in text(panel.outcome)
    assert "deflettendo quando si rischia di cadere" in text(panel.outcome)
