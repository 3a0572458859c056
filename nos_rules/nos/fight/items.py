"""N09 at the table: drawing, dropping, picking up and reloading."""

from dataclasses import replace

from nos_rules.errors import RulesError, member, one_line, quoted
from nos_rules.nos import rulings
from nos_rules.nos.actions import FreeAction
from nos_rules.nos.combatant import MAX_SPARES, NUMBERS, Combatant
from nos_rules.nos.deflection import Slot, deflectors, without
from nos_rules.nos.equipment import Gear, Weapon
from nos_rules.nos.fight import commands
from nos_rules.nos.fight.draft import Draft
from nos_rules.nos.fight.fighter import Fighter, Reload
from nos_rules.nos.fight.plan import Deed, Plan
from nos_rules.nos.fight.state import Dropped, Phase


def _spare(fighter: Fighter, name: str) -> Weapon:
    for spare in fighter.sheet.spares:
        if spare.name == name:
            return spare
    raise RulesError(f"{fighter.name} non ha quest'arma di riserva: {quoted(name)}.")


def weapon_for(fighter: Fighter, plan: Plan) -> Weapon:
    """The weapon with which a plan would strike."""
    spares = (spare for spare in fighter.sheet.spares if spare.name == plan.draw)
    return next(spares, None) or striking(fighter).wielded


def striking(fighter: Fighter) -> Combatant:
    """The sheet for its own blow: a weapon given up in this same instant still strikes."""
    given_up = fighter.pending.weapon if fighter.pending else None
    if given_up and fighter.sheet.weapon is None:
        return replace(fighter.sheet, weapon=given_up)
    return fighter.sheet


def draw(draft: Draft, fighter: Fighter, name: str) -> Fighter:
    """Take a spare weapon in hand, and put away the one that was there."""
    weapon, spares = _spare(fighter, name), list(fighter.sheet.spares)
    spares.remove(weapon)
    draft.change(fighter.name, sheet=replace(fighter.sheet, spares=tuple(spares)))
    draft.say(fighter.name, "N09", f"estrae «{weapon.name}»", rulings.DRAWN_THIS_ROUND)
    _wield(draft, draft[fighter.name], weapon)
    return draft.change(fighter.name, drew=draft.phase == Phase.ROUNDS)


def _wield(draft: Draft, fighter: Fighter, weapon: Weapon) -> None:
    sheet, spares = fighter.sheet, fighter.sheet.spares
    if sheet.weapon and len(spares) < MAX_SPARES:
        spares += (sheet.weapon,)
    elif sheet.weapon:
        leave(draft, Slot.WEAPON, sheet.weapon, fighter.position)
    draft.change(fighter.name, sheet=replace(sheet, weapon=weapon, spares=spares))


def leave(draft: Draft, slot: Slot, item: Weapon | Gear, position: int) -> None:
    """Put an item on the ground."""
    if isinstance(item, Weapon):
        draft.ground += (Dropped(slot, position, weapon=item),)
    else:
        draft.ground += (Dropped(slot, position, gear=item),)


def lying(draft: Draft, fighter: Fighter, name: str) -> Dropped | None:
    """The nearest item of that name on the ground."""
    found = (item for item in draft.ground if item.name == name)
    return min(found, key=lambda item: abs(item.position - fighter.position), default=None)


def retrieve(draft: Draft, fighter: Fighter, plan: Plan) -> None:
    """Pick an item up from the ground or, if none there has that name, out of a pouch."""
    item = lying(draft, fighter, plan.name)
    if item is None:
        draft.say(fighter.name, "N09", str(plan))
        return
    sheet = fighter.sheet
    if item.slot != Slot.WEAPON and item.slot in deflectors(sheet):
        draft.say(fighter.name, "N09", f"lascia a terra «{item.name}»: ne ha già uno")
        return
    draft.ground = tuple(each for each in draft.ground if each is not item)
    draft.say(fighter.name, "N09", f"raccoglie «{item.name}»")
    if item.weapon:
        _wield(draft, fighter, item.weapon)
    elif gear := item.gear:
        armor_class = min(sheet.armor_class + gear.armor_class, NUMBERS["armor_class"][2])
        worn = (
            replace(sheet, shield=gear) if item.slot == Slot.SHIELD else replace(sheet, helm=gear)
        )
        draft.change(fighter.name, sheet=replace(worn, armor_class=armor_class))


def set_reload(draft: Draft, fighter: Fighter, weapon: Weapon, spent: int) -> None:
    """Note the actions spent on a weapon since it fired."""
    others = tuple(each for each in fighter.reloads if each.weapon != weapon.name)
    draft.change(fighter.name, reloads=(*others, Reload(weapon.name, spent)))


def reload(draft: Draft, fighter: Fighter, plan: Plan) -> None:
    """Spend an action on the weapon in hand."""
    weapon = fighter.sheet.wielded
    if (spent := fighter.reloading(weapon)) is None:
        draft.say(fighter.name, "N09", "perde l'azione: non ha nulla da ricaricare")
        return
    set_reload(draft, fighter, weapon, spent + 1)
    progress = f": azione {spent + 1} di {weapon.reload}" if weapon.reload > 1 else ""
    draft.say(fighter.name, "N09", f"ricarica «{weapon.name}»{progress}")


def free_action(draft: Draft, command: commands.Free) -> None:
    """Do at once something that takes no action."""
    fighter, item = draft[command.who], command.item
    action = member("Azione gratuita", FreeAction, command.action)
    if not (draft.can_act(fighter) or (draft.phase == Phase.OVER and fighter.conscious)):
        raise RulesError(f"{fighter.name} ora non può agire.")
    name = item.name if isinstance(item, Weapon) else item
    if action == FreeAction.DROP_PRONE:
        draft.change(fighter.name, prone=True)
        draft.say(fighter.name, "N09", "si butta a terra", rulings.PRONE)
    elif action == FreeAction.DRAW:
        draw(draft, fighter, name)
    elif action == FreeAction.DROP:
        _drop(draft, fighter, name)
    elif isinstance(item, Weapon):
        _wield(draft, fighter, item)
        draft.say(fighter.name, "N09", f"impugna «{name}»")
    elif draft.phase != Phase.ROUNDS and lying(draft, fighter, name):
        retrieve(draft, fighter, Plan(Deed.RETRIEVE, name=name))  # there is no hurry now
    else:
        draft.say(fighter.name, "N09", f"prende «{one_line('Che cosa', name)}»")


def _drop(draft: Draft, fighter: Fighter, name: str) -> None:
    for slot, item in deflectors(fighter.sheet).items():
        if item.name == name:
            draft.change(fighter.name, sheet=without(fighter.sheet, slot))
            leave(draft, slot, item, fighter.position)
            break
    draft.say(fighter.name, "N09", f"lascia cadere «{one_line('Che cosa', name)}»")
