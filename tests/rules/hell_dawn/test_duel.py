"""The exact duel, against a brute force that knows the rules only from their statement."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from nos_rules import RulesError
from nos_rules.explain import Basis
from nos_rules.hell_dawn import Character, Kind, Settings, Weapon, duel_odds
from tests.rules.hell_dawn.cast import DART, SWORD


def damages(attacker, foe, settings):
    weapon = attacker.weapons[0] if attacker.weapons else Weapon("pugno")
    faces = weapon.strength if weapon.kind is Kind.FIREARM else attacker.strength
    lead = max(attacker.dexterity + weapon.bonus, 1) - foe.dexterity
    odds = Counter()
    for die, roll in product(range(1, settings.hit_die + 1), range(1, faces + 1)):
        damage = max(roll + weapon.base_damage - foe.protection, 0)
        odds[damage * (die + lead >= settings.hit_threshold)] += 1 / settings.hit_die / faces
    return odds


def brute_force(pair, settings):
    """Both fighters' points, followed together blow by blow."""
    dice = list(product(*(range(1, each.dexterity + 1) for each in pair)))
    gaps = [a + pair[0].initiative - b - pair[1].initiative for a, b in dice]
    first = sum(gap > 0 for gap in gaps) / sum(gap != 0 for gap in gaps)
    blows = [damages(pair[side], pair[1 - side], settings) for side in (0, 1)]
    wins, turns = [0, 0], Counter()
    for starter, weight in ((0, first), (1, 1 - first)):
        states, blow = {tuple((each.constitution, 0) for each in pair): weight}, 0
        while sum(states.values()) > 1e-14:
            side, after = (starter + blow) % 2, Counter()
            for (state, chance), (damage, its) in product(states.items(), blows[side].items()):
                left, tired = state[1 - side]
                foe = left - damage, tired + damage // settings.damage_per_debilitating
                if foe[0] <= 0 or foe[1] >= foe[0]:
                    wins[side] += chance * its
                    turns[blow // 2 + 1] += chance * its
                else:
                    after[(state[0], foe) if side == 0 else (foe, state[1])] += chance * its
            states, blow = after, blow + 1
    return wins, turns


A = Character("A", dexterity=4, strength=2, constitution=7, weapons=(SWORD,))
B = Character("B", dexterity=2, strength=4, constitution=9, protection=3)
GUNMAN = replace(B, initiative=1, weapons=(Weapon("pistola", Kind.FIREARM, bonus=2, strength=6),))


@pytest.mark.parametrize(
    ("pair", "settings"),
    [
        ((A, B), Settings()),
        ((GUNMAN, A), Settings()),
        ((A, GUNMAN), Settings(hit_die=6, hit_threshold=3, damage_per_debilitating=1)),
        ((replace(A, constitution=1), replace(B, constitution=1)), Settings()),
        ((A, replace(B, protection=4)), Settings()),  # only one can be hurt
    ],
)
def test_the_duel_agrees_with_brute_force(pair, settings):
    odds, (wins, turns) = duel_odds(*pair, settings), brute_force(pair, settings)
    assert [odds.win, odds.loss] == pytest.approx(wins, abs=1e-9)
    assert odds.mean_turns == pytest.approx(sum(n * p for n, p in turns.items()), abs=1e-9)
    for turn in {*turns, *odds.turns}:
        assert odds.turns.get(turn, 0) == pytest.approx(turns[turn], abs=1e-9)
    assert odds.stalemate == 0
    assert odds.longer < 1e-9


def test_those_who_cannot_hurt_each_other_are_in_a_stated_stalemate():
    odds = duel_odds(replace(A, protection=9), replace(B, protection=9))
    assert (odds.win, odds.loss, odds.stalemate, odds.mean_turns) == (0, 0, 1, None)
    assert (odds.to_frame().empty, odds.longer) == (True, 1)


def test_a_duel_too_long_to_list_still_has_exact_odds():
    slow = Character("A", strength=1, constitution=100)
    odds = duel_odds(slow, slow, Settings(hit_die=100, hit_threshold=100))
    assert odds.win == pytest.approx(0.5, abs=1e-9)
    assert odds.longer == pytest.approx(1)
    assert odds.mean_turns > 9000


def test_the_odds_say_what_they_rest_on_and_make_a_frame():
    odds = duel_odds(A, B)
    assert Basis.STAND_IN in {ruling.basis for ruling in odds.rulings}
    assert odds.to_frame()["finisce entro"].iloc[-1] == pytest.approx(1)


@pytest.mark.parametrize(
    ("change", "reason"), [({"constitution": 101}, "da 1 a 100"), ({"weapons": (DART,)}, "veleni")]
)
def test_what_is_not_a_plain_duel_is_refused(change, reason):
    with pytest.raises(RulesError, match=reason):
        duel_odds(A, replace(B, **change))


def test_blows_that_always_wound_leave_it_to_initiative():
    sure = Character("A", strength=1, constitution=2)
    odds = duel_odds(sure, sure, Settings(hit_threshold=1))
    assert (odds.win, odds.turns, odds.mean_turns) == (0.5, {1: 0, 2: 1}, 2)
