"""Ada (+4 to hit, FOR +2) against a bandit (CA 12)."""

from nos_widgets.nos.unarmed import UnarmedPanel
from tests.widgets.screen import text


def test_each_way_of_striking():
    shown = text(UnarmedPanel().odds)
    assert "mani nude (1) 65% 65% 1,95" in shown
    assert "una mano (1d3) 55% 55% 2,25" in shown  # (10 × 4 + 5) / 20
    assert "spada lunga (1d8) 65%" in shown


def test_a_fist_that_armour_absorbs_and_the_option_of_a_least_damage():
    panel = UnarmedPanel()
    panel.attacker.choice.control.label = "Lapo"  # +0 to hit, FOR −1
    assert "mani nude (1) 45% 0% 0" in text(panel.odds)
    panel.options.fields["least_damage"].set(1)
    assert "mani nude (1) 45% 45% 0,45" in text(panel.odds)


def test_the_roll_uses_what_is_chosen():
    panel = UnarmedPanel()
    panel.means.set("oggetto a due mani")
    panel.drawing.set(True)
    panel.roller.typed.set("12 4")
    assert "− estrazione 2 − arma improvvisata 2 = 12 contro CA 12: colpito" in text(panel.roller)
    assert "d4 4 + FOR 2 = 6" in text(panel.roller)
