import json
import tracemalloc
from dataclasses import replace
from math import sqrt

import pytest

from nos_rules import RulesError, nos
from nos_rules.nos import Combatant, Tactics, Weapon, samples
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.simulation import Simulator
from tests.rules.nos.lab.brute import ORC

PARTY, GOBLIN = list(samples.ADVENTURERS.values()), samples.MONSTERS["Goblin"]
FIGHTS = 8000
NEVER = Tactics(deflecting="mai")  # as in the exact duel
ON_TURN = nos.Settings(declaration="al proprio turno")
AGAIN = replace(ON_TURN, initiative_every_round=True, initiative_die="d6")


def near(chance):
    """Four standard errors."""
    return pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / FIGHTS) + 1e-12)


def killer(name, dexterity=10, **sheet):
    """It fells anybody of 1 PF, on all but a natural 1."""
    return Combatant(name, 1, 0, dexterity=dexterity, skill=40, **sheet)


def dummy(name, hp=1, **sheet):
    """It never hurts anybody."""
    return Combatant(name, hp, 0, strength=1, **sheet)


@pytest.mark.parametrize("settings", [nos.Settings(), ON_TURN, AGAIN])
@pytest.mark.parametrize(
    ("stance", "foe_stance", "surprised"),
    [("semplice", "semplice", None), ("brutale", "difensivo", "compagnia")],
)
def test_one_against_one_agrees_with_the_exact_duel(stance, foe_stance, surprised, settings):
    hero = replace(ORC, hp=12, weapon=Weapon("balestra", "2d6", reload=1))
    foe = replace(ORC, hp=14, temperament="pavido")
    shared = {"surprised": surprised, "settings": settings, "morale": True}
    exact = nos.duel_odds(hero, foe, stance=stance, foe_stance=foe_stance, **shared)
    tactics = {
        "tactics": replace(NEVER, stance=stance),
        "foe_tactics": replace(NEVER, stance=foe_stance),
    }
    result = nos.simulate([hero], [foe], fights=FIGHTS, seed=1, **tactics, **shared)
    for name in ("win", "loss", "draw", "rout"):
        assert getattr(result, name) == near(getattr(exact, name)), name
    for number in range(1, 8):
        assert result.rounds.get(number, 0) == near(exact.rounds.get(number, 0))


@pytest.mark.parametrize("when", ["se si rischia di cadere", "appena possibile"])
def test_deflection_agrees_with_the_exact_duel(when):
    claws = Weapon("artigli", "1d8", natural=True)
    hero = replace(
        ORC, armor_class=15, weapon=claws, shield=nos.Gear("scudo", 4), helm=nos.Gear("elmo")
    )
    exact = nos.duel_odds(hero, ORC, deflections=2, deflecting=when)
    tactics = Tactics(deflecting=when)
    result = nos.simulate([hero], [ORC], fights=FIGHTS, seed=1, tactics=tactics, morale=False)
    assert result.win == near(exact.win)


def test_a_seed_gives_one_result_however_it_is_sliced():
    whole = nos.simulate(PARTY, [ORC] * 3, fights=300, seed=7)
    sliced = Simulator(Encounter(PARTY, [ORC] * 3), 7)
    for fights in (1, 99, 200):
        sliced.run(fights)
        sliced.result()
    assert sliced.result() == whole != nos.simulate(PARTY, [ORC] * 3, fights=300, seed=8)
    unseeded = nos.simulate(PARTY, [ORC] * 3, fights=50)
    assert unseeded == nos.simulate(PARTY, [ORC] * 3, fights=50, seed=unseeded.seed)


def peak_memory(simulator, fights):
    tracemalloc.start()
    simulator.run(fights)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def test_memory_does_not_grow_with_the_fights():
    encounter = Encounter([killer("Ada")], [killer("Orco")])
    plain, batched = Simulator(encounter, 1, arrays=False), Simulator(encounter, 1)
    plain.run(600)
    assert peak_memory(plain, 4000) < 1.2 * peak_memory(plain, 1000)
    batched.run(10_000)
    assert peak_memory(batched, 30_000) < 1.2 * peak_memory(batched, 20_000)


def test_wilsons_interval():
    result = nos.simulate([ORC], [ORC], fights=100, seed=1)
    assert replace(result, win=0.5).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert replace(result, win=1.0).interval == pytest.approx((0.9630, 1), abs=1e-4)
    assert replace(result, win=0.0).interval == pytest.approx((0, 0.0370), abs=1e-4)


def test_an_attack_declared_first_is_lost_with_its_target():
    # Both go for the weaker foe; the quicker one fells it 19 times in 20.
    party = [killer("Ada", 40), killer("Ugo", 1)]
    foes = [dummy("Ratto"), dummy("Bue", 2, temperament="coraggioso")]
    shared = {"fights": 2000, "seed": 1, "tactics": Tactics("il più debole")}
    first, later = (
        nos.simulate(party, foes, settings=s, **shared) for s in (nos.Settings(), ON_TURN)
    )
    assert first.wasted > 0.1
    assert later.wasted == 0


