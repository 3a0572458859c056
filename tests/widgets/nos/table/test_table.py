"""The table's screen, worked by its labels."""

from pathlib import Path

import ipywidgets as w
import pytest

from nos_rules.nos import Combatant, Gear, Side, Weapon, samples
from nos_rules.nos.fight import commands as c
from nos_widgets import store
from nos_widgets.nos.roster import stored
from tests.rules.nos.fight.scene import one
from tests.widgets.nos.table.hands import Hands, shown

SAMPLES = Path(__file__).parents[3] / "samples"


def duel(ada=None, dice="veri per tutti", faces="", begin=True):
    hands = Hands(faces).fill({"Dadi": dice, "Conta le distanze": False})
    hands.table.desk.do(c.Join([ada or one("Ada", spares=(Weapon("pugnale", "1d4"),))]))
    hands.table.desk.do(c.Join([one("Orco", 20, level=0)], Side.FOES))
    for name, initiative in (("Ada", 9), ("Orco", 3)):
        hands.table.desk.do(c.Overrule(name, initiative=initiative))
    return hands.tap("Comincia lo scontro") if begin else hands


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
    hands = duel(one("Ada", weapon=Weapon("spadone", "2d6"))).tap("Orco", "Aspetta", "15")
    before = hands.fight
    hands.fill({"Facce uscite, una per dado": "3 7"}).tap("Conferma")
    assert hands.fight is before
    assert "da 1 a 6" in hands.html
    hands.fill({"Facce uscite, una per dado": "3 5"}).tap("Conferma")
    assert hands.fight["Orco"].health.hp == 12
    assert "da 1 a 6" not in hands.html


def test_a_late_tap_on_a_key_that_is_gone_does_nothing():
    hands = duel().tap("Orco", "Aspetta")
    twenty = next(b for b in shown(hands.table) if getattr(b, "description", "") == "20")
    before = hands.tap("14").fight
    twenty.click()
    assert hands.fight is before


def test_a_party_from_a_file_and_eight_goblins():
    hands = Hands()
    hands.table.joining.content.party_file.receive((SAMPLES / "compagnia.csv").read_bytes())
    hands.fill({"Quanti": 8}).tap("Aggiungi")
    assert [each.side for each in hands.fight.fighters] == [Side.PARTY] * 5 + [Side.FOES] * 8


def test_a_bad_file_adds_nobody():
    hands = Hands()
    hands.table.joining.content.party_file.receive(b"nome;pf\nAda;10")
    assert (hands.fight.fighters, "nos-problem" in hands.html) == ((), True)


def test_a_new_table_resumes_at_the_pending_question_with_its_past():
    before = duel().tap("Orco", "Aspetta", "14").fight
    resumed = Hands()
    assert resumed.fight == before
    assert "Danni di Ada: tira 1d8" in resumed.html
    assert "tira 1d20" in resumed.tap("Annulla").html


def test_two_tables_share_nothing():
    first, second = Hands(), Hands()
    first.tap("Compagnia d'esempio")
    second.tap("Banda d'esempio")
    assert (len(first.fight.fighters), len(second.fight.fighters)) == (4, 6)
    assert not set(shown(first.table)) & set(shown(second.table))
    assert len(store.current().keys("scontro")) == 2


def test_a_name_is_only_text():
    hands = duel(begin=False)
    hands.table.desk.do(c.Join([Combatant("<b>Ugo</b>", 5, 10)]))
    hands.tap("Comincia lo scontro", "12", "Orco", "Orco", "<b>Ugo</b>").open("Il master decide")
    assert "<b>Ugo" not in hands.html
    assert "→ &lt;b&gt;Ugo&lt;/b&gt;" in hands.html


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
        ({"Che cosa fa": "ritirata"}, "arretra"),
        ({"Che cosa fa": "recupera un oggetto", "Nome": "corda"}, "recupera «corda»"),
        (
            {
                "Che cosa fa": "usa un oggetto",
                "Nome": "olio",
                "Bersaglio": "Ada",
                "Effetto": "cure",
            },
            "usa «olio» su Ada",
        ),
    ],
)
def test_other_actions(fields, declared):
    hands = duel().tap("Altro…").fill(fields).tap("Conferma l'azione")
    assert str(hands.fight["Ada"].plan) == declared


def test_a_spell_with_a_lasting_effect():
    hands = duel().tap("Altro…").fill({"Che cosa fa": "lancia un incantesimo"})
    assert "Nome dell&#39;incantesimo" in hands.tap("Conferma l'azione").html
    hands.fill({"Nome": "velo", "Bersaglio": "Ada", "Effetto": "duraturo", "Alla CA": 2})
    assert "velo (CA +2, 3 round)" in hands.tap("Conferma l'azione", "Aspetta", "Avanti").html


