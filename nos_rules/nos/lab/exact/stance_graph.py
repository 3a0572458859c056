"""The general path of the best stance: value iteration, for duels in which PF are not all."""

from collections.abc import Iterator, Sequence
from itertools import chain
from operator import mul

from nos_rules.nos.lab.exact.duellist import Duellist
from nos_rules.nos.lab.exact.ends import Orders
from nos_rules.nos.lab.exact.stance_pass import StanceMap
from nos_rules.nos.lab.exact.together import DuelOver, Graph, Start, opening

SETTLED = 1e-13  # no value moves by more than this
BETTER = 1 + 1e-9  # by less than this a stance does not take another's place
SUM_STEPS = 10  # what one sum over a node's edges costs, beside half a step for each


def iterate(
    hero: Duellist, orders: Orders, stances: Sequence[str]
) -> tuple[float, list[StanceMap]]:
    """The chance of winning, and a map for each order: for when no effect is in force."""
    mine, theirs = ([d.armed[d.state(n + 1)] for n in range(d.who.hp)] for d in (hero, hero.enemy))
    grid = [[Start((own, other), (0, 0)) for other in theirs] for own in mine]
    graph = Graph(hero, orders, stances, [opening(hero), *chain.from_iterable(grid)])
    values, picks = _solve(graph)
    maps = [
        tuple(tuple(stances[picks[graph.number[node]][place]] for node in row) for row in grid)
        for place in range(len(orders))
    ]
    return values[0], maps


def _solve(graph: Graph) -> tuple[list[float], dict[int, list[int]]]:
    """The chance of winning from each node; and at each `Start`, the best stance for each order.

    Values rise from 0, and a stance gives way only to a better one: so none is chosen that is as
    good on paper but never ends the duel.
    """
    values = [float(isinstance(n, DuelOver) and n.ending == "felled") for n in graph.nodes]
    value, shares = values.__getitem__, list(graph.orders.values())
    picks = {number: [0] * len(shares) for number in graph.choices}
    moves = {n: [each] for n, each in graph.edges.items()}
    moves |= {n: list(chain.from_iterable(turns)) for n, turns in graph.choices.items()}

    def worth(node: int) -> float:
        if node in graph.edges:
            nodes, chances = graph.edges[node]
            return float(sum(map(mul, chances, map(value, nodes))))
        total, picked = 0.0, picks[node]
        for place, options in enumerate(graph.choices[node]):
            each = [sum(map(mul, chances, map(value, nodes))) for nodes, chances in options]
            if (best := max(each)) > each[picked[place]] * BETTER:
                picked[place] = each.index(best)
            total += shares[place] * best
        return total

    following = {n: {each for nodes, _ in its for each in nodes} for n, its in moves.items()}
    for loop in _loops(following):
        # Wounds lead to fewer PF, so those come first.
        loop.sort(key=lambda n: (_hp_in_all(graph, n), n in picks))
        steps = sum(SUM_STEPS + len(nodes) // 2 for n in loop for nodes, _ in moves[n])
        graph.budget.spend(5 * steps)  # for having found it
        rise = 1.0
        while rise >= SETTLED:
            graph.budget.spend(steps)
            rise = 0.0
            for node in loop:
                before, values[node] = values[node], worth(node)
                if values[node] - before > rise and len(loop) > 1:  # none leads straight to itself
                    rise = values[node] - before
    return values, picks


def _hp_in_all(graph: Graph, number: int) -> int:
    node = graph.nodes[number]
    return 0 if isinstance(node, DuelOver) else graph.hp(node) + graph.hp(node, 1)


def _loops(following: dict[int, set[int]]) -> Iterator[list[int]]:
    """The strongly connected components, each after all that it leads to (Kosaraju's method)."""
    earlier: dict[int, list[int]] = {node: [] for node in following}
    for node, later in following.items():
        for each in filter(earlier.__contains__, later):
            earlier[each].append(node)
    left = set(following)
    for root in reversed(_by_finish(earlier)):
        if root in left:
            left.remove(root)
            loop = [root]
            for node in loop:
                loop += (found := following[node] & left)
                left -= found
            yield loop


def _by_finish(edges: dict[int, list[int]]) -> list[int]:
    """The nodes in the order in which a depth-first search is done with them."""
    finished, met = [], set()
    path = [(-1, iter(edges))]
    while path:
        for node in path[-1][1]:
            if node not in met:
                met.add(node)
                path.append((node, iter(edges[node])))
                break
        else:
            finished.append(path.pop()[0])
    return finished[:-1]
