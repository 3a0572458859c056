"""Changing a fight outside its turns."""

from dataclasses import replace

import pytest

from nos_rules import RulesError
from nos_rules.hell_dawn.fight import Fight, Verb, overrule
from tests.rules.hell_dawn.cast import ANN, BOB, CY, DART, KNIFE, SWORD, attack, begun, do, health


def effects(fight):
    return [(each.owner, str(each.kind), each.other) for each in fight.effects]


def test_overruling_people_order_and_points():
    fight = do(begun(ANN, BOB, CY), Verb.AIM, target="Bob")
    renamed, _ = overrule.rewrite(fight, "Bob", replace(BOB, name="Rob", constitution=20))
    assert (renamed.effects[0].other, health(renamed, "Rob")) == ("Rob", (20, 0))
    gone, _ = overrule.leave(fight, "Bob")
    assert (gone.actor.name, gone.effects) == ("Cy", ())
    assert overrule.leave(fight, "Ann")[0].actor.name == "Bob"
    moved, _ = overrule.move_up(fight, "Cy")
    assert ([each.name for each in moved.fighters], moved.actor.name) == (
        ["Ann", "Cy", "Bob"],
        "Bob",
    )
    down, _ = overrule.correct(fight, "Bob", 0, 0)
    assert down.actor.name == "Cy"
    assert overrule.give_turn(overrule.correct(down, "Bob", 5, 4)[0], "Bob")[0].actor.name == "Bob"


@pytest.mark.parametrize(
    ("place", "gone", "turn"),
    [
        (0, "Ann", (1, "Bob")),
        (0, "Cy", (1, "Ann")),
        (1, "Ann", (1, "Bob")),
        (2, "Ann", (1, "Cy")),
        (2, "Cy", (2, "Ann")),
    ],
)
def test_only_who_leaves_in_their_own_turn_passes_it_on(place, gone, turn):
    fight, _ = overrule.leave(begun(ANN, BOB, CY, place=place), gone)
    assert (fight.round, fight.actor.name) == turn


def test_the_last_one_standing_can_leave_and_so_can_everybody():
    fight, _ = overrule.correct(begun(), "Ann", 0, 0)
    fight, _ = overrule.leave(fight, "Bob")
    assert (fight.actor, fight.place) == (None, 0)
    assert overrule.leave(fight, "Ann")[0] == Fight()


def test_who_leaves_or_is_renamed_touches_no_effect_of_the_others():
    namesake = replace(CY, name="pistola")
    fight = do(begun(ANN, BOB, namesake), Verb.RELOAD, weapon="pistola")
    fight = do(fight, Verb.AIM, target="Bob")
    assert overrule.leave(fight, "pistola")[0].effects == fight.effects
    assert overrule.rewrite(fight, "pistola", CY)[0].effects == fight.effects
    renamed, _ = overrule.rewrite(fight, "Ann", replace(ANN, name="Eva"))
    assert effects(renamed) == [("Eva", "ricarica affrettata", "pistola"), ("Eva", "mira", "Bob")]


def test_a_new_sheet_keeps_the_wounds_and_forgets_only_the_weapons_taken_off_it():
    fight = do(begun(), attack(manoeuvre="disarmare"), "12")  # Bob's first weapon, the sword
    fight, _ = overrule.correct(fight, "Bob", 20, 0)
    frail = [overrule.rewrite(fight, "Bob", replace(BOB, constitution=n))[0] for n in (11, 9)]
    assert [(health(each, "Bob")[0], each.fighter("Bob").stands) for each in frail] == [
        (1, True),
        (0, False),
    ]
    assert frail[0].at_hand("Bob") == (KNIFE,)
    assert overrule.rewrite(fight, "Ann", replace(ANN, weapons=()))[0].effects == fight.effects
    for weapons in ((KNIFE,), (SWORD,)):
        fight, _ = overrule.rewrite(fight, "Bob", replace(BOB, weapons=weapons))
    assert fight.at_hand("Bob") == (SWORD,)


def test_who_falls_is_let_go_and_keeps_the_poison():
    fight = do(begun(ANN, BOB, CY), attack(DART), "12 1  1 3")
    fight = do(do(fight, Verb.PASS), attack(by=CY, manoeuvre="aggancio"), "12")
    down, _ = overrule.correct(fight, "Bob", 0, 0)
    assert effects(down) == [each for each in effects(fight) if each[1] != "aggancio"]
    assert (fight.holder("Bob"), down.holder("Bob")) == ("Cy", "")
    assert overrule.correct(fight, "Ann", 0, 0)[0].holder("Bob") == "Cy"


def test_the_turn_goes_only_to_somebody_standing_in_a_fight_that_has_begun():
    down, _ = overrule.correct(begun(), "Bob", 0, 0)
    for fight, reason in ((down, "in fin di vita"), (begun(round=0), "non è cominciato")):
        with pytest.raises(RulesError, match=reason):
            overrule.give_turn(fight, "Bob")
    assert overrule.move_up(begun(round=0), "Bob")[0].place == 0
