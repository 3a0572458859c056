"""The laboratory's speed beside icepool, dyce and d20: `python -m tests.benchmarks.lab`.

Each measure is the processor time of one call in a new interpreter, so every cache is cold;
imports are left out. The runs take turns, and the table gives the median of each.
"""

import json
import subprocess
import sys
from dataclasses import replace
from statistics import median
from time import process_time

from nos_rules import nos
from nos_rules.nos import samples
from tests.benchmarks import lab_peers as peers

REPEATS, FIGHTS = 5, 10_000
ORC = samples.MONSTERS["Orco"]
PARTY, GOBLINS = list(samples.ADVENTURERS.values()), [samples.MONSTERS["Goblin"]] * 6


def duellists(hp):
    """Two that differ, so that nobody can work out one side and reuse it for the other."""
    return replace(ORC, hp=hp, skill=3), replace(ORC, hp=hp)


def our_fights():
    result = nos.simulate(PARTY, GOBLINS, fights=FIGHTS, seed=1)
    return result.rout, result.mean_rounds


WORK = {
    "duel": lambda _: nos.duel_odds(*duellists(60)).win,
    "icepool": lambda last_round: peers.icepool_duel(*duellists(60), last_round),
    "dyce": lambda last_round: peers.dyce_duel(*duellists(60), last_round),
    "long duel": lambda _: nos.duel_odds(*duellists(200)).win,
    "stance": lambda _: nos.best_stance(*duellists(60)).win,
    "fights": lambda _: our_fights(),
    "d20": lambda _: peers.d20_fights(PARTY, GOBLINS, FIGHTS),
}


def rounds_needed():
    """The first round after which less than the peers' tail is left."""
    left = 1.0
    for number, chance in nos.duel_odds(*duellists(60)).rounds.items():
        if (left := left - chance) < peers.TAIL:
            return number
    raise AssertionError("the duel never ends")


def cold(name, last_round):
    command = sys.executable, "-m", "tests.benchmarks.lab", name, str(last_round)
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def main():
    last_round = rounds_needed()
    runs = [{name: cold(name, last_round) for name in WORK} for _ in range(REPEATS)]
    ms = {name: median(run[name][0] for run in runs) * 1000 for name in WORK}
    got = {name: result for name, (_, result) in runs[0].items()}
    for peer in "icepool", "dyce":
        assert abs(got[peer] - got["duel"]) < 1e-9, f"{peer} disagrees: {got}"
    for ours, theirs, margin in zip(got["fights"], got["d20"], (0.025, 0.12), strict=True):
        assert abs(ours - theirs) < margin, f"d20 disagrees: {got}"

    print("| Work | Ours | Peer | Ratio | Target | Met |\n" + "| --- " * 6 + "|")
    for title, ours, peer, times in (
        ("Exact duel, 60 PF each", "duel", "icepool", 200),
        ("Exact duel, 60 PF each", "duel", "dyce", 8),
        (f"4 against 6 with morale, {FIGHTS} fights", "fights", "d20", 10),
    ):
        ratio = ms[peer] / ms[ours]
        beside = f"{peer} {ms[peer]:.0f} ms | {ratio:.1f}×"
        print(f"| {title} | {ms[ours]:.1f} ms | {beside} | {times}× | {ratio >= times} |")
    for title, ours, limit in (
        ("Exact duel, 200 PF each", "long duel", 50),
        ("Best stance, 60 PF each", "stance", 100),
    ):
        print(f"| {title} | {ms[ours]:.1f} ms | | | under {limit} ms | {ms[ours] < limit} |")


if __name__ == "__main__":
    if len(sys.argv) == 1:
        main()
    else:
        start = process_time()
        answer = WORK[sys.argv[1]](int(sys.argv[2]))
        print(json.dumps([process_time() - start, answer]))
