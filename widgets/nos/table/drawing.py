"""The fight as HTML: the end of the log, and the sheets to print."""

from collections.abc import Callable

from markupsafe import Markup

from nos_rules.core import Event
from nos_rules.explain import number
from nos_rules.nos import Fight, Side
from nos_rules.nos.fight import EventKind
from nos_widgets.kit import explained, join, note
from nos_widgets.nos.sheets.card import card
from nos_widgets.nos.table.session import title

LOG_LINES = 30  # the page draws them all again at each step
_LOG = Markup(
    '<div class="nos-log" role="region" aria-label="Registro" tabindex="0">'
    '<div><div>{}</div><div class="nos-fresh">{}</div></div></div>'
)


def on_the_ground(fight: Fight) -> Markup:
    """The items that have been dropped, if any."""
    lying = [
        item.name + (f" (a {number(item.position)} m)" if fight.options.distances else "")
        for item in fight.dropped
    ]
    return note(f"A terra: {', '.join(lying)}.") if lying else Markup()


def log(fight: Fight, line: Callable[[Event], Markup]) -> Markup:
    """The latest events, oldest first, with those of the last step marked."""
    lines = [line(each) for each in reversed(fight.latest(LOG_LINES))]
    old = max(0, len(lines) - len(fight.last_events))
    return _LOG.format(join(*lines[:old]), join(*lines[old:])) if lines else Markup()


def log_line(event: Event) -> Markup:
    """One event in the log."""
    drawn = explained(event.explanation)
    if event.kind == EventKind.ROUND:
        return Markup('<div class="nos-new-round">{}</div>').format(drawn)
    return drawn


def log_sheet(fight: Fight) -> Markup:
    """The whole log, to print."""
    lines = (
        Markup("<h4>{}</h4>" if each.kind == EventKind.ROUND else "<p>{}</p>").format(each)
        for each in fight.events
    )
    return Markup("<h3>{}</h3>{}").format(title(fight), join(*lines))


def cards(fight: Fight, side: Side) -> Markup:
    """The sheets of a side as they are now, to print, and those whom it has lost."""
    lost = ", ".join(f"{name} ({how})" for name, how in fight.casualties(side).items())
    return Markup('<h3>{}</h3><div class="nos-cards">{}</div>{}').format(
        side.capitalize(),
        join(*map(card, fight.survivors(side))),
        lost and note(f"Perdite: {lost}."),
    )
