from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from dyce import H

from nos_rules import RulesError, dice


def shares(counts):
    total = sum(counts.values())
    return {value: Fraction(count, total) for value, count in counts.items()}


@pytest.mark.parametrize(
    ("expression", "oracle"),
    [
        ("2d6+3", 2 @ H(6) + 3),
        ("1d20-5", H(20) - 5),
        ("3-1d4", 3 - H(4)),
        ("2d6+1d4-1", 2 @ H(6) + H(4) - 1),
        ("3d8-2d4", 3 @ H(8) - 2 @ H(4)),
        ("3", H([3])),
    ],
)
def test_distributions_agree_with_dyce(expression, oracle):
    odds = dice.distribution(expression)
    assert odds == shares(dict(oracle))
    assert list(odds) == sorted(odds)
    assert dice.parse(expression).maximum == max(oracle)


def test_keeping_dice_agrees_with_brute_force():
    highest = Counter(sum(throw) - min(throw) for throw in product(range(1, 7), repeat=4))
    lowest = Counter(map(min, product(range(1, 21), repeat=2)))
    assert dice.distribution("4d6kh3") == shares(highest)
    assert dice.distribution("2d20kl1") == shares(lowest)
    assert float(dice.mean(dice.distribution("4d6kh3"))) == pytest.approx(12.2446, abs=5e-5)
    assert dice.mean(dice.distribution("2d20kl1")) == Fraction("7.175")


@pytest.mark.parametrize(("largest", "beyond"), [("d1000", "d1000+d1"), ("10d20kh3", "67d3kh3")])
def test_exact_odds_stop_at_their_limit(largest, beyond):
    assert sum(dice.distribution(largest).values()) == 1
    with pytest.raises(RulesError, match="il limite è"):
        dice.distribution(beyond)


def test_outcomes_follow_rolls_that_depend_on_earlier_ones():
    def rule(source):
        return source.roll("d2").total if source.roll("d4").total == 4 else 0

    assert dice.outcomes(rule) == {0: Fraction(3, 4), 1: Fraction(1, 8), 2: Fraction(1, 8)}


def test_a_rule_that_never_stops_rolling_is_refused():
    def rule(source):
        while source.roll("d2").total == 1:
            pass

    with pytest.raises(RulesError, match="tiri di fila"):
        dice.outcomes(rule)
