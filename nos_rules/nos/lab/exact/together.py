"""The general path of an exact duel: every pair of states that the two can be in, as a graph.

A round is two halves, one for each duellist's turn. It is far slower than following them apart.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nos_rules.nos.lab.exact.duellist import FELLED, ROUTED, Duellist, Moves, Offence
from nos_rules.nos.lab.exact.ends import (
    MAX_WORK,
    NEGLIGIBLE,
    UNDECIDED,
    Ends,
    Orders,
    stuck,
    too_long,
)
from nos_rules.nos.lab.tables import Lazy, Order, merged

MAX_PAIRS, MAX_EDGES = 15_000, 1_500_000
SURPRISED = -1  # as a wait
Pair = tuple[int, int]  # the hero's, then the foe's


class Start(NamedTuple):
    """A round is about to begin. Each waits so many rounds before it can attack."""

    states: Pair
    waits: Pair


class Half(NamedTuple):
    """One has had its turn, and the `second` is about to strike it with `offence`, if it can."""

    states: Pair
    waits: Pair
    second: int
    offence: Offence | None
    guard: int


class End(NamedTuple):
    """The duel is over. `ending` is the field of `Ends` that it counts for."""

    ending: str
    hp: int


Node = Start | Half | End


class Graph:
    """All that can follow some roots. Nodes go by number, and the roots come first.

    Attributes:
        edges: For each `Half`, where it leads.
        choices: For each `Start`, where it leads: by order, and then by the hero's stance.
    """

    def __init__(
        self, hero: Duellist, orders: Orders, stances: Sequence[str], roots: Iterable[Start]
    ) -> None:
        if hero.who.hp * hero.enemy.who.hp > MAX_PAIRS:
            raise too_long()
        self._pair, self.orders = (hero, hero.enemy), orders
        self.nodes: list[Node] = []
        self.number: Lazy[Node, int] = Lazy(self._add)
        self.edges: dict[int, Moves] = {}
        self.choices: dict[int, list[list[Moves]]] = {}
        self.size = 0  # its edges
        for root in roots:
            self.number[root]
        for number, node in enumerate(self.nodes):
            if isinstance(node, Half):
                self.edges[number] = self._numbered(self._second_half(node))
            elif isinstance(node, Start):
                self.choices[number] = [
                    [self._numbered(self._first_half(node, order, each)) for each in stances]
                    for order in orders
                ]

    def _add(self, node: Node) -> int:
        self.nodes.append(node)
        return len(self.nodes) - 1

    def _numbered(self, moves: Iterable[tuple[Node, float]]) -> Moves:
        numbered = list(merged((self.number[node], chance) for node, chance in moves).items())
        self.size += len(numbered)
        if self.size > MAX_EDGES:
            raise too_long()
        return numbered

    def hp(self, node: Start | Half, who: int = 0) -> int:
        """The hero's PF at a node, or the foe's."""
        return self._pair[who].bodies[node.states[who]].hp

    def _turn(self, who: int, state: int, wait: int, stance: str) -> tuple[Offence | None, int]:
        """How one attacks on its turn, if it does; and how long it then waits."""
        offence = self._pair[who].offence(state, stance)
        if wait == SURPRISED:
            return None, 0
        if offence is None:  # the helpless do not get on with reloading
            return None, wait
        return (None, wait - 1) if wait else (offence, self._pair[who].reload)

    def _first_half(self, node: Start, order: Order, stance: str) -> Iterator[tuple[Node, float]]:
        (states, waits), tie = node, order == Order.TOGETHER
        stances = stance, self._pair[1].tactics.stance
        one, two = (1, 0) if order == Order.SECOND else (0, 1)
        offence, wait = self._turn(one, states[one], waits[one], stances[one])
        planned = self._turn(two, states[two], waits[two], stances[two])
        guard = self._pair[one].guards[offence and stances[one], True]
        its_guard = self._pair[two].guards[planned[0] and stances[two], tie]
        for struck, chance in self._struck(two, states[two], offence, its_guard, tie):
            pair = (states[0], struck) if two else (struck, states[1])
            # Nothing lands between those who tie, and one that is surprised has no instant.
            settled = [(pair, 1.0)] if tie or waits[one] == SURPRISED else self._settled(pair)
            for after, share in settled:
                if isinstance(after, End):
                    yield after, chance * share
                    continue
                answer, left = (
                    planned if tie else self._turn(two, after[two], waits[two], stances[two])
                )
                both = (wait, left) if two else (left, wait)
                yield Half(after, both, two, answer, guard), chance * share

    def _second_half(self, node: Half) -> Iterator[tuple[Node, float]]:
        states, waits, two, offence, guard = node
        hero, foe = self._pair
        for struck, chance in self._struck(1 - two, states[1 - two], offence, guard, True):
            for after, share in self._settled((struck, states[1]) if two else (states[0], struck)):
                if isinstance(after, End):
                    yield after, chance * share
                    continue
                for last, part in self._settled((hero.later[after[0]], foe.later[after[1]])):
                    yield (
                        last if isinstance(last, End) else Start(last, waits),
                        chance * share * part,
                    )

    def _struck(
        self, who: int, state: int, offence: Offence | None, guard: int, late: bool
    ) -> Moves:
        return self._pair[who].struck[state, offence, guard, late] if offence else [(state, 1.0)]

    def _settled(self, states: Pair) -> list[tuple[Pair | End, float]]:
        """The end of an instant: the duel is over if one is down, or else the foe may give up."""
        (mine, theirs), (hero, foe) = states, self._pair
        if mine == FELLED:
            return [(End("draw" if theirs == FELLED else "loss", 0), 1.0)]
        if theirs == FELLED:
            return [(End("felled", hero.bodies[mine].hp), 1.0)]
        if not foe.tests_morale:
            return [(states, 1.0)]
        routed = End("rout", hero.bodies[mine].hp)
        return [(routed if n == ROUTED else (mine, n), p) for n, p in foe.reviewed[theirs]]


def opening(hero: Duellist) -> Start:
    """Where a duel begins."""
    foe = hero.enemy
    return Start((hero.start, foe.start), (SURPRISED * hero.surprised, SURPRISED * foe.surprised))


def follow_together(hero: Duellist, orders: Orders, ends: Ends) -> None:
    """Add up the endings of any duel in which every round has one of these orders."""
    graph, total = Graph(hero, orders, [hero.tactics.stance], [opening(hero)]), sum(orders.values())
    edges = graph.edges | {
        number: [
            (node, chance * share / total)
            for share, (moves,) in zip(orders.values(), choices, strict=True)
            for node, chance in moves
        ]
        for number, choices in graph.choices.items()
    }
    endless = stuck([0], lambda n: (node for node, _ in edges[n]), lambda n: n not in edges)
    odds, work = {0: total}, 0
    for half in range(MAX_WORK):
        later = [0.0] * len(graph.nodes)
        for number, chance in odds.items():
            for following, share in edges[number]:
                later[following] += chance * share
        odds = {n: chance for n, chance in enumerate(later) if chance > NEGLIGIBLE}
        for number in [n for n in odds if n not in edges or n in endless]:
            _count(graph, graph.nodes[number], odds.pop(number), 1 + half // 2, ends)
        if sum(odds.values()) < UNDECIDED:
            return
        if (work := work + graph.size + 1000) > MAX_WORK:
            break
    raise too_long()


def _count(graph: Graph, node: Node, chance: float, number: int, ends: Ends) -> None:
    if isinstance(node, End):
        setattr(ends, node.ending, getattr(ends, node.ending) + chance)
        ends.rounds[number] += chance
    ends.hp_left += chance * (node.hp if isinstance(node, End) else graph.hp(node))
