"""N07 at the table: taking declarations, before the round or on each turn."""

from dataclasses import replace

from nos_rules.errors import RulesError, member
from nos_rules.nos.actions import Choice, action_is_lost, movement
from nos_rules.nos.combatant import Side
from nos_rules.nos.fight import commands, ground, items, tactics
from nos_rules.nos.fight.draft import Ask, Draft
from nos_rules.nos.fight.fighter import Fighter, Turn
from nos_rules.nos.fight.plan import Deed, Plan
from nos_rules.nos.fight.state import Job, Phase, Task, Topic
from nos_rules.nos.health import Condition


def declarations(draft: Draft, task: Task) -> None:
    """When all declare first, wait until all have."""
    if draft.declared_first:
        undecided = [each for each in draft if each.plan is None and _has_turn(draft, each)]
        for each in sorted(undecided, key=lambda each: each.side != Side.PARTY):
            if not draft.plays_itself(each):
                raise _what_now(each)
        for each in undecided:
            draft.change(each.name, plan=tactics.choose(draft, each))


def plan_on_turn(draft: Draft, task: Task) -> None:
    """See that a creature whose turn has come has a plan that it can still follow."""
    fighter = draft[task.who]
    plan = fighter.plan
    if not draft.can_act(fighter):
        return
    if plan and (target_holds(draft, plan) or action_is_lost(False, draft.settings)):
        return
    if not draft.plays_itself(fighter) and not (plan and plan.automatic):
        raise _what_now(fighter)
    draft.change(task.who, plan=tactics.choose(draft, fighter), spent=0)


def _what_now(fighter: Fighter) -> Ask:
    return Ask(Topic.PLAN, f"Che cosa fa {fighter.name}?", fighter.name)


def target_holds(draft: Draft, plan: Plan) -> bool:
    """Whether a plan's target, if it has one, has neither fallen nor left since."""
    if plan.target is None:
        return True
    target = draft[plan.target]
    if plan.deed == Deed.BANDAGE:
        return target.present and target.health.condition == Condition.DYING
    return target.present if plan.on_the_fallen or plan.healing else target.fighting


def _has_turn(draft: Draft, fighter: Fighter) -> bool:
    return draft.phase == Phase.ROUNDS and draft.can_act(fighter) and fighter.turn != Turn.DONE


def declare(draft: Draft, command: commands.Declare) -> None:
    """Take one creature's declaration, if it is one that it can keep."""
    fighter, plan = draft[command.who], command.plan
    if not _has_turn(draft, fighter):
        raise RulesError(f"{fighter.name} ora non ha un turno da dichiarare.")
    if plan.target is not None:
        plan = replace(plan, on_the_fallen=not draft[plan.target].fighting)
    _check_target(draft, fighter, plan)
    _check_means(draft, fighter, plan)
    if draft.options.distances:
        _check_movement(draft, fighter, plan)
    draft.change(fighter.name, plan=plan, spent=fighter.spent if _goes_on(fighter, plan) else 0)
    # Whoever declares on its own turn has just been asked: no need to stop again.
    if draft.agenda[-1:] == [Task(Job.PLAN, fighter.name)]:
        draft.agenda = [task for task in draft.agenda if task != Task(Job.TURN, fighter.name)]


def _goes_on(fighter: Fighter, plan: Plan) -> bool:
    """Whether a new plan is the work under way: the same spell, or the same bandage."""
    old = fighter.plan
    if old is None or old.deed != plan.deed:
        return False
    if plan.deed == Deed.CAST:
        return (old.name, old.rounds) == (plan.name, plan.rounds)
    return plan.deed == Deed.BANDAGE and old.target == plan.target


def _check_target(draft: Draft, fighter: Fighter, plan: Plan) -> None:
    if plan.deed == Deed.ATTACK and plan.target == fighter.name:
        raise RulesError(f"{fighter.name} non può attaccarsi: scegli un altro bersaglio.")
    if not target_holds(draft, plan):
        why = "non è in agonia" if plan.deed == Deed.BANDAGE else "non è più un bersaglio"
        raise RulesError(f"{plan.target} {why}.")


def _check_means(draft: Draft, fighter: Fighter, plan: Plan) -> None:
    weapon = items.weapon_for(fighter, plan)
    unloaded = fighter.reloading(weapon) is not None
    if plan.deed == Deed.ATTACK and unloaded:
        raise RulesError(f"{fighter.name} deve prima ricaricare: {weapon.name}.")
    if plan.deed == Deed.RELOAD and not unloaded:
        raise RulesError(f"{fighter.name} non ha in mano un'arma da ricaricare.")
    if plan.deed == Deed.STAND_UP and not fighter.prone:
        raise RulesError(f"{fighter.name} è già in piedi.")
    moves = plan.choice != Choice.MOVE_AND_ACT or plan.metres
    if fighter.prone and moves and plan.deed != Deed.STAND_UP:
        raise RulesError(f"{fighter.name} è a terra: per muoversi deve rialzarsi.")


def _check_movement(draft: Draft, fighter: Fighter, plan: Plan) -> None:
    most = movement(fighter.sheet, plan.choice, draft.settings)
    if abs(plan.metres or 0) > most:
        raise RulesError(f"Con «{plan.choice}» {fighter.name} percorre al massimo {most} m.")
    # Declared before its turn, an attack may still find that its target has come closer.
    if plan.deed == Deed.ATTACK and fighter.turn == Turn.NOW:
        there = fighter.position if plan.move_after else ground.destination(draft, fighter, plan)
        if short := ground.shortfall(draft, fighter, plan, there):
            raise RulesError(f"{plan.target} resterebbe fuori portata di {short} m.")


def declare_all(draft: Draft, command: commands.DeclareAll) -> None:
    """Declare in one go for all of a side who are undecided."""
    side, attack = member("Schieramento", Side, command.side), command.attack
    if attack and (attack.deed != Deed.ATTACK or not target_holds(draft, attack)):
        raise RulesError("Tutti insieme si può solo attaccare qualcuno che combatte ancora.")
    undecided = [
        each
        for each in draft.fighting(side)
        if _has_turn(draft, each)
        and (each.plan is None or not target_holds(draft, each.plan))
        and not (attack and attack.target == each.name)
    ]
    if not undecided:
        raise RulesError("In questo schieramento nessuno deve ancora dichiarare.")
    for each in undecided:
        draft.change(each.name, plan=tactics.choose(draft, each, attack), spent=0)
