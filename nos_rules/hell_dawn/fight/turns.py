"""H02 in a fight: the order of action, and the passing of turns."""

from dataclasses import replace

from nos_rules.core import Ask, Call, Step
from nos_rules.errors import RulesError
from nos_rules.explain import Explanation
from nos_rules.hell_dawn import initiative, rulings
from nos_rules.hell_dawn.characters import Character
from nos_rules.hell_dawn.fight.effects import EffectKind
from nos_rules.hell_dawn.fight.poisoning import RollPoison
from nos_rules.hell_dawn.fight.state import EventKind, Topic
from nos_rules.hell_dawn.fight.transaction import BetweenActions, Command, Transaction
from nos_rules.hell_dawn.fight.wounds import age_conditions


class RollInitiative(Command):
    """Set the order by the dice (H02). In mid-turn, whoever has acted does not act again."""

    def _perform(self, tx: Transaction) -> None:
        _check_enough(tx)
        tx.then(RollOrder((tuple(each.name for each in tx.state.fighters),)))


class Begin(Command):
    """Begin without initiative, in the order in which the characters stand."""

    def _perform(self, tx: Transaction) -> None:
        if tx.state.round:
            raise RulesError("Lo scontro è già cominciato.")
        _check_enough(tx)
        _start(tx)


def _check_enough(tx: Transaction) -> None:
    tx.idle()
    if len(tx.state.fighters) < 2:
        raise RulesError("Per uno scontro servono almeno due personaggi.")


class RollOrder(Step):
    """The first of these places that several share is rolled for; `again` if they have tied."""

    places: tuple[tuple[str, ...], ...]
    again: bool = False

    def _perform(self, tx: Transaction) -> None:
        at = next((at for at, place in enumerate(self.places) if len(place) > 1), None)
        if at is None:
            tx.update(fighters=tuple(tx[name] for (name,) in self.places))
            return _start(tx)
        if len(tx.events) > initiative.MAX_THROWS * len(tx.state.fighters):
            raise RulesError(initiative.ENDLESS_TIE)
        sheets = [tx.sheet(name) for name in self.places[at]]
        thrown = initiative.ranked(sheets, _initiative_rolls(tx, sheets, self.again), self.again)
        for sheet, told in zip(sheets, thrown.explanations, strict=True):
            tx.emit(EventKind.INITIATIVE, told, sheet.name, value=told.total)
        split = (tuple(each.name for each in place) for place in thrown.places)
        tx.then(RollOrder((*self.places[:at], *split, *self.places[at + 1 :]), True))
        return None


def _initiative_rolls(tx: Transaction, sheets: list[Character], again: bool) -> list[Explanation]:
    """Everybody's roll, asked for all at once: in a chat they come in any order."""
    rule, light = tx.settings.rule(initiative.initiative_roll), tx.state.visibility
    rolls, missing = [], list[Call]()
    for sheet, faces in zip(sheets, initiative.initiative_dice(sheets, again), strict=True):
        try:
            rolls.append(rule(sheet, faces, tx.dice_of(sheet.name), light, tx.settings))
        except Ask as ask:
            missing += (replace(c, reason="spareggio") if again else c for c in ask.question.calls)
    if missing:
        raise tx.ask_dice(*missing)
    return rolls


def _start(tx: Transaction) -> None:
    tell_order(tx)
    tx.update(turn="")
    if not tx.state.round:
        _next_round(tx)


def tell_order(tx: Transaction) -> None:
    """Record the order of action as it now stands."""
    names = ", ".join(each.name for each in tx.state.fighters)
    cites = [rulings.ORDER] * bool(tx.state.round)
    tx.announce(EventKind.ORDER, "Ordine di azione", "H02", names, *cites)


class AwaitAction(BetweenActions):
    """Find who is next, and ask what they do."""

    def _perform(self, tx: Transaction) -> None:
        state = tx.state
        waiting = [each.name for each in state.fighters if each.stands and not each.acted]
        turn = state.turn if state.turn in waiting else next(iter(waiting), "")
        if turn != state.turn:
            tx.update(turn=turn)
        elif poison := next((each for each in state.effects if each.due), None):
            tx.then(RollPoison(poison.owner, poison.other))
        elif not turn and not state.decided:
            _next_round(tx)
        else:
            text = f"Che cosa fa {turn}?" if turn else "Lo scontro è finito."
            raise Ask(Topic.ACTION, text, turn)


class EndAction(Step):
    """The one whose turn it is has acted."""

    def _perform(self, tx: Transaction) -> None:
        if actor := tx.state.actor:
            tx.end(actor.name, EffectKind.GUARDED)
            age_conditions(tx, actor.name)
            tx.change(actor.name, acted=True)
            tx.update(attack=None)
        else:
            _next_round(tx)


def _next_round(tx: Transaction) -> None:
    state = tx.state
    tx.update(
        round=state.round + 1,
        fighters=tuple(replace(each, acted=False) for each in state.fighters),
        effects=tuple(replace(e, due=True) if e.poison else e for e in state.effects),
    )
    tx.announce(EventKind.ROUND, "", "H02", f"Comincia il turno {state.round + 1}")
    for held in (each for each in state.effects if each.kind is EffectKind.HOLDING):
        text = f"{held.other} esce dalla presa di {held.owner}"
        tx.announce(EventKind.GRAPPLE, "Presa", "H11", text, who=held.owner, target=held.other)
        tx.end(held.owner, EffectKind.HOLDING)
