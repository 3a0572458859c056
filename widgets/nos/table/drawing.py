"""The fight as HTML: everyone at a glance, the end of the log, and the sheets to print."""

from collections.abc import Callable

from markupsafe import Markup

from nos_rules.core import Event
from nos_rules.explain import number
from nos_rules.nos import Fight, Side
from nos_rules.nos.fight import EventKind, Fighter, TurnState
from nos_widgets.kit import explained, join, note
from nos_widgets.nos.sheets.card import card
from nos_widgets.nos.table.session import title

LOG_LINES = 60
ONE_COLUMN = 10  # more than these would not fit a phone's screen under the question
_ROW = Markup(
    '<tr class="{kind}"{current}><td>{initiative}</td>'
    '<th scope="row"><div>{name} {notes}</div></th>'
    '<td class="nos-hp" style="--nos-left:{share}%"><b>{hp}</b>/{most}</td>'
    "<td>{armor_class}</td>{at}</tr>"
)
_LOG = Markup(
    '<div class="nos-log" role="region" aria-label="Registro" tabindex="0">'
    '<div><div>{}</div><div class="nos-fresh">{}</div></div></div>'
)


def board(fight: Fight) -> Markup:
    """Everyone, with PF, the CA of this moment, and conditions."""
    order = sorted(fight.fighters, key=_place)
    half = (len(order) + 1) // 2
    columns = [order[:half], order[half:]] if len(order) > ONE_COLUMN else [order]
    tables = join(*(_table(fight, column) for column in columns if column))
    lying = [
        item.name + (f" (a {number(item.position)} m)" if fight.options.distances else "")
        for item in fight.dropped
    ]
    kind = "nos-crowded" if columns[1:] else ""
    drawn = Markup('<div class="{}">{}</div>').format(kind, tables) if order else Markup()
    return drawn + (note(f"A terra: {', '.join(lying)}.") if lying else "")


def _place(who: Fighter) -> tuple[bool, bool, int]:
    """Acting order. Those who are out go last, the party's first, so as not to hide the others."""
    if not who.fighting:
        return True, who.side != Side.PARTY, 0
    return False, who.initiative is None, -(who.initiative or 0)


def _table(fight: Fight, fighters: list[Fighter]) -> Markup:
    labels = ["In.", "Chi", "PF", "CA", *["m"] * fight.options.distances]
    head = join(*(Markup('<th scope="col">{}</th>').format(label) for label in labels))
    table = Markup('<table class="nos-board"><thead><tr>{}</tr></thead><tbody>{}</tbody></table>')
    return table.format(head, join(*(_row(fight, each) for each in fighters)))


def _row(fight: Fight, who: Fighter) -> Markup:
    armor_class = who.armor_class(fight.settings).total
    changed = Markup("<mark>{}</mark>" if armor_class != who.sheet.armor_class else "{}")
    notes = [Markup("<em>{}</em>").format(text) for text in fight.status(who.name)]
    if who.plan and (who.turn != TurnState.DONE or who.spent):
        notes.append(Markup("<small>{}</small>").format(who.plan))
    asked = fight.question and fight.question.who == who.name
    return _ROW.format(
        kind=("nos-party" if who.side == Side.PARTY else "nos-foe")
        + " nos-out" * (not who.fighting),
        current=Markup(' aria-current="true"') if asked else "",
        initiative="" if who.initiative is None else number(who.initiative),
        name=who.name,
        notes=Markup(" ").join(notes),
        share=max(0, who.health.hp) * 100 // who.sheet.hp,
        hp=number(who.health.hp),
        most=who.sheet.hp,
        armor_class=changed.format(number(armor_class)),
        at=Markup("<td>{}</td>").format(number(who.position)) if fight.options.distances else "",
    )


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
