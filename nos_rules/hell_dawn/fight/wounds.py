"""What befalls a fighter: harm, a lost aim, being discovered."""

from dataclasses import replace

from nos_rules.explain import Explanation
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.base import Harm, condition_of, debilitating_text
from nos_rules.hell_dawn.characters import MAX_POINTS
from nos_rules.hell_dawn.fight.effects import GRIPS, Effect, EffectKind
from nos_rules.hell_dawn.fight.state import EventKind
from nos_rules.hell_dawn.fight.transaction import Transaction


def hurt(tx: Transaction, name: str, harm: Harm) -> None:
    """Take harm off a fighter."""
    if harm != Harm():
        victim = tx[name]
        left = max(victim.constitution - harm.constitution, 0)
        set_health(tx, name, left, min(victim.debilitating + harm.debilitating, MAX_POINTS))


def set_health(tx: Transaction, name: str, left: int, debilitating: int) -> None:
    """Give a fighter these points. Whoever falls lets go, is let go, and stops aiming or hiding."""
    fighter = tx.change(name, constitution=left, debilitating=debilitating)
    condition = condition_of(fighter.constitution, fighter.debilitating, tx.settings)
    fighter = tx.change(name, condition=condition)
    text = f"{name} ha Costituzione {left} su {fighter.character.constitution}"
    text += f" e {debilitating_text(debilitating)}" * bool(debilitating)
    kind, told = EventKind.WOUND, Explanation("", "H01", verdict=text)
    if not fighter.stands:
        kind = EventKind.FALL
        told = replace(told, verdict=f"{text}: è {condition}", rulings=(rulings.WOUNDS,))
        tx.end(
            name,
            EffectKind.AIMING,
            EffectKind.STALKING,
            EffectKind.GUARDED,
            EffectKind.RELOADING,
            *GRIPS,
        )
        tx.end_all(lambda each: each.kind in (*GRIPS, EffectKind.STALKING) and each.other == name)
    tx.emit(kind, told, name, value=fighter.constitution)


def discover(tx: Transaction, who: str, by: str) -> None:
    """H04: `by` now knows where `who` is, which ends any stalking."""
    if tx.state.effect(EffectKind.STALKING, who, by):
        text = f"{by} ha scoperto {who}"
        tx.announce(EventKind.STEALTH, "Furtività", "H04", text, rulings.SEEN, who=who, target=by)
        tx.end(who, EffectKind.STALKING)
    tx.lay(Effect(EffectKind.SEEN, who, by))


def lose_aim(tx: Transaction, name: str) -> None:
    """End a character's careful aim, and say so if there was any."""
    if tx.state.effect(EffectKind.AIMING, name):
        tx.announce(EventKind.AIM, "", "H22", f"{name} perde la mira", rulings.AIM_LOST, who=name)
        tx.end(name, EffectKind.AIMING)
