"""An exact duel, round by round.

The blows that each duellist takes seldom depend on those that the other takes, so each is followed
on its own. They do depend when initiative is rolled every round and both stances wait for it: only
then is every pair of states followed, which is far slower.
"""

from collections.abc import Iterator
from typing import NamedTuple

from nos_rules.errors import RulesError
from nos_rules.nos.lab.duellist import FELLED, ROUTED, STANDING, Spread, Wounds
from nos_rules.nos.lab.tables import Order

UNDECIDED = 1e-13  # the chance left unfollowed: a duel has no last possible round
MAX_WORK = 100_000_000  # steps: a few seconds


class Round(NamedTuple):
    """The chance that a round comes in this order and goes each way, if both attacks are made."""

    number: int
    order: Order
    hero_falls: float
    foe_falls: float
    foe_routs: float
    both_fall: float
    hero_falls_and_foe_routs: float


def rounds(hero: Wounds, foe: Wounds, orders: dict[Order, float], rerolled: bool) -> list[Round]:
    """Every round that matters. The chance that is missing from them is a stalemate."""
    minding = hero.depends_on(list(orders)) + foe.depends_on([each.reverse for each in orders])
    if minding and not rerolled:
        return [
            each
            for order, chance in orders.items()
            for each in _apart(hero, foe, {order: 1.0}, chance)
        ]
    apart = list(_apart(hero, foe, orders))
    if minding < 2:
        return apart
    if len(apart) * (hero.work() * foe.size + foe.work() * hero.size) > MAX_WORK:
        raise _too_long()
    return list(_together(hero, foe, orders))


def _too_long() -> RulesError:
    return RulesError(
        "Questo duello è troppo lungo per il calcolo esatto: riduci i PF, o usa il simulatore."
    )


def _apart(
    hero: Wounds, foe: Wounds, orders: dict[Order, float], weight: float = 1.0
) -> Iterator[Round]:
    seen = [(order, order.reverse, chance) for order, chance in orders.items()]
    safe, foe_safe = hero.safe(list(orders)), foe.safe([reverse for _, reverse, _ in seen])
    mine, theirs = hero.unhurt(), foe.unhurt()
    for number in range(1, MAX_WORK // (hero.work() + foe.work() + 1000)):
        mine, my_lots = _struck(hero, mine, [(hero.guard(number, o), p) for o, _, p in seen])
        theirs, their_lots = _struck(foe, theirs, [(foe.guard(number, r), p) for _, r, p in seen])
        for (order, _, chance), (fell, _, up), (felled, routed, stands) in zip(
            seen, my_lots, their_lots, strict=True
        ):
            fell, up = fell * chance * weight, up * chance * weight
            yield Round(
                number, order, fell * stands, up * felled, up * routed, fell * felled, fell * routed
            )
        stuck = sum(mine[state] for state in safe) * sum(theirs[state] for state in foe_safe)
        if sum(mine) * sum(theirs) - stuck < UNDECIDED:
            return
    raise _too_long()


def _struck(
    wounds: Wounds, spread: Spread, guards: list[tuple[int | None, float]]
) -> tuple[Spread, list[tuple[float, float, float]]]:
    """Who still stands after a round; and in each order, the chance to fall, rout and stand."""
    after, lots = {}, {}
    for guard in {guard for guard, _ in guards}:
        after[guard] = later = wounds.after(spread, guard)
        felled, routed = later[FELLED], later[ROUTED]
        later[FELLED] = later[ROUTED] = 0.0
        lots[guard] = felled, routed, sum(later)
    if len(after) > 1:
        later = _mix([(after[guard], chance) for guard, chance in guards])
    return later, [lots[guard] for guard, _ in guards]


def _mix(spreads: list[tuple[Spread, float]]) -> Spread:
    mixed = [0.0] * len(spreads[0][0])
    for spread, chance in spreads:
        mixed = [total + chance * each for total, each in zip(mixed, spread, strict=True)]
    return mixed


def _together(hero: Wounds, foe: Wounds, orders: dict[Order, float]) -> Iterator[Round]:
    safe, foe_safe = hero.safe(list(orders)), foe.safe([order.reverse for order in orders])
    unhurt = hero.unhurt()
    grid = [[theirs * mine for mine in unhurt] for theirs in foe.unhurt()]  # [foe's][hero's]
    for number in range(1, MAX_WORK // (hero.size * foe.size + 1000)):
        grids = []
        for order, chance in orders.items():
            guard, foe_guard = hero.guard(number, order), foe.guard(number, order.reverse)
            columns = [foe.after(list(column), foe_guard) for column in zip(*grid, strict=True)]
            rows = [hero.after(list(row), guard) for row in zip(*columns, strict=True)]
            felled, routed, standing = rows[FELLED], rows[ROUTED], rows[STANDING:]
            ways = (
                sum(row[FELLED] for row in standing),
                *(sum(row[STANDING:]) for row in (felled, routed)),
                *(row[FELLED] for row in (felled, routed)),
            )
            yield Round(number, order, *(chance * way for way in ways))
            grids.append((rows, chance))
        grid = [_mix([(rows[state], p) for rows, p in grids]) for state in range(foe.size)]
        for state, row in enumerate(grid):
            over = len(row) if state < STANDING else STANDING
            row[:over] = [0.0] * over
        stuck = sum(grid[theirs][mine] for theirs in foe_safe for mine in safe)
        if sum(map(sum, grid)) - stuck < UNDECIDED:
            return
    raise _too_long()
