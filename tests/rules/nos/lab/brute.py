"""A duel by brute force: every state of both fighters, blow by blow, on the rules themselves."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

from nos_rules import dice, nos
from nos_rules.nos.actions import Choice, armor_class_now
from nos_rules.nos.effects import resolve_effect
from nos_rules.nos.morale import Plight, morale_triggers

INSTANTS = {"prima": ((0,), (1,)), "insieme": ((0, 1),), "dopo": ((1,), (0,))}
SWORD = nos.Weapon("spada", "1d8")
ORC = nos.Combatant("Orco", 20, 14, strength=14, skill=2, resistance=1, weapon=SWORD)


@dataclass(frozen=True)
class Body:
    who: nos.Combatant
    hp: int
    wait: int = 0
    gives_up: tuple[str, ...] = ()
    always: bool = False
    morale: bool = False
    tested: frozenset = frozenset()
    effects: frozenset = frozenset()  # each with the ends of round that it has yet to see
    surprised: bool = False

    def __post_init__(self):
        object.__setattr__(self, "_hash", hash(tuple(vars(self).values())))

    def __hash__(self):
        """Hashing the whole sheet at every look-up would take half of the time."""
        return self._hash

    @property
    def helpless(self):
        return any(effect.helpless for effect, _ in self.effects)

    @property
    def acts(self):
        return not (self.wait or self.surprised or self.helpless)


def odds(rule):
    return [(outcome, float(chance)) for outcome, chance in dice.outcomes(rule).items()]


def in_force(settings, rule):
    return settings.replacements.get(rule.__name__, rule)


@cache
def orders(hero, foe, settings):
    def order(source):
        roll = in_force(settings, nos.roll_initiative)
        mine, theirs = (roll(who, source, settings).total for who in (hero, foe))
        return "prima" if mine > theirs else "dopo" if mine < theirs else "insieme"

    return dict(odds(order))


@cache
def landed(attack):
    def whole_attack(source):
        result = nos.roll_attack(attack, source)
        return result.hit, result.damage

    return odds(whole_attack)


@cache
def effect_odds(effect, who, settings):
    resolve = in_force(settings, resolve_effect)
    return odds(lambda source: resolve(effect, who, source, settings))


@cache
def bared(who, slot, settings):
    rule = in_force(settings, nos.deflect)
    return odds(lambda source: rule(who, slot, source, True, settings).defender)


@cache
def wounded(hp, damage, settings):
    health = in_force(settings, nos.wound)(nos.Health(hp), damage, settings) if damage else None
    return hp if health is None else health.hp if health.condition == "cosciente" else 0


def one_attack(attack, body, so_far, laid):
    """Each way in which it can leave the body, the instant's damage and the effects laid."""
    settings, worst = attack.settings, max(damage for (_, damage), _ in landed(attack))
    worn = {"elmo": body.who.helm, "scudo": body.who.shield}
    slot = next((each for each in body.gives_up if worn[each]), None)
    deflects = slot and worst and not body.helpless and wounded(body.hp, so_far, settings)
    deflects = deflects and (body.always or not wounded(body.hp, so_far + worst, settings))
    for (hit, damage), p in landed(attack):
        if hit and deflects:
            for who, q in bared(body.who, slot, settings):
                yield (replace(body, who=who), so_far, laid), p * q
        elif hit and (effect := attack.wielded.on_hit):
            for result, q in effect_odds(effect, body.who, settings):
                more = ((effect, result.rounds),) if result.rounds else ()
                yield (body, so_far + damage + result.damage, laid + more), p * q
        else:
            yield (body, so_far + damage, laid), p


def shown(body, settings):
    """The sheet with the PF that are left. The book's rules are spared so many tables."""
    return body.who.in_fight(body.hp) if settings.replaced else body.who


@cache
def struck(attacker, stance, body, its_stance, turn_reached, settings):
    now = armor_class_now(
        body.who, Choice.MOVE_AND_ACT, its_stance, turn_reached=turn_reached, settings=settings
    )
    guard = now.total - body.who.armor_class + sum(e.armor_class for e, _ in body.effects)
    bonus = sum(effect.attack for effect, _ in attacker.effects)
    going = {(body, 0, ()): 1.0}
    for weapon in attacker.who.attacks:
        later = defaultdict(float)
        for state, p in going.items():
            more = {"guard": guard, "bonus": bonus, "settings": settings, "weapon": weapon}
            attack = nos.Attack(
                shown(attacker, settings), shown(state[0], settings), stance, **more
            )
            for after, q in one_attack(attack, *state):
                later[after] += p * q
        going = later
    bodies = defaultdict(float)
    for (after, damage, laid), p in going.items():
        effects = dict(after.effects)
        for effect, rounds in laid:
            effects[effect] = max(effects.get(effect, 0), rounds + turn_reached)
        hp = wounded(after.hp, damage, settings)
        bodies[replace(after, hp=hp, effects=frozenset(effects.items()))] += p
    return list(bodies.items())


