"""N09 in a fight: what takes no action. Each is declared here and nowhere else."""

from typing import ClassVar

from nos_rules.errors import RulesError, member, one_line
from nos_rules.nos import rulings
from nos_rules.nos.actions import FreeAction
from nos_rules.nos.deflection import deflectors, without
from nos_rules.nos.equipment import Weapon
from nos_rules.nos.fight import items, wounds
from nos_rules.nos.fight.fighter import Fighter
from nos_rules.nos.fight.state import EventKind, Phase, State
from nos_rules.nos.fight.transaction import Command, Transaction


class _FreeAction:
    key: ClassVar[FreeAction]
    label: ClassVar[str]
    fields: ClassVar[str] = ""  # what the table asks for

    def offered(self, state: State, who: Fighter) -> list[str]:
        """The names of the items that it could be taken on."""
        return []

    def perform(self, tx: Transaction, who: Fighter, item: str | Weapon) -> None:
        raise NotImplementedError


class _Draw(_FreeAction):
    key, label, fields = FreeAction.DRAW, "estrae un'arma", "item"

    def offered(self, state: State, who: Fighter) -> list[str]:
        return list(dict.fromkeys(each.name for each in who.sheet.spares))

    def perform(self, tx: Transaction, who: Fighter, item: str | Weapon) -> None:
        if not who.sheet.spares:
            raise RulesError(f"{who.name} non ha armi di riserva.")
        items.draw(tx, who, _name(item))


class _Drop(_FreeAction):
    key, label, fields = FreeAction.DROP, "lascia cadere", "item name"

    def offered(self, state: State, who: Fighter) -> list[str]:
        return [each.name for each in who.deflectors.values()]

    def perform(self, tx: Transaction, who: Fighter, item: str | Weapon) -> None:
        for slot, held in deflectors(who.sheet).items():
            if held.name == _name(item):
                tx.change(who.name, sheet=without(who.sheet, slot))
                items.leave(tx, slot, held, who.position)
                break
        tx.report(EventKind.ACTION, who.name, "N09", f"lascia cadere «{_name(item)}»")


class _Take(_FreeAction):
    key, label, fields = FreeAction.TAKE_AT_HAND, "prende un oggetto", "item name improvised"

    def offered(self, state: State, who: Fighter) -> list[str]:
        return [each.name for each in state.dropped]

    def perform(self, tx: Transaction, who: Fighter, item: str | Weapon) -> None:
        if isinstance(item, Weapon):
            items.wield(tx, who, item)
            verdict = f"impugna «{item.name}»"
            tx.report(EventKind.ACTION, who.name, "N09", verdict, rulings.DRAWN_THIS_ROUND)
        elif tx.phase != Phase.ROUNDS and items.lying(tx, who, item):
            items.PickUp(who.name, item)._perform(tx)
        else:
            tx.report(EventKind.ACTION, who.name, "N09", f"prende «{_name(item)}»")


class _DropProne(_FreeAction):
    key, label = FreeAction.DROP_PRONE, "si butta a terra"

    def perform(self, tx: Transaction, who: Fighter, item: str | Weapon) -> None:
        tx.change(who.name, prone=True)
        tx.report(EventKind.ACTION, who.name, "N09", self.label, *wounds.prone_rulings(tx))


def _name(item: str | Weapon) -> str:
    return item.name if isinstance(item, Weapon) else one_line("Che cosa", item)


FREE: dict[str, _FreeAction] = {each.key: each() for each in _FreeAction.__subclasses__()}


class Free(Command):
    """N09: a free action. An item taken at hand may be a new weapon, such as an improvised one."""

    who: str
    action: FreeAction
    item: str | Weapon = ""

    def _perform(self, tx: Transaction) -> None:
        fighter, action = tx[self.who], FREE[member("Azione libera", FreeAction, self.action)]
        if not (tx.can_act(fighter) or (tx.phase == Phase.OVER and fighter.conscious)):
            raise RulesError(f"{fighter.name} ora non può agire.")
        action.perform(tx, fighter, self.item)
