"""The table's screen, worked by its labels."""

import ipywidgets as w
import pytest

from nos_rules.nos import Combatant, Effect, Gear, Settings, Side, Spell, Weapon, samples
from nos_rules.nos.fight import commands as c
from nos_widgets import house, store
from nos_widgets.kit import Field
from nos_widgets.nos.lists import KeptRoster
from tests.rules.nos.fight.shove import ROUGH
from tests.widgets.nos.table.hands import Hands, duel, one, prepare
from tests.widgets.screen import parts


def test_an_attack_with_real_dice_takes_three_taps():
    hands = duel().tap("Orco")  # the first
    hands.tap("Aspetta")  # the orc's own declaration
    assert hands.tap("14", "6").fight["Orco"].health.hp == 14


def test_an_attack_with_the_tables_dice_takes_two():
    hands = duel(dice="li tira il tavolo", faces="14 6").tap("Orco").tap("Aspetta")
    assert hands.tap("Avanti").fight["Orco"].health.hp == 14


def test_a_stance_shows_in_the_ca_and_does_not_pass_to_the_next_fighter():
    hands = duel().fill({"Tipo di attacco": "brutale"}).tap("Orco")
    assert "<mark>5</mark>" in hands.html
    assert hands.tap("Ada").fight["Orco"].plan.stance == "semplice"


def test_several_dice_are_typed_and_a_wrong_face_loses_nothing():
    hands = duel(one("Ada", weapon=Weapon("spadone", "2d12"))).tap("Orco", "Aspetta", "15")
    before = hands.fight
    hands.fill({"Dadi usciti": "3 13"}).tap("Conferma")
    assert hands.fight is before
    assert "da 1 a 12" in hands.html
    hands.fill({"Dadi usciti": "3 5"}).tap("Conferma")
    assert hands.fight["Orco"].health.hp == 12
    assert "da 1 a 12" not in hands.html


def test_the_keys_are_totals_with_the_dice_in_brackets():
    hands = duel(one("Ada", strength=14, weapon=Weapon("spadone", "2d6+1"))).tap("Orco", "Aspetta")
    assert hands.key("10").description == "10\n(8)"
    assert hands.tap("10").key("11").description == "11\n(8)"
    assert hands.tap("11").fight["Orco"].health.hp == 9


def test_a_round_is_repeated_and_rolled_in_a_few_taps():
    hands = duel(foes=one("Ratto").copies(2), faces="15 3 15 4 2 2")
    hands.tap("Ratto 1", "Decide il tavolo per tutti", "Colpito", "6")
    hands.tap("Tira per tutti gli avversari", "Incassa il colpo", "Incassa il colpo")
    hands.tap("Come il round scorso", "Mancato", "Tira per tutti gli avversari")
    assert (hands.fight.round, [f.health.hp for f in hands.fight.fighters]) == (3, [3, 4, 10])


def test_metres_are_off_until_asked_for():
    hands = Hands().tap("Incontro 1")
    assert " m<" not in hands.html
    assert "10 m<" in hands.open("Dadi e").fill({"Conta le distanze": True}).html


def test_a_late_tap_never_answers_the_next_question():
    prepare([one("Ada")], Tana=[one("Orco")])
    hands = Hands().fill({"Dadi": "veri, con la guida"}).tap("Tana")
    four = hands.key("4")
    four.click()
    before = hands.fight
    four.click()
    assert hands.fight is before
    assert hands.key("4") is not four


def test_eight_goblins_are_added_by_hand():
    hands = Hands().open("Aggiungi combattenti").fill({"Quanti": "8"}).tap("Aggiungi")
    assert "4 nella compagnia, 8 tra gli avversari" in hands.text


def test_a_bad_file_adds_nobody():
    hands = Hands().open("Aggiungi combattenti")
    before = hands.fight
    assert "nos-problem" in hands.upload("Aggiungi da un file", b"nome;pf\nAda;10").html
    assert hands.fight is before


