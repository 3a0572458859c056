"""N10 to N16 in a fight: an attack, from the d20 through deflection to the damage."""

from dataclasses import replace

from nos_rules.core import Ask
from nos_rules.errors import RulesError, member, yes_or_no
from nos_rules.explain import Explanation, Ruling, Term, nonzero, total_of
from nos_rules.moment import as_before
from nos_rules.nos import durations, rulings
from nos_rules.nos.actions import Choice
from nos_rules.nos.attack import Attack, Stance, granted, roll_damage, roll_to_hit
from nos_rules.nos.combatant import Moment, Side
from nos_rules.nos.deflection import Slot, deflect, deflectors, usually_deflects
from nos_rules.nos.equipment import Weapon
from nos_rules.nos.fight import items, wounds
from nos_rules.nos.fight.fighter import Fighter, TurnState
from nos_rules.nos.fight.plan import MAX_METRES
from nos_rules.nos.fight.state import EventKind, Phase, TargetedStep, Topic
from nos_rules.nos.fight.transaction import Command, Transaction
from nos_rules.nos.fight.wounds import ApplyEffect


class RollToHit(TargetedStep):
    """Roll to hit, with one weapon of a routine or, with None, the one in hand."""

    weapon: Weapon | None = None

    def _perform(self, tx: Transaction) -> None:
        if not (attack := _attack(tx, self)):
            return
        rolled = tx.rolled(attack, roll_to_hit, self.who)
        if tx.ATTENDED:
            cited = _rests_on(tx, attack, tx[self.who], tx[self.target])
            kind = EventKind.HIT if rolled.hit else EventKind.MISS
            told = _with_effects_named(rolled.explanation, attack, tx[self.who])
            tx.tell(kind, told, self.who, *cited, target=self.target)
        _struck(tx, self, attack, rolled.hit, rolled.maximum)


def _struck(tx: Transaction, step: RollToHit, attack: Attack, hit: bool, maximum: bool) -> None:
    if attack.wielded.reload:
        items.set_reload(tx, step.who, attack.wielded, 0)
    if hit:
        tx.then(OfferDeflection(step.who, step.target, step.weapon, maximum))


class CallHit(Command):
    """N10: say whether the attack that is due hits, without giving its roll."""

    hit: bool

    def _perform(self, tx: Transaction) -> None:
        step, hit = tx.answered(RollToHit), yes_or_no("Colpito", self.hit)
        if attack := _attack(tx, step):
            kind = EventKind.HIT if hit else EventKind.MISS
            told = Explanation(attack._title, "N10", verdict=kind.value)
            tx.tell(kind, told, step.who, target=step.target)
            _struck(tx, step, attack, hit, maximum=False)


class RollAttacks(Command):
    """Have the fight roll a side's attacks, and their damage, for the rest of this round."""

    side: Side = Side.FOES

    def _perform(self, tx: Transaction) -> None:
        if tx.phase != Phase.ROUNDS:
            raise RulesError("Non c'è uno scontro in corso.")
        sides = {*tx.rolled_for, member("Schieramento", Side, self.side)}
        tx.rolled_for = tuple(side for side in Side if side in sides)


class HitStep(TargetedStep):
    """A step that follows a hit; `maximum` is a natural 20."""

    weapon: Weapon | None = None
    maximum: bool = False


def _attack(tx: Transaction, step: RollToHit | HitStep) -> Attack | None:
    """The attack under way, unless the game master has since taken one of the two out."""
    fighter, target = tx[step.who], tx[step.target]
    if not (plan := fighter.plan) or not fighter.fighting or not target.present:
        return None
    sheet, settings = fighter.striking, tx.settings

    def attack() -> Attack:
        guard = target.armor_class(settings).total - target.sheet.armor_class
        return Attack(
            tx.seen(fighter, sheet),
            tx.seen(target, target.sheet),
            plan.stance,
            drawing=fighter.drew,
            guard=durations.guard_bonus((), guard),
            bonus=durations.attack_bonus(fighter.lasting(settings), plan.bonus),
            settings=settings,
            weapon=step.weapon,
        )

    key = Attack, step.weapon, plan.stance, plan.bonus, fighter.drew, target.declared_guard
    if sheet is not fighter.sheet:  # with a weapon given up in this instant, which is rare
        return attack()
    return tx.worked_out(key, attack, fighter, target)


def _with_effects_named(told: Explanation, attack: Attack, fighter: Fighter) -> Explanation:
    """The rule gets effects as one bonus, with the game master's. The log names each."""
    effects = nonzero(*(Term(e.name, e.attack, "N20") for e in fighter.lasting(attack.settings)))
    if not effects or (bonus := granted(attack.bonus)) not in told.terms:
        return told
    at, rest = told.terms.index(bonus), nonzero(granted(attack.bonus - total_of(effects)))
    return replace(told, terms=(*told.terms[:at], *effects, *rest, *told.terms[at + 1 :]))


