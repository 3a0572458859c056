"""N07 to N09, and the reach of N10."""

import pytest

from nos_rules import nos
from nos_rules.nos import actions, rulings
from nos_rules.nos.actions import Action, Choice, movement
from tests.rules.nos.creatures import someone

ON_TURN = nos.Settings(declaration="al proprio turno")


@pytest.mark.parametrize(
    ("speed", "options", "metres"),
    [
        (None, {}, [10, 20, 5, 30]),
        (15, {}, [15, 30, 7, 45]),
        (0, {}, [0, 0, 0, 0]),
        (None, {"speed": 6, "run": 3, "sprint": 5}, [6, 18, 3, 30]),
    ],
)
def test_how_far_walking_charging_retreating_and_sprinting_go(speed, options, metres):
    who, settings = someone(speed=speed), nos.Settings(**options)
    assert [actions.movement(who, choice, settings) for choice in Choice] == metres


def test_what_each_choice_allows():
    walking, charging, retreating, sprinting = map(actions.allowed_actions, Choice)
    assert (len(walking), charging, retreating, sprinting) == (6, (Action.ATTACK,), (), ())


@pytest.mark.parametrize(
    ("choice", "stance", "armor_class"),
    [
        (Choice.MOVE_AND_ACT, "semplice", 14),
        (Choice.MOVE_AND_ACT, "difensivo", 16),
        (Choice.MOVE_AND_ACT, "brutale", 9),
        (Choice.CHARGE, "semplice", 14),
        (Choice.CHARGE, "brutale", 9),
        (Choice.RETREAT, "semplice", 19),
        (Choice.RETREAT, "difensivo", 19),  # there is no attack, so no stance
        (Choice.SPRINT, "brutale", 12),
    ],
)
def test_a_ca_modifier_runs_from_its_declaration(choice, stance, armor_class):
    def now(**moment):
        return actions.armor_class_now(someone(), choice, nos.Stance(stance), **moment)

    assert now(turn_reached=False).total == armor_class
    assert now(turn_reached=False, settings=ON_TURN).total == 14
    assert now(turn_reached=True, settings=ON_TURN).total == armor_class
    cited = rulings.GUARD_FROM_DECLARATION in now(turn_reached=True).rulings
    assert cited == (armor_class != 14)


def test_only_an_action_declared_beforehand_goes_with_its_target():
    assert actions.action_is_lost(target_in_fight=False)
    assert not actions.action_is_lost(target_in_fight=True)
    assert not actions.action_is_lost(target_in_fight=False, settings=ON_TURN)


def test_reach_is_the_weapon_s_own_or_that_of_its_kind():
    weapons = [nos.Weapon("arma", "1", **kind) for kind in ({}, {"ranged": True}, {"reach": 3})]
    assert [actions.reach(weapon) for weapon in weapons] == [2, 30, 3]
    own = nos.Settings(melee_reach=1, ranged_reach=50)
    assert [actions.reach(weapon, own) for weapon in weapons] == [1, 50, 3]


def test_a_weapon_cannot_fire_until_it_is_reloaded():
    crossbow = nos.Weapon("balestra", "1d10", reload=2)
    assert [actions.can_fire(crossbow, spent) for spent in range(4)] == [False, False, True, True]
    assert actions.can_fire(nos.Weapon("arco", "1d6"), 0)


def test_one_pf_ruins_a_spell_unless_it_is_lost_in_the_same_instant():
    assert [actions.spell_is_lost(lost) for lost in (0, 1, 9)] == [False, True, True]
    assert not actions.spell_is_lost(9, simultaneous=True)


@pytest.mark.parametrize(
    ("sheet", "changes", "metres"),
    [
        ({"dexterity": 16}, {}, 13),
        ({"dexterity": 8}, {}, 9),
        ({"dexterity": 16, "speed": 15}, {}, 15),
        ({"dexterity": 16}, {"speed_per_point": 0}, 10),
        ({"dexterity": 1}, {"speed": 2}, 0),
    ],
)
def test_speed_grows_with_dexterity_unless_the_sheet_gives_it(sheet, changes, metres):
    who, settings = nos.Combatant("Ugo", 5, 10, **sheet), nos.Settings(**changes)
    assert movement(who, Choice.MOVE_AND_ACT, settings) == metres
