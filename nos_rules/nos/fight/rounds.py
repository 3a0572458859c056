"""N05 and N06 in a fight: rounds, the instants of which they are made, and their end."""

from dataclasses import replace
from itertools import chain

from nos_rules.core import Ask, Step
from nos_rules.errors import RulesError
from nos_rules.explain import listed
from nos_rules.nos import rulings
from nos_rules.nos.combatant import Side, opposite
from nos_rules.nos.fight import morale, recovery, wounds
from nos_rules.nos.fight.approach import need_both_sides
from nos_rules.nos.fight.declarations import AwaitDeclarations, AwaitPlan, PauseTurn
from nos_rules.nos.fight.fighter import Fighter, TurnState
from nos_rules.nos.fight.morale import AnnounceMorale
from nos_rules.nos.fight.plan import Deed
from nos_rules.nos.fight.recovery import RollDying, Stabilise
from nos_rules.nos.fight.state import CreatureStep, EventKind, Phase, Topic
from nos_rules.nos.fight.targets import has_run_off
from nos_rules.nos.fight.transaction import SIDES, Command, OpensRound, TakesStock, Transaction
from nos_rules.nos.fight.turns import Act, TrackTurn
from nos_rules.nos.fight.wounds import SpellLost
from nos_rules.nos.timing import Span, acting_order, initiative_group, roll_initiative

_ENDINGS = {
    tuple(Side): "lo interrompe il master",
    (Side.PARTY,): "vince la compagnia",
    (Side.FOES,): "vincono gli avversari",
    (): "nessuno resta in campo",
}


class Begin(Command):
    """Start the rounds, or take them up again. Initiative that is already set is kept."""

    def _perform(self, tx: Transaction) -> None:
        tx.outside_rounds("cominciare un altro scontro")
        need_both_sides(tx)
        if tx.phase == Phase.OVER and any(each.initiative is not None for each in tx):
            verdict, cited = "l'ordine d'iniziativa resta quello di prima", rulings.INITIATIVE_STAYS
            tx.announce(EventKind.INITIATIVE, "Lo scontro riprende", "N06", verdict, cited)
        for each in filter(lambda each: each.health.rested, tx):
            tx.change(each.name, health=replace(each.health, rested=0))
        tx.phase, tx.days_rested = Phase.ROUNDS, 0


class BeginRound(OpensRound):
    """Lay out a round. A command begins one at most, so that a fight with no questions stops."""

    def _perform(self, tx: Transaction) -> None:
        number = tx.clock.rounds + 1
        if tx.round_begun:
            raise Ask(Topic.NOTICE, f"Sta per cominciare il round {number}.")
        tx.round_begun = True
        tx.begin_round(number, EventKind.ROUND, f"Round {number}")
        if idle := [f.name for f in tx if f.fighting and not tx.clock.can_act(f.surprised)]:
            verdict = f"in questo round {listed(idle)} non {'agiscono' if idle[1:] else 'agisce'}"
            tx.announce(EventKind.SURPRISE, "Sorpresa", "N02", verdict)
        # The party's come first, so that all of the foes' can be left to the fight at once.
        unrolled = [f for side in SIDES for f in tx if f.side == side and f.initiative is None]
        tx.then(*(RollInitiative(f.name) for f in unrolled), AwaitDeclarations(), BeginInstant())


class Proceed(Command):
    """Go on after a pause; with `whole_round`, do not stop at this round's other turns."""

    whole_round: bool = False

    def _perform(self, tx: Transaction) -> None:
        step = tx.answered(PauseTurn, SpellLost, BeginRound)
        tx.skip_pauses |= bool(self.whole_round)
        if isinstance(step, BeginRound):  # the other pauses are the whole of their step
            tx.then(step)


class RollInitiative(CreatureStep):
    """Roll its initiative, unless it has one."""

    def _perform(self, tx: Transaction) -> None:
        fighter = tx[self.who]
        if fighter.initiative is not None or not fighter.fighting:
            return
        rule = tx.settings.rule(roll_initiative)
        rolled = rule(tx.sheet(self.who), tx.dice_of(self.who), tx.settings)
        tx.tell(EventKind.INITIATIVE, rolled, self.who)
        tx.change(self.who, initiative=rolled.total)
        if alike := _sharing_initiative(tx, fighter):
            for name in alike:
                tx.change(name, initiative=rolled.total)
            verdict = f"vale anche per {listed(alike)}"
            cited = tx.settings.cited("group_initiative")
            tx.announce(EventKind.INITIATIVE, "Iniziativa di gruppo", "N06", verdict, *cited)


def _sharing_initiative(tx: Transaction, fighter: Fighter) -> list[str]:
    if not (group := initiative_group(fighter.sheet, tx.settings)):
        return []
    unrolled = (each for each in tx.fighting(fighter.side) if each.initiative is None)
    namesakes = (each for each in unrolled if each.name.startswith(group.name))
    return [each.name for each in namesakes if initiative_group(each.sheet, tx.settings) == group]


