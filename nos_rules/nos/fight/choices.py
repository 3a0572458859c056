"""The commands that move a fight on, and what each is called."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from nos_rules.core import Command
from nos_rules.errors import RulesError
from nos_rules.nos.actions import FreeAction
from nos_rules.nos.combatant import Side, routine_text
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight import declarations, tracking
from nos_rules.nos.fight.action import Action, actions
from nos_rules.nos.fight.approach import attitude
from nos_rules.nos.fight.attacks import RollDamage, RollToHit
from nos_rules.nos.fight.fighter import Fighter
from nos_rules.nos.fight.morale import WAYS_OUT
from nos_rules.nos.fight.plan import Deed
from nos_rules.nos.fight.state import CreatureStep, Phase, State, Topic
from nos_rules.nos.fight.transaction import Transaction
from nos_rules.nos.reaction import Reaction
from nos_rules.nos.timing import Clock


def choices(tx: Transaction, stances: Iterable[str]) -> list[Command]:
    """The legal answers to the question or, with none, the ways to open the encounter."""
    if not (question := tx.question):
        return list(_openings(tx))
    match question.topic:
        case Topic.PLAN:
            return list(_declarations(tx, tx[question.who], stances))
        case Topic.ROLL:
            return list(_rolls(tx))
        case Topic.ROUND:
            due = (c.Perform(each.name) for each in tx if tracking.is_due(tx, each.name))
            return [c.NextRound(), c.NextTurn(), *due]
        case Topic.DEFLECT:
            return [c.Deflect(), *map(c.Deflect, tx[question.who].deflectors)]
        case Topic.MORALE:
            return [c.CallMorale(), c.CallMorale(True), c.CallMorale(False)]
        case Topic.GIVE_UP:
            return [*map(c.GiveUp, WAYS_OUT)]
    return [c.Proceed(), c.Proceed(True)] if question.topic == Topic.TURN else [c.Proceed()]


def _rolls(tx: Transaction) -> Iterator[Command]:
    step, *next_one = reversed(tx.agenda[-2:])
    yield c.Roll()
    if isinstance(step, RollToHit | RollDamage) and tx[step.who].side == Side.FOES:
        yield c.RollAttacks(Side.FOES)
    elif isinstance(step, CreatureStep) and [type(step)] == [*map(type, next_one)]:
        yield c.Roll(alike=True)
    if isinstance(step, RollToHit):
        yield from (c.CallHit(True), c.CallHit(False))


def _openings(tx: Transaction) -> Iterator[Command]:
    if tx.phase != Phase.ENCOUNTER or not all(tx.fighting(side) for side in Side):
        return
    yield c.Begin()
    if not tx.attitudes:
        yield from [c.Surprise(), c.React()] if tx.clock == Clock() else [c.React()]
    for each in filter(tx.can_act, [] if tx.talked else tx.fighting(Side.PARTY)):
        if (met := attitude(tx, each.name)) and met.reaction != Reaction.HOSTILE:
            yield c.Talk(each.name)


def _declarations(tx: Transaction, who: Fighter, stances: Iterable[str]) -> Iterator[Command]:
    kinds = sorted(actions(tx.settings).values(), key=_naturalness)
    for plan in (each for kind in kinds for each in kind._options(tx, who, stances)):
        with suppress(RulesError):
            kept = declarations.checked(tx, who, plan)
            yield c.Declare(who.name, replace(plan, name=kept.name) if kept.name else plan)
    if who.unloaded() or who.sheet.weapon is None:
        spares = dict.fromkeys(each.name for each in who.sheet.spares)
        yield from (c.Free(who.name, FreeAction.DRAW, name) for name in spares)
    if who.last_plan and who.name in declarations.repeatable(tx):
        yield c.DeclareAgain()
    yield c.DeclareAll(who.side)


def _naturalness(action: Action) -> tuple[bool, bool]:
    """Standing up comes first, and doing nothing but move comes last."""
    return action.key != Deed.STAND_UP, action._counts_as is None


_LABELS: dict[Command, str] = {
    c.Roll(): "Dadi automatici",
    c.Roll(alike=True): "Tira per tutti",
    c.RollAttacks(Side.FOES): "Tira per tutti gli avversari",
    c.CallHit(True): "Colpito",
    c.CallHit(False): "Mancato",
    c.DeclareAgain(): "Come il round scorso",
    c.NextRound(): "Prossimo round",
    c.NextTurn(): "Prossimo turno",
    c.Deflect(): "Incassa il colpo",
    c.CallMorale(): "Tira il morale",
    c.CallMorale(True): "Nessuno cede",
    c.CallMorale(False): "Cedono tutti",
    c.Proceed(): "Avanti",
    c.Proceed(True): "Tutto il round",
    c.Begin(): "Comincia lo scontro",
    c.Surprise(): "Tira la sorpresa",
    c.React(): "Tira la reazione",
    **{c.DeclareAll(side): "Decide il tavolo per tutti" for side in Side},
    **{c.GiveUp(how): words.capitalize() for how, words in WAYS_OUT.items()},
}


def label(state: State, command: Command) -> str:
    """A few Italian words for one of the choices."""
    match command:
        case c.Declare(who, plan):
            words, options = str(plan), state[who].striking.attack_options
            if plan.deed in (Deed.ATTACK, Deed.RELOAD) and len(options) > 1:
                words += f" con {routine_text(state[who].weapons(plan))}"
            return words[0].upper() + words[1:]
        case c.Deflect(slot) if slot and state.question:
            item = state[state.question.who].deflectors[slot].name
            return f"Sacrifica {item}" if item == slot else f"Sacrifica {item} ({slot})"
        case c.Free(item=item):
            return f"Estrae {item}"
        case c.Perform(who, plan):
            return f"{who} {plan or state[who].plan}"
        case c.Talk(who):
            return f"Parla {who}"
    return _LABELS[command]
