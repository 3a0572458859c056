"""N06 and N18 at the table: what an instant's blows do, once they all land together."""

from dataclasses import replace

from nos_rules.explain import Explanation, number
from nos_rules.nos import rulings
from nos_rules.nos.actions import has_declared, spell_is_lost
from nos_rules.nos.checks import die
from nos_rules.nos.fight.draft import Ask, Draft
from nos_rules.nos.fight.fighter import Fighter, Standing, Turn
from nos_rules.nos.fight.plan import Deed
from nos_rules.nos.fight.state import Job, Phase, Task, Topic
from nos_rules.nos.health import Condition, Health, heal, wound


def inflict(draft: Draft, name: str, damage: int) -> None:
    """Add to the damage that a creature takes when this instant is over."""
    pending = draft[name].pending
    if damage > 0:
        draft.defer(name, damage=damage + (pending.damage if pending else 0))


def settle(draft: Draft, task: Task) -> None:
    """End an instant: wounds land, and those who flee with no distances to cover are gone."""
    draft.then(Task(Job.REVIEW))
    for each in draft:
        if each.pending:
            draft.change(each.name, pending=None)
            suffer(draft, each.name, each.pending.damage)
        fled = each.plan and each.plan.deed == Deed.FLEE and each.spent
        if fled and not draft.options.distances and draft[each.name].fighting:
            draft.change(each.name, standing=Standing.FLED)
            draft.say(each.name, "N08", "lascia lo scontro", rulings.FLIGHT)


def suffer(draft: Draft, name: str, damage: int) -> None:
    """Lose PF now, and with them perhaps a spell, one's senses or one's life."""
    fighter = draft[name]
    health = wound(fighter.health, damage, draft.settings)
    if health is fighter.health:
        return
    set_health(draft, name, health)
    outcome = {
        Condition.CONSCIOUS: f"scende a {health.hp} PF",
        Condition.DYING: f"scende a {number(health.hp)} PF e perde i sensi: è in agonia",
    }
    draft.say(name, "N18", outcome.get(health.condition, "muore"))
    if fighter.plan and is_casting(draft, fighter) and spell_is_lost(damage):
        draft.change(name, plan=None, spent=0, turn=Turn.DONE)
        draft.say(name, "N09", f"perde l'incantesimo «{fighter.plan.name}»", rulings.WOUNDED)
        draft.then(Task(Job.SPELL_LOST, name, word=fighter.plan.name))


def set_health(draft: Draft, name: str, health: Health) -> None:
    """Change a creature's health. A dying clock starts after the round in which it falls."""
    before = draft[name]
    if health.condition == before.health.condition:
        draft.change(name, health=health)
        return
    mid_round = draft.phase == Phase.ROUNDS and health.condition == Condition.DYING
    draft.change(name, health=health, agony=-1 if mid_round else 0)
    if not draft[name].conscious:
        draft.change(name, plan=None, spent=0)
    elif draft.phase == Phase.ROUNDS and before.turn == Turn.WAITING:
        passed = (each.initiative for each in draft if each.turn != Turn.WAITING)
        now = min((initiative for initiative in passed if initiative is not None), default=None)
        if now is not None and (before.initiative is None or before.initiative >= now):
            draft.change(name, turn=Turn.DONE)


def is_casting(draft: Draft, fighter: Fighter) -> bool:
    """Whether a creature has declared a spell, and not yet completed it."""
    plan = fighter.plan
    if plan is None or plan.deed != Deed.CAST or fighter.spent >= plan.rounds:
        return False
    return has_declared(fighter.spent > 0 or fighter.turn != Turn.WAITING, draft.settings)


def spell_lost(draft: Draft, task: Task) -> None:
    """Make sure that nobody misses it."""
    if not draft.plays_itself(draft[task.who]):
        text = f"{task.who} subisce una ferita e perde l'incantesimo «{task.word}»."
        raise Ask(Topic.NOTICE, text, task.who)


def _rolled(draft: Draft, task: Task, title: str) -> Explanation:
    return Explanation(title, "N09", (die(draft.dice(task.who), task.word, title, "N09"),))


def harm(draft: Draft, task: Task) -> None:
    """Roll the damage of a spell or an item."""
    rolled = _rolled(draft, task, f"Danni di {task.who} a {task.other}")
    draft.tell(rolled)
    inflict(draft, task.other, rolled.total)


def cure(draft: Draft, task: Task) -> None:
    """Roll the healing of a spell or an item."""
    rolled = _rolled(draft, task, f"Cure di {task.who} a {task.other}")
    draft.tell(replace(rolled, rule="N18"))
    restore(draft, task.other, max(0, rolled.total))


def restore(draft: Draft, name: str, amount: int) -> None:
    """Regain PF now."""
    fighter = draft[name]
    health = heal(fighter.sheet, fighter.health, amount)
    set_health(draft, name, health)
    if health.condition == Condition.DEAD:
        draft.say(name, "N18", "le cure non servono ai morti")
    elif draft[name].conscious and not fighter.conscious:
        draft.say(name, "N18", f"sale a {health.hp} PF e riprende i sensi", rulings.LATECOMERS)
    else:
        draft.say(name, "N18", f"ha {number(health.hp)} PF su {fighter.sheet.hp}")
