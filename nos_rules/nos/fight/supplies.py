"""Ammunition, spells and items in a fight: spending them, and the automatic player's use."""

from collections.abc import Iterable, Iterator

from nos_rules.nos import rulings, supplies, tactics
from nos_rules.nos.combatant import opposite
from nos_rules.nos.equipment import Item, Weapon
from nos_rules.nos.fight import targets
from nos_rules.nos.fight.fighter import Fighter, TurnState
from nos_rules.nos.fight.plan import Deed, Plan, automatic_plan
from nos_rules.nos.fight.state import EventKind
from nos_rules.nos.fight.transaction import Transaction
from nos_rules.nos.spells import Spell
from nos_rules.nos.supplies import Supply


def spend(tx: Transaction, name: str, supply: Supply, times: int = 1) -> str:
    """Take some uses off a count. Returns what is left, in words to end a log line with."""
    if supply.left is None:
        return ""
    tx.change(name, sheet=supplies.spend(tx[name].sheet, supply, times))
    left = max(0, supply.left - times)
    return {0: " (non ne restano)", 1: " (ne resta 1)"}.get(left, f" (ne restano {left})")


def fire(tx: Transaction, name: str, weapons: Iterable[Weapon]) -> Iterator[Weapon]:
    """Those of a round's attacks for which there is ammunition, which is spent."""
    for weapon in weapons:
        if weapon.left is None:
            yield weapon
            continue
        held = supplies.counted_supplies(tx[name].sheet)
        now = next((w for w in held if isinstance(w, Weapon) and w.name == weapon.name), weapon)
        if now.left:
            spend(tx, name, now)
            yield weapon
        if now.left == 1:
            verdict = f"usa l'ultima munizione di «{now.name}»"
            tx.report(EventKind.ACTION, name, "N09", verdict, rulings.SUPPLIES)


def plans(tx: Transaction, who: Fighter, means: Spell | Item) -> Iterator[Plan]:
    """A spell or an item on each enemy, if it is hostile; else on each friend, oneself first."""
    if (effect := means.effect) is None:
        yield plan_for(means, None)
    elif effect.hostile:
        yield from (plan_for(means, each.name) for each in tx.fighting(opposite(who.side)))
    else:
        friends = (each.name for each in tx if each.side == who.side and each.present)
        yield from (plan_for(means, name) for name in sorted(friends, key=who.name.__ne__))


def plan_for(means: Spell | Item, target: str | None, automatic: bool = False) -> Plan:
    """The declaration that uses a spell or an item."""
    make = automatic_plan if automatic else Plan
    if isinstance(means, Spell):
        return make(Deed.CAST, target, spell=means)
    return make(Deed.USE, target, name=means.name, effect=means.effect)


def automatic_use(tx: Transaction, who: Fighter) -> Plan | None:
    """The spell or the item that the automatic player uses now, if any."""
    if who.prone or not (who.sheet.spells or who.sheet.items):
        return None
    if cure := tactics.cure(who.sheet):
        friends = _open_to(tx, who, cure, (f for f in tx if f.side == who.side and not f.lost))
        place = tactics.patient([(each.health.hp, each.sheet.hp) for each in friends])
        if place is not None:
            return plan_for(cure, friends[place].name, automatic=True)
    for means in tactics.offensive(who.sheet, who.tactics):
        enemies = targets.catchable(tx, opposite(who.side), shoots=False)
        if means.effect and means.effect.helpless:
            enemies = _open_to(tx, who, means, (each for each in enemies if not each.helpless))
        if enemies := [each for each in enemies if _reaches(tx, who, means, each)]:
            return plan_for(means, targets.pick(tx, who, enemies).name, automatic=True)
    return None


def _open_to(
    tx: Transaction, who: Fighter, means: Spell | Item, among: Iterable[Fighter]
) -> list[Fighter]:
    """Those in reach on whom no comrade is about to use a spell or an item."""
    comrades = (each for each in tx.fighting(who.side) if each.name != who.name)
    busy = (f.plan for f in comrades if f.turn != TurnState.DONE or f.casting(tx.settings))
    taken = {plan.target for plan in busy if plan and plan.effect}
    return [f for f in among if f.present and f.name not in taken and _reaches(tx, who, means, f)]


def _reaches(tx: Transaction, who: Fighter, means: Spell | Item, target: Fighter) -> bool:
    reach = means.reach if isinstance(means, Spell) else None
    return not targets.metres_short(tx, who, target, reach or tx.settings.melee_reach)
