"""What befalls a fighter: harm, a condition, a lost aim, being discovered."""

from dataclasses import replace

from nos_rules.explain import Explanation
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.base import Harm, condition_of, debilitating_text
from nos_rules.hell_dawn.characters import MAX_POINTS, MAX_TURNS
from nos_rules.hell_dawn.fight.effects import GRIPS, Effect, EffectKind
from nos_rules.hell_dawn.fight.state import EventKind
from nos_rules.hell_dawn.fight.transaction import Transaction
from nos_rules.settings import AddedCondition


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


def inflict(tx: Transaction, name: str, condition: AddedCondition, turns: int) -> None:
    """Put a character in a condition for their next turns, unless it would already last longer."""
    effect = Effect(EffectKind.CONDITION, name, condition.name, min(turns, MAX_TURNS - 1))
    tx.announce(EventKind.ACTION, "", effect.rule, str(effect), who=name)
    so_far = tx.state.effect(EffectKind.CONDITION, name, condition.name)
    acting = name == tx.state.turn and tx.agenda  # the end of this action will count one off
    tx.lay(replace(effect, turns=max(effect.turns + bool(acting), so_far.turns if so_far else 0)))


def age_conditions(tx: Transaction, name: str) -> None:
    """Count off a character's turn from each of their conditions."""
    for each in tx.state.effects:
        if each.kind is not EffectKind.CONDITION or each.owner != name:
            continue
        if each.turns > 1:
            tx.lay(replace(each, turns=each.turns - 1))
        else:
            tx.end(name, each.kind, other=each.other)
            text = f"per {name} finisce «{each.other}»"
            tx.announce(EventKind.ACTION, "", each.rule, text, who=name)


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
