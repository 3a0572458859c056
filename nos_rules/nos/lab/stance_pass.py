"""The backward pass behind the best stance.

PF never rise, so one pass from the lowest pair of PF upwards is enough. Only a round in which
nobody is hurt leads back to the same pair, and that loop is solved on the spot.
"""

from operator import mul
from typing import NamedTuple

from nos_rules.nos.attack import Stance
from nos_rules.nos.lab.tables import Blow

BETTER = 1 + 1e-13  # by less than this it is rounding, and the plainer stance keeps its place


class Option(NamedTuple):
    """One way to spend a round."""

    stance: Stance
    dealt: Blow
    taken: Blow
    first: bool


Turn = tuple[float, tuple[Option, ...]]  # an order's chance, and the options in that order
Cycle = tuple[tuple[Turn, ...], ...]  # each round's turns, until the reloading repeats itself
StanceMap = tuple[tuple[Stance, ...], ...]  # [own PF - 1][foe's PF - 1]


class _Line:
    """An option, followed along one row of the map: the hero's PF fixed, the foe's rising."""

    __slots__ = ("deals", "first", "gains", "harmless", "hurt", "idle", "row", "stance", "takes")

    def __init__(self, option: Option) -> None:
        self.stance, self.first = option.stance, option.first
        self.deals, self.takes = _wounds(option.dealt), _wounds(option.taken)
        self.harmless = 1 - sum(self.deals), 1 - sum(self.takes)
        self.idle = self.harmless[0] * self.harmless[1]  # nobody is hurt
        self.gains = 0.0  # the chance that somebody is hurt, and the hero goes on to win
        self.hurt = 0.0  # the chance that the hero is hurt and goes on to win, if the foe is not
        self.row: list[float] = []  # for each lower PF of the foe: winning, the foe's blow to come

    def begin(self, hp: int) -> None:
        """Start a row. Felling the foe wins, if the hero is first or outlives the foe's blow."""
        self.row = [1.0 if self.first else 1 - sum(self.takes[hp - 1 :])] * len(self.deals)


def _wounds(blow: Blow) -> list[float]:
    """The chance of 1 damage, of 2, and so on."""
    chances = dict(blow.damage)
    return [chances.get(amount, 0.0) for amount in range(1, blow.worst + 1)]


_Turns = list[tuple[float, list[_Line]]]


def solve(cycle: Cycle, hp: int, foe_hp: int) -> tuple[float, list[StanceMap]]:
    """The chance of winning from full PF, and a map for each turn of the cycle's first round."""
    rounds = [[(p, list(map(_Line, options))) for p, options in turns] for turns in cycle]
    # Each line looks ahead to the next round of the cycle.
    lines = [
        (line, (number + 1) % len(rounds))
        for number, turns in enumerate(rounds)
        for _, options in turns
        for line in options
    ]
    choose = _choose_once if len(rounds) == len(rounds[0]) == 1 else _choose
    # For each PF of the foe and each round: the chance of winning at each lower PF of the hero.
    columns: list[list[list[float]]] = [[[] for _ in rounds] for _ in range(foe_hp)]
    rows = []
    for own in range(1, hp + 1):
        for line, _ in lines:
            line.begin(own)
        row = []
        for column in columns:
            for line, then in lines:
                line.hurt = hurt = sum(map(mul, line.takes, reversed(column[then])))
                line.gains = sum(map(mul, line.deals, reversed(line.row))) + line.harmless[0] * hurt
            wins, stances = choose(rounds)
            for line, then in lines:
                line.row.append(line.hurt + line.harmless[1] * wins[then])
            for number, win in enumerate(wins):
                column[number].append(win)
            row.append(stances)
        rows.append(zip(*row, strict=True))
    return columns[-1][0][-1], list(zip(*rows, strict=True))


def _choose_once(rounds: list[_Turns]) -> tuple[list[float], list[Stance]]:
    """When all rounds are alike, an option is simply repeated until somebody is hurt."""
    best, stance = 0.0, Stance.SIMPLE
    for line in rounds[0][0][1]:
        if line.gains > best * BETTER * (1 - line.idle) and line.idle < 1:
            best, stance = line.gains / (1 - line.idle), line.stance
    return [best], [stance]


def _choose(rounds: list[_Turns]) -> tuple[list[float], list[Stance]]:
    """Otherwise, improve the plan for the whole cycle until it gains no more."""
    best, wins, stances = 0.0, [0.0] * len(rounds), [Stance.SIMPLE] * len(rounds[0])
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
