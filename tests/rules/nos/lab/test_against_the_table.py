"""The simulator beside the table's own engine: on the same dice, and at the sampling error."""

import os
from dataclasses import replace
from math import sqrt
from statistics import fmean, pstdev

import pytest

from nos_rules import dice, nos
from nos_rules.nos import Tactics
from nos_rules.nos.fight import EventKind
from nos_rules.nos.lab.delve import Delver, Dungeon
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.simulator.sample import sample_fight
from tests.rules.nos.lab.same_dice import agree_on_same_dice, alone, played
from tests.rules.nos.lab.scenes import (
    BRIGANDS,
    GEARED,
    GHOUL,
    GOBLINS,
    HIRED,
    LED,
    MONSTERS,
    ON_TURN,
    QUICK_DEATH,
    SLOW_BANDAGES,
    WILY,
)

# The engine is slow. Raise this for a finer comparison.
PLAYED = int(os.environ.get("NOS_TEST_FIGHTS", "150"))
SEEDS = range(PLAYED // 10)
GROUPS = replace(ON_TURN, group_initiative=True)
SCENES = {
    "morale": alone(HIRED, LED),
    "quick deaths": alone(HIRED, LED, settings=QUICK_DEATH),
    "on one's turn": alone(HIRED, LED, "avversari", settings=ON_TURN),
    "slow bandages": alone(HIRED, BRIGANDS, morale=False, settings=SLOW_BANDAGES),
    "deflection": alone(GEARED, BRIGANDS, "compagnia", **WILY, settings=QUICK_DEATH),
    "deflection on one's turn": alone(GEARED, BRIGANDS, "compagnia", **WILY, settings=ON_TURN),
    "monsters": alone(GEARED, MONSTERS, **WILY),
    "monsters on their turn": alone(GEARED, MONSTERS, "compagnia", **WILY, settings=ON_TURN),
    "second routine": alone(HIRED[:2], [GHOUL], foe_tactics=Tactics(routine=1)),
    "group initiative": alone(HIRED, GOBLINS, settings=GROUPS),
    "delve": Dungeon(HIRED, [LED[2:], BRIGANDS[1:], [GHOUL]], rest=[0, 10], settings=QUICK_DEATH),
    "delve with gear": Dungeon(GEARED, [BRIGANDS[1:], MONSTERS[1:], LED[:2]], **WILY),
}


@pytest.mark.parametrize("dungeon", SCENES.values(), ids=list(SCENES))
def test_the_same_dice_give_the_same_fight(dungeon):
    outcomes = agree_on_same_dice(dungeon, SEEDS)
    assert len(set(map(repr, outcomes))) > len(SEEDS) / 3


def test_a_delve_on_its_own_dice_agrees_within_the_sampling_error():
    """What the same dice leave out: the tables, NumPy, and the choice of a target by chance."""
    dungeon = Dungeon(HIRED, [LED[1:], BRIGANDS], settings=QUICK_DEATH)
    delver = Delver(dungeon, 1)
    delver.run(10_000)
    delve, seen = delver.result(), [played(dungeon, dice.Seeded(n)) for n in range(PLAYED)]

    def agrees(simulated, values):
        share = sqrt(simulated * (1 - simulated)) if max(values) <= 1 else 0
        error = max(share, pstdev(map(float, values))) / sqrt(len(values))
        return simulated == pytest.approx(fmean(values), abs=3.3 * error + 1 / len(values))

    for place, fight in enumerate(delve.fights):
        there = [each[place] for each in seen if each[place:]]
        assert agrees(delve.cleared[place], [len(e) > place and e[place]["won"] for e in seen])
        assert agrees(fight.mean_rounds, [each["rounds"] for each in there])
        assert agrees(fight.rout, [each["rout"] for each in there])
        for fate in fight.fates:
            for column, value in enumerate((fate.hp_left, fate.dies, fate.flees)):
                assert agrees(value, [each[fate.name][column] for each in there]), fate


def test_a_sample_fight_is_told_and_repeats_with_its_seed():
    encounter = Encounter(HIRED, [LED[0]] * 3, surprised=nos.Side.FOES)
    fight = sample_fight(encounter, 3)
    assert fight.events == sample_fight(encounter, 3).events != sample_fight(encounter, 4).events
    assert any(
        each.kind in (EventKind.HIT, EventKind.MISS) and each.who == "Ada" for each in fight.events
    )
