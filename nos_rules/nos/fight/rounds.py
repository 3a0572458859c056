"""N05 and N06 at the table: rounds, and the instants of which they are made."""

from nos_rules.errors import RulesError
from nos_rules.explain import Explanation
from nos_rules.nos import rulings
from nos_rules.nos.combatant import Side
from nos_rules.nos.fight import commands, recovery, wounds
from nos_rules.nos.fight.draft import Ask, Draft, listed
from nos_rules.nos.fight.fighter import Fighter, Standing, Turn
from nos_rules.nos.fight.meeting import need_both_sides
from nos_rules.nos.fight.plan import Deed
from nos_rules.nos.fight.state import Job, Phase, Task, Topic
from nos_rules.nos.timing import Span, acting_order, roll_initiative


def begin(draft: Draft, command: commands.Begin) -> None:
    """Go from minutes to rounds."""
    draft.between_rounds("cominciare un altro scontro")
    need_both_sides(draft)
    draft.phase = Phase.ROUNDS


def new_round(draft: Draft, task: Task) -> None:
    """Lay out a round. A step begins one at most, so that a fight with no questions still stops."""
    number = draft.clock.rounds + 1
    if draft.rounds_begun:
        raise Ask(Topic.NOTICE, f"Sta per cominciare il round {number}.")
    draft.rounds_begun += 1
    draft.targets.clear()
    draft.say(f"Round {number}", "N05")
    if idle := [each.name for each in draft if each.fighting and not draft.can_act(each)]:
        draft.say("Sorpresa", "N02", f"in questo round niente turno per {listed(idle)}")
    rolls = (Task(Job.INITIATIVE, each.name) for each in draft if each.initiative is None)
    draft.then(*rolls, Task(Job.DECLARATIONS), Task(Job.INSTANT))


def round_begun(told: Explanation) -> int | None:
    """The round that a line of the log opens, if it is one that `new_round` wrote."""
    opens = told.rule == "N05" and told.title.startswith("Round ") and not told.verdict
    return int(told.title.removeprefix("Round ")) if opens else None


def still_declaring(draft: Draft) -> bool:
    """Whether the round's first instant is yet to come."""
    return any(task.job in (Job.ROUND, Job.DECLARATIONS) for task in draft.agenda)


def initiative(draft: Draft, task: Task) -> None:
    """Roll a creature's initiative, unless it has one."""
    fighter = draft[task.who]
    if fighter.initiative is None and fighter.fighting:
        rolled = roll_initiative(fighter.sheet, draft.dice(task.who), draft.settings)
        draft.tell(rolled)
        draft.change(task.who, initiative=rolled.total)


def next_instant(draft: Draft, task: Task) -> None:
    """Give the turn to all who share the highest initiative left; with none, close the round."""
    draft.targets.clear()
    waiting = [each for each in draft if each.turn == Turn.WAITING and draft.can_act(each)]
    if unrolled := [each.name for each in waiting if each.initiative is None]:
        draft.then(*(Task(Job.INITIATIVE, name) for name in unrolled), task)
    elif waiting:
        names = acting_order({each.name: each.initiative or 0 for each in waiting})[0]
        for name in names:
            draft.change(name, turn=Turn.NOW)
        if len(names) > 1:
            draft.say("Nello stesso istante", "N06", f"agiscono {listed(names)}")
        # All declare before any strikes, so that each one's stance counts against the others.
        plans = (Task(Job.PLAN, name) for name in names)
        turns = (Task(job, name) for name in names for job in (Job.TURN, Job.ACT))
        draft.then(*plans, *turns, Task(Job.SETTLE), task)
    else:
        draft.then(Task(Job.ROUND_END))
        recovery.round_passes(draft)


def round_end(draft: Draft, task: Task) -> None:
    """Clear what lasts a round: declarations, their CA, and perhaps initiative."""
    fled = [each for each in draft if _escapes(each)]
    for each in fled:
        draft.change(each.name, standing=Standing.FLED)
        draft.say(each.name, "N08", "lascia lo scontro", rulings.FLIGHT)
    _close(draft, keep_plans=True)
    if fled:
        draft.then(Task(Job.REVIEW, word=Job.ROUND_END.value))


def _escapes(fighter: Fighter) -> bool:
    fleeing = fighter.plan is not None and fighter.plan.deed == Deed.FLEE
    return fleeing and fighter.fighting and fighter.spent > 0


def _close(draft: Draft, keep_plans: bool) -> None:
    for each in draft:
        goes_on = keep_plans and each.fighting and _unfinished(draft, each)
        draft.change(
            each.name,
            turn=Turn.WAITING,
            drew=False,
            plan=each.plan if goes_on else None,
            spent=each.spent if goes_on else 0,
            initiative=None if draft.settings.initiative_every_round else each.initiative,
            agony=max(0, each.agony),
        )
    recovery.age_effects(draft, 1)
    draft.clock, draft.hurried = draft.clock.after(Span.ROUND), False


def _unfinished(draft: Draft, fighter: Fighter) -> bool:
    casting = wounds.is_casting(draft, fighter) and fighter.spent > 0
    return casting or recovery.patient(draft, fighter) is not None


def end(draft: Draft, command: commands.End) -> None:
    """Stop the fight on the game master's word. Blows already struck still land."""
    if draft.phase != Phase.ROUNDS:
        raise RulesError("Non c'è uno scontro in corso.")
    wounds.settle(draft, Task(Job.SETTLE))
    conclude(draft, mid_round=not any(task.job == Job.ROUND for task in draft.agenda))


def conclude(draft: Draft, mid_round: bool) -> None:
    """Go from rounds back to minutes."""
    if mid_round:
        _close(draft, keep_plans=False)
    for each in draft:
        draft.change(each.name, plan=None, spent=0, turn=Turn.WAITING)
    draft.phase = Phase.OVER
    draft.agenda = [task for task in draft.agenda if task.job in (Job.DYING, Job.BANDAGED)]
    verdict = {
        (True, True): "lo interrompe il master",
        (True, False): "vince la compagnia",
        (False, True): "vincono gli avversari",
        (False, False): "nessuno resta in campo",
    }[bool(draft.fighting(Side.PARTY)), bool(draft.fighting(Side.FOES))]
    draft.say("Fine dello scontro", "N07", verdict)
