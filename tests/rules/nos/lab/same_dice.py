"""The simulator and the public `Fight`, made to roll the very same dice."""

from collections import Counter
from dataclasses import replace
from random import Random
from unittest.mock import patch

from nos_rules import dice, nos
from nos_rules.nos.fight import Standing, commands
from nos_rules.nos.lab.delve import Delver, Dungeon
from nos_rules.nos.lab.simulator import draws, loadout, runs
from nos_rules.nos.lab.simulator.sample import start_fight


class DiceByPurpose:
    """The nth roll for a purpose is always the same, in whatever order the purposes come up.

    Among equal targets the first is taken. A d8, which is what weapons roll here, goes with the d20
    before it: the simulator rolls the damage of a blow that is then deflected, and the table not.
    """

    def __init__(self, seed):
        self.seed, self.counts, self.last_d20 = seed, Counter(), None

    def roll(self, expression, reason=""):
        parsed = dice.parse(expression)
        if reason.startswith("Bersaglio"):
            return parsed.rolled([1])
        reason = reason.partition(", giorno")[0]  # the simulator rests a period at a time
        purpose = (self.last_d20, reason) if parsed.faces == (8,) else reason
        self.counts[purpose] += 1
        key = purpose, self.counts[purpose]
        self.last_d20 = key if 20 in parsed.faces else self.last_d20
        random = Random(repr((self.seed, key)))
        return parsed.rolled([random.randint(1, faces) for faces in parsed.faces])


class Luck:
    def __init__(self, seed):
        self.source, self.random = DiceByPurpose(seed), float


def simulated(dungeon, seed):
    """One delve by the plain loop, with no table: each rule is run, on `DiceByPurpose`."""
    with (
        patch.object(loadout, "Luck", Luck),
        patch.object(loadout, "nameless", lambda who: who),
        patch.object(draws, "MAX_BRANCHES", 0),
        patch.multiple(runs, PLAIN_FIGHTERS=1, PLAYED_FIGHTERS=1),
    ):
        delver = Delver(dungeon, seed)
        delver.run(1)
    fights = [each for each in delver.result().fights if each]
    return [
        {
            "won": bool(each.win),
            "lost": bool(each.loss),
            "rounds": each.mean_rounds,
            "rout": bool(each.rout),
            **{f.name: (f.hp_left, f.dies, f.flees, f.gear_lost) for f in each.fates},
        }
        for each in fights
    ]


def items(who):
    return sum(not each.magic for each in (who.helm, who.shield, who.weapon, *who.spares) if each)


def to_the_end(encounter, source):
    """An encounter through the public `Fight`, bandages included."""
    fight = start_fight(encounter, source)
    while not fight.over:
        fight = fight.do(commands.Proceed(), source=source)
    ended = fight
    # With nobody left standing the simulator counts the fallen as dead, and so does `played`.
    dying = any(f.health.condition == "moribondo" for f in fight.fighters if f.side == "compagnia")
    if dying and fight.survivors(standing=True):
        fight = fight.do(commands.FirstAid(), source=source)
    return ended, fight


def played(dungeon, source):
    """The same delve at the table, in the words of `simulated`."""
    party, told = list(dungeon.party), []
    tactics = dict(
        zip((who.name for who in party), dungeon.fights[0].tactics_of("compagnia"), strict=True)
    )
    for stage, next_rest in zip(dungeon.fights, [*dungeon.rests[1:], 0], strict=True):
        mine = [tactics[who.name] for who in party]
        ended, fight = to_the_end(replace(stage, party=party, tactics=mine), source)
        fates = dict.fromkeys(tactics, (0, 0, 0, 0))
        for who in party:
            now = fight[who.name]
            dies = now.dead or not (now.conscious or ended.survivors(standing=True))
            fled = now.standing == Standing.FLED
            fates[who.name] = (
                now.health.hp * now.fighting,
                dies,
                fled,
                items(who) - items(now.sheet),
            )
        rout = any(f.standing == Standing.FLED for f in fight.fighters if f.side == "avversari")
        # Not `winner`, which is nobody if a replaced rule revives a loser as the last round ends.
        won, lost = ended.winner == "compagnia", bool(ended.survivors("avversari", standing=True))
        told.append({"won": won, "lost": lost, "rounds": ended.round, "rout": rout, **fates})
        if not won:
            break
        party = (
            fight.do(commands.Rest(next_rest), source=source) if next_rest else fight
        ).survivors()
    return told


def agree_on_same_dice(dungeon, seeds):
    """Returns what happened, so that a test can check that it was varied enough."""
    outcomes = [simulated(dungeon, seed) for seed in seeds]
    for seed, outcome in zip(seeds, outcomes, strict=True):
        assert outcome == played(dungeon, DiceByPurpose(seed)), seed
    return outcomes


def alone(party, foes, surprised=None, **options):
    return Dungeon(party, [nos.Stage(foes, surprised=surprised)], **options)
