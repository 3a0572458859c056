"""A duel by brute force: every state of both fighters, blow by blow, on the rules themselves."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

from nos_rules import dice, nos
from nos_rules.nos.actions import Choice, armor_class_now
from nos_rules.nos.deflection import without
from nos_rules.nos.morale import Plight, morale_triggers

INSTANTS = {"prima": ((0,), (1,)), "insieme": ((0, 1),), "dopo": ((1,), (0,))}
SWORD = nos.Weapon("spada", "1d8")
ORC = nos.Combatant("Orco", 20, 14, strength=14, skill=2, resistance=1, weapon=SWORD)


@dataclass(frozen=True)
class Body:
    who: nos.Combatant
    hp: int
    wait: int = 0
    gives_up: tuple[str, ...] = ()
    always: bool = False
    morale: bool = False


@cache
def orders(hero, foe, settings):
    def order(source):
        mine, theirs = (nos.roll_initiative(who, source, settings).total for who in (hero, foe))
        return "prima" if mine > theirs else "dopo" if mine < theirs else "insieme"

    return {name: float(chance) for name, chance in dice.outcomes(order).items()}


@cache
def attack(who, stance, target, its_stance, turn_reached, settings):
    now = armor_class_now(
        target, Choice.MOVE_AND_ACT, its_stance, turn_reached=turn_reached, settings=settings
    )
    made = nos.Attack(who, target, stance, guard=now.total - target.armor_class, settings=settings)

    def landed(source):
        result = nos.roll_attack(made, source)
        return result.hit, result.damage

    return {outcome: float(chance) for outcome, chance in dice.outcomes(landed).items()}


def struck(body, odds):
    worst = max(damage for _, damage in odds)
    deflects = body.gives_up and worst and (body.always or body.hp <= worst)
    after = defaultdict(float)
    for (hit, damage), chance in odds.items():
        if hit and deflects:
            bared = without(body.who, body.gives_up[0])
            after[replace(body, who=bared, gives_up=body.gives_up[1:])] += chance
        else:
            after[replace(body, hp=max(0, body.hp - damage))] += chance
    return after.items()


def stays(before, after, settings):
    if not after.morale:
        return 1.0
    old, new = (len(morale_triggers(each.who, Plight(hp=each.hp))) for each in (before, after))
    return (nos.morale_score(after.who, None, settings).total / 12) ** (new - old)


@cache
def play_round(bodies, stances, order, settings):
    """Where a round leads: to an ending's name, or to the two bodies."""
    acts = [not body.wait for body in bodies]
    guards = [stance if acts[n] else "semplice" for n, stance in enumerate(stances)]
    ends, going, reached = defaultdict(float), {bodies: 1.0}, set()
    for instant in INSTANTS[order]:
        reached |= set(instant)
        later = defaultdict(float)
        for pair, chance in going.items():
            lots = [[(body, 1.0)] for body in pair]
            for n in (n for n in instant if acts[n]):
                who, target = pair[n].who, pair[1 - n]
                odds = attack(
                    who, stances[n], target.who, guards[1 - n], 1 - n in reached, settings
                )
                lots[1 - n] = struck(target, odds)
            for (hero, p), (foe, q) in product(*lots):
                if not (hero.hp and foe.hp):
                    ends["win" if hero.hp else "loss" if foe.hp else "draw"] += chance * p * q
                    continue
                holds = stays(pair[1], foe, settings)
                ends["rout"] += chance * p * q * (1 - holds)
                later[hero, foe] += chance * p * q * holds
        going = later
    for pair, chance in going.items():
        waits = (body.wait - 1 if body.wait else body.who.wielded.reload for body in pair)
        ends[tuple(replace(b, wait=wait) for b, wait in zip(pair, waits, strict=True))] += chance
    return dict(ends)


def duel(hero, foe, stances, settings, most_rounds=400):
    """The chance of each ending, and of each length."""
    rolled = orders(hero.who, foe.who, settings)
    groups = (
        [(1.0, rolled)]
        if settings.initiative_every_round
        else [(chance, {order: 1.0}) for order, chance in rolled.items()]
    )
    ends, lengths = defaultdict(float), defaultdict(float)
    for weight, group in groups:
        going = {(hero, foe): weight}
        for number in range(1, most_rounds):
            later = defaultdict(float)
            for (pair, chance), (order, share) in product(going.items(), group.items()):
                for outcome, p in play_round(pair, stances, order, settings).items():
                    if isinstance(outcome, str):
                        ends[outcome] += chance * share * p
                        lengths[number] += chance * share * p
                    else:
                        later[outcome] += chance * share * p
            going = {pair: chance for pair, chance in later.items() if chance > 1e-15}
        ends["stalemate"] += sum(going.values())
    return ends, lengths


def best_play(hero, foe, foe_stance, group, settings, policy=None):
    """The best chance of winning by value iteration; or that of `policy(bodies, order)`."""

    @cache
    def moves(pair, order):
        stances = [policy(pair, order)] if policy else list(nos.Stance)
        return [play_round(pair, (s, foe_stance), order, settings) for s in stances]

    start = Body(hero, hero.hp), Body(foe, foe.hp)
    places, pairs = {"win": 0, "loss": 1, "draw": 1, "rout": 1, start: 2}, [start]
    graph = []
    for pair in pairs:
        for outcome in (each for o in group for move in moves(pair, o) for each in move):
            if outcome not in places:
                places[outcome] = len(pairs) + 2
                pairs.append(outcome)
        graph.append(
            [
                (share, [[(places[o], p) for o, p in move.items()] for move in moves(pair, order)])
                for order, share in group.items()
            ]
        )
    values, change = [1.0, 0.0] + [0.0] * len(pairs), 1.0
    while change > 1e-13:
        new = [
            sum(s * max(sum(p * values[n] for n, p in move) for move in each) for s, each in turns)
            for turns in graph
        ]
        change = max(a - b for a, b in zip(new, values[2:], strict=True))
        values[2:] = new
    return values[2]
