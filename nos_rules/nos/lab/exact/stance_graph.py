"""The general path of the best stance: value iteration, for duels in which PF are not all."""

from collections.abc import Sequence
from operator import mul

from nos_rules.nos.lab.exact.duellist import Body, Duellist, Moves
from nos_rules.nos.lab.exact.ends import MAX_WORK, Orders, too_long
from nos_rules.nos.lab.exact.stance_pass import StanceMap
from nos_rules.nos.lab.exact.together import End, Graph, Start, opening

SETTLED = 1e-13  # no value moves by more than this
BETTER = 1 + 1e-9  # by less than this a stance does not take another's place


def iterate(
    hero: Duellist, orders: Orders, stances: Sequence[str]
) -> tuple[float, list[StanceMap]]:
    """The chance of winning, and a map for each order: for when no effect is in force."""
    mine, theirs = ([d.state(Body(hp + 1)) for hp in range(d.who.hp)] for d in (hero, hero.enemy))
    grid = [[Start((own, other), (0, 0)) for other in theirs] for own in mine]
    graph = Graph(hero, orders, stances, (node for row in grid for node in row))
    values, picks = _solve(graph)
    maps = [
        tuple(tuple(stances[picks[graph.number[node]][place]] for node in row) for row in grid)
        for place in range(len(orders))
    ]
    return values[graph.number[opening(hero)]], maps


def _solve(graph: Graph) -> tuple[list[float], dict[int, list[int]]]:
    """The chance of winning from each node; and at each `Start`, the best stance for each order.

    Values rise from 0, and a stance gives way only to a better one: so none is chosen that is as
    good on paper but never ends the duel.
    """
    values = [float(isinstance(n, End) and n.ending == "felled") for n in graph.nodes]
    value, shares = values.__getitem__, list(graph.orders.values())
    halves = {number: _split(moves) for number, moves in graph.edges.items()}
    starts = {n: [list(map(_split, each)) for each in turns] for n, turns in graph.choices.items()}
    picks = {number: [0] * len(shares) for number in starts}
    # Wounds lead to fewer PF, so those come first.
    ranked = sorted(
        (graph.hp(node) + graph.hp(node, 1), number in starts, number)
        for number, node in enumerate(graph.nodes)
        if not isinstance(node, End)
    )
    for _ in range(MAX_WORK // (graph.size + 1000)):
        before = values.copy()
        for _, begins, number in ranked:
            if not begins:
                nodes, chances = halves[number]
                values[number] = sum(map(mul, chances, map(value, nodes)))
                continue
            total, picked = 0.0, picks[number]
            for place, options in enumerate(starts[number]):
                worth = [sum(map(mul, chances, map(value, nodes))) for nodes, chances in options]
                if (best := max(worth)) > worth[picked[place]] * BETTER:
                    picked[place] = worth.index(best)
                total += shares[place] * best
            values[number] = total
        if max(new - old for new, old in zip(values, before, strict=True)) < SETTLED:
            return values, picks
    raise too_long()


def _split(moves: Moves) -> tuple[list[int], list[float]]:
    return [node for node, _ in moves], [chance for _, chance in moves]
