"""N10 to N16 at the table: an attack, from the d20 through deflection to the damage."""

from dataclasses import replace

from nos_rules.errors import RulesError, member
from nos_rules.explain import Ruling
from nos_rules.nos import rulings
from nos_rules.nos.actions import Choice
from nos_rules.nos.attack import Attack, Stance, roll_damage, roll_to_hit
from nos_rules.nos.combatant import Side
from nos_rules.nos.deflection import Slot, deflect, deflectors, usually_deflects
from nos_rules.nos.equipment import Weapon
from nos_rules.nos.fight import commands, items, tactics, wounds
from nos_rules.nos.fight.draft import Ask, Draft
from nos_rules.nos.fight.fighter import Fighter, Turn
from nos_rules.nos.fight.plan import MAX_METRES, Plan
from nos_rules.nos.fight.state import Job, Task, Topic


def _attack(draft: Draft, task: Task) -> tuple[Attack, Plan] | None:
    """The attack under way, unless the game master has since taken one of the two out."""
    fighter, target = draft[task.who], draft[task.other]
    if not (plan := fighter.plan) or not fighter.fighting or not target.present:
        return None
    guard = target.armor_class(draft.settings).total - target.sheet.armor_class
    bonus = plan.bonus + sum(effect.attack for effect in fighter.effects)
    return Attack(
        items.striking(fighter),
        target.sheet,
        plan.stance,
        drawing=fighter.drew,
        guard=min(max(guard, -50), 50),
        bonus=min(max(bonus, -50), 50),
        settings=draft.settings,
    ), plan


def attack(draft: Draft, task: Task) -> None:
    """Roll to hit."""
    if not (under_way := _attack(draft, task)):
        return
    blow, plan = under_way
    rolled = roll_to_hit(blow, draft.dice(task.who))
    cited: list[Ruling] = [rulings.GUARD_FROM_DECLARATION] if blow.guard else []
    if plan.choice == Choice.CHARGE and plan.stance != Stance.SIMPLE:
        cited.append(rulings.CHARGE_ANY_STANCE)
    if blow.attacker is not draft[task.who].sheet:
        cited.append(rulings.SAME_INSTANT)
    draft.tell(rolled.explanation, *cited)
    if blow.attacker.wielded.reload:
        items.set_reload(draft, draft[task.who], blow.attacker.wielded, 0)
    if rolled.hit:
        draft.then(Task(Job.HIT, task.who, task.other, number=int(rolled.maximum)))


def hit(draft: Draft, task: Task) -> None:
    """Offer the target a deflection, before any damage is rolled."""
    target, slot = draft[task.other], None
    if _attack(draft, task) and _may_deflect(draft, target):
        if not draft.plays_itself(target):
            worst = " con i danni massimi" if task.number else ""
            text = f"{task.who} colpisce {target.name}{worst}. {target.name} deflette?"
            raise Ask(Topic.DEFLECT, text, target.name)
        slot = tactics.sacrifice(target, items.striking(draft[task.who]).wielded)
    _resolve(draft, task, slot)


def _may_deflect(draft: Draft, target: Fighter) -> bool:
    if not draft.options.deflection or not deflectors(target.sheet, target.conscious):
        return False
    if target.deflects is not None:
        return target.deflects
    if usually_deflects(target.sheet, False, 0):
        return True
    everyone = draft.fighters.values()
    if any(each.side == target.side and each is not target for each in reversed(everyone)):
        return False
    levels = [each.sheet.level for each in everyone if each.side == Side.PARTY]
    return usually_deflects(target.sheet, True, max(levels, default=0))


def answer_deflection(draft: Draft, command: commands.Deflect) -> None:
    """Take the target's word on whether it deflects."""
    task = draft.answered(Topic.DEFLECT)
    slot = None if command.slot is None else member("Oggetto", Slot, command.slot)
    if slot and slot not in deflectors(draft[task.other].sheet):
        raise RulesError(f"{task.other} non ha questo oggetto da sacrificare: {slot}.")
    _resolve(draft, task, slot)


def _resolve(draft: Draft, task: Task, slot: Slot | None) -> None:
    job, word = (Job.DEFLECT, slot.value) if slot else (Job.DAMAGE, "")
    draft.then(replace(task, job=job, word=word))


def deflection(draft: Draft, task: Task) -> None:
    """Give up the item. A magic one lands on the line, from where it can be picked up."""
    target, slot = draft[task.other], member("Oggetto", Slot, task.word)
    if (item := deflectors(target.sheet, target.conscious).get(slot)) is None:
        draft.then(Task(Job.HIT, task.who, task.other, number=task.number))
        return
    result = deflect(target.sheet, slot, draft.dice(target.name))
    draft.change(target.name, sheet=result.defender)
    if isinstance(item, Weapon) and target.turn == Turn.NOW:
        draft.defer(target.name, weapon=item)
    if result.metres is None or result.direction is None:
        draft.tell(result.explanation)
        return
    way = -1 if "ovest" in result.direction else 1 if "est" in result.direction else 0
    landing = min(max(target.position + way * result.metres, -MAX_METRES), MAX_METRES)
    items.leave(draft, slot, item, landing)
    draft.tell(result.explanation, *((rulings.ONE_LINE,) if draft.options.distances else ()))


def damage(draft: Draft, task: Task) -> None:
    """Roll the damage, which lands when the instant is over."""
    if under_way := _attack(draft, task):
        rolled = roll_damage(under_way[0], draft.dice(task.who), bool(task.number))
        draft.tell(rolled)
        wounds.inflict(draft, task.other, rolled.total)
