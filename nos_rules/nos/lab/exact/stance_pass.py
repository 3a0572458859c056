"""The backward pass behind the best stance.

PF never rise, so one pass from the lowest pair of PF upwards is enough. Only a round in which
nobody is hurt leads back to the same pair, and that loop is solved on the spot.
"""

from collections import deque
from operator import mul
from typing import NamedTuple

from nos_rules.handling import named
from nos_rules.nos.lab import handled

HANDLES = handled.THROUGH_RULES | named(Weapon="reload")
BETTER = 1 + 1e-13  # by less than this it is rounding, and the plainer stance keeps its place


# For each PF, from 1: the chance of losing 1 of them, 2, and so on. To fall is to lose them all.
Losses = tuple[tuple[float, ...], ...]


class Option(NamedTuple):
    """One way to spend a round."""

    stance: str
    dealt: Losses
    taken: Losses
    first: bool


Turn = tuple[float, tuple[Option, ...]]  # an order's chance, and the options in that order
Cycle = tuple[tuple[Turn, ...], ...]  # each round's turns, until the reloading repeats itself
StanceMap = tuple[tuple[str, ...], ...]  # [own PF - 1][foe's PF - 1]
_Wins = deque[float]  # the chances of winning at lower and lower PF


class _Line:
    """An option, followed along one row of the map: the hero's PF fixed, the foe's rising."""

    __slots__ = ("deals", "gains", "hurt", "idle", "option", "row", "stance", "takes", "unhurt")

    def __init__(self, option: Option) -> None:
        self.option, self.stance = option, option.stance
        self.deals = [(losses, 1 - sum(losses)) for losses in option.dealt]  # with a miss's chance
        self.takes, self.unhurt = option.taken[0], 1.0
        self.idle = 0.0  # the chance that nobody is hurt
        self.gains = 0.0  # the chance that somebody is hurt, and the hero goes on to win
        self.hurt = 0.0  # the chance that the hero is hurt and goes on to win, if the foe is not
        self.row: _Wins = deque()  # for each lower PF of the foe, with the foe's blow to come

    def begin(self, hp: int) -> None:
        """Start a row. Felling the foe wins, if the hero is first or outlives the foe's blow."""
        self.takes = self.option.taken[hp - 1]
        self.unhurt = 1 - sum(self.takes)
        self.row = deque([1.0 if self.option.first else 1 - sum(self.takes[hp - 1 :])])


_Turns = list[tuple[float, list[_Line]]]


def solve(cycle: Cycle, start: tuple[int, int]) -> tuple[float, list[StanceMap]]:
    """The chance of winning from a pair of PF, and a map for each turn of the first round."""
    hp, foe_hp = len(cycle[0][0][1][0].taken), len(cycle[0][0][1][0].dealt)
    rounds = [[(p, list(map(_Line, options))) for p, options in turns] for turns in cycle]
    follow = _plain_row if len(rounds) == len(rounds[0]) == 1 else _row
    # For each PF of the foe and each round, by the hero's PF.
    columns: list[list[_Wins]] = [[deque() for _ in rounds] for _ in range(foe_hp)]
    rows = []
    for own in range(1, hp + 1):
        for line in (line for turns in rounds for _, lines in turns for line in lines):
            line.begin(own)
        rows.append(follow(rounds, columns))
    return columns[start[1] - 1][0][-start[0]], list(zip(*rows, strict=True))


def _plain_row(rounds: list[_Turns], columns: list[list[_Wins]]) -> list[tuple[str, ...]]:
    """When all rounds are alike, an option is simply repeated until somebody is hurt."""
    lines, stances = rounds[0][0][1], []
    for place, (column,) in enumerate(columns):
        best, chosen = 0.0, lines[0]
        for line in lines:
            deals, harmless = line.deals[place]
            line.hurt = hurt = sum(map(mul, line.takes, column))
            gains = sum(map(mul, deals, line.row)) + harmless * hurt
            eventful = 1.0 - harmless * line.unhurt
            if gains > best * BETTER * eventful and eventful > 0.0:
                best, chosen = gains / eventful, line
        for line in lines:
            line.row.appendleft(line.hurt + line.unhurt * best)
        column.appendleft(best)
        stances.append(chosen.stance)
    return [tuple(stances)]


def _row(rounds: list[_Turns], columns: list[list[_Wins]]) -> list[tuple[str, ...]]:
    """A row of each map. Each line looks ahead to the next round of the cycle."""
    lines = [
        (line, (number + 1) % len(rounds))
        for number, turns in enumerate(rounds)
        for _, options in turns
        for line in options
    ]
    row = []
    for place, column in enumerate(columns):
        for line, then in lines:
            deals, harmless = line.deals[place]
            line.idle = harmless * line.unhurt
            line.hurt = hurt = sum(map(mul, line.takes, column[then]))
            line.gains = sum(map(mul, deals, line.row)) + harmless * hurt
        wins, stances = _choose(rounds)
        for line, then in lines:
            line.row.appendleft(line.hurt + line.unhurt * wins[then])
        for earlier, win in zip(column, wins):  # noqa: B905
            earlier.appendleft(win)
        row.append(stances)
    return list(zip(*row, strict=True))


def _choose(rounds: list[_Turns]) -> tuple[list[float], list[str]]:
    """Improve the plan for the whole cycle until it gains no more."""
    best, wins, stances = 0.0, [0.0] * len(rounds), [lines[0].stance for _, lines in rounds[0]]
    while True:
        gains, idle, plan = 0.0, 1.0, []  # from a round to the cycle's end
        for turns in reversed(rounds):
            picks = [(p, _pick(options, gains + idle * best)) for p, options in turns]
            quiet = sum(p * line.idle for p, line in picks)
            gains, idle = sum(p * line.gains for p, line in picks) + quiet * gains, quiet * idle
            plan.append((gains, idle))
        if not gains or gains <= best * BETTER * (1 - idle):
            return wins, stances
        best = gains / (1 - idle)
        wins = [gains + idle * best for gains, idle in reversed(plan)]
        stances = [line.stance for _, line in picks]


def _pick(options: list[_Line], later: float) -> _Line:
    best, chosen = 0.0, options[0]
    for line in options:
        if (chance := line.gains + line.idle * later) > best * BETTER:
            best, chosen = chance, line
    return chosen
