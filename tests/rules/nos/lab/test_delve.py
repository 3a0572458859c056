from dataclasses import replace
from math import sqrt

import pytest

from nos_rules import RulesError, nos
from nos_rules.nos import Combatant, Stage, Tactics, Weapon, samples
from nos_rules.nos.lab.delve import Delver, Dungeon
from tests.rules.nos.lab.scenes import BRIGANDS, HIRED, LED

PARTY, ORC = list(samples.ADVENTURERS.values()), samples.MONSTERS["Orco"]
SURE = nos.Settings(natural_miss=0)  # so that these creatures' fights have one outcome
NEVER = Tactics(deflecting="mai")
ADA = Combatant("Ada", 10, 0, dexterity=1, weapon=Weapon("spada", "1"))


def wasp(damage=3, **sheet):
    """It strikes first, once, and falls to the next blow."""
    return Combatant("Vespa", 1, 0, dexterity=40, weapon=Weapon("ago", str(damage)), **sheet)


WASPS = ([wasp()],) * 4


def delve(party=(ADA,), encounters=WASPS, **options):
    plain = {"tactics": NEVER, "foe_tactics": NEVER, "settings": SURE}
    return nos.simulate_delve(party, encounters, **{"delves": 60, "seed": 1} | plain | options)


@pytest.mark.parametrize("runs", [80, 2500])
def test_a_delve_of_one_encounter_is_a_simulation(runs):
    fight = nos.simulate(HIRED, LED, fights=runs, seed=3)
    one = nos.simulate_delve(HIRED, [LED], delves=runs, seed=3)
    assert (one.fights, one.cleared, one.any_death) == ((fight,), (fight.win,), (fight.any_death,))


def test_wounds_carry_over():
    result = delve()
    assert (result.cleared, result.hp_left) == ((1, 1, 1, 0), (7, 4, 1, 0))
    assert (result.reached, result.any_death, result.breaking) == ((1,) * 4, (0, 0, 0, 1), 3)
    assert result.to_frame().loc["Incontro 2", "PF rimasti"] == 4
    assert nos.verdict(result).reason == (
        "Troppo duro: la compagnia arriva in fondo in 0 spedizioni su 100. "
        "L'ostacolo maggiore è «Incontro 4»."
    )


def test_an_encounter_that_nobody_reaches_has_no_fight():
    result = delve([replace(ADA, current_hp=5)])
    assert (result.reached, result.fights[2:], result.fates[0].dies) == (
        (1, 1, 0, 0),
        (None,) * 2,
        1,
    )


@pytest.mark.parametrize(
    ("rest", "left"),
    [(10, (7, 6, 5)), ([0, 5], (7, 4, 2)), ([4, 100], (7, 4, 7)), ([5, 0, 0], (7, 4, 1))],
)
def test_a_rest_stands_between_encounters(rest, left):
    settings = replace(SURE, rest_dice="1")
    assert delve(encounters=[[wasp()]] * 3, rest=rest, settings=settings).hp_left == left


def test_a_rest_rolls_its_dice():
    result = delve(encounters=[[wasp(9)], Stage([wasp(0)], rest=10)], delves=2000)
    assert result.hp_left[1] == pytest.approx(1 + 2 * 2, abs=4 * sqrt(4 / 3 / 2000))


def test_the_party_turns_back_under_its_threshold():
    result = delve(turn_back=0.5)
    assert (result.cleared, result.turned_back) == ((1, 1, 0, 0), (0, 0, 1, 1))
    assert (result.any_death[-1], result.breaking) == (0, 1)
    assert delve(turn_back=0.4).cleared == (1, 1, 1, 0)


@pytest.mark.parametrize(("magic", "left", "lost"), [(False, (10, 7), 1), (True, (10, 10), 0)])
def test_broken_gear_stays_broken_and_magic_gear_is_picked_up(magic, left, lost):
    ada = replace(ADA, helm=nos.Gear("elmo", magic=magic))
    result = delve([ada], [[wasp()]] * 2, tactics=Tactics(deflecting="appena possibile"))
    assert (result.hp_left, result.fates[0].gear_lost) == (left, lost)


def test_a_magic_weapon_is_back_in_hand_for_the_next_fight():
    ada = replace(ADA, hp=1, weapon=Weapon("lama", "1", magic=True))
    result = delve([ada], [[wasp()]] * 3, tactics=Tactics(deflecting="se si rischia di cadere"))
    assert result.cleared == (1, 1, 1)


def test_a_hireling_who_fled_stays_away_and_the_unconscious_need_rest():
    # Ugo falls, which is half the party with the one already down; the hireling always flees.
    ugo = Combatant("Ugo", 1, 0, dexterity=1)
    party = [
        ADA,
        ugo,
        Combatant("Servo", 9, 0, role="gregario"),
        replace(ugo, name="Pia", current_hp=0),
    ]
    settings = replace(SURE, base_morale=0, rest_dice="1")
    encounters = [[wasp()], [wasp(0)], Stage([wasp(0)], rest=5)]
    result = delve(
        party, encounters, settings=settings, foe_tactics=replace(NEVER, targeting="il più debole")
    )
    assert result.hp_left == (10, 10, 12)
    assert [(fate.falls, fate.flees) for fate in result.fates] == [(0, 0), (1, 0), (0, 1), (0, 0)]


def test_encounters_are_named_and_grouped():
    roster = [wasp(encounter="Atrio"), wasp(1, encounter="Cripta"), wasp(0, encounter="Atrio")]
    assert [len(each.foes) for each in Dungeon([ADA], roster).fights] == [2, 1]
    assert delve(encounters=[ADA.on(nos.Side.PARTY), *roster]).names == ("Atrio", "Cripta")
    assert delve(encounters={"Ponte": [wasp()]}).names == ("Ponte",)
    ambush = Stage([wasp()], "Agguato", surprised="avversari")
    result = delve(encounters=[ambush, [wasp()]])
    assert (result.names, result.hp_left) == (("Agguato", "Incontro 2"), (10, 7))


def test_a_seed_gives_one_result_however_it_is_sliced():
    options = {"rest": 5, "turn_back": 0.4}
    sliced = Delver(Dungeon(HIRED, [LED, BRIGANDS], **options), 7)
    for delves in (1, 130, 169):
        sliced.run(delves)
    assert sliced.result() == nos.simulate_delve(
        HIRED, [LED, BRIGANDS], delves=300, seed=7, **options
    )


@pytest.mark.parametrize(
    ("win", "any_death", "word"),
    [
        (0.9, 0.1, "alla portata"),
        (0.9, 0.11, "a caro prezzo"),
        (0.5, 0, "rischioso"),
        (0.49, 0, "troppo duro"),
    ],
)
def test_the_verdict(win, any_death, word):
    result = replace(nos.simulate(PARTY, [ORC], fights=1), win=win, any_death=any_death)
    assert nos.verdict(result).word == word


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"encounters": []}, "da 1 a 50"),
        ({"encounters": [[ORC]] * 51}, "da 1 a 50"),
        ({"encounters": [ORC, ORC]}, "colonna «incontro»"),
        ({"encounters": [[ORC], []]}, "Incontro 2: serve almeno"),
        ({"encounters": [[ORC], ORC]}, "Incontro 2: serve un elenco"),
        ({"encounters": ORC}, "Incontri: serve un elenco"),
        ({"rest": [5]}, "le soste sono 3, non 1"),
        ({"rest": -1}, "Giorni di riposo"),
        ({"turn_back": 50}, "da 0 a 1"),
        ({"delves": 0}, "Spedizioni"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(RulesError, match=cause):
        delve(**arguments)
