"""The loop on NumPy beside the plain one."""

from dataclasses import replace
from math import sqrt

import pytest

from nos_rules import nos
from nos_rules.nos import Tactics
from nos_rules.nos.lab.delve import Delver, Dungeon
from nos_rules.nos.lab.simulator.plain_fights import PlainFights
from nos_rules.nos.lab.simulator.runs import PILOT
from tests.rules.nos.lab.same_dice import alone
from tests.rules.nos.lab.scenes import (
    BRIGANDS,
    CLAW,
    GEARED,
    GOBLINS,
    HIRED,
    LED,
    MONSTERS,
    ON_TURN,
    QUICK_DEATH,
    WILY,
    sheet,
)

np = pytest.importorskip("numpy")

from nos_rules.nos.lab.simulator.array_draws import Stack  # noqa: E402

RUNS = 3000
CAT = sheet("Gatto", 6, weapon=None, routines=((CLAW, CLAW, CLAW),))
EACH_ITS_OWN = [
    Tactics("il più pericoloso", "brutale"),
    Tactics("il più debole"),
    Tactics(),
    Tactics(stance="difensivo"),
]
AGAIN = replace(QUICK_DEATH, initiative_every_round=True, group_initiative=True)
FAST = {
    "morale": alone(HIRED, LED, "avversari", settings=QUICK_DEATH),
    "tactics": alone(HIRED, [CAT, *LED], tactics=EACH_ITS_OWN, foe_tactics=EACH_ITS_OWN[1]),
    "groups": alone(HIRED, GOBLINS, "compagnia", settings=AGAIN),
    "delve": Dungeon(HIRED, [LED[2:], BRIGANDS[1:], [CAT]], rest=[0, 5], settings=QUICK_DEATH),
    "deflection": alone(GEARED, [CAT, *BRIGANDS], settings=AGAIN, **WILY),
    "broken gear": Dungeon(GEARED, [[CAT, CAT], BRIGANDS]),
}
SLOW = {
    "effects": alone(HIRED, MONSTERS[:1]),
    "regeneration": alone(HIRED, MONSTERS[1:2]),
    "on one's turn": alone(HIRED, LED, settings=ON_TURN),
}


def run(dungeon, arrays, runs=RUNS):
    delver = Delver(dungeon, 1, arrays)
    delver.run(runs)
    return delver.result()


@pytest.fixture
def plain_fights(monkeypatch):
    """The sizes of the batches that go through the plain loop."""
    sizes, plain = [], PlainFights.run
    monkeypatch.setattr(PlainFights, "run", lambda f, p: sizes.append(len(p[0])) or plain(f, p))
    return sizes


@pytest.mark.parametrize("dungeon", FAST.values(), ids=list(FAST))
def test_the_two_loops_agree_within_the_sampling_error(dungeon, plain_fights):
    fast = run(dungeon, True, 10_000)
    assert sum(plain_fights) <= PILOT * len(dungeon.fights)
    for ours, theirs in zip(fast.fights, run(dungeon, False).fights, strict=True):
        error = 4 * sqrt(1 / ours.fights + 1 / theirs.fights)
        shares = [(getattr(ours, n), getattr(theirs, n)) for n in ("win", "loss", "rout", "wasted")]
        shares += [(ours.rounds.get(n, 0), theirs.rounds.get(n, 0)) for n in range(1, 6)]
        shares += [(ours.any_death, theirs.any_death), (ours.hp_share, theirs.hp_share)]
        for one, other in zip(ours.fates, theirs.fates, strict=True):
            shares += [(getattr(one, n), getattr(other, n)) for n in ("falls", "dies", "flees")]
        assert ours.gear_lost == pytest.approx(theirs.gear_lost, abs=1.5 * error)
        for one, other in shares:
            assert one == pytest.approx(other, abs=error * sqrt(one * (1 - one)) + 1 / RUNS)


@pytest.mark.parametrize("dungeon", SLOW.values(), ids=list(SLOW))
def test_another_shape_stays_in_the_plain_loop(dungeon, plain_fights):
    run(dungeon, True, 600)
    assert sum(plain_fights) >= 600


def test_a_rule_that_breaks_the_shape_midway_goes_back_to_the_plain_loop():
    def rarely_mends(health, damage, settings):
        rare = health.hp == 1 and damage == 1
        return nos.Health(2) if rare else nos.wound(health, damage, settings)

    # Half the blows fell Ugo; of the others, any number leave him standing.
    mine = nos.Settings(natural_miss=0, natural_damage="normali").with_rules(wound=rarely_mends)
    ugo = nos.Combatant("Ugo", 2, 0, strength=1)
    ada = nos.Combatant("Ada", 1, 50, weapon=nos.Weapon("spillo", "1d2"))
    (fight,) = run(alone([ada], [ugo], morale=False, settings=mine), True).fights
    assert fight.mean_rounds == pytest.approx(2, abs=4 * sqrt(2 / RUNS))


def test_a_stack_draws_each_value_as_often_as_its_table_says():
    """Even one whose share is a small piece of one part of the guide, in a table added later."""
    stack, luck, draws = Stack(), np.random.default_rng(1), 200_000
    for limits, shares in ([0.5], [0.5, 0.5]), ([0.3, 0.301, 0.999], [0.3, 0.001, 0.698, 0.001]):
        number = stack.add((limits, list(range(len(shares)))))
        counts = np.bincount(stack.draw(np.full(draws, number), luck))
        for count, share in zip(counts, shares, strict=True):
            assert count == pytest.approx(draws * share, abs=4 * sqrt(draws * share))
