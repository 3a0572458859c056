"""Fights saved in format 1 must open whole, and go on, for ever.

The files, and `expected.json` with each of their steps, were written by the code of commit 856a0f3.
"""

import json
from itertools import pairwise
from pathlib import Path

import pytest

from nos_rules.nos.fight import Fight
from nos_rules.nos.fight import commands as c

SAMPLES = Path(__file__).parents[3] / "samples" / "nos-1"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))


def steps(fight):
    """The fight at each of its steps, undone ones included."""
    while fight.can_undo:
        fight = fight.undo()
    yield fight
    while fight.can_redo:
        yield (fight := fight.redo())


def test_the_samples_hold_every_kind_of_pending_step():
    every = [each for sample in EXPECTED.values() for each in sample["steps"]]
    assert len({job for each in every for job in each["pending"]}) == 29


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_opens_with_its_log_and_history_and_plays_on_from_every_step(name):
    opened = Fight.open(SAMPLES / f"{name}.json")
    assert opened.step_number == EXPECTED[name]["at"]
    assert Fight.open(opened.save()) == opened
    for fight, expected in zip(steps(opened), EXPECTED[name]["steps"], strict=True):
        assert (fight.question and fight.question.text) == expected["question"]
        assert [each.health.hp for each in fight.fighters] == expected["hp"]
        told = [each.explanation for each in fight.last_events]
        assert [f"{each.title} | {each}" for each in told] == expected["log"]
        while choices := fight.choices():
            fight = fight.do(choices[0])
        assert fight.over or len({each.side for each in fight.fighters if each.fighting}) < 2


@pytest.mark.parametrize("name", EXPECTED)
def test_the_rolls_that_were_given_then_do_the_same_now(name):
    every = list(steps(Fight.open(SAMPLES / f"{name}.json")))
    for before, after in pairwise(every):
        dice = before.question and before.question.dice
        terms = [each.explanation.terms[0] for each in after.last_events if each.explanation.terms]
        # A rest now lands only after its last roll.
        if terms and dice in ("1d20", "1d12", "1d8", "1d4", "1d2") and dice[1:] == terms[0].label:
            now = before.do(c.Roll(terms[0].value))
            assert [f.health for f in now.fighters] == [f.health for f in after.fighters]
            assert (now.question and now.question.dice) == (after.question and after.question.dice)


def test_a_flight_saved_between_its_two_dice_keeps_the_first():
    fight = Fight.open(SAMPLES / "colpi.json").do(c.Roll(3))  # after a 4 for the metres
    assert [(item.name, item.position) for item in fight.dropped] == [("egida", 1)]


def test_a_spell_half_cast_keeps_its_dice_and_its_time():
    plans = {
        each.plan for f in steps(Fight.open(SAMPLES / "incantesimi.json")) for each in f.fighters
    }
    spells = {(p.name, p.rounds, str(p.effect)) for p in plans if p}
    assert ("fulmine", 2, "fulmine (2d6 danni)") in spells
    assert len(spells) == 3


def test_the_first_sample_resumes_at_its_question_with_its_house_rules():
    fight = Fight.open(SAMPLES.parent / "scontro-nos-1.json")
    assert fight.question.text == "Capo goblin colpisce Ada. Ada deflette?"
    assert (fight.settings.reaction_die, fight["Goblin 1"].health.hp) == ("2d6", -4)
    assert fight["Lapo"].effects[0].name == "velo"
    assert (fight.can_undo, fight.can_redo) == (True, True)
    ada = fight.do(c.Deflect("scudo"))["Ada"]
    assert (ada.sheet.armor_class, ada.health.hp) == (14, 20)


@pytest.mark.parametrize(
    ("name", "now"), [("Or\u202eco", "Orco"), ("\u200f", "Senza nome"), ("Ada\u200f", "Ada (2)")]
)
def test_names_and_dice_that_are_refused_today_still_open(name, now):
    text = (SAMPLES / "automatico.json").read_text("utf-8")
    fight = Fight.open(text.replace("Orco", name).replace('"1d8"', '"−5"').encode())
    assert [(f.name, f.sheet.weapon.damage) for f in fight.fighters] == [("Ada", "0"), (now, "0")]
    assert fight.do(c.Proceed()).state.clock.rounds == 3
