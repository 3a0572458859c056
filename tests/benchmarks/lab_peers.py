"""The laboratory's work, done with other libraries as their users would write it."""

import random
from collections import defaultdict

import d20
import icepool
from dyce import H

from nos_rules import nos

TAIL = 1e-10  # the peers may leave out more of a duel's tail than we do (1e-12)


def bonus(who):
    """What a melee or ranged attack adds to its d20."""
    weapon, scores = who.wielded, (who.strength, who.dexterity)
    return who.skill + nos.modifier(max(scores) if weapon.light else scores[weapon.ranged])


def faces(who):
    return int(who.weapon.damage.partition("d")[2])


def damage(attacker, target, natural, rolled):
    if natural == 1 or natural + bonus(attacker) < target.armor_class:
        return 0
    die = faces(attacker) if natural == 20 else rolled
    return max(0, die + nos.modifier(attacker.strength) - target.resistance)


def chance_to_win(mine, theirs, first):
    """From each side's chance to fell the other in each round, and the hero's to act first."""
    win, alive = 0.0, 1.0
    for fells, falls in zip(mine, theirs, strict=False):
        alive -= falls
        win += fells * (alive + falls * first)
    return win


def icepool_duel(hero, foe, last_round):
    """`time_to_sum` must be told where to stop: the caller finds the least that is enough."""

    def times(attacker, target):
        blow = icepool.map(
            lambda natural, rolled: damage(attacker, target, natural, rolled),
            icepool.d20,
            icepool.d(faces(attacker)),
        )
        time = blow.time_to_sum(target.hp, max_time=last_round, dnf=last_round + 1)
        return [float(time.probability(number)) for number in range(1, last_round + 1)]

    first = float((icepool.d12 > icepool.d12).probability(True))
    return chance_to_win(times(hero, foe), times(foe, hero), first)


def dyce_duel(hero, foe, last_round):
    """Add a round's damage to a histogram, and take out the fallen to keep it small."""

    def times(attacker, target):
        ways = defaultdict(int)
        for natural in H(20):
            for rolled in H(faces(attacker)):
                ways[damage(attacker, target, natural, rolled)] += 1
        blow, taken, standing, chances = H(ways), H({0: 1}), 1.0, []
        for _ in range(last_round):
            after = taken + blow
            taken = H({total: count for total, count in after.items() if total < target.hp})
            chances.append(standing * (1 - taken.total / after.total))
            standing -= chances[-1]
        return chances

    first = H(12).gt(H(12))
    return chance_to_win(times(hero, foe), times(foe, hero), first[True] / first.total)


class _Creature:
    def __init__(self, who, side):
        self.who, self.side, self.hp, self.up = who, side, who.hp, True
        self.attack = f"1d20{bonus(who):+d}"
        self.bonus, self.strength = bonus(who), nos.modifier(who.strength)
        self.initiative = f"1d12{nos.modifier(who.dexterity) + who.weapon.initiative:+d}"


def d20_fights(party, foes, fights):
    """The simulator's loop with `d20` for its dice; spared the dying and the tallies.

    Returns the share of fights in which a foe gives up, and the mean number of rounds.
    """
    random.seed(1)
    sides = [[_Creature(who, n) for who in side] for n, side in enumerate((party, foes))]
    played = [_d20_fight(sides) for _ in range(fights)]
    return tuple(sum(each) / fights for each in zip(*played, strict=True))


def _d20_fight(sides):
    instants = defaultdict(list)
    for each in sides[0] + sides[1]:
        each.hp, each.up = each.who.hp, True
        instants[d20.roll(each.initiative).total].append(each)
    order = [instants[total] for total in sorted(instants, reverse=True)]
    standing, rounds, tested, routed = sides, 0, False, False
    while all(standing):
        rounds, declared = rounds + 1, standing
        for instant in order:
            hits = [_d20_attack(f, random.choice(declared[1 - f.side])) for f in instant if f.up]
            if not any(hits):
                continue
            for each in standing[0] + standing[1]:
                each.up = each.hp > 0
            standing = [[each for each in side if each.up] for side in standing]
            if all(standing) and not tested and len(standing[1]) * 2 <= len(sides[1]):
                tested, before = True, len(standing[1])
                for each in standing[1]:
                    each.up = d20.roll("1d12").total <= 7
                standing[1] = [each for each in standing[1] if each.up]
                routed = len(standing[1]) < before
            if not all(standing):
                break
    return routed, rounds


def _d20_attack(attacker, target):
    """True if the target is now out of PF."""
    if not target.up:
        return False
    total = d20.roll(attacker.attack).total
    natural = total - attacker.bonus
    if natural == 1 or total < target.who.armor_class:
        return False
    die = faces(attacker.who) if natural == 20 else d20.roll(attacker.who.weapon.damage).total
    target.hp -= max(0, die + attacker.strength - target.who.resistance)
    return target.hp <= 0
