"""A fight as it grows tenfold: a step, the same step at the table, an undo, and opening its file.

Run it in a checkout with `python -m tests.benchmarks.table`; `--rounds 4` makes it short. Opening,
and `nos.play_fight`, are also timed on the same fights with the code of the last release.
"""

import argparse
import gc
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from operator import truediv
from statistics import median, quantiles

from nos_rules import dice
from nos_rules.nos import Combatant, Side, Weapon
from nos_rules.nos.fight import Fight, Options, Plan, Topic
from nos_rules.nos.fight import commands as c
from nos_widgets.nos.table import GameTable
from nos_widgets.nos.table.drawing import LOG_LINES
from tests.benchmarks.released import RELEASED, unpack
from tests.widgets.store.tabs import new_device

UNDONE_STEPS = 30
TABLE_STEPS = 60
PLAYED = (1, 1, 40), (4, 6, 20), (30, 30, 2)  # the two sides, and how many fights
# Run in a copy of that commit, whose own benchmark plays the same fight.
OPEN_AS_RELEASED = """
import ast, sys
from pathlib import Path
tree = ast.parse(Path("tests/benchmarks/table.py").read_text())
tree.body = [node for node in tree.body if "nos_widgets" not in getattr(node, "module", "")][:-1]
exec(compile(tree, "table.py", "exec"))
time.perf_counter = time.process_time
data = played_until(*map(int, sys.argv[1:]), dice.Seeded(1)).save()
print(min(timed(Fight.open, data) for _ in range(3)))
"""
# Run in either copy: for each line of `PLAYED` that it is sent, the milliseconds of a fight.
PLAY = """
import sys, time
from nos_rules import nos
ada = nos.Combatant("Ada", 20, 14, strength=14, skill=2, weapon=nos.Weapon("spada", "1d8"))
orc = nos.Combatant("Orco", 14, 13, resistance=1, weapon=nos.Weapon("ascia", "1d8"))
for line in sys.stdin:
    ours, theirs, fights = map(int, line.split())
    party, foes, start = ada.copies(ours), orc.copies(theirs), time.process_time()
    for seed in range(fights):
        nos.play_fight(party, foes, seed=seed)
    print((time.process_time() - start) * 1000 / fights, flush=True)
"""


def next_command(fight):
    """The party declares one by one and the foes in one go; every roll is a step of its own."""
    if fight.question.topic != Topic.PLAN:
        return c.Roll()
    who = fight.question.who
    if fight[who].side == Side.FOES:
        return c.DeclareAll(Side.FOES)
    return c.Declare(who, Plan(target=who.replace("Eroe", "Orco")))


def played_until(combatants, rounds, source):
    """A fight of that many rounds, among creatures too tough to fall."""
    sheets = (
        Combatant(name, 1000, 12, weapon=Weapon("pugnale", "1d3")) for name in ("Eroe", "Orco")
    )
    options = Options(deflection=False, real_dice=tuple(Side))
    fight = Fight.start(*(each.copies(combatants // 2) for each in sheets), options=options)
    while fight.round < rounds:
        fight = fight.do(next_command(fight), source=source)
    return fight


def timed(work, *arguments):
    """The milliseconds of processor time that some work takes."""
    start = time.process_time()
    work(*arguments)
    return (time.process_time() - start) * 1000


def kept(work):
    """The megabytes that the work's result keeps."""
    gc.collect()
    tracemalloc.start()
    result = work()
    gc.collect()
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del result
    return size / 1e6


def with_and_without_history(fight):
    """The median time of a round's steps, taken in turns by the fight and by one with no past."""
    fights, times, number = [fight, fight.without_past()], ([], []), fight.round
    sources = dice.Seeded(2), dice.Seeded(2)
    while fights[0].round == number:
        for at, each in enumerate(fights):
            command, start = next_command(each), time.process_time()
            fights[at] = each.do(command, source=sources[at])
            times[at].append((time.process_time() - start) * 1000)
    return map(median, times)


def at_two_tables(fight):
    """The times of the same steps, saved and redrawn, at a table with the fight's past and without.

    They are taken in turns, once both logs on screen are full.
    """
    fights = [fight, fight.without_past()]
    while len(fights[1].events) < LOG_LINES:
        seed = fights[1].step_number
        fights = [each.do(next_command(each), source=dice.Seeded(seed)) for each in fights]
    sessions, times = [], ([], [])
    for each in fights:
        new_device()  # or else both tables would show one fight
        sessions.append(GameTable(dice.Seeded(2)).session)
        sessions[-1].upload(each.save())
    for _ in range(TABLE_STEPS):
        for session, taken in zip(sessions, times, strict=True):
            taken.append(timed(session.do, next_command(session.fight)))
    assert all(each.saved for each in sessions)
    return sessions[0], *times


def measure(combatants, rounds, released):
    fight = played_until(combatants, rounds, dice.Seeded(1))
    data, (step, first_steps) = fight.save(), with_and_without_history(fight)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NOS_DATA_DIR"] = f"{folder}/dati"
        session, at_table, without_past = at_two_tables(fight)
        undoing = [timed(session.undo) for _ in range(UNDONE_STEPS)]
    command = [sys.executable, "-c", OPEN_AS_RELEASED, str(combatants), str(rounds)]
    before = float(subprocess.check_output(command, cwd=released))
    opening = min(timed(Fight.open, data) for _ in range(3))
    return {
        "steps so far": fight.step_number,
        "Fight.do, median (ms)": step,
        "with / without history": step / first_steps,
        "table step, median (ms)": median(at_table),
        "the same, without history": median(without_past),
        "table with / without": median(map(truediv, at_table, without_past)),
        "table step, 95th pct (ms)": quantiles(at_table, n=20)[-1],
        "table undo, median (ms)": median(undoing),
        "opened fight (MB)": kept(lambda: Fight.open(data)),
        "saved file (MB)": len(data) / 1e6,
        "opening (ms)": opening,
        f"opening at {RELEASED} (ms)": before,
        "opening, now / then": opening / before,
    }


def compare_play(released):
    """`nos.play_fight` now and in the last release, each in its own process, taken in turns."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    start = partial(subprocess.Popen, [sys.executable, "-c", PLAY], **pipes)

    def ask(process, case):
        print(*case, file=process.stdin, flush=True)
        return float(process.stdout.readline())

    with start() as now, start(cwd=released) as then:
        for case in PLAYED:
            new, old = zip(*((ask(now, case), ask(then, case)) for _ in range(9)), strict=True)
            print(
                f"play_fight, {case[0]} against {case[1]}: {median(new):.1f} ms, at {RELEASED} "
                f"{median(old):.1f} ms; now / then {median(map(truediv, new, old)):.2f}"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20)
    rounds = parser.parse_args().rounds
    cases = (20, rounds), (200, rounds), (20, 10 * rounds)
    with tempfile.TemporaryDirectory() as released:
        unpack(released)
        compare_play(released)
        base, *larger = [measure(*case, released) for case in cases]
    print(f"{'combatants, round':28}" + "".join(f"{f'{n}, {r}':>20}" for n, r in cases))
    for name, value in base.items():
        others = (f"{each[name]:.2f} (×{each[name] / value:.1f})" for each in larger)
        print(f"{name:28}{value:20.2f}" + "".join(f"{cell:>20}" for cell in others))


if __name__ == "__main__":
    main()
