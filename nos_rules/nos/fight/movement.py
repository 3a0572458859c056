"""N08 in a fight: metres along a line. The party starts at 0, the foes further on."""

from nos_rules.nos import rulings
from nos_rules.nos.actions import Choice, movement
from nos_rules.nos.combatant import Side, opposite
from nos_rules.nos.fight.action import action_of
from nos_rules.nos.fight.fighter import Fighter
from nos_rules.nos.fight.plan import MAX_METRES, Deed, Plan
from nos_rules.nos.fight.state import EventKind
from nos_rules.nos.fight.transaction import Transaction

VERBS = {
    Choice.MOVE_AND_ACT: "si sposta di",
    Choice.CHARGE: "carica per",
    Choice.RETREAT: "arretra di",
    Choice.SPRINT: "scatta per",
}


def _goal(tx: Transaction, fighter: Fighter, plan: Plan) -> tuple[int, int] | None:
    return action_of(plan, tx.settings)._goal(tx, fighter, plan)


def allowance(tx: Transaction, fighter: Fighter, plan: Plan) -> int:
    """The most metres that a plan covers."""
    return tx.settings.rule(movement)(tx.sheet(fighter.name), plan.choice, tx.settings)


def destination(tx: Transaction, fighter: Fighter, plan: Plan) -> int:
    """Where a plan's movement ends."""
    most, here = allowance(tx, fighter, plan), fighter.position
    if fighter.prone:
        wanted = 0
    elif plan.metres is not None:
        wanted = plan.metres
    elif plan.deed == Deed.FLEE or (plan.choice == Choice.RETREAT and plan.target is None):
        wanted = most * _away(tx, fighter)
    elif shortfall(tx, fighter, plan, here) and (goal := _goal(tx, fighter, plan)):
        there, near = goal
        wanted = min(max(here, there - near), there + near) - here
    else:
        wanted = 0
    return min(max(here + min(max(wanted, -most), most), -MAX_METRES), MAX_METRES)


def _away(tx: Transaction, fighter: Fighter) -> int:
    """The direction that leads away from the nearest enemy or, at a loss, back home."""
    gaps = (fighter.position - each.position for each in tx.fighting(opposite(fighter.side)))
    gap = min(gaps, key=abs, default=0) or (-1 if fighter.side == Side.PARTY else 1)
    return 1 if gap > 0 else -1


def shortfall(tx: Transaction, fighter: Fighter, plan: Plan, position: int) -> int:
    """The metres by which a plan falls short from a position; 0 if it is in reach."""
    if not tx.options.distances or (goal := _goal(tx, fighter, plan)) is None:
        return 0
    places, near = [goal[0]], goal[1]
    # One who moves in this same instant can still be caught where it stood.
    pending = tx[plan.target].pending if plan.target else None
    if pending and pending.origin is not None:
        places.append(pending.origin)
    return max(0, min(abs(place - position) for place in places) - near)


def move(tx: Transaction, fighter: Fighter, plan: Plan) -> None:
    """Make a plan's movement, if the fight keeps distances."""
    if tx.options.distances and (there := destination(tx, fighter, plan)) != fighter.position:
        tx.defer(fighter.name, origin=fighter.position)
        tx.change(fighter.name, position=there)
        towards = f" verso {plan.target}" if plan.target and plan.deed == Deed.NOTHING else ""
        metres = abs(there - fighter.position)
        verdict = f"{VERBS[plan.choice]} {metres} m{towards}"
        tx.report(EventKind.MOVE, fighter.name, "N08", verdict, rulings.ONE_LINE, value=metres)
