"""N07 in a fight: taking declarations, before the round or on each turn."""

from contextlib import suppress
from dataclasses import replace

from nos_rules.core import Ask, Step
from nos_rules.core.actions import consult
from nos_rules.errors import RulesError, member, quoted
from nos_rules.nos.actions import Choice, action_is_lost, has_declared
from nos_rules.nos.attack import stance_named
from nos_rules.nos.combatant import Side
from nos_rules.nos.fight import movement, targets
from nos_rules.nos.fight.action import ENEMIES, Turn, action_of, actions
from nos_rules.nos.fight.fighter import Fighter, TurnState
from nos_rules.nos.fight.plan import BOOK, Deed, Plan, automatic_plan
from nos_rules.nos.fight.state import CreatureStep, Phase, Topic
from nos_rules.nos.fight.supplies import automatic_use
from nos_rules.nos.fight.transaction import Command, Transaction
from nos_rules.nos.tactics import can_strike


class AwaitDeclarations(Step):
    """Where all declare first, wait until all have."""

    def _perform(self, tx: Transaction) -> None:
        if has_declared(False, tx.settings) and not tx.options.tracking:
            undecided = [each for each in tx if each.plan is None and _has_turn(tx, each)]
            if asked := [each for each in undecided if not tx.plays_itself(each)]:
                raise _what_now(tx, min(asked, key=lambda each: each.side != Side.PARTY))
            for each in undecided:
                tx.change(each.name, plan=choose(tx, each))


class AwaitPlan(CreatureStep):
    """See that it has a plan that it can still follow."""

    def _perform(self, tx: Transaction) -> None:
        fighter = tx[self.who]
        plan = plan_of(tx, fighter)
        if not tx.can_act(fighter):
            return
        if plan and (action_is_lost(False, tx.settings) or target_holds(tx, fighter, plan)):
            return
        if not tx.plays_itself(fighter) and not (plan and plan.automatic):
            raise _what_now(tx, fighter)
        tx.change(self.who, plan=choose(tx, fighter), spent=0)


def choose(tx: Transaction, fighter: Fighter) -> Plan:
    """The automatic player: an edition's action; else a spell or an item; else the book's."""
    for added in () if fighter.prone else tx.settings.actions:
        if plan := added()._automatic(tx, fighter):
            return plan  # type: ignore[no-any-return]
    if plan := automatic_use(tx, fighter):
        return plan
    for action in BOOK.values():
        if plan := action._automatic(tx, fighter):
            return plan  # type: ignore[no-any-return]
    return automatic_plan(Deed.NOTHING)


def _what_now(tx: Transaction, fighter: Fighter) -> Ask:
    return Ask(Topic.PLAN, f"Che cosa fa {fighter.name}?", fighter.name)


class PauseTurn(CreatureStep):
    """Stop before its turn, for the game master."""

    def _perform(self, tx: Transaction) -> None:
        fighter = tx[self.who]
        if tx.skip_pauses or tx.plays_itself(fighter) or not (plan := plan_of(tx, fighter)):
            return
        rolls_anyway = plan.deed == Deed.ATTACK and fighter.side in tx.options.real_dice
        if plan.automatic or rolls_anyway:
            return
        if tx.can_act(fighter) and target_holds(tx, fighter, plan):
            raise Ask(Topic.TURN, f"{fighter.name} {plan}", fighter.name)


def plan_of(tx: Transaction, fighter: Fighter) -> Plan | None:
    """What a creature has declared, unless the rules in force lack that action."""
    plan = fighter.plan
    return plan if plan and (plan.deed in BOOK or plan.deed in actions(tx.settings)) else None


def target_holds(tx: Transaction, fighter: Fighter, plan: Plan) -> bool:
    """Whether a plan's target, if it has one, has neither fallen nor got away since."""
    if plan.target is None:
        return True
    action, target = action_of(plan, tx.settings), tx[plan.target]
    if targets.has_run_off(tx, target) and not action._shoots(tx, fighter, plan):
        return False
    return action._target_holds(plan, target)


def _has_turn(tx: Transaction, fighter: Fighter) -> bool:
    """In a tracked fight things may be recorded out of order."""
    in_time = fighter.turn != TurnState.DONE or tx.options.tracking
    return tx.phase == Phase.ROUNDS and tx.can_act(fighter) and in_time


class Declare(Command):
    """Say, or change, what a creature does in this round."""

    who: str
    plan: Plan

    def _perform(self, tx: Transaction) -> None:
        fighter = tx[self.who]
        plan = checked(tx, fighter, self.plan)
        tx.change(
            fighter.name, plan=plan, spent=fighter.spent if _goes_on(tx, fighter, plan) else 0
        )
        _skip_pause(tx, fighter.name)


def _skip_pause(tx: Transaction, name: str) -> None:
    """Whoever declares on its own turn has just been asked: no need to stop again."""
    if tx.agenda[-1:] == [AwaitPlan(name)]:
        tx.agenda = [step for step in tx.agenda if step != PauseTurn(name)]