@cache
def tested(body, settings):
    """The body once it has tested its morale, and the chance that it stays."""
    if not body.morale or any(effect.helpless for effect, _ in body.effects):
        return body, 1.0
    who = body.who.on(nos.Side.FOES)
    new = set(in_force(settings, morale_triggers)(who, Plight(hp=body.hp), settings)) - body.tested
    roll = in_force(settings, nos.roll_morale)
    stays = dict(odds(lambda source: roll(who, source, None, settings).success)).get(True, 0)
    return replace(body, tested=body.tested | new), stays ** len(new)


@cache
def after_its_turn(body):
    if body.surprised or body.helpless:
        return body
    return replace(body, wait=body.wait - 1 if body.wait else body.who.wielded.reload)


@cache
def after_the_round(body):
    effects = frozenset((effect, left - 1) for effect, left in body.effects if left > 1)
    hp = min(body.who.hp, body.hp + body.who.regeneration)
    return replace(body, hp=hp, effects=effects, surprised=False)


@cache
def play_round(bodies, stances, order, settings):
    """Where a round leads: to an ending's name with the hero's PF, or to the two bodies."""
    ends, going, reached = defaultdict(float), {bodies: 1.0}, set()
    for instant in INSTANTS[order]:
        reached |= set(instant)
        if all(bodies[n].surprised for n in instant):
            continue
        later = defaultdict(float)
        for pair, chance in going.items():
            moved = [after_its_turn(body) if n in instant else body for n, body in enumerate(pair)]
            lots = [[(body, 1.0)] for body in moved]
            for n in (n for n in instant if pair[n].acts):
                guard = stances[1 - n] if bodies[1 - n].acts else "semplice"
                lots[1 - n] = struck(
                    pair[n], stances[n], moved[1 - n], guard, 1 - n in reached, settings
                )
            for (hero, p), (foe, q) in product(*lots):
                if not (hero.hp and foe.hp):
                    ending = "win" if hero.hp else "loss" if foe.hp else "draw"
                    ends[ending, hero.hp] += chance * p * q
                    continue
                steady, holds = tested(foe, settings)
                ends["rout", hero.hp] += chance * p * q * (1 - holds)
                later[hero, steady] += chance * p * q * holds
        going = later
    for pair, chance in going.items():
        hero, foe = map(after_the_round, pair)
        steady, holds = tested(foe, settings)  # it may have just woken
        ends["rout", hero.hp] += chance * (1 - holds)
        ends[hero, steady] += chance * holds
    return dict(ends)


def over(outcome):
    return isinstance(outcome[0], str)


def duel(hero, foe, stances, settings, most_rounds=400):
    """The chance of each ending, and of each length."""
    rolled = orders(hero.who, foe.who, settings)
    groups = (
        [(1.0, rolled)]
        if settings.initiative_every_round
        else [(chance, {order: 1.0}) for order, chance in rolled.items()]
    )
    ends, lengths = defaultdict(float), defaultdict(float)
    for weight, group in groups:
        going = {(hero, foe): weight}
        for number in range(1, most_rounds):
            later = defaultdict(float)
            for (pair, chance), (order, share) in product(going.items(), group.items()):
                for outcome, p in play_round(pair, stances, order, settings).items():
                    if over(outcome):
                        ends[outcome[0]] += chance * share * p
                        ends["hp left"] += chance * share * p * outcome[1]
                        lengths[number] += chance * share * p
                    else:
                        later[outcome] += chance * share * p
            going = {pair: chance for pair, chance in later.items() if chance > 1e-15}
        ends["stalemate"] += sum(going.values())
        ends["hp left"] += sum(pair[0].hp * chance for pair, chance in going.items())
    return ends, lengths


def best_play(hero, foe, foe_stance, group, settings, policy=None):
    """The best chance of winning by value iteration; or that of `policy(bodies, order)`."""

    @cache
    def moves(pair, order):
        stances = [policy(pair, order)] if policy else list(settings.stances)
        return [play_round(pair, (s, foe_stance), order, settings) for s in stances]

    start = Body(hero, hero.current_hp or hero.hp), Body(foe, foe.current_hp or foe.hp)
    places, pairs = {start: 2}, [start]
    graph = []
    for pair in pairs:
        for outcome in (each for o in group for move in moves(pair, o) for each in move):
            if over(outcome):
                places[outcome] = int(outcome[0] != "win")
            elif outcome not in places:
                places[outcome] = len(pairs) + 2
                pairs.append(outcome)
        graph.append(
            [
                (share, [[(places[o], p) for o, p in move.items()] for move in moves(pair, order)])
                for order, share in group.items()
            ]
        )
    values, change = [1.0, 0.0] + [0.0] * len(pairs), 1.0
    while change > 1e-13:
        new = [
            sum(s * max(sum(p * values[n] for n, p in move) for move in each) for s, each in turns)
            for turns in graph
        ]
        change = max(a - b for a, b in zip(new, values[2:], strict=True))
        values[2:] = new
    return values[2]