def test_the_most_dangerous_goes_first():
    foes = [dummy("Ratto"), dummy("Topo"), killer("Sicario", 1)]
    tactics = Tactics("il più pericoloso")
    result = nos.simulate([killer("Ada", 40)], foes, fights=FIGHTS, seed=1, tactics=tactics)
    assert result.loss == near(0.05 * 0.95 / (1 - 0.05**2))


@pytest.mark.parametrize(("charisma", "morale"), [(18, 11), (4, 4)])
def test_a_band_takes_its_morale_from_a_leader_that_still_fights(charisma, morale):
    chief = dummy("Capo", 3, charisma=charisma, leader=True, temperament="coraggioso")
    foes = [dummy("A"), dummy("B"), dummy("Goblin", 2), chief]
    tactics = Tactics("il più debole")
    result = nos.simulate([killer("Ada")], foes, fights=FIGHTS, seed=1, tactics=tactics)
    assert result.rout == near(1 - morale / 12)
    assert nos.simulate([killer("Ada")], foes, fights=200, seed=1, morale=False).rout == 0


def test_the_fallen_of_a_lost_fight_die():
    (fate,) = nos.simulate([dummy("Ugo", constitution=40)], [killer("Orco")], fights=50).fates
    assert (fate.falls, fate.dies) == (1, 1)


@pytest.mark.parametrize("pauses", [True, False])
def test_survivors_bandage_the_fallen_if_there_is_time(pauses):
    party = [Combatant("Ada", 99, 50, skill=40, dexterity=1), dummy("Ugo")]
    settings, hunts = nos.Settings(bandage_pauses=pauses), Tactics("il più debole")
    result = nos.simulate(
        party, [killer("Orco", 40)], fights=FIGHTS, seed=1, foe_tactics=hunts, settings=settings
    )
    ugo = result.fates[1]
    assert ugo.falls == near(0.95 / (1 - 0.05**2))
    assert ugo.dies == result.any_death == (0 if pauses else ugo.falls)


def test_one_helper_saves_one_of_two_with_a_minute_to_live():
    party = [Combatant("Ada", 99, 50, skill=40), dummy("Ugo"), dummy("Pia")]
    foe = replace(killer("Orco", 40), hp=4)
    result = nos.simulate(party, [foe], fights=2000, seed=1, foe_tactics=Tactics("il più debole"))
    assert [fate.dies for fate in result.fates] == pytest.approx([0, 0.5, 0.5], abs=0.05)


def test_gear_is_lost_unless_it_is_magic():
    who = dummy("Ugo", helm=nos.Gear("elmo"), shield=nos.Gear("scudo", magic=True))
    who = replace(who, weapon=Weapon("bastone", "1"), spares=(Weapon("pugnale", "1"),))
    tactics = Tactics(deflecting="se si rischia di cadere")
    result = nos.simulate([who], [killer("Orco")], fights=50, seed=1, tactics=tactics)
    assert result.to_frame().loc["Ugo", "oggetti persi"] == result.gear_lost
    assert 2.8 < result.gear_lost <= 3  # the dagger stays if it is hit again before drawing it


@pytest.mark.parametrize(("role", "level", "deflects"), [(None, 0, 0), (None, 1, 1), ("PNG", 0, 1)])
def test_which_foes_deflect(role, level, deflects):
    foe = dummy("Orco", helm=nos.Gear("elmo"), role=role, level=level)
    tactics = Tactics(deflecting="appena possibile")
    result = nos.simulate([killer("Ada")], [foe], fights=50, seed=1, foe_tactics=tactics)
    assert min(result.rounds) == 1 + deflects


def test_a_stalemate_is_stated():
    result = nos.simulate([dummy("Ugo")], [dummy("Muro")] * 2, fights=200, seed=1)
    assert (result.win, result.stalemate, result.mean_rounds) == (0, 1, None)


@pytest.mark.parametrize(
    "foe",
    [
        Combatant("Muro", 5, 50, weapon=Weapon("ascia", "1d8")),
        Combatant("Troll", 50, 0, regeneration=20, strength=1),
    ],
)
def test_a_fight_that_cannot_end_is_reported_after_a_hundred(foe):
    result = nos.simulate([Combatant("Rocca", 5, 50), ORC], [foe], fights=10**7, seed=1)
    assert (result.fights, result.stalemate, nos.verdict(result).word) == (100, 1, "stallo")


def test_so_is_one_that_only_a_failed_morale_test_can_end():
    wall = replace(ORC, armor_class=50)  # it holds 7 times in 12
    assert nos.simulate([*PARTY, wall], [*[GOBLIN] * 6, wall], seed=1).fights == 100


