"""Random commands, sensible and not, for the property tests."""

from dataclasses import replace

from nos_rules import dice
from nos_rules.nos import Gear, Settings, Side, Stance, Weapon, samples
from nos_rules.nos.actions import Choice, FreeAction
from nos_rules.nos.deflection import Slot
from nos_rules.nos.fight import Deed, Effect, Fight, Options, Plan
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.fighter import Standing
from nos_rules.nos.fight.state import Topic
from nos_rules.nos.health import Condition

HERO = replace(
    samples.ADVENTURERS["Ada"],
    shield=Gear("egida", 1, magic=True),
    weapon=Weapon("lama", "2d4", magic=True),
)
PARTY = [HERO, samples.ADVENTURERS["Lapo"], *samples.HIRELINGS.values()]
FOES = [samples.MONSTERS[name] for name in ("Capo goblin", "Goblin", "Ratto gigante", "Brigante")]
ITEMS = "egida", "lama", "pugnale", "balestra", "scudo", "corda"


def options(rng):
    def sides():
        return [side for side in Side if rng.random() < 0.3]

    return Options(distances=rng.random() < 0.5, automatic=sides(), real_dice=sides())


def settings(rng):
    return Settings(
        declaration=rng.choice(["a inizio round", "al proprio turno"]),
        initiative_die=rng.choice(["d6", "2d6"]),
        initiative_every_round=rng.random() < 0.3,
        negative_hp=rng.random() < 0.7,
        bandage_pauses=rng.random() < 0.7,
        round_seconds=rng.choice([10, 30]),
    )


def opening(rng):
    fight = Fight(settings=settings(rng), options=options(rng))
    return fight, [c.Join(PARTY), c.Join(FOES, Side.FOES)]


def plan(rng, target):
    if rng.random() < 0.6:
        return Plan(target=target, stance=rng.choice(list(Stance)))
    outcome = rng.choice([{"damage": "1d6"}, {"healing": "2d4"}, {"effect": Effect("velo", 2, 2)}])
    return Plan(
        rng.choice(list(Deed)),
        target,
        choice=rng.choice([Choice.MOVE_AND_ACT] * 6 + list(Choice)),
        metres=rng.choice([None, None, -4, 7]),
        move_after=rng.random() < 0.2,
        draw=rng.choice([None, "pugnale"]),
        name=rng.choice(ITEMS),
        rounds=rng.choice([1, 2]),
        **outcome,
    )


def answer(rng, fight):
    """A command that the pending question may well accept."""
    question, names = fight.question, [each.name for each in fight.fighters] or ["Nessuno"]
    if question is None:
        return rng.choice([c.Begin(), c.Begin(), c.Surprise(), c.React(), c.Talk(names[0])])
    if question.topic == Topic.PLAN:
        if rng.random() < 0.2:
            return c.DeclareAll(fight[question.who].side)
        return c.Declare(question.who, plan(rng, rng.choice(names)))
    if question.topic == Topic.ROLL:
        faces = [rng.randint(1, most) for most in dice.parse(question.dice).faces]
        return rng.choice([c.Roll(faces), c.Roll(), c.Roll(alike=True)])
    return {
        Topic.DEFLECT: c.Deflect(rng.choice([None, None, *Slot])),
        Topic.MORALE: c.CallMorale(rng.choice([None, None, True, False])),
        Topic.GIVE_UP: c.GiveUp(rng.choice(list(Standing))),
    }.get(question.topic, c.Proceed(rng.random() < 0.5))


def interference(rng, fight):
    """Anything at all, at any moment."""
    names = [each.name for each in fight.fighters] or ["Nessuno"]
    who, amount = rng.choice(names), rng.randint(1, 15)
    overruled = rng.choice(
        [
            {"hp": amount - 3},
            {"condition": rng.choice(list(Condition))},
            {"standing": rng.choice(list(Standing))},
            {"initiative": amount},
            {"clear": ["initiative"]},
            {"surprised": amount > 7},
            {"position": amount},
            {"sheet": replace(rng.choice(FOES + PARTY), name=who)},
        ]
    )
    return rng.choice(
        [
            *[c.Overrule(who, **overruled)] * 5,
            c.Hurt(who, amount),
            c.Hurt(who, amount),
            c.Heal(who, amount),
            c.Declare(who, Plan(target=rng.choice(names))),
            c.Free(who, rng.choice(list(FreeAction)), rng.choice(ITEMS)),
            c.Join([rng.choice(FOES + PARTY)], rng.choice(list(Side))),
            c.Configure(options(rng), settings(rng)),
            rng.choice([c.Remove(who), c.End(), c.NextEncounter()]),
            rng.choice([c.Wait(), c.Wait([who]), c.Rest(amount), c.Finish(who), c.Capture(who)]),
        ]
    )
