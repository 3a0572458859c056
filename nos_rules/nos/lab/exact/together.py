"""The general path of an exact duel: every pair of states that the two can be in, as a graph.

A round is two halves, one for each duellist's turn. It is far slower than following them apart.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from nos_rules.handling import named
from nos_rules.nos.lab import handled
from nos_rules.nos.lab.exact.duellist import FELLED, ROUTED, Duellist, Moves, Offence
from nos_rules.nos.lab.exact.ends import NEGLIGIBLE, UNDECIDED, Ends, Orders, stuck
from nos_rules.nos.lab.tables import Lazy, Order

HANDLES = (
    handled.THROUGH_RULES
    | handled.INSTANT_EFFECTS
    | handled.LASTING_EFFECTS
    | named(Combatant="regeneration spares", Weapon="reload")
)
SURPRISED = -1  # as a wait
BUILDING_STEPS, VISIT_STEPS = 100, 4  # what a node costs beside its edges: to make, and to follow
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


class MoraleDue(NamedTuple):
    """The foe may have to test its morale, before a second half or, with none, the round's end."""

    states: Pair
    waits: Pair
    half: Half | None


class DuelOver(NamedTuple):
    """The duel is over. `ending` is the field of `Ends` that it counts for."""

    ending: str
    hp: int


class _HalfWay(NamedTuple):
    """All that a first half leaves, but for the state of the `second`, whom it strikes."""

    first: int  # the state of the other; so too its `wait` and its `guard`
    wait: int
    guard: int
    second: int
    stance: str
    second_wait: int
    lands: bool
    turn: tuple[Offence | None, int] | None  # the second's, if the blow cannot change it


Node = Start | Half | MoraleDue | DuelOver


class Graph:
    """All that can follow some roots. Nodes go by number, and the roots come first.

    Attributes:
        edges: For each `Half` and `MoraleDue`, where it leads.
        choices: For each `Start`, where it leads: by order, and then by the hero's stance.
    """

    def __init__(
        self, hero: Duellist, orders: Orders, stances: Sequence[str], roots: Iterable[Start]
    ) -> None:
        self._pair, self.orders, self.budget = (hero, hero.enemy), orders, hero.budget
        self.nodes: list[Node] = []
        self.number: Lazy[Node, int] = Lazy(self._add)
        self.edges: dict[int, Moves] = {}
        self.choices: dict[int, list[list[Moves]]] = {}
        # By all else, and then by the state of whoever is struck: so an edge costs one look-up.
        self._after_first: Lazy[_HalfWay, Lazy[int, int]] = Lazy(
            lambda rest: Lazy(partial(self._half_way, rest))
        )
        self._after_second: Lazy[tuple[int, int, Pair], Lazy[int, int]] = Lazy(
            lambda rest: Lazy(partial(self._round_over, *rest))
        )
        for root in roots:
            self.number[root]
        for number, node in enumerate(self.nodes):
            if isinstance(node, Half):
                self.edges[number] = self._second_half(node)
            elif isinstance(node, MoraleDue):
                self.edges[number] = self._review(node)
            elif isinstance(node, Start):
                self.choices[number] = [
                    [self._first_half(node, order, each) for each in stances] for order in orders
                ]

    def _add(self, node: Node) -> int:
        self.nodes.append(node)
        return len(self.nodes) - 1

    def hp(self, node: Start | Half | MoraleDue, who: int = 0) -> int:
        """The hero's PF at a node, or the foe's."""
        return self._pair[who].bodies[node.states[who]].hp

    def _turn(self, who: int, state: int, wait: int, stance: str) -> tuple[Offence | None, int]:
        """How one attacks on its turn, if it does; and how long it then waits."""
        offence = self._pair[who].offences[state, stance]
        if wait == SURPRISED:
            return None, 0
        if offence is None:  # the helpless do not get on with reloading
            return None, wait
        return (None, wait - 1) if wait else (offence, self._pair[who].reload)

    def _first_half(self, node: Start, order: Order, stance: str) -> Moves:
        (states, waits), tie = node, order == Order.TOGETHER
        stances = stance, self._pair[1].tactics.stance
        one, two = (1, 0) if order == Order.SECOND else (0, 1)
        offence, wait = self._turn(one, states[one], waits[one], stances[one])
        planned = self._turn(two, states[two], waits[two], stances[two])
        guard = self._pair[one].guards[offence and stances[one], True]
        its_guard = self._pair[two].guards[planned[0] and stances[two], tie]
        first = self._pair[one].armed[states[one]] if offence else states[one]
        # Nothing lands between those who tie, and one that is surprised has no instant.
        lands = not tie and waits[one] != SURPRISED
        turn = planned if tie else None
        rest = _HalfWay(first, wait, guard, two, stances[two], waits[two], lands, turn)
        return self._struck(two, states[two], offence, its_guard, tie, self._after_first[rest])

    def _half_way(self, rest: _HalfWay, struck: int) -> int:
        first, wait, guard, two, stance, its_wait, lands, turn = rest
        states = _pair(two, struck, first)
        if lands and (end := self._end(states)):
            return self.number[end]
        answer, left = turn or self._turn(two, struck, its_wait, stance)
        half = Half(states, _pair(two, left, wait), two, answer, guard)
        reviews = lands and self._pair[1].tests_morale
        return self.number[MoraleDue(states, half.waits, half) if reviews else half]

    def _second_half(self, node: Half) -> Moves:
        states, waits, two, offence, guard = node
        second = self._pair[two].armed[states[two]] if offence else states[two]
        following = self._after_second[two, second, waits]
        return self._struck(1 - two, states[1 - two], offence, guard, True, following)

    def _round_over(self, two: int, second: int, waits: Pair, struck: int) -> int:
        states, (hero, foe) = _pair(two, second, struck), self._pair
        if end := self._end(states):
            return self.number[end]
        if foe.tests_morale:
            return self.number[MoraleDue(states, waits, None)]
        return self.number[Start((hero.later[states[0]], foe.later[states[1]]), waits)]

    def _struck(
        self,
        who: int,
        state: int,
        offence: Offence | None,
        guard: int,
        late: bool,
        following: Lazy[int, int],
    ) -> Moves:
        struck = self._pair[who].struck
        states, chances = struck[state, offence, guard, late] if offence else ([state], [1.0])
        self.budget.spend(BUILDING_STEPS + 2 * len(states))
        return list(map(following.__getitem__, states)), chances

    def _end(self, states: Pair) -> DuelOver | None:
        mine, theirs = states
        if mine == FELLED:
            return DuelOver("draw" if theirs == FELLED else "loss", 0)
        return DuelOver("felled", self._pair[0].bodies[mine].hp) if theirs == FELLED else None

    def _review(self, node: MoraleDue) -> Moves:
        """At a round's end it is looked into twice: after the blows, and after time has passed."""
        ((mine, theirs), waits, half), (hero, foe) = node, self._pair
        self.budget.spend(BUILDING_STEPS)
        moves: list[tuple[Node, float]] = []
        for stayed, chance in zip(*foe.reviewed[theirs], strict=True):
            if stayed == ROUTED:
                moves.append((DuelOver("rout", hero.bodies[mine].hp), chance))
            elif half:
                moves.append((half._replace(states=(mine, stayed)), chance))
            else:
                later = hero.later[mine]
                routed = DuelOver("rout", hero.bodies[later].hp)
                moves += [
                    (routed if last == ROUTED else Start((later, last), waits), chance * share)
                    for last, share in zip(*foe.reviewed[foe.later[stayed]], strict=True)
                ]
        return [self.number[each] for each, _ in moves], [chance for _, chance in moves]


