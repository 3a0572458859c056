"""A fight that is only tracked: the players roll, and the game master says what changes.

Its rounds have the same instants as a guided fight's, so that every rule still falls due. A wound
is a `Hurt`, and a miss is nothing.
"""

from nos_rules.errors import RulesError, member
from nos_rules.nos.deflection import Slot
from nos_rules.nos.fight.attacks import Sacrifice
from nos_rules.nos.fight.declarations import AwaitDeclarations, AwaitPlan, Declare, PauseTurn
from nos_rules.nos.fight.fighter import TurnState
from nos_rules.nos.fight.plan import Deed, Plan
from nos_rules.nos.fight.rounds import EndInstant
from nos_rules.nos.fight.transaction import Command, Transaction
from nos_rules.nos.fight.turns import Act, TrackTurn, end_turns


class NextTurn(Command):
    """In a tracked fight, pass the turn to whoever is next."""

    def _perform(self, tx: Transaction) -> None:
        tx.answered(TrackTurn)
        end_turns(tx)


class NextRound(Command):
    """In a tracked fight, end the round, whoever has the turn."""

    def _perform(self, tx: Transaction) -> None:
        NextTurn()._perform(tx)
        tx.skip_pauses = True


class Perform(Command):
    """In a tracked fight, a creature acts at once: on this plan, or on the one that it declared."""

    who: str
    plan: Plan | None = None

    def _perform(self, tx: Transaction) -> None:
        if not (tx.agenda and isinstance(tx.agenda[-1], TrackTurn)):
            raise tx._unexpected()
        if self.plan:
            Declare(self.who, self.plan)._perform(tx)
        elif not is_due(tx, self.who):
            raise RulesError(f"{self.who} non ha un'azione in sospeso.")
        tx.then(Act(self.who), EndInstant())


def is_due(tx: Transaction, name: str) -> bool:
    """Whether a creature has declared something, other than an attack, and has yet to do it."""
    who = tx[name]
    waiting = who.turn != TurnState.DONE and tx.can_act(who)
    return waiting and who.plan is not None and not who.does(Deed.ATTACK)


class DeflectBlow(Command):
    """N16: a creature gives up an item for a blow that the fight has not been told of."""

    who: str
    slot: Slot

    def _perform(self, tx: Transaction) -> None:
        slot = member("Oggetto", Slot, self.slot)
        if slot not in tx[self.who].deflectors:
            raise RulesError(f"{self.who} ora non può sacrificare questo oggetto: {slot}.")
        if not any(each.pending for each in tx):  # else it lands with the blows of this instant
            tx.then(EndInstant(tx.round_is_due))
        tx.then(Sacrifice(self.who, self.who, slot=slot))


def change_mode(tx: Transaction) -> None:
    """Go on from the same turn, tracked or guided. An attack that has begun is finished first."""
    for each in tx:
        if each.turn == TurnState.NOW:
            tx.change(each.name, turn=TurnState.WAITING)
    kept = (step for step in tx.agenda if not isinstance(step, AwaitPlan | PauseTurn | Act))
    tx.agenda = [AwaitDeclarations() if isinstance(step, TrackTurn) else step for step in kept]
    tx.skip_pauses = False
