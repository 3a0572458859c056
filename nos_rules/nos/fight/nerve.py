"""N17 at the table: after each instant, who must test morale, and whether the fight is over."""

from dataclasses import replace

from nos_rules.errors import RulesError, member
from nos_rules.nos import rulings
from nos_rules.nos.combatant import Role, Side
from nos_rules.nos.fight import commands, rounds
from nos_rules.nos.fight.draft import Ask, Draft, listed
from nos_rules.nos.fight.fighter import Fighter, Standing
from nos_rules.nos.fight.state import Job, Phase, Task, Topic
from nos_rules.nos.health import Condition
from nos_rules.nos.morale import Plight, morale_triggers, roll_morale

WAYS_OUT = {
    Standing.FLED: "fugge",
    Standing.SURRENDERED: "si arrende",
    Standing.BRIBING: "si arrende e offre un compenso",
}


def review_soon(draft: Draft) -> None:
    """After the game master steps in, take stock at once, unless that is about to happen."""
    coming = any(task.job == Job.REVIEW for task in draft.agenda)
    landing = any(each.pending and each.pending.damage for each in draft)
    if draft.phase == Phase.ROUNDS and not coming and not landing:
        between = any(task.job == Job.ROUND for task in draft.agenda)
        draft.then(Task(Job.REVIEW, word=Job.ROUND_END.value if between else ""))


def review(draft: Draft, task: Task) -> None:
    """End the fight if a side is out. Otherwise queue the tests that are due, then look again."""
    if draft.phase != Phase.ROUNDS:
        return
    if not all(draft.fighting(side) for side in Side):
        for each in draft:
            draft.change(each.name, pending=None)
        rounds.conclude(draft, mid_round=task.word != Job.ROUND_END)
    elif tests := [test for side in Side for test in _tests_due(draft, side)]:
        draft.then(Task(Job.MORALE_DUE), *tests, task)


def _tests_due(draft: Draft, side: Side) -> list[Task]:
    """One test for each new reason. Commanders are fixed now, so all face the same situation."""
    group = [each for each in draft if each.side == side]
    fighting = [each for each in group if each.fighting]
    dead = [each.sheet.role for each in group if each.health.condition == Condition.DEAD]
    shared = Plight(
        hp=0,
        group=len(group),
        out=len(group) - len(fighting),
        dead=len(dead),
        players_dead=dead.count(Role.PLAYER),
        other_hirelings=max(0, sum(each.sheet.role == Role.HIRELING for each in group) - 1),
        other_hirelings_dead=dead.count(Role.HIRELING),
    )
    leader = _most_charming([each for each in fighting if each.sheet.leader])
    patron = _most_charming([each for each in group if each.sheet.role == Role.PLAYER])
    tests = []
    for each in fighting:
        reasons = morale_triggers(each.sheet, replace(shared, hp=each.health.hp))
        if new := tuple(reason for reason in reasons if reason not in each.tested):
            draft.change(each.name, tested=each.tested + new)
            commander = _commander(draft, each, leader, patron)
            tests += [Task(Job.MORALE, each.name, commander, reason.value) for reason in new]
    return tests


def _most_charming(fighters: list[Fighter]) -> Fighter | None:
    return max(fighters, key=lambda each: each.sheet.charisma, default=None)


def _commander(draft: Draft, who: Fighter, leader: Fighter | None, patron: Fighter | None) -> str:
    if who.sheet.role == Role.HIRELING:
        chief = draft.fighters.get(who.sheet.employer or "", patron)
    else:
        chief = None if who.sheet.leader else leader
    return chief.name if chief and chief.fighting and chief.name != who.name else ""


def _queued(draft: Draft) -> list[Task]:
    return [task for task in reversed(draft.agenda) if task.job == Job.MORALE]


def morale_due(draft: Draft, task: Task) -> None:
    """Let the game master roll or rule, as the original does, unless nobody is at the table."""
    tests = [test for test in _queued(draft) if draft[test.who].fighting]
    if tests and len(draft.options.automatic) < len(Side):
        names = listed(list(dict.fromkeys(test.who for test in tests)))
        reasons = "; ".join(dict.fromkeys(test.word for test in tests))
        raise Ask(Topic.MORALE, f"È il momento del morale per {names}: {reasons}.")


def call_morale(draft: Draft, command: commands.CallMorale) -> None:
    """Go on to the rolls, or put the game master's word in their place."""
    draft.answered(Topic.MORALE)
    if command.stay is None:
        return
    names = list(dict.fromkeys(test.who for test in _queued(draft)))
    draft.agenda = [task for task in draft.agenda if task.job != Job.MORALE]
    outcome = "regge" if command.stay else "cede"
    draft.say("Morale deciso dal master", "N17", f"{outcome} per {listed(names)}")
    if not command.stay:
        draft.then(*(Task(Job.GIVE_UP, name) for name in names))


def morale(draft: Draft, task: Task) -> None:
    """Roll one test."""
    fighter = draft[task.who]
    if not fighter.fighting:
        return
    commander = draft[task.other].sheet if task.other else None
    check = roll_morale(fighter.sheet, draft.dice(task.who), commander, draft.settings)
    cited = [rulings.ONCE_AT_ONCE]
    if fighter.sheet.role == Role.HIRELING and task.other != (fighter.sheet.employer or ""):
        cited += [rulings.UNNAMED_EMPLOYER] if commander else []
    title = f"{check.explanation.title} ({task.word})"
    draft.tell(replace(check.explanation, title=title), *cited)
    if not check.success:
        draft.then(Task(Job.GIVE_UP, task.who))


def give_up(draft: Draft, task: Task) -> None:
    """A monster flees. For anyone else, the game master chooses."""
    fighter = draft[task.who]
    if not fighter.fighting:
        return
    if fighter.sheet.role != Role.MONSTER and not draft.plays_itself(fighter):
        raise Ask(Topic.GIVE_UP, f"{fighter.name} cede. Che cosa fa?", fighter.name)
    _leave(draft, task.who, Standing.FLED)


def answer_give_up(draft: Draft, command: commands.GiveUp) -> None:
    """Take the game master's choice."""
    task, how = draft.answered(Topic.GIVE_UP), member("Resa", Standing, command.how)
    if how not in WAYS_OUT:
        raise RulesError("Chi cede può fuggire, arrendersi oppure offrire un compenso.")
    _leave(draft, task.who, how)


def _leave(draft: Draft, name: str, how: Standing) -> None:
    draft.change(name, standing=how, plan=None, spent=0)
    draft.say(name, "N17", WAYS_OUT[how], rulings.GIVES_UP_AT_ONCE)
