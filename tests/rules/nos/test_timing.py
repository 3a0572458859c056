"""N05 and N06."""

import pytest

from nos_rules import RulesError, dice, nos
from nos_rules.nos.timing import Clock, Span, rounds_per_minute
from tests.rules.nos.creatures import armed, score, someone


@pytest.mark.parametrize("span", Span)
def test_surprise_costs_one_sequence_of_either_kind(span):
    assert Clock().can_act(surprised=False)
    assert not Clock().can_act(surprised=True)
    assert Clock().after(span).can_act(surprised=True)


def test_minutes_and_rounds_are_counted_apart():
    clock = Clock().after(Span.MINUTE).after(Span.ROUND).after(Span.ROUND)
    assert (clock.minutes, clock.rounds) == (1, 2)


@pytest.mark.parametrize(("seconds", "rounds"), [(1, 60), (6, 10), (7, 9), (59, 2), (60, 1)])
def test_a_minute_takes_whole_rounds(seconds, rounds):
    assert rounds_per_minute(nos.Settings(round_seconds=seconds)) == rounds


def test_a_minute_is_usually_ten_rounds():
    assert rounds_per_minute() == 10


def test_initiative_adds_des_and_the_weapon():
    who = armed(weapon={"initiative": -1}, dexterity=score(3), strength=score(5))
    assert str(nos.roll_initiative(who, dice.Typed("12"))) == "d12 12 + DES 3 − spada 1 = 14"


@pytest.mark.parametrize(("die", "low", "high"), [("2d6", 2, 12), ("d6", 1, 6), ("d20", 1, 20)])
def test_the_other_initiative_dice(die, low, high):
    settings = nos.Settings(initiative_die=die)
    totals = dice.outcomes(lambda source: nos.roll_initiative(someone(), source, settings).total)
    assert sorted(totals) == list(range(low, high + 1))


def test_a_face_that_the_die_lacks_is_refused():
    with pytest.raises(RulesError, match="da 1 a 12"):
        nos.roll_initiative(someone(), dice.Typed("13"))


def test_highest_first_and_ties_together():
    order = nos.acting_order({"A": 7, "B": -1, "C": 7, "D": 12, "E": 7})
    assert order == [["D"], ["A", "C", "E"], ["B"]]
