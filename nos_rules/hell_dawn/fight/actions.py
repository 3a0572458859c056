"""The book's actions, in the order of the menu. Each is declared here and nowhere else."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from nos_rules.core import Step
from nos_rules.errors import yes_or_no
from nos_rules.explain import counted, listed
from nos_rules.fields import instance, items
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.attack import Attack, Manoeuvre, manoeuvres
from nos_rules.hell_dawn.characters import BARE_HANDS, MAX_WEAPONS, Kind, Weapon
from nos_rules.hell_dawn.fight import attacking
from nos_rules.hell_dawn.fight.action import Action, Turn, in_book
from nos_rules.hell_dawn.fight.effects import Effect, EffectKind, one_more_turn
from nos_rules.hell_dawn.fight.state import EventKind, Fighter, State
from nos_rules.hell_dawn.fight.transaction import Transaction
from nos_rules.hell_dawn.fight.usual import plain_attack, usual_attack, usual_weapon
from nos_rules.hell_dawn.fight.wounds import discover, lose_aim
from nos_rules.hell_dawn.melee import pin

IMPROVISED = "arma di fortuna"


@in_book
class Strike(Action):
    """Action: attack. The fight adds what it knows: light, aim, grips, reloads, the last defence.

    Attributes:
        attack: A target marked `unaware` is one to sneak up on; `hasty` means firing blind.
        weapon: The target's weapon that a disarming blow is meant for; by default, that in hand.
    """

    key, label = "attaccare", "attacca"
    _reveals = True
    attack: Attack
    weapon: str = ""

    @classmethod
    def _options(cls, state: State, me: Fighter, targets: Sequence[Fighter]) -> Iterator[Action]:
        usable = [each for each in (*state.at_hand(me.name), BARE_HANDS) if me.loaded(each)]
        for foe in targets:
            barred = attacking.barred_manoeuvres(state, me.name, foe.name)
            for weapon in usable:
                tried = (each for each in manoeuvres((weapon.kind,)) if each not in barred)
                yield from (cls(plain_attack(me, foe, weapon, each)) for each in tried)
                kinds = state.settings.attack_kinds
                yield from (cls(plain_attack(me, foe, weapon, kind=each.name)) for each in kinds)

    @classmethod
    def _automatic(cls, tx: Transaction, me: Fighter, foes: Sequence[Fighter]) -> Action | None:
        """It follows a hook with the hold; else it strikes its last target with what is loaded."""
        if grip := tx.state.grip(me.name):
            return cls(usual_attack(tx.state, me)) if grip.kind is EffectKind.HOOKING else None
        weapon = usual_weapon(tx.state, me)
        return cls(plain_attack(me, foes[0], weapon)) if me.loaded(weapon) else None

    @property
    def _keeps(self) -> set[EffectKind]:
        return {EffectKind.HOOKING} if self.attack.manoeuvre is Manoeuvre.HOLD else set()

    def objection(self, turn: Turn) -> str:
        attacker = instance("Attacco", Attack, self.attack).attacker.name
        return "" if attacker == turn.who else f"Ora tocca a {turn.who}, non a {attacker}."

    def perform(self, turn: Turn) -> None:
        tx = turn.tx
        attack = attacking.in_fight(tx.state, self.attack)
        if self.weapon and attack.manoeuvre in attacking.DISARMING:
            tx.state.weapon(attack.targets[0].character.name, self.weapon)
        tx.update(attack=attack)
        _draw(tx, turn.who, list(attack.weapons))
        sneaks = (at for at, each in enumerate(attack.targets) if each.unaware)
        tx.then(*map(attacking.RollSurprise, sneaks), attacking.Announce(self.weapon))


@in_book
class Pin(Action):
    """Action: keep still whoever has been hooked (H12)."""

    key, label = "immobilizzare", "immobilizza"

    @property
    def _keeps(self) -> set[EffectKind]:
        return {EffectKind.HOOKING, EffectKind.PINNING}

    def objection(self, turn: Turn) -> str:
        hooked = turn.tx.state.grip(turn.who)
        return "" if hooked else "Per immobilizzare serve prima un aggancio riuscito (H12)."

    def preferred(self, turn: Turn) -> bool:
        return bool(turn.tx.state.effect(EffectKind.PINNING, turn.who))

    def perform(self, turn: Turn) -> None:
        if grip := turn.tx.state.grip(turn.who):
            turn.tx.then(RollPin(turn.who, grip.other))


class RollPin(Step):
    """A turn of a pin."""

    who: str
    target: str

    def _perform(self, tx: Transaction) -> None:
        state, rule = tx.state, tx.settings.rule(pin)
        holder, victim = tx.sheet(self.who), tx.sheet(self.target)
        struggle = rule(holder, victim, tx.dice_of(self.who), state.visibility, tx.settings)
        tx.tell(EventKind.GRAPPLE, struggle.explanations, self.who, self.target)
        tx.end(self.who, EffectKind.HOOKING, EffectKind.PINNING)
        if struggle.won:
            turns = one_more_turn(state.grip(self.who))
            tx.lay(Effect(EffectKind.PINNING, self.who, self.target, turns))


@in_book
class Aim(Action):
    """Action: aim a firearm at somebody (H22)."""

    key, label = "mirare", "prende la mira"
    target: str

    def objection(self, turn: Turn) -> str:
        return "" if turn.tx.state.guns(turn.who) else f"{turn.who} non ha un'arma da fuoco."

    def perform(self, turn: Turn) -> None:
        tx, name, state = turn.tx, turn.who, turn.tx.state
        if state.guns(name)[0].name not in state[name].in_hand:
            _draw(tx, name, [state.guns(name)[0]])
        so_far = state.effect(EffectKind.AIMING, name, self.target)
        aim = Effect(EffectKind.AIMING, name, self.target, one_more_turn(so_far))
        cites = [rulings.AIM_LOST] * bool(not so_far and state.effect(EffectKind.AIMING, name))
        tx.announce(EventKind.AIM, "", "H22", str(aim), *cites, who=name, target=self.target)
        tx.end(name, EffectKind.AIMING)
        tx.lay(aim)
        discover(tx, self.target, by=name)


@in_book
class Reload(Action):
    """Action: reload a weapon (H01). If `hasty` it takes no turn, and costs the next shot (H20)."""

    key, label = "ricaricare", "ricarica"
    weapon: str
    hasty: bool = False

    @classmethod
    def _options(cls, state: State, me: Fighter, targets: Sequence[Fighter]) -> Iterator[Action]:
        weapons = state.reloadable(me.name)
        return (cls(each.name, hasty) for each in weapons for hasty in (False, True))

    @property
    def _takes_turn(self) -> bool:
        return not self.hasty

    @property
    def _keeps(self) -> set[EffectKind]:
        return {EffectKind.RELOADING}

    def objection(self, turn: Turn) -> str:
        state, name = turn.tx.state, turn.who
        if not state.reloadable(name):
            return f"{name} non ha armi da ricaricare."
        if (weapon := state.weapon(name, self.weapon)) not in state.reloadable(name):
            return f"«{weapon.name}» non ha bisogno di colpi, o non ce ne sono di scorta."
        if yes_or_no("Ricarica affrettata", self.hasty) and weapon.kind is not Kind.FIREARM:
            return "La ricarica affrettata riguarda solo le armi da fuoco (H20)."
        return ""

    def preferred(self, turn: Turn) -> bool:
        """An empty weapon, and at leisure, as `duel_odds` assumes."""
        me = turn.tx[turn.who]
        weapon = usual_weapon(turn.tx.state, me)
        return weapon.name == self.weapon and not (self.hasty or me.loaded(weapon))

    def perform(self, turn: Turn) -> None:
        tx, name = turn.tx, turn.who
        lose_aim(tx, name)
        (_reload_in_haste if self.hasty else _reload)(tx, name, tx.state.weapon(name, self.weapon))


def _reload(tx: Transaction, name: str, weapon: Weapon) -> None:
    turns = one_more_turn(tx.state.effect(EffectKind.RELOADING, name, weapon.name))
    tx.end(name, EffectKind.RELOADING)
    if turns < tx.settings.reload_turns:
        tx.lay(Effect(EffectKind.RELOADING, name, weapon.name, turns))
        text = f"{name} è ancora alle prese con «{weapon.name}»"
    else:
        tx.end(name, EffectKind.RELOADED, other=weapon.name)
        text = f"{name} ricarica «{weapon.name}»{_fill(tx, name, weapon)}"
    text += f"; intanto può ripararsi o percorrere {tx.settings.reload_metres} m"
    cites = tx.settings.cited("reload_turns", "reload_metres")
    tx.announce(EventKind.RELOAD, "", "H01", text, *cites, who=name)


def _reload_in_haste(tx: Transaction, name: str, weapon: Weapon) -> None:
    text = f"{name} ricarica in fretta «{weapon.name}»{_fill(tx, name, weapon)}"
    tx.announce(EventKind.RELOAD, "", "H20", text, rulings.RELOAD, who=name)
    tx.lay(Effect(EffectKind.RELOADED, name, weapon.name))


def _fill(tx: Transaction, name: str, weapon: Weapon) -> str:
    """Load a weapon from its stock, and say how many rounds it then holds."""
    rounds = tx[name].rounds(weapon)
    if not rounds or not weapon.capacity:
        return ""
    tx.load(name, rounds := rounds.refilled(weapon.capacity))
    return f" ({counted(rounds.loaded, 'colpo', 'colpi')})"


@in_book
class Stalk(Action):
    """Action: close in on somebody unseen (H04)."""

    key, label = "avvicinarsi di nascosto", "si avvicina di nascosto"
    target: str

    def objection(self, turn: Turn) -> str:
        if not turn.tx.state.unaware_of(turn.who):
            return f"{turn.who} non ha più nessuno da sorprendere."
        return attacking.bad_target(turn.tx.state, turn.who, self.target, sneaks=True)

    def perform(self, turn: Turn) -> None:
        tx, name, prey = turn.tx, turn.who, self.target
        text = f"{name} si avvicina di nascosto a {prey}"
        tx.announce(EventKind.STEALTH, "Furtività", "H04", text, who=name, target=prey)
        lose_aim(tx, name)
        so_far = tx.state.effect(EffectKind.STALKING, name, prey)
        tx.end(name, EffectKind.STALKING)
        tx.lay(so_far or Effect(EffectKind.STALKING, name, prey))
        discover(tx, prey, by=name)


@in_book
class Improvise(Action):
    """Action: make a weapon of this name out of what is at hand (H15)."""

    key, label = "improvvisare", "improvvisa un'arma"
    name: str

    @classmethod
    def _options(cls, state: State, me: Fighter, targets: Sequence[Fighter]) -> Iterator[Action]:
        owned = [each.name for each in me.character.weapons]
        names = (f"{IMPROVISED} {n}" if n > 1 else IMPROVISED for n in count(1))
        if len(owned) < MAX_WEAPONS:
            yield cls(next(name for name in names if name not in owned))

    def perform(self, turn: Turn) -> None:
        tx, name, made = turn.tx, turn.who, Weapon(self.name, improvised=True)
        armed = replace(tx[name].character, weapons=(*tx[name].character.weapons, made))
        tx.change(name, character=armed, in_hand=(made.name,))
        text = f"{name} usa il turno per preparare «{made.name}»"
        tx.announce(EventKind.ACTION, "Arma improvvisata", "H15", text, who=name)


@in_book
class Move(Action):
    """Action: move, losing any aim."""

    key, label = "spostarsi", "si sposta"

    def perform(self, turn: Turn) -> None:
        _note(turn, "si sposta")
        lose_aim(turn.tx, turn.who)


@in_book
class Draw(Action):
    """Take one or two weapons in hand, which takes no turn (H01). An attack draws by itself."""

    key, label = "estrarre", "estrae un'arma (non usa il turno)"
    weapons: Sequence[str]

    @classmethod
    def _options(cls, state: State, me: Fighter, targets: Sequence[Fighter]) -> Iterator[Action]:
        return (cls((each.name,)) for each in state.carried(me.name) if each.name not in me.held)

    @property
    def _takes_turn(self) -> bool:
        return False

    def objection(self, turn: Turn) -> str:
        return "" if turn.tx.state.carried(turn.who) else f"{turn.who} non ha armi da estrarre."

    def perform(self, turn: Turn) -> None:
        tx, name = turn.tx, turn.who
        named = [self.weapons] if isinstance(self.weapons, str) else self.weapons
        weapons = items("Armi in mano", named, 2, lambda _, each: tx.state.weapon(name, each))
        _draw(tx, name, list(dict.fromkeys(weapons)))


def _draw(tx: Transaction, name: str, weapons: list[Weapon]) -> None:
    had = tx[name].held
    if new := [f"«{w.name}»" for w in weapons if w.kind is not Kind.BARE and w.name not in had]:
        text = f"{name} estrae {listed(new)}"
        tx.announce(EventKind.DRAW, "", "H01", text, rulings.DRAWING, who=name)
    tx.change(name, in_hand=tuple(each.name for each in weapons))


@in_book
class Pass(Action):
    """Action: wait, or do anything that no rule covers."""

    key, label = "passare", "passa o fa altro"
    _needs_freedom = False

    def perform(self, turn: Turn) -> None:
        _note(turn, self.label)


def _note(turn: Turn, what: str) -> None:
    text = f"{turn.who} {what}"
    turn.tx.announce(EventKind.ACTION, "", "H10", text, rulings.OTHER_DEEDS, who=turn.who)
