"""The long integers of the exact duel, against a table of each PF's chance."""

from collections import Counter
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nos_rules.nos.lab.exact.endurance import CERTAIN, after_each, after_equal, packed

BLOWS = st.dictionaries(st.integers(0, 12), st.integers(1, 20), min_size=1, max_size=4).map(
    lambda ways: {amount: count / sum(ways.values()) for amount, count in ways.items()}
)


def one_by_one(hp, blows):
    odds = {hp: 1.0}
    for blow in blows:
        before, odds = odds, Counter()
        for left, chance in before.items():
            odds.update({left - n: chance * share for n, share in blow.items() if n < left})
        yield from (sum(odds.values()), sum(left * chance for left, chance in odds.items()))


def floats(pairs):
    return [each / CERTAIN for pair in pairs for each in pair]


@given(st.integers(1, 30), st.lists(BLOWS, min_size=1, max_size=6))
def test_any_blows(hp, blows):
    found = floats(after_each(hp, map(packed, blows), True))
    assert found == pytest.approx(list(one_by_one(hp, blows)), abs=1e-12)


@given(st.integers(1, 30), BLOWS)
def test_equal_blows(hp, blow):
    found = floats(islice(after_equal(hp, blow, True), 12))
    assert found == pytest.approx(list(one_by_one(hp, [blow] * 12)), abs=1e-12)


def test_what_is_certain_stays_so_with_the_most_pf():
    # Blows of 400 to 402 that never miss: two cannot fell, and three must.
    blow = dict.fromkeys((400, 401, 402), 1 / 3)
    found = floats(islice(after_equal(1000, blow, True), 3))
    assert found[::2] == [1, 1, 0]
    assert found[1::2] == pytest.approx([599, 198, 0])
