"""The laboratory's speed beside icepool, dyce, d20 and its own first release.

Run `python -m tests.benchmarks.lab [REPEATS]` in a git checkout. Each measure is the processor time
of one call in a new interpreter, so every cache is cold; imports are left out. The runs take turns,
and the table gives the median of each. The two slowest run only in every other turn, and the
short ones that vary the most three times in each.
"""

import gc
import json
import os
import subprocess
import sys
from collections import defaultdict
from dataclasses import replace
from importlib import import_module
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from nos_rules import hell_dawn, nos
from nos_rules.nos import samples
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.simulation import Simulator

FIGHTS, ROOT = 10_000, Path(__file__).parents[2]
ORC, GOBLIN = samples.MONSTERS["Orco"], samples.MONSTERS["Goblin"]
PARTY, GOBLINS = list(samples.ADVENTURERS.values()), [GOBLIN] * 6
# Easy enough that most delves fight all five.
ROOMS = [[GOBLIN] * 4, [samples.MONSTERS["Lupo"]] * 2, [GOBLIN] * 3, [ORC], [GOBLIN] * 4]
WALL = replace(ORC, armor_class=50)
JOHN, MALCOM = hell_dawn.Character("John", dexterity=4), hell_dawn.Character("Malcom")
GUN = hell_dawn.Weapon("pistola", "arma da fuoco", repeats=True)
PEERS = "tests.benchmarks.lab_peers"  # slow to import, so only their own runs do


def duellists(hp):
    """Two that differ, so that nobody can work out one side and reuse it for the other."""
    return replace(ORC, hp=hp, skill=3), replace(ORC, hp=hp)


def nine_is_ten(health, damage, settings):
    """The duel stays about as long as the book's, but no longer has the fast path's shape."""
    return nos.wound(health, damage + (damage == 9), settings)


def our_fights(**how):
    simulator = Simulator(Encounter(PARTY, GOBLINS), 1, **how)
    simulator.run(FIGHTS)
    return simulator.result().rout, simulator.result().mean_rounds


def shots():
    """The AC of the last shot, for one to three shots at each distance up to 15 m."""
    targets = [(hell_dawn.Target(MALCOM, distance=metres),) for metres in range(1, 16)]
    hands = [(hell_dawn.Hand(GUN, pulls),) for pulls in (1, 2, 3)]
    attacks = (hell_dawn.Attack(JOHN, target, hand) for target in targets for hand in hands)
    return [hell_dawn.blows(attack)[-1].ac.total for attack in attacks]


# In the order in which they run: those that are compared are close in time.
WORK = {
    "icepool": lambda last_round: import_module(PEERS).icepool_duel(*duellists(60), last_round),
    "duel": lambda _: nos.duel_odds(*duellists(60)).win,
    "dyce": lambda last_round: import_module(PEERS).dyce_duel(*duellists(60), last_round),
    "replaced": lambda _: (
        nos.duel_odds(*duellists(60), settings=nos.Settings().with_rules(wound=nine_is_ten)).win
    ),
    "long duel": lambda _: nos.duel_odds(*duellists(200)).win,
    "stance": lambda _: nos.best_stance(*duellists(60)).win,
    "Hell Dawn duel": lambda _: hell_dawn.duel_odds(JOHN, MALCOM).win,
    "shots": lambda _: shots(),
    "plain fights": lambda _: our_fights(arrays=False),
    "fights": lambda _: our_fights(),
    "d20": lambda _: import_module(PEERS).d20_fights(PARTY, GOBLINS, FIGHTS),
    "delve": lambda _: nos.simulate_delve(PARTY, ROOMS, seed=1).reached[-1],
    "five fights": lambda _: [nos.simulate(PARTY, foes, seed=1).win for foes in ROOMS],
    "endless": lambda _: nos.simulate([*PARTY, WALL], [*GOBLINS, WALL], seed=1).stalemate,
}
# What the first release runs right after one of ours. It had no loop on NumPy.
AS_RELEASED = {name: name for name in ("duel", "long duel", "stance", "Hell Dawn duel", "shots")}
AS_RELEASED |= {"plain fights": "fights", "endless": "endless"}
SLOWEST = "d20", "released endless"
SHORTEST = "duel", "shots", "fights"
# A title, our work, what it is held against, and the least that the second should be of the first.
ROWS = (
    ("Exact duel, 60 PF each", "duel", "icepool", 1000),
    ("The same", "duel", "dyce", 8),
    ("The same", "duel", "released duel", 1),
    ("The same with `wound` replaced", "replaced", "duel", 1 / 10),
    ("Exact duel, 200 PF each", "long duel", "released long duel", 1),
    ("Best stance, 60 PF each", "stance", "released stance", 1),
    ("Hell Dawn's exact duel", "Hell Dawn duel", "released Hell Dawn duel", 1),
    ("Hell Dawn's blows, 45 attacks", "shots", "released shots", 1),
    (f"4 against 6 with morale, {FIGHTS} fights", "fights", "d20", 100),
    ("The same without NumPy", "plain fights", "d20", 10),
    ("The same without NumPy", "plain fights", "released fights", 1),
    ("A delve of five encounters", "delve", "five fights", 1 / 1.5),
    ("A fight that cannot end", "endless", "released endless", 10),
)


