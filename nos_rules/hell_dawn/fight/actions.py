"""What the one whose turn it is can do."""

from collections.abc import Sequence
from dataclasses import replace

from nos_rules.core import Step, listed
from nos_rules.errors import RulesError, yes_or_no
from nos_rules.explain import counted
from nos_rules.hell_dawn import checks, rulings
from nos_rules.hell_dawn.attack import Attack, Manoeuvre
from nos_rules.hell_dawn.characters import MAX_TURNS, Kind, Weapon
from nos_rules.hell_dawn.fight import attacking
from nos_rules.hell_dawn.fight.effects import Effect, EffectKind
from nos_rules.hell_dawn.fight.state import Ammunition, EventKind, State
from nos_rules.hell_dawn.fight.transaction import Command, Transaction
from nos_rules.hell_dawn.fight.turns import AwaitAction, EndAction
from nos_rules.hell_dawn.fight.wounds import discover, lose_aim
from nos_rules.hell_dawn.melee import pin
from nos_rules.hell_dawn.stealth import sneak


def objections(state: State) -> dict[type, str]:
    """For each action, why the one whose turn it is cannot take it; "" if they can."""
    name = state.turn
    if not name:
        return {Pass: ""}
    alone = f"{name} non ha un bersaglio adatto." * (len(state.fighters) < 2)
    found = {
        Strike: alone,
        Aim: alone or f"{name} non ha un'arma da fuoco." * (not state.guns(name)),
        Reload: f"{name} non ha armi da ricaricare." * (not state.reloadable(name)),
        Stalk: f"{name} non ha più nessuno da sorprendere." * (not state.unaware_of(name)),
        Draw: f"{name} non ha armi da estrarre." * (not state.carried(name)),
        Improvise: "",
        Move: "",
    }
    if holder := state.holder(name):
        held = f"{name} non può farlo finché {holder} non molla la presa (H11)."
        found = dict.fromkeys(found, held)
    hook = "Per immobilizzare serve prima un aggancio riuscito (H12)." * (not state.grip(name))
    return {**found, Pin: hook, Pass: ""}


def _actor(tx: Transaction, command: Command) -> str:
    """Who has the turn, if they can do this now."""
    if not tx.state.round and not tx.agenda:
        raise RulesError("Prima serve l'ordine di azione: tira l'iniziativa (H02).")
    tx.answered(AwaitAction)
    if objection := objections(tx.state).get(type(command), "Nessuno è in grado di agire."):
        raise RulesError(objection)
    return tx.state.turn


def _spend_turn(tx: Transaction, name: str, *keeps: EffectKind) -> None:
    """End what lasts only until a character's next action, but for the kinds that it `keeps`."""
    if (grip := tx.state.grip(name)) and grip.kind not in keeps:
        text, held = f"{name} lascia andare {grip.other}", grip.other
        tx.announce(EventKind.GRAPPLE, "Presa", "H11", text, rulings.HELD, who=name, target=held)
    tx.end(name, *{EffectKind.HOOKING, EffectKind.PINNING, EffectKind.RELOADING} - {*keeps})
    tx.change(name, attack_kind="")
    tx.then(EndAction())


def _keep_hidden(tx: Transaction, name: str) -> None:
    """Every turn of an approach needs its rolls, whatever is done in it."""
    if approach := tx.state.effect(EffectKind.STALKING, name):
        tx.then(RollStealth(name, approach.other))


def _draw(tx: Transaction, name: str, weapons: list[Weapon]) -> None:
    """H01: take weapons in hand. The first on the sheet is there from the start."""
    fighter = tx[name]
    had = fighter.in_hand or [each.name for each in fighter.character.weapons[:1]]
    if new := [f"«{w.name}»" for w in weapons if w.kind is not Kind.BARE and w.name not in had]:
        text = f"{name} estrae {listed(new)}"
        tx.announce(EventKind.DRAW, "", "H01", text, rulings.DRAWING, who=name)
    tx.change(name, in_hand=tuple(each.name for each in weapons))


def _one_more(effect: Effect | None) -> int:
    return min(effect.turns + 1, MAX_TURNS) if effect else 1


