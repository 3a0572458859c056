"""N08 and N09: the book's actions, each declared here and nowhere else.

Their order is that of the table's menu, of `choices()` and of the automatic player's preference.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from nos_rules.errors import one_line
from nos_rules.nos import rulings, supplies, tactics
from nos_rules.nos.actions import Choice, guard, reach
from nos_rules.nos.combatant import opposite
from nos_rules.nos.equipment import Item
from nos_rules.nos.fight import items, recovery, targets
from nos_rules.nos.fight.action import ALLIES, MOVEMENT, Action, MenuEntry, Turn, in_book
from nos_rules.nos.fight.attacks import RollToHit
from nos_rules.nos.fight.fighter import Fighter
from nos_rules.nos.fight.plan import Deed, Plan, automatic_plan, done_by
from nos_rules.nos.fight.state import EventKind
from nos_rules.nos.fight.supplies import fire, plans, spend
from nos_rules.nos.fight.transaction import Transaction
from nos_rules.nos.fight.wounds import ApplyEffect
from nos_rules.nos.settings import Settings, Stance
from nos_rules.nos.spells import Spell

Goal = tuple[int, int] | None


@in_book
class Strike(Action):
    """N10: every attack of a routine; one alone, at the end of a charge."""

    key, label = Deed.ATTACK, "attacca"
    _counts_as = Deed.ATTACK

    def _menu(self) -> Iterator[MenuEntry]:
        fields = "target routine stance draw bonus metres"
        yield MenuEntry(self.label, self.key, f"{fields} move_after")
        yield MenuEntry("carica", self.key, fields, Choice.CHARGE)

    def _words(self, plan: Plan) -> str:
        stance = "" if plan.stance == Stance.SIMPLE else f" (attacco {plan.stance})"
        return f"{'carica' if plan.choice == Choice.CHARGE else self.label} {plan.target}{stance}"

    def _options(self, tx: Transaction, who: Fighter, stances: Iterable[str]) -> Iterable[Plan]:
        routines = range(len(who.striking.attack_options))
        loaded = [at for at in routines if not who.unloaded(Plan(Deed.RELOAD, routine=at))]
        return dict.fromkeys(
            targets.closing_in(tx, who, Plan(target=each.name, stance=stance, routine=routine))
            for stance in stances
            for routine in loaded
            for each in tx.fighting(opposite(who.side))
        )

    def _automatic(self, tx: Transaction, who: Fighter) -> Plan | None:
        who = items.rearm(tx, who)
        own, routine = who.tactics, tactics.routine(who.sheet, who.tactics)
        armed = automatic_plan(Deed.RELOAD, routine=routine, draw=who.spare)
        if who.prone or who.unloaded(armed) or not tactics.can_strike(who.weapons(armed)):
            return None
        if not (enemies := targets.nearest(tx, who, armed)):
            return None
        stance = own.stance if own.stance.lower() in tx.settings.stances else Stance.SIMPLE
        target = targets.pick(tx, who, enemies).name
        plan = automatic_plan(self.key, target, stance=stance, routine=routine, draw=armed.draw)
        return targets.closing_in(tx, who, plan)

    def _shoots(self, tx: Transaction, who: Fighter, plan: Plan) -> bool:
        return who.shoots(plan)

    def _goal(self, tx: Transaction, who: Fighter, plan: Plan) -> Goal:
        return _within_weapons_reach(tx, who, plan)

    def objection(self, turn: Turn) -> str:
        if not tactics.can_strike(weapons := turn.fighter.weapons(turn.plan)):
            return supplies.used_up(turn.fighter.sheet, weapons[0])
        if unloaded := turn.fighter.unloaded(turn.plan):
            return f"{turn.who} deve prima ricaricare «{unloaded[0].name}»."
        return ""

    def perform(self, turn: Turn) -> None:
        tx, who, plan = turn.tx, turn.fighter, turn.plan
        # An automatic player that has given up its weapon since it declared draws another now.
        wanted = who.spare if plan.automatic else plan.draw
        if wanted and any(spare.name == wanted for spare in who.sheet.spares):
            who = items.draw(tx, who, wanted)
        fired = list(fire(tx, who.name, who.weapons(plan)))
        weapons = fired if who.striking.routines else [None]
        tx.then(*[RollToHit(who.name, plan.target or "", weapon) for weapon in weapons])


def _within_weapons_reach(tx: Transaction, who: Fighter, plan: Plan) -> Goal:
    if plan.target is None:
        return None
    return tx[plan.target].position, reach(who.shortest_weapon(plan, tx.settings), tx.settings)


@in_book
class Reload(Action):
    """Spend an action on the weapons of a routine."""

    key, label, aimed_at = Deed.RELOAD, "ricarica", ""
    _counts_as, _fields = Deed.RELOAD, f"routine {MOVEMENT}"

    def _options(self, tx: Transaction, who: Fighter, stances: Iterable[str]) -> Iterable[Plan]:
        return (Plan(self.key, routine=at) for at in range(len(who.striking.attack_options)))

    def _automatic(self, tx: Transaction, who: Fighter) -> Plan | None:
        plan = automatic_plan(self.key, routine=tactics.routine(who.sheet, who.tactics))
        return plan if who.unloaded(plan) and not who.prone else None

    def objection(self, turn: Turn) -> str:
        unloaded = turn.fighter.unloaded(turn.plan)
        return "" if unloaded else f"{turn.who} non ha in mano un'arma da ricaricare."

    def perform(self, turn: Turn) -> None:
        for weapon in turn.fighter.unloaded(turn.plan):
            spent = (turn.fighter.reloading(weapon) or 0) + 1
            items.set_reload(turn.tx, turn.who, weapon, spent)
            progress = f" (azione {spent} di {weapon.reload})" if weapon.reload > 1 else ""
            turn.report(f"ricarica «{weapon.name}»{progress}")


@in_book
class StandUp(Action):
    """Get up, and then perhaps move."""

    key, label, aimed_at = Deed.STAND_UP, "si rialza", ""
    _counts_as, _fields, _moves_last = Deed.STAND_UP, "metres", True

    def objection(self, turn: Turn) -> str:
        return "" if turn.fighter.prone else f"{turn.who} è già in piedi."

    def preferred(self, turn: Turn) -> bool:
        return True

    def perform(self, turn: Turn) -> None:
        turn.tx.change(turn.who, prone=False)
        turn.report(self.label)


class _Named(Action):
    """An action on something that has a name. The game master judges how far it goes."""

    aimed_at = ""
    _fields = f"name target effect others {MOVEMENT}"

    def _check_plan(self, plan: Plan) -> None:
        one_line("Che cosa", plan.name)
        super()._check_plan(plan)

    def _options(self, tx: Transaction, who: Fighter, stances: Iterable[str]) -> Iterable[Plan]:
        return ()

    def _shoots(self, tx: Transaction, who: Fighter, plan: Plan) -> bool:
        return True

    def _means(self, turn: Turn) -> Spell | Item | None:
        """What it uses up, if the sheet has it."""
        return None

    def objection(self, turn: Turn) -> str:
        means = self._means(turn)
        return supplies.used_up(turn.fighter.sheet, means) if means else ""

    def perform(self, turn: Turn) -> None:
        tx, plan, means = turn.tx, turn.plan, self._means(turn)
        tx.change(turn.who, spent=plan.rounds)
        left = spend(tx, turn.who, means) if means else ""
        cited = [rulings.SPELLS_AS_DATA] * bool(plan.spell) + [rulings.SUPPLIES] * bool(left)
        turn.report(f"{done_by(turn.who, plan)}{left}", *cited)
        if effect := plan.effect or (means.effect if isinstance(means, Item) else None):
            first = plan.target or ("" if effect.hostile else turn.who)
            reached = (name for name in (first, *plan.others) if name in tx.fighters)
            tx.then(*(ApplyEffect(turn.who, name, effect) for name in reached))


def _on(plan: Plan) -> str:
    others = f" e {'altri bersagli' if plan.others[1:] else plan.others[0]}" if plan.others else ""
    return (f" su {plan.target}" if plan.target else "") + others


@in_book
class Cast(_Named):
    """N20: release a spell, once its rounds have been spent."""

    key, label = Deed.CAST, "lancia un incantesimo"
    _counts_as, _fields = Deed.CAST, f"spell new_spell target others {MOVEMENT}"

    def _words(self, plan: Plan) -> str:
        return f"lancia «{plan.name}»{_on(plan)}"

    def _options(self, tx: Transaction, who: Fighter, stances: Iterable[str]) -> Iterator[Plan]:
        return (plan for spell in who.sheet.spells for plan in plans(tx, who, spell))

    def _means(self, turn: Turn) -> Spell | Item | None:
        return supplies.named(turn.fighter.sheet, turn.plan.name, Spell)

    def _shoots(self, tx: Transaction, who: Fighter, plan: Plan) -> bool:
        return _spell_reach(plan, tx.settings) > tx.settings.melee_reach

    def _goal(self, tx: Transaction, who: Fighter, plan: Plan) -> Goal:
        return (tx[plan.target].position, _spell_reach(plan, tx.settings)) if plan.target else None

    def _goes_on(self, old: Plan, new: Plan) -> bool:
        return (old.name, old.rounds) == (new.name, new.rounds)


def _spell_reach(plan: Plan, settings: Settings) -> int:
    return (plan.spell and plan.spell.reach) or settings.melee_reach


@in_book
class Use(_Named):
    """Use an item. One that is on the sheet has its own effect, and is used up."""

    key, label = Deed.USE, "usa un oggetto"

    def _words(self, plan: Plan) -> str:
        return f"usa «{plan.name}»{_on(plan)}"

    def _options(self, tx: Transaction, who: Fighter, stances: Iterable[str]) -> Iterator[Plan]:
        return (plan for item in who.sheet.items for plan in plans(tx, who, item))

    def _means(self, turn: Turn) -> Spell | Item | None:
        return supplies.named(turn.fighter.sheet, turn.plan.name, Item)

    def _goal(self, tx: Transaction, who: Fighter, plan: Plan) -> Goal:
        walks = plan.automatic and plan.target  # else the game master judges the distance
        return (tx[plan.target or ""].position, tx.settings.melee_reach) if walks else None


@in_book
class Bandage(Action):
    """N18: one more round on a dying creature's bandages."""

    key, label, aimed_at = Deed.BANDAGE, "fascia", ALLIES
    _fields = ""

    def _options(self, tx: Transaction, who: Fighter, stances: Iterable[str]) -> Iterable[Plan]:
        friends = [each for each in tx if each.side == who.side and each.present]
        tended = {each.plan.target for each in friends if each.plan and each.does(self.key)}
        return (Plan(self.key, f.name) for f in friends if f.dying and f.name not in tended)

    def _target_holds(self, plan: Plan, target: Fighter) -> bool:
        return target.present and target.dying

    def _rounds(self, plan: Plan, settings: Settings) -> int:
        return recovery.bandage_rounds(settings)

    def _goes_on(self, old: Plan, new: Plan) -> bool:
        return old.target == new.target

    def objection(self, turn: Turn) -> str:
        return "" if turn.tx[turn.whom or ""].dying else f"{turn.whom} non è in agonia."

    def perform(self, turn: Turn) -> None:
        spent = turn.tx.change(turn.who, spent=turn.fighter.spent + 1).spent
        progress = f"round {spent} di {self._rounds(turn.plan, turn.settings)}"
        turn.report(f"{turn.plan} ({progress})", rulings.BANDAGE_ROUNDS, rule="N18")


