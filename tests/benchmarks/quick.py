"""Unlogged fights against the last release: `python -m tests.benchmarks.quick`.

The two trees take turns, and each figure is the median ratio of their processor times for a round
fought: a shove makes a fight longer.
"""

import subprocess
import sys
import tempfile
from statistics import median

from tests.benchmarks.released import RELEASED, unpack

SIDES = """
import time
from nos_rules import dice, nos
party = list(nos.samples.ADVENTURERS.values())
foes = [nos.samples.MONSTERS["Capo goblin"], *nos.samples.MONSTERS["Goblin"].copies(5)]
"""
LOGGED = """
def rounds(seed):
    return nos.play_fight(party, foes, seed=seed, deflection=True).fight.round
"""
UNLOGGED = """
from nos_rules.nos.fight.quick import QuickFights
from tests.rules.nos.fight.shove import ROUGH
options = nos.commands.Options(distances=False, automatic=tuple(nos.Side))
quick = QuickFights(nos.Fight.start(party, foes, settings={}, options=options, begin=False))
def rounds(seed):
    return quick.play(dice.Seeded(seed)).round
for seed in range(1000, 1200):
    rounds(seed)
"""
TIMED = """
start = time.process_time()
fought = sum(map(rounds, range(100)))
print((time.process_time() - start) / fought)
"""
CASES = {
    "play_fight": LOGGED,
    "no log, the book's rules": UNLOGGED.format("nos.Settings()"),
    "no log, with a shove": UNLOGGED.format("ROUGH"),
}


def timed(play, folder=None):
    return float(subprocess.check_output([sys.executable, "-c", SIDES + play + TIMED], cwd=folder))


def main(runs=3):
    ratios = {name: [] for name in CASES}
    with tempfile.TemporaryDirectory() as released:
        unpack(released)
        for _ in range(runs):
            before = timed(LOGGED, released)
            for name, play in CASES.items():
                ratios[name].append(before / timed(play))
    for name, each in ratios.items():
        print(f"{name}: {median(each):.2f} times as fast as play_fight at {RELEASED}")


if __name__ == "__main__":
    main()