class Strike(Command):
    """Action: attack. The fight adds what it knows: light, aim, grips, reloads, the last defence.

    Attributes:
        attack: A target marked `unaware` is one to sneak up on; `hasty` means firing blind.
        weapon: The target's weapon that a disarming blow is meant for; by default, that in hand.
    """

    attack: Attack
    weapon: str = ""

    def _perform(self, tx: Transaction) -> None:
        name = _actor(tx, self)
        declared = checks.instance("Attacco", Attack, self.attack)
        if declared.attacker.name != name:
            raise RulesError(f"Ora tocca a {name}, non a {declared.attacker.name}.")
        _spend_turn(tx, name, *[EffectKind.HOOKING] * (declared.manoeuvre is Manoeuvre.HOLD))
        attack = attacking.in_fight(tx.state, declared)
        if self.weapon and attack.manoeuvre in attacking.DISARMING:
            tx.state.weapon(attack.targets[0].character.name, self.weapon)
        tx.update(attack=attack)
        _draw(tx, name, list(attack.weapons))
        sneaks = (at for at, each in enumerate(attack.targets) if each.unaware)
        tx.then(*map(attacking.RollSurprise, sneaks), attacking.Announce(self.weapon))


class Draw(Command):
    """Take one or two weapons in hand, which takes no turn (H01). An attack draws by itself."""

    weapons: Sequence[str]

    def _perform(self, tx: Transaction) -> None:
        name = _actor(tx, self)
        named = [self.weapons] if isinstance(self.weapons, str) else self.weapons
        weapons = checks.several("Armi in mano", named, 2, lambda each: tx.state.weapon(name, each))
        _draw(tx, name, list(dict.fromkeys(weapons)))


class Aim(Command):
    """Action: aim a firearm at somebody (H22)."""

    target: str

    def _perform(self, tx: Transaction) -> None:
        name, state = _actor(tx, self), tx.state
        attacking.check_target(state, name, self.target)
        _spend_turn(tx, name)
        if state.guns(name)[0].name not in state[name].in_hand:
            _draw(tx, name, [state.guns(name)[0]])
        so_far = state.effect(EffectKind.AIMING, name, self.target)
        aim = Effect(EffectKind.AIMING, name, self.target, _one_more(so_far))
        cites = [rulings.AIM_LOST] * bool(not so_far and state.effect(EffectKind.AIMING, name))
        tx.announce(EventKind.AIM, "", "H22", str(aim), *cites, who=name, target=self.target)
        tx.end(name, EffectKind.AIMING)
        tx.lay(aim)
        discover(tx, self.target, by=name)
        _keep_hidden(tx, name)


class Stalk(Command):
    """Action: close in on somebody unseen (H04)."""

    target: str

    def _perform(self, tx: Transaction) -> None:
        name, prey = _actor(tx, self), self.target
        attacking.check_target(tx.state, name, prey, sneaks=True)
        _spend_turn(tx, name)
        text = f"{name} si avvicina di nascosto a {prey}"
        tx.announce(EventKind.STEALTH, "Furtività", "H04", text, who=name, target=prey)
        lose_aim(tx, name)
        so_far = tx.state.effect(EffectKind.STALKING, name, prey)
        tx.end(name, EffectKind.STALKING)
        tx.lay(so_far or Effect(EffectKind.STALKING, name, prey))
        discover(tx, prey, by=name)
        _keep_hidden(tx, name)


class RollStealth(Step):
    """A stalker's roll in a turn of the approach."""

    who: str
    target: str

    def _perform(self, tx: Transaction) -> None:
        state, rule = tx.state, tx.settings.rule(sneak)
        stalker, prey = (state[name].character for name in (self.who, self.target))
        hiding = rule(stalker, prey, tx.dice_of(self.who), state.visibility, tx.settings)
        tx.tell(EventKind.STEALTH, hiding.explanations, self.who, self.target)
        turns = _one_more(state.effect(EffectKind.STALKING, self.who))
        tx.end(self.who, EffectKind.STALKING)
        if hiding.won:
            tx.lay(Effect(EffectKind.STALKING, self.who, self.target, turns))
        else:
            discover(tx, self.who, by=self.target)


class Pin(Command):
    """Action: keep still whoever has been hooked (H12)."""

    def _perform(self, tx: Transaction) -> None:
        name = _actor(tx, self)
        _spend_turn(tx, name, EffectKind.HOOKING, EffectKind.PINNING)
        if grip := tx.state.grip(name):
            tx.then(RollPin(name, grip.other))


