"""The working copy of a fight during one step. Nothing outside this package ever sees it."""

from collections.abc import Iterator
from dataclasses import replace
from operator import is_
from typing import Any, TypeVar

from nos_rules import dice
from nos_rules.errors import RulesError
from nos_rules.explain import Explanation, Ruling
from nos_rules.nos.combatant import Side
from nos_rules.nos.fight.fighter import Fighter, Pending
from nos_rules.nos.fight.state import Fight, Job, Phase, Question, Task, Topic, absent
from nos_rules.nos.settings import Declaration

Item = TypeVar("Item")


class Ask(Exception):
    """A task cannot go on without an answer.

    It stays on the agenda and runs again from its start, so it must ask and roll before it
    changes anything.
    """

    def __init__(self, topic: Topic, text: str, who: str = "", dice: str = "") -> None:
        self.question = Question(topic, text, who, dice)


class Draft:
    """A fight that can be changed in place, and the explanations of the changes."""

    def __init__(self, fight: Fight, source: dice.Source) -> None:
        self._before, self.source = fight, source
        self.settings, self.options = fight.settings, fight.options
        self.phase, self.clock, self.hurried = fight.phase, fight.clock, fight.hurried
        self.attitudes, self.ground = fight.attitudes, fight.ground
        self.fighters = {each.name: each for each in fight.fighters}
        self.agenda = list(fight.agenda)
        self.question = fight.question
        self.told: list[Explanation] = []
        self.rounds_begun = 0
        self.waived: Job | None = None  # the table rolls for this run of tasks, real dice or not
        self.faces: list[int] = []  # of the task in hand
        self.faces_used = 0
        self.targets: dict[tuple[Side, int, int], list[str]] = {}  # good for one instant

    def frozen(self) -> Fight:
        """The fight as it now stands."""
        return Fight(
            settings=self.settings,
            options=self.options,
            fighters=_reused(self._before.fighters, tuple(self)),
            phase=self.phase,
            clock=self.clock,
            attitudes=self.attitudes,
            ground=self.ground,
            agenda=_reused(self._before.agenda, tuple(self.agenda)),
            question=self.question,
            hurried=self.hurried,
        )

    def __iter__(self) -> Iterator[Fighter]:
        return iter(list(self.fighters.values()))

    def __getitem__(self, name: str) -> Fighter:
        if name not in self.fighters:
            raise absent(name)
        return self.fighters[name]

    def change(self, name: str, **values: Any) -> Fighter:
        """Set some of a fighter's fields. One that does not change stays the same object."""
        fighter = self[name]
        if any(getattr(fighter, key) != value for key, value in values.items()):
            fighter = self.fighters[name] = replace(fighter, **values)
        return fighter

    def defer(self, name: str, **values: Any) -> None:
        """Note something for the end of this instant."""
        self.change(name, pending=replace(self[name].pending or Pending(), **values))

    def then(self, *tasks: Task) -> None:
        """Do these next, in this order."""
        self.agenda.extend(reversed(tasks))

    def say(self, title: str, rule: str, verdict: str = "", *rulings: Ruling) -> None:
        """Tell something that took no roll."""
        self.told.append(Explanation(title, rule, verdict=verdict, rulings=rulings))

    def tell(self, explanation: Explanation, *rulings: Ruling) -> None:
        """Tell a rule's result, citing any further rulings that it rests on."""
        cited = explanation.rulings + rulings
        self.told.append(replace(explanation, rulings=cited) if rulings else explanation)

    def answered(self, *topics: Topic) -> Task:
        """Take the task that asked a question on one of these topics."""
        if self.question is None or self.question.topic not in topics:
            waiting = f" Il tavolo aspetta: {self.question.text}" if self.question else ""
            raise RulesError(f"Questa risposta ora non serve.{waiting}")
        return self.agenda.pop()

    def between_rounds(self, what: str) -> None:
        """Refuse what takes minutes or days while there is a round or a roll to finish."""
        if self.phase == Phase.ROUNDS:
            raise RulesError(f"Durante i round non si può {what}.")
        if self.question:
            raise RulesError(f"Prima rispondi al tavolo: {self.question.text}")

    def fighting(self, side: Side) -> list[Fighter]:
        """Those of a side who are still in the fight."""
        return [each for each in self.fighters.values() if each.side == side and each.fighting]

    def can_act(self, fighter: Fighter) -> bool:
        """Whether a creature has a turn in this sequence."""
        return fighter.fighting and self.clock.can_act(fighter.surprised)

    def plays_itself(self, fighter: Fighter) -> bool:
        """Whether the table decides for a creature."""
        return fighter.side in self.options.automatic

    @property
    def declared_first(self) -> bool:
        """Whether everyone declares before the round."""
        return self.settings.declaration == Declaration.BEFORE_ROUND

    def dice(self, who: str, *, ask: bool = False) -> dice.Source:
        """The dice of a creature. With `ask`, the table waits even if it is to roll them itself."""
        real = ask or self[who].side in self.options.real_dice
        return _Dice(self, who, real and self.waived is None)


class _Dice:
    """Replays the faces that a task already has, then asks for more or rolls them."""

    def __init__(self, draft: Draft, who: str, real: bool) -> None:
        self._draft, self._who, self._real = draft, who, real

    def roll(self, expression: str | dice.Expression, reason: str = "") -> dice.Roll:
        draft, parsed = self._draft, dice.parse(expression)
        known = draft.faces[draft.faces_used :]
        if known or not parsed.faces:
            roll = dice.Typed(known).roll(parsed, reason)
        elif self._real:
            raise Ask(Topic.ROLL, reason, self._who, str(parsed))
        else:
            roll = draft.source.roll(parsed, reason)
            draft.faces += roll.dice
        draft.faces_used += len(roll.dice)
        return roll


def _reused(old: tuple[Item, ...], new: tuple[Item, ...]) -> tuple[Item, ...]:
    """The old tuple if it holds the same objects: a history keeps every state."""
    return old if len(old) == len(new) and all(map(is_, old, new)) else new


def listed(names: list[str], most: int = 6) -> str:
    """Names in a sentence, cut short when they are many."""
    if len(names) > most:
        return f"{', '.join(names[: most - 2])} e altri {len(names) - most + 2}"
    return " e ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
