"""Potions, ammunition and spells: how they are spent, and how the automatic player uses them."""

import pytest

from nos_rules import RulesError
from nos_rules.nos import Effect, Fight, Item, Side, Spell, Weapon, rulings
from nos_rules.nos.fight import Deed, Plan, Topic
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.spending import Spend, UseUp
from nos_rules.nos.supplies import counts_text
from tests.rules.nos.fight.scene import Scene, one

POTION = Item("pozione", Effect("pozione", healing="1d6"), count=2)
CURE = Spell("Cura", Effect("Cura", healing="1d4"), uses=1)
SLEEP = Spell("Sonno", Effect("sonno", rounds="3", helpless=True), reach=30, uses=1)
DAGGER = Weapon("pugnale", "1d4")


def bow(arrows):
    return Weapon("arco", "1d6", ranged=True, ammunition=arrows)


def counts(scene, name="Ada"):
    return counts_text(scene[name].sheet)


def test_a_potion_named_alone_heals_its_owner_and_is_used_up():
    scene = Scene([one("Ada", 20, current_hp=3, items=[POTION])], [one("Orco")])
    drink = Plan(Deed.USE, name="Pozione")
    scene.declare(Ada=drink).roll(4).declare(Ada=drink).roll(2)
    assert (scene.hp("Ada"), counts(scene)) == ([9], "pozione ×0")
    assert "(ne resta 1)" in scene.text and rulings.SUPPLIES in scene.cited
    with pytest.raises(RulesError, match="non ha più «pozione»"):
        scene.declare(Ada=drink)
    assert not [each for each in scene.fight.choices() if "pozione" in scene.fight.label(each)]


def test_a_spell_is_spent_when_cast_and_a_days_rest_gives_back_only_spells():
    scene = Scene([one("Ada", spells=[SLEEP], items=[POTION])], [one("Orco")])
    scene.declare(Ada=Plan(Deed.CAST, "Orco", spell=SLEEP))
    with pytest.raises(RulesError, match="ha finito i lanci"):
        scene.declare(Ada=Plan(Deed.CAST, "Orco", spell=SLEEP))
    scene.do(Spend("Ada", "pozione"), c.End(), c.NextEncounter())
    assert counts_text(Fight.open(scene.fight.save()).survivors()[0]) == "Sonno 0/1 · pozione ×1"
    assert counts(scene.do(c.Rest(1))) == "Sonno 1/1 · pozione ×1"


def test_a_spell_that_a_wound_ruins_is_not_spent():
    scene = Scene([one("Ada", spells=[SLEEP])], [one("Orco")], order=[1, 2])
    scene.declare(Ada=Plan(Deed.CAST, "Orco", spell=SLEEP), Orco="Ada").roll(10, 1)
    assert (scene.asked, counts(scene)) == ((Topic.NOTICE, "Ada"), "Sonno 1/1")


def test_a_miss_spends_an_arrow_and_an_empty_bow_is_refused():
    scene = Scene([one("Ada", weapon=bow(1))], [one("Orco")]).declare(Ada="Orco").roll(2)
    assert counts(scene) == "arco ×0"
    with pytest.raises(RulesError, match="ha finito le munizioni"):
        scene.declare(Ada="Orco")
    assert counts(scene.do(Spend("Ada", "arco", -5))) == "arco ×5"


def test_a_routine_fires_only_the_shots_that_are_left():
    scene = Scene([one("Ada", weapon=None, routines=[[bow(3)] * 2])], [one("Orco")])
    scene.declare(Ada="Orco").roll(2, 2).declare(Ada="Orco").roll(2)
    assert (scene.asked, counts(scene)) == ((Topic.PLAN, "Ada"), "arco ×0")


def test_what_has_no_count_never_runs_out():
    sheet = one("Ada", weapon=bow(None), spells=[Spell("Luce")], items=[Item("corno", count=None)])
    scene = Scene([sheet], [one("Orco")]).declare(Ada="Orco").roll(2)
    scene.declare(Ada=Plan(Deed.CAST, name="Luce")).declare(Ada=Plan(Deed.USE, name="corno"))
    assert scene["Ada"].sheet == sheet.on(Side.PARTY)


def test_outside_the_rounds_a_potion_wakes_the_fallen():
    party = [one("Ada", items=[POTION]), one("Ugo", current_hp=0)]
    scene = Scene(party, [one("Orco")], begin=False).do(UseUp("Ada", "pozione", "Ugo")).roll(5)
    assert (scene.hp("Ugo"), counts(scene)) == ([5], "pozione ×1")
    with pytest.raises(RulesError, match="non c'è «corda»"):
        scene.do(UseUp("Ada", "corda"))


def declared(*party):
    """What the automatic player declares for each of a party."""
    scene = Scene(party, [one("Orco")]).do(c.DeclareAll(Side.PARTY))
    return [str(scene[who.name].plan) for who in party]


@pytest.mark.parametrize(
    ("hp", "carried", "plan"),
    [
        (6, {"items": [POTION]}, "attacca Orco"),
        (5, {"items": [POTION]}, "usa «pozione» su Ada"),
        (5, {"items": [POTION], "spells": [SLEEP, CURE]}, "lancia «Cura» su Ada"),
        (6, {"spells": [CURE, SLEEP]}, "lancia «Sonno» su Orco"),
        (6, {"spells": [Spell("Sonno", SLEEP.effect, uses=1, used=1)]}, "attacca Orco"),
        (6, {"spells": [Spell("Dardo", Effect("d", damage="1d8"))]}, "attacca Orco"),
        (6, {"spells": [Spell("Lampo", Effect("l", damage="2d4"))]}, "lancia «Lampo» su Orco"),
    ],
)
def test_the_automatic_player_heals_then_casts_then_attacks(hp, carried, plan):
    assert declared(one("Ada", current_hp=hp, **carried)) == [plan]


def test_two_healers_never_pick_the_same_patient():
    healers = [one(name, items=[POTION]) for name in ("A", "B", "C")]
    plans = declared(*healers, one("Ugo", current_hp=4), one("Pia", current_hp=0))
    assert plans[:3] == ["usa «pozione» su Pia", "usa «pozione» su Ugo", "attacca Orco"]


@pytest.mark.parametrize(("spares", "wielded"), [([bow(0), DAGGER], "pugnale"), ([], "mani nude")])
def test_out_of_arrows_the_automatic_player_changes_weapon(spares, wielded):
    scene = Scene([one("Ada", weapon=bow(0), spares=spares)], [one("Orco")])
    ada = scene.do(c.DeclareAll(Side.PARTY))["Ada"]
    assert (str(ada.plan), ada.sheet.wielded.name) == ("attacca Orco", wielded)
    assert bow(0) in ada.sheet.spares
