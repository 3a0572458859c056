"""The laboratory's speed beside icepool, dyce, d20 and its own last release.

Run `python -m tests.benchmarks.lab [REPEATS]` in a git checkout. Each measure is the processor time
of one call in a new interpreter, so every cache is cold; imports are left out. The runs take turns,
and the table gives the median of each. The slowest run only in every other turn, and the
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
from pkgutil import walk_packages
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from nos_rules import RulesError, hell_dawn, nos
from nos_rules.explain import Term
from nos_rules.nos import attack, bestiary, samples
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.simulation import Simulator

FIGHTS, PLAYED, ROOT = 10_000, 300, Path(__file__).parents[2]
ORC, GOBLIN = samples.MONSTERS["Orco"], samples.MONSTERS["Goblin"]
PARTY, GOBLINS = list(samples.ADVENTURERS.values()), [GOBLIN] * 6
# Easy enough that most delves fight all five.
ROOMS = [[GOBLIN] * 4, [samples.MONSTERS["Lupo"]] * 2, [GOBLIN] * 3, [ORC], [GOBLIN] * 4]
WALL = replace(ORC, armor_class=50)
JOHN, MALCOM = hell_dawn.Character("John", dexterity=4), hell_dawn.Character("Malcom")
GUN = hell_dawn.Weapon("pistola", "arma da fuoco", repeats=True)
NEVER = nos.Tactics(deflecting="mai")  # as the last release did by default
PEERS = "tests.benchmarks.lab_peers"  # slow to import, so only their own runs do


def duellists(hp):
    """Two that differ, so that nobody can work out one side and reuse it for the other."""
    return replace(ORC, hp=hp, skill=3), replace(ORC, hp=hp)


def nine_is_ten(health, damage, settings):
    """The duel stays about as long as the book's, but no longer has the fast path's shape."""
    return nos.wound(health, damage + (damage == 9), settings)


def wound_penalty(blow):
    wounded = blow.attacker.current_hp * 2 <= blow.attacker.hp
    return (*attack.attack_modifiers(blow), Term("ferite", -2 * wounded, "N10"))


def with_shove():
    """Made here, since the last release has no actions."""

    class Shove(nos.Action):
        key, label = "spingere", "spinge"

        def preferred(self, turn):
            return turn.round == 1 and turn.actor.strength > turn.target.strength

        def perform(self, turn):
            if turn.roll("1d20") > 10:
                turn.inflict("sbilanciato")

    return nos.Settings().with_condition("sbilanciato", defense=-2).with_action(Shove)


def hardest(solve):
    """The longest that Ada takes against one creature: ours, and some made to be slow."""
    creatures = {**samples.MONSTERS, **bestiary.classics()}
    ghoul, longest = creatures["Ghoul"], 0.0
    made = [replace(ghoul, routines=(ghoul.attacks[-1:] * n,)) for n in (3, 8)]
    for foe in *creatures.values(), *made, replace(made[1], hp=40, regeneration=1):
        begun = process_time()
        try:
            solve(PARTY[0], foe)
        except RulesError:
            assert solve is nos.best_stance or foe.hp == 40, f"{foe.name} has no exact duel"
        longest = max(longest, process_time() - begun)
    return {"seconds": longest}


def our_fights(arrays=True, fights=FIGHTS, **how):
    simulator = Simulator(Encounter(PARTY, GOBLINS, **how), 1, arrays)
    simulator.run(fights)
    return simulator.result().rout, simulator.result().mean_rounds


def endless():
    """With the last release's tactics and round, so that the fights are as long as its own."""
    same = {"tactics": NEVER, "settings": nos.Settings(round_seconds=10)}
    return nos.simulate([*PARTY, WALL], [*GOBLINS, WALL], seed=1, **same).stalemate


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
    "hardest duel": lambda _: hardest(nos.duel_odds),
    "hardest stance": lambda _: hardest(nos.best_stance),
    "long duel": lambda _: nos.duel_odds(*duellists(200)).win,
    "stance": lambda _: nos.best_stance(*duellists(60)).win,
    "Hell Dawn duel": lambda _: hell_dawn.duel_odds(JOHN, MALCOM).win,
    "shots": lambda _: shots(),
    "plain fights": lambda _: our_fights(arrays=False),
    "fights": lambda _: our_fights(),
    "wounded": lambda _: our_fights(
        settings=nos.Settings().with_rules(attack_modifiers=wound_penalty)
    ),
    "plain wounded": lambda _: our_fights(
        arrays=False, settings=nos.Settings().with_rules(attack_modifiers=wound_penalty)
    ),
    "never deflecting": lambda _: our_fights(tactics=NEVER),
    "plain never deflecting": lambda _: our_fights(arrays=False, tactics=NEVER),
    "shoving": lambda _: our_fights(fights=PLAYED, settings=with_shove(), tactics=NEVER),
    "played": lambda _: [len(nos.play_fight(PARTY, GOBLINS, seed=n).events) for n in range(PLAYED)],
    "d20": lambda _: import_module(PEERS).d20_fights(PARTY, GOBLINS, FIGHTS),
    "delve": lambda _: nos.simulate_delve(PARTY, ROOMS, seed=1).reached[-1],
    "delve never deflecting": lambda _: nos.simulate_delve(
        PARTY, ROOMS, seed=1, tactics=NEVER
    ).reached[-1],
    "five fights": lambda _: [nos.simulate(PARTY, foes, seed=1).win for foes in ROOMS],
    "endless": lambda _: endless(),
}
# What the last release runs right after ours.
AS_RELEASED = "duel", "long duel", "stance", "Hell Dawn duel", "shots", "played"
AS_RELEASED += "never deflecting", "plain never deflecting", "delve never deflecting", "endless"
SLOWEST = "d20", "hardest duel", "hardest stance"
SHORTEST = "duel", "Hell Dawn duel", "shots", "never deflecting"
NO_SLOWER = 1 / 1.1
# A title, our work, what it is held against, and the least that the second should be of the first.
# With None there is no aim: the last release does less.
ROWS = (
    ("Exact duel, 60 PF each", "duel", "icepool", 1),
    ("The same", "duel", "dyce", 8),
    ("The same", "duel", "released duel", NO_SLOWER),
    ("The same with `wound` replaced", "replaced", "duel", 1 / 10),
    ("The slowest duel of Ada's", "hardest duel", "icepool", 1),
    ("Her slowest stance map, or its refusal", "hardest stance", "icepool", 1 / 3),
    ("Exact duel, 200 PF each", "long duel", "released long duel", NO_SLOWER),
    ("Best stance, 60 PF each", "stance", "released stance", NO_SLOWER),
    ("Hell Dawn's exact duel", "Hell Dawn duel", "released Hell Dawn duel", NO_SLOWER),
    ("Hell Dawn's blows, 45 attacks", "shots", "released shots", NO_SLOWER),
    (f"4 against 6 with morale, {FIGHTS} fights", "never deflecting", "d20", 100),
    ("The same", "never deflecting", "released never deflecting", NO_SLOWER),
    ("The same, with only ours deflecting", "fights", "released never deflecting", None),
    ("Without NumPy", "plain never deflecting", "d20", 10),
    ("The same", "plain never deflecting", "released plain never deflecting", NO_SLOWER),
    ("With only ours deflecting", "plain fights", "released plain never deflecting", None),
    ("With a penalty for the wounded", "wounded", "fights", 1 / 5),
    ("The same without NumPy", "plain wounded", "plain fights", 1 / 5),
    (f"`play_fight`, {PLAYED} fights", "played", "released played", NO_SLOWER),
    ("As many in the simulator, with an added action", "shoving", "released played", 5),
    ("A delve of five", "delve never deflecting", "released delve never deflecting", NO_SLOWER),
    ("With only ours deflecting", "delve", "released delve never deflecting", None),
    ("The same", "delve", "five fights", 1 / 1.5),
    ("A fight that cannot end", "endless", "released endless", NO_SLOWER),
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
    for one, other, margin in zip(got["never deflecting"], got["d20"], (0.025, 0.12), strict=True):
        assert abs(one - other) < margin, f"d20 disagrees: {got}"
    for fast, plain in ("fights", "plain fights"), ("wounded", "plain wounded"):
        assert abs(got[fast][1] - got[plain][1]) < 0.12, f"the two loops disagree: {got}"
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
            if work in AS_RELEASED:
                places.append((f"released {work}", work, old))
            for name, call, folder in places:
                if name not in SLOWEST or not turn % 2:
                    runs[name].append(cold(call, last_round, folder, env))
    ms = {name: median(seconds for seconds, _ in each) * 1000 for name, each in runs.items()}
    check({name: each[0][1] for name, each in runs.items()})
    print("| Work | Ours | Beside | Times as fast | Target | Met |\n" + "| --- " * 6 + "|")
    for title, ours, other, target in ROWS:
        ratio, times = ms[other] / ms[ours], f"{ms[ours]:.1f} ms | {other} {ms[other]:.1f} ms"
        aim = f"{target:.3g} | {ratio >= target}" if target else " | "
        print(f"| {title} | {times} | {ratio:.2f} | {aim} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5)
elif __name__ == "one":
    import_module("numpy.random")
    import_module("icepool")
    for module in walk_packages(nos.__path__, "nos_rules.nos."):
        import_module(module.name)
    for game in nos, hell_dawn:
        for name in game.__all__:
            getattr(game, name)
    if sys.argv[1] in ("icepool", "dyce", "d20"):
        import_module(PEERS)
    gc.collect()  # or whoever comes first pays for what the imports left
    begun = process_time()
    answer = WORK[sys.argv[1]](int(sys.argv[2]))
    seconds = answer["seconds"] if isinstance(answer, dict) else process_time() - begun
    print(json.dumps([seconds, answer]))
