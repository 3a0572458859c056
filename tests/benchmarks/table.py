"""One step at the table, saving and redrawing included, as a fight grows tenfold.

Run it with `python -m tests.benchmarks.table`.
"""

import gc
import os
import tempfile
import time
import tracemalloc
from statistics import median, quantiles

from nos_rules import dice
from nos_rules.nos import Combatant, Side, Weapon
from nos_rules.nos.fight import SAVES, Fight, Options, Plan, step
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.state import Topic
from nos_rules.saves import History
from nos_widgets.nos.table import GameTable

CASES = (20, 20), (200, 20), (20, 200)
UNDONE_STEPS = 30


def next_command(fight):
    """The party declares one by one and the foes in one go; every roll is a step of its own."""
    if fight.question.topic != Topic.PLAN:
        return c.Roll()
    who = fight.question.who
    if fight[who].side == Side.FOES:
        return c.DeclareAll(Side.FOES)
    return c.Declare(who, Plan(target=who.replace("Eroe", "Orco")))


def played_until(combatants, rounds, source):
    """A history of that many rounds, among creatures too tough to fall."""
    fight = Fight(options=Options(deflection=False, real_dice=tuple(Side)))
    history = History.start(fight)
    for name, side in (("Eroe", Side.PARTY), ("Orco", Side.FOES)):
        sheet = Combatant(name, 1000, 12, weapon=Weapon("pugnale", "1d3"))
        joining = c.Join(sheet.copies(combatants // 2), side)
        history = history.then(*step(history.state, joining, source))
    history = history.then(*step(history.state, c.Begin(), source))
    while history.state.round < rounds:
        history = history.then(*step(history.state, next_command(history.state), source))
    return history


def timed(work, *arguments):
    """The milliseconds that some work takes."""
    start = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - start) * 1000


def traced(work):
    """The megabytes that the work's result keeps, and the most that it used on the way."""
    gc.collect()
    tracemalloc.start()
    result = work()
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return result, kept / 1e6, peak / 1e6


def measure(combatants, rounds):
    source = dice.Seeded(1)
    history, kept, _ = traced(lambda: played_until(combatants, rounds, source))
    data = SAVES.write(history).encode("utf-8")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NOS_DATA_DIR"] = folder
        table = GameTable(source)
        session, times = table.desk.session, []
        opening = timed(session.upload, data)
        while table.fight.round == rounds:
            times.append(timed(table.desk.do, next_command(table.fight)))
            assert session.saved
        undoing = [timed(session.undo) for _ in range(UNDONE_STEPS)]
        _, _, peak = traced(lambda: table.desk.do(next_command(table.fight)))
    return {
        "steps so far": history.at,
        "step, median (ms)": median(times),
        "step, 95th percentile (ms)": quantiles(times, n=20)[-1],
        "step, slowest (ms)": max(times),
        "undo, median (ms)": median(undoing),
        "step, peak memory (MB)": peak,
        "whole history (MB)": kept,
        "saved file (MB)": len(data) / 1e6,
        "opening the file (ms)": opening,
    }


def main():
    base, *larger = (measure(*case) for case in CASES)
    print(f"{'combatants, round':28}" + "".join(f"{f'{n}, {r}':>20}" for n, r in CASES))
    for name, value in base.items():
        others = (f"{each[name]:.2f} (×{each[name] / value:.1f})" for each in larger)
        print(f"{name:28}{value:20.2f}" + "".join(f"{cell:>20}" for cell in others))


if __name__ == "__main__":
    main()
