"""N07 in a fight: taking declarations, before the round or on each turn."""

from dataclasses import replace

from nos_rules.core import Ask, Step
from nos_rules.errors import RulesError, member, quoted
from nos_rules.nos.actions import Choice, action_is_lost, has_declared
from nos_rules.nos.attack import stance_named
from nos_rules.nos.combatant import Side
from nos_rules.nos.fight import automatic, movement
from nos_rules.nos.fight.fighter import Fighter, Turn
from nos_rules.nos.fight.plan import Deed, Plan
from nos_rules.nos.fight.state import CreatureStep, Phase, Topic
from nos_rules.nos.fight.transaction import Command, Transaction


class AwaitDeclarations(Step):
    """Where all declare first, wait until all have."""

    def _perform(self, tx: Transaction) -> None:
        if has_declared(False, tx.settings):
            undecided = [each for each in tx if each.plan is None and _has_turn(tx, each)]
            if asked := [each for each in undecided if not tx.plays_itself(each)]:
                raise _what_now(tx, min(asked, key=lambda each: each.side != Side.PARTY))
            for each in undecided:
                tx.change(each.name, plan=automatic.choose(tx, each))


class AwaitPlan(CreatureStep):
    """See that it has a plan that it can still follow."""

    def _perform(self, tx: Transaction) -> None:
        fighter = tx[self.who]
        plan = fighter.plan
        if not tx.can_act(fighter):
            return
        if plan and (target_holds(tx, plan) or action_is_lost(False, tx.settings)):
            return
        if not tx.plays_itself(fighter) and not (plan and plan.automatic):
            raise _what_now(tx, fighter)
        tx.change(self.who, plan=automatic.choose(tx, fighter), spent=0)


def _what_now(tx: Transaction, fighter: Fighter) -> Ask:
    return Ask(Topic.PLAN, f"Che cosa fa {fighter.name}?", fighter.name)


class PauseTurn(CreatureStep):
    """Stop before its turn, for the game master."""

    def _perform(self, tx: Transaction) -> None:
        fighter = tx[self.who]
        plan = fighter.plan
        if not plan or not tx.can_act(fighter) or not target_holds(tx, plan):
            return
        rolls_anyway = plan.deed == Deed.ATTACK and fighter.side in tx.options.real_dice
        if not (tx.skip_pauses or plan.automatic or tx.plays_itself(fighter) or rolls_anyway):
            raise Ask(Topic.TURN, f"{fighter.name} {plan}", fighter.name)


def target_holds(tx: Transaction, plan: Plan) -> bool:
    """Whether a plan's target, if it has one, has neither fallen nor left since."""
    if plan.target is None:
        return True
    target = tx[plan.target]
    if plan.deed == Deed.BANDAGE:
        return target.present and target.dying
    heals = plan.effect and plan.effect.healing
    return target.present if plan.on_the_fallen or heals else target.fighting


def _has_turn(tx: Transaction, fighter: Fighter) -> bool:
    return tx.phase == Phase.ROUNDS and tx.can_act(fighter) and fighter.turn != Turn.DONE


class Declare(Command):
    """Say, or change, what a creature does in this round."""

    who: str
    plan: Plan

    def _perform(self, tx: Transaction) -> None:
        fighter = tx[self.who]
        plan = checked(tx, fighter, self.plan)
        tx.change(fighter.name, plan=plan, spent=fighter.spent if _goes_on(fighter, plan) else 0)
        # Whoever declares on its own turn has just been asked: no need to stop again.
        if tx.agenda[-1:] == [AwaitPlan(fighter.name)]:
            tx.agenda = [step for step in tx.agenda if step != PauseTurn(fighter.name)]


