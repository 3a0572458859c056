"""The players' screen.

It is built from names, states and kinds of event, never from the log's own sentences, which are
full of what the players must not know. Of a foe it shows only the name and what `_state` says.
"""

from collections.abc import Iterator
from itertools import islice, takewhile

from markupsafe import Markup

from nos_rules.core import Event
from nos_rules.explain import listed, number
from nos_rules.nos import Fight, Side
from nos_rules.nos.fight import EventKind, Fighter, Phase, Standing, Topic, TurnState
from nos_widgets import kit
from nos_widgets.nos.adventure import KeptAdventure
from nos_widgets.nos.table.board import in_order, look, share_left
from nos_widgets.nos.table.session import TableSession

LINES = 6
SEARCHED = 200  # the latest events, among which those lines are found
_FOR_ALL: dict[str, str] = {
    EventKind.ROUND: "Round {round}",
    EventKind.HIT: "{who} colpisce {target}",
    EventKind.MISS: "{who} manca {target}",
    EventKind.DEFLECTION: "{who} deflette un colpo",
    EventKind.WOUND: "{who} subisce una ferita",
    EventKind.FALL: "{who} cade",
    EventKind.DEATH: "{who} muore",
    EventKind.EXIT: "{who} è fuori dallo scontro",
    EventKind.END: "Fine dello scontro",
}
_FOR_THE_PARTY = _FOR_ALL | {
    EventKind.WOUND: "{who} perde {value} PF",
    EventKind.HEALING: "{who} recupera {value} PF",
}


class PlayersScreen(kit.Panel):
    """Follows the game master's table, from any window of the same device. It changes nothing."""

    def __init__(self) -> None:
        self.session = TableSession(KeptAdventure(), None, None)
        self.view = kit.View(lambda: players_view(self.session.fight), self.session)
        super().__init__("Lo scontro", (), self.view)
        self.add_class("nos-players")


def players_view(fight: Fight) -> Markup:
    """Whose turn it is, everyone in sight, and what has just happened."""
    seen = {each.name: each for each in in_order(fight) if _in_sight(fight, each)}
    acting = _acting(fight, seen)
    entries = (_entry(each, each.name in acting) for each in seen.values())
    lines = reversed(list(islice(_lines(fight, seen), LINES)))
    return Markup(
        '<p class="nos-whose-turn" role="status">{}</p><ol class="nos-order">{}</ol>'
        '<div class="nos-story">{}</div>'
    ).format(_heading(fight, acting), kit.join(*entries), kit.join(*map(kit.note, lines)))


def _in_sight(fight: Fight, who: Fighter) -> bool:
    """Before the rounds, foes are seen once they have reacted: until then they can be hidden."""
    met = fight.phase != Phase.ENCOUNTER or bool(fight.state.attitudes)
    return who.side == Side.PARTY or (met and not who.hidden)


def _acting(fight: Fight, seen: dict[str, Fighter]) -> list[str]:
    """In a hidden foe's turn the next seems to have begun, since a gap would give it away."""
    able = [each for each in seen.values() if each.can_act(fight.state.clock)]
    declaring = fight.question and fight.question.topic == Topic.PLAN and not fight.acting
    if fight.phase != Phase.ROUNDS or declaring:
        return []
    waiting = [each for each in able if each.turn == TurnState.WAITING]
    if now := [name for name in fight.acting if name in seen]:
        return now
    if any(each.initiative is None for each in waiting):
        return []
    following = [each for each in waiting if each.initiative == waiting[0].initiative]
    last = [each for each in able if each.initiative == able[-1].initiative]
    return [each.name for each in following or last]


def _heading(fight: Fight, acting: list[str]) -> str:
    if fight.phase != Phase.ROUNDS:
        return "Lo scontro è finito." if fight.phase == Phase.OVER else "La compagnia"
    return f"Round {fight.round}" + (f": tocca a {listed(acting)}" if acting else "")


def _entry(who: Fighter, current: bool) -> Markup:
    hp = Markup('<span class="nos-hp" style="--nos-left:{}%"><b>{}</b>/{} PF</span> ').format(
        share_left(who), number(who.health.hp), who.sheet.hp
    )
    return Markup('<li class="{}"{}><b>{}</b> {}<em>{}</em></li>').format(
        look(who),
        Markup(' aria-current="true"') if current else "",
        who.name,
        hp if who.side == Side.PARTY else "",
        _state(who),
    )


def _state(who: Fighter) -> str:
    if who.dead:
        return "senza vita"
    if who.standing != Standing.FIGHTING:
        return who.standing.value
    if who.side == Side.PARTY:
        return "" if who.conscious else "in agonia" if who.dying else "senza sensi"
    if not who.conscious:
        return "senza sensi"
    if who.health.hp == who.sheet.hp:
        return "senza ferite"
    return "ferite lievi" if who.health.hp * 2 > who.sheet.hp else "ferite gravi"


def _lines(fight: Fight, seen: dict[str, Fighter]) -> Iterator[str]:
    """The latest first, back to the start of this encounter's rounds."""
    for event in takewhile(lambda each: each.round, fight.latest(SEARCHED)):
        if {event.who, event.target} <= {"", *seen} and (line := _line(event, seen)):
            yield line


def _line(event: Event, seen: dict[str, Fighter]) -> str:
    ours = event.who in seen and seen[event.who].side == Side.PARTY
    sentences = _FOR_THE_PARTY if ours and event.value else _FOR_ALL
    return sentences.get(event.kind, "").format_map(vars(event))
