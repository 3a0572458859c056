"""The rules that `Settings.with_rules` can replace. Callers reach each through `Settings.rule`."""

from collections.abc import Callable
from typing import Any

from nos_rules.nos import (
    actions,
    attack,
    checks,
    deflection,
    effects,
    health,
    morale,
    reaction,
    surprise,
    timing,
)

RULES: tuple[Callable[..., Any], ...] = (
    checks.modifier,
    checks.roll_check,
    checks.roll_save,
    surprise.roll_perception,
    reaction.roll_reaction,
    reaction.roll_dialectic,
    timing.rounds_per_minute,
    timing.roll_initiative,
    actions.movement,
    actions.guard,
    actions.spell_is_lost,
    attack.attack_modifiers,
    attack.roll_to_hit,
    attack.damage_dice,
    attack.roll_damage,
    deflection.deflect,
    morale.morale_score,
    morale.morale_triggers,
    morale.roll_morale,
    health.wound,
    health.dying_minute,
    health.rest,
    effects.resolve_effect,
)
