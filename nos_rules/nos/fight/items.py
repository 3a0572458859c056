"""N09 in a fight: drawing, dropping, picking up and reloading."""

from dataclasses import replace

from nos_rules.errors import RulesError, member, one_line, quoted
from nos_rules.nos import rulings
from nos_rules.nos.actions import FreeAction
from nos_rules.nos.combatant import FIELDS, MAX_SPARES
from nos_rules.nos.deflection import Slot, deflectors, without
from nos_rules.nos.equipment import Gear, Weapon
from nos_rules.nos.fight.fighter import Fighter, Reloading
from nos_rules.nos.fight.plan import Deed, Plan
from nos_rules.nos.fight.state import Dropped, EventKind, Phase
from nos_rules.nos.fight.transaction import Command, Transaction


def _spare(fighter: Fighter, name: str) -> Weapon:
    for spare in fighter.sheet.spares:
        if spare.name == name:
            return spare
    raise RulesError(f"{fighter.name} non ha quest'arma di riserva: {quoted(name)}.")


def draw(tx: Transaction, fighter: Fighter, name: str) -> Fighter:
    """Take a spare weapon in hand, and put away the one that was there."""
    weapon, spares = _spare(fighter, name), list(fighter.sheet.spares)
    spares.remove(weapon)
    tx.change(fighter.name, sheet=replace(fighter.sheet, spares=tuple(spares)))
    tx.report(
        EventKind.ACTION, fighter.name, "N09", f"estrae «{weapon.name}»", rulings.DRAWN_THIS_ROUND
    )
    _wield(tx, tx[fighter.name], weapon)
    return tx[fighter.name]


def _wield(tx: Transaction, fighter: Fighter, weapon: Weapon) -> None:
    sheet, spares = fighter.sheet, fighter.sheet.spares
    if sheet.weapon and len(spares) < MAX_SPARES:
        spares += (sheet.weapon,)
    elif sheet.weapon:
        leave(tx, Slot.WEAPON, sheet.weapon, fighter.position)
    armed = replace(sheet, weapon=weapon, spares=spares)
    tx.change(fighter.name, sheet=armed, drew=tx.phase == Phase.ROUNDS)


def leave(tx: Transaction, slot: Slot, item: Weapon | Gear, position: int) -> None:
    """Put an item on the ground."""
    if isinstance(item, Weapon):
        tx.dropped += (Dropped(slot, position, weapon=item),)
    else:
        tx.dropped += (Dropped(slot, position, gear=item),)


def lying(tx: Transaction, fighter: Fighter, name: str) -> Dropped | None:
    """The nearest item of that name on the ground."""
    found = (item for item in tx.dropped if item.name == name)
    return min(found, key=lambda item: abs(item.position - fighter.position), default=None)


def retrieve(tx: Transaction, fighter: Fighter, plan: Plan) -> None:
    """Pick an item up from the ground or, if none there has that name, out of a pouch."""
    item = lying(tx, fighter, plan.name)
    if item is None:
        tx.report(EventKind.ACTION, fighter.name, "N09", str(plan))
        return
    sheet = fighter.sheet
    if item.slot != Slot.WEAPON and item.slot in deflectors(sheet):
        why = "perché ha già un oggetto dello stesso tipo"
        tx.report(EventKind.ACTION, fighter.name, "N09", f"lascia a terra «{item.name}», {why}")
        return
    tx.dropped = tuple(each for each in tx.dropped if each is not item)
    tx.report(EventKind.ACTION, fighter.name, "N09", f"raccoglie «{item.name}»")
    if item.weapon:
        _wield(tx, fighter, item.weapon)
    elif gear := item.gear:
        armor_class = min(sheet.armor_class + gear.armor_class, FIELDS["armor_class"].high)
        shield, helm = (gear, sheet.helm) if item.slot == Slot.SHIELD else (sheet.shield, gear)
        worn = replace(sheet, shield=shield, helm=helm, armor_class=armor_class, _worn=None)
        tx.change(fighter.name, sheet=worn)


def set_reload(tx: Transaction, name: str, weapon: Weapon, spent: int) -> None:
    """Note the actions spent on a weapon since it fired."""
    others = tuple(each for each in tx[name].reloads if each.weapon != weapon.name)
    tx.change(name, reloads=(*others, Reloading(weapon.name, spent)))


def reload(tx: Transaction, fighter: Fighter, plan: Plan) -> None:
    """Spend an action on the weapons of a routine."""
    if not (unloaded := fighter.unloaded(plan)):
        tx.report(
            EventKind.ACTION, fighter.name, "N09", "perde l'azione, perché l'arma è già carica"
        )
    for weapon in unloaded:
        spent = (fighter.reloading(weapon) or 0) + 1
        set_reload(tx, fighter.name, weapon, spent)
        progress = f" (azione {spent} di {weapon.reload})" if weapon.reload > 1 else ""
        tx.report(EventKind.ACTION, fighter.name, "N09", f"ricarica «{weapon.name}»{progress}")


class PickUp(Command):
    """Outside the rounds, take an item from the ground."""

    who: str
    item: str

    def _perform(self, tx: Transaction) -> None:
        tx.outside_rounds("raccogliere un oggetto senza spendere l'azione")
        fighter = tx[self.who]
        if not fighter.conscious:
            raise RulesError(f"{fighter.name} ora non può agire.")
        if not lying(tx, fighter, self.item):
            raise RulesError(f"A terra non c'è {quoted(self.item)}.")
        retrieve(tx, fighter, Plan(Deed.RETRIEVE, name=self.item))


class Free(Command):
    """N09: a free action. An item taken at hand may be a new weapon, such as an improvised one."""

    who: str
    action: FreeAction
    item: str | Weapon = ""

    def _perform(self, tx: Transaction) -> None:
        fighter, item = tx[self.who], self.item
        action = member("Azione libera", FreeAction, self.action)
        if not (tx.can_act(fighter) or (tx.phase == Phase.OVER and fighter.conscious)):
            raise RulesError(f"{fighter.name} ora non può agire.")
        name = item.name if isinstance(item, Weapon) else item
        if action == FreeAction.DROP_PRONE:
            tx.change(fighter.name, prone=True)
            tx.report(EventKind.ACTION, fighter.name, "N09", "si butta a terra", rulings.PRONE)
        elif action == FreeAction.DRAW:
            draw(tx, fighter, name)
        elif action == FreeAction.DROP:
            _drop(tx, fighter, name)
        elif isinstance(item, Weapon):
            _wield(tx, fighter, item)
            tx.report(
                EventKind.ACTION, self.who, "N09", f"impugna «{name}»", rulings.DRAWN_THIS_ROUND
            )
        elif tx.phase != Phase.ROUNDS and lying(tx, fighter, name):
            PickUp(fighter.name, name)._perform(tx)
        else:
            tx.report(
                EventKind.ACTION, fighter.name, "N09", f"prende «{one_line('Che cosa', name)}»"
            )


def _drop(tx: Transaction, fighter: Fighter, name: str) -> None:
    for slot, item in deflectors(fighter.sheet).items():
        if item.name == name:
            tx.change(fighter.name, sheet=without(fighter.sheet, slot))
            leave(tx, slot, item, fighter.position)
            break
    tx.report(
        EventKind.ACTION, fighter.name, "N09", f"lascia cadere «{one_line('Che cosa', name)}»"
    )