def test_a_new_table_resumes_at_the_pending_question_with_its_past():
    before = duel().tap("Orco", "Aspetta", "14").fight
    resumed = Hands()
    assert resumed.fight == before
    assert "tira 1d8" in resumed.html
    assert "tira 1d20" in resumed.tap("Annulla").html


def test_two_tables_show_one_fight():
    first, second = Hands(), Hands()
    first.tap("Incontro 1")
    second.do(c.Join([one("Orco")], Side.FOES))
    assert (len(first.fight.fighters), len(second.fight.fighters)) == (11, 11)
    assert not set(parts(first.table)) & set(parts(second.table))
    assert len(store.current().summaries("scontro-nos")) == 1


def test_a_name_is_only_text():
    hands = duel(begin=False)
    hands.do(c.Join([Combatant("<b>Ugo</b>", 5, 10)]))
    hands.tap("Comincia lo scontro", "12", "Orco", "Orco", "<b>Ugo</b>").card("<b>Ugo</b>")
    assert "<b>Ugo" not in hands.html
    assert "attacca &lt;b&gt;Ugo&lt;/b&gt;" in hands.html


def test_talk_before_the_fight():
    hands = duel(begin=False).open("Sorpresa").tap("Tira la sorpresa", "10", "4")
    assert "<em>sorpresa</em>" in hands.html
    hands.fill({"Reazione": "maldisposta"}).tap("Fissa la reazione", "Parla un minuto", "15")
    assert "reazione indifferente" in hands.html
    assert "<em>sorpresa</em>" not in hands.html


@pytest.mark.parametrize(
    ("fields", "declared"),
    [
        ({"Che cosa fa": "carica", "Bersaglio": "Orco", "Arma": "pugnale"}, "carica Orco"),
        ({"Che cosa fa": "si ritira"}, "arretra"),
        ({"Che cosa fa": "recupera un oggetto", "Nome": "corda"}, "recupera «corda»"),
        (
            {
                "Che cosa fa": "usa un oggetto",
                "Nome": "olio",
                "Bersaglio": "Ada",
                "Cura (PF)": "1d6",
            },
            "usa «olio» su Ada",
        ),
    ],
)
def test_other_actions(fields, declared):
    hands = duel().tap("Altro…").fill(fields).tap("Conferma l'azione")
    assert str(hands.fight["Ada"].plan) == declared


def test_an_improvised_spell_with_a_lasting_effect():
    hands = duel().tap("Altro…").fill({"Che cosa fa": "lancia un incantesimo"})
    assert "Nome dell'incantesimo: serve un testo" in hands.tap("Conferma l'azione").text
    hands.fill({"Nome dell'incantesimo": "velo", "Bersaglio": "Orco", "Durata (round)": "3"})
    hands.fill({"Modificatore alla CA": "2"}).tap("Conferma l'azione", "Aspetta", "Avanti")
    assert "velo (CA +2, 3 round)" in hands.html


def test_a_known_spell_takes_two_taps_and_its_dice():
    balm = Spell("balsamo", Effect("balsamo", healing="1d4"))
    hands = duel(one("Ada", spells=(balm,)), one("Ugo", current_hp=2))
    hands.fill({"Arma o incantesimo": "balsamo"}).tap("Ugo", "Aspetta", "Aspetta", "Avanti", "3")
    assert hands.fight["Ugo"].health.hp == 5


def test_a_spell_reaches_other_targets():
    fire = Spell("vampa", Effect("vampa", damage="3"), reach=10)
    hands = duel(one("Ada", spells=(fire,)), foes=[one("Orco"), one("Lupo"), one("Ratto")])
    hands.tap("Altro…").fill({"Che cosa fa": "lancia un incantesimo", "Bersaglio": "Orco"})
    hands.open("Altri bersagli").fill({"Lupo": True}).tap("Conferma l'azione", *["Aspetta"] * 3)
    assert [each.health.hp for each in hands.tap("Avanti").fight.fighters] == [10, 7, 7, 10]


