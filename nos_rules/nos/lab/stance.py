"""The stance that gives the best chance of winning a duel, for each pair of PF."""

from dataclasses import dataclass, field
from functools import cache
from math import lcm
from typing import TYPE_CHECKING

from nos_rules.errors import RulesError, member, whole
from nos_rules.frames import Row, Tabular
from nos_rules.nos.attack import Attack, Stance
from nos_rules.nos.combatant import Combatant, combatant
from nos_rules.nos.lab import tables
from nos_rules.nos.lab.duel import duel_odds, orders_of
from nos_rules.nos.lab.stance_pass import Cycle, Option, StanceMap, solve
from nos_rules.nos.lab.tables import Blow, Order
from nos_rules.nos.settings import DEFAULT, Settings

if TYPE_CHECKING:
    import pandas as pd

MAX_WORK = 30_000_000  # steps: a few seconds


@dataclass(frozen=True)
class BestStance(Tabular):
    """The best play in a duel, and what it is worth.

    Attributes:
        win: The chance of winning with the best stance in every round.
        simple_win: The chance with simple attacks only.
        maps: For each order that can come up, the stance at `[own PF - 1][foe's PF - 1]`.
            Where a weapon needs reloading, it is for a round in which both can attack.
    """

    win: float
    simple_win: float
    maps: dict[Order, StanceMap] = field(repr=False)

    @property
    def gain(self) -> float:
        """What the best play adds to the chance of winning."""
        return max(0.0, self.win - self.simple_win)

    def at(self, hp: int, foe_hp: int, order: Order | str | None = None) -> Stance:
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
            (order.value, hp): {foe_hp: stance.value for foe_hp, stance in enumerate(row, 1)}
            for order, stances in self.maps.items()
            for hp, row in enumerate(stances, 1)
        }
        frame = pd.DataFrame.from_dict(rows, orient="index")
        return frame.rename_axis(index=["iniziativa", "PF"], columns="PF dell'avversario")


def best_stance(
    hero: Combatant,
    foe: Combatant,
    *,
    foe_stance: Stance | str = Stance.SIMPLE,
    order: Order | str | None = None,
    settings: Settings = DEFAULT,
) -> BestStance:
    """The best stance in a duel to 0 PF, against a foe that always attacks in the same way.

    The hero knows the round's order when it chooses. Nobody deflects or gives up.
    The arguments are those of `duel_odds`. The time grows with the product of the two PF.

    Returns the chance to `win` with the best play, the `simple_win` with simple attacks only, the
    `gain` between them, and `at(hp, foe_hp, order)`, the stance for one moment of the duel.

    Examples:
        >>> from nos_rules.nos.samples import MONSTERS
        >>> orc = MONSTERS["Orco"]
        >>> best = best_stance(orc, orc, order="insieme")
        >>> round(best.simple_win, 10), round(best.win, 10)
        (0.4451065939, 0.514150685)
    """
    against = member("Tipo di attacco", Stance, foe_stance)
    orders = orders_of(combatant(hero), combatant(foe), order, settings)
    rerolled = settings.initiative_every_round
    groups = [orders] if rerolled else [{each: 1.0} for each in orders]
    cycles = _cycles(hero, foe, against, groups, settings)
    _check_size(set(cycles), hero.hp * foe.hp)
    solved = {cycle: solve(cycle, hero.hp, foe.hp) for cycle in set(cycles)}
    win = 0.0
    maps: dict[Order, StanceMap] = {}
    for group, cycle in zip(groups, cycles, strict=True):
        chance, stances = solved[cycle]
        win += chance * sum(orders[each] for each in group)
        maps |= dict(zip(group, stances, strict=True))
    simple = duel_odds(hero, foe, foe_stance=against, order=order, settings=settings)
    return BestStance(win, simple.win, maps)


def _cycles(
    hero: Combatant,
    foe: Combatant,
    against: Stance,
    groups: list[dict[Order, float]],
    settings: Settings,
) -> list[Cycle]:
    """For each group of orders, the options in every round."""
    period, foe_period = 1 + tables.reloading(hero), 1 + tables.reloading(foe)

    @cache
    def blow(mine: bool, stance: Stance, guard: int) -> Blow:
        pair = (hero, foe) if mine else (foe, hero)
        return tables.weigh(Attack(*pair, stance, guard=guard, settings=settings))

    def option(number: int, order: Order, stance: Stance) -> Option:
        attacks, attacked = number % period == 0, number % foe_period == 0
        guard = tables.guard(stance, order != Order.SECOND, settings) if attacks else 0
        foe_guard = tables.guard(against, order != Order.FIRST, settings) if attacked else 0
        dealt = blow(True, stance, foe_guard) if attacks else Blow()
        taken = blow(False, against, guard) if attacked else Blow()
        return Option(stance, dealt, taken, order == Order.FIRST)

    return [
        tuple(
            tuple((p, tuple(option(n, order, s) for s in Stance)) for order, p in group.items())
            for n in range(lcm(period, foe_period))
        )
        for group in groups
    ]


def _check_size(cycles: set[Cycle], pairs: int) -> None:
    options = [o for cycle in cycles for turns in cycle for _, each in turns for o in each]
    if pairs * sum(20 + o.dealt.worst + o.taken.worst for o in options) > MAX_WORK:
        raise RulesError("La mappa sarebbe troppo grande: riduci i PF dei due combattenti.")
