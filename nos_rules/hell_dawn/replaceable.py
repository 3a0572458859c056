"""The functions that `Settings.with_rules` can replace, and the rules that each one holds."""

from collections.abc import Callable
from typing import Any

from nos_rules.hell_dawn import (
    base,
    blow,
    circumstances,
    firearms,
    initiative,
    melee,
    poison,
    stealth,
    strike,
    two_weapons,
    visibility,
)

RULES: dict[Callable[..., Any], tuple[str, ...]] = {
    base.roll_to_hit: ("H01",),
    base.roll_damage: ("H01",),
    base.condition: ("H01",),
    blow.attack_ac: ("H01",),
    blow.shot_ac: ("H01",),
    blow.defence_ac: ("H01",),
    blow.blow_strength: ("H01",),
    blow.blow_penetration: ("H01",),
    initiative.initiative_roll: ("H02",),
    stealth.aimed_blow: ("H03",),
    stealth.sneak: ("H04",),
    visibility.gloom: ("H05",),
    two_weapons.hand_terms: ("H06",),
    two_weapons.guard_terms: ("H06",),
    two_weapons.mixed_terms: ("H07",),
    poison.poison_turn: ("H08",),
    poison.susceptibility: ("H09",),
    melee.styles: ("H10",),
    melee.grapple: ("H11",),
    melee.pin: ("H12",),
    melee.disarm: ("H13",),
    melee.stun: ("H14",),
    strike.stunned: ("H14",),
    melee.improvised_weapon: ("H15",),
    melee.thrown_weapon: ("H16",),
    firearms.follow_up_terms: ("H17", "H18"),
    firearms.range_terms: ("H19",),
    firearms.shoot_away: ("H20",),
    firearms.hasty_terms: ("H21",),
    firearms.careful_terms: ("H22",),
    circumstances.circumstance_terms: ("H23",),
}
