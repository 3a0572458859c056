"""The passing of turns, and what harm does to a fighter's part in them."""

from dataclasses import replace

from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.base import BaseSystem, Harm, StandIn, debilitating_text
from nos_rules.hell_dawn.characters import MAX_POINTS
from nos_rules.hell_dawn.fight.effects import GRIPS, Effect, Lasting
from nos_rules.hell_dawn.fight.state import Fight, Play, news


def hurt(fight: Fight, name: str, harm: Harm, base: BaseSystem) -> Play:
    """Take harm off a fighter."""
    if harm == Harm():
        return fight
    victim = fight.fighter(name)
    left = max(victim.constitution - harm.constitution, 0)
    debilitating = min(victim.debilitating + harm.debilitating, MAX_POINTS)
    return (yield from set_health(fight, name, left, debilitating, base))


def set_health(fight: Fight, name: str, left: int, debilitating: int, base: BaseSystem) -> Play:
    """Give a fighter these points. Whoever falls lets go, is let go, and stops aiming or hiding."""
    fighter = replace(fight.fighter(name), constitution=left, debilitating=debilitating)
    fighter = replace(fighter, condition=base.condition(left, debilitating))
    text = f"Costituzione {left} su {fighter.character.constitution}"
    text += f", {debilitating_text(debilitating)}"
    if fighter.stands:
        yield news(name, "H01", text)
        return fight.with_fighter(fighter)
    cites = (rulings.WOUNDS,) if isinstance(base, StandIn) else ()
    yield news(name, "H01", f"{text}: è {fighter.condition}", *cites)
    fight = fight.ending(name, Lasting.AIMING, Lasting.STALKING, Lasting.GUARDED, *GRIPS)
    return fight.without(lambda e: e.kind in GRIPS and e.other == name).with_fighter(fighter)


def next_place(fight: Fight) -> Play:
    """Hand the turn to the next fighter who stands, in a new round if none is left in this one."""
    able = [place for place, each in enumerate(fight.fighters) if each.stands]
    if later := [place for place in able if place > fight.place]:
        return replace(fight, place=later[0])
    yield news("Turno", "H02", f"comincia il turno {fight.round + 1}")
    for ended in (each for each in fight.effects if each.kind is Lasting.HOLDING):
        yield news("Presa", "H11", f"{ended.other} esce dalla presa di {ended.owner}")
    effects = tuple(_wound_up(each) for each in fight.effects if each.kind is not Lasting.HOLDING)
    return replace(fight, round=fight.round + 1, place=able[0] if able else 0, effects=effects)


def skip_fallen(fight: Fight) -> Play:
    """Move on, if the turn is that of somebody who has fallen and another can take it."""
    if fight.round and not fight.actor and any(each.stands for each in fight.fighters):
        return (yield from next_place(fight))
    return fight


def _wound_up(effect: Effect) -> Effect:
    return replace(effect, due=True) if effect.kind is Lasting.POISONED else effect
