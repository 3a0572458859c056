"""The exact duel, against a brute force that knows the rules only from their statement."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import product

import pytest

from nos_rules import RulesError, hell_dawn
from nos_rules.explain import Basis
from nos_rules.hell_dawn import (
    Character,
    DamageRoll,
    Harm,
    HitRoll,
    Kind,
    Settings,
    Weapon,
    compare,
    duel_odds,
    roll_damage,
    roll_to_hit,
    shot_ac,
    sweep,
)
from nos_rules.hell_dawn.blow import attack_ac
from nos_rules.hell_dawn.duel import HANDLES
from nos_rules.settings import AttackKind
from tests.rules.hell_dawn.scene import DART, SWORD

PLAIN = AttackKind("semplice")


def damages(attacker, foe, settings, kind=PLAIN, exposed=0):
    weapon = attacker.weapons[0] if attacker.weapons else Weapon("pugno")
    faces = weapon.strength if weapon.kind is Kind.FIREARM else attacker.strength
    lead = max(attacker.dexterity + weapon.bonus + kind.to_hit, 1) - max(foe.dexterity + exposed, 1)
    odds = Counter()
    for die, roll in product(range(1, settings.hit_die + 1), range(1, faces + 1)):
        damage = max(roll + weapon.base_damage + kind.damage - foe.protection, 0)
        odds[damage * (die + lead >= settings.hit_threshold)] += 1 / settings.hit_die / faces
    return odds


def fires(who, turn):
    """A gun of n rounds fires in n turns, and is reloaded in the next. Turns count from 0."""
    rounds = who.weapons[0].capacity if who.weapons else None
    return turn >= 0 and (not rounds or turn % (rounds + 1) < rounds)


def brute_force(pair, settings, kinds=(PLAIN, PLAIN), damages=damages, now=None):
    """Both fighters' points, followed together blow by blow. `now` adds to the roll to hit."""
    dice = list(product(*(range(1, each.dexterity + 1) for each in pair)))
    gaps = [a + pair[0].initiative - b - pair[1].initiative for a, b in dice]
    first = sum(gap > 0 for gap in gaps) / sum(gap != 0 for gap in gaps)
    wins, turns, lost = [0, 0], Counter(), 0
    for starter, weight in ((0, first), (1, 1 - first)):
        states, blow = {tuple((each.constitution, 0) for each in pair): weight}, 0
        while sum(states.values()) > 1e-14:
            side, after = (starter + blow) % 2, Counter()
            exposed = kinds[1 - side].defense * fires(pair[1 - side], (blow - 1) // 2)
            odds = {}
            for own in {state[side][0] for state in states}:
                bonus = now(pair[side], own, blow // 2 + 1) if now else 0
                kind = replace(kinds[side], to_hit=kinds[side].to_hit + bonus)
                struck = damages(pair[side], pair[1 - side], settings, kind, exposed)
                odds[own] = struck if fires(pair[side], blow // 2) else {0: 1}
            ways = (
                (each, way) for each in states.items() for way in odds[each[0][side][0]].items()
            )
            for (state, chance), (damage, its) in ways:
                left, tired = state[1 - side]
                lost += side * min(damage, left) * chance * its
                foe = left - damage, tired + damage // settings.damage_per_debilitating
                if foe[0] <= 0 or foe[1] >= foe[0]:
                    wins[side] += chance * its
                    turns[blow // 2 + 1] += chance * its
                else:
                    after[(state[0], foe) if side == 0 else (foe, state[1])] += chance * its
            states, blow = after, blow + 1
    return wins, turns, lost


A = Character("A", dexterity=4, strength=2, constitution=7, weapons=(SWORD,))
B = Character("B", dexterity=2, strength=4, constitution=9, protection=3)
GUNMAN = replace(B, initiative=1, weapons=(Weapon("pistola", Kind.FIREARM, bonus=2, strength=6),))
DERRINGER = replace(GUNMAN, weapons=(replace(GUNMAN.weapons[0], capacity=2),))


@pytest.mark.parametrize(
    ("pair", "settings"),
    [
        ((A, B), Settings()),
        ((GUNMAN, A), Settings()),
        ((DERRINGER, A), Settings()),
        ((A, GUNMAN), Settings(hit_die=6, hit_threshold=3, damage_per_debilitating=1)),
        ((replace(A, constitution=1), replace(B, constitution=1)), Settings()),
        ((A, replace(B, protection=4)), Settings()),  # only one can be hurt
    ],
)
def test_the_duel_agrees_with_brute_force(pair, settings):
    odds, (wins, turns, lost) = duel_odds(*pair, settings), brute_force(pair, settings)
    assert [odds.win, odds.loss] == pytest.approx(wins, abs=1e-9)
    assert odds.mean_turns == pytest.approx(sum(n * p for n, p in turns.items()), abs=1e-9)
    for turn in {*turns, *odds.turns}:
        assert odds.turns.get(turn, 0) == pytest.approx(turns[turn], abs=1e-9)
    assert odds.constitution_lost == pytest.approx(lost, abs=1e-9)
    assert odds.stalemate == 0
    assert odds.longer < 1e-9


def test_those_who_cannot_hurt_each_other_are_in_a_stated_stalemate():
    odds = duel_odds(replace(A, protection=9), replace(B, protection=9))
    assert (odds.win, odds.loss, odds.stalemate, odds.mean_turns) == (0, 0, 1, None)
    assert (odds.to_frame().empty, odds.longer) == (True, 1)


def test_a_duel_too_long_to_list_still_has_exact_odds():
    slow = Character("A", strength=1, constitution=100)
    odds = duel_odds(slow, slow, Settings(hit_die=100, hit_threshold=100))
    assert odds.win == pytest.approx(0.5, abs=1e-9)
    assert odds.longer == pytest.approx(1)
    assert odds.mean_turns > 9000


def test_the_odds_say_what_they_rest_on_and_make_a_frame():
    odds = duel_odds(A, B)
    assert Basis.STAND_IN in {ruling.basis for ruling in odds.rulings}
    assert odds.to_frame()["finisce entro"].iloc[-1] == pytest.approx(1)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"constitution": 101}, "da 1 a 100"),
        ({"weapons": (DART,)}, "veleni"),
        ({"weapons": (replace(DERRINGER.weapons[0], spare=4),)}, "scorta"),
    ],
)
def test_what_is_not_a_plain_duel_is_refused(change, reason):
    with pytest.raises(RulesError, match=reason):
        duel_odds(A, replace(B, **change))


