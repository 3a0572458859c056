"""What all of NOS's actions share. The book's own are in `actions.py`."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, NamedTuple

from nos_rules import core
from nos_rules.core.actions import ActionTurn, consult
from nos_rules.errors import RulesError, one_of, unknown, whole
from nos_rules.explain import Explanation, Ruling
from nos_rules.nos.actions import Choice, allowed_actions
from nos_rules.nos.combatant import Combatant, opposite
from nos_rules.nos.fight import targets, wounds
from nos_rules.nos.fight.fighter import PRONE, Fighter, PendingEffect
from nos_rules.nos.fight.plan import BOOK, Deed, Plan, automatic_plan
from nos_rules.nos.fight.state import EventKind
from nos_rules.nos.fight.transaction import Transaction
from nos_rules.nos.settings import Settings, Stance
from nos_rules.nos.spells import Effect
from nos_rules.settings import AddedCondition

ENEMIES, ALLIES = "nemici", "alleati"
MOVEMENT = "metres move_after"


class Turn(ActionTurn[Combatant]):
    """What a NOS action is handed. What it does to others lands when the instant ends (N06)."""

    RULE = "N09"
    tx: Transaction

    def __init__(self, tx: Transaction, action: "Action", fighter: Fighter, plan: Plan) -> None:
        super().__init__(tx, action.label, fighter.name, plan.target)
        self.fighter, self.plan = fighter, plan

    def report(self, what: str, *rulings: Ruling, rule: str = RULE) -> None:
        """Log what the actor does, after its name."""
        self.tx.report(EventKind.ACTION, self.who, rule, what, *rulings)

    def _conditions(self) -> dict[str, AddedCondition]:
        return {PRONE: AddedCondition(PRONE)} | super()._conditions()

    def _log(self, told: Explanation, who: str) -> None:
        self.tx.tell(EventKind.ACTION, told, who, target=self.whom or "")

    def _inflict(self, name: str, condition: AddedCondition, rounds: int) -> None:
        if condition.name == PRONE:  # it lasts until the creature stands up
            self.tx.defer(name, prone=True)
        else:
            wounds.affect(self.tx, name, PendingEffect(as_effect(condition, rounds), rounds))

    def _hurt(self, name: str, damage: int) -> None:
        wounds.inflict(self.tx, name, damage)


def as_effect(condition: AddedCondition, rounds: int) -> Effect:
    """An edition's condition, as the effect that lays it for so many rounds."""
    return Effect(
        condition.name,
        rounds=str(rounds),
        helpless=condition.helpless,
        attack=condition.to_hit,
        armor_class=condition.defense,
    )


class MenuEntry(NamedTuple):
    """A line of the table's menu: what it declares, and the fields that it asks for."""

    label: str
    key: str
    fields: str
    choice: Choice = Choice.MOVE_AND_ACT


