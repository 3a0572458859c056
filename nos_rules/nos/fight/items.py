"""N09 in a fight: drawing, dropping, picking up and reloading."""

from dataclasses import replace

from nos_rules.errors import RulesError, quoted
from nos_rules.nos import rulings
from nos_rules.nos.combatant import FIELDS, MAX_SPARES
from nos_rules.nos.deflection import Slot, deflectors
from nos_rules.nos.equipment import Gear, Weapon
from nos_rules.nos.fight.fighter import Fighter, Reloading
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
    wield(tx, tx[fighter.name], weapon)
    return tx[fighter.name]


def rearm(tx: Transaction, fighter: Fighter) -> Fighter:
    """The automatic player puts away a weapon with no ammunition, for a spare or its hands."""
    if not (empty := fighter.sheet.weapon) or empty.left != 0:
        return fighter
    if spare := next((each for each in fighter.sheet.spares if each.left != 0), None):
        return draw(tx, fighter, spare.name)
    tx.report(EventKind.ACTION, fighter.name, "N09", f"ripone «{empty.name}»", rulings.SUPPLIES)
    wield(tx, fighter, None)
    return tx[fighter.name]


def wield(tx: Transaction, fighter: Fighter, weapon: Weapon | None) -> None:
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


def pick_up(tx: Transaction, fighter: Fighter, item: Dropped) -> None:
    """Take an item from the ground, and wield or wear it."""
    sheet = fighter.sheet
    if item.slot != Slot.WEAPON and item.slot in deflectors(sheet):
        why = "perché ha già un oggetto dello stesso tipo"
        tx.report(EventKind.ACTION, fighter.name, "N09", f"lascia a terra «{item.name}», {why}")
        return
    tx.dropped = tuple(each for each in tx.dropped if each is not item)
    tx.report(EventKind.ACTION, fighter.name, "N09", f"raccoglie «{item.name}»")
    if item.weapon:
        wield(tx, fighter, item.weapon)
    elif gear := item.gear:
        armor_class = min(sheet.armor_class + gear.armor_class, FIELDS["armor_class"].high)
        shield, helm = (gear, sheet.helm) if item.slot == Slot.SHIELD else (sheet.shield, gear)
        worn = replace(sheet, shield=shield, helm=helm, armor_class=armor_class, _worn=None)
        tx.change(fighter.name, sheet=worn)


def set_reload(tx: Transaction, name: str, weapon: Weapon, spent: int) -> None:
    """Note the actions spent on a weapon since it fired."""
    others = tuple(each for each in tx[name].reloads if each.weapon != weapon.name)
    tx.change(name, reloads=(*others, Reloading(weapon.name, spent)))


class PickUp(Command):
    """Outside the rounds, take an item from the ground."""

    who: str
    item: str

    def _perform(self, tx: Transaction) -> None:
        tx.outside_rounds("raccogliere un oggetto senza spendere l'azione")
        fighter = tx[self.who]
        if not fighter.conscious:
            raise RulesError(f"{fighter.name} ora non può agire.")
        if not (item := lying(tx, fighter, self.item)):
            raise RulesError(f"A terra non c'è {quoted(self.item)}.")
        pick_up(tx, fighter, item)
