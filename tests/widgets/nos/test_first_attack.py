from nos_widgets.nos.first_attack import FirstAttack
from tests.widgets.screen import text


def test_a_stance_moves_the_odds_and_one_tap_rolls():
    panel = FirstAttack()  # +4 against CA 14
    assert "colpisce 55%" in text(panel.view)
    panel.stance.set("brutale")
    assert "colpisce 65%" in text(panel.view)
    panel.button.click()
    assert "+ competenza 2 + FOR 2 + brutale 2" in text(panel.result)