class Action(core.Action):
    """The base of an action: derive from it, and give the class to `Settings.with_action`.

    A subclass has a `key`, a `label` and `perform`, and may have `objection` and `preferred`. It
    is declared as `Plan(key, target)`, and goes with "movimento più azione".

    Attributes:
        aimed_at: Whom it takes as its target: "nemici", "alleati", or "" for nobody.
        reach: In metres. None is the reach of a melee weapon.
    """

    aimed_at: ClassVar[str] = ENEMIES
    reach: ClassVar[int | None] = None

    _game = "nos"
    _counts_as: ClassVar[str | None] = Deed.USE  # for N08; None takes no action
    _fields: ClassVar[str] = MOVEMENT  # what the table asks for, beside a target that it needs
    _moves_last: ClassVar[bool] = False

    @classmethod
    def _check(cls) -> None:
        super()._check()
        if cls.key in BOOK:
            raise RulesError(f"L'azione «{cls.key}» esiste già: scegli un'altra chiave.")
        if cls.aimed_at not in (ENEMIES, ALLIES, ""):
            raise unknown(f"Bersaglio di «{cls.label}»", cls.aimed_at, (ENEMIES, ALLIES))
        whole(f"Portata di «{cls.label}»", cls.reach or 1, 1, 1000)

    def _check_plan(self, plan: Plan) -> None:
        """Refuse a declaration that no creature could make."""
        if self._counts_as and self._counts_as not in allowed_actions(plan.choice):
            raise RulesError(f"Chi sceglie «{plan.choice}» non può anche {self.key}.")
        if plan.stance != Stance.SIMPLE and self._counts_as != Deed.ATTACK:
            raise RulesError(f"Solo un attacco può essere {plan.stance}.")
        if plan.target is None and (plan.effect or self.aimed_at):
            raise RulesError(f"Per {self.key} serve un bersaglio.")

    def _menu(self) -> Iterator[MenuEntry]:
        yield MenuEntry(self.label, self.key, "target " * bool(self.aimed_at) + self._fields)

    def _words(self, plan: Plan) -> str:
        """A declaration, as it follows the creature's name."""
        return f"{self.label} {plan.target}" if plan.target else self.label

    def _options(self, tx: Transaction, who: Fighter, stances: Iterable[str]) -> Iterable[Plan]:
        """The declarations that are worth trying. Those that are refused are then left out."""
        if not self.aimed_at:
            return [Plan(self.key)]
        return (Plan(self.key, each.name) for each in self._candidates(tx, who))

    def _candidates(self, tx: Transaction, who: Fighter) -> list[Fighter]:
        """Those that it could be aimed at, after a move."""
        side = who.side if self.aimed_at == ALLIES else opposite(who.side)
        near, shoots = self.reach or tx.settings.melee_reach, self._long(tx.settings)
        others = (each for each in targets.catchable(tx, side, shoots) if each.name != who.name)
        return [each for each in others if not targets.metres_short(tx, who, each, near)]

    def _automatic(self, tx: Transaction, who: Fighter) -> Plan | None:
        """The automatic player's declaration, if it would take this action."""

        def wanted(target: str | None) -> bool:
            turn = Turn(tx, self, who, automatic_plan(self.key, target))
            return not consult(self.objection, turn) and consult(self.preferred, turn)

        if type(self).preferred is core.Action.preferred:
            return None
        name = "" if self.key in BOOK else self.label
        if not self.aimed_at:
            return automatic_plan(self.key, name=name) if wanted(None) else None
        if found := [each for each in self._candidates(tx, who) if wanted(each.name)]:
            return automatic_plan(self.key, targets.pick(tx, who, found).name, name=name)
        return None

    def _long(self, settings: Settings) -> bool:
        return (self.reach or 0) > settings.melee_reach

    def _shoots(self, tx: Transaction, who: Fighter, plan: Plan) -> bool:
        """Whether it still gets at one who has run off, where no metres are counted."""
        return self._long(tx.settings)

    def _target_holds(self, plan: Plan, target: Fighter) -> bool:
        """Whether its target is still one."""
        heals = plan.effect and plan.effect.healing
        return target.present if plan.on_the_fallen or heals else target.fighting

    def _goal(self, tx: Transaction, who: Fighter, plan: Plan) -> tuple[int, int] | None:
        """The place that it must get near, and how near."""
        if not (self.aimed_at and plan.target):
            return None
        return tx[plan.target].position, self.reach or tx.settings.melee_reach

    def _rounds(self, plan: Plan, settings: Settings) -> int:
        """The rounds that it takes."""
        return plan.rounds

    def _goes_on(self, old: Plan, new: Plan) -> bool:
        """Whether a new declaration of it keeps the rounds spent on the old one."""
        return False


def in_book(action: type[Action]) -> type[Action]:
    """Make an action one of the book's."""
    BOOK[action.key] = action()
    return action


def actions(settings: Settings) -> dict[str, Action]:
    """The book's actions, then the edition's, by key."""
    return BOOK | {each.key: each() for each in settings.actions}


def action_of(plan: Plan, settings: Settings) -> Action:
    """The action that a plan declares."""
    if action := BOOK.get(plan.deed):
        return action  # type: ignore[no-any-return]
    known = actions(settings)
    return known[one_of("Azione", plan.deed, known)]
