"""Where the original is silent or brief: each case at the table, and in the solvers."""

from dataclasses import replace

import pytest

from nos_rules import RulesError, dice, nos
from nos_rules.nos import Effect, Health, Weapon, rulings
from nos_rules.nos.fight import Deed, Plan, Standing, Topic
from nos_rules.nos.fight import commands as c
from tests.rules.nos.fight.scene import ON_TURN, Scene, one

CLAW, BITE = Weapon("artiglio", "1d3", natural=True), Weapon("morso", "1d6", natural=True)
BOW = Weapon("arco", "1d6", ranged=True)
SLEEP = Effect("Sonno", rounds="2", helpless=True)
FLEE = Plan(Deed.FLEE)


def sure(name, hp, damage="20", **more):
    """It acts first and hits on anything but a natural 1."""
    weapon = Weapon("spada", damage, initiative=20, **more)
    return nos.Combatant(name, hp, 50, skill=40, weapon=weapon)


@pytest.mark.parametrize(
    ("choice", "blows"),
    [("carica", ["morso"]), ("movimento più azione", ["artiglio"] * 2 + ["morso"])],
)
def test_a_charge_ends_in_one_attack_the_heaviest(choice, blows):
    ghoul = one("Ghoul", weapon=None, routines=[[CLAW, CLAW, BITE]])
    scene = Scene([one("Ada")], [ghoul]).declare(Ghoul=Plan(target="Ada", choice=choice))
    scene.roll(*[2] * len(blows))
    titles = [each.explanation.title for each in scene.fight.events if each.kind == "mancato"]
    assert titles == [f"Attacco di Ghoul contro Ada ({name})" for name in blows]
    assert scene.fight.round == 2
    assert (rulings.CHARGE_BEST_ATTACK in scene.cited) == (choice == "carica")


def test_cowards_test_when_a_comrade_is_only_dying():
    scene = Scene([one("Ada")], one("Ratto", temperament="pavido").copies(8))
    scene.do(c.Hurt("Ratto 1", 10))
    assert scene["Ratto 1"].dying
    assert "è caduto uno del gruppo" in scene.fight.question.text
    assert rulings.FALLEN_COUNT in scene.do(c.CallMorale()).roll(1).cited


def test_hirelings_test_once_for_each_fallen_player_character():
    party = [*one("PG").copies(6), one("Ugo", role="gregario")]
    scene = Scene(party, [one("Orco")])
    for name in "PG 1", "PG 2":
        scene.do(c.Hurt(name, 10))
        assert scene.fight.question.text == "È il momento del morale per Ugo: è caduto un PG."
        scene.do(c.CallMorale()).roll(1)
    assert scene.do(c.Hurt("PG 1", 1)).asked[0] == Topic.PLAN  # it was counted as it fell
    scene.do(c.Heal("PG 2", 5), c.Hurt("PG 3", 1))
    assert scene.do(c.Hurt("PG 3", 9)).asked[0] == Topic.MORALE


def test_the_helpless_test_only_once_they_can_act():
    scene = Scene([one("Ada")], one("Goblin").copies(2))
    scene.do(c.Affect("Goblin 1", SLEEP), c.Hurt("Goblin 2", 10)).idle(1)
    assert (scene.asked, scene["Goblin 1"].fighting) == ((Topic.PLAN, "Ada"), True)
    assert scene.idle(1).asked[0] == Topic.MORALE
    assert scene.do(c.CallMorale()).roll(12)["Goblin 1"].standing == Standing.FLED


def test_one_put_to_sleep_while_its_test_is_due_keeps_it_for_later():
    scene = Scene([one("Ada")], one("Goblin").copies(2))
    scene.do(c.Hurt("Goblin 2", 10), c.Affect("Goblin 1", SLEEP), c.CallMorale())
    assert scene.asked == (Topic.PLAN, "Ada")
    assert scene.idle(2).asked[0] == Topic.MORALE


