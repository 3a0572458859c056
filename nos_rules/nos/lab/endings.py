"""What the exact duel and the simulator both say of how a fight ends."""

from nos_rules.frames import Row


def endings(win: float, loss: float, draw: float, stalemate: float, rounds: float | None) -> Row:
    """How a fight ends, as a notebook sums it up."""
    ends = {"vittoria": win, "sconfitta": loss, "cadono insieme": draw, "stallo": stalemate}
    return ends | {"round in media": rounds}


def mean_length(ends: dict[int, float]) -> float | None:
    """The average round of the ending, given that there is one."""
    ended = sum(ends.values())
    return sum(number * chance for number, chance in ends.items()) / ended if ended else None
