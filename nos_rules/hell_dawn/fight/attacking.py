"""An attack inside a fight: what the running effects make of it, and what it leaves behind."""

from dataclasses import replace

from nos_rules.core import Step
from nos_rules.errors import RulesError, quoted, whole, yes_or_no
from nos_rules.explain import Explanation, counted
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.announce import chat_line
from nos_rules.hell_dawn.attack import Attack, Hand, Manoeuvre, Target
from nos_rules.hell_dawn.base import Harm, roll_damage, roll_to_hit
from nos_rules.hell_dawn.blow import Blow, blows, out_of_reach
from nos_rules.hell_dawn.characters import BARE_HANDS, MAX_POINTS, Kind, Size
from nos_rules.hell_dawn.chat import ChatRoll
from nos_rules.hell_dawn.fight.effects import Effect, EffectKind
from nos_rules.hell_dawn.fight.poisoning import RollDose
from nos_rules.hell_dawn.fight.state import EventKind, Position, State
from nos_rules.hell_dawn.fight.transaction import Command, Transaction
from nos_rules.hell_dawn.fight.wounds import discover, hurt, lose_aim
from nos_rules.hell_dawn.firearms import is_hasty, metres, rounds_spent
from nos_rules.hell_dawn.stealth import sneak
from nos_rules.hell_dawn.strike import exchange
from nos_rules.hell_dawn.two_weapons import guard_terms

DISARMING = {Manoeuvre.DISARM: "H13", Manoeuvre.SHOOT_AWAY: "H20"}
BY_THE_PANEL = "secondo il pannello del gioco"


def in_fight(state: State, declared: Attack) -> Attack:
    """The attack with all that the fight knows, or a refusal if it cannot be made now.

    A shot at somebody who has not been aimed at in an earlier turn is hasty.
    """
    name, first = declared.attacker.name, declared.targets[0].character.name
    if len(set(declared.weapons)) < len(declared.weapons):
        raise RulesError("La stessa arma non può stare in tutte e due le mani (H06).")
    shoots = Kind.FIREARM in declared.kinds
    aim = state.effect(EffectKind.AIMING, name, first) if shoots else None
    aim_turns = aim.turns if aim else 0
    attack = replace(
        declared,
        attacker=state[name].character,
        hands=tuple(_hand(state, name, hand) for hand in declared.hands),
        targets=tuple(_target(state, name, target) for target in declared.targets),
        hasty=shoots and is_hasty(aim_turns, blind=declared.hasty),
        aim_turns=aim_turns,
        after_guard=bool(state.effect(EffectKind.GUARDED, name)),
        visibility=state.visibility,
    )
    if objection := _objection(state, attack):
        raise RulesError(objection)
    blows(state.as_it_stands(attack), state.settings)  # refused before any die is asked for
    return attack


def bad_target(state: State, name: str, target: str, sneaks: bool = False) -> str:
    """Why a target will not do, or "": it is the attacker, or cannot be taken by surprise."""
    if state[target].name == name:
        return f"{name} non può essere il proprio bersaglio."
    if sneaks and not state[target].stands:
        return f"{target} è {state[target].condition}: non serve nascondersi."
    if sneaks and target not in state.unaware_of(name):
        return (
            f"{target} sa già dov'è {name} (H04). Se ha fatto perdere le tracce, "
            "fai finire l'effetto tra le correzioni."
        )
    return ""


def _hand(state: State, name: str, hand: Hand) -> Hand:
    if hand.weapon not in (BARE_HANDS, *state.at_hand(name)):
        raise RulesError(f"{name} non ha a portata di mano {quoted(hand.weapon.name)}.")
    reloaded = state.effect(EffectKind.RELOADED, name, hand.weapon.name)
    return replace(hand, reloaded=bool(reloaded) and hand.weapon.kind is Kind.FIREARM)


def _target(state: State, name: str, target: Target) -> Target:
    other = state[target.character.name]
    if objection := bad_target(state, name, other.name, sneaks=target.unaware):
        raise RulesError(objection)
    if target.guards and not state.can_guard(other.name):
        raise RulesError(
            f"Per difendersi così, {other.name} deve avere due armi dello stesso tipo e le mani "
            "libere (H06)."
        )
    return replace(
        target,
        character=other.character,
        unaware=target.unaware or bool(state.effect(EffectKind.STALKING, name, other.name)),
        grappling=state.grapples(other.name),
        fallen=not other.stands,
        attack_kind=other.attack_kind,
    )


