"""What one encounter hands to the next, and what a fight no longer decides in silence."""

from dataclasses import replace

import pytest

from nos_rules import RulesError, dice, nos
from nos_rules.nos import Gear, Settings, Weapon, rulings
from nos_rules.nos.fight import Deed, Fight, Options, Plan, Topic
from nos_rules.nos.fight import commands as c
from tests.rules.nos.fight.scene import Scene, one


def test_a_fight_starts_from_the_pf_that_are_left():
    fight = Fight.start([one("Ada", current_hp=4), one("Ugo", current_hp=0)], [one("Orco")])
    assert [(f.health.hp, f.conscious, f.dying) for f in fight.fighters[:2]] == [
        (4, True, False),
        (0, False, False),
    ]
    assert [each.current_hp for each in fight.do(c.Heal("Ada", 6)).survivors()] == [None, 0]


def battered():
    ada = one(
        "Ada", armor_class=11, shield=Gear("scudo", 1), weapon=Weapon("lama", "1d8", magic=True)
    )
    party = [ada, one("Ugo"), one("Eva"), one("Leo"), one("Servo", role="gregario")]
    scene = Scene(party, [one("A"), one("B"), one("C")], deflection=True, morale=False)
    scene.declare(A="Ada", B="Ada", C="Ada").roll(11).do(c.Deflect("scudo"))
    scene.roll(10).do(c.Deflect("arma")).roll(2, 1).roll(10, 3)
    scene.do(c.Overrule("Ugo", condition="morto"), c.Hurt("Eva", 12), c.Hurt("A", 4))
    return scene.do(*(c.Overrule(name, standing="in fuga") for name in ("Leo", "Servo", "B")))


def test_each_survivors_sheet_can_be_had_at_any_time():
    fight = battered().fight
    ada, eva, leo = fight.survivors()
    assert (ada.current_hp, ada.armor_class, ada.shield, ada.weapon) == (7, 10, None, None)
    assert (eva.current_hp, leo.name) == (0, "Leo")
    assert fight.casualties() == {"Ugo": "morto", "Servo": "in fuga"}
    assert [each.name for each in fight.survivors(standing=True)] == ["Ada"]
    assert [(each.name, each.current_hp) for each in fight.survivors("avversari")] == [
        ("A", 6),
        ("C", None),
    ]


def test_the_next_encounter_says_who_and_what_stays_behind_and_takes_new_rules():
    scene = battered().do(c.End(), c.NextEncounter(Settings(least_damage=1)))
    assert [each.name for each in scene.fight.fighters] == ["Ada", "Eva", "Leo"]
    assert "Servo non fa più parte della compagnia\nOggetti lasciati a terra: «lama»" in scene.text
    assert (scene.fight.settings.least_damage, scene.fight.events[-1].round) == (1, 0)


def test_an_item_is_picked_up_once_the_rounds_are_over():
    with pytest.raises(RulesError, match="Durante i round"):
        battered().do(c.PickUp("Ada", "lama"))
    assert battered().do(c.End(), c.PickUp("Ada", "lama")).fight.survivors()[0].weapon.magic


def test_first_aid_goes_to_the_nearest_to_death_and_then_to_the_rest():
    party = [one("Ada"), one("Ugo", constitution=14), one("Eva")]
    scene = Scene(party, [one("Orco")], begin=False).do(c.Hurt("Ugo", 10), c.Hurt("Eva", 10))
    assert scene.do(c.FirstAid()).asked == (Topic.ROLL, "Ugo")
    scene.roll(14)
    assert [scene[name].health.condition for name in ("Ugo", "Eva")] == ["stabilizzato"] * 2
    assert scene.fight.state.clock.minutes == 2


def test_longer_bandaging_takes_its_minutes():
    settings = Settings(bandage_minutes=2, bandage_pauses=False)
    scene = Scene(
        [one("Ada"), one("Ugo", constitution=16)], [one("Orco")], settings=settings, begin=False
    )
    assert scene.do(c.Hurt("Ugo", 10), c.Wait(["Ugo"])).roll(15)["Ugo"].dying
    assert scene.roll(15)["Ugo"].health.condition == "stabilizzato"