def test_blows_that_always_wound_leave_it_to_initiative():
    sure = Character("A", strength=1, constitution=2)
    odds = duel_odds(sure, sure, Settings(hit_threshold=1))
    assert (odds.win, odds.turns, odds.mean_turns) == (0.5, {1: 0, 2: 1}, 2)


@pytest.mark.parametrize("pair", [(A, B), (A, DERRINGER)])
def test_added_kinds_of_attack_agree_with_brute_force(pair):
    mine = Settings().with_attack("furioso", to_hit=2, damage=1, defense=-3)
    mine = mine.with_attack("cauto", to_hit=-1, defense=2)
    odds = duel_odds(*pair, mine, attack_kind="furioso", foe_attack_kind="cauto")
    wins, turns, lost = brute_force(pair, mine, mine.attack_kinds)
    mean = sum(n * p for n, p in turns.items())
    found = odds.win, odds.mean_turns, odds.constitution_lost
    assert found == pytest.approx((wins[0], mean, lost), abs=1e-9)


def twice(blow, source, settings):
    first = roll_to_hit(blow, source, settings)
    return first if first.hit else roll_to_hit(blow, source, settings)


def second_chance(*args):
    """Who misses tries again. The armour of these duellists never stops a whole blow."""
    once = damages(*args)
    return {damage: chance * (once[0] + bool(damage)) for damage, chance in once.items()}


def doubled(blow, source, settings):
    rolled = roll_damage(blow, source, settings)
    return DamageRoll(
        Harm(2 * rolled.harm.constitution, rolled.harm.constitution), rolled.explanation
    )


def steady(*args, **kwargs):
    return shot_ac(*args, **kwargs).plus("mano ferma", 3)


def by_steady_gunman(attacker, *rest):
    gun = replace(GUNMAN.weapons[0], bonus=5)
    return damages(replace(attacker, weapons=(gun,)) if attacker.name == "B" else attacker, *rest)