def _pair(who: int, its: int, others: int) -> Pair:
    return (others, its) if who else (its, others)


def opening(hero: Duellist) -> Start:
    """Where a duel begins."""
    foe = hero.enemy
    return Start((hero.start, foe.start), (SURPRISED * hero.surprised, SURPRISED * foe.surprised))


def follow_together(hero: Duellist, orders: Orders, ends: Ends) -> None:
    """Add up the endings of any duel in which every round has one of these orders."""
    graph, total = Graph(hero, orders, [hero.tactics.stance], [opening(hero)]), sum(orders.values())
    shares = [chance / total for chance in orders.values()]
    edges = graph.edges | {n: _mixed(choices, shares) for n, choices in graph.choices.items()}
    endless = stuck([0], lambda n: edges[n][0], lambda n: n not in edges)
    final = [n for n in range(len(graph.nodes)) if n not in edges or n in endless]
    going = sorted(edges.keys() - endless, key=lambda n: _place_in_round(graph.nodes[n]))
    odds, number = [total] + [0.0] * (len(graph.nodes) - 1), 0
    while sum(odds) >= UNDECIDED:
        graph.budget.spend(len(odds) + _play_round(odds, going, edges))
        number += 1
        for each in final:
            if odds[each]:
                _count(graph, graph.nodes[each], odds[each], number, ends)
                odds[each] = 0.0


def _mixed(choices: list[list[Moves]], shares: list[float]) -> Moves:
    if len(choices) == 1:
        return choices[0][0]
    return (
        [node for ((nodes, _),) in choices for node in nodes],
        [p * share for ((_, odds),), share in zip(choices, shares, strict=True) for p in odds],
    )


def _place_in_round(node: Node) -> int:
    if isinstance(node, MoraleDue):
        return 1 if node.half else 3
    return 0 if isinstance(node, Start) else 2


def _play_round(odds: list[float], going: list[int], edges: dict[int, Moves]) -> int:
    """Move each node's chance along its edges, in the order of a round. Returns the steps made."""
    steps = 100
    for node in going:
        if chance := odds[node]:
            odds[node] = 0.0
            if chance > NEGLIGIBLE:
                nodes, shares = edges[node]
                steps += VISIT_STEPS + len(nodes)
                for following, share in zip(nodes, shares):  # noqa: B905
                    odds[following] += chance * share
    return steps


def _count(graph: Graph, node: Node, chance: float, number: int, ends: Ends) -> None:
    if isinstance(node, DuelOver):
        setattr(ends, node.ending, getattr(ends, node.ending) + chance)
        ends.rounds[number] += chance
    ends.hp_left += chance * (node.hp if isinstance(node, DuelOver) else graph.hp(node))
