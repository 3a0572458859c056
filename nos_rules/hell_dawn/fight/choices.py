"""The commands that are legal now, and the automatic player's pick among them."""

from collections.abc import Iterator

from nos_rules.core import Command
from nos_rules.hell_dawn.attack import Attack, Hand, Manoeuvre, Target, manoeuvres
from nos_rules.hell_dawn.characters import BARE_HANDS, MAX_WEAPONS, Kind, Weapon
from nos_rules.hell_dawn.fight import commands
from nos_rules.hell_dawn.fight.actions import objections
from nos_rules.hell_dawn.fight.attacking import RollDamage, RollToHit, barred_manoeuvres
from nos_rules.hell_dawn.fight.effects import EffectKind
from nos_rules.hell_dawn.fight.state import Fighter, Position, State

IMPROVISED = "arma di fortuna"


def choices(state: State) -> list[Command]:
    """The automatic player's command, then the others. Attacks are plain, and at close quarters."""
    if not state.question:
        return [commands.RollInitiative(), commands.Begin()] * (len(state.fighters) > 1)
    if state.question.calls:
        reports = [commands.Report(hit=True), commands.Report(hit=False)]
        strikes = isinstance(state.agenda[-1], RollToHit | RollDamage)
        return [commands.Roll(), *reports * strikes, commands.Skip()]
    barred = objections(state)
    others = _actions(state, state.actor) if state.actor else ()
    return list(dict.fromkeys((decide(state), *(c for c in others if not barred[type(c)]))))


def decide(state: State) -> Command:
    """The automatic player. It finishes a grapple; else it attacks with its first usable weapon.

    It stays on its target while that stands, and reloads as `duel_odds` assumes.
    """
    if state.question and state.question.calls:
        return commands.Roll()
    me = state.actor
    if not me or state.holder(me.name) or not (foes := state.foes(me.name)):
        return commands.Pass()
    if grip := state.grip(me.name):
        pins = grip.kind is EffectKind.PINNING
        return commands.Pin() if pins else commands.Strike(usual_attack(state, me))
    foe = _usual_foe(me, foes)
    for weapon in (each for each in me.character.weapons if each in state.at_hand(me.name)):
        if _loaded(me, weapon):
            return _strike(me, foe, weapon)
        if weapon in state.reloadable(me.name):
            return commands.Reload(weapon.name)
    return _strike(me, foe, BARE_HANDS)


def usual_attack(state: State, me: Fighter) -> Attack:
    """The attack that a character seems set to make: the same weapons, target and styles."""
    if grip := state.grip(me.name):
        return _strike(me, state[grip.other], BARE_HANDS, Manoeuvre.HOLD).attack
    owned = *state.at_hand(me.name), BARE_HANDS
    weapons = [each for each in owned if each.name in me.in_hand] or [owned[0]]
    hands = tuple(map(Hand, weapons[:1] if all(w.kind is Kind.BARE for w in weapons) else weapons))
    begun = state.effect(EffectKind.STALKING, me.name) or state.effect(EffectKind.AIMING, me.name)
    foes = state.foes(me.name) or [each for each in state.fighters if each.name != me.name]
    foe = state[begun.other] if begun else _usual_foe(me, foes)
    return Attack(me.character, (Target(foe.character),), hands, modifiers=me.styles)


def usual_action(state: State, me: Fighter) -> type[Command]:
    """The kind of action that goes with it: an empty weapon wants reloading, a pin holding."""
    if state.holder(me.name) or state.grip(me.name) or not state.foes(me.name):
        return type(decide(state))
    empty = (each for each in usual_attack(state, me).weapons if not _loaded(me, each))
    return commands.Reload if set(empty) & set(state.reloadable(me.name)) else commands.Strike


def as_left(state: State, name: str, target: str, unknown: float) -> Target:
    """A target as it stood when either last attacked the other; else at the `unknown` distance."""
    other, at = state[target], state.position(name, target) or Position(target, unknown)
    styles = other.defence_styles
    return Target(
        other.character, distance=at.distance, circumstances=at.circumstances, modifiers=styles
    )


def _usual_foe(me: Fighter, foes: list[Fighter]) -> Fighter:
    known = [each.target for each in me.positions] + [each.name for each in foes]
    return min(foes, key=lambda each: known.index(each.name))


def _loaded(me: Fighter, weapon: Weapon) -> bool:
    rounds = me.rounds(weapon)
    return not rounds or rounds.loaded > 0


def _strike(
    me: Fighter,
    foe: Fighter,
    weapon: Weapon,
    manoeuvre: Manoeuvre = Manoeuvre.STRIKE,
    kind: str = "",
) -> commands.Strike:
    targets, hands = (Target(foe.character),), (Hand(weapon),)
    return commands.Strike(
        Attack(me.character, targets, hands, manoeuvre=manoeuvre, attack_kind=kind)
    )


def _actions(state: State, me: Fighter) -> Iterator[Command]:
    usable = [each for each in (*state.at_hand(me.name), BARE_HANDS) if _loaded(me, each)]
    for foe in state.foes(me.name):
        barred = barred_manoeuvres(state, me.name, foe.name)
        for weapon in usable:
            tried = (each for each in manoeuvres((weapon.kind,)) if each not in barred)
            yield from (_strike(me, foe, weapon, manoeuvre) for manoeuvre in tried)
            yield from (_strike(me, foe, weapon, kind=k.name) for k in state.settings.attack_kinds)
        yield commands.Aim(foe.name)
        if foe.name in state.unaware_of(me.name):
            yield commands.Stalk(foe.name)
    for weapon in state.reloadable(me.name):
        yield commands.Reload(weapon.name)
        if weapon.kind is Kind.FIREARM:
            yield commands.Reload(weapon.name, hasty=True)
    yield from (commands.Draw((each.name,)) for each in state.carried(me.name)[1:])
    owned = [each.name for each in me.character.weapons]
    if IMPROVISED not in owned and len(owned) < MAX_WEAPONS:
        yield commands.Improvise(IMPROVISED)
    yield from (commands.Pin(), commands.Move(), commands.Pass())
