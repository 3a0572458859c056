"""What the one who keeps the fight can change outside any turn: people, order, points, effects."""

from dataclasses import replace

from nos_rules.errors import RulesError, member
from nos_rules.explain import Explanation
from nos_rules.hell_dawn.characters import Character
from nos_rules.hell_dawn.fight import actions
from nos_rules.hell_dawn.fight.clock import set_health, skip_fallen
from nos_rules.hell_dawn.fight.effects import TOWARDS_SOMEBODY, Effect, Lasting
from nos_rules.hell_dawn.fight.flow import base_of, check_idle
from nos_rules.hell_dawn.fight.state import Fight, Fighter, Play, Step, news
from nos_rules.hell_dawn.visibility import Visibility


def join(fight: Fight, character: Character) -> Step:
    """Add a character, last in the order."""
    check_idle(fight)
    fighters = (*fight.fighters, Fighter(character, character.constitution))
    told = news(character.name, "H02", "entra nello scontro")
    return _settled(replace(fight, fighters=fighters), told)


def leave(fight: Fight, name: str) -> Step:
    """Take a character out, with every effect that concerns them."""
    check_idle(fight)
    gone = fight.fighters.index(fight.fighter(name))
    fight = fight.without(
        lambda e: e.owner == name or (e.kind in TOWARDS_SOMEBODY and e.other == name)
    )
    told: tuple[Explanation, ...] = (news(name, "H02", "esce dallo scontro"),)
    if fight.round and fight.place == gone:  # pass the turn on, as from somebody who has fallen
        down = replace(fight.fighters[gone], condition=base_of(fight).condition(0, 0))
        fight, told = _settled(fight.with_fighter(down), *told)
    fighters = fight.fighters[:gone] + fight.fighters[gone + 1 :]
    place = min(fight.place - (gone < fight.place), max(len(fighters) - 1, 0))
    return replace(
        fight, fighters=fighters, place=place, round=fight.round if fighters else 0
    ), told


def rewrite(fight: Fight, name: str, character: Character) -> Step:
    """Replace a character's sheet, keeping the Costituzione lost and the effects."""
    check_idle(fight)
    old = fight.fighter(name)
    left = max(character.constitution - (old.character.constitution - old.constitution), 0)
    new = replace(old, character=character, constitution=left)
    weapons = [weapon.name for weapon in character.weapons]
    about_weapons = (Lasting.DROPPED, Lasting.RELOADED)
    fight = fight.without(
        lambda e: e.owner == name and e.kind in about_weapons and e.other not in weapons
    )
    fight = replace(
        fight,
        fighters=tuple(new if each is old else each for each in fight.fighters),
        effects=tuple(_renamed(effect, name, character.name) for effect in fight.effects),
    )
    told = news(character.name, "H01", "scheda aggiornata")
    if left == old.constitution or not fight.round:
        return fight, (told,)
    fight, more = correct(fight, character.name, left, old.debilitating)
    return fight, (told, *more)


def correct(fight: Fight, name: str, constitution: int, debilitating: int) -> Step:
    """Set a character's Costituzione and Debilitanti."""
    check_idle(fight)
    fight, told = _finish(set_health(fight, name, constitution, debilitating, base_of(fight)))
    return _settled(fight, *told)


def end_effect(fight: Fight, effect: Effect) -> Step:
    """End an effect: cure a poison, pick up a weapon, break a grip, slip out of sight."""
    check_idle(fight)
    if effect not in fight.effects:
        raise RulesError("Questo effetto è già finito.")
    text = {
        Lasting.POISONED: f"{effect.owner} riceve la cura contro «{effect.other}»",
        Lasting.DROPPED: f"{effect.owner} raccoglie «{effect.other}»",
    }.get(effect.kind, f"per {effect.owner} finisce l'effetto «{effect.kind}»")
    return fight.without(lambda each: each == effect), (news("Effetto", effect.rule, text),)


def set_visibility(fight: Fight, visibility: Visibility | str) -> Step:
    """Change the light for every roll from now on."""
    check_idle(fight)
    light = member("Visibilità", Visibility, visibility)
    return replace(fight, visibility=light), (news("Visibilità", "H05", str(light)),)


def start_in_order(fight: Fight) -> Step:
    """Begin without initiative, when nobody doubts who goes first."""
    check_idle(fight)
    if fight.round:
        raise RulesError("Lo scontro è già cominciato.")
    actions.check_enough(fight)
    return _finish(actions.start(fight))


def move_up(fight: Fight, name: str) -> Step:
    """Put a character one place earlier in the order. The turn stays with whoever has it."""
    check_idle(fight)
    at, order = fight.fighters.index(fight.fighter(name)), list(fight.fighters)
    if not at:
        raise RulesError(f"{name} è già in testa.")
    order[at - 1], order[at] = order[at], order[at - 1]
    place = order.index(fight.fighters[fight.place]) if fight.round else 0
    told = news("Ordine di azione", "H02", ", ".join(each.name for each in order))
    return replace(fight, fighters=tuple(order), place=place), (told,)


def give_turn(fight: Fight, name: str) -> Step:
    """Let a character act now."""
    check_idle(fight)
    fighter = fight.fighter(name)
    if not fight.round or not fighter.stands:
        cause = f"è {fighter.condition}" if fight.round else "lo scontro non è cominciato"
        raise RulesError(f"{name} non può agire: {cause}.")
    told = news("Ordine di azione", "H02", f"tocca a {name}")
    return replace(fight, place=fight.fighters.index(fighter)), (told,)


def _renamed(effect: Effect, old: str, new: str) -> Effect:
    other = new if effect.kind in TOWARDS_SOMEBODY and effect.other == old else effect.other
    return replace(effect, owner=new if effect.owner == old else effect.owner, other=other)


def _settled(fight: Fight, *told: Explanation) -> Step:
    fight, more = _finish(skip_fallen(fight))
    return fight, (*told, *more)


def _finish(play: Play) -> Step:
    told = []
    while True:
        try:
            told.append(next(play))
        except StopIteration as done:
            return done.value, tuple(told)
