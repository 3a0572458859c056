"""A player's own half of each roll, and of the values for the game's panel."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from nos_rules import dice
from nos_rules.explain import Explanation
from nos_rules.hell_dawn import Attack, Blow, Character, Kind, Settings, Target, Weapon, blows
from nos_rules.hell_dawn.attack import Hand, Manoeuvre, can_stun, manoeuvres
from nos_rules.hell_dawn.characters import BARE_HANDS, Poison
from nos_rules.hell_dawn.initiative import initiative_roll
from nos_rules.hell_dawn.melee import pin
from nos_rules.hell_dawn.poison import poison_turn
from nos_rules.hell_dawn.stealth import sneak
from nos_rules.hell_dawn.visibility import Visibility

ANYBODY = Character("un avversario")  # its half of a result is never shown
ANY_POISON = Poison("veleno", strength=1, base_damage=0, turns=1)


def weapons_of(who: Character) -> list[Weapon]:
    """Its weapons, then its bare hands."""
    has_own = any(each.name == BARE_HANDS.name for each in who.weapons)
    return [*who.weapons, *[BARE_HANDS] * (not has_own)]


def ways(weapon: Weapon, settings: Settings) -> dict[str, dict[str, Any]]:
    """By label, the attacks that one weapon makes on one target, as fields of an `Attack`."""
    found: dict[str, dict[str, Any]] = {"Attacco": {}}
    usual: dict[str, Any] = {}
    if weapon.kind is Kind.FIREARM:
        usual = {"aim_turns": 1}
        found = {"Mira sommaria": {"hasty": True}, "Dopo un turno di mira": usual}
    found["Colpo mirato"] = usual | {"aimed": True}
    if can_stun((weapon.kind,), Manoeuvre.STRIKE):
        found["Stordire"] = {"stun": True}
    for each in manoeuvres((weapon.kind,))[1:]:
        found[each.capitalize()] = usual | {"manoeuvre": each}
    added = {k.name.capitalize(): usual | {"attack_kind": k.name} for k in settings.attack_kinds}
    return found | added


def blow_with(
    who: Character, weapon: Weapon, metres: float, how: dict[str, Any], settings: Settings
) -> Blow:
    """A blow on nobody in particular."""
    target = Target(ANYBODY, distance=0 if weapon.kind.in_contact else metres)
    return blows(Attack(who, (target,), (Hand(weapon),), **how), settings)[0]


def usual_blow(who: Character, weapon: Weapon, settings: Settings) -> Blow:
    """One to which no circumstance adds anything."""
    return blow_with(who, weapon, 0, {}, settings)


def blow_on(who: Character, settings: Settings) -> Blow:
    """A plain blow that a character takes, for its values in defence."""
    return blows(Attack(ANYBODY, (Target(who),)), settings)[0]


def own_rolls(
    who: Character, settings: Settings
) -> dict[str, Callable[[dice.Source], Explanation]]:
    """By label, the rolls that the rules ask of a character. Most are held against another's."""
    rule, light = settings.rule, (Visibility.CLEAR, settings)
    return {
        "Iniziativa": lambda at: rule(initiative_roll)(who, who.dexterity, at, *light),
        "Furtività": lambda at: _alone(rule(sneak)(who, ANYBODY, at, *light).explanations[0]),
        "Attenzione": lambda at: _alone(rule(sneak)(ANYBODY, who, at, *light).explanations[1]),
        "Forza": lambda at: _alone(rule(pin)(who, ANYBODY, at, *light).explanations[0]),
        "Contro i veleni": lambda at: _alone(
            rule(poison_turn)(who, ANY_POISON, at, *light).explanations[0]
        ),
    }


def _alone(half: Explanation) -> Explanation:
    return replace(half, against="", verdict="da confrontare con l'altro tiro", rulings=())