def test_a_creature_chooses_its_routine_and_its_hit_paralyses():
    numbing = Effect("paralisi", save="COS", rounds="2", helpless=True)
    claw, bite = Weapon("artiglio", "1d4", on_hit=numbing), Weapon("morso", "1d6")
    hands = duel(one("Ada", weapon=None), foes=[one("Ghoul", routines=((bite,), (claw, claw)))])
    hands.tap("Aspetta").fill({"Arma o incantesimo": "2 × artiglio (1d4)"}).tap("Ada", "Avanti")
    hands.tap("15", "3", "18", "2")  # a hit, its damage, a failed TS, then a miss
    assert hands.fight["Ada"].health.hp == 7
    assert "paralisi (non agisce" in hands.text


def test_foes_can_all_go_for_one_target():
    hands = duel(one("Ada"), one("Ugo"), foes=one("Ratto").copies(3)).tap("Aspetta", "Aspetta")
    hands.fill({"Stesso bersaglio per tutti": True}).tap("Ugo")
    assert [each.plan.target for each in hands.fight.fighters[2:]] == ["Ugo"] * 3


def test_free_actions():
    hands = duel().card("Ada", "Azione").fill({"Che cosa fa": "lascia cadere (non usa l'azione)"})
    assert "A terra: spada." in hands.tap("Conferma l'azione").html
    assert hands.tap("Estrae pugnale").fight["Ada"].sheet.weapon.name == "pugnale"


def test_the_master_overrules():
    hands = duel().card("Orco").tap("5").card("Orco", "Segna").tap("A terra").card("Orco", "Segna")
    hands.fill({"Nome dell'effetto": "veleno", "Durata (round)": "3"}).tap("Applica l'effetto")
    hands.card("Orco", "Scheda").fill({"Iniziativa": "15", "CA": 13}).tap("Aggiorna la scheda")
    orc = hands.fight["Orco"]
    assert (orc.health.hp, orc.initiative, orc.prone, orc.sheet.armor_class) == (15, 15, True, 13)
    assert hands.card("Orco", "Segna").tap("Togli «veleno»").fight["Orco"].effects == ()
    for name in "Orco", "Ada":
        hands.card(name, "Segna").tap("Togli dal tavolo")
    assert hands.fight.fighters == ()


def test_after_the_fight():
    hands = duel().card("Ada").tap("1").card("Orco").tap("20")
    assert "Vince la compagnia." in hands.html
    hands.card("Orco", "Segna").tap("Cattura", "Fascia").open("Riposo").tap("Riposa", "1")
    assert (hands.fight["Orco"].standing, hands.fight["Ada"].health.hp) == ("in prigionia", 10)
    assert "Chi incontra la compagnia?" in hands.tap("Prossimo incontro").html


def test_undo_covers_the_options():
    hands = Hands().fill({"Dadi": "veri, con la guida"}).tap("Annulla")
    assert hands.fight.options.real_dice == ()
    assert hands.find(Field, "Dadi", lambda each: each.label).value == "li tira il tavolo"


def test_the_log_as_a_frame():
    frame = duel().tap("Orco", "Aspetta", "14", "6").table.to_frame()
    assert frame[frame["tipo"] == "danni"][["round", "totale"]].values.tolist() == [[1, 6]]


def test_a_long_fight_leaves_no_more_widgets_open(monkeypatch):
    hands, made = duel(), []
    monkeypatch.setattr(w.Widget, "_widget_construction_callback", made.append)
    still_open = []
    for _ in range(6):
        hands.tap("Orco", "Ada", "2", "2")
        still_open.append(sum(each.comm is not None for each in made))
    assert hands.fight.round == 7
    assert still_open == [still_open[0]] * 6 != [0] * 6


