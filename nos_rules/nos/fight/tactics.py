"""How a creature plays itself. These are habits of the table, not rules."""

from dataclasses import replace

from nos_rules import dice
from nos_rules.nos.actions import Choice, movement, reach
from nos_rules.nos.combatant import opposite
from nos_rules.nos.deflection import Slot, deflectors
from nos_rules.nos.equipment import Weapon
from nos_rules.nos.fight import items
from nos_rules.nos.fight.draft import Draft
from nos_rules.nos.fight.fighter import Fighter
from nos_rules.nos.fight.plan import Deed, Plan
from nos_rules.nos.settings import Settings


def choose(draft: Draft, fighter: Fighter, attack: Plan | None = None) -> Plan:
    """Stand up or reload if need be; else go for the given target, or a random one nearby."""
    sheet = fighter.sheet
    if fighter.prone:
        return Plan(Deed.STAND_UP, automatic=True)
    if fighter.reloading(sheet.wielded) is not None:
        return Plan(Deed.RELOAD, automatic=True)
    target = attack.target if attack else _random_enemy(draft, fighter)
    if target is None:
        return Plan(Deed.NOTHING, automatic=True)
    ready = (spare.name for spare in sheet.spares if fighter.reloading(spare) is None)
    draw = None if sheet.weapon else next(ready, None)
    plan = replace(attack or Plan(target=target), draw=draw, automatic=True)
    if not draft.options.distances:
        return plan
    return closing_in(fighter, draft[target], plan, draft.settings)


def closing_in(fighter: Fighter, target: Fighter, attack: Plan, settings: Settings) -> Plan:
    """The attack if a move brings it in reach; else a charge; else a sprint towards the target."""
    gap = abs(target.position - fighter.position)
    needed = gap - reach(items.weapon_for(fighter, attack), settings)
    for choice in (Choice.MOVE_AND_ACT, Choice.CHARGE):
        if fighter.prone or needed <= movement(fighter.sheet, choice, settings):
            return replace(attack, choice=choice)
    return Plan(Deed.NOTHING, target.name, choice=Choice.SPRINT, automatic=attack.automatic)


def _random_enemy(draft: Draft, fighter: Fighter) -> str | None:
    sheet, settings = fighter.sheet, draft.settings
    span = reach(sheet.wielded, settings) + movement(sheet, Choice.MOVE_AND_ACT, settings)
    key = (fighter.side, fighter.position, span)
    if key not in draft.targets:
        enemies = draft.fighting(opposite(fighter.side))
        gaps = {each.name: abs(each.position - fighter.position) for each in enemies}
        farthest = max(span, min(gaps.values(), default=0))
        everyone = not draft.options.distances
        draft.targets[key] = [name for name, gap in gaps.items() if everyone or gap <= farthest]
    names = draft.targets[key]
    if len(names) < 2:
        return names[0] if names else None
    return names[draft.source.roll(f"d{len(names)}", f"Bersaglio di {fighter.name}").total - 1]


def sacrifice(target: Fighter, weapon: Weapon) -> Slot | None:
    """Give up a shield or a helm when the weapon's dice alone could fell the target."""
    left = target.health.hp - (target.pending.damage if target.pending else 0)
    if not 0 < left <= dice.parse(weapon.damage).maximum:
        return None
    return next((slot for slot in deflectors(target.sheet) if slot != Slot.WEAPON), None)
