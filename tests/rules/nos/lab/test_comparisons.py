"""Comparing editions, sweeping a value, and weighing our guesses."""

from dataclasses import replace
from fractions import Fraction

import pytest

from nos_rules import RulesError, nos
from nos_rules.explain import Basis
from nos_rules.nos import Combatant, Settings, samples
from nos_rules.nos.lab.sensitivity import ALTERNATIVES
from tests.rules.nos.lab.scenes import BRIGANDS, HIRED

UGO = Combatant("Ugo", 1, 11)  # fells its like half the time
PARTY, GOBLIN = list(samples.ADVENTURERS.values()), samples.MONSTERS["Goblin"]


def test_two_editions_of_a_duel_by_hand():
    # The first to strike wins p ÷ (1 − (1 − p)²): with p = 1/2 it is 2/3; with p = 3/4, 4/5.
    result = nos.compare(UGO, UGO, Settings(untrained=5), order="prima")
    assert (result.book.win, result.mine.win, result.margin) == pytest.approx((2 / 3, 4 / 5, 0))
    assert (result.win, result.hp_lost) == pytest.approx((2 / 15, -2 / 15))
    assert result.to_frame().loc["differenza", "round"] == pytest.approx(16 / 15 - 4 / 3)


def test_two_editions_of_a_group_fight_share_their_seed():
    same = nos.compare(HIRED, BRIGANDS, Settings(speed=3), fights=90)
    assert (same.win, same.rounds, same.hp_lost, same.runs) == (0, 0, 0, 90)
    mine = Settings(base_morale=0)
    result = nos.compare(iter(HIRED), BRIGANDS[0], mine, fights=90, seed=1, surprised="compagnia")
    alone = nos.simulate(
        HIRED, BRIGANDS[:1], fights=90, seed=1, surprised="compagnia", settings=mine
    )
    assert result.mine.hp_lost == alone.hp_lost
    assert result.margin > 0


@pytest.mark.parametrize(
    ("over", "values", "wins"),
    [
        ("untrained", [0, 5], [2 / 3, 4 / 5]),
        ("skill", [5], [6 / 7]),
        ("foe_armor_class", range(11, 22, 10), [2 / 3, 0]),
    ],
)
def test_a_sweep_by_hand(over, values, wins):
    table = nos.sweep(UGO, UGO, over, values, order="prima").to_frame()
    assert (list(table.index), list(table["vittoria"])) == (list(values), pytest.approx(wins))


def test_a_sweep_over_the_number_of_foes_keeps_the_others():
    foes = [*GOBLIN.copies(3), BRIGANDS[0]]
    point = nos.sweep(HIRED, foes, "foes", [2], fights=90, seed=1).points[2]
    assert point.win == nos.simulate(HIRED, [GOBLIN] * 2 + BRIGANDS[:1], fights=90, seed=1).win


def test_a_sweep_takes_numpy_values_and_plots():
    np, matplotlib = map(pytest.importorskip, ("numpy", "matplotlib"))
    matplotlib.use("agg")
    result = nos.sweep(UGO, UGO, "hp", np.arange(1, 4))
    assert list(result.to_frame()["vittoria"].plot().lines[0].get_xdata()) == [1, 2, 3]


@pytest.mark.parametrize(
    ("over", "values", "cause"),
    [
        ("strenght", [1], "intendevi «strength»"),
        ("hp", [], "da 1 a 200"),
        ("hp", range(1, 10**12), "da 1 a 200"),
        ("hp", 5, "serve un elenco"),
        ("hp", [0], "PF"),
        ("least_damage", [7], "Danno minimo"),
    ],
)
def test_a_bad_sweep_is_refused(over, values, cause):
    with pytest.raises(RulesError, match=cause):
        nos.sweep(UGO, UGO, over, values)


def test_the_guesses_that_move_an_answer_come_first():
    never = nos.Tactics(deflecting="mai")
    result = nos.sensitivity(PARTY, [GOBLIN] * 8, fights=2000, seed=1, tactics=never)
    shifts = {(each.setting, each.value): each for each in result.shifts}
    assert result.shifts[0] == (worst := shifts["bandage_pauses", False])
    assert (result.any_death, worst.any_death) == pytest.approx((0.02, 0.61), abs=0.04)
    assert not shifts["untrained", -2].matters


def test_a_groups_own_choice_is_no_guess_and_a_delve_can_be_weighed():
    mine, encounters = Settings(least_damage=1), [BRIGANDS[:1], BRIGANDS[1:]]
    result = nos.sensitivity(HIRED, encounters, fights=20, seed=1, rest=5, settings=mine)
    assert "least_damage" not in {each.setting for each in result.shifts}
    delve = nos.simulate_delve(HIRED, encounters, delves=20, seed=1, rest=5, settings=mine)
    assert (result.win, result.any_death) == (delve.win, delve.any_death[-1])


def test_no_guess_that_a_fight_reads_is_left_untried():
    def answer(**changes):
        options = {"delves": 10, "seed": 1, "rest": 5, "settings": Settings(**changes)}
        return nos.simulate_delve(HIRED[1:3], [BRIGANDS[2:], BRIGANDS[2:]], **options)

    # The number of the difficulty in use counts as `save_difficulty` does.
    tried, book = {name for each in ALTERNATIVES for name in each} | {"common"}, answer()
    for name, each in Settings.declared().items():
        if each.basis in (Basis.READING, Basis.STAND_IN) and name not in tried:
            other = {bool: not each.default, str: (each.choices or [0])[-1]}.get(type(each.default))
            assert answer(**{name: each.default + 1 if other is None else other}) == book, name


@pytest.mark.parametrize(
    ("help_after", "changes", "odds"),
    [
        (0, {}, 1),
        (1, {}, Fraction(4, 5)),
        (3, {}, 0),
        (None, {}, 0),
        (0, {"bandage_pauses": False}, Fraction(4, 5)),
        (0, {"bandage_pauses": False, "bandage_minutes": 2}, Fraction(16, 25)),
    ],
)
def test_the_odds_of_surviving(help_after, changes, odds):
    # COS +3 lasts three minutes at most, and passes a TS on a 16 or less.
    ada = replace(UGO, constitution=16)
    assert nos.survival_odds(ada, help_after, settings=Settings(**changes)) == odds


def test_the_odds_of_one_that_has_been_dying_for_a_while():
    ada = replace(UGO, constitution=16)
    assert nos.survival_odds(ada, 1, health=nos.Health(-1, "moribondo", 2)) == 0
    assert nos.survival_odds(ada, None, health=nos.Health(0, "stabilizzato")) == 1
