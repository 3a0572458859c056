"""Who is at the table, and how it is run."""

import re
from dataclasses import replace

from nos_rules.errors import RulesError, member, quoted
from nos_rules.nos import rulings
from nos_rules.nos.combatant import Combatant, Side
from nos_rules.nos.fight import commands, nerve, rounds
from nos_rules.nos.fight.draft import Draft, listed
from nos_rules.nos.fight.fighter import Fighter, Standing, Turn
from nos_rules.nos.fight.state import Job, Phase, Task, check_room
from nos_rules.nos.health import Condition, Health
from nos_rules.nos.timing import Clock


def join(draft: Draft, command: commands.Join) -> None:
    """Seat newcomers. Nobody who is already there changes."""
    if not command.combatants:
        raise RulesError("Non c'è nessuno da aggiungere.")
    check_room(len(draft.fighters) + len(command.combatants))
    side = member("Schieramento", Side, command.side)
    late = draft.phase == Phase.ROUNDS and not rounds.still_declaring(draft)
    names: list[str] = []
    last_number: dict[str, int] = {}
    for sheet in command.combatants:
        if not isinstance(sheet, Combatant):
            raise RulesError(f"{quoted(sheet)} non è un nos.Combatant.")
        name = _free_name(draft, sheet.name, last_number)
        seated = replace(sheet, name=name).on(sheet.side or side)
        draft.fighters[name] = Fighter(
            seated,
            Health(seated.hp),
            position=draft.options.gap if seated.side == Side.FOES else 0,
            turn=Turn.DONE if late else Turn.WAITING,
        )
        names.append(name)
    cited = (rulings.LATECOMERS,) if late else ()
    draft.say("Arriva" if len(names) == 1 else "Arrivano", "N05", listed(names), *cited)
    if draft.phase == Phase.ROUNDS and not late:
        draft.then(*(Task(Job.INITIATIVE, name) for name in names))


def _free_name(draft: Draft, name: str, last_number: dict[str, int]) -> str:
    """The name itself or, if it is taken, the next free number: Goblin 9 after eight of them."""
    stem = re.sub(r" \d+$", "", name)[:75].rstrip()
    while name in draft.fighters:
        last_number[stem] = last_number.get(stem, 1) + 1
        name = f"{stem} {last_number[stem]}"
    return name


def remove(draft: Draft, command: commands.Remove) -> None:
    """Forget a creature, and whatever was about to happen to it."""
    name = draft[command.who].name
    del draft.fighters[name]
    # A morale test outlives the leader whose CAR it would have borrowed.
    draft.agenda = [
        replace(task, other="") if task.other == name else task
        for task in draft.agenda
        if task.who != name and (task.other != name or task.job == Job.MORALE)
    ]
    for each in draft:
        if each.plan and each.plan.target == name:
            draft.change(each.name, plan=None, spent=0)
    draft.attitudes = tuple(each for each in draft.attitudes if each.towards != name)
    draft.say(name, "N05", "lascia il tavolo")
    nerve.review_soon(draft)


def configure(draft: Draft, command: commands.Configure) -> None:
    """Change the options or the house rules. A new gap moves the foes, until the fight starts."""
    options = command.options or draft.options
    if options.gap != draft.options.gap and draft.phase == Phase.MEETING:
        for each in draft:
            if each.side == Side.FOES:
                draft.change(each.name, position=options.gap)
    draft.options = options
    if command.settings and command.settings != draft.settings:
        draft.settings = command.settings
        draft.say("Regole della casa", "N01", "cambiano da questo momento")


def next_encounter(draft: Draft, command: commands.NextEncounter) -> None:
    """Keep the party's living and free, as they are, for another encounter."""
    draft.between_rounds("passare a un altro incontro")
    draft.fighters = {
        each.name: Fighter(each.sheet, each.health, effects=each.effects, deflects=each.deflects)
        for each in draft
        if each.side == Side.PARTY
        and each.health.condition != Condition.DEAD
        and each.standing != Standing.PRISONER
    }
    draft.phase, draft.clock = Phase.MEETING, Clock()
    draft.attitudes, draft.ground = (), ()
    draft.say("Nuovo incontro", "N05", listed(list(draft.fighters)))