def _rests_on(tx: Transaction, attack: Attack, fighter: Fighter, target: Fighter) -> list[Ruling]:
    charges = fighter.plan is not None and fighter.plan.choice == Choice.CHARGE
    applies = {
        rulings.GUARD_FROM_DECLARATION: attack.guard,
        rulings.CHARGE_ANY_STANCE: charges and attack.stance != Stance.SIMPLE,
        rulings.CHARGE_BEST_ATTACK: charges and any(each[1:] for each in fighter.sheet.routines),
        rulings.SAME_INSTANT: fighter.striking is not fighter.sheet,
        rulings.DEFENCELESS_KEEP_CA: not tx.can_act(target),
        rulings.ROUTINES: len(fighter.weapons(fighter.plan)) > 1,
    }
    return [ruling for ruling, holds in applies.items() if holds]


class OfferDeflection(HitStep):
    """Let the target deflect, before any damage is rolled."""

    def _perform(self, tx: Transaction) -> None:
        target, slot = tx[self.target], None
        if may_deflect(tx, target) and (attack := _attack(tx, self)):
            if not tx.plays_itself(target):
                how = " con un 20 naturale" if self.maximum else ""
                text = f"{self.who} colpisce {target.name}{how}. {target.name} deflette?"
                raise Ask(Topic.DEFLECT, text, target.name)
            landing = target.pending.damage if target.pending else 0
            slot = tx.sacrifice(target, attack, landing)
        _resolve(tx, self, slot)


def may_deflect(tx: Transaction, target: Fighter) -> bool:
    """Whether a creature that is hit gets the choice."""
    if not tx.options.deflection or not target.deflectors:
        return False
    if target.deflects is not None:
        return target.deflects
    everyone = tx.fighters.values()
    alone = not any(each.side == target.side and each is not target for each in reversed(everyone))
    levels = [each.sheet.level for each in everyone if each.side == Side.PARTY] if alone else []
    return usually_deflects(target.sheet, alone, max(levels, default=0))


class Deflect(Command):
    """N16: give up an item or, with none, take the blow."""

    slot: Slot | None = None

    def _perform(self, tx: Transaction) -> None:
        step = tx.answered(OfferDeflection)
        slot = None if self.slot is None else member("Oggetto", Slot, self.slot)
        if slot and slot not in deflectors(tx[step.target].sheet):
            raise RulesError(f"{step.target} non ha questo oggetto da sacrificare: {slot}.")
        _resolve(tx, step, slot)


def _resolve(tx: Transaction, step: HitStep, slot: Slot | None) -> None:
    blow = step.who, step.target, step.weapon, step.maximum
    tx.then(Sacrifice(*blow, slot) if slot else RollDamage(*blow))


class Sacrifice(HitStep):
    """Give up an item for the blow. A magic one lands on the line, where it can be picked up."""

    slot: Slot = Slot.SHIELD

    def _perform(self, tx: Transaction) -> None:
        target = tx[self.target]
        if (item := target.deflectors.get(self.slot)) is None:
            tx.then(OfferDeflection(self.who, self.target, self.weapon, self.maximum))
            return
        source = tx.dice_of(target.name)
        result = tx.settings.rule(deflect)(
            tx.sheet(target.name), self.slot, source, True, tx.settings
        )
        tx.change(target.name, sheet=as_before(result.defender, target.sheet, Moment))
        if isinstance(item, Weapon) and target.turn == TurnState.NOW:
            tx.defer(target.name, weapon=item, routines=target.sheet.routines)
        cited: tuple[Ruling, ...] = ()
        if result.metres is not None and result.direction is not None:
            way = -1 if "ovest" in result.direction else 1 if "est" in result.direction else 0
            landing = min(max(target.position + way * result.metres, -MAX_METRES), MAX_METRES)
            items.leave(tx, self.slot, item, landing)
            cited = (rulings.ONE_LINE,) if tx.options.distances else ()
        tx.tell(EventKind.DEFLECTION, result.explanation, target.name, *cited, target=self.who)


class RollDamage(HitStep):
    """Roll the damage."""

    def _perform(self, tx: Transaction) -> None:
        if not (attack := _attack(tx, self)):
            return
        rolled = tx.rolled(attack, roll_damage, self.who, self.maximum)
        effect = attack.wielded.on_hit
        cited = [rulings.ON_HIT] if effect else []
        tx.tell(EventKind.DAMAGE, rolled, self.who, *cited, target=self.target)
        wounds.inflict(tx, self.target, rolled.total)
        if effect:
            tx.then(ApplyEffect(self.who, self.target, effect))
