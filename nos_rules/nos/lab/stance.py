"""The stance that gives the best chance of winning a duel, for each pair of PF."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from math import lcm
from typing import TYPE_CHECKING

from nos_rules.errors import RulesError, member, whole
from nos_rules.frames import Row
from nos_rules.nos.attack import Stance, stance_named
from nos_rules.nos.combatant import Combatant, Side, combatant
from nos_rules.nos.lab.duel import solve_duel
from nos_rules.nos.lab.exact import stance_pass
from nos_rules.nos.lab.exact.duellist import Duellist
from nos_rules.nos.lab.exact.ends import STANCE_STEPS, Budget, Orders
from nos_rules.nos.lab.exact.solving import solved
from nos_rules.nos.lab.exact.stance_graph import iterate
from nos_rules.nos.lab.exact.stance_pass import Cycle, Losses, Option, StanceMap, solve
from nos_rules.nos.lab.results import Result
from nos_rules.nos.lab.tables import Order
from nos_rules.nos.settings import DEFAULT, Settings
from nos_rules.nos.tactics import CAREFUL, Tactics

if TYPE_CHECKING:
    import pandas as pd

MAX_PASS_STEPS = 30_000_000  # of the backward pass, which is known before it begins
STEPS = 20  # what one option costs at one pair of PF, beside its damage


@dataclass(frozen=True)
class BestStance(Result):
    """The best play in a duel, and what it is worth.

    Attributes:
        win: The chance of winning with the best stance in every round.
        simple_win: The chance with simple attacks only.
        maps: For each order that can come up, the stance at `[own PF - 1][foe's PF - 1]`.
            It is for a round in which both can attack, and no effect is in force.
    """

    win: float
    simple_win: float
    maps: dict[Order, StanceMap] = field(repr=False)

    @property
    def gain(self) -> float:
        """What the best play adds to the chance of winning."""
        return max(0.0, self.win - self.simple_win)

    def at(self, hp: int, foe_hp: int, order: Order | str | None = None) -> str:
        """The stance for these PF. The order may be left out when only one can come up."""
        if order is None and len(self.maps) == 1:
            (order,) = self.maps
        if (rows := self.maps.get(member("Iniziativa", Order, order))) is None:
            raise RulesError(f"Iniziativa: in questo duello non si agisce mai {order}.")
        row = rows[whole("PF", hp, 1, len(rows)) - 1]
        return row[whole("PF dell'avversario", foe_hp, 1, len(row)) - 1]

    def _summary(self) -> Row:
        return {"vittoria": self.win, "con soli attacchi semplici": self.simple_win}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each order and own PF, a column for each PF of the foe."""
        import pandas as pd

        rows = {
            (order.value, hp): {foe_hp: str(stance) for foe_hp, stance in enumerate(row, 1)}
            for order, stances in self.maps.items()
            for hp, row in enumerate(stances, 1)
        }
        frame = pd.DataFrame.from_dict(rows, orient="index")
        return frame.rename_axis(index=["iniziativa", "PF"], columns="PF dell'avversario")


def best_stance(
    hero: Combatant,
    foe: Combatant,
    *,
    foe_stance: str = Stance.SIMPLE,
    order: Order | str | None = None,
    settings: Settings = DEFAULT,
) -> BestStance:
    """The best stance in a duel to 0 PF, against a foe that always attacks in the same way.

    The hero knows the round's order when it chooses, among the book's stances and any that the
    settings add. Nobody deflects or gives up. The arguments are those of `duel_odds`. The time
    grows with the product of the two PF, and is far longer with regeneration or effects on a hit;
    a map that would take more than a few seconds is refused.

    Returns the chance to `win` with the best play, the `simple_win` with simple attacks only, the
    `gain` between them, and `at(hp, foe_hp, order)`, the stance for one moment of the duel.

    Examples:
        >>> from nos_rules.nos.samples import MONSTERS
        >>> orc = MONSTERS["Orco"]
        >>> best = best_stance(orc, orc, order="insieme")
        >>> round(best.simple_win, 10), round(best.win, 10)
        (0.4451065939, 0.514150685)
    """
    first = Duellist(combatant(hero).on(Side.PARTY), CAREFUL, settings)
    tactics = Tactics(stance=stance_named(foe_stance, settings))
    first.against(Duellist(combatant(foe).on(Side.FOES), tactics, settings), Budget(STANCE_STEPS))
    if hero.hp * foe.hp * len(settings.stances) * STEPS > MAX_PASS_STEPS:
        raise _too_large()
    win, maps = solved(first, order, _best_play)
    return BestStance(win, solve_duel(first, order).win, maps)


