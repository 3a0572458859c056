"""From one encounter to the next, and from the table to the other tools."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from nos_rules.house_rules import HouseRules
from nos_rules.nos import Settings, Side, Weapon, samples
from nos_rules.nos.fight import Phase, Standing
from nos_rules.nos.fight import commands as c
from nos_widgets import house, links
from nos_widgets.nos.adventure import KeptAdventure, handoff
from nos_widgets.nos.adventure.simulating import digest, with_verdict
from nos_widgets.nos.lists import KeptRoster
from tests.widgets import screen
from tests.widgets.nos.table.hands import Hands, duel, one, prepare, stored

SAMPLES = Path(__file__).parents[3] / "samples"
PARTY = (SAMPLES / "compagnia.csv").read_bytes()
PAGE = "http://127.0.0.1/strumenti/tavolo.html"


def party():
    return {who.name: who.current_hp for who in stored().party}


def test_a_first_visit_starts_a_fight_in_one_tap():
    fight = Hands().tap("Incontro 1").fight
    assert (fight.phase, len(fight.fighters)) == (Phase.ROUNDS, 10)


def test_the_eight_goblins_weighed_elsewhere_are_the_ones_at_the_table():
    prepare([one("Ada", current_hp=4)], Tana=samples.MONSTERS["Goblin"].copies(8))
    hands = Hands()
    hands.table.address.value = f"{PAGE}#{handoff.START}"
    assert (len(hands.names(Side.FOES)), hands.fight["Ada"].health.hp) == (8, 4)
    assert hands.fight.phase == Phase.ROUNDS


def test_an_encounter_brings_its_verdict_and_its_surprise():
    def weigh(adventure):
        adventure = adventure.with_encounter(replace(adventure.encounter, surprised="avversari"))
        key = digest(adventure, adventure.encounter, Settings())
        return with_verdict(adventure, key, "Facile.", Settings())

    KeptAdventure().change(weigh)
    hands = Hands()
    assert hands.key("Incontro 1").description == "Incontro 1\n6 × Goblin\nFacile."
    assert hands.tap("Incontro 1").fight.status("Goblin 1") == ["sorpresa"]


def test_starting_from_the_simulator_asks_and_keeps_the_fight_under_way_in_the_list():
    duel().do(c.Hurt("Ada", 3))
    KeptAdventure().change(lambda adventure: replace(adventure, current=1))
    hands = Hands()
    hands.table.address.value = f"{PAGE}#{handoff.START}"
    assert (hands.names(Side.FOES), "c'è uno scontro in corso" in hands.text) == (["Orco"], True)
    hands.tap("Comincia «Pozzo»")
    assert (hands.names(Side.FOES), hands.fight["Ada"].health.hp) == (["Ratto"], 7)
    assert [each.name for each in hands.table.session.others()] == ["Ada contro Orco"]


def test_wounds_deaths_lost_gear_and_flights_reach_the_adventure_and_the_next_encounter():
    hands = duel(one("Ada"), one("Ugo"), one("Bea", role="gregario", employer="Ada"))
    hands.do(c.Hurt("Ada", 3), c.Free("Ada", "lasciar cadere un oggetto", "spada"))
    hands.do(c.Overrule("Ugo", condition="morto"), c.Overrule("Bea", standing=Standing.FLED))
    assert (party(), stored().party[0].weapon) == ({"Ada": 7}, None)
    assert [(each.name, each.fate) for each in stored().absent] == [
        ("Ugo", "morto"),
        ("Bea", "in fuga"),
    ]
    hands.do(c.Hurt("Orco", 20))
    hands = Hands().tap("Prossimo incontro", "Pozzo")
    assert (hands.names(), hands.fight["Ada"].health.hp) == (["Ada"], 7)


def test_undo_takes_back_a_death_and_a_played_encounter():
    hands = duel(one("Ada"), one("Ugo")).do(c.Overrule("Ugo", condition="morto"), c.End())
    assert (stored().encounter.name, stored().encounters[0].played) == ("Pozzo", True)
    hands.tap("Annulla")
    assert (party(), stored().absent) == ({"Ada": None, "Ugo": None}, [])
    assert (stored().encounter.name, stored().encounter.played) == ("Tana", False)


def test_an_encounter_that_ends_in_talk_counts_as_played():
    duel(begin=False).tap("Prossimo incontro")
    assert [each.name for each in stored().ahead] == ["Pozzo"]


def test_loading_a_party_twice_does_not_double_it():
    hands = Hands().open("Compagnia e incontri")
    for _ in range(2):
        hands.upload("Carica una compagnia", PARTY)
    assert len(hands.names()) == len(Hands().names()) == 5
    hands.open("Aggiungi combattenti").fill({"Schieramento": "compagnia"})
    assert "Brunilde (già al tavolo)" in hands.upload("Aggiungi da un file", PARTY).text
    assert len(hands.names()) == 5


def test_foes_loaded_during_a_fight_leave_the_party_as_it_is():
    hands = duel().do(c.Hurt("Ada", 3)).open("Aggiungi combattenti")
    hands.upload("Aggiungi da un file", b"nome,pf,ca,numero\nLupo,5,12,2")
    assert (hands.names(Side.FOES), party()) == (["Orco", "Lupo 1", "Lupo 2"], {"Ada": 7})


def test_the_whole_list_brings_back_neither_the_dead_nor_those_who_fled():
    hands = duel(one("Ada"), one("Ugo"), one("Bea", role="gregario", employer="Ada"))
    KeptRoster().add(map(one, ("Ada", "Ugo", "Bea", "Leo")))
    hands.do(c.Overrule("Ugo", condition="morto"), c.Overrule("Bea", standing="in fuga"), c.End())
    hands.tap("Prossimo incontro").open("Aggiungi comb").tap("Aggiungi tutto il mio elenco")
    assert hands.names() == ["Ada", "Leo"]
    assert "Ugo (morto) e Bea (in fuga)" in hands.text


def test_the_next_encounter_takes_the_house_rules_of_now():
    duel().do(c.End())
    house.save(HouseRules(nos=Settings(reaction_die="2d6")), lambda error: None)
    hands = Hands()
    assert "non sono quelle di questo scontro" in hands.text
    assert hands.tap("Prossimo incontro").fight.settings.reaction_die == "2d6"
    assert "non sono quelle di questo scontro" not in hands.text


def test_a_magic_sword_is_not_abandoned_without_a_word():
    hands = duel(one("Ada", weapon=Weapon("Aurora", "1d8", magic=True)))
    hands.tap("Aspetta", "Ada", "Avanti", "15", "Sacrifica Aurora (arma)", "3", "1").do(c.End())
    assert hands.key("Prossimo incontro").description.endswith("lasciando a terra: Aurora")
    assert "«Aurora»" in str(hands.tap("Prossimo incontro").fight.last_events[0])
    hands.tap("Annulla", "Raccogli")
    assert stored().party[0].weapon.name == "Aurora"


def test_each_roll_of_a_long_rest_names_its_own_day():
    hands = duel(one("Ada", 30, current_hp=1)).do(c.End()).open("Riposo")
    asked = [hands.fill({"Giorni": "12"}).tap("Riposa").fight.question.text]
    asked.append(hands.tap("1").fight.question.text)
    assert [re.search(r"giorno (\d+)", text)[1] for text in asked] == ["5", "10"]


def test_reopening_a_fight_and_undoing_leaves_one_copy():
    hands = duel().open("Salvataggi").tap("Nuovo scontro", "Riapri", "Annulla", "Annulla")
    assert (hands.names(Side.FOES), hands.table.session.others()) == (["Orco"], [])


def test_a_new_fight_keeps_the_real_dice_and_the_wounds():
    duel().do(c.Hurt("Ada", 3)).open("Salvataggi").tap("Nuovo scontro")
    fight = Hands().fight
    assert (fight.options.real_dice, fight["Ada"].health.hp) == (tuple(Side), 7)


def test_a_party_replaced_during_a_fight_comes_to_the_next_encounter():
    hands = duel()
    KeptAdventure().change(lambda adventure: adventure.with_party([one("Eva")]))
    hands.do(c.Hurt("Ada", 3), c.End())
    assert (party(), hands.names()) == ({"Eva": None}, ["Ada"])
    assert hands.tap("Prossimo incontro").names() == Hands().names() == ["Eva"]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [("Tieni quella al tavolo", {"Ada": 7}), ("Usa quella dell'avventura", {"Ada": 5})],
)
def test_an_old_fight_with_another_party_changes_nothing_unasked(answer, expected):
    hands = duel().do(c.Hurt("Ada", 2), c.End()).open("Salvataggi").tap("Nuovo scontro")
    hands.do(c.Hurt("Ada", 3)).tap("Riapri").do(c.Hurt("Ada", 1))
    assert (party(), hands.fight["Ada"].health.hp) == ({"Ada": 5}, 7)
    assert "diversa da quella della tua avventura (Ada)" in Hands().text
    hands.tap(answer)
    assert party() == expected == {"Ada": hands.fight["Ada"].health.hp}
    assert "diversa da quella" not in hands.text


def test_a_table_with_only_its_options_chosen_follows_a_new_party():
    Hands().fill({"Dadi": "veri, con la guida"})
    prepare([one("Eva")])
    hands = Hands()
    assert (hands.names(), hands.fight.options.real_dice) == (["Eva"], tuple(Side))


def test_the_odds_from_here_are_of_those_still_standing_as_they_are():
    hands = duel(foes=[one("Orco"), one("Lupo")]).do(c.Hurt("Ada", 3), c.Hurt("Lupo", 10))
    hands.table.address.value = PAGE
    fragment = re.search(r'href="[^"]*simulatore[^"#]*#([^"]+)"', hands.html)[1]
    asked, _ = handoff.read_encounter(links.read(handoff.KIND, fragment))
    sheets = [*asked.party, *asked.encounter.foes]
    assert [(who.name, who.current_hp) for who in sheets] == [("Ada", 7), ("Orco", None)]


def test_a_table_opened_on_a_programs_sides_leaves_the_adventure_alone():
    prepare([one("Eva")])
    hands = Hands(party=[one("Ada")], foes=[one("Orco")]).tap("Incontro 1").do(c.Hurt("Ada", 3))
    assert (hands.names(), hands.names(Side.FOES), party()) == (["Ada"], ["Orco"], {"Eva": None})


def test_the_table_offers_the_rest_planned_before_an_encounter():
    prepare([one("Ada", current_hp=4)], Tana=[one("Orco")])
    KeptAdventure().change(lambda now: now.with_encounter(replace(now.encounter, rest=5)))
    hands = Hands("3").do(c.Rest(2))
    assert "senza il riposo previsto" in str(screen.buttons(hands.table)) + hands.text
    hands.table.address.value = f"{PAGE}#{handoff.START}"  # nor does the simulator's link skip it
    hands.tap("Riposa 3 giorni")
    assert party() == {"Ada": 7}
    assert not [each for each in screen.buttons(Hands().table) if "ripos" in each.lower()]
