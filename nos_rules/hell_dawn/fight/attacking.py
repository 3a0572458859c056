"""An attack inside a fight: what the running effects make of it, and what it leaves behind."""

from collections.abc import Generator
from dataclasses import replace

from nos_rules.errors import RulesError, quoted
from nos_rules.explain import Explanation
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.announce import chat_line
from nos_rules.hell_dawn.attack import Attack, Hand, Manoeuvre, Target
from nos_rules.hell_dawn.blow import Blow, blows
from nos_rules.hell_dawn.characters import BARE_HANDS, Kind
from nos_rules.hell_dawn.fight.clock import hurt
from nos_rules.hell_dawn.fight.effects import Effect, Lasting
from nos_rules.hell_dawn.fight.poisoning import dose
from nos_rules.hell_dawn.fight.replay import Replay
from nos_rules.hell_dawn.fight.state import Fight, Play, news
from nos_rules.hell_dawn.stealth import sneak
from nos_rules.hell_dawn.strike import strike

ANNOUNCEMENT = "Attacco"  # the title of the event that holds the chat line
DISARMING = {Manoeuvre.DISARM: "H13", Manoeuvre.SHOOT_AWAY: "H20"}


def in_fight(fight: Fight, attack: Attack) -> Attack:
    """The attack with all that the fight knows: sheets, light, aim, reloads and the last defence.

    A shot at somebody who has not been aimed at in an earlier turn is hasty.
    """
    name, first = attack.attacker.name, attack.targets[0].character.name
    if attack.manoeuvre is Manoeuvre.HOLD and not fight.effect(Lasting.HOOKING, name, first):
        raise RulesError("La presa si tenta solo nel turno dopo un aggancio riuscito (H11).")
    if len(set(attack.weapons)) < len(attack.weapons):
        raise RulesError("La stessa arma non può stare in tutte e due le mani (H06).")
    shoots = Kind.FIREARM in attack.kinds
    aim = fight.effect(Lasting.AIMING, name, first) if shoots and not attack.hasty else None
    return replace(
        attack,
        attacker=fight.fighter(name).character,
        hands=tuple(_hand(fight, name, hand) for hand in attack.hands),
        targets=tuple(_target(fight, name, target) for target in attack.targets),
        hasty=shoots and not aim,
        aim_turns=aim.turns if aim else 0,
        after_guard=bool(fight.effect(Lasting.GUARDED, name)),
        visibility=fight.visibility,
    )


def check_target(fight: Fight, name: str, target: str, sneaks: bool = False) -> None:
    """Refuse a target who is absent or is the attacker, or cannot be taken by surprise."""
    if fight.fighter(target).name == name:
        raise RulesError(f"{name} non può essere il proprio bersaglio.")
    if sneaks and fight.effect(Lasting.SEEN, name, target):
        raise RulesError(
            f"{target} sa già dov'è {name} (H04). Se ha fatto perdere le tracce, "
            "fai finire l'effetto tra le correzioni."
        )


def _hand(fight: Fight, name: str, hand: Hand) -> Hand:
    if hand.weapon not in (BARE_HANDS, *fight.at_hand(name)):
        raise RulesError(f"{name} non ha in mano {quoted(hand.weapon.name)}.")
    reloaded = fight.effect(Lasting.RELOADED, name, hand.weapon.name)
    return replace(hand, reloaded=bool(reloaded) and hand.weapon.kind is Kind.FIREARM)


def _target(fight: Fight, name: str, target: Target) -> Target:
    other = target.character.name
    check_target(fight, name, other, sneaks=target.unaware)
    if target.guards and not fight.can_guard(other):
        raise RulesError(f"{other} non ha due armi dello stesso tipo con cui difendersi (H06).")
    sneaks = target.unaware or bool(fight.effect(Lasting.STALKING, name, other))
    return replace(target, character=fight.fighter(other).character, unaware=sneaks)


