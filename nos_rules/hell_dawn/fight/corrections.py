"""What whoever runs the fight can change: people, order, points, effects, dice that never come."""

from collections.abc import Sequence
from dataclasses import replace

from nos_rules.errors import RulesError, member, one_of, whole
from nos_rules.explain import counted
from nos_rules.fields import instance, instances
from nos_rules.hell_dawn import limits, rulings
from nos_rules.hell_dawn.characters import MAX_POINTS, MAX_TURNS, Character
from nos_rules.hell_dawn.fight.effects import ABOUT_A_WEAPON, TOWARDS_SOMEBODY, Effect, EffectKind
from nos_rules.hell_dawn.fight.poisoning import RollDose, RollPoison, run_down
from nos_rules.hell_dawn.fight.state import MAX_FIGHTERS, EventKind, Fighter
from nos_rules.hell_dawn.fight.transaction import Command, Transaction
from nos_rules.hell_dawn.fight.turns import EndAction, tell_order
from nos_rules.hell_dawn.fight.wounds import inflict, set_health
from nos_rules.hell_dawn.visibility import Visibility


class Join(Command):
    """Correction: add characters, last in the order. Those with no `side` fight for themselves."""

    characters: Sequence[Character]
    side: str = ""

    def _perform(self, tx: Transaction) -> None:
        tx.idle()
        given, side = self.characters, limits.name_or_blank("Schieramento", self.side)
        several = [given] if isinstance(given, Character) else given
        cites = [rulings.ORDER] * bool(tx.state.round)
        for sheet in instances("Personaggi", Character, several, MAX_FIGHTERS):
            new = Fighter(sheet, sheet.constitution, side=side)
            tx.update(fighters=(*tx.state.fighters, new))
            text = f"{new.name} entra nello scontro"
            tx.announce(EventKind.JOIN, "", "H02", text, *cites, who=new.name)


class Leave(Command):
    """Correction: take a character out, with every effect that concerns them."""

    who: str

    def _perform(self, tx: Transaction) -> None:
        tx.idle()
        name = tx[self.who].name
        tx.end_all(lambda e: e.owner == name or (e.kind in TOWARDS_SOMEBODY and e.other == name))
        state = tx.state
        rest = tuple(
            replace(each, positions=tuple(p for p in each.positions if p.target != name))
            for each in state.fighters
            if each.name != name
        )
        tx.announce(EventKind.LEAVE, "", "H02", f"{name} esce dallo scontro", who=name)
        turn = "" if state.turn == name else state.turn
        tx.update(fighters=rest, turn=turn, round=state.round if rest else 0)


class Rewrite(Command):
    """Correction: replace a sheet, and the side if one is given. Wounds and effects stay."""

    who: str
    character: Character
    side: str | None = None

    def _perform(self, tx: Transaction) -> None:
        tx.idle()
        old, sheet = tx[self.who], instance("Scheda", Character, self.character)
        side = old.side if self.side is None else limits.name_or_blank("Schieramento", self.side)
        left = max(sheet.constitution - (old.character.constitution - old.constitution), 0)
        stock = {each.name: (each.capacity, each.spare) for each in sheet.weapons}
        same = [w.name for w in old.character.weapons if stock.get(w.name) == (w.capacity, w.spare)]
        kept = tuple(each for each in old.ammunition if each.weapon in same)
        new = replace(old, character=sheet, constitution=left, side=side, ammunition=kept)
        for gone in {each.name for each in old.character.weapons} - stock.keys():
            tx.end(old.name, *ABOUT_A_WEAPON, other=gone)
        _replace_fighter(tx, old, new)
        tx.announce(EventKind.CORRECTION, new.name, "H01", "ha una nuova scheda", who=new.name)
        if left != old.constitution:
            set_health(tx, new.name, left, old.debilitating)


def _replace_fighter(tx: Transaction, old: Fighter, new: Fighter) -> None:
    """Its name may have changed, and with it all that names it."""

    def named(name: str) -> str:
        return new.name if name == old.name else name

    def renamed(effect: Effect) -> Effect:
        other = named(effect.other) if effect.kind in TOWARDS_SOMEBODY else effect.other
        return replace(effect, owner=named(effect.owner), other=other)

    state = tx.state
    fighters = (
        new
        if f is old
        else replace(f, positions=tuple(replace(p, target=named(p.target)) for p in f.positions))
        for f in state.fighters
    )
    effects = tuple(map(renamed, state.effects))
    tx.update(fighters=tuple(fighters), effects=effects, turn=named(state.turn))


class Correct(Command):
    """Correction: set the Costituzione that a character has left, and the Debilitanti."""

    who: str
    constitution: int
    debilitating: int = 0

    def _perform(self, tx: Transaction) -> None:
        tx.idle()
        set_health(tx, self.who, self.constitution, self.debilitating)