class RollPin(Step):
    """A turn of a pin."""

    who: str
    target: str

    def _perform(self, tx: Transaction) -> None:
        state, rule = tx.state, tx.settings.rule(pin)
        holder, victim = (state[name].character for name in (self.who, self.target))
        struggle = rule(holder, victim, tx.dice_of(self.who), state.visibility, tx.settings)
        tx.tell(EventKind.GRAPPLE, struggle.explanations, self.who, self.target)
        tx.end(self.who, EffectKind.HOOKING, EffectKind.PINNING)
        if struggle.won:
            tx.lay(
                Effect(EffectKind.PINNING, self.who, self.target, _one_more(state.grip(self.who)))
            )


class Improvise(Command):
    """Action: make a weapon of this name out of what is at hand (H15)."""

    name: str

    def _perform(self, tx: Transaction) -> None:
        name, made = _actor(tx, self), Weapon(self.name, improvised=True)
        _spend_turn(tx, name)
        armed = replace(tx[name].character, weapons=(*tx[name].character.weapons, made))
        tx.change(name, character=armed, in_hand=(made.name,))
        text = f"{name} usa il turno per preparare «{made.name}»"
        tx.announce(EventKind.ACTION, "Arma improvvisata", "H15", text, who=name)
        _keep_hidden(tx, name)


class Reload(Command):
    """Action: reload a weapon (H01). If `hasty` it takes no turn, and costs the next shot (H20)."""

    weapon: str
    hasty: bool = False

    def _perform(self, tx: Transaction) -> None:
        name = _actor(tx, self)
        if (weapon := tx.state.weapon(name, self.weapon)) not in tx.state.reloadable(name):
            why = "non ha bisogno di colpi, o non ce ne sono di scorta"
            raise RulesError(f"«{weapon.name}» {why}.")
        lose_aim(tx, name)
        if yes_or_no("Ricarica affrettata", self.hasty):
            return _reload_in_haste(tx, name, weapon)
        turns = _one_more(tx.state.effect(EffectKind.RELOADING, name, weapon.name))
        _spend_turn(tx, name)
        _keep_hidden(tx, name)
        if turns < tx.settings.reload_turns:
            tx.lay(Effect(EffectKind.RELOADING, name, weapon.name, turns))
            text = f"{name} è ancora alle prese con «{weapon.name}»"
        else:
            tx.end(name, EffectKind.RELOADED, other=weapon.name)
            text = f"{name} ricarica «{weapon.name}»{_fill(tx, name, weapon)}"
        text += f"; intanto può ripararsi o percorrere {tx.settings.reload_metres} m"
        cites = tx.settings.cited("reload_turns", "reload_metres")
        return tx.announce(EventKind.RELOAD, "", "H01", text, *cites, who=name)


def _reload_in_haste(tx: Transaction, name: str, weapon: Weapon) -> None:
    if weapon.kind is not Kind.FIREARM:
        raise RulesError("La ricarica affrettata riguarda solo le armi da fuoco (H20).")
    text = f"{name} ricarica in fretta «{weapon.name}»{_fill(tx, name, weapon)}"
    tx.announce(EventKind.RELOAD, "", "H20", text, rulings.RELOAD, who=name)
    tx.lay(Effect(EffectKind.RELOADED, name, weapon.name))


def _fill(tx: Transaction, name: str, weapon: Weapon) -> str:
    """Load a weapon from its stock, and say how many rounds it then holds."""
    rounds = tx[name].rounds(weapon)
    if not rounds or not weapon.capacity:
        return ""
    room = weapon.capacity - rounds.loaded
    taken = room if rounds.spare is None else min(room, rounds.spare)
    spare = None if rounds.spare is None else rounds.spare - taken
    tx.load(name, Ammunition(weapon.name, rounds.loaded + taken, spare))
    return f" ({counted(rounds.loaded + taken, 'colpo', 'colpi')})"


class Move(Command):
    """Action: move, losing any aim."""

    def _perform(self, tx: Transaction) -> None:
        name = _actor(tx, self)
        _spend_turn(tx, name)
        text = f"{name} si sposta"
        tx.announce(EventKind.ACTION, "", "H10", text, rulings.OTHER_DEEDS, who=name)
        lose_aim(tx, name)
        _keep_hidden(tx, name)


class Pass(Command):
    """Action: wait, or do anything that no rule covers."""

    def _perform(self, tx: Transaction) -> None:
        if not (name := _actor(tx, self)):
            return tx.then(EndAction())
        _spend_turn(tx, name)
        text = f"{name} passa o fa altro"
        tx.announce(EventKind.ACTION, "", "H10", text, rulings.OTHER_DEEDS, who=name)
        return _keep_hidden(tx, name)