def test_the_round_in_which_a_fight_ends_counts_for_the_dying():
    scene = Scene([one("Ada"), one("Ugo")], [one("Orco", 1)], begin=False)
    scene.do(c.Hurt("Ugo", 10), c.Begin()).idle(9).declare(Ada="Orco").roll(10, 1)
    assert (scene.fight.over, scene["Ugo"].dead, scene["Orco"].dying) == (True, True, True)


def test_each_roll_of_a_long_rest_names_its_own_day():
    scene = Scene([one("Ada")], [one("Orco")], begin=False).do(c.Hurt("Ada", 9), c.Rest(12))
    days = [scene.fight.question.text, scene.roll(1).fight.question.text]
    assert days == ["Riposo di Ada, giorno 5", "Riposo di Ada, giorno 10"]
    assert (scene.roll(2).hp("Ada"), scene.asked) == ([4], None)


def test_a_hireling_whose_employer_has_just_died_keeps_that_morale():
    party = [one("Ada", charisma=18), one("Eva"), one("Ugo"), one("Servo", employer="Ada")]
    scene = Scene(party, [one("Orco")]).do(c.Overrule("Ada", condition="morto"), c.CallMorale())
    assert "contro morale 11" in scene.roll(9).text
    assert scene["Servo"].fighting


@pytest.mark.parametrize(("reaction", "first"), [("ostile", "Orco"), ("maldisposta", "Ugo")])
def test_only_those_who_are_not_hostile_give_the_surprised_their_minute(reaction, first):
    scene = Scene([one("Ugo"), one("Ada")], [one("Orco")], begin=False)
    scene.do(c.Overrule("Ugo", surprised=True), c.React(reaction), c.Talk("Ada"))
    if reaction == "ostile":
        assert rulings.HOSTILE_WILL_NOT_WAIT in scene.cited
        with pytest.raises(RulesError, match="ostile"):
            scene.do(c.Wait())
    else:
        scene.roll(10)
    assert scene.do(c.Begin(), c.Declare("Ada", Plan(Deed.NOTHING))).asked[1] == first


def test_a_resumed_fight_says_that_it_keeps_its_initiative():
    scene = Scene([one("Ada")], [one("Orco")])
    assert rulings.INITIATIVE_STAYS not in scene.cited
    assert rulings.INITIATIVE_STAYS in scene.do(c.End(), c.Begin()).cited


def test_the_last_of_a_group_tests_no_more_and_the_log_has_said_so():
    scene = Scene([one("Ada")], [one("A"), one("B", 20)]).do(c.Hurt("A", 10), c.CallMorale())
    assert rulings.LAST_OF_THE_GROUP in scene.roll(1).cited
    assert scene.do(c.Hurt("B", 19)).asked[0] == Topic.PLAN


def test_each_creature_follows_its_own_tactics():
    foes = [one("A", 99), one("B", 50), one("C", 99)]
    tactics = {"Ugo": nos.Tactics("il più debole", "brutale")}
    options = Options(distances=False, automatic=["compagnia"])
    fight = Fight.start([one("Ada"), one("Ugo")], foes, options=options, tactics=tactics, seed=1)
    fight = fight.do(c.Configure(replace(options, real_dice=["compagnia", "avversari"])))
    fight = fight.do(c.DeclareAll("avversari"), source=dice.Typed([1] * 3 + [3]))
    assert [str(fight[name].plan) for name in ("Ada", "Ugo")] == [
        "attacca C",
        "attacca B (attacco brutale)",
    ]


def test_a_side_can_start_surprised():
    fight = Fight.start([one("Ada")], [one("Orco")], surprised="compagnia").do(c.Roll(1), c.Roll(2))
    assert (fight.question.who, fight.status("Ada")) == ("Orco", ["sorpresa"])
