"""N08 and N09 in a fight: a creature carries out what it declared."""

from collections.abc import Callable
from dataclasses import replace

from nos_rules.nos import rulings
from nos_rules.nos.actions import guard
from nos_rules.nos.fight import automatic, items, movement, recovery
from nos_rules.nos.fight.attacks import RollToHit
from nos_rules.nos.fight.declarations import AwaitPlan, target_holds
from nos_rules.nos.fight.fighter import Fighter, Turn
from nos_rules.nos.fight.plan import Deed, Plan
from nos_rules.nos.fight.state import CreatureStep, EventKind
from nos_rules.nos.fight.transaction import Transaction
from nos_rules.nos.fight.wounds import ApplyEffect


class Act(CreatureStep):
    """Carry out its plan."""

    def _perform(self, tx: Transaction) -> None:
        if tx[self.who].plan is None and tx.can_act(tx[self.who]):
            tx.then(AwaitPlan(self.who), self)  # its target was taken out of the fight
            return
        fighter = tx.change(self.who, turn=Turn.DONE)
        plan = fighter.plan
        if not plan or not tx.can_act(fighter):
            return
        if fighter.spent + 1 < plan.rounds:
            tx.change(self.who, spent=fighter.spent + 1)
            progress = f"round {fighter.spent + 1} di {plan.rounds}"
            tx.report(EventKind.ACTION, self.who, "N09", f"prepara «{plan.name}» ({progress})")
            return
        holds = target_holds(tx, plan)
        if plan.move_after or plan.deed == Deed.STAND_UP:
            tx.then(MoveAfter(self.who))
        elif holds or plan.metres is not None:
            movement.move(tx, fighter, plan)
        fighter = tx[self.who]
        if not holds:
            tx.change(self.who, spent=plan.rounds if plan.deed == Deed.CAST else 0)
            why = f"perché {plan.target} non è più un bersaglio"
            tx.report(EventKind.ACTION, self.who, "N07", f"perde l'azione, {why}")
        elif plan.deed != Deed.NOTHING and (
            short := movement.shortfall(tx, fighter, plan, fighter.position)
        ):
            gap = "manca 1 m" if short == 1 else f"mancano {short} m"
            verdict = f"non arriva a {plan.target or plan.name} ({gap})"
            tx.report(EventKind.ACTION, self.who, "N10", verdict)
        else:
            DEEDS[plan.deed](tx, fighter, plan)


class MoveAfter(CreatureStep):
    """Make the movement that it kept for after its action."""

    def _perform(self, tx: Transaction) -> None:
        fighter = tx[self.who]
        if fighter.plan and fighter.fighting and fighter.plan.metres:
            movement.move(tx, fighter, fighter.plan)


def _attack(tx: Transaction, fighter: Fighter, plan: Plan) -> None:
    # An automatic player that has given up its weapon since it declared draws another now.
    wanted = automatic.spare(fighter) if plan.automatic else plan.draw
    if wanted and any(spare.name == wanted for spare in fighter.sheet.spares):
        fighter = items.draw(tx, fighter, wanted)
    weapons = fighter.weapons(plan)
    if any(fighter.reloading(weapon) is not None for weapon in weapons):
        tx.report(EventKind.ACTION, fighter.name, "N09", "perde l'azione, perché l'arma è scarica")
        return
    named = weapons if fighter.striking.routines else [None]
    tx.then(*(RollToHit(fighter.name, plan.target or "", weapon) for weapon in named))


def _release(tx: Transaction, fighter: Fighter, plan: Plan) -> None:
    tx.change(fighter.name, spent=plan.rounds)
    cited = (rulings.SPELLS_AS_DATA,) if plan.deed == Deed.CAST else ()
    tx.report(EventKind.ACTION, fighter.name, "N09", str(plan), *cited)
    if effect := plan.effect:
        targets = (name for name in (plan.target or "", *plan.others) if name in tx.fighters)
        tx.then(*(ApplyEffect(fighter.name, name, effect) for name in targets))


def _stand_up(tx: Transaction, fighter: Fighter, plan: Plan) -> None:
    tx.change(fighter.name, prone=False)
    tx.report(EventKind.ACTION, fighter.name, "N09", str(plan))


def _bandage(tx: Transaction, fighter: Fighter, plan: Plan) -> None:
    spent = tx.change(fighter.name, spent=fighter.spent + 1).spent
    verdict = f"{plan} (round {spent} di {recovery.bandage_rounds(tx.settings)})"
    tx.report(EventKind.ACTION, fighter.name, "N18", verdict, rulings.BANDAGE_ROUNDS)


def _move_only(tx: Transaction, fighter: Fighter, plan: Plan) -> None:
    tx.change(fighter.name, spent=1)
    moved = fighter.pending and fighter.pending.origin is not None  # and that has been told
    if plan.deed == Deed.FLEE or not moved:
        tx.report(EventKind.ACTION, fighter.name, "N08", str(plan))
    if tx.settings.rule(guard)(plan.choice, plan.stance, tx.settings):
        now = replace(fighter.armor_class(tx.settings), verdict="fino alla fine del round")
        tx.tell(EventKind.ACTION, now, fighter.name)


DEEDS: dict[Deed, Callable[[Transaction, Fighter, Plan], None]] = {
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
