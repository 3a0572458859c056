"""N08 and N09 in a fight: a creature carries out what it declared."""

from nos_rules.core import Ask, Step
from nos_rules.core.actions import consult
from nos_rules.explain import listed
from nos_rules.nos.fight import movement
from nos_rules.nos.fight.action import Action, Turn, action_of
from nos_rules.nos.fight.declarations import AwaitPlan, plan_of, target_holds
from nos_rules.nos.fight.fighter import Fighter, TurnState
from nos_rules.nos.fight.plan import Deed, Plan
from nos_rules.nos.fight.state import CreatureStep, EventKind, Topic
from nos_rules.nos.fight.transaction import Transaction


class Act(CreatureStep):
    """Carry out its plan."""

    def _perform(self, tx: Transaction) -> None:
        fighter = tx[self.who]
        if not tx.can_act(fighter):
            tx.change(self.who, turn=TurnState.DONE)
        elif (plan := plan_of(tx, fighter)) is None:
            if not tx.options.tracking:  # its target, or its action, was taken away
                tx.then(AwaitPlan(self.who), self)
        else:
            before = dict(tx.fighters)
            try:
                _act(tx, tx.change(self.who, turn=TurnState.DONE), plan)
            except Ask:  # an action may stop for dice at any point, and then runs again whole
                tx.fighters = before
                raise


def _act(tx: Transaction, fighter: Fighter, plan: Plan) -> None:
    name, action = fighter.name, action_of(plan, tx.settings)
    if fighter.spent + 1 < plan.rounds:
        spent = tx.change(name, spent=fighter.spent + 1).spent
        verdict = f"prepara «{plan.name}» (round {spent} di {plan.rounds})"
        return tx.report(EventKind.ACTION, name, "N09", verdict)
    holds = target_holds(tx, fighter, plan)
    if plan.move_after or action._moves_last:
        tx.then(MoveAfter(name))
    elif holds or plan.metres is not None:
        movement.move(tx, fighter, plan)
    if holds:
        return _attempt(action, Turn(tx, action, tx[name], plan))
    tx.change(name, spent=plan.rounds if plan.spell else 0)
    verdict = f"perde l'azione, perché {plan.target} non è più un bersaglio"
    return tx.report(EventKind.ACTION, name, "N07", verdict)


def _attempt(action: Action, turn: Turn) -> None:
    """Perform an action, unless it falls short or things have changed since it was declared."""
    fighter, plan = turn.fighter, turn.plan
    measured = action._counts_as and turn.tx.options.distances
    if measured and (short := movement.shortfall(turn.tx, fighter, plan, fighter.position)):
        gap = "manca 1 m" if short == 1 else f"mancano {short} m"
        turn.report(f"non arriva a {plan.target or plan.name} ({gap})", rule="N10")
    elif objection := consult(action.objection, turn):
        turn.report(f"perde l'azione. {objection}")
    else:
        consult(action.perform, turn)


class TrackTurn(Step):
    """While the fight is only tracked, wait for the game master to move the round on."""

    def _perform(self, tx: Transaction) -> None:
        able = [each for each in tx if tx.can_act(each)]
        now = [each.name for each in able if each.turn == TurnState.NOW]
        if tx.skip_pauses or (not now and any(each.turn == TurnState.WAITING for each in able)):
            return end_turns(tx)
        raise Ask(Topic.ROUND, f"Tocca a {listed(now)}." if now else "Hanno agito tutti.")


def end_turns(tx: Transaction) -> None:
    """End a tracked instant. Spells, bandages and the like go on; attacks are the game master's."""
    now = [each for each in tx if each.turn == TurnState.NOW]
    busy = [f.name for f in now if plan_of(tx, f) and not f.does(Deed.ATTACK)]
    for each in now:
        tx.change(each.name, turn=TurnState.DONE)
    tx.then(*map(Act, busy))


class MoveAfter(CreatureStep):
    """Make the movement that it kept for after its action."""

    def _perform(self, tx: Transaction) -> None:
        fighter = tx[self.who]
        if fighter.plan and fighter.fighting and fighter.plan.metres:
            movement.move(tx, fighter, fighter.plan)