def _objection(state: State, attack: Attack) -> str:
    attacker = state[attack.attacker.name]
    for target in attack.targets:
        barred = barred_manoeuvres(state, attacker.name, target.character.name)
        if attack.manoeuvre in barred:
            return barred[attack.manoeuvre]
        if target.circumstances.in_melee and target.distance > state.settings.melee_metres:
            far = metres(target.distance)
            return f"A {far} non si è in corpo a corpo: togli quella circostanza, o avvicinati."
    for hand, weapon in enumerate(attack.weapons):
        rounds, needed = attacker.rounds(weapon), rounds_spent(attack, hand, state.settings)
        if rounds and rounds.loaded < needed:
            left = counted(rounds.loaded, "colpo", "colpi")
            return f"Prima ricarica «{weapon.name}»: ha {left}, e l'attacco ne chiede {needed}."
    return out_of_reach(attack, state.settings)


def barred_manoeuvres(state: State, name: str, target: str) -> dict[Manoeuvre, str]:
    """The manoeuvres that one character cannot try on another now, each with the reason."""
    barred = {}
    if not state.effect(EffectKind.HOOKING, name, target):
        barred[Manoeuvre.HOLD] = "La presa si tenta solo nel turno dopo un aggancio riuscito (H11)."
    if state[target].character.size is not Size.HUMAN:
        barred[Manoeuvre.HOOK] = "Si afferrano solo bersagli di taglia umana (H11)."
    if not state.carried(target):
        barred |= {m: f"{target} non ha armi da perdere ({rule})." for m, rule in DISARMING.items()}
    return barred


def due_blow(state: State) -> Blow | None:
    """The blow that is waiting for the panel's outcome, or for the stand-in's dice."""
    step = state.agenda[-1] if state.agenda else None
    return state.blow(step.blow) if isinstance(step, RollToHit | RollDamage) else None


class RollSurprise(Step):
    """The stealth roll of the attack in hand, against one of its targets."""

    target: int

    def _perform(self, tx: Transaction) -> None:
        attack, rule = tx.state.attack_in_hand, tx.settings.rule(sneak)
        at, name = whole("Bersaglio", self.target, 0, len(attack.targets) - 1), attack.attacker.name
        prey = tx.sheet(attack.targets[at].character.name)
        hiding = rule(tx.sheet(name), prey, tx.dice_of(name), attack.visibility, tx.settings)
        tx.tell(EventKind.STEALTH, hiding.explanations, name, prey.name)
        targets = list(attack.targets)
        targets[at] = replace(targets[at], unaware=hiding.won)
        tx.update(attack=replace(attack, targets=tuple(targets)))


class Announce(Step):
    """What the attack in hand begins and spends, hit or miss. It should knock `weapon` away."""

    weapon: str = ""

    def _perform(self, tx: Transaction) -> None:
        attack = tx.state.attack_in_hand
        now = tx.state.as_it_stands(attack)
        name, each = attack.attacker.name, blows(now, tx.settings)
        cites = dict.fromkeys(cite for blow in each for cite in blow.rulings)
        line, first = chat_line(now, tx.settings), each[0].target
        tx.announce(EventKind.ATTACK, "Attacco", "H01", line, *cites, who=name, target=first)
        tx.end(name, EffectKind.AIMING, EffectKind.STALKING, EffectKind.HOOKING)
        for hand, weapon in enumerate(attack.weapons):
            tx.end(name, EffectKind.RELOADED, other=weapon.name)
            if rounds := tx[name].rounds(weapon):
                left = max(rounds.loaded - rounds_spent(attack, hand, tx.settings), 0)
                tx.load(name, replace(rounds, loaded=left))
        tx.change(name, attack_kind=attack.attack_kind, styles=attack.modifiers)
        for target in reversed(attack.targets):
            _engage(tx, attack, target)
        lost = {blow.target: _weapon_to_lose(tx.state, blow.target, self.weapon) for blow in each}
        tx.then(*(RollToHit(at, lost[blow.target]) for at, blow in enumerate(each)))


def _engage(tx: Transaction, attack: Attack, target: Target) -> None:
    """Attacker and target now know of each other, and of how far apart they are."""
    name, other, state = attack.attacker.name, target.character.name, tx.state
    tx.lay(Effect(EffectKind.SEEN, name, other))
    discover(tx, other, by=name)
    standing = replace(target, character=tx.sheet(other))
    if any(tx.settings.rule(guard_terms)(standing, w, tx.settings) for w in attack.weapons):
        tx.lay(Effect(EffectKind.GUARDED, other))
    touching = any(kind.in_contact for kind in attack.kinds)
    close = target.distance <= tx.settings.melee_metres
    for one, two in (name, other), (other, name):
        around = (state.position(one, two) or Position(two)).circumstances
        around = target.circumstances if one == name and Kind.FIREARM in attack.kinds else around
        in_melee = touching or target.circumstances.in_melee or (close and around.in_melee)
        now = Position(two, target.distance, replace(around, in_melee=in_melee))
        others = tuple(each for each in tx[one].positions if each.target != two)
        tx.change(one, positions=(now, *others) if one == name else (*others, now))
    tx.change(other, defence_styles=target.modifiers)


