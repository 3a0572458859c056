"""An edition's own actions and conditions, and what its rules see of a fight."""

from dataclasses import replace

import pytest

from nos_rules import RulesError, dice, hell_dawn, nos
from nos_rules.nos import Gear, Side
from nos_rules.nos.fight import Deed, Fight, Options, Plan, Topic
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.plan import BOOK
from nos_rules.nos.fight.quick import QuickFights
from tests.rules.nos.fight import chance
from tests.rules.nos.fight.scene import Scene, one
from tests.rules.nos.fight.shove import ROUGH, Shove

ADA, ORC, SHOVE = one("Ada", strength=14), one("Orco"), Plan("spingere", "Orco")


def action(perform, **more):
    members = {"key": "provare", "label": "prova", "perform": lambda _, turn: perform(turn)}
    return type("Trial", (nos.Action,), members | more)


def test_each_deed_is_one_of_the_books_actions():
    assert set(Deed) <= BOOK.keys()


@pytest.mark.parametrize(("faces", "down"), [((9, 10), True), ((8, 10), False)])
def test_a_shove_is_rolled_with_real_dice_and_knocks_its_target_down(faces, down):
    scene = Scene([ADA], [ORC], settings=ROUGH)
    assert "Spinge Orco" in map(scene.fight.label, scene.fight.choices())
    scene.declare(Ada=SHOVE).roll(faces[0])
    assert scene.asked == (Topic.ROLL, "Orco")
    scene.roll(faces[1])
    assert (scene["Orco"].prone, scene.armor_class("Orco")) == (down, 8 if down else 10)
    assert ("Spinge Orco" in map(scene.fight.label, scene.fight.choices())) != down


def test_being_down_counts_from_the_end_of_the_instant():
    for order, needed in ([9, 9], "d20 10 contro"), ([9, 8], "− a terra 1 = 9 contro"):
        scene = Scene([ADA], [ORC], order, ROUGH).declare(Ada=SHOVE, Orco="Ada").roll(20, 1, 10)
        scene.roll(*[1] * (scene.asked[0] == Topic.ROLL))
        assert needed in scene.text


def test_an_action_is_lost_if_it_has_become_pointless_and_refused_if_it_is_already():
    scene = Scene([ADA, one("Ugo")], [ORC], settings=ROUGH).declare(Ada=SHOVE, Ugo=SHOVE)
    assert "Ugo perde l'azione. Orco è già a terra." in scene.roll(20, 1).text
    for plan, why in (SHOVE, "già a terra"), (Plan("spingere"), "serve un bersaglio"):
        with pytest.raises(RulesError, match=why):
            scene.do(c.Declare("Ada", plan))
    with pytest.raises(RulesError, match="spingere"):
        Scene([ADA], [ORC]).do(c.Declare("Ada", SHOVE))


def test_with_distances_it_moves_into_reach_or_is_not_offered():
    scene = Scene([ADA], [ORC], settings=ROUGH, distances=True, gap=40)
    assert "Spinge Orco" not in map(scene.fight.label, scene.fight.choices())
    scene.do(c.Overrule("Orco", position=8)).declare(Ada=SHOVE).roll(20, 1)
    assert (scene["Ada"].position, scene["Orco"].prone) == (8 - ROUGH.melee_reach, True)


def test_what_it_does_before_a_roll_is_done_once_and_a_condition_wears_off():
    def perform(turn):
        turn.hurt(2)
        turn.inflict("stordito", turn.roll("d4"))

    scene = Scene([ADA], [ORC], settings=ROUGH.with_action(action(perform)))
    scene.declare(Ada=Plan("provare", "Orco"), Orco="Ada").roll(2)
    assert (scene.hp("Ada", "Orco"), scene["Orco"].helpless) == ([10, 8], True)
    assert not scene.idle(1)["Orco"].helpless


