"""Replaced rules reach the fight, and no change of rule or label rewrites what was recorded."""

import json
from dataclasses import replace

import pytest

from nos_rules import RulesError, nos
from nos_rules.nos import Gear, Settings
from nos_rules.nos.fight import Deed, EventKind, Fight, Options, Plan, Topic
from nos_rules.nos.fight import commands as c
from tests.rules.nos.fight import chance
from tests.rules.nos.fight.scene import Scene, one


def best_of_two(attack_, source):
    return max(
        (nos.roll_to_hit(attack_, source) for _ in range(2)), key=lambda r: r.explanation.total
    )


def duel(settings=None, **more):
    return Scene([one("Ada")], [one("Orco", 30)], settings=settings, **more).declare(Ada="Orco")


def test_a_replaced_rule_may_ask_for_more_real_dice_even_over_a_reload():
    settings = Settings().with_rules(roll_to_hit=best_of_two)
    fight = Fight.open(duel(settings).roll(15).fight.save(), settings)
    assert fight.question.dice == "1d20"
    assert fight.do(c.Roll(2), c.Roll(6))["Orco"].health.hp == 24


def test_opened_without_its_rule_a_fight_uses_the_roll_that_it_had_and_logs_the_other():
    fight = Fight.open(duel(Settings().with_rules(roll_to_hit=best_of_two)).roll(15).fight.save())
    assert fight.missing_rules == ("roll_to_hit",)
    told = fight.do(c.Roll(2)).last_events
    assert [str(each).partition(": ")[2] for each in told] == [
        "d20 15 contro CA 10: colpito",
        "d20 2: non serve più",
    ]


def test_a_hit_stays_a_hit_when_the_rule_changes_before_the_damage():
    def never(attack_, source):
        return replace(nos.roll_to_hit(attack_, source), hit=False)

    before = duel().roll(10).fight
    after = Fight.open(before.save()).do(
        c.Configure(settings=Settings().with_rules(roll_to_hit=never))
    )
    after = after.do(c.Roll(6))
    assert (after.events[: len(before.events)], after["Orco"].health.hp) == (before.events, 24)


def reworded(data):
    """A save as an edition with other words in every label and question would have written it."""

    def reword(part):
        if isinstance(part, dict):
            labels = "text", "reason"
            return {k: f"Un tempo: {v}" if k in labels else reword(v) for k, v in part.items()}
        return [*map(reword, part)] if isinstance(part, list) else part

    saved = json.loads(data)
    for step in saved["steps"]:
        step["state"] = reword(step["state"])
        for row in step["log"]:
            row[5], row[8], row[9] = "Titolo", "soglia", "esito"
            row[7] = [["voce", *term[1:]] for term in row[7]]
    return json.dumps(saved).encode()


def facts(fight):
    return [(e.kind, e.who, e.target, e.value, e.round, e.explanation.total) for e in fight.events]


def test_with_every_label_reworded_a_fight_goes_on_the_same_from_every_step():
    options = Options(real_dice=tuple(nos.Side), gap=2)
    settings = Settings().with_rules(roll_to_hit=best_of_two)
    fight = Fight.start(
        [chance.HERO], [chance.GHOUL] * 2, seed=4, settings=settings, options=options
    )
    half_rolled = 0
    while not fight.over and fight.step_number < 60:
        choice = fight.choices()[-1 if fight.question.topic == Topic.DEFLECT else 0]
        half_rolled += bool(fight.state.agenda[-1].rolls)
        other = Fight.open(reworded(fight.save()), settings).do(choice)
        fight = fight.do(choice)
        assert (facts(other), other.fighters) == (facts(fight), fight.fighters)
    assert half_rolled > 5


@pytest.mark.parametrize("name", Settings.replaceable())
def test_a_whole_encounter_goes_through_every_replaceable_rule(name):
    def broken(*args, **kwargs):
        raise ZeroDivisionError

    ada = one("Ada", 20, constitution=16, shield=Gear("scudo"))
    spell = Plan(Deed.CAST, spell=nos.Spell("velo", casting_rounds=2))
    settings = Settings().with_rules(**{name: broken})
    with pytest.raises(RulesError, match=name):
        scene = Scene(
            [ada], [one("A"), one("B")], [], settings, False, deflection=True, distances=True, gap=2
        )
        scene.do(c.Surprise()).roll(20, 20, 20).do(c.React()).roll(7).do(c.Talk("Ada")).roll(10)
        scene.do(c.Begin()).roll(3, 2, 1).declare(Ada=spell, A="Ada", B="Ada")
        scene.roll(10).do(c.Deflect("scudo")).roll(10).do(c.Deflect()).roll(1).do(c.Proceed())
        scene.do(c.Hurt("A", 10), c.CallMorale()).roll(12)
        scene.do(c.Affect("Ada", nos.Effect("gas", damage="1")), c.Rest(5)).roll(1)
        scene.do(c.Hurt("Ada", 30), c.Wait())


def test_an_added_kind_of_attack_is_offered_and_counts():
    settings = Settings().with_attack("furioso", to_hit=4, damage=2, defense=-6)
    scene = Scene([one("Ada")], [one("Orco", 30)], settings=settings)
    assert c.Declare("Ada", Plan(target="Orco", stance="furioso")) in scene.fight.choices()
    scene.declare(Ada=Plan(target="Orco", stance="furioso"))
    assert (scene.armor_class("Ada"), scene.roll(6, 3).hp("Orco")) == (4, [25])
    scene.do(
        c.Declare("Ada", Plan(target="Orco", stance="furioso")), c.Configure(settings=Settings())
    )
    assert scene.asked == (Topic.PLAN, "Ada")


def test_the_winner_stays_when_a_replaced_rule_brings_a_loser_round_after_the_end():
    def comes_round(who, health, source, settings):
        return replace(nos.dying_minute(who, health, source, settings), health=nos.Health(1))

    scene = duel(Settings().with_rules(dying_minute=comes_round)).do(c.Hurt("Orco", 30), c.Wait())
    while scene.asked:
        scene.roll(2)
    assert scene["Orco"].fighting
    assert scene.fight.winner == Fight.open(scene.fight.save()).winner == "compagnia"


def test_events_are_typed():
    events = duel().roll(10, 6).fight.events
    typed = [(e.kind, e.who, e.target, e.value) for e in events if e.round == 1][1:4]
    assert typed == [
        (EventKind.HIT, "Ada", "Orco", 10),
        (EventKind.DAMAGE, "Ada", "Orco", 6),
        (EventKind.WOUND, "Orco", "", 6),
    ]
