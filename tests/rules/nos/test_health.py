"""N18 and N19."""

from fractions import Fraction

import pytest

from nos_rules import RulesError, dice, nos
from nos_rules.nos import Health, rulings
from nos_rules.nos.health import Condition, clock_runs, minutes_to_live
from tests.rules.nos.creatures import score, someone

DYING, STABLE, DEAD = Condition.DYING, Condition.STABLE, Condition.DEAD
TOUGH = someone(constitution=score(3))  # 20 PF


@pytest.mark.parametrize(
    ("before", "damage", "after"),
    [
        (Health(5), 4, Health(1)),
        (Health(5), 5, Health(0, DYING)),
        (Health(5), 500, Health(-495, DYING)),  # no blow kills outright
        (Health(0, DYING, 1), 0, Health(0, DYING, 1)),
        (Health(0, DYING), 1, Health(-1, DEAD)),
        (Health(0, STABLE), 0, Health(0, STABLE)),
        (Health(0, STABLE), 1, Health(-1, DEAD)),
        (Health(-2, DEAD), 3, Health(-2, DEAD)),
    ],
)
def test_wounds(before, damage, after):
    assert nos.wound(before, damage) == after


def test_pf_may_stop_at_zero():
    settings = nos.Settings(negative_hp=False)
    assert nos.wound(Health(5), 9, settings) == Health(0, DYING)
    assert nos.wound(Health(5), 2, settings) == Health(3)


def test_a_minute_for_each_point_of_cos_and_at_least_one():
    limits = [minutes_to_live(someone(constitution=score(n))) for n in (-3, 0, 1, 2, 4)]
    assert limits == [1, 1, 1, 2, 4]


def test_a_failed_save_kills():
    failed, met = (nos.dying_minute(TOUGH, Health(-2, DYING), dice.Typed([n])) for n in (17, 16))
    assert (failed.health, met.health) == (Health(-2, DEAD, 1), Health(-2, DYING, 1))
    assert str(failed.explanations[0]) == "d20 17 contro punteggio 16: muore"
    assert rulings.FAILED_SAVE_KILLS in failed.explanations[0].rulings


def test_the_save_s_difficulty_is_a_setting():
    settings = nos.Settings(save_difficulty="Ardua")
    odds = dice.outcomes(
        lambda source: nos.dying_minute(TOUGH, Health(0, DYING), source, settings).health.condition
    )
    assert odds[DYING] == Fraction(9, 20)


def test_the_last_minute_kills_with_no_roll():
    health, source, conditions = Health(0, DYING), dice.Typed("1 1"), []
    for _ in range(3):
        health = nos.dying_minute(TOUGH, health, source).health
        conditions.append(health.condition)
    assert conditions == [DYING, DYING, DEAD]
    assert nos.dying_minute(someone(), Health(0, DYING), dice.Typed("")).health.condition == DEAD


@pytest.mark.parametrize("health", [Health(3), Health(0, STABLE), Health(-1, DEAD)])
def test_minutes_and_bandages_matter_only_to_the_dying(health):
    assert nos.dying_minute(TOUGH, health, dice.Typed("")).health == health
    assert nos.bandage(health) == health


def test_a_bandage_stabilises_at_zero():
    assert nos.bandage(Health(-7, DYING, 2)) == Health(0, STABLE)


def test_whether_bandaging_stops_the_clock():
    assert (clock_runs(False), clock_runs(True)) == (True, False)
    assert clock_runs(True, nos.Settings(bandage_pauses=False))


@pytest.mark.parametrize(
    ("before", "amount", "after"),
    [
        (Health(5), 0, Health(5)),
        (Health(5), 99, Health(20)),
        (Health(-3, DYING, 1), 3, Health(0, DYING, 1)),
        (Health(-3, DYING, 1), 4, Health(1)),
        (Health(0, STABLE), 1, Health(1)),
        (Health(-1, DEAD), 99, Health(-1, DEAD)),
    ],
)
def test_healing(before, amount, after):
    assert nos.heal(TOUGH, before, amount) == after


@pytest.mark.parametrize(
    ("days", "faces", "hp"), [(0, "", 2), (4, "", 2), (5, "3", 8), (9, "3", 8), (10, "3 1", 12)]
)
def test_each_full_five_days_give_1d3_and_cos(days, faces, hp):
    assert nos.rest(TOUGH, Health(2), days, dice.Typed(faces)).health.hp == hp


def test_the_rest_die_is_a_d3():
    odds = dice.outcomes(lambda source: nos.rest(someone(), Health(1), 5, source).health.hp)
    assert odds == dict.fromkeys((2, 3, 4), Fraction(1, 3))


def test_rest_stops_at_the_maximum_and_explains_each_period():
    rested = nos.rest(TOUGH, Health(13), 100, dice.Typed("1 3"))
    assert [(each.title, str(each), each.rulings) for each in rested.explanations] == [
        ("Riposo di Ada, giorno 5", "d3 1 + COS 3 = 4: ora ha 17 PF su 20", ()),
        ("Riposo di Ada, giorno 10", "d3 3 + COS 3 = 6: ora ha 20 PF su 20", ()),
    ]


def test_rest_never_harms():
    rested = nos.rest(someone(constitution=score(-4)), Health(5), 5, dice.Typed("1"))
    assert rested.health == Health(5)
    assert rested.explanations[0].rulings == (rulings.REST_NEVER_HARMS,)


def test_a_bad_period_does_not_cancel_a_good_one():
    frail = someone(constitution=score(-2))
    assert nos.rest(frail, Health(5), 10, dice.Typed("3 1")).health == Health(6)


def test_rest_wakes_the_stabilised():
    assert nos.rest(someone(), Health(0, STABLE), 5, dice.Typed("1")).health == Health(1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: nos.wound(Health(5), -1), "Danni: .* da 0 a 1000000,"),
        (lambda: nos.heal(TOUGH, Health(5), -1), "PF curati: .* da 0 a 10000,"),
        (lambda: nos.rest(TOUGH, Health(5), 1001, dice.Seeded(1)), "da 0 a 1000,"),
        (lambda: nos.rest(TOUGH, Health(0, DYING), 5, dice.Seeded(1)), "moribondo"),
        (lambda: nos.rest(TOUGH, Health(0, DEAD), 5, dice.Seeded(1)), "morto"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(RulesError, match=cause):
        call()


def test_a_misspelt_condition_is_refused():
    with pytest.raises(RulesError, match="Forse intendevi «cosciente»"):
        nos.Health(3, "coscente")