def test_the_automatic_player_shoves_only_the_weaker_who_then_stands_up():
    options = Options(distances=False, automatic=tuple(Side))
    source = dice.Typed("9 1 20 1 2", then=dice.Seeded(1))  # initiative, the shove, a miss
    fight = Fight.start([ADA], [ORC], settings=ROUGH, options=options, source=source)
    assert fight["Orco"].prone
    told = list(map(str, fight.do(c.Proceed(), source=dice.Typed("2")).last_events))
    assert (told[1].startswith("Attacco di Ada"), told[2]) == (True, "Orco si rialza")


def test_a_save_opens_without_its_action_says_so_and_asks_again():
    before = Scene([ADA], [ORC], settings=ROUGH).declare(Ada=SHOVE).roll(15).fight
    assert Fight.open(before.save(), ROUGH).do(c.Roll(1))["Orco"].prone
    fight = Fight.open(before.save())
    assert (fight.missing_actions, "«spingere»" in fight.notice) == (("spingere",), True)
    assert (fight.events, fight.settings.conditions) == (before.events, ROUGH.conditions)
    assert str(fight.undo()["Ada"].plan) == "spinge Orco"
    assert str(fight.do(c.Roll(1)).question) == "Che cosa fa Ada?"
    assert Fight.open(fight.do(c.Roll(1)).save(), ROUGH).settings == ROUGH


@pytest.mark.parametrize(
    ("added", "why"),
    [
        (Shove(), "classe derivata"),
        (hell_dawn.commands.Aim, "classe derivata"),
        (nos.Action, "servono key, label e perform"),
        (action(print, key="attaccare"), "esiste già"),
        (action(print, key="Urlare"), "«urlare»"),
        (action(print, aimed_at="tutti"), "nemici"),
    ],
)
def test_a_faulty_action_is_refused(added, why):
    with pytest.raises(RulesError, match=why):
        nos.Settings().with_action(added)


def test_a_fault_in_an_action_names_it():
    scene = Scene([ADA], [ORC], settings=ROUGH.with_action(action(lambda turn: 1 / 0)))
    with pytest.raises(RulesError, match=r"«prova» si è fermata.*ZeroDivisionError"):
        scene.declare(Ada=Plan("provare", "Orco"))


def test_a_rule_sees_the_fight_as_it_is():
    seen = []

    def spy(attack, source):
        who, target = attack.attacker, attack.target
        seen.append((who.current_hp, target.current_hp, target.conditions, attack.round))
        seen.append(target.shield)
        return nos.roll_to_hit(attack, source)

    orc, settings = one("Orco", shield=Gear("scudo")), nos.Settings().with_rules(roll_to_hit=spy)
    scene = Scene([ADA], [orc], settings=settings).declare(Ada="Orco").roll(2)
    assert seen[-2:] == [(10, 10, (), 1), orc.shield]
    scene.do(c.Hurt("Ada", 3), c.Overrule("Orco", prone=True))
    scene.do(c.Free("Orco", "lasciar cadere un oggetto", "scudo")).declare(Ada="Orco")
    assert seen[-2:] == [(7, 10, ("a terra",), 2), None]


def weary(attack, source, maximum):
    malus = attack.round % 2 + (attack.attacker.current_hp * 2 <= attack.attacker.hp)
    return nos.roll_damage(attack, source, maximum).plus("fatica", malus)


@pytest.mark.parametrize(
    ("settings", "distances"),
    [
        (nos.Settings(), False),
        (ROUGH, True),
        (replace(ROUGH, declaration="al proprio turno").with_rules(roll_damage=weary), False),
    ],
)
def test_unlogged_fights_end_as_the_tables_do_with_the_same_dice(settings, distances):
    options = Options(distances=distances, automatic=tuple(Side))
    met = Fight.start(chance.PARTY, chance.FOES, settings=settings, options=options, begin=False)
    quick = QuickFights(met)
    for seed in range(12):
        source = dice.Seeded(seed)
        fight = met.do(c.Begin(), source=source)
        while not fight.over:
            fight = fight.do(c.Proceed(), source=source)
        assert quick.play(dice.Seeded(seed)) == fight.state
    assert quick.play(dice.Seeded(1), max_rounds=1).clock.rounds == 1
