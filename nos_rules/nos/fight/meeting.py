"""N02 to N04 at the table: surprise, reaction and talk, before anyone strikes."""

from dataclasses import replace

from nos_rules.errors import RulesError, member
from nos_rules.nos.combatant import Role, Side, opposite
from nos_rules.nos.fight import commands
from nos_rules.nos.fight.commands import Approach
from nos_rules.nos.fight.draft import Draft
from nos_rules.nos.fight.state import Attitude, Job, Phase, Task
from nos_rules.nos.reaction import Reaction, roll_dialectic, roll_reaction, spokesmen
from nos_rules.nos.settings import Spokesman
from nos_rules.nos.surprise import roll_perception, roll_stealth
from nos_rules.nos.timing import Clock


def need_both_sides(draft: Draft) -> None:
    """Refuse an encounter with nobody to meet."""
    if not draft.fighting(Side.PARTY):
        raise RulesError("Nella compagnia non c'è nessuno che possa combattere.")
    if not draft.fighting(Side.FOES):
        raise RulesError("Tra gli avversari non c'è nessuno che possa combattere.")


def surprise(draft: Draft, command: commands.Surprise) -> None:
    """Have each side try to notice the other."""
    draft.between_rounds("tirare la sorpresa")
    need_both_sides(draft)
    if draft.phase != Phase.MEETING or draft.clock != Clock():
        raise RulesError("La sorpresa si tira solo all'inizio dell'incontro.")
    for side, how in ((Side.PARTY, command.party), (Side.FOES, command.foes)):
        approach = member("Avvicinamento", Approach, how)
        if approach == Approach.SNEAKING:
            draft.then(Task(Job.STEALTH, draft.fighting(side)[0].name))
        else:
            _watch(draft, opposite(side), approach)


def _watch(draft: Draft, side: Side, approach: Approach, stealth: int = 0) -> None:
    names = (each.name for each in draft.fighting(side))
    draft.then(*(Task(Job.PERCEPTION, name, word=approach.value, number=stealth) for name in names))


def stealth(draft: Draft, task: Task) -> None:
    """Roll for a side that sneaks, then let the other try to beat it."""
    side = draft[task.who].side
    if sneaking := [each.sheet for each in draft.fighting(side)]:
        rolled = roll_stealth(sneaking, draft.dice(task.who), draft.settings)
        draft.tell(rolled)
        _watch(draft, opposite(side), Approach.SNEAKING, rolled.total)


def perception(draft: Draft, task: Task) -> None:
    """Roll for one creature to notice the other side."""
    check = roll_perception(
        draft[task.who].sheet,
        draft.dice(task.who),
        out_of_sight=task.word == Approach.OUT_OF_SIGHT,
        stealth=task.number if task.word == Approach.SNEAKING else None,
        obvious=task.word == Approach.OBVIOUS,
        settings=draft.settings,
    )
    draft.tell(check.explanation)
    draft.change(task.who, surprised=not check.success)


def react(draft: Draft, command: commands.React) -> None:
    """Fix the reaction, or roll it for each adventurer whose CAR counts."""
    draft.between_rounds("stabilire la reazione")
    need_both_sides(draft)
    draft.attitudes = ()
    if command.reaction is not None:
        fixed = member("Reazione", Reaction, command.reaction)
        draft.attitudes = (Attitude(fixed),)
        draft.say("Reazione decisa dal master", "N03", fixed.value)
        return
    party = [each.sheet for each in draft.fighting(Side.PARTY)]
    adventurers = [who for who in party if who.role == Role.PLAYER] or party
    draft.then(*(Task(Job.REACTION, who.name) for who in spokesmen(adventurers, draft.settings)))


def reaction(draft: Draft, task: Task) -> None:
    """Roll the reaction on one adventurer's CAR."""
    each = draft.settings.reaction_charisma == Spokesman.EACH
    title = f"Reazione verso {task.who}" if each else f"Reazione (CAR di {task.who})"
    charisma = draft[task.who].sheet.charisma
    rolled = roll_reaction(charisma, draft.dice(task.who), title=title, settings=draft.settings)
    draft.tell(rolled.explanation)
    draft.attitudes += (Attitude(rolled.reaction, task.who if each else ""),)


def _attitude(draft: Draft, speaker: str) -> Attitude | None:
    return next((each for each in draft.attitudes if each.towards in ("", speaker)), None)


def talk(draft: Draft, command: commands.Talk) -> None:
    """Spend a minute on Dialettica."""
    draft.between_rounds("trattare")
    speaker = draft[command.who]
    if speaker.side != Side.PARTY or not draft.can_act(speaker):
        raise RulesError(f"{speaker.name} ora non può parlare per la compagnia.")
    if _attitude(draft, speaker.name) is None:
        raise RulesError(f"Prima serve la reazione degli avversari verso {speaker.name}.")
    draft.then(Task(Job.DIALECTIC, speaker.name), Task(Job.MINUTE))


def dialectic(draft: Draft, task: Task) -> None:
    """Roll Dialettica, and move the attitude towards the speaker."""
    if before := _attitude(draft, task.who):
        speaker, source = draft[task.who].sheet, draft.dice(task.who)
        rolled = roll_dialectic(speaker, before.reaction, source, draft.settings)
        draft.tell(rolled.explanation)
        after = replace(before, reaction=rolled.reaction)
        draft.attitudes = tuple(after if each is before else each for each in draft.attitudes)