def test_with_too_few_helpers_the_players_choose_whom_to_bandage():
    hands = duel(begin=False)
    hands.do(c.Join(list(map(one, ("Ugo", "Eva", "Pia", "Leo")))))
    for name in ("Ugo", "Eva", "Pia", "Orco"):
        hands.do(c.Hurt(name, 20))
    before = hands.fight
    assert "Al massimo 2" in hands.text
    assert "nos-problem" in hands.fill({"Pia": True}).tap("Fascia").html
    assert hands.fight is before
    hands.open("Avversari in agonia")
    hands.fill({"Ugo": False, "Eva": False, "Orco": True}).tap("Fascia")
    saved = [each.name for each in hands.fight.fighters if each.health.condition == "stabilizzato"]
    assert saved == ["Orco", "Pia"]


def test_those_who_are_out_go_to_the_foot_of_the_board():
    hands = duel()
    hands.do(c.Join([one("Ugo")]))
    hands.do(c.Hurt("Ada", 10))
    assert sorted(("Ada", "Orco", "Ugo"), key=hands.html.partition("nos-fighter")[2].index) == [
        "Orco",
        "Ugo",
        "Ada",
    ]


def test_the_board_counts_the_rounds_of_a_spell():
    hands = duel().tap("Altro…").fill({"Che cosa fa": "lancia un incantesimo"})
    hands.fill({"Nome dell'incantesimo": "velo", "Round di lancio": 3}).tap(
        "Conferma l'azione", "Aspetta"
    )
    assert "<em>round 1 di 3</em>" in hands.tap("Tutto il round").html


def test_a_magic_shield_is_picked_up_after_the_fight():
    hands = duel(one("Ada", armor_class=12, shield=Gear("egida", 2, magic=True)))
    hands.tap("Aspetta", "Ada", "Avanti", "15", "Sacrifica egida (scudo)", "3", "1")
    hands.do(c.End())
    assert hands.tap("Raccogli").fight["Ada"].sheet.armor_class == 12


def test_the_monsters_in_ones_own_roster_sit_among_the_foes():
    prepare([one("Ugo")])
    KeptRoster().add((one("Ada"), *samples.MONSTERS["Goblin"].copies(2)))
    hands = Hands().open("Aggiungi combattenti").tap("Aggiungi tutto il mio elenco")
    assert "2 nella compagnia, 2 tra gli avversari" in hands.html


def test_damaged_house_rules_are_reported():
    store.current().put(house.record("[nos"))
    assert "Non riesco a leggere le tue regole" in Hands().text


def test_a_save_made_with_replaced_rules_says_so():
    gritty = Settings().with_rules(wound=lambda health, damage, settings: health)
    Hands(settings=gritty).tap("Incontro 1")
    assert "regole riscritte in Python («wound»)" in Hands().text


def test_the_log_and_the_party_print_whole():
    hands = duel(one("<Ada>", shield=Gear("scudo", 1))).tap("Orco", "Aspetta", "14", "6")
    hands.do(c.Hurt("<Ada>", 3)).open("Fogli da stampare")
    sheet = hands.fill({"Foglio da stampare": "registro"}).text.partition("Stampa ")[2]
    assert all(str(event) in sheet for event in hands.fight.events)
    sheet = hands.fill({"Foglio da stampare": "compagnia"}).text.partition("Stampa ")[2]
    assert sheet.startswith("Compagnia <Ada> PF 7 su 10")
    assert "spada (1d8) Indossa scudo" in sheet


def test_an_editions_action_and_condition_are_offered_and_a_reload_without_them_says_so():
    prepare([one("Ada", strength=14)], Tana=[one("Orco")])
    hands = Hands("9 1 15 3", settings=ROUGH).tap("Tana")
    hands.fill({"Arma o incantesimo": "spinge"}).tap("Orco").do(c.DeclareAll(Side.FOES))
    assert "finisce a terra" in hands.tap("Avanti").text
    hands.card("Ada", "Segna").tap("stordito…", "Applica l'effetto")
    assert hands.fight["Ada"].conditions == ["stordito"]
    assert "azioni aggiunte in Python («spingere»)" in Hands().text
