"""Real fights with no log and no history, for whoever plays thousands of them."""

from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from nos_rules import core, dice
from nos_rules.errors import RulesError
from nos_rules.nos.attack import Attack
from nos_rules.nos.combatant import Combatant, Side
from nos_rules.nos.deflection import Slot
from nos_rules.nos.fight.fighter import BOOKKEEPING, Fighter
from nos_rules.nos.fight.public import Fight
from nos_rules.nos.fight.rounds import Begin, BeginRound
from nos_rules.nos.fight.state import Phase, State, Topic
from nos_rules.nos.fight.transaction import Transaction, Value

MAX_KEPT = 100_000


class QuickFights:
    """An encounter that plays itself again and again, by the same steps as at the table.

    It is given as a fight that has not begun, with both sides `automatic` and no `real_dice`.
    """

    def __init__(self, met: Fight) -> None:
        if len(met.options.automatic) < len(Side) or met.options.real_dice:
            raise RulesError("Uno scontro va da solo se il tavolo decide e tira per tutti.")
        self._state, self._known = met.state, _Known()

    def play(self, source: dice.Source, max_rounds: int = 200) -> State:
        """The last state of one fight. With the same dice it is that of `play_fight`."""
        if len(self._known.answers) > MAX_KEPT:
            self._known = _Known()
        tx = _Unlogged(self._state, source, self._known)
        Begin()._perform(tx)
        while tx.phase == Phase.ROUNDS and tx.clock.rounds < max_rounds:
            tx.round_begun = False
            tx.then(BeginRound())
            while tx.agenda:
                tx.agenda.pop()._perform(tx)
        if tx.phase == Phase.ROUNDS:
            tx.then(BeginRound())
            tx.question = core.Question(Topic.NOTICE, "Lo scontro non è finito.")
        return tx.commit()


@dataclass
class _Known:
    """What the rules have answered so far. Keys name objects by identity, so these stay alive."""

    answers: dict[Hashable, Any] = field(default_factory=dict)
    sheets: dict[Combatant, Combatant] = field(default_factory=dict)  # one object for each value


@dataclass
class _Throw:
    """A roll that a rule asked for, and what followed each result: its answer, or another roll."""

    expression: str | dice.Expression
    following: dict[Hashable, Any] = field(default_factory=dict)


@dataclass
class _Replay:
    """Dice that repeat some rolls, and then go on with new ones."""

    source: dice.Source
    rolls: list[dice.Roll]
    given: int = 0

    def roll(self, expression: str | dice.Expression, reason: str = "") -> dice.Roll:
        if self.given == len(self.rolls):
            self.rolls.append(self.source.roll(expression, reason))
        self.given += 1
        return self.rolls[self.given - 1]


class _Unlogged(Transaction):
    """A transaction that logs nothing, and asks a rule the same thing only once."""

    ATTENDED = False

    def __init__(self, state: State, source: dice.Source, known: _Known) -> None:
        super().__init__(state, source)
        self.answers, self._sheets = known.answers, known.sheets
        self.fighters = {name: copy(each) for name, each in self.fighters.items()}

    def _ignore(self, *what: Any, **details: Any) -> None:
        pass

    emit = announce = tell = report = _ignore

    def change(self, name: str, **values: Any) -> Fighter:
        if values.keys() <= BOOKKEEPING:  # in place: with no history, nobody holds the old one
            fighter = self.fighters[name]
            fighter.__dict__.update(values)
            return fighter
        if sheet := values.get("sheet"):
            values["sheet"] = self._sheets.setdefault(sheet, sheet)
        return super().change(name, **values)

    def sacrifice(self, target: Fighter, attack: Attack, landing: int) -> Slot | None:
        key = Slot, id(attack), target.health.hp, landing
        if key not in self.answers:
            self.answers[key] = attack, super().sacrifice(target, attack, landing)
        slot: Slot | None = self.answers[key][1]
        return slot

    def rolled(self, attack: Attack, rule: Callable[..., Value], who: str, *more: Any) -> Value:
        """Follow the rolls that the rule has asked for before; run it only on a new result."""
        key, rolls = (rule, id(attack), more), []
        found = self.answers.get(key)
        while type(found) is _Throw:
            rolls.append(roll := self.source.roll(found.expression))
            found = found.following.get((roll.total, roll.dice))
        if found is None:
            found = self.settings.rule(rule)(attack, _Replay(self.source, rolls), *more)
            self.answers[id(attack)] = attack
            self._keep(key, rolls, found)
        return found

    def _keep(self, key: Hashable, rolls: list[dice.Roll], answer: object) -> None:
        place = self.answers
        for roll in rolls:
            place = place.setdefault(key, _Throw(roll.expression)).following
            key = roll.total, roll.dice
        place[key] = answer
