"""Ada (+4 to hit, 1d8+2, CA 15) against a goblin (6 PF, CA 12, +2 to hit), unless changed."""

import re
from dataclasses import replace

import pytest

from nos_rules import nos
from nos_rules.house_rules import HouseRules
from nos_widgets import house, store
from nos_widgets.nos.playground import Playground
from tests.widgets.screen import buttons, figure, text
from tests.widgets.sharing import shared, visit


@pytest.fixture
def playground():
    return Playground()


def edit(picker):
    picker.fold.toggle.value = True
    return picker.sheet


def choose(choice, label):
    choice.control.label = label


def test_the_three_stances_side_by_side(playground):
    shown = text(playground.odds)
    assert "abbatte (6 PF) 42,5%" in shown  # (12×5/8 + 1)/20
    # 8, 13 and 6 or more on the die; 13, 15 and 8 or more on the goblin's.
    assert re.findall(r"CA (\d+): Colpisce (\d+)%.*?colpo (\d+)%", shown) == [
        ("15", "65", "40"),
        ("17", "40", "30"),
        ("10", "75", "65"),
    ]


def test_a_blow_shows_its_dice_its_sum_and_the_pf_that_it_takes(playground):
    playground.roller.typed.set("13 1")
    playground.roller.typed.set("13 2")  # a correction, and no second blow
    shown = figure(playground.blows)
    assert "Goblin: 6 → 2 PF su 6. Attacca Ada: colpito. d20: 13. d8: 2." in shown
    assert "= 17 contro CA 12" in shown
    playground.roller.typed.set("")
    assert "Goblin: 6 PF su 6" in figure(playground.blows)


def test_the_two_trade_blows_until_one_falls():
    sure = nos.Settings(natural_miss=0)
    club = nos.Weapon("clava", "4", to_hit=20, adds_strength=False, natural=True)
    ugo, orc = (nos.Combatant(name, hp, 10, weapon=club) for name, hp in (("Ugo", 9), ("Orco", 7)))
    playground = Playground(ugo, orc, sure)
    playground.roller.roll()
    buttons(playground)["Risponde Orco"].click()
    playground.form.stance.set("difensivo")
    assert "Ugo: 9 → 5 PF su 9. Orco: 3 PF su 7." in figure(playground.blows)
    playground.roller.roll()
    assert "Orco cade." in text(playground.roller)
    assert "Risponde Orco" not in buttons(playground)
    playground.roller.roll()
    assert "Ugo: 9 PF su 9. Orco: 7 → 3 PF su 7." in figure(playground.blows)


def test_weapon_and_circumstances_stack(playground):
    choose(playground.form.weapon, "sgabello (1d4)")
    choose(playground.form.guard, "scatto (CA −2)")
    playground.form.drawing.set(True)
    playground.form.bonus.set(1)
    assert "colpisce CA 10 60%" in text(playground.odds)  # +4 −2 −2 +1


def test_bare_hands(playground):
    choose(playground.form.weapon, "mani nude")
    playground.roller.typed.set("10")
    assert "mani nude 1 + FOR 2: 3 danni" in text(playground.roller)


def test_bad_damage_dice_clear_odds_and_roll_until_mended(playground):
    playground.roller.typed.set("13 5")
    fields = edit(playground.form.attacker).field("weapon")
    fields.damage.set("2d")
    assert "manca il numero delle facce" in text(fields.damage)
    assert text(playground.odds) == text(playground.roller) == "Correggi il campo «Danno»."
    fields.damage.set("1d6")
    assert "d6 5 + FOR 2: 7 danni" in text(playground.roller)
    assert "Goblin cade." in text(playground.roller)


def test_choosing_another_fighter_refills_an_open_sheet(playground):
    fields = edit(playground.form.attacker)
    fields.field("strength").set(18)
    choose(playground.form.attacker.choice, "Isotta")
    assert (fields.field("strength").value, fields.field("weapon").value.ranged) == (10, True)
    assert "colpisce CA 12 70%" in text(playground.odds)  # competenza 2, DES 3


def test_only_a_hit_can_be_deflected_and_only_with_what_is_held(playground):
    choose(playground.form.target.choice, "Capo goblin")
    playground.roller.typed.set("2")
    assert not [label for label in buttons(playground) if label.startswith("Capo goblin deflette")]
    playground.roller.typed.set("13 5")
    offered = [label for label in buttons(playground) if label.startswith("Capo goblin deflette")]
    assert offered == ["Capo goblin deflette: scudo", "Capo goblin deflette: arma"]
    buttons(playground)["Capo goblin deflette: scudo"].click()
    assert "Capo goblin: 14 PF su 14" in figure(playground.blows)
    assert "Danni inflitti da Ada" not in text(playground.roller)
    assert "Capo goblin deflette: arma" not in buttons(playground)
    playground.roller.typed.set("2")
    assert "contro CA 13" in text(playground.roller)


