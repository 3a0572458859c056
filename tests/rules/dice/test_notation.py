import pytest
from hypothesis import given
from hypothesis import strategies as st

from nos_rules import RulesError, dice


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("1D20+4", "1d20+4"),
        ("d20 + 4", "1d20+4"),
        (" 1 d 20 +4 ", "1d20+4"),
        ("1d20+-5", "1d20−5"),
        ("1d20−5", "1d20−5"),
        ("1d20\u00a0–\u00a05", "1d20−5"),
        ("§4", "1d4"),
        ("d%", "1d100"),
        ("2d6+1d4-1", "2d6+1d4−1"),
        ("3", "3"),
        ("-1d4", "−1d4"),
        ("4d6KH3", "4d6kh3"),
        ("2d20kl1", "2d20kl1"),
        ("2d20kl2", "2d20"),
        ("100d1000+10000", "100d1000+10000"),
    ],
)
def test_dice_as_people_type_them(typed, read):
    assert str(dice.parse(typed)) == read


@pytest.mark.parametrize(
    ("typed", "column", "cause"),
    [
        ("1d2 0", 5, "serve un +"),
        ("d0", 2, "almeno 1 faccia"),
        ("2d", 3, "facce"),
        ("1d6+", 5, "un dado o un numero"),
        ("", 1, "un dado o un numero"),
        ("0d6", 1, "almeno un dado"),
        ("1d6*2", 4, "serve un +"),
        ("4d6kh", 6, "da tenere"),
        ("4d6kh5", 6, "da 1 a 4"),
        ("4d6kh0", 6, "da 1 a 4"),
        ("1d²", 3, "facce"),
        ("99999999d99999999", 1, "limite è di 100 dadi"),
        ("60d6+41d6", 6, "limite è di 100 dadi"),
        ("100d6+d6", 7, "limite è di 100 dadi"),
        ("1d1001", 3, "limite è 1000"),
        ("1d6-10001", 5, "è 10000"),
        ("1+" * 100 + "1", 201, "200 caratteri"),
    ],
)
def test_a_refusal_points_at_the_place_and_names_the_cause(typed, column, cause):
    with pytest.raises(dice.DiceError) as refusal:
        dice.roll(typed)
    assert refusal.value.column == column
    assert cause in str(refusal.value)
    assert f"posizione {column}" in str(refusal.value)


def test_dice_must_be_text():
    with pytest.raises(RulesError, match="come testo"):
        dice.roll(None)


@given(st.text() | st.text("0123456789dD§%+-−khl "))
def test_any_text_gives_a_roll_or_a_refusal(text):
    try:
        roll = dice.roll(text, seed=1)
    except RulesError:
        return
    assert roll.total <= roll.expression.maximum
    assert dice.parse(str(roll.expression)) == roll.expression
