"""One step of a fight: obey a command, then work through the agenda up to the next question."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from nos_rules import dice
from nos_rules.errors import RulesError, quoted
from nos_rules.explain import Explanation
from nos_rules.nos.fight import (
    blows,
    declaring,
    items,
    meeting,
    nerve,
    overruling,
    recovery,
    rounds,
    seating,
    turns,
    wounds,
)
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.draft import Ask, Draft
from nos_rules.nos.fight.state import Fight, Job, Phase, Task, Topic


def step(
    fight: Fight, command: c.Command, source: dice.Source
) -> tuple[Fight, tuple[Explanation, ...]]:
    """The fight after a command, and what happened. A refusal leaves the fight as it was."""
    if type(command) not in COMMANDS:
        raise RulesError(f"{quoted(command)} non è un comando del tavolo.")
    draft = Draft(fight, source)
    COMMANDS[type(command)](draft, command)
    _work(draft)
    return draft.frozen(), tuple(draft.told)


def _work(draft: Draft) -> None:
    draft.question = None
    while draft.agenda or draft.phase == Phase.ROUNDS:
        task = draft.agenda.pop() if draft.agenda else Task(Job.ROUND)
        draft.faces, draft.faces_used = list(task.faces), 0
        if task.job != draft.waived:
            draft.waived = None
        try:
            JOBS[task.job](draft, task)
        except Ask as ask:
            faces = tuple(draft.faces)
            draft.agenda.append(task if faces == task.faces else replace(task, faces=faces))
            draft.question = ask.question
            return


def _roll(draft: Draft, command: c.Roll) -> None:
    task = draft.answered(Topic.ROLL)
    assert draft.question
    due, reason = draft.question.dice, draft.question.text
    typed = None if command.faces is None else dice.Typed(command.faces)
    faces = (typed or draft.source).roll(due, reason).dice
    if typed and typed.unused:
        raise RulesError(f"Troppi numeri per {due}: ne serve uno per ogni dado.")
    draft.then(replace(task, faces=task.faces + faces))
    draft.waived = task.job if command.alike else None


def _proceed(draft: Draft, command: c.Proceed) -> None:
    task = draft.answered(Topic.TURN, Topic.NOTICE)
    draft.hurried |= bool(command.whole_round)
    if task.job == Job.ROUND:
        draft.then(task)  # this pause comes before its task's work; the others are their whole task


COMMANDS: dict[type, Callable[[Draft, Any], None]] = {
    c.Join: seating.join,
    c.Remove: seating.remove,
    c.Configure: seating.configure,
    c.NextEncounter: seating.next_encounter,
    c.Surprise: meeting.surprise,
    c.React: meeting.react,
    c.Talk: meeting.talk,
    c.Begin: rounds.begin,
    c.End: rounds.end,
    c.Declare: declaring.declare,
    c.DeclareAll: declaring.declare_all,
    c.Free: items.free_action,
    c.Roll: _roll,
    c.Proceed: _proceed,
    c.Deflect: blows.answer_deflection,
    c.CallMorale: nerve.call_morale,
    c.GiveUp: nerve.answer_give_up,
    c.Hurt: overruling.hurt,
    c.Heal: overruling.heal,
    c.Overrule: overruling.overrule,
    c.Wait: recovery.wait,
    c.Finish: recovery.finish,
    c.Capture: recovery.capture,
    c.Rest: recovery.rest,
}

JOBS: dict[Job, Callable[[Draft, Task], None]] = {
    Job.STEALTH: meeting.stealth,
    Job.PERCEPTION: meeting.perception,
    Job.REACTION: meeting.reaction,
    Job.DIALECTIC: meeting.dialectic,
    Job.MINUTE: recovery.minute,
    Job.ROUND: rounds.new_round,
    Job.INITIATIVE: rounds.initiative,
    Job.DECLARATIONS: declaring.declarations,
    Job.INSTANT: rounds.next_instant,
    Job.PLAN: declaring.plan_on_turn,
    Job.TURN: turns.pause,
    Job.ACT: turns.act,
    Job.MOVE: turns.move_afterwards,
    Job.ATTACK: blows.attack,
    Job.HIT: blows.hit,
    Job.DEFLECT: blows.deflection,
    Job.DAMAGE: blows.damage,
    Job.HARM: wounds.harm,
    Job.CURE: wounds.cure,
    Job.SETTLE: wounds.settle,
    Job.SPELL_LOST: wounds.spell_lost,
    Job.REVIEW: nerve.review,
    Job.MORALE_DUE: nerve.morale_due,
    Job.MORALE: nerve.morale,
    Job.GIVE_UP: nerve.give_up,
    Job.DYING: recovery.dying,
    Job.BANDAGED: recovery.bandaged,
    Job.ROUND_END: rounds.round_end,
    Job.REST: recovery.rest_period,
}
