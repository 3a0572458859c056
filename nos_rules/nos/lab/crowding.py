"""How many can we take? One encounter, with ever more of one kind of foe."""

from collections.abc import Iterator
from dataclasses import replace

from nos_rules.nos.combatant import Combatant
from nos_rules.nos.lab.encounter import MAX_SIDE, Encounter
from nos_rules.nos.lab.simulation import Simulation, Simulator
from nos_rules.nos.tactics import each_ones

HOPELESS = 0.02
ONE_BY_ONE = 20  # up to here every count is tried; then, a tenth more each time


def crowding(
    encounter: Encounter, foe: Combatant, count: int, fights: int, seed: int
) -> Iterator[tuple[int, Simulation | None]]:
    """Vary the first `count` foes, copies of `foe`, until the party has no hope.

    Gives each number with its result; and, so that a caller can stop, with None while at work.
    """
    others, number = encounter.foes[count:], 1
    tactics = each_ones(encounter.foe_tactics, encounter.foes)
    while number + len(others) <= MAX_SIDE:
        foes, theirs = [*[foe] * number, *others], tactics[:1] * number + tactics[count:]
        simulator = Simulator(replace(encounter, foes=foes, foe_tactics=theirs), seed)
        for _ in simulator.in_slices(fights):
            yield number, None
        yield number, (result := simulator.result())
        if result.win < HOPELESS and number >= count:
            return
        following = number + (1 if number < ONE_BY_ONE else number // 10)
        number = min(following, count) if number < count else following
