"""A fight at a glance: whose turn, everybody's points, what is going on, and the log."""

from collections.abc import Callable

from markupsafe import Markup

from nos_rules.core import Event
from nos_rules.explain import Basis, Explanation
from nos_rules.hell_dawn import EventKind, Fight, Visibility, rulings
from nos_rules.hell_dawn.fight.effects import GRIPS, Effect, EffectKind
from nos_rules.hell_dawn.fight.state import Fighter
from nos_widgets import kit
from nos_widgets.hell_dawn.views import rests_on
from nos_widgets.kit.markup import details

LATEST_EVENTS = 30


def title(fight: Fight) -> str:
    """What a fight is called among the saved ones."""
    names = [each.name for each in fight.fighters]
    return (", ".join(names[:3]) + "…" * (len(names) > 3)) or "Scontro"


def status(fight: Fight) -> Markup:
    """The order of action with everybody's points, then the running effects."""
    if not fight.fighters:
        return kit.note("Aggiungi qui sotto i personaggi dello scontro, oppure parti dall'esempio.")
    marked = fight.fighters.index(fight.actor) if fight.actor else -1
    # Knowing where an enemy is needs no reminder; it shows among the effects that can be ended.
    effects = [each for each in fight.state.effects if each.kind is not EffectKind.SEEN]
    return kit.join(
        Markup('<p class="nos-turn">{}</p>').format(_heading(fight)),
        kit.table(
            ("Chi", "Costituzione", "Debilitanti", "Colpi"),
            map(_row, fight.fighters),
            marked=marked,
        ),
        rests_on([rulings.WOUNDS] * any(not each.stands for each in fight.fighters)),
        *(_effect(fight.state.turn, each) for each in effects),
    )


def _heading(fight: Fight) -> str:
    if not fight.round:
        return "Prima dello scontro"
    words, light = [f"Turno {fight.round}"], fight.state.visibility
    if fight.over:
        words += [f"vince {fight.winner}" if fight.winner else "nessuno è in piedi"]
    elif any(each.due for each in fight.state.effects):
        words += ["prima i veleni"]
    elif fight.actor:
        words += [f"tocca a {fight.actor.name}"]
    return " · ".join(words + [str(light)] * (light is not Visibility.CLEAR))


def _row(fighter: Fighter) -> tuple[object, ...]:
    name = fighter.name if fighter.stands else f"{fighter.name} ({fighter.condition})"
    loaded = filter(None, map(fighter.rounds, fighter.character.weapons))
    points = f"{fighter.constitution} su {fighter.character.constitution}"
    return name, points, fighter.debilitating, ", ".join(str(each.loaded) for each in loaded)


def _effect(actor: str, effect: Effect) -> Markup:
    concerned = actor == effect.owner or (effect.kind in GRIPS and actor == effect.other)
    now = effect.due if effect.kind is EffectKind.POISONED else concerned
    line = (
        '<p class="nos-effect nos-due"><b>Ora:</b> {} {}</p>'
        if now
        else '<p class="nos-effect">{} {}</p>'
    )
    return Markup(line).format(effect, kit.rule_link(effect.rule))


def log(fight: Fight, explained: Callable[[Explanation], Markup]) -> Markup:
    """What the last step told, a line each; then the latest events in full, folded."""
    # The heading gives the turn, and the line of an attack stands beside its question.
    told = (
        each for each in fight.last_events if each.kind not in (EventKind.ROUND, EventKind.ATTACK)
    )
    latest = [explained(each.explanation) for each in fight.latest(LATEST_EVENTS)]
    whole = details("Gli ultimi fatti, dal più recente", kit.join(*latest)) if latest else ""
    return kit.join(*map(_line, told), whole)


def _line(event: Event) -> Markup:
    told = event.explanation
    ours = {each.basis for each in told.terms} | {each.basis for each in told.rulings}
    badges = Markup(" ").join(kit.badge(basis) for basis in Basis if basis in ours - {Basis.RULE})
    return Markup('<p class="nos-told">{} {}</p>').format(event, badges)
