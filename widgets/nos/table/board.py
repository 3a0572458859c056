"""Everyone in acting order, each a thing to tap."""

from collections.abc import Callable

from markupsafe import Markup

from nos_rules.explain import number
from nos_rules.nos import Fight, Side
from nos_rules.nos.fight import Deed, Fighter, TurnState
from nos_rules.nos.fight.plan import done_by
from nos_rules.nos.supplies import counts_text
from nos_widgets import kit
from nos_widgets.kit import light

ONE_COLUMN = 6  # more than these would not fit a phone's screen under the question
_ENTRY = Markup(
    '<div class="nos-fighter {kind}"{current}>'
    '<span class="nos-initiative" title="Iniziativa">{initiative}</span> <b>{name}</b> '
    '<span class="nos-numbers"><span class="nos-hp" style="--nos-left:{share}%">'
    "<b>{hp}</b>/{most} PF</span> <span>CA {armor_class}</span> {at}</span> {notes}</div>"
)


class Board(light.Box):
    """A step redraws only the entries that it changed."""

    children: tuple[light.Box, ...]

    def __init__(self, tapped: Callable[[str], object]) -> None:
        super().__init__((kit.column(), kit.column()), _dom_classes=("nos-board",))
        self._tapped, self._entries = tapped, dict[str, _Entry]()

    def show(self, fight: Fight) -> None:
        """Draw a fight."""
        old, order = self._entries, in_order(fight)
        self._entries = {f.name: old.get(f.name) or _Entry(f.name, self._tapped) for f in order}
        asked = [fight.question.who] if fight.question and fight.question.who else fight.acting
        for who in order:
            self._entries[who.name].show(fight, who, who.name in asked)
        entries = list(self._entries.values())
        half = (len(entries) + 1) // 2 if len(entries) > ONE_COLUMN else len(entries)
        left, right = self.children
        left.children, right.children = entries[:half], entries[half:]
        (self.add_class if right.children else self.remove_class)("nos-crowded")


class _Entry(light.Box):
    """A button can hold only plain text, so a clear one lies over the drawing."""

    def __init__(self, name: str, tapped: Callable[[str], object]) -> None:
        self.view = kit.View()
        self._drawn: object = None
        button = kit.button(f"Apri {name}", lambda: tapped(name))
        super().__init__((self.view, button), _dom_classes=("nos-entry",))

    def show(self, fight: Fight, who: Fighter, current: bool) -> None:
        state = fight.state
        drawn = who, current, who.can_act(state.clock), state.phase, state.options, state.settings
        if drawn != self._drawn:
            self._drawn = drawn
            self.view.show(lambda: entry(fight, who, current))


def in_order(fight: Fight) -> list[Fighter]:
    """Acting order. Those who are out go last, the party's first, so as not to hide the others."""
    return sorted(fight.fighters, key=_place)


def _place(who: Fighter) -> tuple[bool, bool, int]:
    if not who.fighting:
        return True, who.side != Side.PARTY, 0
    return False, who.initiative is None, -(who.initiative or 0)


def share_left(who: Fighter) -> int:
    """Its PF, in hundredths."""
    return max(0, who.health.hp) * 100 // who.sheet.hp


def look(who: Fighter) -> str:
    """The classes that tell the sides apart, and those who are out."""
    return ("nos-party" if who.side == Side.PARTY else "nos-foe") + " nos-out" * (not who.fighting)


def entry(fight: Fight, who: Fighter, current: bool) -> Markup:
    """A creature with its PF, the CA of this moment, its conditions and its counts."""
    armor_class = who.armor_class(fight.settings).total
    changed = Markup("<mark>{}</mark>" if armor_class != who.sheet.armor_class else "{}")
    at = Markup("<span>{} m</span>").format(number(who.position))
    return _ENTRY.format(
        kind=look(who),
        current=Markup(' aria-current="true"') if current else "",
        initiative="" if who.initiative is None else number(who.initiative),
        name=who.name,
        share=share_left(who),
        hp=number(who.health.hp),
        most=who.sheet.hp,
        armor_class=changed.format(number(armor_class)),
        at=at if fight.options.distances else "",
        notes=_notes(fight, who),
    )


def _notes(fight: Fight, who: Fighter) -> Markup:
    states = ["di nascosto"] * who.hidden + fight.status(who.name)
    if who.side == Side.FOES and not who.conscious:  # their minutes would only crowd the screen
        states = [text.partition(", al massimo")[0] for text in states]
    notes = [Markup("<em>{}</em>").format(text) for text in states]
    if who.plan and (who.turn != TurnState.DONE or who.spent):
        kind = "nos-attacks" if who.does(Deed.ATTACK) else ""
        notes.append(
            Markup('<small class="{}">{}</small>').format(kind, done_by(who.name, who.plan))
        )
    if who.fighting and (counts := counts_text(who.sheet)):
        notes.append(Markup("<small>{}</small>").format(counts))
    return Markup('<span class="nos-states">{}</span>').format(Markup(" ").join(notes))
