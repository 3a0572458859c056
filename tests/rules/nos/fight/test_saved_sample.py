"""A fight saved in version 1 of the format must open, and go on, for ever."""

from pathlib import Path

from nos_rules import dice
from nos_rules.nos.fight import SAVES, step
from nos_rules.nos.fight import commands as c

SAMPLE = Path(__file__).parents[3] / "samples" / "scontro-nos-1.json"


def test_the_sample_resumes_at_its_question_with_its_house_rules():
    history = SAVES.read(SAMPLE)
    fight = history.state
    assert fight.question.text == "Capo goblin colpisce Ada. Ada deflette?"
    assert (fight.settings.reaction_die, fight["Goblin 1"].health.hp) == ("2d6", -4)
    assert fight["Lapo"].effects[0].name == "velo"
    assert (history.can_undo, history.can_redo) == (True, True)
    after, _ = step(fight, c.Deflect("scudo"), dice.Seeded(1))
    assert (after["Ada"].sheet.armor_class, after["Ada"].health.hp) == (14, 20)