class SetRounds(Command):
    """Correction: set the rounds in a weapon and, if given, those carried for it."""

    who: str
    weapon: str
    loaded: int
    spare: int | None = None

    def _perform(self, tx: Transaction) -> None:
        tx.idle()
        fighter, weapon = tx[self.who], tx.state.weapon(self.who, self.weapon)
        if not (rounds := fighter.rounds(weapon)) or not weapon.capacity:
            raise RulesError(f"I colpi di «{weapon.name}» non si contano: la scheda non li indica.")
        loaded = whole("Colpi nell'arma", self.loaded, 0, weapon.capacity)
        if self.spare is not None and rounds.spare is not None:
            rounds = replace(rounds, spare=whole("Colpi di scorta", self.spare, 0, MAX_POINTS))
        tx.load(fighter.name, replace(rounds, loaded=loaded))
        text = f"ha {counted(loaded, 'colpo', 'colpi')} in «{weapon.name}»"
        tx.announce(EventKind.CORRECTION, fighter.name, "H01", text, who=fighter.name)


class Affect(Command):
    """Correction: put a character in one of the settings' added conditions, for some turns."""

    who: str
    condition: str
    turns: int = 1

    def _perform(self, tx: Transaction) -> None:
        tx.idle()
        added = {each.name: each for each in tx.settings.conditions}
        condition = added[one_of("Condizione", self.condition, added)]
        inflict(tx, tx[self.who].name, condition, whole("Durata", self.turns, 1, MAX_TURNS))


class EndEffect(Command):
    """Correction: cure a poison, pick up a weapon, break a grip, slip out of sight."""

    effect: Effect

    def _perform(self, tx: Transaction) -> None:
        tx.idle()
        effect = self.effect
        if effect not in tx.state.effects:
            raise RulesError("Questo effetto è già finito.")
        text = {
            EffectKind.POISONED: f"{effect.owner} riceve la cura contro «{effect.other}»",
            EffectKind.DROPPED: f"{effect.owner} raccoglie «{effect.other}»",
            EffectKind.SEEN: f"{effect.other} perde di vista {effect.owner}",
        }.get(effect.kind, f"per {effect.owner} finisce l'effetto «{effect.kind}»")
        tx.end_all(lambda each: each == effect)
        tx.announce(EventKind.CORRECTION, "Effetto", effect.rule, text, who=effect.owner)


class SetVisibility(Command):
    """Correction: change the light for every roll from now on (H05)."""

    visibility: Visibility | str

    def _perform(self, tx: Transaction) -> None:
        tx.idle()
        light = member("Visibilità", Visibility, self.visibility)
        if light is not tx.state.visibility:
            tx.update(visibility=light)
            tx.announce(EventKind.CORRECTION, "Visibilità", "H05", str(light))


class MoveUp(Command):
    """Correction: put a character one place earlier in the order. Nobody acts twice for it."""

    who: str

    def _perform(self, tx: Transaction) -> None:
        tx.idle()
        order = list(tx.state.fighters)
        at = order.index(tx[self.who])
        if not at:
            raise RulesError(f"{self.who} è già in testa.")
        order[at - 1], order[at] = order[at], order[at - 1]
        tx.update(fighters=tuple(order))
        tell_order(tx)


class GiveTurn(Command):
    """Correction: let a character who has not acted in this turn act now."""

    who: str

    def _perform(self, tx: Transaction) -> None:
        tx.idle()
        fighter = tx[self.who]
        causes = {
            "lo scontro non è cominciato": not tx.state.round,
            f"è {fighter.condition}": not fighter.stands,
            "in questo turno ha già agito": fighter.acted,
        }
        if cause := next((text for text, holds in causes.items() if holds), ""):
            raise RulesError(f"{fighter.name} non può agire: {cause}.")
        tx.update(turn=fighter.name)
        tx.announce(EventKind.ORDER, "Ordine di azione", "H02", f"tocca a {self.who}", who=self.who)


class Skip(Command):
    """Go on without the dice that are due: one roll of a poison, or the rest of an action."""

    def _perform(self, tx: Transaction) -> None:
        if not tx.question or not tx.question.calls:
            raise RulesError("Non c'è nessun tiro da saltare.")
        step = tx.agenda.pop()
        if not isinstance(step, RollPoison | RollDose):
            tx.agenda[:] = (each for each in tx.agenda if isinstance(each, EndAction))
            tx.announce(EventKind.CORRECTION, "Azione", "H10", "i tiri che mancano non si fanno")
            return
        tx.announce(EventKind.CORRECTION, "Veleno", "H08", "questo tiro non si fa")
        if isinstance(step, RollPoison) and (
            effect := tx.state.effect(EffectKind.POISONED, step.who, step.poison)
        ):
            run_down(tx, effect)