@in_book
class Retrieve(_Named):
    """Pick an item up from the ground or, if none there has that name, out of a pouch."""

    key, label = Deed.RETRIEVE, "recupera un oggetto"
    _counts_as, _fields = Deed.RETRIEVE, f"item name {MOVEMENT}"

    def _words(self, plan: Plan) -> str:
        return f"recupera «{plan.name}»"

    def _options(self, tx: Transaction, who: Fighter, stances: Iterable[str]) -> Iterable[Plan]:
        return (Plan(self.key, name=name) for name in dict.fromkeys(i.name for i in tx.dropped))

    def _goal(self, tx: Transaction, who: Fighter, plan: Plan) -> Goal:
        item = items.lying(tx, who, plan.name)
        return (item.position, tx.settings.melee_reach) if item else None

    def perform(self, turn: Turn) -> None:
        if item := items.lying(turn.tx, turn.fighter, turn.plan.name):
            items.pick_up(turn.tx, turn.fighter, item)
        else:
            turn.report(str(turn.plan))


@in_book
class Move(Action):
    """N08: a round with no action: stay, walk, run, retreat or sprint."""

    key, label, aimed_at = Deed.NOTHING, "si sposta soltanto", ""
    _counts_as = None

    def _menu(self) -> Iterator[MenuEntry]:
        yield MenuEntry(self.label, self.key, "target metres")
        yield MenuEntry("si ritira", self.key, "metres", Choice.RETREAT)
        yield MenuEntry("scatta", self.key, "target metres", Choice.SPRINT)

    def _words(self, plan: Plan) -> str:
        verbs = {Choice.RETREAT: "arretra", Choice.SPRINT: "scatta", Choice.CHARGE: "corre"}
        verb = verbs.get(plan.choice, "si sposta" if plan.metres or plan.target else "aspetta")
        return f"{verb} verso {plan.target}" if plan.target else verb

    def _options(self, tx: Transaction, who: Fighter, stances: Iterable[str]) -> Iterable[Plan]:
        return Plan(self.key, choice=Choice.RETREAT), Plan(self.key)

    def _goal(self, tx: Transaction, who: Fighter, plan: Plan) -> Goal:
        return _within_weapons_reach(tx, who, plan)

    def perform(self, turn: Turn) -> None:
        pending = turn.fighter.pending
        if not (pending and pending.origin is not None):  # else its metres have been told
            turn.report(str(turn.plan), rule="N08")
        _hold_guard(turn)


@in_book
class Flee(Action):
    """N08: sprint away, and leave the fight when the round ends."""

    key, label, aimed_at = Deed.FLEE, "fugge", ""
    _counts_as, _fields = None, "metres"

    def perform(self, turn: Turn) -> None:
        turn.report(self.label, rule="N08")
        if not turn.tx.options.distances:  # in this same instant it can still be caught
            turn.tx.defer(turn.who, origin=turn.fighter.position)
        _hold_guard(turn)


def _hold_guard(turn: Turn) -> None:
    tx, plan = turn.tx, turn.plan
    fighter = tx.change(turn.who, spent=1)
    if tx.settings.rule(guard)(plan.choice, plan.stance, tx.settings):
        now = replace(fighter.armor_class(tx.settings), verdict="fino alla fine del round")
        tx.tell(EventKind.ACTION, now, fighter.name)


@in_book
class Other(_Named):
    """Anything that no rule covers."""

    key, label = Deed.OTHER, "fa altro"

    def _words(self, plan: Plan) -> str:
        return f"{self.label} ({plan.name})"
