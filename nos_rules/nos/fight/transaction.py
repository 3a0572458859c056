"""The working copy of a fight during one command. Nothing outside this package ever sees it."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from nos_rules import core, dice
from nos_rules.errors import RulesError
from nos_rules.explain import Explanation, Ruling
from nos_rules.nos import tactics
from nos_rules.nos.attack import Attack
from nos_rules.nos.combatant import Combatant, Side
from nos_rules.nos.deflection import Slot
from nos_rules.nos.fight.fighter import BOOKKEEPING, Fighter, Pending
from nos_rules.nos.fight.state import EventKind, Phase, State, absent
from nos_rules.nos.settings import Settings

SIDES = tuple(Side)
Value = TypeVar("Value")


class Command(core.Command):
    """The base of all that a NOS fight can be told."""


class OpensRound(core.Step):
    """While a step of this kind is on the agenda, the last round is over and the next is due."""


class TakesStock(core.Step):
    """A step that follows what has just happened, in a round or `between_rounds`."""

    between_rounds: bool = False


class Transaction(core.Transaction[State]):
    """A fight that can be changed in place."""

    COMMAND = Command
    ATTENDED = True  # else nobody reads the log, and no turn is paused at
    settings: Settings

    def __init__(self, state: State, source: dice.Source) -> None:
        super().__init__(state, source)
        self.options, self.phase, self.clock = state.options, state.phase, state.clock
        self.attitudes, self.dropped, self.holding = state.attitudes, state.dropped, state.holding
        self.fighters, self.skip_pauses = dict(state.by_name), state.skip_pauses
        self.talked, self.days_rested = state.talked, state.days_rested
        self.rolled_for = state.rolled_for
        self.round_begun, self._round = False, state.round - self.round_is_due
        self.answers: dict[Hashable, Any] = {}  # of `seen` and `worked_out`
        self.unreviewed = set(SIDES)  # those whose morale has something new to look into

    def commit(self) -> State:
        # Each of the state's fields is an attribute here.
        kept = {name: getattr(self, name) for name in State.__dataclass_fields__}
        kept |= {"fighters": tuple(self.fighters.values()), "agenda": tuple(self.agenda)}
        return State(**kept)

    @property
    def round(self) -> int:
        return self._round

    @property
    def round_is_due(self) -> bool:
        """Whether the fight stands between two rounds."""
        after = (step.between_rounds for step in self.agenda if isinstance(step, TakesStock))
        return self.queued(OpensRound) or any(after)

    def begin_round(self, number: int, kind: EventKind, title: str, what: str = "") -> None:
        """Log the event from which the others belong to this round."""
        self._round, self.unreviewed = number, set(SIDES)  # a replaced rule may read the round
        self.announce(kind, title, "N05", what)

    def __iter__(self) -> Iterator[Fighter]:
        return iter(list(self.fighters.values()))

    def __getitem__(self, name: str) -> Fighter:
        try:
            return self.fighters[name]
        except (KeyError, TypeError):
            raise absent(name) from None

    def sheet(self, name: str) -> Combatant:
        """A creature's sheet as a rule sees it now. The wounds of this instant have not landed."""
        fighter = self[name]
        return self.seen(fighter, fighter.sheet)

    def seen(self, fighter: Fighter, sheet: Combatant) -> Combatant:
        """One of a creature's sheets, with its PF and conditions of now."""
        key = id(sheet), fighter.health.hp, fighter.effects, fighter.prone, self._round
        if (kept := self.answers.get(key)) is None:
            made = sheet.in_fight(fighter.health.hp, fighter.conditions, self._round)
            kept = self.answers[key] = made, sheet
        now: Combatant = kept[0]
        return now

    def change(self, name: str, **values: Any) -> Fighter:
        """Set some of a fighter's fields."""
        fighter = self.fighters[name] = self[name].changed(values)
        if not values.keys() <= BOOKKEEPING:
            self.unreviewed.add(fighter.side)
        return fighter

    def defer(self, name: str, **values: Any) -> None:
        """Note something for the end of this instant."""
        pending = self[name].pending
        self.change(name, pending=replace(pending, **values) if pending else Pending(**values))

    def tell(
        self, kind: EventKind, told: Explanation, who: str, *rulings: Ruling, target: str = ""
    ) -> None:
        """Log a rule's result, citing any further rulings that it rests on."""
        cited = replace(told, rulings=told.rulings + rulings) if rulings else told
        self.emit(kind, cited, who, target, told.total if told.terms else None)

    def report(
        self,
        kind: EventKind,
        who: str,
        rule: str,
        what: str,
        *rulings: Ruling,
        value: int | None = None,
    ) -> None:
        """Log what a creature does or undergoes, with no roll."""
        self.announce(kind, who, rule, what, *rulings, who=who, value=value)

    def dice_of(self, who: str, wait: bool = False) -> dice.Source:
        """A creature's dice: asked for if they are real, or with `wait`; else rolled."""
        if not (wait or self.options.real_dice or self._unused):
            return self.source  # this step cannot stop for dice, and so has none to keep
        return _Dice(self, who, wait or self[who].side in self.options.real_dice)

    def worked_out(self, key: Hashable, make: Callable[[], Value], *shown: Fighter) -> Value:
        """What the rules make of what `key` names and of the fighters `shown`, made only once."""
        key = key, self._round if self.settings.replaced else 0, *map(self._as_shown, shown)
        if (kept := self.answers.get(key)) is None:
            # The sheets are kept too, so that their ids are not used again.
            kept = self.answers[key] = make(), [each.sheet for each in shown]
        answer: Value = kept[0]
        return answer

    def _as_shown(self, who: Fighter) -> Hashable:
        """Only a replaced rule reads the PF, or the round, from a sheet."""
        return id(who.sheet), who.effects, who.prone, self.settings.replaced and who.health.hp

    def rolled(self, attack: Attack, rule: Callable[..., Value], who: str, *more: Any) -> Value:
        """One of an attack's rolls, by the rule in force and with a creature's dice."""
        unasked = self[who].side in self.rolled_for
        source = _Dice(self, who, ask=False) if unasked else self.dice_of(who)
        return self.settings.rule(rule)(attack, source, *more)

    def sacrifice(self, target: Fighter, attack: Attack, landing: int) -> Slot | None:
        """What the automatic player gives up for a hit, with so much damage already on its way."""
        return tactics.sacrifice(target.tactics, attack, target.health, landing)

    def outside_rounds(self, what: str) -> None:
        """Refuse what takes minutes or days while there is a round or a roll to finish."""
        if self.phase == Phase.ROUNDS:
            raise RulesError(f"Durante i round non si può {what}.")
        if self.question:
            raise RulesError(f"Prima rispondi a questo: {self.question}")

    def fighting(self, side: Side) -> list[Fighter]:
        """Those of a side who are still in the fight."""
        return [each for each in self.fighters.values() if each.side == side and each.fighting]

    def can_act(self, fighter: Fighter) -> bool:
        """Whether a creature has a turn in this sequence."""
        return fighter.can_act(self.clock)

    def plays_itself(self, fighter: Fighter) -> bool:
        """Whether the automatic player decides for a creature."""
        return fighter.side in self.options.automatic and not self.options.tracking


@dataclass(frozen=True)
class _Dice:
    tx: Transaction
    who: str
    ask: bool

    def roll(self, expression: str | dice.Expression, reason: str = "") -> dice.Roll:
        return self.tx.roll(core.Call(self.who, str(expression), reason), self.ask)
