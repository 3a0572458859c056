"""The table when the game master records only what changes."""

from dataclasses import replace

import pytest

from nos_rules.nos import Effect, Gear, Item, Spell, Weapon
from nos_rules.nos.fight import commands as c
from nos_widgets.kit import Flag
from nos_widgets.nos.adventure import KeptAdventure
from nos_widgets.nos.table.setup import TRACKED
from tests.widgets import screen
from tests.widgets.nos.table.hands import Hands, duel, one, prepare, stored

POTION = Item("pozione", Effect("pozione", healing="1d6+1"), count=2)
FIRE = Spell("vampa", Effect("vampa", damage="3"), reach=10, uses=1)


def tracked(*party, **more):
    return duel(*party, dice=TRACKED, **more)


def test_a_late_second_tap_wounds_nobody_again():
    hands = tracked().card("Orco")
    three = hands.key("3")
    three.click()
    three.click()
    assert hands.fight["Orco"].health.hp == 17


def test_a_great_wound_is_typed_and_a_cure_is_three_taps():
    hands = tracked(foes=[one("Drago", 50)]).card("Drago").tap("più")
    hands.fill({"Quanti PF": 31}).tap("Conferma").card("Drago", "Cura").tap("4")
    assert hands.fight["Drago"].health.hp == 23
    assert hands.tap("Apri Drago", "4").fight["Drago"].health.hp == 19  # it opens on the damage


def test_deflection_and_resistance_are_recalled_before_the_damage():
    hands = tracked(one("Ada", armor_class=12, resistance=1, shield=Gear("scudo", 2))).card("Ada")
    assert "togli 1 di resistenza" in hands.text
    assert hands.tap("Deflette").fight["Ada"].sheet.armor_class == 10


@pytest.mark.parametrize(
    ("dice", "begin", "taps"),
    [
        (TRACKED, True, ["Apri Ada", "Usa pozione ×2", "5"]),
        (TRACKED, False, ["Apri Ada", "Usa pozione ×2", "5"]),
        ("veri, con la guida", True, ["Usa pozione", "Aspetta", "Avanti", "5"]),  # the orc waits
    ],
)
def test_a_potion_is_drunk_and_counted(dice, begin, taps):
    hands = duel(one("Ada", current_hp=2, items=(POTION,)), dice=dice, begin=begin).tap(*taps)
    assert (hands.fight["Ada"].health.hp, stored().party[0].items[0].count) == (7, 1)
    assert "pozione ×1" in hands.text
    assert "Ada usa «pozione» (ne resta 1)" in map(str, hands.fight.events)


def test_a_companion_gives_a_potion_or_bandages():
    hands = tracked(one("Ada", items=(POTION,)), one("Ugo")).do(c.Hurt("Ugo", 10))
    assert "round 1 di 10" in hands.card("Ugo", "Cura").tap("Ada fascia").text
    assert hands.card("Ugo", "Cura").tap("Ada: pozione ×2", "4").fight["Ugo"].health.hp == 4


def test_a_spell_waits_for_its_turn_and_a_wound_ruins_it():
    hands = tracked(one("Ada"), one("Ugo", spells=(FIRE,)))
    hands.card("Ugo").tap("Lancia vampa 1/1", "Orco", "Apri Ugo", "2")
    assert "Ugo subisce una ferita e perde l'incantesimo «vampa»" in hands.text
    assert hands.tap("Annulla", "Ugo lancia «vampa» su Orco").fight["Orco"].health.hp == 17
    assert "vampa 0/1" in hands.text


def test_an_unhurt_party_is_offered_the_planned_rest_for_its_spells():
    prepare([one("Ada", spells=(replace(FIRE, used=1),))], Tana=[one("Orco")])
    KeptAdventure().change(lambda now: now.with_encounter(replace(now.encounter, rest=1)))
    assert "vampa 1/1" in Hands().tap("Riposa 1 giorno").text


def test_a_shot_is_counted():
    hands = tracked(one("Ada", weapon=Weapon("arco", "1d6", ranged=True, ammunition=12)))
    assert "arco ×11" in hands.card("Ada").tap("Tira con arco ×12").text


def test_an_effect_that_ends_is_announced_with_the_round():
    hands = tracked().do(c.Affect("Orco", Effect("velo", rounds="1"))).tap("Prossimo round")
    assert "Orco non è più sotto l'effetto di «velo»" in screen.text(hands.table.prompt)


def test_the_mode_changes_in_mid_fight_and_outlasts_a_reload():
    hands = tracked().tap("Apri Orco", "4").open("Dadi e").fill({"Dadi": "veri, con la guida"})
    hands.tap("Orco", "Aspetta", "Colpito", "6").fill({"Dadi": TRACKED})
    assert Hands().tap("Prossimo round").fight["Orco"].health.hp == 10


def test_the_encounters_note_is_shown_as_text():
    prepare([one("Ada")], Tana=[one("Orco")])
    KeptAdventure().change(lambda now: now.with_encounter(replace(now.encounter, note="<b>30 mo")))
    assert "Tana: &lt;b&gt;30 mo" in Hands().html
    assert "&lt;b&gt;30 mo" in Hands().tap("Tana").html


def test_the_evening_begins_with_the_first_encounter_and_not_the_last_prepared():
    prepare([one("Ada")], Tana=[one("Orco")], Ponte=[one("Troll")], Pozzo=[one("Ratto")])
    KeptAdventure().change(lambda now: replace(now, current=2))
    keys = [label.split("\n")[0] for label in screen.buttons(Hands().table.prompt)]
    assert keys == ["Tana", "Ponte", "Pozzo"]


def test_a_crowd_of_dying_foes_does_not_hide_the_partys_own():
    hands = tracked(one("Ada"), one("Ugo"), foes=one("Ratto", 1).copies(2))
    hands.do(c.Hurt("Ugo", 10), c.Hurt("Ratto 1", 1), c.Hurt("Ratto 2", 1))
    flags = [each.label for each in screen.parts(hands.table.prompt) if isinstance(each, Flag)]
    assert flags == ["Ugo"]
    said = screen.text(hands.tap("Fascia").table.prompt)
    assert "Muoiono Ratto 1 e Ratto 2. Ugo: con le bende è fuori pericolo" in said
