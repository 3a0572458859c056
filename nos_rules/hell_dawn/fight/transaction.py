"""The work of one command on a Hell Dawn fight, and the dice that its rules are handed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from nos_rules import core, dice
from nos_rules.errors import RulesError
from nos_rules.explain import Explanation
from nos_rules.hell_dawn.characters import Character
from nos_rules.hell_dawn.chat import ChatRoll
from nos_rules.hell_dawn.fight.effects import Effect, EffectKind
from nos_rules.hell_dawn.fight.state import Ammunition, EventKind, Fighter, State
from nos_rules.hell_dawn.rolls import Call, Room
from nos_rules.hell_dawn.settings import Settings


class Command(core.Command):
    """The base of all that a Hell Dawn fight can be told."""


class BetweenActions(core.Step):
    """A step that belongs to nobody's action. If a correction drops it, it comes up again."""


class Transaction(core.Transaction[State]):
    """The changes that Hell Dawn's steps have in common."""

    COMMAND = Command
    settings: Settings

    def record(self, command: core.Roll, typed: bool = True) -> core.Rolled:
        """A roll that was typed is remembered, since the chat may show it too."""
        rolled = super().record(command)
        if typed and command.faces is not None:
            noted = ChatRoll(rolled.who, rolled.total, faces_of(rolled))
            self.remember(typed=(*self.state.chat.typed, noted))
        return rolled

    def wording(self, calls: tuple[core.Call, ...]) -> str:
        return "; ".join(f"{call.who}, {call.reason}" for call in calls)

    def __getitem__(self, name: str) -> Fighter:
        return self.state[name]

    def sheet(self, name: str) -> Character:
        """A character's sheet as a rule sees it now."""
        return self.state.sheet(name)

    def change(self, name: str, **fields: Any) -> Fighter:
        """Set some of a fighter's fields."""
        old, new = self[name], replace(self[name], **fields)
        self.update(fighters=tuple(new if each is old else each for each in self.state.fighters))
        return new

    def load(self, name: str, rounds: Ammunition) -> None:
        """Set the ammunition of one of a fighter's weapons."""
        others = (each for each in self[name].ammunition if each.weapon != rounds.weapon)
        self.change(name, ammunition=(*others, rounds))

    def dice_of(self, who: str) -> "_Room":
        """Dice for a rule. Those that name no roller are this character's."""
        return _Room(self, who)

    def tell(
        self, kind: EventKind, told: Sequence[Explanation], who: str, target: str = ""
    ) -> None:
        """Record the rolls of one contest."""
        for each in told:
            self.emit(kind, each, who, target)

    def idle(self) -> None:
        """Make way for a correction, unless dice have begun to come in for something."""
        for step in self.agenda:
            if not isinstance(step, BetweenActions) or step.rolls:
                raise RulesError("C'è un'azione che aspetta i dadi: prima concludila o saltala.")
        self.agenda.clear()

    def update(self, **fields: Any) -> None:
        """Change the state."""
        self.state = replace(self.state, **fields)

    def remember(self, **fields: Any) -> None:
        """Change what is known of the chat."""
        self.update(chat=replace(self.state.chat, **fields))

    def lay(self, new: Effect) -> None:
        """Begin an effect, in the place of an older one of its kind and names."""
        old = self.state.effect(new.kind, new.owner, new.other)
        if old != new:
            self.update(effects=(*(each for each in self.state.effects if each is not old), new))

    def end(self, owner: str, *kinds: EffectKind, other: str | None = None) -> None:
        """End a character's effects of these kinds; with `other`, only those that concern it."""
        self.end_all(lambda e: e.owner == owner and e.kind in kinds and other in (None, e.other))

    def end_all(self, ends: Callable[[Effect], bool]) -> None:
        """End every effect that fits."""
        if any(map(ends, self.state.effects)):
            self.update(effects=tuple(each for each in self.state.effects if not ends(each)))


def faces_of(call: core.Call | core.Rolled) -> int:
    """The faces of a call for one plain die, as the chat rolls them; else 0."""
    faces = call.dice.removeprefix("1d")
    return int(faces) if faces.isdecimal() else 0


@dataclass(frozen=True)
class _Room(Room):
    tx: Transaction
    who: str

    def results(self, calls: Sequence[Call]) -> list[int]:
        due = [core.Call(call.who, f"1d{call.faces}", call.purpose) for call in calls]
        return self.tx.roll_together(*due)

    def roll(self, expression: str | dice.Expression, reason: str = "") -> dice.Roll:
        """A replaced rule's roll. The chat rolls one die at a time, so they are asked for so."""
        parsed = dice.parse(expression)
        purpose, _, who = reason.partition(": ")
        if who not in (each.name for each in self.tx.state.fighters):
            purpose, who = reason or "regola della casa", self.who
        if "!" in str(parsed):  # an exploding die cannot say beforehand how many it needs
            return self.tx.roll(core.Call(who, str(parsed), purpose))
        return parsed.rolled(self.results([Call(who, faces, purpose) for faces in parsed.faces]))
