"""Ada (+4 to hit, 1d8+2, CA 15) against a goblin (6 PF, CA 12, +2 to hit), unless changed."""

import pytest

from nos_widgets.nos.playground import Playground
from tests.widgets.screen import buttons, text


@pytest.fixture
def playground():
    return Playground()


def edit(sheet):
    sheet.fold.toggle.value = True
    return sheet.fields


def choose(choice, label):
    choice.control.label = label


def test_the_three_stances_side_by_side(playground):
    shown = text(playground.odds)
    assert "Colpisce 65% 40% 75%" in shown  # 8, 13 and 6 or more on the die
    assert "Abbatte 42,5% 26,9% 66,3%" in shown  # (12×5/8 + 1)/20, (7×5/8 + 1)/20, (14×7/8 + 1)/20
    assert "La sua CA 15 (+0) 17 (+2) 10 (−5)" in shown
    assert "Rischia un colpo 40% 30% 65%" in shown


def test_weapon_and_circumstances_stack(playground):
    choose(playground.weapon, "sgabello (1d4)")
    choose(playground.guard, "scatto (CA −2)")
    playground.drawing.set(True)
    playground.bonus.set(1)
    assert "colpisce CA 10 60%" in text(playground.odds)  # +4 −2 −2 +1


def test_bare_hands(playground):
    choose(playground.weapon, "mani nude")
    playground.roller.typed.set("10")
    assert "mani nude 1 + FOR 2 = 3: 3 danni" in text(playground.roller)


def test_bad_damage_dice_clear_odds_and_roll_until_mended(playground):
    playground.roller.typed.set("13 5")
    fields = edit(playground.attacker)
    fields.damage.set("2d")
    assert "manca il numero delle facce" in text(fields.damage)
    assert text(playground.odds) == text(playground.roller) == "Correggi il campo «Danno»."
    fields.damage.set("1d6")
    assert "d6 5 + FOR 2 = 7" in text(playground.roller)
    assert "Goblin cade a terra" in text(playground.roller)


def test_choosing_another_fighter_refills_an_open_sheet(playground):
    fields = edit(playground.attacker)
    fields.numbers["strength"].set(18)
    choose(playground.attacker.choice, "Isotta")
    assert (fields.numbers["strength"].value, fields.kind.value) == (10, "ranged")
    assert "colpisce CA 12 70%" in text(playground.odds)  # competenza 2, DES 3


def test_only_a_hit_can_be_deflected_and_only_with_what_is_held(playground):
    choose(playground.target.choice, "Capo goblin")
    playground.roller.typed.set("2")
    assert not [label for label in buttons(playground) if label.startswith("Defletti")]
    playground.roller.typed.set("13 5")
    offered = [label for label in buttons(playground) if label.startswith("Defletti")]
    assert offered == ["Defletti: scudo", "Defletti: arma"]
    buttons(playground)["Defletti: scudo"].click()
    assert "Capo goblin ora ha CA 13" in text(playground.roller)
    assert "Danni di Ada" not in text(playground.roller)
    assert "Defletti: arma" not in buttons(playground)


def test_a_loaded_roster_is_on_offer_now_and_on_the_next_visit(playground):
    playground.roster.toggle.value = True
    playground.roster.content.upload.receive(b"nome;pf;ca;competenza\nZeno;9;13;7")
    for each in (playground, Playground()):
        choose(each.attacker.choice, "Zeno")
        assert "colpisce CA 12 80%" in text(each.odds)


def test_two_playgrounds_share_nothing(playground):
    other = Playground()
    before = text(other)
    edit(playground.attacker).name.set("<b>Ugo</b>")
    playground.stance.set("brutale")
    assert "<b>Ugo</b>" in text(playground.odds)
    assert text(other) == before
