"""H08 in a fight: the dose that comes with a hit, and the rolls of each later turn."""

from dataclasses import replace

from nos_rules.errors import RulesError
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.base import Harm
from nos_rules.hell_dawn.characters import Poison
from nos_rules.hell_dawn.fight.clock import hurt
from nos_rules.hell_dawn.fight.effects import Effect, Lasting
from nos_rules.hell_dawn.fight.replay import Replay
from nos_rules.hell_dawn.fight.state import Fight, Play, news
from nos_rules.hell_dawn.poison import poison_turn


def dose(fight: Fight, name: str, poison: Poison, dice: Replay) -> Play:
    """The first turn of a poison: it infects only a victim who rolls lower."""
    turn = poison_turn(fight.fighter(name).character, poison, dice, fight.visibility)
    yield from turn.explanations
    if not turn.damage:
        yield news("Veleno", "H08", f"questa dose di {poison.name} non infetta {name}")
        return fight
    if fight.effect(Lasting.POISONED, name, poison.name):
        yield news("Veleno", "H08", "la durata riparte da capo", rulings.POISON_DOSE)
    fight = yield from hurt(fight, name, Harm(turn.damage), dice.base)
    return (yield from _run_down(fight, name, poison, poison.turns))


def due_poison(fight: Fight) -> Effect | None:
    """The next poison that has to be rolled before anybody acts."""
    return next((effect for effect in fight.effects if effect.due), None)


def later_turn(fight: Fight, dice: Replay) -> Play:
    """A later turn of a poison: winning avoids the damage, but cures nothing."""
    effect = due_poison(fight)
    if not effect or not effect.poison:
        raise RulesError("Nessun veleno chiede un tiro in questo momento.")
    victim = fight.fighter(effect.owner).character
    turn = poison_turn(victim, effect.poison, dice, fight.visibility)
    first, *rest = turn.explanations
    yield from (replace(first, rulings=(*first.rulings, rulings.POISON_TIMING)), *rest)
    fight = yield from hurt(fight, victim.name, Harm(turn.damage), dice.base)
    return (yield from _run_down(fight, victim.name, effect.poison, effect.turns))


def _run_down(fight: Fight, name: str, poison: Poison, turns: int) -> Play:
    """Count off the turn just rolled from those that the poison had left."""
    old = fight.effect(Lasting.POISONED, name, poison.name)
    fight = fight.without(lambda effect: effect == old)
    if turns == 1:
        yield news("Veleno", "H08", f"su {name} finisce l'effetto di «{poison.name}»")
        return fight
    effect = Effect(Lasting.POISONED, name, poison.name, turns - 1, poison)
    yield news("Veleno", "H08", str(effect))
    return fight.with_effect(effect)
