"""N17 to N19, as the table joins them."""

import pytest

from nos_rules import RulesError
from nos_rules.nos import Effect, Settings, Side, rulings
from nos_rules.nos.fight import Deed, Plan
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.state import Topic
from nos_rules.nos.health import MAX_REST_DAYS
from tests.rules.nos.fight.scene import Scene, one

CHIEF = one("Capo", charisma=15, leader=True)
BANDAGE = Plan(Deed.BANDAGE, "Ugo")


def standing(scene):
    return [each.name for each in scene.fight.fighters if each.fighting]


@pytest.mark.parametrize(("damage", "due"), [(18, False), (19, True)])
def test_a_loner_tests_below_a_tenth_of_its_pf(damage, due):
    scene = Scene([one("Ada")], [one("Troll", 20)]).do(c.Hurt("Troll", damage))
    assert (scene.asked[0] == Topic.MORALE) == due


def test_a_band_tests_once_at_half_on_its_leaders_morale():
    scene = Scene([one("Ada")], [CHIEF, *map(one, "ABCDE")]).do(c.Hurt("A", 10), c.Hurt("B", 10))
    assert scene.asked[0] == Topic.PLAN
    scene.do(c.Hurt("C", 10), c.CallMorale()).roll(9, 9, 10)
    assert standing(scene) == ["Ada", "Capo", "D"]
    assert scene.do(c.Hurt("D", 10)).asked[0] == Topic.PLAN


def test_with_its_leader_down_a_creature_has_its_own_morale():
    scene = Scene([one("Ada")], [CHIEF, one("A")]).do(c.Hurt("Capo", 10), c.CallMorale())
    assert scene.roll(8).fight.winner == Side.PARTY


def test_all_who_are_due_roll_against_the_same_situation():
    scene = Scene([one("Ada")], [CHIEF, *map(one, "ABC")]).do(c.Hurt("A", 10), c.Hurt("B", 10))
    assert standing(scene.do(c.CallMorale()).roll(12, 9)) == ["Ada", "C"]


def test_those_who_give_up_can_set_off_the_others():
    foes = [one("A"), one("B", temperament="pavido"), one("C"), one("D", temperament="coraggioso")]
    scene = Scene([one("Ada")], foes).do(c.Overrule("A", condition="morto"), c.CallMorale()).roll(8)
    assert "per C: metà del gruppo" in scene.fight.question.text


@pytest.mark.parametrize(("employer", "morale"), [("Ugo", 5), (None, 10), ("Eva", 7)])
def test_a_hireling_takes_its_employers_car_alive_or_dead(employer, morale):
    hireling = one("Servo", charisma=12, role="gregario", employer=employer)
    party = [one("Ada", charisma=16), one("Ugo", charisma=6), one("Eva"), hireling]
    scene = Scene(party, [one("Orco")]).do(c.Overrule("Eva", condition="morto"), c.CallMorale())
    assert f"contro morale {morale}" in scene.roll(12).text
    assert scene.do(c.GiveUp("si arrende"))["Servo"].standing == "si arrende"


@pytest.mark.parametrize(("stay", "left"), [(True, ["Ada", "B"]), (False, ["Ada"])])
def test_the_master_may_rule_on_morale_without_a_roll(stay, left):
    scene = Scene([one("Ada")], [one("A"), one("B")]).do(c.Hurt("A", 10), c.CallMorale(stay))
    assert standing(scene) == left


def fallen(constitution=10, **more):
    """Ugo falls to −2 in round 1, and round 2 is about to be declared."""
    party = [one("Ada"), one("Ugo", 4, constitution=constitution)]
    return Scene(party, [one("Orco")], **more).declare(Orco="Ugo").roll(10, 6)


def test_the_dying_last_ten_full_rounds_after_the_one_in_which_they_fell():
    scene = fallen().idle(9)
    assert scene["Ugo"].health.condition == "moribondo"
    assert scene.idle(1)["Ugo"].health.condition == "morto"


@pytest.mark.parametrize(("face", "condition"), [(14, "moribondo"), (15, "morto")])
def test_a_dying_save_is_asked_for_even_with_the_tables_dice(face, condition):
    scene = fallen(14)
    scene.do(c.Configure(type(scene.fight.options)(distances=False))).idle(10)
    assert scene.asked == (Topic.ROLL, "Ugo")
    assert scene.roll(face)["Ugo"].health.condition == condition


