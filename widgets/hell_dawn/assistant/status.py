"""A fight at a glance: whose turn, everybody's points, what is going on, and the log."""

from markupsafe import Markup

from nos_rules.hell_dawn import Visibility, rulings
from nos_rules.hell_dawn.fight.effects import GRIPS, Effect, Lasting
from nos_rules.hell_dawn.fight.poisoning import due_poison
from nos_rules.hell_dawn.fight.state import Fight, Fighter
from nos_rules.saves import History
from nos_widgets.hell_dawn.views import rests_on
from nos_widgets.kit import explained, join, note, rule_link, table
from nos_widgets.kit.markup import details

EARLIER_STEPS = 12


def title(fight: Fight) -> str:
    """What a fight is called among the saved ones."""
    names = [each.name for each in fight.fighters]
    return (", ".join(names[:3]) + "…" * (len(names) > 3)) or "Scontro"


def status(fight: Fight) -> Markup:
    """The order of action with everybody's points, then the running effects."""
    if not fight.fighters:
        return note("Aggiungi qui sotto i personaggi dello scontro, oppure parti dall'esempio.")
    rows = map(_row, fight.fighters)
    marked = fight.place if fight.actor else -1
    # Knowing where an enemy is needs no reminder; it shows among the effects that can be ended.
    effects = [each for each in fight.effects if each.kind is not Lasting.SEEN]
    return join(
        Markup('<p class="nos-turn">{}</p>').format(_heading(fight)),
        table(("Chi", "Costituzione", "Debilitanti"), rows, marked=marked),
        rests_on([rulings.WOUNDS] * any(not each.stands for each in fight.fighters)),
        *(_effect(fight, each) for each in effects),
    )


def _heading(fight: Fight) -> str:
    if not fight.round:
        return "Prima dello scontro"
    words = [f"Turno {fight.round}"]
    if due_poison(fight):
        words += ["prima i veleni"]
    else:
        words += [f"tocca a {fight.actor.name}" if fight.actor else "nessuno è in piedi"]
    if sum(each.stands for each in fight.fighters) == 1:
        words += ["nessun altro è in piedi"]
    return " · ".join(words + [str(fight.visibility)] * (fight.visibility is not Visibility.CLEAR))


def _row(fighter: Fighter) -> tuple[object, ...]:
    name = fighter.name if fighter.stands else f"{fighter.name} ({fighter.condition})"
    return name, f"{fighter.constitution} su {fighter.character.constitution}", fighter.debilitating


def _effect(fight: Fight, effect: Effect) -> Markup:
    actor = fight.actor.name if fight.actor else ""
    concerned = actor == effect.owner or (effect.kind in GRIPS and actor == effect.other)
    now = effect.due if effect.kind is Lasting.POISONED else concerned
    line = (
        '<p class="nos-effect nos-due"><b>Ora:</b> {} {}</p>'
        if now
        else '<p class="nos-effect">{} {}</p>'
    )
    return Markup(line).format(effect, rule_link(effect.rule))


def log(history: History[Fight]) -> Markup:
    """The last step that told something, with those before it folded, newest first."""
    recent = history.steps[max(history.at - EARLIER_STEPS, 0) : history.at + 1]
    told = [explained(*step.explanations) for step in reversed(recent) if step.explanations]
    if not told:
        return Markup()
    earlier = details("I passi precedenti, dal più recente", join(*told[1:])) if told[1:] else ""
    return join(note("Ultimo passo"), told[0], earlier)
