"""N08 and N09 at the table: a creature carries out what it declared."""

from collections.abc import Callable
from dataclasses import replace

from nos_rules.nos import rulings
from nos_rules.nos.actions import guard
from nos_rules.nos.fight import ground, items
from nos_rules.nos.fight.declaring import target_holds
from nos_rules.nos.fight.draft import Ask, Draft
from nos_rules.nos.fight.fighter import MAX_EFFECTS, Fighter, Turn
from nos_rules.nos.fight.plan import Deed, Plan
from nos_rules.nos.fight.state import Job, Task, Topic
from nos_rules.nos.timing import rounds_per_minute


def pause(draft: Draft, task: Task) -> None:
    """Stop before a turn, so that the game master can narrate it or step in."""
    fighter = draft[task.who]
    plan = fighter.plan
    if not plan or not draft.can_act(fighter) or not target_holds(draft, plan):
        return
    rolls_anyway = plan.deed == Deed.ATTACK and fighter.side in draft.options.real_dice
    if not (draft.hurried or plan.automatic or draft.plays_itself(fighter) or rolls_anyway):
        raise Ask(Topic.TURN, f"{fighter.name} {plan}", fighter.name)


def act(draft: Draft, task: Task) -> None:
    """Move and act, in the declared order."""
    if draft[task.who].plan is None and draft.can_act(draft[task.who]):
        draft.then(Task(Job.PLAN, task.who), task)  # its target was taken off the table
        return
    fighter = draft.change(task.who, turn=Turn.DONE)
    plan = fighter.plan
    if not plan or not draft.can_act(fighter):
        return
    if plan.deed == Deed.CAST and fighter.spent + 1 < plan.rounds:
        draft.change(task.who, spent=fighter.spent + 1)
        progress = f"round {fighter.spent + 1} di {plan.rounds}"
        draft.say(fighter.name, "N09", f"prepara «{plan.name}»: {progress}")
        return
    holds = target_holds(draft, plan)
    if plan.move_after or plan.deed == Deed.STAND_UP:
        draft.then(Task(Job.MOVE, task.who))
    elif holds or plan.metres is not None:
        ground.move(draft, fighter, plan)
    fighter = draft[task.who]
    if not holds:
        draft.change(task.who, spent=plan.rounds if plan.deed == Deed.CAST else 0)
        draft.say(fighter.name, "N07", f"perde l'azione: {plan.target} non è più un bersaglio")
    elif plan.deed != Deed.NOTHING and (
        short := ground.shortfall(draft, fighter, plan, fighter.position)
    ):
        draft.say(fighter.name, "N10", f"non arriva a {plan.target or plan.name}: {_gap(short)}")
    else:
        DEEDS[plan.deed](draft, fighter, plan)


def _gap(metres: int) -> str:
    return "manca 1 m" if metres == 1 else f"mancano {metres} m"


def move_afterwards(draft: Draft, task: Task) -> None:
    """Make the movement that was kept for after the action."""
    fighter = draft[task.who]
    if fighter.plan and fighter.fighting and fighter.plan.metres:
        ground.move(draft, fighter, fighter.plan)


def _attack(draft: Draft, fighter: Fighter, plan: Plan) -> None:
    if plan.draw and any(spare.name == plan.draw for spare in fighter.sheet.spares):
        fighter = items.draw(draft, fighter, plan.draw)
    if fighter.reloading(items.striking(fighter).wielded) is not None:
        draft.say(fighter.name, "N09", "perde l'azione: l'arma è scarica")
    else:
        draft.then(Task(Job.ATTACK, fighter.name, plan.target or ""))


def _release(draft: Draft, fighter: Fighter, plan: Plan) -> None:
    """A spell or an item does what the game master said that it would."""
    draft.change(fighter.name, spent=plan.rounds)
    cited = (rulings.NAMED_SPELLS,) if plan.deed == Deed.CAST else ()
    draft.say(fighter.name, "N09", str(plan), *cited)
    if plan.target is None:
        return
    if effect := plan.effect:
        others = [each for each in draft[plan.target].effects if each.name != effect.name]
        draft.change(plan.target, effects=(*others, effect)[-MAX_EFFECTS:])
        verdict = f"«{effect.name}» per {effect.rounds} round"
        draft.say(plan.target, "N09", verdict, rulings.EFFECTS_END)
    rolls = (Job.HARM, plan.damage), (Job.CURE, plan.healing)
    draft.then(*(Task(job, fighter.name, plan.target, dice) for job, dice in rolls if dice))


def _stand_up(draft: Draft, fighter: Fighter, plan: Plan) -> None:
    draft.change(fighter.name, prone=False)
    draft.say(fighter.name, "N09", str(plan))


def _bandage(draft: Draft, fighter: Fighter, plan: Plan) -> None:
    spent = draft.change(fighter.name, spent=fighter.spent + 1).spent
    verdict = f"{plan}: round {spent} di {rounds_per_minute(draft.settings)}"
    draft.say(fighter.name, "N18", verdict, rulings.BANDAGE_ROUNDS)


def _move_only(draft: Draft, fighter: Fighter, plan: Plan) -> None:
    draft.change(fighter.name, spent=1)
    moved = fighter.pending and fighter.pending.origin is not None  # and that has been told
    if plan.deed == Deed.FLEE or not moved:
        draft.say(fighter.name, "N08", str(plan))
    if guard(plan.choice):
        now = fighter.armor_class(draft.settings)
        draft.tell(replace(now, verdict="fino alla fine del round"))


DEEDS: dict[Deed, Callable[[Draft, Fighter, Plan], None]] = {
    Deed.ATTACK: _attack,
    Deed.CAST: _release,
    Deed.USE: _release,
    Deed.OTHER: _release,
    Deed.RETRIEVE: items.retrieve,
    Deed.RELOAD: items.reload,
    Deed.STAND_UP: _stand_up,
    Deed.BANDAGE: _bandage,
    Deed.FLEE: _move_only,
    Deed.NOTHING: _move_only,
}