@pytest.mark.parametrize(
    ("pauses", "health"), [(True, (0, "stabilizzato")), (False, (-2, "morto"))]
)
def test_a_minute_of_bandaging(pauses, health):
    scene = fallen(settings=Settings(bandage_pauses=pauses)).declare(Ada=BANDAGE).idle(8)
    assert scene["Ugo"].health.condition == "moribondo"
    ugo = scene.idle(1)["Ugo"].health
    assert (ugo.hp, ugo.condition) == health
    assert scene.asked == (Topic.PLAN, "Ada")


def test_a_blow_declared_on_the_fallen_kills():
    assert fallen().declare(Orco="Ugo").roll(10, 1)["Ugo"].health.condition == "morto"


def test_healing_above_zero_brings_one_back_in_time_for_a_later_turn():
    scene = (
        fallen()
        .declare(Ada=Plan(Deed.USE, "Ugo", name="pozione", effect=Effect("pozione", healing="1d8")))
        .roll(8)
    )
    assert (scene.hp("Ugo"), scene.fight.round, scene.asked) == ([4], 2, (Topic.PLAN, "Ugo"))


def test_the_dead_stay_dead():
    scene = fallen().do(c.Hurt("Ugo", 1), c.Heal("Ugo", 20))
    assert scene["Ugo"].health.condition == "morto"


def test_after_the_fight_each_bandage_takes_a_helper_and_the_others_run_out_of_time():
    scene = fallen().do(c.Hurt("Orco", 10))
    with pytest.raises(RulesError, match="1 soccorritore"):
        scene.do(c.Wait(["Ugo", "Orco"]))
    with pytest.raises(RulesError, match="agonia: Ugo"):
        scene.do(c.Rest(5))
    scene.do(c.Wait(["Ugo"]))
    assert [scene[name].health.condition for name in ("Ugo", "Orco")] == ["stabilizzato", "morto"]


def test_a_fallen_foe_is_taken_prisoner_or_finished_off():
    scene = Scene([one("Ada")], [one("A"), one("B")], begin=False)
    scene.do(c.Hurt("A", 10), c.Hurt("B", 10), c.Finish("B"), c.Capture("A"), c.Wait(["A"]))
    assert (scene["A"].standing, scene["A"].health.condition) == ("in prigionia", "stabilizzato")
    assert scene["B"].health.condition == "morto"


def test_rest_rolls_for_each_full_period_and_the_party_goes_on_as_it_is():
    scene = fallen().do(c.Hurt("Orco", 10), c.Wait(["Ugo"]), c.Rest(14)).roll(1, 2)
    assert (scene.asked, scene["Ugo"].conscious) == (None, True)
    fighters = scene.do(c.NextEncounter()).fight.fighters
    assert [(each.name, each.health.hp, each.initiative) for each in fighters] == [
        ("Ada", 10, None),
        ("Ugo", 3, None),
    ]


@pytest.mark.parametrize(("patient", "progress"), [("Ugo", 2), ("Eva", 1)])
def test_a_bandage_goes_on_only_with_the_same_patient(patient, progress):
    scene = fallen().do(c.Join([one("Eva")])).roll(1).do(c.Hurt("Eva", 10)).declare(Ada=BANDAGE)
    scene.do(c.Declare("Ada", Plan(Deed.BANDAGE, patient))).declare()
    assert f"fascia {patient} (round {progress} di 10)" in scene.text.partition("Round 3")[2]


def test_one_who_falls_before_the_rounds_has_just_ten_of_them():
    scene = Scene([one("Ada"), one("Ugo")], [one("Orco")], begin=False)
    scene.do(c.Hurt("Ugo", 10), c.Begin()).idle(9)
    assert scene["Ugo"].health.condition == "moribondo"
    assert scene.idle(1)["Ugo"].health.condition == "morto"


def test_each_further_minute_of_dying_is_ten_rounds_too():
    scene = fallen(14).idle(10).roll(1).idle(9)
    assert scene["Ugo"].health.condition == "moribondo"
    assert scene.idle(1)["Ugo"].health.condition == "morto"


@pytest.mark.parametrize(("initiative", "acts"), [(21, False), (20, False), (19, True)])
def test_one_who_is_healed_acts_only_if_its_initiative_is_yet_to_come(initiative, acts):
    scene = Scene([one("Ada"), one("Ugo")], [one("Orco")], order=[20, initiative, 1])
    scene.do(c.Hurt("Ugo", 10)).declare(
        Ada=Plan(Deed.USE, "Ugo", name="olio", effect=Effect("olio", healing="1"))
    )
    assert (scene.hp("Ugo"), "Ugo aspetta" in scene.text) == ([1], acts)


