"""N01."""

from fractions import Fraction

import pytest

from nos_rules import RulesError, dice, nos
from nos_rules.explain import Basis, Term
from nos_rules.nos import checks, rulings

DIFFICULTIES = {"Semplice": 5, "Comune": 10, "Ardua": 15, "Impossibile": 20, "Leggendaria": 25}


@pytest.mark.parametrize(
    ("score", "modifier"),
    [(1, -5), (3, -4), (8, -1), (9, -1), (10, 0), (11, 0), (12, 1), (15, 2), (18, 4)],
)
def test_modifiers_round_down(score, modifier):
    assert nos.modifier(score) == modifier


def test_a_group_s_own_formula():
    settings = nos.Settings(average_score=9, score_step=3)
    assert [nos.modifier(n, settings) for n in (5, 6, 8, 9, 11, 12)] == [-2, -1, -1, 0, 0, 1]


@pytest.mark.parametrize(("difficulty", "needed"), DIFFICULTIES.items())
def test_meeting_a_difficulty_succeeds(difficulty, needed):
    under, met, over = (
        nos.roll_check(dice.Typed("10"), difficulty, needed - 10 + gap) for gap in (-1, 0, 1)
    )
    assert [check.success for check in (under, met, over)] == [False, True, True]


def test_each_difficulty_is_a_setting():
    settings = nos.Settings(simple=2, common=4, hard=6, impossible=8, legendary=9)
    assert [checks.target_number(each, settings) for each in checks.Difficulty] == [2, 4, 6, 8, 9]
    assert nos.roll_check(dice.Typed("9"), "Leggendaria", settings=settings).success


def test_a_natural_1_or_20_means_nothing_in_a_check():
    assert nos.roll_check(dice.Typed("1"), "Semplice", 4).success
    assert not nos.roll_check(dice.Typed("20"), "Leggendaria", 4).success


def test_a_check_explains_itself_as_the_authors_rule():
    check = nos.roll_check(dice.Typed("9"), "Ardua", 3, 0, Term("FOR", -1, "N01"))
    assert (
        str(check.explanation)
        == "d20 9 + bonus 3 − FOR 1 = 11 contro difficoltà 15 (Ardua): prova fallita"
    )
    assert check.explanation.terms[0].basis == Basis.RULE
    assert check.explanation.rulings == ()


@pytest.mark.parametrize(("score", "faces"), [(1, 1), (9, 9), (14, 14), (20, 20), (25, 20)])
def test_a_saving_throw_is_rolled_at_or_under_the_score(score, faces):
    who = nos.Combatant("Ugo", 5, 10, dexterity=score)
    saves = [checks.roll_save(who, "DES", dice.Typed([face])) for face in range(1, 21)]
    assert [save.success for save in saves] == [True] * faces + [False] * (20 - faces)
    assert saves[0].explanation.rulings == (rulings.SAVE_NUMBER,)


def test_with_a_difficulty_a_saving_throw_is_a_check():
    who, settings = (
        nos.Combatant("Ugo", 5, 10, constitution=14),
        nos.Settings(save_difficulty="Comune"),
    )
    failed, met = (checks.roll_save(who, "COS", dice.Typed([n]), settings) for n in (7, 8))
    assert (failed.success, met.success) == (False, True)
    assert str(failed.explanation) == "d20 7 + COS 2 = 9 contro difficoltà 10 (Comune): TS fallito"


def test_only_the_untrained_take_the_untrained_bonus():
    harsh = nos.Settings(untrained=-3)
    assert checks.trained("Percezione", None, "N02", nos.Settings()).value == 0
    assert checks.trained("Percezione", None, "N02", harsh).value == -3
    assert checks.trained("Percezione", 0, "N02", harsh).value == 0


@pytest.mark.parametrize(("faces", "winner"), [("9 10", 1), ("9 11", 0), ("9 12", -1)])
def test_the_higher_total_wins_a_contest(faces, winner):
    assert checks.roll_contest(dice.Typed(faces), 4, 2)[0] == winner


def test_the_odds_of_a_contest():
    odds = dice.outcomes(lambda source: checks.roll_contest(source, 2, 0)[0])
    assert odds == {1: Fraction(229, 400), 0: Fraction(18, 400), -1: Fraction(153, 400)}


def test_an_unknown_difficulty_is_refused():
    with pytest.raises(RulesError, match="Forse intendevi «Ardua»"):
        nos.roll_check(dice.Typed("9"), "arduo")