def attack_turn(fight: Fight, declared: Attack, aimed_at: str, dice: Replay) -> Play:
    """Roll for stealth if it is a sneak attack, then resolve each blow in order."""
    attack = in_fight(fight, declared)
    if attack.manoeuvre in DISARMING:
        for target in attack.targets:
            _weapon_to_lose(fight, target.character.name, aimed_at, attack.manoeuvre)
    blows(attack, fight.settings)  # an impossible shot is refused before any die is asked for
    attack = yield from _surprise(attack, dice)
    each = blows(attack, fight.settings)
    cites = (cite for blow in each for cite in blow.rulings)
    yield news(ANNOUNCEMENT, "H01", chat_line(attack, fight.settings), *dict.fromkeys(cites))
    return (yield from _resolve(_committed(fight, attack), attack, aimed_at, dice))


def _surprise(attack: Attack, dice: Replay) -> Generator[Explanation, None, Attack]:
    """The attack, with only those targets still unaware who have lost the roll on Destrezza."""
    targets = []
    for target in attack.targets:
        if target.unaware:
            hiding = sneak(attack.attacker, target.character, dice, attack.visibility)
            yield from hiding.explanations
            target = replace(target, unaware=hiding.won)
        targets.append(target)
    return replace(attack, targets=tuple(targets))


def _committed(fight: Fight, attack: Attack) -> Fight:
    """What an attack begins and spends, whether or not it lands."""
    name = attack.attacker.name
    for target in attack.targets:
        fight = fight.with_effect(Effect(Lasting.SEEN, name, target.character.name))
        if target.guards and not target.unaware:
            fight = fight.with_effect(Effect(Lasting.GUARDED, target.character.name))
    spent = [Effect(Lasting.RELOADED, name, weapon.name) for weapon in attack.weapons]
    fight = fight.without(lambda effect: effect in spent)
    return fight.ending(name, Lasting.AIMING, Lasting.STALKING, Lasting.HOOKING)


def _resolve(fight: Fight, attack: Attack, aimed_at: str, dice: Replay) -> Play:
    armed = fight  # several shots at one weapon drop that one, not the next as well
    for place, blow in enumerate(blows(attack, fight.settings)):
        for stage in strike(blow, dice, dice.base_for(place, blow)):
            yield stage.explanation
        dice.blow = None
        fight = yield from hurt(fight, blow.target, stage.harm, dice.base)
        if stage.hit and attack.manoeuvre in DISARMING:
            lost = _weapon_to_lose(armed, blow.target, aimed_at, attack.manoeuvre)
            dropped = Effect(Lasting.DROPPED, blow.target, lost)
            yield news("Disarmo", DISARMING[attack.manoeuvre], str(dropped))
            fight = fight.with_effect(dropped)
        fight = yield from _grip(fight, attack.manoeuvre, blow, stage.hit)
        if stage.hit and blow.harms and blow.weapon.poison:
            fight = yield from dose(fight, blow.target, blow.weapon.poison, dice)
    return fight


def _weapon_to_lose(fight: Fight, name: str, wanted: str, manoeuvre: Manoeuvre) -> str:
    held = [weapon.name for weapon in fight.carried(name)]
    if not held:
        raise RulesError(f"{name} non ha armi da perdere ({DISARMING[manoeuvre]}).")
    return wanted if wanted in held else held[0]


def _grip(fight: Fight, manoeuvre: Manoeuvre, blow: Blow, hit: bool) -> Play:
    kind = {Manoeuvre.HOOK: Lasting.HOOKING, Manoeuvre.HOLD: Lasting.HOLDING}.get(manoeuvre)
    if not kind or not fight.fighter(blow.target).stands:
        return fight
    title = kind.capitalize()
    if not hit:
        yield news(title, "H11", f"{blow.target} sfugge a {blow.attacker} e può contrattaccare")
        return fight
    effect = Effect(kind, blow.attacker, blow.target)
    yield news(title, "H11", str(effect), rulings.HELD)
    return (yield from lose_aim(fight.with_effect(effect), blow.target))


def lose_aim(fight: Fight, name: str) -> Play:
    """End a character's careful aim, and say so if there was any."""
    if fight.effect(Lasting.AIMING, name):
        yield news("Mira", "H22", f"{name} perde la mira", rulings.AIM_LOST)
    return fight.ending(name, Lasting.AIMING)
