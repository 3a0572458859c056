"""The general path of the exact duel: both characters' points followed together, blow by blow.

It is for rules that read how the two stand, and is far slower than following each alone.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import count

from nos_rules.errors import RulesError
from nos_rules.hell_dawn.base import Condition, condition_of
from nos_rules.hell_dawn.characters import MAX_POINTS, Moment
from nos_rules.hell_dawn.settings import Settings

MAX_WORK = 5_000_000  # pairs of a state and a harm
WEIGHING_WORK = 5000  # what it costs to run the rules of one blow on every roll
NEGLIGIBLE = 1e-13
TOO_LONG = "Con queste regole il duello dura troppo, o non finisce: il calcolo esatto si ferma."

Harms = tuple[tuple[int, int, float], ...]  # Costituzione lost, Debilitanti taken, chance
IDLE: Harms = ((0, 0, 1.0),)
Points = tuple[int, int]  # Costituzione and Debilitanti
States = dict[tuple[Points, Points], float]  # whoever strikes next comes first
# Of one of the two, given whether its foe has just attacked, and the moments of both.
Strike = Callable[[int, bool, tuple[Moment, Moment]], Harms]


def follow_together(
    strike: Strike,
    constitutions: Sequence[int],
    rhythms: Sequence[Sequence[bool]],
    starter: int,
    settings: Settings,
) -> Iterator[tuple[float, float, float]]:
    """For each turn: the first character's chance of winning, of falling, and its points lost."""
    stands = cache(
        lambda left, tired: (
            condition_of(left, min(tired, MAX_POINTS), settings) is Condition.STANDING
        )
    )
    states: States = {((constitutions[starter], 0), (constitutions[1 - starter], 0)): 1.0}
    attacked, weighed, work = [False, False], set[int](), 0
    for turn in count():
        felled, dealt = [0.0, 0.0], [0.0, 0.0]
        for side in starter, 1 - starter:
            attacked[side] = rhythms[side][turn % len(rhythms[side])]
            after: States = defaultdict(float)
            for (own, (left, tired)), chance in states.items():
                moments = Moment(*own, (), turn + 1), Moment(left, tired, (), turn + 1)
                harms = strike(side, attacked[1 - side], moments) if attacked[side] else IDLE
                work += 10 + len(harms) + WEIGHING_WORK * (id(harms) not in weighed)
                weighed.add(id(harms))
                if work > MAX_WORK:
                    raise RulesError(TOO_LONG)
                for damage, more, its in harms:
                    hurt = max(0, left - damage), tired + more
                    dealt[side] += (left - hurt[0]) * chance * its
                    if stands(*hurt):
                        after[hurt, own] += chance * its
                    else:
                        felled[side] += chance * its
            states = {pair: chance for pair, chance in after.items() if chance > NEGLIGIBLE / 1000}
        yield felled[0], felled[1], dealt[1]
        if sum(states.values()) < NEGLIGIBLE:
            return