@pytest.mark.parametrize(("days", "asked"), [(4, None), (5, (Topic.ROLL, "Ada"))])
def test_rest_takes_five_full_days(days, asked):
    scene = Scene([one("Ada")], [one("Orco")], begin=False).do(c.Hurt("Ada", 3), c.Rest(days))
    assert (scene.asked, "ne servono 5" in scene.text) == (asked, asked is None)


def test_the_longest_rest_stops_at_full_health_and_the_untended_do_not_outlive_it():
    scene = Scene([one("Ada")], [one("Orco")], begin=False).do(c.Hurt("Ada", 3), c.Hurt("Orco", 10))
    scene.do(c.Rest(MAX_REST_DAYS)).roll(3)
    assert (scene.hp("Ada"), scene.asked, scene["Orco"].health.condition) == ([10], None, "morto")


@pytest.mark.parametrize(("dead", "due"), [("A", False), ("AB", True)])
def test_hirelings_test_when_half_of_the_others_are_dead(dead, due):
    party = [*map(one, "WXYZ"), *(one(name, role="gregario") for name in "ABCD")]
    scene = Scene(party, [one("Orco")]).do(*(c.Overrule(name, condition="morto") for name in dead))
    assert (scene.asked[0] == Topic.MORALE) == due


def test_one_of_three_hirelings_is_half_of_the_others():
    party = [*map(one, "XYZ"), *(one(name, role="gregario") for name in "ABC")]
    scene = Scene(party, [one("Orco")]).do(c.Overrule("A", condition="morto"))
    assert "morale per B e C" in scene.fight.question.text


def test_a_flight_at_the_rounds_end_can_break_the_band_without_costing_a_round():
    scene = Scene([one("Ada")], [one("A"), one("B")], distances=True).declare(A=Plan(Deed.FLEE))
    scene.do(c.CallMorale(False))
    assert (scene.fight.winner, scene.fight.round) == (Side.PARTY, 1)


@pytest.mark.parametrize(("dead", "due"), [("A", False), ("AB", True)])
def test_only_hirelings_count_among_a_hirelings_fellows(dead, due):
    party = [one("Ada"), *(one(name, role="gregario") for name in "ABCD")]
    scene = Scene(party, [one("Orco")])
    scene.do(*(c.Overrule(name, condition="morto") for name in dead))
    assert (scene.asked[0] == Topic.MORALE) == due


@pytest.mark.parametrize(("employer", "guessed"), [("Ada", False), (None, True)])
def test_the_log_says_when_the_table_guessed_a_hirelings_employer(employer, guessed):
    party = [one("Ada"), one("Eva"), one("Servo", role="gregario", employer=employer)]
    scene = Scene(party, [one("Orco")]).do(c.Overrule("Eva", condition="morto"), c.CallMorale())
    assert (rulings.UNNAMED_EMPLOYER in scene.roll(1).cited) == guessed


@pytest.mark.parametrize(
    ("days", "told"), [(1, "1 giorno, ma"), (2, "2 giorni, ma"), (5, "5 giorni")]
)
def test_the_unhurt_roll_nothing_for_their_rest(days, told):
    scene = Scene([one("Ada")], [one("Orco")], begin=False).do(c.Rest(days))
    assert scene.asked is None
    assert f"Riposo: dura {told}" in scene.text


@pytest.mark.parametrize(("condition", "minutes"), [("moribondo", 1), ("stabilizzato", 0)])
def test_minutes_of_dying_are_kept_until_the_condition_is_overruled(condition, minutes):
    scene = fallen(14).idle(10).roll(1).do(c.Overrule("Ugo", condition=condition))
    assert scene["Ugo"].health.minutes == minutes


def test_a_cure_that_rolls_zero_heals_nothing():
    potion = Plan(Deed.USE, "Ada", name="pozione", effect=Effect("pozione", healing="1d4-1"))
    scene = Scene([one("Ada")], [one("Orco")]).do(c.Hurt("Ada", 3)).declare(Ada=potion).roll(1)
    assert "Ada ora ha 7 PF su 10" in scene.text


def test_a_bandage_stops_the_clock_from_its_very_first_round():
    scene = fallen().declare(Ada=BANDAGE).do(c.Declare("Ada", Plan(Deed.NOTHING))).idle(9)
    assert scene["Ugo"].health.condition == "moribondo"
    assert scene.idle(1)["Ugo"].health.condition == "morto"
