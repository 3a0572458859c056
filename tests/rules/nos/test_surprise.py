"""N02."""

import pytest

from nos_rules import RulesError, dice, nos
from nos_rules.nos import rulings
from tests.rules.nos.creatures import score, someone


def perceive(face, who=None, **circumstances):
    return nos.roll_perception(who or someone(), dice.Typed([face]), **circumstances)


@pytest.mark.parametrize(
    ("circumstances", "needed"), [({}, 5), ({"out_of_sight": True}, 10), ({"stealth": 13}, 13)]
)
def test_what_it_takes_to_notice(circumstances, needed):
    scout = someone(perception=2)
    noticed = [perceive(needed - 2 + gap, scout, **circumstances).success for gap in (-1, 0, 1)]
    assert noticed == [False, True, True]


@pytest.mark.parametrize("stealth", [0, 3])
def test_a_contest_replaces_the_difficulty_even_when_it_is_easier(stealth):
    assert perceive(3, out_of_sight=True, stealth=stealth).success


def test_a_tie_rests_on_one_more_reading():
    tie, win = perceive(13, stealth=13), perceive(14, stealth=13)
    assert tie.explanation.rulings == (rulings.PERCEPTION, rulings.PERCEIVER_WINS_TIES)
    assert win.explanation.rulings == (rulings.PERCEPTION,)
    assert str(tie.explanation) == "d20 13 contro Furtività 13: si accorge degli altri"


def test_a_failure_is_a_surprise():
    explanation = perceive(4).explanation
    assert (explanation.rule, explanation.verdict) == ("N02", "non si accorge degli altri in tempo")


def test_the_obvious_are_noticed_with_no_roll():
    check = nos.roll_perception(someone(), dice.Typed(""), obvious=True, stealth=40)
    assert check.success
    assert str(check.explanation) == "si accorge degli altri senza tirare"


def test_the_difficulties_and_the_untrained_bonus_follow_the_settings():
    settings = nos.Settings(simple=7, untrained=-2)
    assert [perceive(face, settings=settings).success for face in (8, 9)] == [False, True]


def test_the_clumsiest_rolls_for_a_side_by_skill_and_des_together():
    nimble = someone("Agile", dexterity=score(3))
    trained = someone("Esperto", dexterity=score(-1), stealth=5)
    worst = someone("Goffo", dexterity=score(1), stealth=1)
    rolled = nos.roll_stealth([nimble, worst, trained], dice.Typed("10"))
    assert (rolled.title, rolled.total) == ("Furtività di Goffo", 12)


@pytest.mark.parametrize(("count", "cited"), [(1, False), (2, True)])
def test_only_a_group_cites_who_rolls(count, cited):
    rolled = nos.roll_stealth([someone()] * count, dice.Typed("10"))
    assert (rulings.CLUMSIEST_SNEAKS in rolled.rulings) == cited


def test_nobody_cannot_sneak():
    with pytest.raises(RulesError, match="almeno una creatura"):
        nos.roll_stealth([], dice.Typed("10"))


@pytest.mark.parametrize(("stealth", "face"), [(None, 2), (12, 9)])
def test_perception_adds_dexterity(stealth, face):
    who = nos.Combatant("Isotta", 14, 13, dexterity=14, perception=1)
    rolls = (nos.roll_perception(who, dice.Typed([n]), stealth=stealth) for n in (face - 1, face))
    assert [check.success for check in rolls] == [False, True]
