"""What all of Hell Dawn's actions share: when one is refused, and how it spends the turn."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, TypeVar

from nos_rules import core
from nos_rules.core.actions import ActionTurn, consult
from nos_rules.errors import RulesError, quoted
from nos_rules.explain import Explanation
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.base import Harm
from nos_rules.hell_dawn.characters import Character
from nos_rules.hell_dawn.fight import attacking, wounds
from nos_rules.hell_dawn.fight.effects import EffectKind
from nos_rules.hell_dawn.fight.state import EventKind, Fighter, State
from nos_rules.hell_dawn.fight.stealth import keep_hidden
from nos_rules.hell_dawn.fight.transaction import Command, Transaction
from nos_rules.hell_dawn.fight.turns import AwaitAction, EndAction
from nos_rules.hell_dawn.settings import Settings
from nos_rules.settings import AddedCondition

_UNTIL_NEXT_ACTION = {EffectKind.HOOKING, EffectKind.PINNING, EffectKind.RELOADING}


class Turn(ActionTurn[Character]):
    """What a Hell Dawn action is handed."""

    RULE = "H10"
    tx: Transaction

    def _log(self, told: Explanation, who: str) -> None:
        self.tx.emit(EventKind.ACTION, told, who, self.whom or "")

    def _inflict(self, name: str, condition: AddedCondition, rounds: int) -> None:
        wounds.inflict(self.tx, name, condition, rounds)

    def _hurt(self, name: str, damage: int) -> None:
        wounds.hurt(self.tx, name, Harm(damage))


class Action(Command, core.Action):
    """The base of an action: derive from it, and give the class to `Settings.with_action`.

    A subclass has a `key`, a `label` and `perform`, and may have `objection` and `preferred`. With
    a field `target: str` it is aimed at somebody. An instance is a command, as `Shove("Malcom")`.
    """

    _game = "hell_dawn"
    _needs_freedom: ClassVar[bool] = True  # not for one who is held, or helpless
    _reveals: ClassVar[bool] = False  # it ends an unseen approach, and so rolls nothing for it

    @classmethod
    def _check(cls) -> None:
        super()._check()
        if cls.key in BOOK:
            raise RulesError(f"L'azione «{cls.key}» esiste già: scegli un'altra chiave.")
        if not cls._is_step():
            raise RulesError(f"L'azione «{cls.label}» non può avere altri campi che «target».")

    @classmethod
    def _is_step(cls) -> bool:
        """Whether a save can hold it half done. One with other fields rolls in steps of its own."""
        return set(cls.__match_args__) <= {"target"}

    @classmethod
    def _options(cls, state: State, me: Fighter, targets: Sequence[Fighter]) -> Iterator["Action"]:
        """The ways of taking it that are worth trying."""
        arguments = [(each.name,) for each in targets] if cls.__match_args__ else [()]
        return (cls(*each) for each in arguments)

    @classmethod
    def _automatic(cls, tx: Transaction, me: Fighter, foes: Sequence[Fighter]) -> "Action | None":
        """The automatic player's way of taking it, if it would."""
        if cls.preferred is core.Action.preferred:
            return None
        legal = (each for each in cls._options(tx.state, me, foes) if not each._refusal(tx))
        return next((each for each in legal if consult(each.preferred, each._turn(tx))), None)

    @property
    def _takes_turn(self) -> bool:
        return True

    @property
    def _keeps(self) -> set[EffectKind]:
        """Of what lasts until a character's next action, the kinds that it goes on with."""
        return set()

    def _turn(self, tx: Transaction) -> Turn:
        return Turn(tx, self.label, tx.state.turn, getattr(self, "target", None))

    def _refusal(self, tx: Transaction) -> str:
        state, name = tx.state, tx.state.turn
        if self._needs_freedom and (why := state.hindrance(name)):
            return why
        if hasattr(self, "target") and (why := attacking.bad_target(state, name, self.target)):
            return why
        return consult(self.objection, self._turn(tx))

    def _perform(self, tx: Transaction) -> None:
        if not tx.state.round and not tx.agenda:
            raise RulesError("Prima serve l'ordine di azione: tira l'iniziativa (H02).")
        tx.answered(AwaitAction)
        if self.key not in actions(tx.settings):
            raise RulesError(f"Queste regole non hanno l'azione {quoted(self.key)}.")
        if not tx.state.turn:
            if self._needs_freedom:
                raise RulesError("Nessuno è in grado di agire.")
            return tx.then(EndAction())
        if refusal := self._refusal(tx):
            raise RulesError(refusal)
        if self._takes_turn:
            _spend_turn(tx, tx.state.turn, self._keeps)
        if self._is_step():
            return tx.then(Perform(self.key, getattr(self, "target", "")))
        return self._carry_out(tx)

    def _carry_out(self, tx: Transaction) -> None:
        consult(self.perform, self._turn(tx))
        if self._takes_turn and not self._reveals:
            keep_hidden(tx, tx.state.turn)


def _spend_turn(tx: Transaction, name: str, keeps: set[EffectKind]) -> None:
    if (grip := tx.state.grip(name)) and grip.kind not in keeps:
        text, held = f"{name} lascia andare {grip.other}", grip.other
        tx.announce(EventKind.GRAPPLE, "Presa", "H11", text, rulings.HELD, who=name, target=held)
    tx.end(name, *_UNTIL_NEXT_ACTION - keeps)
    tx.change(name, attack_kind="")
    tx.then(EndAction())


class Perform(core.Step):
    """Carry out the action with this key, which may stop for dice."""

    key: str
    target: str = ""

    def _perform(self, tx: Transaction) -> None:
        if action := actions(tx.settings).get(self.key):
            action(*[self.target] * len(action.__match_args__))._carry_out(tx)
            return
        text = f"queste regole non hanno {quoted(self.key)}: {tx.state.turn} sceglie di nuovo"
        tx.announce(EventKind.CORRECTION, "Azione", "H10", text, who=tx.state.turn)
        tx.agenda.clear()


BOOK: dict[str, type[Action]] = {}
"""The book's actions, in the order of the menu. `actions.py` fills it."""

Declared = TypeVar("Declared", bound=type[Action])


def in_book(action: Declared) -> Declared:
    """Make an action one of the book's."""
    BOOK[action.key] = action
    return action


def actions(settings: Settings) -> dict[str, type[Action]]:
    """The book's actions, then the edition's, by key."""
    return BOOK | {each.key: each for each in settings.actions}
