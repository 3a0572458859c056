"""A replaced rule sees the fight as it is, and the same on every path."""

from dataclasses import replace
from math import sqrt

import pytest

from nos_rules import RulesError, nos
from nos_rules.explain import Term
from nos_rules.nos import Combatant, Settings, Tactics, attack, checks, morale
from nos_rules.nos.lab.delve import Dungeon
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.simulation import Simulator
from nos_rules.nos.lab.simulator.plain_fights import PlainFights
from nos_rules.nos.lab.simulator.runs import PILOT
from nos_rules.nos.lab.tables import initiative_odds
from tests.rules.nos.lab.brute import Body, best_play, duel
from tests.rules.nos.lab.same_dice import agree_on_same_dice, alone
from tests.rules.nos.lab.scenes import (
    BRIGANDS,
    GEARED,
    HIRED,
    MONSTERS,
    QUICK_DEATH,
    WILY,
    natural,
    sheet,
)

NEVER = Tactics(deflecting="mai")
ADA, ORC = sheet("Ada", 9, "1d8-3", strength=14, current_hp=4), sheet("Orco", 8)


def wounded(who):
    return who.current_hp * 2 <= who.hp


def to_hit(bonus):
    def modifiers(blow):
        return (*attack.attack_modifiers(blow), Term("nostra", bonus(blow), "N10"))

    return {"attack_modifiers": modifiers}


def finishing(blow, source, maximum):
    more = 3 * (wounded(blow.attacker) and blow.target.current_hp < 4)  # seldom reads the target
    return attack.roll_damage(blow, source, maximum).plus("colpo di grazia", more)


PENALTY = to_hit(lambda blow: -6 * wounded(blow.attacker))
BY_PF = {"penalty": PENALTY, "both": {"roll_damage": finishing}}


def near(chance, runs):
    return pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / runs))


def fought(hero, foe, settings, fights, arrays=True):
    encounter = Encounter([hero], [foe], NEVER, NEVER, morale=False, settings=settings)
    simulator = Simulator(encounter, 1, arrays)
    simulator.run(fights)
    return simulator.result()


@pytest.mark.parametrize("rules", BY_PF.values(), ids=list(BY_PF))
def test_with_a_rule_on_the_pf_every_path_agrees_with_brute_force(rules, monkeypatch):
    mine = Settings().with_rules(**rules)
    ends, _ = duel(Body(ADA, 4), Body(ORC, 8), ("semplice", "semplice"), mine)
    exact = nos.duel_odds(ADA, ORC, settings=mine)
    assert (exact.win, exact.draw) == pytest.approx((ends["win"], ends["draw"]), abs=1e-9)
    assert abs(exact.win - nos.duel_odds(ADA, ORC).win) > 0.012
    assert fought(ADA, ORC, mine, 5000, arrays=False).win == near(exact.win, 5000)
    agree_on_same_dice(alone(GEARED, BRIGANDS, settings=mine, **WILY), range(6))

    sizes, plain = [], PlainFights.run
    monkeypatch.setattr(PlainFights, "run", lambda f, p: sizes.append(len(p[0])) or plain(f, p))
    assert fought(ADA, ORC, mine, 30_000).win == near(exact.win, 30_000)
    assert sum(sizes) == PILOT or not pytest.importorskip("numpy")


def test_so_does_the_stance_map():
    mine, pair = (
        Settings().with_rules(**PENALTY),
        (replace(ADA, hp=6, current_hp=None), replace(ORC, hp=4)),
    )
    expected = best_play(*pair, "semplice", {"insieme": 1}, mine)
    best = nos.best_stance(*pair, order="insieme", settings=mine)
    assert best.win == pytest.approx(expected, abs=1e-9)


def test_a_rule_sees_the_conditions():
    mine = Settings().with_rules(**to_hit(lambda blow: -20 * ("gelo" in blow.attacker.conditions)))
    chill, numbing = (replace(ORC, weapon=natural("gelo", rounds="2", attack=n)) for n in (0, -20))
    exact = nos.duel_odds(ADA, chill, settings=mine).win
    assert exact == pytest.approx(nos.duel_odds(ADA, numbing).win)
    assert fought(ADA, chill, mine, 3000).win == near(exact, 3000)
    agree_on_same_dice(alone([ADA], [chill], settings=mine), range(5))


def test_a_rule_sees_the_round_and_the_exact_duel_refuses_it():
    # Nobody can hit before round 12, which is after the first look for a stalemate.
    mine = Settings(natural_miss=0).with_rules(**to_hit(lambda blow: 50 * (blow.round >= 12)))
    ada, post = Combatant("Ada", 5, 50), Combatant("Palo", 1, 30)
    assert fought(ada, post, mine, 700).rounds == {12: 1}
    with pytest.raises(RulesError, match="numero del round"):
        nos.duel_odds(ada, post, settings=mine)


def slow_when_hurt(who, source, settings):
    return nos.roll_initiative(who, source, settings).plus("ferite", -9 * wounded(who))


def saves_by_pf(who, *given, **more):
    check = checks.roll_save(who, *given, **more)
    return replace(check, success=who.current_hp % 2 == 1)


def stays_by_pf(who, source, commander, settings):
    check = morale.roll_morale(who, source, commander, settings)
    return replace(check, success=who.current_hp % 2 == 1)


def due_when_disarmed(who, plight, settings):
    return (morale.Trigger.HALF_HP,) * (who.role != "PG" and who.weapon is None)


@pytest.mark.parametrize(
    ("rules", "foes"),
    [
        ({"roll_initiative": slow_when_hurt}, BRIGANDS),
        ({"roll_save": saves_by_pf}, MONSTERS[0].copies(3)),
        ({"roll_morale": stays_by_pf}, BRIGANDS),
        ({"morale_triggers": due_when_disarmed}, BRIGANDS),
    ],
    ids=lambda each: next(iter(each)) if isinstance(each, dict) else "",
)
def test_the_other_rules_see_what_the_table_shows_them(rules, foes):
    book = replace(QUICK_DEATH, initiative_every_round=True)
    mine, theirs = (
        agree_on_same_dice(Dungeon(HIRED, [foes], settings=each), range(8))
        for each in (book.with_rules(**rules), book)
    )
    assert mine != theirs


def test_an_initiative_that_reads_the_pf_is_exact_only_if_it_is_rolled_once():
    hero, mine = ADA, Settings().with_rules(roll_initiative=slow_when_hurt)
    slowed = replace(hero, weapon=replace(hero.weapon, initiative=-9))
    assert nos.duel_odds(hero, ORC, settings=mine) == nos.duel_odds(slowed, ORC)
    with pytest.raises(RulesError, match="iniziativa"):
        nos.duel_odds(hero, ORC, settings=replace(mine, initiative_every_round=True))


def test_outside_a_fight_a_rule_sees_the_pf_too():
    mine = Settings().with_rules(roll_initiative=slow_when_hurt, roll_save=saves_by_pf)
    assert initiative_odds(ORC, mine) == initiative_odds(ORC, Settings())
    # The dying have 0 PF, whatever their sheet says; and on an even number this save fails.
    tough = replace(ORC, hp=9, constitution=18)
    assert nos.survival_odds(tough, 1, settings=mine) == 0 < nos.survival_odds(tough, 1)