def _best_play(
    hero: Duellist, orders: Orders, involves: set[str]
) -> tuple[float, dict[Order, StanceMap]]:
    settings, only_hp = hero.settings, involves <= stance_pass.HANDLES and not hero.reads
    groups = [orders] if settings.initiative_every_round else [{each: 1.0} for each in orders]
    win = 0.0
    maps: dict[Order, StanceMap] = {}
    for group, (chance, stances) in zip(groups, _solved(hero, groups, only_hp), strict=True):
        win += chance * sum(orders[each] for each in group)
        maps |= dict(zip(group, stances, strict=True))
    return win, maps


def _solved(
    hero: Duellist, groups: list[Orders], only_hp: bool
) -> list[tuple[float, list[StanceMap]]]:
    """By one backward pass if the two only ever lose PF; otherwise by value iteration."""
    if only_hp:
        with suppress(_Heals):
            cycles = _cycles(hero, groups)
            _check_size(set(cycles), hero.who.hp * hero.enemy.who.hp)
            maps = {cycle: solve(cycle, (hero.hp, hero.enemy.hp)) for cycle in set(cycles)}
            return [maps[cycle] for cycle in cycles]
    return [iterate(hero, group, list(hero.settings.stances)) for group in groups]


class _Heals(Exception):
    """Under a replaced rule, a wound can leave more PF than there were."""


def _cycles(hero: Duellist, groups: list[Orders]) -> list[Cycle]:
    """For each group of orders, the options in every round."""
    foe, stances = hero.enemy, hero.settings.stances
    period, foe_period = 1 + hero.reload, 1 + foe.reload

    @cache
    def losses(target: Duellist, stance: str | None, guard: int) -> Losses:
        totals = target.totals(stance, guard) if stance else {}
        most = max(totals, default=0)
        if not target.healths.subtracts(target.who.hp, totals):
            most = target.who.hp
        # With more PF than a blow can take, the losses are the same whatever the PF.
        low = [_losses(target, hp + 1, totals) for hp in range(min(most + 1, target.who.hp))]
        return (*low, *low[-1:] * (target.who.hp - len(low)))

    def option(number: int, order: Order, stance: str) -> Option:
        mine = None if number % period else stance
        theirs = None if number % foe_period else foe.tactics.stance
        dealt = losses(foe, mine, foe.guards[theirs, order != Order.FIRST])
        taken = losses(hero, theirs, hero.guards[mine, order != Order.SECOND])
        return Option(stance, dealt, taken, order == Order.FIRST)

    return [
        tuple(
            tuple((p, tuple(option(n, order, s) for s in stances)) for order, p in group.items())
            for n in range(lcm(period, foe_period))
        )
        for group in groups
    ]


def _losses(target: Duellist, hp: int, totals: dict[int, float]) -> tuple[float, ...]:
    wounds = target.healths.wounds[hp]
    lost = [hp - max(0, wounds[amount]) for amount in totals]
    if min(lost, default=0) < 0:
        raise _Heals
    chances = [0.0] * (1 + max(lost, default=0))
    for amount, chance in zip(lost, totals.values(), strict=True):
        chances[amount] += chance
    return tuple(chances[1:])


def _check_size(cycles: set[Cycle], pairs: int) -> None:
    options = [o for cycle in cycles for turns in cycle for _, each in turns for o in each]
    if pairs * sum(STEPS + len(o.dealt[-1]) + len(o.taken[-1]) for o in options) > MAX_PASS_STEPS:
        raise _too_large()


def _too_large() -> RulesError:
    return RulesError("La mappa sarebbe troppo grande: riduci i PF dei due combattenti.")
