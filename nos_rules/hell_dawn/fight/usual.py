"""What a character seems set to do: the automatic player's habits, and a form's first values."""

from nos_rules.hell_dawn.attack import Attack, Hand, Manoeuvre, Target
from nos_rules.hell_dawn.characters import BARE_HANDS, Kind, Weapon
from nos_rules.hell_dawn.fight.effects import EffectKind
from nos_rules.hell_dawn.fight.state import Fighter, Position, State


def plain_attack(
    me: Fighter,
    foe: Fighter,
    weapon: Weapon,
    manoeuvre: Manoeuvre = Manoeuvre.STRIKE,
    kind: str = "",
) -> Attack:
    """One blow at close quarters."""
    targets, hands = (Target(foe.character),), (Hand(weapon),)
    return Attack(me.character, targets, hands, manoeuvre=manoeuvre, attack_kind=kind)


def usual_attack(state: State, me: Fighter) -> Attack:
    """The same weapons, target and styles as before; or the hold that follows a hook."""
    if grip := state.grip(me.name):
        return plain_attack(me, state[grip.other], BARE_HANDS, Manoeuvre.HOLD)
    owned = *state.at_hand(me.name), BARE_HANDS
    weapons = [each for each in owned if each.name in me.in_hand] or [owned[0]]
    hands = tuple(map(Hand, weapons[:1] if all(w.kind is Kind.BARE for w in weapons) else weapons))
    begun = state.effect(EffectKind.STALKING, me.name) or state.effect(EffectKind.AIMING, me.name)
    foes = state.foes(me.name) or [each for each in state.fighters if each.name != me.name]
    foe = state[begun.other] if begun else latest_first(me, foes)[0]
    return Attack(me.character, (Target(foe.character),), hands, modifiers=me.styles)


def usual_weapon(state: State, me: Fighter) -> Weapon:
    """The first on the sheet that is loaded, or can be."""
    at_hand = (each for each in me.character.weapons if each in state.at_hand(me.name))
    usable = (each for each in at_hand if me.loaded(each) or each in state.reloadable(me.name))
    return next(usable, BARE_HANDS)


def latest_first(me: Fighter, foes: list[Fighter]) -> list[Fighter]:
    """Some foes, from the one that was last attacked."""
    known = [each.target for each in me.positions] + [each.name for each in foes]
    return sorted(foes, key=lambda each: known.index(each.name))


def as_left(state: State, name: str, target: str, unknown: float) -> Target:
    """A target as it stood when either last attacked the other; else at the `unknown` distance."""
    other, at = state[target], state.position(name, target) or Position(target, unknown)
    styles = other.defence_styles
    return Target(
        other.character, distance=at.distance, circumstances=at.circumstances, modifiers=styles
    )
