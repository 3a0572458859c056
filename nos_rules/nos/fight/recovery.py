"""N18 and N19 at the table: time passing over the dying, the bandaged and the resting."""

from dataclasses import replace

from nos_rules.errors import RulesError, whole
from nos_rules.explain import counted
from nos_rules.nos import health, rulings
from nos_rules.nos.combatant import Side
from nos_rules.nos.fight import commands, wounds
from nos_rules.nos.fight.draft import Draft, listed
from nos_rules.nos.fight.fighter import Fighter, Standing
from nos_rules.nos.fight.plan import MAX_ROUNDS, Deed
from nos_rules.nos.fight.state import Job, Task
from nos_rules.nos.health import REST_DAYS, Condition
from nos_rules.nos.timing import Span, rounds_per_minute


def _is_dying(fighter: Fighter) -> bool:
    return fighter.health.condition == Condition.DYING


def patient(draft: Draft, helper: Fighter) -> str | None:
    """The dying creature that this one has begun to bandage."""
    plan = helper.plan
    if plan and plan.deed == Deed.BANDAGE and plan.target and helper.spent and helper.fighting:
        return plan.target if _is_dying(draft[plan.target]) else None
    return None


def round_passes(draft: Draft) -> None:
    """At a round's end, run the dying clocks, then finish the bandages that have had a minute."""
    minute = rounds_per_minute(draft.settings)
    tended = [(name, each.spent) for each in draft if (name := patient(draft, each))]
    cared_for = {name for name, _ in tended}
    due = []
    for each in filter(_is_dying, draft):
        if each.agony < 0 or health.clock_runs(each.name in cared_for, draft.settings):
            over = each.agony + 1 >= minute
            draft.change(each.name, agony=0 if over else each.agony + 1)
            due += [Task(Job.DYING, each.name)] if over else []
    due += [Task(Job.BANDAGED, name) for name, spent in tended if spent >= minute]
    if due:
        draft.then(*due, Task(Job.REVIEW))


def wait(draft: Draft, command: commands.Wait) -> None:
    """Spend a minute. Each one bandaged takes a helper, from the side that holds the field."""
    draft.between_rounds("far passare un minuto")
    names = list(dict.fromkeys(command.bandage))
    for name in names:
        if not _is_dying(draft[name]):
            raise RulesError(f"{name} non è in agonia.")
    if len(names) > (hands := len(helpers(draft))):
        raise RulesError(
            f"Ogni fasciatura occupa qualcuno per un minuto: feriti scelti {len(names)}, "
            f"soccorritori {hands}."
        )
    draft.then(*(Task(Job.BANDAGED, name) for name in names))
    _minute_passes(draft, set(names))


def helpers(draft: Draft) -> list[Fighter]:
    """Those who could bandage someone outside the rounds."""
    able = draft.fighting(Side.PARTY) or draft.fighting(Side.FOES)
    return [each for each in able if draft.can_act(each)]


def minute(draft: Draft, task: Task) -> None:
    """Let the minute of a speech go by."""
    _minute_passes(draft, set())


def _minute_passes(draft: Draft, tended: set[str]) -> None:
    draft.clock = draft.clock.after(Span.MINUTE)
    draft.say(f"Minuto {draft.clock.minutes}", "N05", "è trascorso")
    age_effects(draft, rounds_per_minute(draft.settings))
    names = (each.name for each in draft if _is_dying(each))
    running = (name for name in names if health.clock_runs(name in tended, draft.settings))
    draft.then(*(Task(Job.DYING, name) for name in running))


def age_effects(draft: Draft, rounds: int) -> None:
    """Take some rounds off every effect, and end those that have none left."""
    for each in draft:
        for effect in each.effects:
            if effect.rounds <= rounds:
                draft.say(each.name, "N09", f"finisce «{effect.name}»", rulings.EFFECTS_END)
        left = (replace(e, rounds=e.rounds - rounds) for e in each.effects if e.rounds > rounds)
        draft.change(each.name, effects=tuple(left))


def dying(draft: Draft, task: Task) -> None:
    """End a minute of dying. A life is at stake, so the table waits for the roll."""
    fighter = draft[task.who]
    source = draft.dice(task.who, ask=not draft.plays_itself(fighter))
    change = health.dying_minute(fighter.sheet, fighter.health, source, draft.settings)
    draft.change(task.who, health=change.health)
    for explanation in change.explanations:
        draft.tell(explanation, rulings.DYING_CLOCK)


def bandaged(draft: Draft, task: Task) -> None:
    """Stabilise one who has lasted through a minute of bandaging."""
    if _is_dying(fighter := draft[task.who]):
        wounds.set_health(draft, task.who, health.bandage(fighter.health))
        draft.say(task.who, "N18", "le bende tengono: resta senza sensi a 0 PF, fuori pericolo")


def finish(draft: Draft, command: commands.Finish) -> None:
    """Give the death blow, when there is no fight to get in the way."""
    draft.between_rounds("dare il colpo di grazia senza un attacco")
    fighter = draft[command.who]
    if fighter.conscious or not fighter.present:
        raise RulesError(f"{fighter.name} non è a terra senza sensi.")
    wounds.set_health(draft, fighter.name, replace(fighter.health, condition=Condition.DEAD))
    draft.say(fighter.name, "N18", "riceve il colpo di grazia", rulings.DEATH_BLOW)


def capture(draft: Draft, command: commands.Capture) -> None:
    """Take a prisoner. One who is dying still needs bandages."""
    fighter = draft[command.who]
    if fighter.fighting or not fighter.present:
        raise RulesError(f"Si cattura solo chi è senza sensi o si è arreso, non {fighter.name}.")
    draft.change(fighter.name, standing=Standing.PRISONER)
    draft.say(fighter.name, "N18", "finisce in prigionia")


def rest(draft: Draft, command: commands.Rest) -> None:
    """Rest the party. Days cannot pass while someone has only minutes."""
    draft.between_rounds("riposare")
    days = whole("Giorni di riposo", command.days, 1, health.MAX_REST_DAYS)
    party = [each for each in draft if each.side == Side.PARTY]
    if urgent := [each.name for each in party if _is_dying(each)]:
        raise RulesError(f"Prima del riposo pensa a chi è in agonia: {listed(urgent)}.")
    for each in filter(_is_dying, draft):
        draft.change(each.name, health=replace(each.health, condition=Condition.DEAD))
        draft.say(each.name, "N18", "muore senza soccorsi")
    short = f": per recuperare PF ne servono {REST_DAYS}" if days < REST_DAYS else ""
    draft.say("Riposo", "N19", counted(days, "giorno", "giorni") + short)
    age_effects(draft, MAX_ROUNDS)
    draft.then(*(Task(Job.REST, each.name, number=days) for each in party))


def rest_period(draft: Draft, task: Task) -> None:
    """Roll one period of one creature's rest; `number` is the days that it has left."""
    fighter = draft[task.who]
    can_rest = fighter.health.condition in (Condition.CONSCIOUS, Condition.STABLE)
    whole_again = fighter.health.hp >= fighter.sheet.hp
    if not can_rest or whole_again or not REST_DAYS <= task.number <= health.MAX_REST_DAYS:
        return
    source = draft.dice(task.who)
    change = health.rest(fighter.sheet, fighter.health, REST_DAYS, source, draft.settings)
    draft.change(task.who, health=change.health)
    for explanation in change.explanations:
        draft.tell(replace(explanation, title=f"{REST_DAYS} giorni di riposo per {task.who}"))
    draft.then(Task(Job.REST, task.who, number=task.number - REST_DAYS))
