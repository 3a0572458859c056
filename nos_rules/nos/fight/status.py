"""All that is out of the ordinary about a creature, in words that fit any gender."""

from collections.abc import Iterator

from nos_rules.explain import counted, signed
from nos_rules.nos.durations import ActiveEffect
from nos_rules.nos.fight.action import action_of
from nos_rules.nos.fight.fighter import PRONE, Fighter, Standing, TurnState
from nos_rules.nos.fight.state import Phase, State, TargetedStep
from nos_rules.nos.health import minutes_to_live
from nos_rules.nos.timing import rounds_per_minute


def status(state: State, who: Fighter) -> Iterator[str]:
    """A few words for each thing."""
    if who.dead:
        yield "senza vita"
        return
    if not who.conscious:
        yield _agony(state, who) if who.dying else "senza sensi, stabile"
    if who.standing != Standing.FIGHTING:
        yield who.standing.value
    flags = {
        "sorpresa": not state.clock.can_act(who.surprised),
        PRONE: who.prone,
        "arma scarica": who.unloaded(),
        "senz'armi": not (who.sheet.weapon or who.sheet.routines),
    }
    yield from (words for words, holds in flags.items() if holds and who.fighting)
    if who.plan and who.spent:
        needed = action_of(who.plan, state.settings)._rounds(who.plan, state.settings)
        yield from [f"round {who.spent} di {needed}"] if who.spent < needed else []
    if who.pending and who.pending.damage:
        yield f"{counted(who.pending.damage, 'danno', 'danni')} da segnare"
    yield from map(effect_text, who.effects)


def acting(state: State) -> list[str]:
    """A turn counts as taken when its action begins, but lasts until its blows are rolled."""
    if state.agenda and isinstance(step := state.agenda[-1], TargetedStep):
        return [step.who]
    return [each.name for each in state.fighters if each.turn == TurnState.NOW and each.fighting]


def _agony(state: State, who: Fighter) -> str:
    settings = state.settings
    minutes = max(1, minutes_to_live(who.sheet, settings) - who.health.minutes)
    if state.phase != Phase.ROUNDS:
        return f"in agonia, al massimo {counted(minutes, 'minuto', 'minuti')}"
    rounds = minutes * settings.rule(rounds_per_minute)(settings) - max(0, who.agony)
    return f"in agonia, al massimo {rounds} round"


def effect_text(effect: ActiveEffect) -> str:
    """An effect, with what it changes and the ends of round that it has yet to see."""
    changes = (("CA", effect.armor_class), ("attacco", effect.attack))
    parts = ["non agisce"] * effect.helpless + [f"{name} {signed(n)}" for name, n in changes if n]
    return f"{effect.name} ({', '.join([*parts, f'{effect.rounds} round'])})"
