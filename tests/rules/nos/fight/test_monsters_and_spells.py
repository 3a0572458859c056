"""Creatures as books print them, spells, and effects that last."""

import pytest

from nos_rules import RulesError
from nos_rules.nos import Effect, Gear, Settings, Spell, Weapon, rulings, samples
from nos_rules.nos.fight import Deed, EventKind, Plan, Topic
from nos_rules.nos.fight import commands as c
from tests.rules.nos.fight.scene import Scene, one

PARALYSIS = Effect("paralisi", save="COS", rounds="1", helpless=True)
CLAW, BITE = Weapon("artiglio", "1d3", natural=True), Weapon("morso", "1d6", natural=True)
TOUCH = Weapon("tocco", "1d2", natural=True, on_hit=PARALYSIS)
BEAR = one("Orso", weapon=None, routines=((CLAW, CLAW, BITE), (BITE,)))
CURSE = Spell("Malocchio", Effect("malocchio", rounds="1", attack=-4), reach=10)


def test_a_routine_is_rolled_whole_and_lands_as_one_blow():
    scene = Scene([one("Ada", 3), one("Ugo")], [BEAR]).declare(Orso="Ada").roll(10, 3, 9, 10)
    assert (scene.fight.question.dice, scene.hp("Ada")) == ("1d6", [3])
    ada = scene.roll(5)["Ada"].health
    assert (ada.hp, ada.condition, rulings.ROUTINES in scene.cited) == (-5, "moribondo", True)


def test_another_routine_can_be_chosen_and_is_among_the_choices():
    scene = Scene([one("Ada")], [BEAR]).do(c.Declare("Ada", Plan(Deed.NOTHING)))
    first, second = scene.fight.choices()[:2]
    assert [scene.fight.label(each) for each in (first, second)] == [
        "Attacca Ada con 2 × artiglio (1d3), morso (1d6)",
        "Attacca Ada con morso (1d6)",
    ]
    assert scene.do(second).roll(10, 6).hp("Ada") == [4]
    with pytest.raises(RulesError, match="sequenza"):
        scene.do(c.Declare("Orso", Plan(target="Ada", routine=2)))


def test_each_blow_of_a_routine_is_deflected_apart():
    scene = Scene([one("Ada", shield=Gear("scudo"))], [BEAR], deflection=True).declare(Orso="Ada")
    scene.roll(10).do(c.Deflect("scudo")).roll(10).do(c.Deflect()).roll(2, 1)
    assert scene.hp("Ada") == [8]


@pytest.mark.parametrize(("face", "stays"), [(10, True), (11, False)])
def test_a_creature_tests_on_its_own_morale(face, stays):
    scene = Scene([one("Ada")], [one("A"), one("B", morale=10)]).do(c.Hurt("A", 10), c.CallMorale())
    assert scene.roll(face)["B"].fighting == stays


def test_regeneration_comes_at_each_rounds_end_until_the_creature_falls():
    scene = Scene([one("Ada")], [one("Troll", regeneration=3), one("A"), one("B")])
    assert scene.declare(Ada="Troll").roll(10, 5).hp("Troll") == [8]
    assert scene.idle(1).hp("Troll") == [10]
    assert scene.do(c.Hurt("Troll", 10)).idle(1).hp("Troll") == [0]


@pytest.mark.parametrize(("save", "asked"), [(10, "Ada"), (11, "Ghoul")])
def test_a_hit_calls_for_the_targets_save_and_a_paralysis_costs_its_next_turn(save, asked):
    scene = Scene([one("Ada")], [one("Ghoul", weapon=TOUCH)]).declare(Ghoul="Ada").roll(10, 1)
    assert scene.asked == (Topic.ROLL, "Ada")
    assert scene.roll(save).asked == (Topic.PLAN, asked)
    assert scene.declare().asked == (Topic.PLAN, "Ada")


def test_the_paralysed_lose_their_declared_turn_and_cannot_deflect_but_keep_their_ca():
    ada, foes = one("Ada", shield=Gear("scudo")), [one("Ghoul", weapon=TOUCH), one("Lupo")]
    scene = Scene([ada], foes, order=[1, 3, 2], deflection=True)
    scene.declare(Ada=Plan(target="Lupo", stance="brutale"), Ghoul="Ada", Lupo="Ada")
    scene.roll(5).do(c.Deflect()).roll(1, 19)
    assert scene.fight.status("Ada") == ["paralisi (non agisce, 1 round)"]
    assert scene.roll(10, 4).hp("Ada", "Lupo") == [5, 10]
    assert (scene.asked, rulings.DEFENCELESS_KEEP_CA in scene.cited) == ((Topic.PLAN, "Ada"), True)


