"""The fight as a script, a bot or an automatic player drives it."""

import random
from dataclasses import replace
from fractions import Fraction

import pytest

from nos_rules import RulesError, dice
from nos_rules import hell_dawn as hd
from nos_rules.hell_dawn import EventKind, Fight, Settings, rolls, samples
from nos_rules.hell_dawn import commands as c
from tests.rules.hell_dawn.scene import (
    ANN,
    BOB,
    CY,
    DART,
    GUN,
    attack,
    begun,
    due,
    health,
    rolled,
    waiting,
)


def test_a_seeded_fight_repeats_and_the_automatic_player_is_its_first_choice():
    sides = [samples.JOHN], [samples.MALCOM]
    fight = Fight.start(*sides, seed=3)
    while not fight.over:
        fight = fight.do(fight.choices()[0])
    assert fight == hd.play_fight(*sides, seed=3)
    assert fight.winner == next(each.side for each in fight.fighters if each.stands)
    table = fight.to_frame()
    assert (len(table), table["tipo"].iloc[-1]) == (len(fight.events), EventKind.FALL)


def test_the_automatic_player_spares_its_own_side():
    frail = [replace(each, constitution=5) for each in (ANN, BOB, CY)]
    events = hd.play_fight(frail[:2], frail[2:], seed=1).events
    attacks = {(each.who, each.target) for each in events if each.kind is EventKind.ATTACK}
    assert attacks
    assert all("Cy" in pair for pair in attacks)


def test_a_fight_that_cannot_end_is_refused(monkeypatch):
    monkeypatch.setattr("nos_rules.hell_dawn.fight.public.MAX_PLAYED_ROUNDS", 5)
    with pytest.raises(RulesError, match="non finisce"):
        hd.play_fight([replace(CY, protection=9)], [replace(BOB, protection=9)], seed=1)


def correction(fight, chance):
    name = chance.choice(fight.fighters).name
    effects = [c.EndEffect(each) for each in fight.state.effects[-1:]]
    points = chance.randint(0, 9), chance.randint(0, 3)
    changes = c.MoveUp(name), c.GiveTurn(name), c.RollInitiative(), c.SetVisibility("penombra")
    return chance.choice([c.Correct(name, *points), *changes, *effects])


@pytest.mark.parametrize("seed", range(4))
def test_random_play_never_sticks_and_survives_saving_undo_and_redo(seed):
    chance, mine = random.Random(seed), Settings(reload_turns=2).with_attack("furioso", defense=-2)
    ann = replace(ANN, constitution=9, weapons=(DART, replace(GUN, capacity=2, spare=3)))
    sides = [ann], [replace(each, constitution=9) for each in (BOB, CY)]
    fight = Fight.start(*sides, seed=seed, settings=mine)
    for _ in range(150):
        if fight.over:
            fight = Fight.start(*sides, seed=seed, settings=mine)
        before, offered = fight, fight.choices()
        if chance.random() < 0.1:
            try:
                fight = fight.do(correction(fight, chance))
            except RulesError:
                continue
        else:
            rolls_first = isinstance(offered[0], c.Roll) and chance.random() < 0.8
            fight = fight.do(offered[0] if rolls_first else chance.choice(offered))
        assert fight.over or fight.choices()
        assert all(
            fight[fight.state.holder(f.name) or f.name].stands for f in fight.fighters if f.stands
        )
        assert Fight.open(fight.save()) == fight
        if fight is not before:
            assert (fight.undo().state, fight.undo().redo()) == (before.state, fight)
        fight = fight.without_past() if fight.step_number > 8 else fight


def test_new_labels_and_a_changed_rule_leave_what_was_recorded(monkeypatch):
    fight = rolled(begun().do(c.Strike(attack(DART))), "4")  # just enough to hit
    half = rolled(fight, "2 1")  # and the first of the poison's two dice

    def reworded(call, who, faces, purpose):
        vars(call).update(who=who, faces=faces, purpose=purpose[::-1])

    monkeypatch.setattr(rolls.Call, "__init__", reworded)
    harder = [
        each.save().replace(b'"soglia_per_colpire":7', b'"soglia_per_colpire":50')
        for each in (fight, half)
    ]
    hit, dose = map(Fight.open, harder)
    assert (hit.settings.hit_threshold, hit.events, dose.events) == (50, fight.events, half.events)
    assert health(rolled(hit, "2"), "Bob") == (28, 1)
    assert health(rolled(dose, "6"), "Bob") == (22, 1)


