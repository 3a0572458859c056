from dataclasses import replace
from fractions import Fraction

import pytest

from nos_rules import dice, nos
from nos_rules.nos.lab import questions
from nos_rules.nos.lab.crowding import crowding
from nos_rules.nos.lab.encounter import Encounter
from tests.rules.nos.lab.brute import ORC

DEFAULT = nos.Settings()


@pytest.mark.parametrize(("die", "score"), [("d12", 14), ("2d6", 12), ("d6", 12), ("d20", 16)])
def test_the_charisma_at_which_hostility_vanishes(die, score):
    assert questions.peaceful_charisma(die, DEFAULT) == score


def test_hostility_may_never_vanish():
    assert questions.peaceful_charisma("d20", nos.Settings(average_score=20, score_step=10)) is None


def test_a_roll_each():
    # On a d12, CAR +0 has 2, 3, 3, 3, 1 faces for the five reactions; CAR −1 has 3, 3, 3, 3, 0.
    party = [replace(ORC, charisma=10), replace(ORC, charisma=8)]
    welcome = questions.welcome(party, nos.Settings(reaction_charisma="ciascuno il suo"))
    assert welcome.hostile == 1 - Fraction(10 * 9, 144)
    assert welcome.goodwill == 1 - Fraction(8 * 9, 144)
    assert welcome.divided == 1 - Fraction(6 + 9 + 9 + 9, 144)
    assert questions.welcome(party, DEFAULT) == questions.Welcome(Fraction(1, 6), Fraction(1, 3), 0)


def test_a_head_start():
    expected = {"prima": 26 / 36, "insieme": 4 / 36, "dopo": 6 / 36}
    assert questions.head_start(2, nos.Settings(initiative_die="d6")) == pytest.approx(expected)
    assert questions.head_start(12, DEFAULT)["dopo"] == 0


def test_ties_in_a_crowd():
    distinct = dice.outcomes(lambda source: len({source.roll("2d6").total for _ in range(3)}))
    assert questions.any_tie(3, nos.Settings(initiative_die="2d6")) == pytest.approx(
        1 - distinct[3]
    )
    assert questions.any_tie(13, DEFAULT) == 1


@pytest.mark.parametrize(
    ("declaration", "order", "hits"),
    [
        ("a inizio round", "dopo", 16),
        ("al proprio turno", "prima", 16),
        ("al proprio turno", "dopo", 11),
    ],
)
def test_a_brutal_attack_is_free_for_the_last_to_declare(declaration, order, hits):
    settings = nos.Settings(declaration=declaration)
    dealt, taken = questions.damage_traded(ORC, ORC, "brutale", order, settings)
    assert dealt == pytest.approx((12 * 7.5 + 11) / 20)
    assert taken == pytest.approx(((hits - 1) * 5.5 + 9) / 20)


@pytest.mark.parametrize(("hp", "levels"), [(10, []), (11, [1]), (20, [1]), (21, [1, 2])])
def test_a_lone_foes_morale(hp, levels):
    assert questions.lone_morale(replace(ORC, hp=hp)) == levels


def test_the_curve_keeps_the_other_foes_and_ends_when_hope_does():
    rat, party = nos.samples.MONSTERS["Ratto gigante"], [replace(ORC, hp=40)]
    steps = crowding(Encounter(party, [rat, rat, ORC]), rat, 2, fights=100, seed=1)
    points = {number: result for number, result in steps if result}
    assert list(points) == list(range(1, len(points) + 1))
    assert points[3] == nos.simulate(party, [rat] * 3 + [ORC], fights=100, seed=1)
    assert [result.win < 0.02 for result in points.values()][-2:] == [False, True]


def test_the_curve_of_an_invincible_party_ends_too():
    hero, fly = nos.Combatant("Eroe", 1, 50, skill=40), nos.Combatant("Mosca", 1, 0)
    steps = crowding(Encounter([hero], [fly] * 23), fly, 23, fights=1, seed=1)
    numbers = [number for number, result in steps if result]
    assert 23 in numbers
    assert 90 < numbers[-1] <= 100
