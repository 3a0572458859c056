"""Whom a creature can get at in this round, and whom the automatic player picks."""

from dataclasses import replace

from nos_rules.nos import tactics
from nos_rules.nos.actions import Choice, movement, reach
from nos_rules.nos.combatant import Side, opposite
from nos_rules.nos.fight.fighter import Fighter
from nos_rules.nos.fight.plan import Deed, Plan
from nos_rules.nos.fight.transaction import Transaction


def has_run_off(tx: Transaction, fighter: Fighter) -> bool:
    """N08, where no metres are counted: whether only a shot still reaches one who is fleeing."""
    if not fighter.spent or tx.options.distances or not fighter.does(Deed.FLEE):
        return False
    return not (fighter.pending and fighter.pending.origin is not None)  # it runs in this instant


def catchable(tx: Transaction, side: Side, shoots: bool) -> list[Fighter]:
    """Those of a side who are fighting, less those who have outrun one that does not shoot."""
    return [f for f in tx.fighting(side) if shoots or not f.spent or not has_run_off(tx, f)]


def metres_short(
    tx: Transaction, who: Fighter, target: Fighter, near: int, choice: Choice = Choice.MOVE_AND_ACT
) -> int:
    """The metres by which a move fails to bring a creature so near its target; 0 if it does."""
    if not tx.options.distances:
        return 0
    covered = tx.settings.rule(movement)(tx.sheet(who.name), choice, tx.settings)
    return max(0, abs(target.position - who.position) - near - covered)


def nearest(tx: Transaction, who: Fighter, plan: Plan) -> list[Fighter]:
    """The enemies that a plan's weapons reach without running or, with none, the nearest."""
    enemies = tx.fighting(opposite(who.side))
    if [each for each in enemies if each.spent]:  # else nobody is running
        enemies = catchable(tx, opposite(who.side), who.shoots(plan))
    if not tx.options.distances or not enemies:
        return enemies
    near = reach(who.shortest_weapon(plan, tx.settings), tx.settings)
    at = {each.position: each for each in enemies}
    short = {position: metres_short(tx, who, each, near) for position, each in at.items()}
    least = min(short.values())
    return [each for each in enemies if short[each.position] == least]


def pick(tx: Transaction, who: Fighter, among: list[Fighter]) -> Fighter:
    """The target that a creature's tactics choose."""
    if who.tactics.targeting == tactics.Targeting.RANDOM:
        return tactics.pick(among, tx.source, f"Bersaglio di {who.name}")
    options = [(tx.sheet(each.name), each.health.hp) for each in among]
    return among[tactics.target(tx.sheet(who.name), who.tactics, options, tx.source, tx.settings)]


def closing_in(tx: Transaction, who: Fighter, attack: Plan) -> Plan:
    """The attack if a move brings it in reach; else a charge; else a sprint towards the target."""
    if not tx.options.distances or attack.target is None:
        return attack
    near = reach(who.shortest_weapon(attack, tx.settings), tx.settings)
    for choice in (Choice.MOVE_AND_ACT, Choice.CHARGE):
        if who.prone or not metres_short(tx, who, tx[attack.target], near, choice):
            return attack if choice == attack.choice else replace(attack, choice=choice)
    return Plan(Deed.NOTHING, attack.target, choice=Choice.SPRINT, automatic=attack.automatic)