def checked(tx: Transaction, fighter: Fighter, plan: Plan) -> Plan:
    """The plan as the fight keeps it, if the creature can follow it."""
    if not isinstance(plan, Plan):
        raise RulesError(f"{quoted(plan)} non è un nos.commands.Plan.")
    if not _has_turn(tx, fighter):
        raise RulesError(f"{fighter.name} ora non ha un turno da dichiarare.")
    stance_named(plan.stance, tx.settings)
    action = action_of(plan, tx.settings)
    if plan.deed not in BOOK:  # its label is kept, for a save that is opened without the action
        action._check_plan(plan := replace(plan, deed=action.key, name=action.label))
    if plan.target is not None and tx[plan.target].fighting == plan.on_the_fallen:
        plan = replace(plan, on_the_fallen=not plan.on_the_fallen)
    _check_means(fighter, plan)
    if objection := consult(action.objection, Turn(tx, action, fighter, plan)):
        raise RulesError(objection)
    _check_targets(tx, fighter, plan)
    if tx.options.distances:
        _check_movement(tx, fighter, plan)
    return plan


def _goes_on(tx: Transaction, fighter: Fighter, plan: Plan) -> bool:
    """Whether a new plan is the work under way, such as the same spell."""
    old, action = fighter.plan, action_of(plan, tx.settings)
    return old is not None and old.deed == plan.deed and action._goes_on(old, plan)


def _check_targets(tx: Transaction, fighter: Fighter, plan: Plan) -> None:
    if plan.target == fighter.name and action_of(plan, tx.settings).aimed_at == ENEMIES:
        raise RulesError(f"{fighter.name} non può attaccarsi: scegli un altro bersaglio.")
    if not target_holds(tx, fighter, plan):
        raise RulesError(f"{plan.target} non è più un bersaglio.")
    for name in plan.others:
        if not tx[name].present:
            raise RulesError(f"{name} non è più un bersaglio.")


def _check_means(fighter: Fighter, plan: Plan) -> None:
    if plan.routine >= len(fighter.striking.attack_options):
        raise RulesError(f"{fighter.name} non ha questa sequenza di attacchi.")
    moves = plan.choice != Choice.MOVE_AND_ACT or plan.metres
    if fighter.prone and moves and plan.deed != Deed.STAND_UP:
        raise RulesError(f"{fighter.name} è a terra: per muoversi deve rialzarsi.")


def _check_movement(tx: Transaction, fighter: Fighter, plan: Plan) -> None:
    most = movement.allowance(tx, fighter, plan)
    if abs(plan.metres or 0) > most:
        raise RulesError(f"Con «{plan.choice}» {fighter.name} percorre al massimo {most} m.")
    # Declared before its turn, it may still find that its target has come closer.
    if action_of(plan, tx.settings).aimed_at == ENEMIES and fighter.turn == TurnState.NOW:
        there = fighter.position if plan.move_after else movement.destination(tx, fighter, plan)
        if short := movement.shortfall(tx, fighter, plan, there):
            raise RulesError(f"{plan.target} resterebbe fuori portata di {short} m.")


class DeclareAll(Command):
    """Declare for all of a side who have not yet: against one target, or each picking its own."""

    side: Side
    attack: Plan | None = None

    def _perform(self, tx: Transaction) -> None:
        side, attack = member("Schieramento", Side, self.side), self.attack
        if attack and (attack.deed != Deed.ATTACK or not tx[attack.target or ""].fighting):
            raise RulesError("Tutti insieme si può solo attaccare qualcuno che combatte ancora.")
        if attack:
            stance_named(attack.stance, tx.settings)
        undecided = [
            each
            for each in tx.fighting(side)
            if _has_turn(tx, each)
            and not ((plan := plan_of(tx, each)) and target_holds(tx, each, plan))
            and not (attack and attack.target == each.name)
        ]
        if not undecided:
            raise RulesError("In questo schieramento nessuno deve ancora dichiarare.")
        for each in undecided:
            tx.change(each.name, plan=_joining(tx, each, attack) or choose(tx, each), spent=0)


def _joining(tx: Transaction, fighter: Fighter, attack: Plan | None) -> Plan | None:
    """A creature's part in an attack by all, unless it must first stand up or reload."""
    if attack is None or fighter.prone or not can_strike(fighter.weapons(attack)):
        return None
    if fighter.unloaded(attack):
        return automatic_plan(Deed.RELOAD, routine=attack.routine)
    return targets.closing_in(tx, fighter, replace(attack, draw=fighter.spare, automatic=True))


class DeclareAgain(Command):
    """All who have yet to declare attack, or wait, as in the last round, where they still can."""

    def _perform(self, tx: Transaction) -> None:
        if not (plans := repeatable(tx)):
            raise RulesError("Non c'è nessuna dichiarazione da ripetere.")
        for name, plan in plans.items():
            tx.change(name, plan=plan or choose(tx, tx[name]), spent=0)
            _skip_pause(tx, name)


def repeatable(tx: Transaction) -> dict[str, Plan | None]:
    """By name, the plan that each would repeat; None where the fight chose, and chooses again."""
    plans: dict[str, Plan | None] = {}
    for each in tx:
        if not (last := each.last_plan) or each.plan or not _has_turn(tx, each):
            continue
        if last.automatic:
            plans[each.name] = None
        with suppress(RulesError):
            if again := _again(tx, each, last):
                plans[each.name] = checked(tx, each, again)
    return plans


def _again(tx: Transaction, fighter: Fighter, last: Plan) -> Plan | None:
    """Spells and items are never spent by a repeat, and nobody strikes the fallen by one."""
    if last.deed == Deed.NOTHING and last.choice == Choice.MOVE_AND_ACT and not last.target:
        return Plan(Deed.NOTHING)
    if last.deed != Deed.ATTACK or not tx[last.target or ""].fighting:
        return None
    attack = Plan(target=last.target, stance=last.stance, routine=last.routine, draw=fighter.spare)
    return targets.closing_in(tx, fighter, replace(attack, automatic=last.automatic))