def test_free_actions():
    hands = duel().open("Cambia un'azione").fill({"Che cosa fa": "gratis: lascia cadere"})
    assert "A terra: spada." in hands.tap("Conferma l'azione").html
    assert hands.tap("Estrae pugnale").fight["Ada"].sheet.weapon.name == "pugnale"


def test_the_master_overrules():
    hands = duel().open("Il master decide", "PF, condizione", "Effetti a tempo", "Scheda")
    hands.fill({"Su chi": "Orco", "Quanti PF": 5}).tap("Ferisci")
    hands.fill({"Iniziativa": "15", "A terra": True}).tap("Applica")
    hands.fill({"Nome dell'effetto": "veleno"}).tap("Aggiungi l'effetto")
    hands.fill({"CA": 13}).tap("Aggiorna la scheda")
    orc = hands.fight["Orco"]
    assert (orc.health.hp, orc.initiative, orc.prone, orc.sheet.armor_class) == (15, 15, True, 13)
    assert orc.effects[0].name == "veleno"
    assert hands.tap("Togli l'effetto").fight["Orco"].effects == ()
    hands.tap("Togli dal tavolo", "Togli dal tavolo")
    assert hands.fight.fighters == ()


def test_after_the_fight():
    hands = duel().open("Il master decide").tap("Ferisci")
    hands.fill({"Su chi": "Orco", "Quanti PF": 20}).tap("Ferisci")
    assert "Vince la compagnia." in hands.html
    hands.open("Caduti").tap("Cattura", "Fascia per un minuto", "Riposa", "1")
    assert (hands.fight["Orco"].standing, hands.fight["Ada"].health.hp) == ("in prigionia", 10)
    assert "Aggiungi gli avversari." in hands.tap("Prossimo incontro").html


def test_undo_covers_the_options():
    hands = Hands().fill({"Dadi": "veri per tutti"}).tap("Annulla")
    assert hands.fight.options.real_dice == hands.table.options.content.real_dice.value == ()


def test_the_log_as_a_frame():
    frame = duel().tap("Orco", "Aspetta", "14", "6").table.to_frame()
    assert frame[frame["evento"] == "Danni di Ada"][["round", "totale"]].values.tolist() == [[1, 6]]


def test_a_long_fight_makes_no_more_widgets(monkeypatch):
    hands = duel().tap("Orco", "Ada", "2", "2")
    made = []
    monkeypatch.setattr(w.Widget, "_widget_construction_callback", made.append)
    for _ in range(5):
        hands.tap("Orco", "Ada", "2", "2")
    assert (hands.fight.round, made) == (7, [])
    w.HTML()
    assert made


def test_with_too_few_helpers_the_players_choose_whom_to_bandage():
    hands = duel(begin=False)
    hands.table.desk.do(c.Join(list(map(one, ("Ugo", "Eva", "Pia", "Leo")))))
    for name in ("Ugo", "Eva", "Pia", "Orco"):
        hands.table.desk.do(c.Hurt(name, 20))
    assert "soccorritori 2" in hands.fill({"Pia": True}).tap("Fascia per un minuto").html
    hands.fill({"Ugo": False, "Eva": False, "Orco": True}).tap("Fascia per un minuto")
    saved = [each.name for each in hands.fight.fighters if each.health.condition == "stabilizzato"]
    assert saved == ["Orco", "Pia"]


def test_those_who_are_out_go_to_the_foot_of_the_board():
    hands = duel()
    hands.table.desk.do(c.Join([one("Ugo")]))
    hands.table.desk.do(c.Hurt("Ada", 10))
    assert sorted(("Ada", "Orco", "Ugo"), key=hands.table.board.value.index) == [
        "Orco",
        "Ugo",
        "Ada",
    ]


def test_the_board_counts_the_rounds_of_a_spell():
    hands = duel().tap("Altro…").fill({"Che cosa fa": "lancia un incantesimo"})
    hands.fill({"Nome": "velo", "Round di lancio": 3}).tap("Conferma l'azione", "Aspetta")
    assert "<em>round 1 di 3</em>" in hands.tap("Tutto il round").html


def test_a_magic_shield_is_picked_up_after_the_fight():
    hands = duel(one("Ada", armor_class=12, shield=Gear("egida", 2, magic=True)))
    hands.tap("Aspetta", "Ada", "Avanti", "15", "Sacrifica egida (scudo)", "3", "1")
    hands.table.desk.do(c.End())
    assert hands.open("Caduti").tap("Raccogli").fight["Ada"].sheet.armor_class == 12


def test_the_monsters_in_ones_own_roster_sit_among_the_foes():
    stored.save([one("Ada"), *samples.MONSTERS["Goblin"].copies(2)], lambda error: None)
    hands = Hands().tap("Aggiungi tutto il mio elenco")
    assert "1 nella compagnia, 2 tra gli avversari" in hands.html