def checked(tx: Transaction, fighter: Fighter, plan: Plan) -> Plan:
    """The plan as the fight keeps it, if the creature can follow it."""
    if not isinstance(plan, Plan):
        raise RulesError(f"{quoted(plan)} non è un nos.commands.Plan.")
    if not _has_turn(tx, fighter):
        raise RulesError(f"{fighter.name} ora non ha un turno da dichiarare.")
    stance_named(plan.stance, tx.settings)
    if plan.target is not None and tx[plan.target].fighting == plan.on_the_fallen:
        plan = replace(plan, on_the_fallen=not plan.on_the_fallen)
    _check_targets(tx, fighter, plan)
    _check_means(fighter, plan)
    if tx.options.distances:
        _check_movement(tx, fighter, plan)
    return plan


def _goes_on(fighter: Fighter, plan: Plan) -> bool:
    """Whether a new plan is the work under way: the same spell, or the same bandage."""
    old = fighter.plan
    if old is None or old.deed != plan.deed:
        return False
    if plan.deed == Deed.CAST:
        return (old.name, old.rounds) == (plan.name, plan.rounds)
    return plan.deed == Deed.BANDAGE and old.target == plan.target


def _check_targets(tx: Transaction, fighter: Fighter, plan: Plan) -> None:
    if plan.deed == Deed.ATTACK and plan.target == fighter.name:
        raise RulesError(f"{fighter.name} non può attaccarsi: scegli un altro bersaglio.")
    if not target_holds(tx, plan):
        why = "non è in agonia" if plan.deed == Deed.BANDAGE else "non è più un bersaglio"
        raise RulesError(f"{plan.target} {why}.")
    for name in plan.others:
        if not tx[name].present:
            raise RulesError(f"{name} non è più un bersaglio.")


def _check_means(fighter: Fighter, plan: Plan) -> None:
    if plan.routine >= len(fighter.striking.attack_options):
        raise RulesError(f"{fighter.name} non ha questa sequenza di attacchi.")
    unloaded = fighter.unloaded(plan)
    if plan.deed == Deed.ATTACK and unloaded:
        raise RulesError(f"{fighter.name} deve prima ricaricare «{unloaded[0].name}».")
    if plan.deed == Deed.RELOAD and not unloaded:
        raise RulesError(f"{fighter.name} non ha in mano un'arma da ricaricare.")
    if plan.deed == Deed.STAND_UP and not fighter.prone:
        raise RulesError(f"{fighter.name} è già in piedi.")
    moves = plan.choice != Choice.MOVE_AND_ACT or plan.metres
    if fighter.prone and moves and plan.deed != Deed.STAND_UP:
        raise RulesError(f"{fighter.name} è a terra: per muoversi deve rialzarsi.")


def _check_movement(tx: Transaction, fighter: Fighter, plan: Plan) -> None:
    most = movement.allowance(tx, fighter, plan)
    if abs(plan.metres or 0) > most:
        raise RulesError(f"Con «{plan.choice}» {fighter.name} percorre al massimo {most} m.")
    # Declared before its turn, an attack may still find that its target has come closer.
    if plan.deed == Deed.ATTACK and fighter.turn == Turn.NOW:
        there = fighter.position if plan.move_after else movement.destination(tx, fighter, plan)
        if short := movement.shortfall(tx, fighter, plan, there):
            raise RulesError(f"{plan.target} resterebbe fuori portata di {short} m.")


class DeclareAll(Command):
    """Declare for all of a side who have not yet: against one target, or each picking its own."""

    side: Side
    attack: Plan | None = None

    def _perform(self, tx: Transaction) -> None:
        side, attack = member("Schieramento", Side, self.side), self.attack
        if attack and (attack.deed != Deed.ATTACK or not target_holds(tx, attack)):
            raise RulesError("Tutti insieme si può solo attaccare qualcuno che combatte ancora.")
        if attack:
            stance_named(attack.stance, tx.settings)
        undecided = [
            each
            for each in tx.fighting(side)
            if _has_turn(tx, each)
            and (each.plan is None or not target_holds(tx, each.plan))
            and not (attack and attack.target == each.name)
        ]
        if not undecided:
            raise RulesError("In questo schieramento nessuno deve ancora dichiarare.")
        for each in undecided:
            tx.change(each.name, plan=automatic.choose(tx, each, attack), spent=0)
