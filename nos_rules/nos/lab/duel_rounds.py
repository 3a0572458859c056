"""An exact duel, round by round.

The blows that each duellist takes seldom depend on those that the other takes, so each is followed
on its own. They do depend when initiative is rolled every round and both stances wait for it: only
then is every pair of states followed, which is far slower.
"""

from collections.abc import Iterator
from typing import NamedTuple

from nos_rules.errors import RulesError
from nos_rules.nos.lab.duellist import FELLED, ROUTED, STANDING, Orders, Wounds, mix

UNDECIDED = 1e-12  # the chance left unfollowed: a duel has no last possible round
MAX_WORK = 100_000_000  # steps: a few seconds


class Round(NamedTuple):
    """The chance that a round goes each way, if both attacks are made and it has these orders."""

    number: int
    orders: Orders
    hero_falls: float
    foe_falls: float
    foe_routs: float
    both_fall: float
    hero_falls_and_foe_routs: float


def rounds(hero: Wounds, foe: Wounds, orders: Orders, rerolled: bool) -> list[Round]:
    """Every round that matters. The chance that is missing from them is a stalemate."""
    minding = hero.depends_on(list(orders)) + foe.depends_on([each.reverse for each in orders])
    if not minding:
        return list(_apart(hero, foe, [orders]))
    singly = [{order: chance} for order, chance in orders.items()]
    if not rerolled:
        return [each for order in singly for each in _apart(hero, foe, [order])]
    apart = list(_apart(hero, foe, singly))
    if minding < 2:
        return apart
    if len(apart) * (hero.work() * foe.size + foe.work() * hero.size) > MAX_WORK:
        raise _too_long()
    return list(_together(hero, foe, orders))


def _too_long() -> RulesError:
    return RulesError(
        "Questo duello è troppo lungo per il calcolo esatto: riduci i PF, o usa il simulatore."
    )


def _apart(hero: Wounds, foe: Wounds, groups: list[Orders]) -> Iterator[Round]:
    """Each round falls in one of the groups. Within a group, the order changes no blow."""
    total = sum(chance for group in groups for chance in group.values())
    cases = [(next(iter(group)), sum(group.values()) / total) for group in groups]
    foe_cases = [(order.reverse, chance) for order, chance in cases]
    work = hero.work_to_follow([o for o, _ in cases]) + foe.work_to_follow(
        [o for o, _ in foe_cases]
    )
    mine, theirs = hero.follow(cases), foe.follow(foe_cases)
    for number in range(1, MAX_WORK // (work + 1000)):
        (my_lots, standing, safe), (their_lots, foe_standing, foe_safe) = next(mine), next(theirs)
        for group, (fell, _, up), (felled, routed, stands) in zip(
            groups, my_lots, their_lots, strict=True
        ):
            yield Round(
                number, group, fell * stands, up * felled, up * routed, fell * felled, fell * routed
            )
        if standing * foe_standing - safe * foe_safe < UNDECIDED:
            return
    raise _too_long()


def _together(hero: Wounds, foe: Wounds, orders: Orders) -> Iterator[Round]:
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
            yield Round(number, {order: chance}, *ways)
            grids.append(rows)
        grid = [mix(list(rows), list(orders.values())) for rows in zip(*grids, strict=True)]
        for state, row in enumerate(grid):
            over = len(row) if state < STANDING else STANDING
            row[:over] = [0.0] * over
        stuck = sum(grid[theirs][mine] for theirs in foe_safe for mine in safe)
        if sum(map(sum, grid)) - stuck < UNDECIDED:
            return
    raise _too_long()
