"""The duel, the map of stances and the author's questions."""

import re

from nos_rules.nos import Stance
from nos_widgets.nos.lab import questions
from nos_widgets.nos.lab.duel import DuelPanel
from nos_widgets.nos.lab.length import length_chart
from nos_widgets.nos.lab.stance import StancePanel
from nos_widgets.nos.lab.stance_map import stance_map
from tests.widgets.screen import buttons, text


def edit(sheet, **numbers):
    sheet.fold.toggle.value = True
    for name, value in numbers.items():
        sheet.fields.numbers[name].set(value)


def test_two_orcs():
    panel = DuelPanel()
    panel.hero.choice.control.label = "Orco"
    assert "vince Orco 49,5% vince Orco 49,5% cadono insieme 0,9%" in text(panel.view)
    panel.circumstances.toggle.value = True
    panel.circumstances.content.order.set("insieme")
    assert "vince Orco 44,5% vince Orco 44,5% cadono insieme 11%" in text(panel.view)


def test_only_the_gear_on_the_sheet_is_offered():
    panel = DuelPanel()
    panel.circumstances.toggle.value = True
    gear, plain = panel.circumstances.content.gear, panel.view.value
    gear.control.label = "elmo e scudo"
    assert panel.view.value != plain
    panel.hero.choice.control.label = "Lapo"
    assert list(gear.control.options) == [("niente", 0)]
    assert "vince Lapo" in text(panel.view)


def test_a_stalemate_is_stated():
    panel = DuelPanel()
    edit(panel.hero, armor_class=50)
    edit(panel.foe, armor_class=50)
    assert text(panel.view).startswith("Stallo")


def test_the_advice_follows_the_fighters():
    panel = StancePanel()
    edit(panel.foe, resistance=10)  # 1d8+2 gets through only with a brutal attack's +2
    panel.foe_hp.set(3)
    assert "Con 20 PF contro 3: attacco brutale." in text(panel.map)
    assert "con soli attacchi semplici 0%" in text(panel.worth)
    panel.foe.choice.control.label = "Troll"
    assert "Con 20 PF contro 45" in text(panel.map)
    edit(panel.hero, dexterity=40)
    panel.order.set("dopo")
    assert "non capita mai" in text(panel.map)


def test_the_map_has_own_pf_upwards_and_the_foes_to_the_right():
    drawn = stance_map(((Stance.SIMPLE,) * 2, (Stance.SIMPLE, Stance.BRUTAL)), "Mappa")
    found = re.findall(r'class="nos-(brutal|frame)" x="(.*?)" y="(.*?)" width="(.*?)"', drawn)
    (x, y, width), (left, top, whole) = (map(float, numbers) for _, *numbers in found)
    assert (x, y, width) == (left + whole / 2, top, whole / 2)
    assert "1: semplice; 2: brutale" in drawn


def test_reaction_dice():
    panel = questions.ReactionDice()
    assert "ostile 16,7% 2,8% 16,7% 15%" in text(panel)
    panel.charisma.set(14)
    assert "ostile 0% 0% 0% 5%" in text(panel)


def test_whose_charisma():
    panel = questions.WhoseCharisma()
    panel.party.set("Ada: 10\nUgo: 8")
    assert "Ostile verso qualcuno 16,7% 25% 37,5%" in text(panel)


def test_initiative_dice():
    assert "Pareggio in due, alla pari 8,3% 11,3% 16,7% 5%" in text(questions.InitiativeDice())


def test_only_attacks_declared_first_are_wasted():
    panel = questions.WastedActions()
    panel.foes.rows.children[0].count.set(2)
    buttons(panel)["Conta gli sprechi"].click()
    assert "al proprio turno, il più debole 0%" in text(panel)
    assert re.search(r"a inizio round, il più debole [1-9]", text(panel))


def test_the_cost_of_a_brutal_attack():
    # Five more faces hit, for 5.5 each.
    assert "agendo dopo 1,38 0 " in text(questions.BrutalCost())


def test_a_lone_foe():
    panel = questions.LoneMorale()
    assert "tira il morale mai cede, contro Ada 0%" in text(panel)
    panel.hp.set(11)
    assert "tira il morale a 1 PF" in text(panel)


def test_a_very_long_duel_gives_a_range_in_place_of_a_chart():
    rounds = dict.fromkeys(range(2000, 3001), 0.001)
    assert "tra il round 2.000 e il round 3.000" in length_chart(rounds)
