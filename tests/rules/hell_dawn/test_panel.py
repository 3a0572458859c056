"""The values for the game's panel, new characters, and the limits of reach, guard and aim."""

from dataclasses import replace

import pytest

from nos_rules import RulesError
from nos_rules.errors import RulesWarning
from nos_rules.explain import Basis
from nos_rules.hell_dawn import Circumstances, Settings, blows, build_character, rulings, shot_ac
from tests.rules.hell_dawn.scene import ANN, BOB, DART, FIST, GUN, SWORD, acs, attack, blow

RIFLE = replace(GUN, damage_die=8, base_damage=2, penetration=5, range=80)
ARMOURED = replace(BOB, penetration_resistance=4, protection=3)


def test_h01_the_panels_values_come_in_its_order():
    assert str(blow(RIFLE, at=ARMOURED).panel) == (
        "Attacco: AC 6, Dado danno dell'arma 8, Bonus danno dell'arma 2, Forza di Penetrazione 5. "
        "Difesa: AC 2, Resistenza alla Penetrazione 4, Bonus Armatura 3."
    )


def test_h01_bare_hands_have_forza_twice_and_no_bonus():
    punch = blow(by=BOB, at=ANN)
    assert list(punch.panel.attacker.values()) == [2, 4, 0, 4]
    assert not punch.rulings


@pytest.mark.parametrize("weapon", [GUN, SWORD, DART])
def test_h01_a_forza_in_the_place_of_a_weapons_value_is_called_a_stand_in(weapon):
    found = blow(weapon)
    assert {each.terms[0].basis for each in (found.strength, found.penetration)} == {Basis.STAND_IN}
    assert rulings.WEAPON_VALUES in found.rulings


@pytest.mark.parametrize(
    ("where", "expected", "basis"),
    [
        ("dado e penetrazione", (11, 8), Basis.READING),
        ("dado del danno", (11, 5), Basis.HOUSE),
        ("penetrazione", (8, 8), Basis.HOUSE),
    ],
)
def test_h03_a_bonus_to_forza_goes_where_the_reading_says(where, expected, basis):
    (found,) = blows(attack(RIFLE, aimed=True), Settings(strength_bonus_to=where))
    assert (found.panel.damage_die, found.panel.penetration) == expected
    assert [each.basis for each in found.rulings] == [basis]


def test_h04_an_unaware_target_has_no_armour_and_a_fallen_one_keeps_it():
    for how, expected, ruling in [
        ("unaware", [1, 0, 0], rulings.SNEAK_ARMOUR),
        ("fallen", [1, 4, 3], rulings.FALLEN),
    ]:
        found = blow(at=ARMOURED, target={how: True})
        assert (list(found.panel.defender.values()), found.rulings) == (expected, (ruling,))


def test_h01_a_character_is_bought_with_ten_points():
    four = {"strength": 3, "dexterity": 4, "constitution": 2, "intelligence": 1}
    eva = build_character("Eva", **four)
    assert (eva.strength, eva.dexterity, eva.constitution, eva.intelligence) == (3, 4, 10, 1)
    with pytest.raises(RulesError, match="costano 11 punti"):
        build_character("Eva", **four | {"intelligence": 2})
    with pytest.raises(RulesError, match="Quarta statistica: serve un numero intero da 1 a 5"):
        build_character("Eva", **four | {"constitution": 0})
    rich = Settings(statistic_points=13, points_per_constitution=4)
    assert build_character("Eva", **four | {"constitution": 5}, settings=rich).constitution == 20


@pytest.mark.parametrize(
    ("weapon", "target", "defence"),
    [
        (SWORD, {}, 4),
        (FIST, {}, 4),
        (DART, {"distance": 2}, 4),
        (DART, {"distance": 15}, 2),
        (RIFLE, {"distance": 70}, 2),
        (RIFLE, {}, 2),
        (SWORD, {"grappling": True}, 2),
    ],
)
def test_h06_two_weapons_parry_only_in_melee_and_with_free_hands(weapon, target, defence):
    found = blow(weapon, target={"guards": True, **target})
    assert (found.defence.total, rulings.GUARD_LIMITS in found.rulings) == (defence, True)


def test_h07_a_shot_beside_a_blade_is_at_a_target_in_melee_and_pays_for_it_once():
    said = {"circumstances": Circumstances(in_melee=True)}
    assert acs(GUN, SWORD) == acs(GUN, FIST) == acs(GUN, SWORD, target=said) == [2, 3]
    assert acs(GUN, DART, target={"distance": 5}) == [4, 3]


def test_h16_a_thrown_weapon_has_a_reach_which_is_our_reading():
    assert rulings.REACH in blow(DART, target={"distance": 20}).rulings
    for distance in (20.5, 9000):
        with pytest.raises(RulesError, match=r"arriva a 20 m.*interpretazione"):
            blow(DART, target={"distance": distance})


@pytest.mark.parametrize(("weapon", "distance"), [(FIST, 30), (SWORD, 300)])
def test_h10_a_fist_or_a_blade_at_a_distance_is_warned_of(weapon, distance):
    with pytest.warns(RulesWarning, match=f"a {distance} m"):
        blow(weapon, target={"distance": distance})


def test_h19_half_a_metre_past_the_range_counts():
    assert [acs(GUN, target={"distance": metres}) for metres in (20, 20.5)] == [[6], [4]]


def test_h22_who_has_aimed_still_pays_for_firing_blind_or_on_the_move():
    far = {"target": {"distance": 15}, "aim_turns": 3}
    assert (acs(GUN, **far), acs(GUN, hasty=True, **far)) == ([8], [6])
    assert acs(GUN, moving=True, **far) == [4]
    assert shot_ac(4, distance=15, weapon_range=20, hasty=True, aim_turns=1).total == 2
