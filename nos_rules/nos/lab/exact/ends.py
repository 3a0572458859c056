"""What the two ways of following a duel share: the sum of its endings, and their limits."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from nos_rules.errors import RulesError
from nos_rules.nos.lab.tables import Order

Node = TypeVar("Node", bound=Hashable)
Orders = dict[Order, float]
UNDECIDED = 1e-12  # the chance left unfollowed: a duel has no last possible round
NEGLIGIBLE = 1e-17
# A step is one chance times another. The benchmark holds these against icepool's plain duel.
DUEL_STEPS, STANCE_STEPS = 14_000_000, 28_000_000


@dataclass(slots=True)
class Ends:
    """The chances of a duel's endings so far. What they leave out is a stalemate."""

    felled: float = 0.0  # the foe
    rout: float = 0.0
    loss: float = 0.0
    draw: float = 0.0
    hp_left: float = 0.0  # the hero's, weighed by the chance of each ending
    rounds: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))


def too_long() -> RulesError:
    """The refusal of a duel that would keep the reader waiting."""
    return RulesError(
        "Questo duello è troppo lungo per il calcolo esatto: riduci i PF, o usa il simulatore."
    )


@dataclass(slots=True)
class Budget:
    """The steps left to one answer. Every loop that grows with the question spends from it."""

    left: int

    def spend(self, steps: int) -> None:
        """Count steps about to be made, or refuse them."""
        self.left -= steps
        if self.left < 0:
            raise too_long()


def stuck(
    roots: Iterable[Node], following: Callable[[Node], Iterable[Node]], ends: Callable[[Node], bool]
) -> set[Node]:
    """Of the nodes that the roots lead to, those that lead to no end."""
    nodes = list(roots)
    earlier: dict[Node, list[Node]] = {root: [] for root in nodes}
    for node in nodes:
        for later in () if ends(node) else following(node):
            if later not in earlier:
                earlier[later] = []
                nodes.append(later)
            earlier[later].append(node)
    ending = [node for node in nodes if ends(node)]
    left = set(nodes).difference(ending)
    for node in ending:
        ending += (found := left.intersection(earlier[node]))
        left -= found
    return left