def test_a_fight_starts_from_the_current_pf_and_reports_those_left():
    hero, foe = replace(ORC, current_hp=12), replace(ORC, current_hp=9)
    exact = nos.duel_odds(hero, foe)
    result = nos.simulate([hero], [foe], seed=1, morale=False, tactics=NEVER, foe_tactics=NEVER)
    assert result.win == near(exact.win)
    assert result.hp_lost == pytest.approx(exact.hp_lost, abs=0.2)
    assert result.hp_left == pytest.approx(12 - result.hp_lost) == result.hp_share * 20


def test_the_unconscious_lie_by_and_die_only_if_the_fight_is_lost():
    party = [killer("Ada"), dummy("Ugo", current_hp=0)]
    result = nos.simulate(party, [killer("Orco")], fights=200, seed=1)
    assert result.fates[1].falls == 0 < result.fates[1].dies == pytest.approx(1 - result.win)


def test_each_has_its_own_tactics():
    # Only a brutal attack gets through the armour.
    party, foe = [killer("Ada"), killer("Ugo")], dummy("Golem", 4, resistance=2)
    by_name, in_order = (
        nos.simulate(party, [foe], fights=200, seed=1, tactics=each)
        for each in ({"Ugo": Tactics(stance="Brutale")}, [Tactics(), Tactics(stance="brutale")])
    )
    assert by_name == in_order
    assert min(by_name.rounds) == 4


def test_progress_is_told_and_can_stop_the_run():
    shares = []
    result = nos.simulate(PARTY, [ORC], seed=1, progress=lambda s: shares.append(s) or s < 0.005)
    assert shares == sorted(shares)
    assert result.fights == round(shares[-1] * 10_000) < 10_000
    assert result == nos.simulate(PARTY, [ORC], seed=1, fights=result.fights)


def test_results_are_json():
    result = nos.simulate(PARTY, [ORC], fights=20, seed=1)
    data = json.loads(result.to_json())
    assert (data["win"], data["fates"][3]["name"]) == (result.win, "Lapo")
    assert sum(json.loads(nos.duel_odds(ORC, ORC).to_json())["rounds"].values()) == pytest.approx(1)
    assert (
        json.loads(nos.best_stance(ORC, ORC).to_json())["maps"]["prima"][0][0]
        in nos.Settings().stances
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"party": []}, "Compagnia: serve almeno"),
        ({"foes": ORC}, "«foes» serve un elenco"),
        ({"foes": ["Orco"]}, "Combatant"),
        ({"foes": [ORC] * 101}, "al massimo 100"),
        ({"fights": 0}, "Scontri"),
        ({"seed": "uno"}, "Seme"),
        ({"tactics": "brutale"}, "Tactics"),
        ({"tactics": {"Adda": Tactics()}}, "intendevi «Ada»"),
        ({"tactics": [Tactics()]}, "cioè 4, non 1"),
        ({"foe_tactics": Tactics(stance="furioso")}, "Tipo di attacco"),
        ({"foes": [replace(ORC, current_hp=0)]}, "nessuno è in piedi"),
        ({"surprised": "tutti"}, "Sorpresa"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(RulesError, match=cause):
        nos.simulate(**{"party": PARTY, "foes": [ORC]} | arguments)


def test_people_deflect_unless_told_otherwise_and_the_verdict_says_so():
    # The wasp always strikes first and would fell Ada, who then needs one blow.
    ada = Combatant("Ada", 1, 0, dexterity=1, helm=nos.Gear("elmo"))
    wasp = Combatant("Vespa", 1, 0, dexterity=40)
    rules = {"fights": 20, "settings": nos.Settings(natural_miss=0)}
    careful, rash = (
        nos.simulate([ada], [wasp], **rules, **how) for how in ({}, {"tactics": NEVER})
    )
    assert (careful.win, careful.gear_lost, rash.win) == (1, 1, 0)
    assert nos.simulate_delve([ada], [[wasp]] * 2, settings=rules["settings"]).cleared == (1, 0)
    assert nos.duel_odds(ada, wasp, settings=rules["settings"]).win == 0
    told = "compagnia: attacco semplice su un nemico a caso, "
    assert told + "deflettendo quando si rischia di cadere." in str(nos.verdict(careful))
    assert told + "senza mai deflettere." in str(nos.verdict(rash))


def test_the_verdict_names_those_who_fight_otherwise():
    own = {"Lapo": Tactics("il più debole", "brutale")}
    result = nos.simulate(PARTY, [GOBLIN] * 2, fights=1, tactics=own, morale=False)
    assert "; per Lapo, attacco brutale sul nemico più debole, deflettendo" in result.tactics
    assert "a caso, senza mai deflettere. Nessuno tira il morale." in result.tactics
