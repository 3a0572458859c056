"""The exact odds of an attack, against sums done by hand and by brute force."""

from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from nos_rules import nos
from nos_rules.nos.odds import hit_chance
from tests.rules.nos.creatures import armed, score, someone

STANCES = {"semplice": (0, 0), "difensivo": (-5, 0), "brutale": (2, 2)}


def test_the_odds_as_first_offered():
    sword = nos.Weapon("spada", damage="1d8")
    ada = nos.Combatant(
        "Ada", hp=20, armor_class=14, strength=14, dexterity=10, skill=2, resistance=1, weapon=sword
    )
    orc = nos.Combatant(
        "Orco", hp=20, armor_class=14, strength=14, skill=2, resistance=1, weapon=sword
    )
    odds = nos.attack_odds(ada, orc, stance="semplice")
    assert odds.hit == Fraction(11, 20)
    out_of_80 = {0: 36, **dict.fromkeys(range(2, 9), 5), 9: 9}
    assert list(odds.damage.items()) == [(n, Fraction(ways, 80)) for n, ways in out_of_80.items()]
    assert odds.mean_damage == Fraction(35 * 5 + 81, 80)
    assert [odds.at_least(n) * 80 for n in (0, 1, 8, 9, 10)] == [80, 44, 14, 9, 0]


def test_a_hit_may_do_nothing():
    odds = nos.attack_odds(armed("1d4", strength=score(-3)), someone(resistance=2))
    assert (odds.hit, odds.damage) == (Fraction(4, 20), {0: 1})


def test_a_ca_out_of_reach_and_one_that_only_a_1_misses():
    assert nos.attack_odds(armed(), someone(armor_class=21)).hit == 0
    assert nos.attack_odds(armed(), someone(armor_class=0)).hit == Fraction(19, 20)


def test_as_a_table():
    frame = nos.attack_odds(armed("1d2"), someone(armor_class=17)).to_frame()
    assert frame.to_dict("index") == {
        0: {"probabilità": 0.8, "almeno": 1},
        1: {"probabilità": 0.075, "almeno": 0.2},
        2: {"probabilità": 0.125, "almeno": 0.125},
    }


@given(
    count=st.integers(1, 2),
    faces=st.sampled_from([2, 4, 6]),
    skill=st.integers(-2, 8),
    strength=st.integers(-4, 4),
    armor_class=st.integers(5, 24),
    resistance=st.integers(0, 4),
    stance=st.sampled_from(list(STANCES)),
    drawing=st.booleans(),
    guard=st.sampled_from([-5, -2, 0, 2, 5]),
    bonus=st.integers(-2, 2),
    least=st.integers(0, 1),
)
def test_against_brute_force(
    count, faces, skill, strength, armor_class, resistance, stance, drawing, guard, bonus, least
):
    to_hit, to_damage = STANCES[stance]
    throws = list(product(range(1, 21), *[range(1, faces + 1)] * count))
    hits = [
        max(least, (count * faces if d20 == 20 else sum(rest)) + strength + to_damage - resistance)
        for d20, *rest in throws
        if d20 > 1 and d20 + skill + strength + to_hit + bonus - 2 * drawing >= armor_class + guard
    ]
    ways = Counter(hits + [0] * (len(throws) - len(hits)))
    odds = nos.attack_odds(
        armed(f"{count}d{faces}", skill=skill, strength=score(strength)),
        someone(armor_class=armor_class, resistance=resistance),
        stance,
        drawing=drawing,
        guard=guard,
        bonus=bonus,
        settings=nos.Settings(least_damage=least),
    )
    assert odds.hit == Fraction(len(hits), len(throws))
    assert odds.damage == {n: Fraction(each, len(throws)) for n, each in ways.items()}


def test_the_chance_to_hit_alone():
    # With +4 against CA 14, the faces from 10 to 20.
    assert hit_chance(nos.Attack(armed(skill=4), someone("Orco"))) == Fraction(11, 20)
