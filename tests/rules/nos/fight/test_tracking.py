"""A fight that is only tracked, and the guided fight's shortcuts."""

from dataclasses import replace

import pytest

from nos_rules import RulesError, dice
from nos_rules.nos import Effect, Gear, Settings, Side, Spell, Weapon
from nos_rules.nos.fight import Deed, Fight, Plan, Topic
from nos_rules.nos.fight import commands as c
from tests.rules.nos.fight.scene import WAIT, Scene, one

FIRE = Spell("vampa", Effect("vampa", damage="3"), reach=10)
CAST = Plan(Deed.CAST, "Orco", spell=FIRE)


def tracked(party=None, foes=None, **more):
    party = party or [one("Ada"), one("Ugo", spells=(FIRE,))]
    return Scene(party, foes or [one("Orco", 20)], tracking=True, **more)


def switched(scene):
    options = scene.fight.options
    return scene.do(c.Configure(replace(options, tracking=not options.tracking)))


def test_a_round_is_its_wounds_and_one_command():
    scene = tracked().do(c.Hurt("Orco", 4), c.Hurt("Ada", 3), c.NextRound())
    assert (scene.fight.round, scene.hp("Orco", "Ada")) == (2, [16, 7])
    assert Fight.open(scene.fight.save()).undo().round == 1


def test_turns_can_be_passed_one_by_one_and_a_fall_ends_no_round():
    scene = tracked()
    asked = [str(scene.do(c.NextTurn()).fight.question) for _ in range(3)]
    assert (asked, scene.fight.round) == (["Tocca a Ugo.", "Tocca a Orco.", "Tocca a Ada."], 2)
    scene = tracked(foes=[one("Orco"), one("Lupo")], morale=False)
    scene.do(*[c.NextTurn()] * 3, c.Hurt("Lupo", 10))
    assert (scene.fight.round, str(scene.fight.question)) == (1, "Hanno agito tutti.")


def test_morale_falls_due_even_where_both_sides_were_left_to_the_fight():
    scene = tracked(foes=one("Ratto").copies(4), automatic=tuple(Side))
    assert scene.do(c.Hurt("Ratto 1", 10)).asked == (Topic.ROUND, "")
    assert scene.do(c.Hurt("Ratto 2", 10)).asked == (Topic.MORALE, "")


def test_a_declared_spell_is_lost_to_a_wound_but_not_once_it_is_cast():
    scene = tracked().do(c.Declare("Ugo", CAST), c.Hurt("Ugo", 1))
    assert "perde l'incantesimo «vampa»" in str(scene.fight.question)
    assert scene.do(c.Proceed(), c.NextRound()).hp("Orco") == [20]
    scene.do(c.Declare("Ugo", CAST), c.Perform("Ugo"), c.Hurt("Ugo", 1))
    assert scene.do(c.NextRound()).hp("Orco") == [17]


def test_a_long_spell_goes_on_by_itself():
    scene = tracked().do(c.Declare("Ugo", replace(CAST, spell=replace(FIRE, casting_rounds=2))))
    assert [scene.do(c.NextRound()).hp("Orco")[0] for _ in range(3)] == [20, 17, 17]


def test_an_effect_ends_and_the_dying_roll_when_their_minute_is_over():
    scene = tracked([one("Ada"), one("Ugo", constitution=16)])
    scene.do(c.Affect("Orco", Effect("velo", rounds="2")), c.Hurt("Ugo", 10), c.NextRound())
    assert scene["Orco"].conditions == ["velo"]
    assert "non è più sotto l'effetto di «velo»" in scene.do(c.NextRound()).text
    assert scene.do(*[c.NextRound()] * 8).asked == (Topic.ROUND, "")
    assert scene.do(c.NextRound()).asked == (Topic.ROLL, "Ugo")  # ten rounds after that of the fall


def test_a_blow_is_deflected_by_those_who_may():
    shield = {"armor_class": 12, "shield": Gear("scudo", 2)}
    scene = tracked([one("Ada", **shield)], one("Ratto", **shield).copies(2), deflection=True)
    assert [*map(scene.fight.deflections, ("Ada", "Ratto 1"))] == [["scudo", "arma"], []]
    assert scene.do(c.DeflectBlow("Ada", "scudo")).armor_class("Ada") == 10
    with pytest.raises(RulesError, match="non può sacrificare"):
        scene.do(c.DeflectBlow("Ada", "scudo"))


def test_the_mode_changes_in_mid_round_and_nobody_acts_twice():
    scene = switched(tracked().do(c.NextTurn()))
    assert scene.asked == (Topic.PLAN, "Ugo")
    scene.declare(Ugo="Orco", Orco="Ada").roll(15)
    assert switched(scene).asked == (Topic.ROLL, "Ugo")  # the hit still gets its damage
    assert (str(scene.roll(6).fight.question), scene.hp("Orco")) == ("Tocca a Orco.", [14])
    assert (scene.do(c.NextRound()).fight.round, scene.hp("Ada")) == (2, [10])


def test_a_hit_or_a_miss_needs_no_die():
    scene = Scene([one("Ada")], [one("Orco")]).declare(Ada="Orco", Orco="Ada")
    assert scene.do(c.CallHit(True)).roll(6).do(c.CallHit(False)).hp("Orco", "Ada") == [4, 10]
    assert "Attacco di Orco contro Ada: mancato" in scene.text


def test_the_foes_attacks_are_rolled_together_for_one_round():
    scene = Scene([one("Ada", 20)], one("Ratto").copies(2), order=[5, 9, 1])
    scene.declare(**{"Ada": "Ratto 1", "Ratto 1": "Ada", "Ratto 2": "Ada"})
    fight = scene.fight.do(c.RollAttacks(), source=dice.Typed("15 3"))
    assert fight.question.who == "Ada"
    scene.fight = fight.do(c.CallHit(False), source=dice.Typed("12 4"))
    assert scene.hp("Ada") == [13]
    assert scene.do(c.DeclareAgain()).asked == (Topic.ROLL, "Ratto 1")


def test_a_repeat_spends_no_spell_and_strikes_nobody_who_has_fallen():
    party = [one("Ada"), one("Ugo", spells=(FIRE,)), one("Eva")]
    scene = Scene(party, [one("Orco", 20), one("Lupo")], morale=False)
    scene.declare(Ada=Plan(target="Orco", stance="brutale"), Ugo=CAST, Eva="Lupo")
    scene.roll(2, 2).do(c.Hurt("Lupo", 10), c.DeclareAgain())
    plans = [scene[name].plan for name in ("Ada", "Ugo", "Eva", "Orco")]
    assert plans == [Plan(target="Orco", stance="brutale"), None, None, WAIT]


def test_the_bonus_of_a_roll_is_what_its_player_adds():
    ada = one("Ada", strength=14, dexterity=8, skill=1, weapon=Weapon("spadone", "2d6+1"))
    scene = Scene([ada], [one("Orco", 40, resistance=9)], order=[])
    assert scene.fight.roll_bonus == -1
    assert scene.roll(9, 1).declare(Ada="Orco").fight.roll_bonus == 3
    assert scene.roll(15).fight.roll_bonus == 3  # the weapon's 1 and FOR, with no resistance


def test_doubled_damage_has_no_fixed_bonus():
    doubling = Settings(natural_damage="raddoppiati")
    scene = Scene([one("Ada")], [one("Orco")], settings=doubling).declare(Ada="Orco")
    assert scene.roll(20).fight.roll_bonus is None