def test_a_loaded_roster_is_on_offer_now_and_on_the_next_visit(playground):
    playground.roster.toggle.value = True
    playground.roster.content.upload.receive(b"nome;pf;ca;competenza\nZeno;9;13;7")
    for each in (playground, Playground()):
        choose(each.form.attacker.choice, "Zeno")
        assert "colpisce CA 12 80%" in text(each.odds)


def test_two_playgrounds_share_nothing(playground):
    other = Playground()
    before = text(other)
    edit(playground.form.attacker).field("name").set("<b>Ugo</b>")
    playground.form.stance.set("brutale")
    assert "<b>Ugo</b>" in figure(playground.blows)
    assert text(other) == before


def test_a_typed_fighter_and_its_attack_are_there_on_the_next_visit(playground):
    sheet = edit(playground.form.attacker)
    sheet.field("name").set("Zeno")
    sheet.field("strength").set(18)
    playground.form.stance.set("brutale")
    playground.form.bonus.set(2)
    assert Playground().attack == playground.attack
    assert playground.attack.attacker.name == "Zeno"


def test_the_form_names_the_weapon_that_the_odds_use(playground):
    choose(playground.form.weapon, "pugnale (1d4)")
    assert "sulla scheda: pugnale" in text(playground.form)
    assert playground.form.weapon.control.label == "pugnale (1d4)"
    assert playground.routine == Playground().routine == (nos.samples.WEAPONS["pugnale"],)


def test_a_creature_with_several_attacks_and_an_effect():
    sleep = nos.Effect("sonno", save="COS", rounds="3", helpless=True)
    claw = nos.Weapon("artiglio", "2", natural=True, to_hit=1, adds_strength=False)
    beast = nos.Combatant(
        "Bestia", 9, 12, routines=((claw, claw), (replace(claw, name="coda", on_hit=sleep),))
    )
    playground = Playground(beast)
    assert "almeno un colpo su CA 12 75% danni in media 2" in text(playground.odds)
    playground.roller.typed.set("11 12")
    assert "Goblin: 6 → 2 PF" in figure(playground.blows)
    choose(playground.form.weapon, "coda (2)")
    playground.roller.typed.set("11 19")
    assert "TS fallito" in text(playground.roller)
    assert Playground().attack.attacker.name == "Ada"


def test_it_follows_a_replaced_rule_and_an_added_kind_of_attack():
    def fell_on_one(health, damage, settings):
        return nos.wound(health, health.hp if damage else 0, settings)

    settings = nos.Settings().with_rules(wound=fell_on_one).with_attack("furioso", to_hit=5)
    playground = Playground(settings=settings)
    playground.form.stance.set("furioso")
    assert "abbatte (6 PF) 90%" in text(playground.odds)
    shared(playground)
    assert "non porta con sé il codice che hai modificato (wound)" in text(playground.share)


@pytest.fixture
def sent():
    house.save(HouseRules(nos=nos.Settings().with_attack("furioso", defense=-8)), lambda _: None)
    sender = Playground()
    edit(sender.form.attacker).field("name").set("Zeno")
    sender.form.stance.set("furioso")
    choose(sender.form.guard, "attacco furioso (CA −8)")
    url = shared(sender)
    store.install(store.MemoryStore())
    return sender.attack, url


def test_a_link_finds_its_fighters_in_the_reader_s_lists(playground):
    playground.form.target.value = nos.samples.MONSTERS["Orco"]
    form = visit(Playground(), shared(playground)).form
    assert [each.choice.control.label for each in (form.attacker, form.target)] == ["Ada", "Orco"]


def test_a_link_reopens_the_attack_with_its_rules_and_again_after_a_reload(sent):
    attack, url = sent
    for _ in range(2):
        reader = visit(Playground(), url)
        assert reader.attack == attack
    assert house.current() == HouseRules()
    buttons(reader)["Chiudi il link"].click()
    assert reader.attack.settings == nos.Settings()


def test_a_link_asks_before_it_replaces_a_typed_fighter(sent):
    attack, url = sent
    edit(Playground().form.attacker).field("name").set("Bice")
    reader = visit(Playground(), url)
    assert reader.attack.attacker.name == Playground().attack.attacker.name == "Bice"
    buttons(reader)["Apri il link"].click()
    assert reader.attack == attack


def test_a_damaged_link_changes_nothing(sent):
    reader = visit(Playground(), sent[1][:-5])
    assert "Il link è incompleto" in text(reader)
    assert reader.attack.attacker.name == "Ada"
