"""The commands that are legal now, and the automatic player's pick among them."""

from collections.abc import Iterator

from nos_rules import dice
from nos_rules.core import Command
from nos_rules.hell_dawn.fight import commands
from nos_rules.hell_dawn.fight.action import BOOK, Action, actions
from nos_rules.hell_dawn.fight.attacking import RollDamage, RollToHit
from nos_rules.hell_dawn.fight.state import Fighter, State
from nos_rules.hell_dawn.fight.transaction import Transaction
from nos_rules.hell_dawn.fight.usual import latest_first, usual_attack


def choices(state: State) -> list[Command]:
    """The automatic player's command, then the others. Attacks are plain, and at close quarters."""
    if not state.question:
        return [commands.RollInitiative(), commands.Begin()] * (len(state.fighters) > 1)
    if state.question.calls:
        reports = [commands.Report(hit=True), commands.Report(hit=False)]
        strikes = isinstance(state.agenda[-1], RollToHit | RollDamage)
        return [commands.Roll(), *reports * strikes, commands.Skip()]
    found = [decide(state)]
    if me := state.actor:
        for kind in actions(state.settings).values():
            found += _legal(state, kind, me, state.foes(me.name))
    return list(dict.fromkeys(found))


def offered(state: State, me: Fighter) -> list[type[Action]]:
    """The kinds of action that the one whose turn it is can take, against anybody."""
    others = [each for each in state.fighters if each.name != me.name]
    kinds = actions(state.settings).values()
    return [kind for kind in kinds if any(_legal(state, kind, me, others))]


def _legal(
    state: State, kind: type[Action], me: Fighter, targets: list[Fighter]
) -> Iterator[Action]:
    tx = Transaction(state, dice.Typed(""))
    return (each for each in kind._options(state, me, targets) if not each._refusal(tx))


def decide(state: State) -> Command:
    """The automatic player: the first action that it would take, an edition's before the book's."""
    if state.question and state.question.calls:
        return commands.Roll()
    me = state.actor
    if not me or state.hindrance(me.name) or not (foes := latest_first(me, state.foes(me.name))):
        return commands.Pass()
    tx, kinds = Transaction(state, dice.Typed("")), (*state.settings.actions, *BOOK.values())
    return next(filter(None, (kind._automatic(tx, me, foes) for kind in kinds)), commands.Pass())


def usual_action(state: State, me: Fighter) -> type[Command]:
    """What goes with the usual attack: an empty weapon wants reloading, a pin holding."""
    if state.hindrance(me.name) or state.grip(me.name) or not state.foes(me.name):
        return type(decide(state))
    empty = (each for each in usual_attack(state, me).weapons if not me.loaded(each))
    return commands.Reload if set(empty) & set(state.reloadable(me.name)) else commands.Strike