def test_a_deflected_hit_has_no_effect():
    scene = Scene([one("Ada")], [one("Ghoul", weapon=TOUCH)], deflection=True).declare(Ghoul="Ada")
    assert scene.roll(10).do(c.Deflect("arma")).asked == (Topic.PLAN, "Ada")


@pytest.mark.parametrize(("order", "cursed"), [([2, 1], 1), ([1, 2], 2), ([1, 1], 2)])
def test_a_one_round_effect_covers_one_turn_of_its_target_whoever_acts_first(order, cursed):
    scene = Scene([one("Lapo", 99)], [one("Orco")], order=order)
    scene.declare(Lapo=Plan(Deed.CAST, "Orco", spell=CURSE), Orco="Lapo").roll(6)
    scene.declare(Orco="Lapo").roll(6).declare(Orco="Lapo").roll(6)
    totals = {each.round: each.value for each in scene.fight.events if each.kind == EventKind.MISS}
    assert totals == {1: 6, 2: 6, 3: 6} | {cursed: 2}


@pytest.mark.parametrize(("spell", "walked"), [("Mani del guaritore", 6), ("Luce della vita", 0)])
def test_a_caster_walks_as_far_as_the_spells_range_requires(spell, walked):
    scene = Scene([one("Lapo"), one("Ada")], [one("Orco")], distances=True, gap=50)
    scene.do(c.Overrule("Ada", position=8, hp=2))
    scene.declare(Lapo=Plan(Deed.CAST, "Ada", spell=samples.SPELLS[spell]))
    healed = scene.roll(3).hp("Ada") if walked else scene.hp("Ada")
    assert (scene["Lapo"].position, healed) == (walked, [6 if walked else 3])


def test_a_spell_out_of_range_does_nothing():
    scene = Scene([one("Lapo")], [one("Orco")], distances=True, gap=21)
    scene.declare(Lapo=Plan(Deed.CAST, "Orco", spell=CURSE))
    assert ("non arriva a Orco (manca 1 m)" in scene.text, "malocchio" in scene.text) == (
        True,
        False,
    )


def test_each_target_of_a_spell_makes_its_own_save():
    fire = Spell("Vampa", Effect("vampa", damage="1d6", save="DES"))
    scene = Scene([one("Lapo")], [one("A"), one("B")])
    scene.declare(Lapo=Plan(Deed.CAST, "A", spell=fire, others=["B"]))
    assert [scene.asked[1], scene.roll(2).asked[1], scene.roll(15).asked[1]] == ["A", "B", "Lapo"]
    assert scene.roll(4).hp("A", "B") == [10, 6]


def test_a_sheets_spells_are_among_its_choices():
    lapo = one("Lapo", spells=(CURSE, samples.SPELLS["Mani del guaritore"]))
    fight = Scene([lapo], [one("Orco")]).fight
    labels = [fight.label(each) for each in fight.choices("semplice")]
    assert labels[:3] == [
        "Attacca Orco",
        "Lancia «Malocchio» su Orco",
        "Lancia «Mani del guaritore» su Lapo",
    ]


@pytest.mark.parametrize("begin", [False, True])
def test_a_trap_takes_effect_at_once(begin):
    gas = Effect("gas", damage="1d4", rounds="2", attack=-1)
    scene = Scene([one("Ada")], [one("Orco")], begin=begin).do(c.Affect("Ada", gas)).roll(3)
    assert (scene.hp("Ada"), scene.fight.status("Ada")) == ([7], ["gas (attacco −1, 2 round)"])


@pytest.mark.parametrize(
    ("group", "faces", "order"),
    [(True, (1, 2, 3), [1, 2, 2, 3]), (False, (1, 2, 3, 4), [1, 2, 3, 4])],
)
def test_like_foes_can_share_one_initiative(group, faces, order):
    foes, settings = [*one("Goblin").copies(2), one("Lupo")], Settings(group_initiative=group)
    scene = Scene([one("Ada")], foes, order=[], settings=settings).roll(*faces)
    assert [each.initiative for each in scene.fight.fighters] == order
