"""Random commands, sensible and not, for the property tests."""

from dataclasses import replace

from nos_rules import dice
from nos_rules.nos import Combatant, Effect, Gear, Settings, Side, Spell, Stance, Weapon, samples
from nos_rules.nos.actions import Choice, FreeAction
from nos_rules.nos.deflection import Slot
from nos_rules.nos.fight import Deed, Fight, Options, Plan
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.fighter import Standing
from nos_rules.nos.fight.state import Topic
from nos_rules.nos.health import Condition

EFFECTS = [
    Effect("olio", damage="1d6", save="DES"),
    Effect("balsamo", healing="2d4"),
    Effect("velo", rounds="2", armor_class=2),
    Effect("paralisi", save="COS", rounds="1d2", helpless=True),
]
CLAW = Weapon("artiglio", "1d3", natural=True, on_hit=EFFECTS[-1])
SLING = Weapon("fionda", "1d4", ranged=True, reload=1)
GHOUL = Combatant("Ghoul", 9, 11, routines=((CLAW, CLAW), (SLING,)), regeneration=1, morale=9)
HERO = replace(
    samples.ADVENTURERS["Ada"],
    shield=Gear("egida", 1, magic=True),
    weapon=Weapon("lama", "2d4", magic=True),
    spells=(*samples.SPELLS.values(), Spell("Sonno", EFFECTS[-1], casting_rounds=2, reach=10)),
)
PARTY = [HERO, samples.ADVENTURERS["Lapo"], *samples.HIRELINGS.values()]
FOES = [samples.MONSTERS[name] for name in ("Capo goblin", "Goblin", "Ratto gigante", "Brigante")]
FOES.append(GHOUL)
ITEMS = "egida", "lama", "pugnale", "balestra", "scudo", "corda"


def options(rng):
    def sides():
        return [side for side in Side if rng.random() < 0.3]

    distances, tracking = rng.random() < 0.5, rng.random() < 0.3
    return Options(distances=distances, automatic=sides(), real_dice=sides(), tracking=tracking)


def settings(rng):
    return Settings(
        declaration=rng.choice(["a inizio round", "al proprio turno"]),
        initiative_die=rng.choice(["d6", "2d6"]),
        initiative_every_round=rng.random() < 0.3,
        group_initiative=rng.random() < 0.3,
        bandage_minutes=rng.choice([1, 2]),
        negative_hp=rng.random() < 0.7,
        bandage_pauses=rng.random() < 0.7,
        round_seconds=rng.choice([10, 30]),
    )


def opening(rng):
    return Fight.start(
        PARTY,
        FOES,
        seed=rng.randrange(1000),
        settings=settings(rng),
        options=replace(options(rng), tracking=False),  # or its choices would never end it
        begin=False,
    )


def plan(rng, target):
    if rng.random() < 0.6:
        return Plan(target=target, stance=rng.choice(list(Stance)))
    effect = rng.choice(EFFECTS)
    deed, name = rng.choice(list(Deed)), rng.choice(ITEMS)
    spell = Spell(name, effect, casting_rounds=rng.choice([1, 2])) if deed == Deed.CAST else None
    return Plan(
        deed,
        target,
        choice=rng.choice([Choice.MOVE_AND_ACT] * 6 + list(Choice)),
        metres=rng.choice([None, None, -4, 7]),
        move_after=rng.random() < 0.2,
        draw=rng.choice([None, "pugnale"]),
        name=name,
        effect=effect,
        spell=spell,
        others=rng.choice([(), (), ("Goblin", "Lapo")]),
    )


def answer(rng, fight):
    """A command that the pending question may well accept."""
    question, names = fight.question, [each.name for each in fight.fighters] or ["Nessuno"]
    if question is None:
        return rng.choice([c.Begin(), c.Begin(), c.Surprise(), c.React(), c.Talk(names[0])])
    if question.topic == Topic.PLAN:
        if rng.random() < 0.2:
            return rng.choice([c.DeclareAll(fight[question.who].side), c.DeclareAgain()])
        return c.Declare(question.who, plan(rng, rng.choice(names)))
    if question.topic == Topic.ROLL:
        faces = [rng.randint(1, most) for most in dice.parse(question.dice).faces]
        return rng.choice([c.Roll(faces), *fight.choices()])
    if question.topic == Topic.ROUND:
        who, target = rng.choice(names), rng.choice(names)
        done = c.Perform(who, plan(rng, target)), c.DeflectBlow(who, rng.choice(list(Slot)))
        return rng.choice([*fight.choices(), *done, c.Hurt(who, rng.randint(1, 9))])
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
            {"hidden": amount > 7},
            {"sheet": replace(rng.choice(FOES + PARTY), name=who)},
        ]
    )
    return rng.choice(
        [
            *[c.Overrule(who, **overruled)] * 5,
            c.Hurt(who, amount),
            c.Hurt(who, amount),
            c.Heal(who, amount),
            c.Affect(who, rng.choice(EFFECTS)),
            rng.choice([c.FirstAid(), c.PickUp(who, rng.choice(ITEMS)), c.Ambush(Side.PARTY)]),
            c.Declare(who, Plan(target=rng.choice(names))),
            c.Free(who, rng.choice(list(FreeAction)), rng.choice(ITEMS)),
            c.Join([rng.choice(FOES + PARTY)], rng.choice(list(Side))),
            c.Configure(options(rng), settings(rng)),
            rng.choice([c.Remove(who), c.End(), c.NextEncounter()]),
            rng.choice([c.Wait(), c.Wait([who]), c.Rest(amount), c.Finish(who), c.Capture(who)]),
        ]
    )