@pytest.mark.parametrize(
    ("rules", "by_hand"),
    [
        ({"roll_to_hit": twice}, second_chance),
        ({"roll_damage": doubled}, lambda *args: {2 * d: p for d, p in damages(*args).items()}),
        ({"shot_ac": steady}, by_steady_gunman),
    ],
)
def test_a_replaced_rule_moves_the_duel_as_brute_force_says(rules, by_hand):
    pair = A, replace(GUNMAN, protection=0)
    found = compare(*pair, Settings().with_rules(**rules))
    for measures, odds in ((found.book, damages), (found.mine, by_hand)):
        wins, turns, lost = brute_force(pair, Settings(), damages=odds)
        expected = wins[0], sum(n * p for n, p in turns.items()), lost
        assert (measures.win, measures.rounds, measures.hp_lost) == pytest.approx(expected)
    assert abs(found.win) > 0.01


def test_a_duel_that_a_replaced_rule_makes_endless_is_refused():
    undying = Settings().with_rules(condition=lambda left, tired, settings: "in piedi")
    frail = Character("A", strength=1, constitution=1)
    with pytest.raises(RulesError, match="non finisce"):
        duel_odds(frail, frail, undying)


def test_a_replacement_that_breaks_is_named():
    broken = Settings().with_rules(roll_to_hit=lambda blow, source, settings: HitRoll(True, "sì"))
    with pytest.raises(RulesError, match="«roll_to_hit»"):
        duel_odds(A, B, broken)


def test_a_sweep_varies_a_setting_or_either_sheet():
    for name, value, pair, settings in [
        ("hit_threshold", 9, (A, B), Settings(hit_threshold=9)),
        ("strength", 5, (replace(A, strength=5), B), Settings()),
        ("foe_protection", 1, (A, replace(B, protection=1)), Settings()),
    ]:
        table = sweep(A, B, name, [value]).to_frame()
        assert table["vittoria"][value] == pytest.approx(brute_force(pair, settings)[0][0])
    with pytest.raises(RulesError, match="Forse intendevi «dexterity»"):
        sweep(A, B, "dexterty", [1])


def hurt_aim_worse(attack, hand, pull, target, settings):
    ac = attack_ac(attack, hand, pull, target, settings)
    who = attack.attacker
    return ac.plus("ferite", -2) if who.current_constitution * 2 <= who.constitution else ac


def opening_blow(attack, hand, pull, target, settings):
    ac = attack_ac(attack, hand, pull, target, settings)
    return ac.plus("slancio", 3) if attack.attacker.round == 1 else ac


def hurt_roll_worse(blow, source, settings):
    who = blow.attacker_sheet
    ac = blow.ac.plus("ferite", -2 * (who.current_constitution * 2 <= who.constitution))
    return hell_dawn.roll_to_hit(replace(blow, ac=ac), source, settings)


def when_hurt(who, left, turn):
    return -2 * (left * 2 <= who.constitution)


@pytest.mark.parametrize(
    ("rule", "to_hit"),
    [
        ({"attack_ac": hurt_aim_worse}, when_hurt),
        ({"roll_to_hit": hurt_roll_worse}, when_hurt),
        ({"attack_ac": opening_blow}, lambda who, left, turn: 3 * (turn == 1)),
    ],
)
def test_a_rule_sees_the_duel_as_it_is(rule, to_hit):
    pair, settings = (A, DERRINGER), Settings().with_rules(**rule)
    odds, (wins, turns, lost) = duel_odds(*pair, settings), brute_force(pair, settings, now=to_hit)
    assert [odds.win, odds.loss, odds.constitution_lost] == pytest.approx([*wins, lost], abs=1e-9)
    assert odds.mean_turns == pytest.approx(sum(n * p for n, p in turns.items()), abs=1e-9)
    assert abs(odds.win - duel_odds(*pair).win) > 1e-4


def test_a_field_or_a_condition_that_the_duel_has_not_heard_of_is_refused():
    @dataclass(frozen=True)
    class Warded(Character):
        ward: int = 0

    with pytest.raises(RulesError, match=r"non sa tenere conto di .*«ward»"):
        duel_odds(A, Warded("B", ward=2))
    with pytest.raises(RulesError, match="non sa tenere conto di «stordito»"):
        duel_odds(A, B, Settings().with_condition("stordito", to_hit=-2))


def test_an_added_action_is_refused():
    class Taunt(hell_dawn.Action):
        key, label = "provoca", "provoca"

        def perform(self, turn):
            turn.hurt(1)

    with pytest.raises(RulesError, match="non sa tenere conto di «provoca»"):
        duel_odds(A, B, Settings().with_action(Taunt))


def test_the_duel_handles_every_rule_that_can_be_replaced():
    assert {f"rule.{name}" for name in Settings.replaceable()} <= HANDLES