def rounds_needed():
    """The first round after which less than the peers' tail is left."""
    left = 1.0
    for number, chance in nos.duel_odds(*duellists(60)).rounds.items():
        if (left := left - chance) < import_module(PEERS).TAIL:
            return number
    raise AssertionError("the duel never ends")


def cold(name, last_round, folder, env):
    """The `nos_rules` in the folder comes before the installed one."""
    start = f"import sys, runpy; sys.path.append({str(ROOT)!r}); "
    start += f"runpy.run_path({__file__!r}, run_name='one')"
    command = sys.executable, "-c", start, name, str(last_round)
    return json.loads(subprocess.check_output(command, cwd=folder, env=env))


def check(got):
    for peer in "icepool", "dyce", "released duel":
        assert abs(got[peer] - got["duel"]) < 1e-9, f"{peer} disagrees: {got}"
    for same in "long duel", "stance", "Hell Dawn duel":
        assert abs(got[f"released {same}"] - got[same]) < 1e-9, f"{same} has changed: {got}"
    assert got["shots"] == got["released shots"], got
    for ours in "fights", "plain fights":
        for one, other, margin in zip(got[ours], got["d20"], (0.025, 0.12), strict=True):
            assert abs(one - other) < margin, f"d20 disagrees: {got}"
    assert got["replaced"] != got["duel"] and got["delve"] > 0.95 and got["endless"] >= 0.5, got


def main(repeats):
    last_round = rounds_needed()
    with TemporaryDirectory() as old:
        import_module("tests.benchmarks.released").unpack(old)
        # Compiled once, the imports are short. NumPy's idle threads would count as our time.
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{old}/pyc"}
        env["OPENBLAS_NUM_THREADS"] = "1"
        runs = defaultdict(list)
        for turn, work in product(range(repeats), [*WORK, *SHORTEST * 2]):
            places = [(work, work, ROOT)]
            if released := AS_RELEASED.get(work):
                places.append((f"released {released}", released, old))
            for name, call, folder in places:
                if name not in SLOWEST or not turn % 2:
                    runs[name].append(cold(call, last_round, folder, env))
    ms = {name: median(seconds for seconds, _ in each) * 1000 for name, each in runs.items()}
    check({name: each[0][1] for name, each in runs.items()})
    print("| Work | Ours | Beside | Times as fast | Target | Met |\n" + "| --- " * 6 + "|")
    for title, ours, other, target in ROWS:
        ratio, times = ms[other] / ms[ours], f"{ms[ours]:.1f} ms | {other} {ms[other]:.1f} ms"
        print(f"| {title} | {times} | {ratio:.2f} | {target:.4g} | {ratio >= target} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
elif __name__ == "one":
    import_module("numpy.random")
    if hasattr(nos, "simulate_delve"):
        import_module("nos_rules.nos.lab.simulator.array_fights")
    if sys.argv[1] in ("icepool", "dyce", "d20"):
        import_module(PEERS)
    gc.collect()  # or whoever comes first pays for what the imports left
    begun = process_time()
    answer = WORK[sys.argv[1]](int(sys.argv[2]))
    print(json.dumps([process_time() - begun, answer]))
