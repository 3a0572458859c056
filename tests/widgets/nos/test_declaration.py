"""CA 15, a sword, and a foe 15 m away; the orc attacks at +4."""

from nos_rules.nos.actions import Action, Choice
from nos_widgets.nos.declaration import RoundPanel
from tests.widgets.screen import parts, text


def test_a_charge_reaches_what_a_walk_does_not():
    panel = RoundPanel()
    assert "mancano 3 m" in text(panel.view)
    panel.distance.set(12)
    assert "Arrivi ad attaccare" in text(panel.view)
    panel.distance.set(22)
    panel.action.set(Action.CAST)
    panel.choice.set(Choice.CHARGE)
    assert "20 m azione attaccare Arrivi ad attaccare" in text(panel.view)


def test_when_a_retreat_starts_to_protect():
    panel = RoundPanel()
    panel.choice.set(Choice.RETREAT)
    assert "turno 20 25% Dal tuo turno in poi 20 25% A round finito 15 50%" in text(panel.view)
    assert panel.action not in parts(panel)
    panel.options.fields["declaration"].set("al proprio turno")
    assert "turno 15 50% Dal tuo turno in poi 20 25%" in text(panel.view)


def test_a_stance_counts_only_with_an_attack():
    panel = RoundPanel()
    panel.stance.set("brutale")
    assert "in poi 10 75%" in text(panel.view)
    panel.action.set(Action.USE)
    assert "in poi 15 50%" in text(panel.view)


def test_a_target_that_is_gone():
    panel = RoundPanel()
    panel.gone.set(True)
    assert "l'attacco è perso" in text(panel.view)
    panel.options.fields["declaration"].set("al proprio turno")
    assert "un altro bersaglio" in text(panel.view)
