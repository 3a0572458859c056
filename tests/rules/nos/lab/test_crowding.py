from dataclasses import replace

from nos_rules import nos
from nos_rules.nos.lab.crowding import crowding
from nos_rules.nos.lab.encounter import Encounter
from tests.rules.nos.lab.brute import ORC


def test_the_curve_keeps_the_other_foes_and_ends_when_hope_does():
    rat = replace(nos.samples.MONSTERS["Ratto gigante"], temperament="coraggioso")  # none runs
    party = [replace(ORC, hp=40)]
    steps = crowding(Encounter(party, [rat, rat, ORC]), rat, 2, fights=100, seed=1)
    points = {number: result for number, result in steps if result}
    assert list(points) == list(range(1, len(points) + 1))
    assert points[3] == nos.simulate(party, [rat] * 3 + [ORC], fights=100, seed=1)
    assert [result.win < 0.02 for result in points.values()][-2:] == [False, True]


def test_the_curve_of_an_invincible_party_ends_too():
    hero, fly = nos.Combatant("Eroe", 1, 50, skill=40), nos.Combatant("Mosca", 1, 0)
    steps = crowding(Encounter([hero], [fly] * 23), fly, 23, fights=1, seed=1)
    numbers = [number for number, result in steps if result]
    assert 23 in numbers
    assert 90 < numbers[-1] <= 100