def exact_win(fight):
    """Brute force through the fight itself, for duellists whom any hit fells."""

    def spread(fight, turn):
        if fight.over or fight.round > turn:
            return {fight.winner: Fraction(1)}
        if not fight.question.calls:
            return spread(fight.do(fight.choices()[0]), turn)
        faces, ends = int(fight.question.dice[2:]), {}
        for face in range(1, faces + 1):
            for end, chance in spread(fight.do(c.Roll(face)), turn).items():
                ends[end] = ends.get(end, 0) + chance / faces
        return ends

    once = spread(fight, 1)
    return once["compagnia"] / (1 - once.get(None, 0))


def coin_too(blow, source, settings):
    rolled = hd.roll_to_hit(blow, source, settings)
    return replace(rolled, hit=rolled.hit and source.roll("1d2", "moneta").total == 2)


def glancing(blow, source, settings):
    return replace(
        hd.roll_damage(blow, source, settings), harm=hd.Harm(source.roll("2d2").total - 2)
    )


def blinded(*args, **kwargs):
    return hd.shot_ac(*args, **kwargs).plus("fumo", -1)


@pytest.mark.parametrize(
    ("rules", "win"),
    [  # A hits on 2 faces of 3, and so does B; A always begins
        ({}, Fraction(3, 4)),
        ({"roll_to_hit": coin_too}, Fraction(3, 5)),
        ({"roll_damage": glancing}, Fraction(2, 3)),
        ({"shot_ac": blinded}, Fraction(3, 7)),
    ],
)
def test_a_replaced_rule_moves_the_played_fight_and_the_exact_odds_together(rules, win):
    b = hd.Character("B", strength=1, constitution=1)
    a = replace(b, name="A", initiative=9, weapons=(hd.Weapon("x", "arma da fuoco", strength=1),))
    mine = Settings(hit_die=3, hit_threshold=2).with_rules(**rules)
    assert exact_win(rolled(Fight.start([a], [b], settings=mine), "1 1")) == win
    assert hd.duel_odds(a, b, mine).win == pytest.approx(win)


def test_a_fight_runs_every_replaced_rule():
    called = set()

    def spy(name, book):
        return lambda *args, **kwargs: called.add(name) or book(*args, **kwargs)

    offered = Settings.replaceable()
    fight = begun(
        settings=Settings().with_rules(**{name: spy(name, f) for name, f in offered.items()})
    )
    for command, faces in [
        (c.RollInitiative(), "5 1"),
        (c.Strike(attack(GUN, DART, stun=True, target={"unaware": True})), "5 1  1  12 1  4 1"),
        (c.Strike(attack(by=BOB, at=ANN, manoeuvre="aggancio")), "12"),
        (c.Pass(), ""),
        (c.Pin(), "1 1"),
    ]:
        fight = rolled(fight.do(command), faces)
    assert called == set(offered)


def test_a_save_names_its_replaced_rules_and_opens_without_them():
    mine = Settings().with_rules(roll_to_hit=coin_too)
    fight = rolled(begun(settings=mine).do(c.Strike(attack())), "12")
    assert due(fight) == [("Ann", "1d2")]
    assert Fight.open(fight.save(), mine) == fight
    assert "roll_to_hit" in Fight.open(fight.save()).notice


def test_rolls_that_are_due_together_are_answered_in_any_order():
    fight = waiting(ANN, BOB)
    fight = fight.do(c.Roll(2, call=fight.question.calls[1]))
    assert due(fight) == [("Ann", "1d5")]
    assert fight.do(c.Roll(), source=dice.Typed("1")).actor.name == "Bob"