class BeginInstant(Step):
    """Give the turn to those with the highest initiative left."""

    def _perform(self, tx: Transaction) -> None:
        waiting = [
            f for f in tx.fighters.values() if f.turn is TurnState.WAITING and f.can_act(tx.clock)
        ]
        if unrolled := [each.name for each in waiting if each.initiative is None]:
            tx.then(*map(RollInitiative, unrolled), self)
        elif waiting:
            names = acting_order({each.name: each.initiative or 0 for each in waiting})[0]
            for name in names:
                tx.change(name, turn=TurnState.NOW)
            turns = [TrackTurn()] if tx.options.tracking else _guided_turns(tx, names)
            tx.then(*turns, EndInstant(), self)
        else:
            tx.then(EndRound())
            recovery.regenerate(tx)
            if due := recovery.round_passes(tx):
                tx.then(*due, Review())


def _guided_turns(tx: Transaction, names: list[str]) -> list[Step]:
    """All declare before any strikes, so that each one's stance counts against the others."""
    if len(names) > 1:
        verdict = f"{listed(names)} agiscono nello stesso istante"
        tx.announce(EventKind.INITIATIVE, "Iniziativa pari", "N06", verdict)
    kinds = (PauseTurn, Act) if tx.ATTENDED else (Act,)
    return [*map(AwaitPlan, names), *(kind(name) for name in names for kind in kinds)]


class EndInstant(TakesStock):
    """Land together all that the instant's actions did."""

    def _perform(self, tx: Transaction) -> None:
        tx.then(Review(self.between_rounds))
        for name, pending in [(f.name, f.pending) for f in tx.fighters.values() if f.pending]:
            wounds.land(tx, name, pending)
        for each in [f for f in tx.fighters.values() if f.spent]:
            if has_run_off(tx, each) and not _under_fire(tx, each):
                wounds.escapes(tx, each)


def _under_fire(tx: Transaction, runner: Fighter) -> bool:
    """Whether an enemy who has yet to act in this round could shoot at one who has run off."""
    enemies = filter(tx.can_act, tx.fighting(opposite(runner.side)))
    added = any(action.reach for action in tx.settings.actions)
    return any(each.turn != TurnState.DONE and (added or _can_shoot(each)) for each in enemies)


def _can_shoot(fighter: Fighter) -> bool:
    who, plan = fighter.sheet, fighter.plan
    if plan and plan.deed != Deed.ATTACK and plan.target:  # a spell, an item or an added action
        return True
    weapons = chain(who.spares, *who.attack_options)
    return any(each.ranged for each in weapons) or any(each.reach for each in who.spells)


class Review(TakesStock):
    """See whether the fight is over, and who must test morale."""

    def _perform(self, tx: Transaction) -> None:
        if not tx.unreviewed or tx.phase != Phase.ROUNDS:
            return
        if not all(map(tx.fighting, SIDES)):
            for each in tx:
                tx.change(each.name, pending=None)
            _conclude(tx, mid_round=not self.between_rounds)
        elif tx.options.morale and (tests := list(morale.tests_due(tx))):
            tx.then(AnnounceMorale(), *tests, self)


def review_soon(tx: Transaction) -> None:
    """After the game master steps in, take stock at once, unless that is about to happen."""
    landing = any(each.pending and each.pending.damage for each in tx)
    if tx.phase == Phase.ROUNDS and not tx.queued(Review) and not landing:
        tx.then(Review(tx.round_is_due))


class EndRound(Step):
    """Clear what lasts a round."""

    def _perform(self, tx: Transaction) -> None:
        fled = [each.name for each in tx if each.spent and wounds.escapes(tx, each)]
        helpless = [each.name for each in tx if each.effects and each.helpless]
        _close(tx, keep_plans=True)
        if fled or not all(tx[name].helpless for name in helpless):  # who wakes may test morale
            tx.then(Review(between_rounds=True))


def _close(tx: Transaction, keep_plans: bool) -> None:
    for each in tx:
        unfinished = each.spent and (each.casting(tx.settings) or recovery.patient(tx, each))
        goes_on = keep_plans and each.fighting and unfinished
        tx.change(
            each.name,
            turn=TurnState.WAITING,
            drew=False,
            plan=each.plan if goes_on else None,
            last_plan=each.plan if keep_plans and not tx.plays_itself(each) else None,
            spent=each.spent if goes_on else 0,
            agony=max(0, each.agony),
        )
        if tx.settings.initiative_every_round:
            tx.change(each.name, initiative=None)
    recovery.age_effects(tx, 1)
    tx.clock, tx.skip_pauses, tx.rolled_for = tx.clock.after(Span.ROUND), False, ()


class End(Command):
    """Stop the rounds, whoever is still standing. Blows already struck still land."""

    def _perform(self, tx: Transaction) -> None:
        if tx.phase != Phase.ROUNDS:
            raise RulesError("Non c'è uno scontro in corso.")
        EndInstant()._perform(tx)
        _conclude(tx, mid_round=not tx.round_is_due)


def _conclude(tx: Transaction, mid_round: bool) -> None:
    """Go from rounds back to minutes."""
    if mid_round and not tx.queued(EndRound):
        # A round cut short counts for the dying, as it does on the clock.
        tx.then(*recovery.round_passes(tx))
    if mid_round:
        _close(tx, keep_plans=False)
    for each in tx:
        tx.change(each.name, plan=None, spent=0, turn=TurnState.WAITING)
    tx.phase = Phase.OVER
    tx.agenda = [step for step in tx.agenda if isinstance(step, RollDying | Stabilise)]
    tx.holding = tuple(side for side in Side if tx.fighting(side))
    tx.announce(EventKind.END, "Fine dello scontro", "N07", _ENDINGS[tx.holding])
