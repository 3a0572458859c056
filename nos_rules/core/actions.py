"""What an action is in either game, be it the book's or an edition's."""

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from nos_rules import dice
from nos_rules.chance import chance_fault
from nos_rules.core.steps import Ask
from nos_rules.errors import RulesError, line_in, one_line, one_of, whole
from nos_rules.explain import Explanation, Term, nonzero, worded_later
from nos_rules.settings import departure

MAX_TURNS = 1000
Sheet = TypeVar("Sheet")
Result = TypeVar("Result")


class ActionTurn(Generic[Sheet]):
    """What an action is handed: the fight as it is now, its dice, and the means to change it.

    Attributes:
        settings: The rules in force.
        round: The round being fought.
        tx: The engine's transaction. The book's actions use it; a release may change it.
    """

    RULE: ClassVar[str]  # the game's rule on actions, which the log cites

    def __init__(self, tx: Any, label: str, who: str, whom: str | None) -> None:
        self.tx, self.label, self.who, self.whom = tx, label, who, whom
        self.settings, self.round = tx.settings, tx.round

    @property
    def actor(self) -> Sheet:
        """The sheet of whoever acts, with the points, gear and `conditions` of this moment."""
        sheet: Sheet = self.tx.sheet(self.who)
        return sheet

    @property
    def target(self) -> Sheet:
        """The target's sheet, likewise; the actor's own, if the action has no target."""
        sheet: Sheet = self.tx.sheet(self._name(None))
        return sheet

    @property
    def source(self) -> dice.Source:
        """The actor's dice, to pass to a rule."""
        source: dice.Source = self.tx.dice_of(self.who)
        return source

    def roll(self, expression: str, bonus: int = 0, by: Sheet | None = None) -> int:
        """The total of a roll, which goes in the log. The actor makes it, unless `by` does."""
        name = self.who if by is None else self._name(by)
        why = self.label if name == self.who else f"{self.who} {self.label}"
        title = f"Tiro di {name} ({why})"
        rolled: dice.Roll = self.tx.dice_of(name).roll(expression, title)
        bonus = whole("Bonus", bonus, -1000, 1000)
        self._log(self._roll_told(title, rolled, bonus), name)
        return rolled.total + bonus

    @worded_later
    def _roll_told(self, title: str, rolled: dice.Roll, bonus: int) -> Explanation:
        basis = departure(self.settings)
        added = nonzero(Term("bonus", bonus, self.RULE, basis))
        die = Term(rolled.label, rolled.total, self.RULE, basis)
        return Explanation(title, self.RULE, (die, *added))

    def tell(self, what: Explanation | str) -> None:
        """Log a rule's explanation, or a sentence."""
        if not isinstance(what, Explanation):
            what = Explanation("", self.RULE, verdict=one_line("Frase", what, 500))
        self._log(what, self.who)

    def inflict(self, condition: str, rounds: int = 1, on: Sheet | None = None) -> None:
        """Put the target, or else `on`, in a condition for its next `rounds` turns."""
        known = self._conditions()
        chosen = known[one_of("Condizione", condition, known)]
        self._inflict(self._name(on), chosen, whole("Durata", rounds, 1, MAX_TURNS))

    def hurt(self, damage: int, on: Sheet | None = None) -> None:
        """Deal damage to the target, or else to `on`. No armour lessens it."""
        self._hurt(self._name(on), whole("Danni", damage, 0, 999))

    def _name(self, sheet: Any) -> str:
        return str(self.whom or self.who if sheet is None else sheet.name)

    def _conditions(self) -> dict[str, Any]:
        return {each.name: each for each in self.settings.conditions}

    def _log(self, told: Explanation, who: str) -> None:
        raise NotImplementedError

    def _inflict(self, name: str, condition: Any, rounds: int) -> None:
        raise NotImplementedError

    def _hurt(self, name: str, damage: int) -> None:
        raise NotImplementedError


class Action:
    """One way to spend a turn. The table, `choices()` and the automatic player all find it here."""

    key: ClassVar[str]  # its name in a save, which stays when the label changes
    label: ClassVar[str]  # what a player reads, such as "spinge"

    _game: ClassVar[str]  # as in its game's settings

    def objection(self, turn: Any) -> str:
        """Why it cannot be taken now, as an Italian sentence; "" if it can."""
        return ""

    def preferred(self, turn: Any) -> bool:
        """Whether the automatic player would take it now, rather than attack."""
        return False

    def perform(self, turn: Any) -> None:
        """Carry it out. With real dice it runs again from its start after each roll."""
        raise NotImplementedError

    @classmethod
    def _check(cls) -> None:
        """Refuse an edition's action that lacks a part."""
        if cls.perform is Action.perform or not (hasattr(cls, "key") and hasattr(cls, "label")):
            raise RulesError(f"All'azione «{cls.__name__}» servono key, label e perform.")
        if one_line("Etichetta dell'azione", cls.label, 60) and cls.key != _as_key(cls.key):
            raise RulesError(f"La chiave di «{cls.label}» va scritta così: «{_as_key(cls.key)}».")
        for method in cls.perform, cls.objection, cls.preferred:
            if fault := chance_fault(method, 'a turn, per esempio con turn.roll("1d6")'):
                raise RulesError(f"L'azione «{cls.label}» {fault}")


def _as_key(text: str) -> str:
    return one_line("Chiave dell'azione", text, 40).lower()


def consult(method: Callable[[Any], Result], turn: ActionTurn[Any]) -> Result:
    """Call one of an action's methods. A fault in it is a refusal that names the action."""
    try:
        return method(turn)
    except (Ask, RulesError):
        raise
    except Exception as error:
        fault = f"{type(error).__name__}: {error}{line_in(method, error)}"
        raise RulesError(f"L'azione «{turn.label}» si è fermata con un errore: {fault}") from error
