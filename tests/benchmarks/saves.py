"""What saving costs in a real NOS fight, and how that grows: `python -m tests.benchmarks.saves`."""

import os
import tempfile
import tracemalloc
from dataclasses import replace
from statistics import median
from time import perf_counter

from nos_rules import dice, nos
from nos_rules.nos.fight import SAVES, Fight, Options, Plan, commands, step
from nos_rules.nos.fight.state import Topic
from nos_rules.saves import History
from nos_widgets.saves import Session

SIZES = (20, 20), (20, 200), (200, 20)  # combatants, rounds
TIMED_STEPS = 40


def fight_steps(combatants, rounds):
    """Every step of a fight between orcs too tough to fall."""
    orc = replace(nos.samples.MONSTERS["Orco"], hp=1000, temperament="coraggioso")
    fight, source = Fight(options=Options(distances=False, deflection=False)), dice.Seeded(1)
    opening = [commands.Join(orc.copies(combatants // 2), side) for side in nos.Side]
    opening.append(commands.Begin())
    while opening or fight.clock.rounds < rounds:
        fight, told = step(fight, opening.pop(0) if opening else answer(fight), source)
        yield fight, told


def answer(fight):
    """Each creature is declared for by hand, which makes the most steps."""
    if fight.question.topic != Topic.PLAN:
        return commands.Proceed()
    who = fight[fight.question.who]
    facing = fight.fighters[-1 - fight.fighters.index(who)]
    return commands.Declare(who.name, Plan(target=facing.name))


def timed(action, *arguments):
    start = perf_counter()
    action(*arguments)
    return (perf_counter() - start) * 1000


def measure(combatants, rounds):
    steps = list(fight_steps(combatants, rounds))
    session = Session(SAVES, Fight)
    session.history = History.start(Fight())
    for each in steps[:-TIMED_STEPS]:
        session.history = session.history.then(*each)
    saving = median(timed(session.apply, each) for each in steps[-TIMED_STEPS:])
    data = session.file_text().encode()
    resuming = timed(Session, SAVES, Fight)
    tracemalloc.start()
    loaded = SAVES.read(data)
    memory = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert loaded == session.history
    return len(steps), saving, resuming, len(data) / 1e6, memory / 1e6


def main():
    print(
        "combatants rounds"
        + "".join(
            f"{name:>17}" for name in ("steps", "save ms", "resume ms", "file MB", "memory MB")
        )
    )
    first = None
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["NOS_DATA_DIR"] = folder
            figures = measure(*size)
        first = first or figures
        cells = (f"{new:.2f} (×{new / old:.1f})" for new, old in zip(figures, first, strict=True))
        print(f"{size[0]:>10} {size[1]:>6}" + "".join(f"{cell:>17}" for cell in cells))


if __name__ == "__main__":
    main()