@pytest.mark.parametrize(("printed", "expected"), [(12, 12), (8, 9), (None, 9)])
def test_a_printed_morale_stands_if_it_beats_the_leaders(printed, expected):
    chief, troll = one("Capo", charisma=15, leader=True), one("Troll", morale=printed)
    assert nos.morale_score(troll, chief).total == expected
    told = nos.roll_morale(troll, dice.Typed("10"), chief)
    assert (told.success, "al seguito" in str(told.explanation)) == (printed == 12, printed != 12)


def test_the_simulator_counts_the_fallen_too():
    """One of three cowards of morale 0 falls, so the other two run in that same round."""
    rats = one("Ratto", 1, temperament="pavido", morale=0).copies(3)
    settings = nos.Settings(natural_miss=0)
    fights = nos.simulate([sure("Ada", 10)], rats, fights=2000, seed=1, settings=settings)
    assert (fights.win, fights.mean_rounds) == (1, 1)


def test_in_the_solvers_a_foe_that_never_wakes_never_runs():
    """A coward of morale 0 would run at half its PF; asleep, it takes all four blows."""
    settings, foe = nos.Settings(natural_miss=0), one("Orco", 4, temperament="pavido", morale=0)
    for effect, rounds in (None, 2), (replace(SLEEP, rounds="9"), 4):
        ada = sure("Ada", 10, "1", on_hit=effect)
        fights = nos.simulate([ada], [foe], fights=20, seed=1, settings=settings)
        exact = nos.duel_odds(ada, foe, morale=True, settings=settings)
        assert (fights.mean_rounds, exact.mean_rounds) == pytest.approx((rounds, rounds))


def test_with_no_distances_a_runner_can_still_be_shot_in_that_round():
    party = [one("Ada"), one("Lia", weapon=BOW)]
    scene = Scene(party, [one("Orco")], order=[8, 7, 9]).declare(Ada="Orco", Lia="Orco", Orco=FLEE)
    assert "Ada perde l'azione" in scene.text
    scene.roll(8, 3)
    assert "contro CA 8: colpito" in scene.text
    assert (scene.hp("Orco"), scene["Orco"].standing, scene.fight.over) == ([7], "in fuga", True)


def test_a_runner_is_no_target_for_a_sword_and_is_gone_at_once_if_nobody_can_shoot():
    party = [one("Ada"), one("Lia", weapon=BOW)]
    scene = Scene(party, [one("Orco")], [8, 7, 9], ON_TURN).do(c.Declare("Orco", FLEE))
    assert "Attacca Orco" not in map(scene.fight.label, scene.fight.choices())
    scene = Scene(party[:1], [one("Orco")], [8, 9], ON_TURN).do(c.Declare("Orco", FLEE))
    assert scene.fight.over


def test_there_is_one_check_of_dialettica_unless_the_game_master_grants_another():
    scene = Scene([one("Ada"), one("Lapo")], [one("Orco")], begin=False)
    scene.do(c.React("indifferente"), c.Talk("Ada")).roll(12)
    assert not any(isinstance(each, c.Talk) for each in scene.fight.choices())
    with pytest.raises(RulesError, match="già stata fatta"):
        nos.Fight.open(scene.fight.save()).do(c.Talk("Lapo"))
    scene.do(c.Talk("Lapo", again=True)).roll(12)
    scene.do(c.NextEncounter(), c.Join([one("Troll")], "avversari"), c.React("indifferente"))
    assert c.Talk("Ada") in scene.fight.choices()


def test_the_days_of_rests_in_a_row_add_up():
    first = nos.rest(one("Ada"), Health(2), 3, dice.Typed(""))
    assert nos.rest(one("Ada"), first.health, 3, dice.Typed("2")).health == Health(4, rested=1)
    scene = Scene([one("Ada")], [one("Orco")], begin=False).do(c.Hurt("Ada", 8), c.Rest(3))
    assert scene.do(c.Rest(3)).roll(2).hp("Ada") == [4]
    scene.do(c.Rest(3), c.Begin(), c.End(), c.Rest(3))  # 1 + 3 days, then a fight: 3 again
    assert (scene.asked, scene["Ada"].health) == (None, Health(4, rested=3))
