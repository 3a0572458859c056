"""N08 at the table: metres along a line. The party starts at 0, the foes further on."""

from nos_rules.nos import rulings
from nos_rules.nos.actions import Choice, movement, reach
from nos_rules.nos.combatant import Side, opposite
from nos_rules.nos.fight import items
from nos_rules.nos.fight.draft import Draft
from nos_rules.nos.fight.fighter import Fighter
from nos_rules.nos.fight.plan import MAX_METRES, Deed, Plan

VERBS = {
    Choice.MOVE_AND_ACT: "si sposta di",
    Choice.CHARGE: "carica per",
    Choice.RETREAT: "arretra di",
    Choice.SPRINT: "scatta per",
}


def _goal(draft: Draft, fighter: Fighter, plan: Plan) -> tuple[int, int] | None:
    """The place that a plan must get near, and how near. Spells have no range of their own."""
    if plan.deed == Deed.RETRIEVE:
        item = items.lying(draft, fighter, plan.name)
        return (item.position, draft.settings.melee_reach) if item else None
    if plan.target is None or plan.deed not in (Deed.ATTACK, Deed.BANDAGE, Deed.NOTHING):
        return None
    weapon = items.weapon_for(fighter, plan)
    near = draft.settings.melee_reach
    return draft[plan.target].position, (
        near if plan.deed == Deed.BANDAGE else reach(weapon, draft.settings)
    )


def destination(draft: Draft, fighter: Fighter, plan: Plan) -> int:
    """Where a plan's movement ends."""
    most, here = movement(fighter.sheet, plan.choice, draft.settings), fighter.position
    if fighter.prone:
        wanted = 0
    elif plan.metres is not None:
        wanted = plan.metres
    elif plan.deed == Deed.FLEE or (plan.choice == Choice.RETREAT and plan.target is None):
        wanted = most * _away(draft, fighter)
    elif shortfall(draft, fighter, plan, here) and (goal := _goal(draft, fighter, plan)):
        there, near = goal
        wanted = min(max(here, there - near), there + near) - here
    else:
        wanted = 0
    return min(max(here + min(max(wanted, -most), most), -MAX_METRES), MAX_METRES)


def _away(draft: Draft, fighter: Fighter) -> int:
    """The direction that leads away from the nearest enemy or, at a loss, back home."""
    gaps = (fighter.position - each.position for each in draft.fighting(opposite(fighter.side)))
    gap = min(gaps, key=abs, default=0) or (-1 if fighter.side == Side.PARTY else 1)
    return 1 if gap > 0 else -1


def shortfall(draft: Draft, fighter: Fighter, plan: Plan, position: int) -> int:
    """The metres by which a plan falls short from a position; 0 if it is in reach."""
    if not draft.options.distances or (goal := _goal(draft, fighter, plan)) is None:
        return 0
    places, near = [goal[0]], goal[1]
    # One who moves in this same instant can still be caught where it stood.
    pending = draft[plan.target].pending if plan.target else None
    if pending and pending.origin is not None:
        places.append(pending.origin)
    return max(0, min(abs(place - position) for place in places) - near)


def move(draft: Draft, fighter: Fighter, plan: Plan) -> None:
    """Make a plan's movement, if the table keeps distances."""
    if draft.options.distances and (there := destination(draft, fighter, plan)) != fighter.position:
        draft.defer(fighter.name, origin=fighter.position)
        draft.change(fighter.name, position=there)
        towards = f" verso {plan.target}" if plan.target and plan.deed == Deed.NOTHING else ""
        verdict = f"{VERBS[plan.choice]} {abs(there - fighter.position)} m{towards}"
        draft.say(fighter.name, "N08", verdict, rulings.ONE_LINE)
