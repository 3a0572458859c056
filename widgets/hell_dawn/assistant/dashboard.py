"""The assistant's two faces: one attack at once, or a whole fight turn by turn."""

from collections.abc import Callable

import ipywidgets as w

from nos_rules.hell_dawn import samples
from nos_rules.hell_dawn.fight import SAVES, Command, Fight, Verb, declare, join
from nos_rules.hell_dawn.fight.overrule import start_in_order
from nos_rules.hell_dawn.fight.state import Step
from nos_widgets import house
from nos_widgets.hell_dawn.assistant import status
from nos_widgets.hell_dawn.assistant.keeper import Corrections, People
from nos_widgets.hell_dawn.assistant.part import Part
from nos_widgets.hell_dawn.assistant.rolls import Rolls, waits
from nos_widgets.hell_dawn.assistant.turn import Turn
from nos_widgets.hell_dawn.calculator import Calculator
from nos_widgets.kit import Buttons, Fold, Panel, View, column, row, set_visible
from nos_widgets.saves import FilesPanel, Session, UndoBar

ONE_ATTACK, WHOLE_FIGHT = "Un solo attacco", "Tutto lo scontro"


class Tracker(Part):
    """A fight, from its first character to its last turn."""

    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self.status = View(lambda: status.status(self.fight), session)
        self.example = self.button("Prova con John e Malcom", _example)
        self._start = row(
            self.button(
                "Tira l'iniziativa", lambda f: declare(f, Command(Verb.INITIATIVE)), primary=True
            ),
            self.button("Comincia in quest'ordine", start_in_order),
        )
        self.rolls = Rolls(session)
        self.turn: Turn | None = None
        self._turn = column()
        self.people = Fold("Personaggi e armi", lambda: People(session))
        self.corrections = Fold("Visibilità, cure e correzioni", lambda: Corrections(session))
        self.events = View(lambda: status.log(session.history), session)
        self.children = (
            self.status,
            self.example,
            self._start,
            self.message,
            self.events,
            self.rolls,
            self._turn,
            UndoBar(session),
            self.people,
            self.corrections,
            FilesPanel(session),
        )
        self.follow()

    def follow(self) -> None:
        fight, idle = self.fight, not waits(self.fight)
        if fight.round and not self.turn:
            self.turn = Turn(self.session)
            self._turn.children = (self.turn,)
        set_visible(self.example, not fight.fighters)
        set_visible(self._start, idle and not fight.round and len(fight.fighters) > 1)
        set_visible(self._turn, idle and bool(fight.round))
        if not fight.fighters or fight.pending:
            self.people.toggle.value = not fight.fighters


def _example(fight: Fight) -> Step:
    fight, first = join(fight, samples.JOHN)
    fight, second = join(fight, samples.MALCOM)
    return fight, first + second


class Assistant(Panel):
    """It opens on the fight in progress, if there is one, and else on the single attack."""

    def __init__(self) -> None:
        self.session = Session(
            SAVES, lambda: Fight(settings=house.current().hell_dawn), status.title
        )
        resumed = self.session.state.fighters or self.session.problem
        self._makers: dict[str, Callable[[], w.Widget]] = {
            ONE_ATTACK: Calculator,
            WHOLE_FIGHT: lambda: Tracker(self.session),
        }
        self.faces: dict[str, w.Widget] = {}
        self.mode = Buttons(
            "Che cosa vuoi seguire?", self._makers.keys(), WHOLE_FIGHT if resumed else ONE_ATTACK
        )
        self._body = column()
        super().__init__("Assistente per la chat", ["H01"], self.mode, self._body)
        self.mode.on_change(self._switch)
        self._switch()

    def _switch(self) -> None:
        mode = self.mode.value
        if mode not in self.faces:
            self.faces[mode] = self._makers[mode]()
        self._body.children = (self.faces[mode],)
