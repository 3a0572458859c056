"""The taps that answer each of the table's questions."""

from collections.abc import Callable, Iterator
from functools import partial

from nos_rules import dice
from nos_rules.explain import number
from nos_rules.nos import Side, Stance
from nos_rules.nos.actions import Choice, FreeAction
from nos_rules.nos.deflection import deflectors
from nos_rules.nos.fight import Deed, Fight, Plan
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.fighter import Fighter
from nos_rules.nos.fight.nerve import WAYS_OUT
from nos_rules.nos.fight.state import Job, Question, Topic
from nos_rules.nos.fight.tactics import closing_in
from nos_rules.nos.health import Condition
from nos_widgets.nos.table.pad import Key

MOST_TARGETS = 24  # the nearest; the form for other actions lists them all
MOST_FACES = 20
SHORT_NAME = 11  # three keys with names this long fit across a phone
IN_SERIES = (Job.PERCEPTION, Job.REACTION, Job.INITIATIVE, Job.MORALE, Job.REST)


def has_keypad(question: Question) -> bool:
    """Whether the roll that is due is one die, small enough to have a key for each face."""
    faces = dice.parse(question.dice).faces
    return len(faces) == 1 and faces[0] <= MOST_FACES


def answers(fight: Fight, question: Question) -> Iterator[Key]:
    """The keys for any question but a declaration."""
    if question.topic == Topic.ROLL:
        yield from _roll(fight, question)
    elif question.topic == Topic.DEFLECT:
        yield Key("Incassa il colpo", c.Deflect, "primary")
        for slot, item in deflectors(fight[question.who].sheet).items():
            label = item.name if item.name == slot else f"{item.name} ({slot})"
            yield Key(f"Sacrifica {label}", partial(c.Deflect, slot))
    elif question.topic == Topic.MORALE:
        yield Key("Tira il morale", c.CallMorale, "primary")
        yield Key("Nessuno cede", partial(c.CallMorale, True))
        yield Key("Cedono tutti", partial(c.CallMorale, False))
    elif question.topic == Topic.GIVE_UP:
        yield from (Key(say.capitalize(), partial(c.GiveUp, how)) for how, say in WAYS_OUT.items())
    else:
        yield Key("Avanti", c.Proceed, "primary")
        if question.topic == Topic.TURN:
            yield Key("Tutto il round", partial(c.Proceed, True))


def _roll(fight: Fight, question: Question) -> Iterator[Key]:
    real = question.who and fight[question.who].side in fight.options.real_dice
    if has_keypad(question):
        for face in range(1, dice.parse(question.dice).faces[0] + 1):
            yield Key(str(face), partial(c.Roll, (face,)), "face")
    yield Key("Tira il tavolo", c.Roll, "half" if real else "primary")
    if fight.agenda[-1].job in IN_SERIES:
        yield Key("Tira per tutti", partial(c.Roll, None, True), "half")


def declarations(
    fight: Fight, who: Fighter, stance: Callable[[], Stance], together: Callable[[], bool]
) -> Iterator[Key]:
    """A key for each enemy, then the few other things that are worth one now."""

    def attack(target: Fighter) -> c.Command:
        plan = Plan(target=target.name, stance=stance())
        if together():
            return c.DeclareAll(who.side, plan)
        return c.Declare(who.name, _approach(fight, who, target, plan))

    if who.reloading(who.sheet.wielded) is None:
        enemies = [each for each in fight.fighters if each.side != who.side and each.fighting]
        if len(enemies) > MOST_TARGETS:
            enemies.sort(key=lambda each: abs(each.position - who.position))
        kind = "target-wide" if any(len(each.name) > SHORT_NAME for each in enemies) else "target"
        for target in enemies[:MOST_TARGETS]:
            yield Key(target.name, partial(attack, target), kind, _detail(fight, who, target))
    yield from _other_plans(fight, who)
    if who.side == Side.FOES:
        yield Key("Decide il tavolo per tutti", partial(c.DeclareAll, who.side), "primary")


def _approach(fight: Fight, who: Fighter, target: Fighter, plan: Plan) -> Plan:
    return closing_in(who, target, plan, fight.settings) if fight.options.distances else plan


def _detail(fight: Fight, who: Fighter, target: Fighter) -> str:
    choice = _approach(fight, who, target, Plan(target=target.name)).choice
    how = {Choice.CHARGE: "\ncarica", Choice.SPRINT: "\nlontano: scatta"}.get(choice, "")
    armor_class = number(target.armor_class(fight.settings).total)
    return f"{target.health.hp} PF · CA {armor_class}{how}"


def _other_plans(fight: Fight, who: Fighter) -> Iterator[Key]:
    def key(label: str, plan: Plan, kind: str = "plain") -> Key:
        return Key(label, partial(c.Declare, who.name, plan), kind)

    unloaded = who.reloading(who.sheet.wielded) is not None
    if unloaded:
        yield key("Ricarica", Plan(Deed.RELOAD), "primary")
    if unloaded or who.sheet.weapon is None:
        for spare in who.sheet.spares:
            yield Key(
                f"Estrae {spare.name}", partial(c.Free, who.name, FreeAction.DRAW, spare.name)
            )
    if who.prone:
        yield key("Si rialza", Plan(Deed.STAND_UP))
    else:
        yield key("Ritirata", Plan(Deed.NOTHING, choice=Choice.RETREAT))
        yield key("Fuga", Plan(Deed.FLEE))
    yield key("Aspetta", Plan(Deed.NOTHING))
    if who.side == Side.PARTY:
        friends = (each for each in fight.fighters if each.side == who.side and each.present)
        dying = [each.name for each in friends if each.health.condition == Condition.DYING]
        plans = (each.plan for each in fight.fighters if each.plan)
        tended = {plan.target for plan in plans if plan.deed == Deed.BANDAGE}
        waiting = [name for name in dying if name not in tended]
        yield from (key(f"Fascia {name}", Plan(Deed.BANDAGE, name)) for name in waiting[:4])
