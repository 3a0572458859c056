"""A replaced rule moves the exact odds, the simulator and the played fight together."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import sqrt

import pytest

from nos_rules import RulesError, nos
from nos_rules.explain import Term
from nos_rules.nos import Settings, Tactics, attack, checks, deflection, effects, morale
from nos_rules.nos.health import HealthChange
from nos_rules.nos.lab.delve import Dungeon
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.simulation import Simulator
from tests.rules.nos.lab.brute import ORC, Body, duel
from tests.rules.nos.lab.same_dice import agree_on_same_dice, alone
from tests.rules.nos.lab.scenes import BRIGANDS, HIRED, natural, sheet

FIGHTS, SEEDS = 2000, range(5)
HERO = sheet("Ada", 7, "1d8-3", strength=14, shield=nos.Gear("scudo", 2))
FOE = sheet("Orco", 9, temperament="pavido")
SNAKE = replace(FOE, weapon=natural("veleno", damage="1d3", save="COS"))


def fell_on_eight(health, damage, settings):
    return nos.wound(health, max(damage, health.hp) if damage >= 8 else damage, settings)


def thirteen_too(blow, source):
    roll = attack.roll_to_hit(blow, source)
    return replace(roll, maximum=roll.hit and roll.explanation.terms[0].value in (13, 20))


def better_of_two(blow, source):
    rolls = [attack.roll_to_hit(blow, source) for _ in range(2)]
    return max(rolls, key=lambda roll: roll.explanation.total)


def ada_is_quick(who, source, settings):
    return nos.roll_initiative(who, source, settings).plus("slancio", 8 * (who.name == "Ada"))


def shield_holds(who, slot, source, conscious, settings):
    broken = deflection.deflect(who, slot, source, conscious, settings)
    return replace(broken, defender=who) if source.roll("d2", "Tiene?").total == 1 else broken


def failed(check):
    return replace(check, success=False)


# For each rule, a version of it; and the foe and deflections of a duel in which it counts.
NO_DEFLECTION = dict.fromkeys(("tactics", "foe_tactics"), Tactics(deflecting="mai"))  # as in a duel
VARIANTS = {
    "wound": ({"wound": fell_on_eight}, replace(FOE, hp=12), 0),
    "natural 13": ({"roll_to_hit": thirteen_too}, FOE, 0),
    "two d20": ({"roll_to_hit": better_of_two}, FOE, 0),
    "modifier": ({"modifier": lambda score, settings: score - 10}, FOE, 0),
    "initiative": ({"roll_initiative": ada_is_quick}, FOE, 0),
    "guard": ({"guard": lambda choice, stance, settings: ()}, FOE, 0),
    "attack modifiers": (
        {"attack_modifiers": lambda a: (Term("scudo", 9 * bool(a.attacker.shield), "N10"),)},
        FOE,
        1,
    ),
    "damage dice": (
        {"damage_dice": lambda a, source, top: attack.damage_dice(a, source, True)},
        FOE,
        0,
    ),
    "damage": (
        {
            "roll_damage": lambda a, source, top: attack.roll_damage(a, source, top).plus(
                "rabbia", 3
            )
        },
        FOE,
        0,
    ),
    "deflect": ({"deflect": shield_holds}, FOE, 1),
    "morale score": (
        {"morale_score": lambda *given: morale.morale_score(*given).plus("paura", -6)},
        FOE,
        0,
    ),
    "morale triggers": ({"morale_triggers": lambda who, plight, settings: ()}, FOE, 0),
    "morale": ({"roll_morale": lambda *given: failed(morale.roll_morale(*given))}, FOE, 0),
    "save": ({"roll_save": lambda *given: failed(checks.roll_save(*given))}, SNAKE, 0),
    "effect": (
        {"resolve_effect": lambda *given: replace(effects.resolve_effect(*given), damage=4)},
        SNAKE,
        0,
    ),
}
OF_THE_FALLEN = {"rounds_per_minute", "dying_minute", "rest"}
# The laboratory has no talk, distances or spells, and is told who is surprised.
NEVER_ASKED = {
    "roll_check",
    "roll_perception",
    "roll_reaction",
    "roll_dialectic",
    "movement",
    "spell_is_lost",
}


def near(chance, runs=FIGHTS):
    return pytest.approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / runs))


def test_every_replaceable_rule_is_here():
    tried = {name for rules, _, _ in VARIANTS.values() for name in rules}
    assert tried | OF_THE_FALLEN | NEVER_ASKED == set(Settings.replaceable())


@pytest.mark.parametrize(("rules", "foe", "deflections"), VARIANTS.values(), ids=list(VARIANTS))
def test_a_rule_moves_all_three(rules, foe, deflections):
    mine = Settings().with_rules(**rules)
    # The simulator would give up the weapon too, and a duel does not.
    hero = replace(HERO, weapon=replace(HERO.weapon, natural=True))
    book, exact = (
        nos.duel_odds(hero, foe, stance="brutale", deflections=deflections, morale=True, settings=s)
        for s in (Settings(), mine)
    )
    bodies = Body(hero, hero.hp, gives_up=("scudo",)[:deflections]), Body(foe, foe.hp, morale=True)
    ends, _ = duel(*bodies, ("brutale", "semplice"), mine)
    assert (exact.win, exact.rout) == pytest.approx((ends["win"] + ends["rout"], ends["rout"]))
    assert abs(exact.win - book.win) + abs(exact.rout - book.rout) > 0.005

    tactics = Tactics(
        stance="brutale", deflecting="se si rischia di cadere" if deflections else "mai"
    )
    given = NO_DEFLECTION | {"tactics": tactics, "settings": mine}
    result = nos.simulate([hero], [foe], fights=FIGHTS, seed=1, **given)
    assert (result.win, result.rout) == (near(exact.win), near(exact.rout))
    agree_on_same_dice(alone([hero], [foe], **given), SEEDS)


@pytest.mark.parametrize("arrays", [False, True])
def test_a_blow_of_eight_fells_in_either_loop(arrays):
    mine = Settings().with_rules(wound=fell_on_eight)
    brute = replace(ORC, hp=60, weapon=nos.Weapon("mazza", "1d6"))
    exact = nos.duel_odds(ORC, brute, settings=mine).win
    simulator = Simulator(
        Encounter([ORC], [brute], morale=False, settings=mine, **NO_DEFLECTION), 1, arrays
    )
    simulator.run(FIGHTS)
    assert simulator.result().win == near(exact)
    assert exact > 0.5 > 0.1 > nos.duel_odds(ORC, brute).win


def test_an_edit_of_the_books_own_function_is_noticed(monkeypatch):
    book = nos.wound

    def edited(health, damage, settings):
        return book(health, 99 if damage >= 8 else damage, settings)

    expected = nos.duel_odds(ORC, replace(ORC, hp=12), settings=Settings().with_rules(wound=edited))
    assert expected != nos.duel_odds(ORC, replace(ORC, hp=12))
    monkeypatch.setattr("nos_rules.nos.lab.tables.wound", edited)
    assert nos.duel_odds(ORC, replace(ORC, hp=12)) == expected


def test_a_replacement_is_tried_on_every_pf_and_amount():
    def unlucky(health, damage, settings):
        return nos.wound(health, 99 if (health.hp, damage) == (13, 5) else damage, settings)

    mine, foe = Settings().with_rules(wound=unlucky), replace(ORC, hp=12)
    assert nos.duel_odds(ORC, foe, settings=mine).win < nos.duel_odds(ORC, foe).win - 0.005


def test_the_books_wound_only_subtracts():
    """The solvers try it on a sample. If this has to change, so has `Healths.subtracts`."""
    for hp, damage in product((*range(1, 100), 500, 1000), range(1, 60)):
        after = nos.health.wound(nos.Health(hp), damage)
        assert (after.hp, after.condition == "cosciente") == (hp - damage, hp > damage)


def second_wind(who, health, source, settings):
    if who.side != "avversari" and source.roll("d3", f"Riscossa di {who.name}").total == 1:
        return HealthChange(nos.Health(2), ())
    return nos.dying_minute(who, health, source, settings)


def full_night(who, health, days, source, settings):
    return HealthChange(nos.heal(who, health, days * source.roll("d4", who.name).total), ())


@pytest.mark.parametrize(
    "rules",
    [
        {"rounds_per_minute": lambda settings: 1},
        {"dying_minute": second_wind, "rounds_per_minute": lambda settings: 1},
        {"rest": full_night},
    ],
    ids=" ".join,
)
def test_the_rules_of_the_fallen_apply_to_a_delve(rules):
    mine = Settings().with_rules(**rules)
    encounters = [BRIGANDS[1:], BRIGANDS[:2]]
    agree_on_same_dice(Dungeon(HIRED, encounters, rest=2, settings=mine), range(15))
    book, changed = (
        nos.simulate_delve(
            HIRED, encounters, rest=2, delves=2000, seed=1, settings=each, **NO_DEFLECTION
        )
        for each in (Settings(), mine)
    )
    assert abs(book.win - changed.win) + abs(book.any_death[1] - changed.any_death[1]) > 0.08


def test_the_dying_follow_their_rule():
    mine = Settings().with_rules(dying_minute=second_wind)
    assert nos.survival_odds(FOE, None, settings=mine) == Fraction(1, 3)


def exploding(blow, source, maximum):
    total = 0
    while (face := source.roll("d2").total) == 2:
        total += face
    return Term("d2", total + face, "N11")


def test_a_rule_that_no_table_can_hold_is_simulated_and_refused_an_exact_answer():
    # A hit does 1 damage half the time, and otherwise 3 or more.
    mine = Settings(natural_miss=0).with_rules(damage_dice=exploding)
    ada, post = nos.Combatant("Ada", 1, 50), nos.Combatant("Palo", 3, 0)
    tactics = Tactics("il più pericoloso")
    result = nos.simulate([ada], [post], fights=600, seed=1, settings=mine, foe_tactics=tactics)
    assert (result.rounds[1], result.rounds[3]) == (near(1 / 2, 600), near(1 / 4, 600))
    for solve in nos.duel_odds, nos.best_stance:
        with pytest.raises(RulesError, match="Calcolo esatto impossibile"):
            solve(ada, post, settings=mine)


@pytest.mark.parametrize(
    "rules",
    [
        {"wound": lambda health, damage, settings: 1 / 0},
        {"roll_to_hit": lambda blow, source: True},
        {
            "roll_initiative": lambda who, source, settings: [
                source.roll("d6") for _ in iter(int, 1)
            ]
        },
    ],
    ids=" ".join,
)
@pytest.mark.parametrize(
    "solve",
    [
        nos.duel_odds,
        nos.best_stance,
        lambda a, b, settings: nos.simulate([a], [b], settings=settings),
    ],
)
def test_a_faulty_rule_is_named(solve, rules):
    with pytest.raises(RulesError, match=f"«{next(iter(rules))}»"):
        solve(HERO, FOE, settings=Settings().with_rules(**rules))
