from collections import Counter

import pytest

from nos_rules import RulesError, dice


def test_a_seed_repeats_its_rolls_and_another_does_not():
    assert dice.roll("20d20", seed=1) == dice.roll("20d20", seed=1) != dice.roll("20d20", seed=2)
    assert 6 <= dice.roll("1d20+5", seed=1).total <= 25


def test_seeded_dice_show_every_face_evenly():
    source = dice.Seeded(7)
    counts = Counter(source.roll("d6").total for _ in range(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(abs(count - 1000) < 120 for count in counts.values())  # four standard deviations


@pytest.mark.parametrize(
    ("expression", "faces", "told"),
    [
        ("d20", "13", "d20 = 13"),
        ("1d20-5", "2", "1d20−5 [2] = −3"),
        ("2d6+1d4-1", "3, 4; 2", "2d6+1d4−1 [3, 4, 2] = 8"),
        ("4d6kh3", "1 6 2 5", "4d6kh3 [1, 6, 2, 5] = 13"),
        ("2d20kl1", "17+4", "2d20kl1 [17, 4] = 4"),
        ("1d6-1d4", "1 4", "1d6−1d4 [1, 4] = −3"),
    ],
)
def test_real_dice(expression, faces, told):
    assert str(dice.Typed(faces).roll(expression)) == told


@pytest.mark.parametrize("face", [0, 7])
def test_an_impossible_face_is_refused_and_not_consumed(face):
    source = dice.Typed([3, face])
    with pytest.raises(RulesError, match=f"d6 .danni. dà da 1 a 6, non «{face}»"):
        source.roll("2d6", "danni")
    assert source.unused == (3, face)


@pytest.mark.parametrize("text", ["tre", "3.5", "-2", "1" * 5, "1 " * 1001])
def test_text_that_is_no_face_is_refused(text):
    with pytest.raises(RulesError):
        dice.Typed(text)


def test_missing_dice_say_which_roll_is_due():
    with pytest.raises(dice.MissingDice, match=r"2d6 \(danni\), un numero per ogni dado"):
        dice.Typed("3").roll("2d6", "danni")


def test_another_source_takes_over_when_the_typed_dice_run_out():
    source = dice.Typed("5", then=dice.Typed("2"))
    assert [source.roll("d6").total, source.roll("d6").total] == [5, 2]
