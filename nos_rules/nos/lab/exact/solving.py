"""What goes before and after any exact answer: is it a duel that the solvers can follow?"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from nos_rules.errors import RulesError, member
from nos_rules.handling import named, not_exact
from nos_rules.moment import watching
from nos_rules.nos.lab import handled
from nos_rules.nos.lab.exact import together
from nos_rules.nos.lab.exact.duellist import Duellist, ReadsMore
from nos_rules.nos.lab.exact.ends import Orders
from nos_rules.nos.lab.tables import Order, initiative_odds, order_odds

Answer = TypeVar("Answer")
WEAPONS = named(Combatant="weapon routines spares")


def solved(
    hero: Duellist,
    order: Order | str | None,
    solve: Callable[[Duellist, Orders, set[str]], Answer],
) -> Answer:
    """What a solver makes of a duel, given the chance of each order and all that it involves."""
    pair, settings = (hero, hero.enemy), hero.settings
    involves = set[str]().union(*map(_involved, pair))
    if unhandled := involves - together.HANDLES:
        raise not_exact(unhandled, settings, "usa il simulatore")
    rerolled = order is None and settings.initiative_every_round
    if order is None:
        rolled = partial(order_odds, settings=settings)
        orders, reads = watching(rolled, [d.who for d in pair], [d.opening for d in pair])
        if reads and rerolled:
            raise _changing_initiative()
    else:
        orders = {member("Iniziativa", Order, order): 1.0}
    while True:
        with suppress(ReadsMore):
            answer = solve(hero, orders, involves)
            break
    if rerolled and any(map(_gear_changes_initiative, pair)):
        raise _changing_initiative()
    return answer


def _involved(who: Duellist) -> set[str]:
    """Of its weapons, only those that it uses."""
    found = handled.involved(who.settings, who.who, who.weapons, apart_from=WEAPONS)
    return found | {"Combatant.spares"} if who.draws else found


def _gear_changes_initiative(who: Duellist) -> bool:
    odds = partial(initiative_odds, settings=who.settings)
    first, *later = (watching(odds, [sheet], [who.opening]) for sheet in who.sheets.of)
    return any(each != first for each in later)


def _changing_initiative() -> RulesError:
    return RulesError(
        "Il calcolo esatto non sa seguire un'iniziativa che si tira a ogni round con modificatori "
        "che cambiano durante il duello: usa il simulatore."
    )