def _weapon_to_lose(state: State, name: str, wanted: str) -> str:
    """Chosen once: several shots at one weapon drop that one, not the next as well."""
    held = [weapon.name for weapon in state.carried(name)]
    if state.attack_in_hand.manoeuvre not in DISARMING or not held:
        return ""
    return wanted if wanted in held else held[0]


class RollToHit(Step):
    """Whether one blow of the attack in hand lands, and knocks `weapon` away."""

    blow: int
    weapon: str = ""

    def _perform(self, tx: Transaction) -> None:
        blow = tx.state.blow(self.blow)
        rolled = tx.settings.rule(roll_to_hit)(blow, tx.dice_of(blow.attacker), tx.settings)
        _land(tx, blow, rolled.hit, rolled.explanation, self.weapon)
        if rolled.hit and blow.harms:
            tx.then(RollDamage(self.blow, rolled.doubles))
        elif blow.harms:
            tx.remember(leftover=ChatRoll(blow.attacker, 1, blow.strength.total))


class RollDamage(Step):
    """What a blow that has landed does."""

    blow: int
    doubled: bool = False

    def _perform(self, tx: Transaction) -> None:
        blow = replace(tx.state.blow(self.blow), doubled=self.doubled)
        rolled = tx.settings.rule(roll_damage)(blow, tx.dice_of(blow.attacker), tx.settings)
        _wound(tx, self.blow, rolled.harm, rolled.explanation)


class Report(Command):
    """The outcome of a blow from the game's panel, in place of the stand-in's dice.

    Give the numbers as the panel does: the fight exchanges them if the blow stuns (H14).
    """

    hit: bool
    damage: int = 0
    debilitating: int = 0

    def _perform(self, tx: Transaction) -> None:
        if not (blow := due_blow(tx.state)):
            raise RulesError("Nessun colpo aspetta un esito in questo momento.")
        hit = yes_or_no("A segno", self.hit)
        damage = whole("Danni", self.damage, 0, MAX_POINTS)
        harm = Harm(damage, whole("Debilitanti", self.debilitating, 0, MAX_POINTS))
        if harm != Harm() and not (hit and blow.harms):
            what = "Questa manovra" if hit else "Un colpo mancato"
            raise RulesError(f"{what} non fa danni.")
        step = tx.agenda.pop()
        verdict = f"{'a segno' if hit else 'mancato'}, {BY_THE_PANEL}"
        lost = step.weapon if isinstance(step, RollToHit) else ""
        _land(tx, blow, hit, Explanation(blow.title, "H01", verdict=verdict), lost)
        if hit and blow.harms and isinstance(step, RollToHit | RollDamage):
            told = Explanation(f"Danni a {blow.target}", "H01", verdict=f"{harm}, {BY_THE_PANEL}")
            _wound(tx, step.blow, harm, told)


def _land(tx: Transaction, blow: Blow, hit: bool, told: Explanation, lost: str) -> None:
    name, target = blow.attacker, blow.target
    tx.emit(EventKind.HIT if hit else EventKind.MISS, told, name, target)
    if hit and lost and not tx.state.effect(EffectKind.DROPPED, target, lost):
        dropped = Effect(EffectKind.DROPPED, target, lost)
        rule = DISARMING[tx.state.attack_in_hand.manoeuvre]
        tx.announce(EventKind.DISARM, "Disarmo", rule, str(dropped), who=name, target=target)
        tx.lay(dropped)
        if not tx.state.guns(target):
            lose_aim(tx, target)
    if not (hit and blow.harms):
        _grip(tx, blow, hit)


def _wound(tx: Transaction, place: int, harm: Harm, told: Explanation) -> None:
    blow = tx.state.blow(place)
    tx.emit(EventKind.DAMAGE, told, blow.attacker, blow.target, harm.constitution)
    if blow.stuns:
        swap = exchange(harm, tx.settings)
        harm = swap.harm
        tx.emit(EventKind.ACTION, swap.explanation, blow.attacker, blow.target)
    hurt(tx, blow.target, harm)
    _grip(tx, blow, True)
    if blow.weapon.poison:
        tx.then(RollDose(place))


def _grip(tx: Transaction, blow: Blow, hit: bool) -> None:
    grips = {Manoeuvre.HOOK: EffectKind.HOOKING, Manoeuvre.HOLD: EffectKind.HOLDING}
    kind, name, target = grips.get(tx.state.attack_in_hand.manoeuvre), blow.attacker, blow.target
    if not kind or not tx[target].stands:
        return
    effect, cites = Effect(kind, name, target), [rulings.HELD] * hit
    text = str(effect) if hit else f"{target} sfugge a {name} e può contrattaccare"
    tx.announce(EventKind.GRAPPLE, kind.capitalize(), "H11", text, *cites, who=name, target=target)
    if hit:
        tx.lay(effect)
        lose_aim(tx, target)
