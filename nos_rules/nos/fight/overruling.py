"""The game master's last word on any creature."""

from dataclasses import replace

from nos_rules.errors import RulesError, member, unknown, whole, yes_or_no
from nos_rules.explain import number
from nos_rules.nos.fight import commands, nerve, wounds
from nos_rules.nos.fight.draft import Draft, listed
from nos_rules.nos.fight.fighter import Fighter, Standing, Turn
from nos_rules.nos.fight.state import Job
from nos_rules.nos.health import MAX_AMOUNT, Condition, Health

TITLE = "Decisione del master"
CLEARABLE = "initiative", "deflects"
FLAGS = {"surprised": "sorpresa", "prone": "a terra", "deflects": "può deflettere"}


def hurt(draft: Draft, command: commands.Hurt) -> None:
    """Take PF, with all that follows from a wound."""
    amount = whole("Danni", command.amount, 1, MAX_AMOUNT)
    draft.say(TITLE, "N11", f"{draft[command.who].name} perde {amount} PF")
    nerve.review_soon(draft)
    wounds.suffer(draft, command.who, amount)


def heal(draft: Draft, command: commands.Heal) -> None:
    """Give PF back."""
    amount = whole("PF curati", command.amount, 1, MAX_AMOUNT)
    draft.say(TITLE, "N18", f"{amount} PF di cure per {draft[command.who].name}")
    wounds.restore(draft, command.who, amount)


def overrule(draft: Draft, command: commands.Overrule) -> None:
    """Set what the game master says, and log it."""
    before = draft[command.who]
    if command.sheet:
        _new_sheet(draft, before, command)
    wounds.set_health(draft, before.name, _health(draft[before.name], command))
    values = {
        name: value
        for name in ("standing", "initiative", "position", *FLAGS)
        if (value := getattr(command, name)) is not None
    }
    for name in values.keys() & FLAGS.keys():
        yes_or_no(FLAGS[name], values[name])
    if command.effects is not None:
        values["effects"] = tuple(command.effects)
    for name in command.clear:
        if name not in CLEARABLE:
            raise unknown("Valore da azzerare", name, CLEARABLE)
        values[name] = None
    after = draft.change(before.name, **values)
    if after.standing != Standing.FIGHTING:
        draft.change(before.name, plan=None, spent=0)
    if after.initiative != before.initiative:
        _reorder(draft, after)
    if changes := _changes(before, after):
        draft.say(f"{TITLE} su {before.name}", "N07", ", ".join(changes))
    nerve.review_soon(draft)


def _new_sheet(draft: Draft, fighter: Fighter, command: commands.Overrule) -> None:
    assert command.sheet
    if command.sheet.name != fighter.name:
        raise RulesError(
            "Al tavolo un nome non si cambia: togli la creatura e aggiungila di nuovo."
        )
    sheet = command.sheet.on(command.sheet.side or fighter.side)
    unhurt = fighter.health.hp == fighter.sheet.hp
    hp = sheet.hp if unhurt else min(fighter.health.hp, sheet.hp)
    draft.change(fighter.name, sheet=sheet, health=replace(fighter.health, hp=hp))


def _health(fighter: Fighter, command: commands.Overrule) -> Health:
    """PF and condition made to agree: whichever was given decides the other."""
    now, hp = fighter.health, command.hp
    if hp is not None:
        whole(f"PF di {fighter.name}", hp, -MAX_AMOUNT, fighter.sheet.hp)
    if command.condition is None:
        if hp is None or hp == now.hp:
            return now
        if hp > 0:
            return Health(hp)
        return Health(hp, Condition.DYING) if fighter.conscious else replace(now, hp=hp)
    condition = member("Condizione", Condition, command.condition)
    if hp is None:
        hp = max(1, now.hp) if condition == Condition.CONSCIOUS else min(0, now.hp)
    return Health(hp, condition, now.minutes if condition == now.condition else 0)


def _reorder(draft: Draft, moved: Fighter) -> None:
    """Put back in line whoever a new initiative overtakes, unless their instant is under way."""
    now = [each for each in draft if each.turn == Turn.NOW]
    shared = {each.initiative for each in now if each.name != moved.name}
    begun = any(each.turn == Turn.DONE and each.initiative in shared for each in draft)
    back = {each.name for each in now if not begun or each.name == moved.name}
    for name in back:
        draft.change(name, turn=Turn.WAITING)
    of_a_turn = (Job.PLAN, Job.TURN, Job.ACT)
    draft.agenda = [t for t in draft.agenda if t.who not in back or t.job not in of_a_turn]


def _changes(before: Fighter, after: Fighter) -> list[str]:
    def described(fighter: Fighter) -> list[str]:
        effects = listed([effect.name for effect in fighter.effects]) or "nessuno"
        order, words = fighter.initiative, {True: "sì", False: "no", None: "come da regola"}
        return [
            f"{number(fighter.health.hp)} PF",
            f"condizione «{fighter.health.condition}»",
            fighter.standing.value,
            f"iniziativa {'da tirare' if order is None else number(order)}",
            f"posizione {number(fighter.position)} m",
            f"effetti: {effects}",
            *(f"{label}: {words[getattr(fighter, name)]}" for name, label in FLAGS.items()),
        ]

    changes = [
        new for old, new in zip(described(before), described(after), strict=True) if old != new
    ]
    return changes + (["scheda modificata"] if before.sheet != after.sheet else [])
