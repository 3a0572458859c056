"""The table's one screen."""

from typing import TYPE_CHECKING

from nos_rules import dice
from nos_rules.nos.fight import Fight
from nos_rules.nos.fight.autoplay import log_frame
from nos_rules.nos.fight.state import Phase
from nos_widgets.kit import Fold, Panel, View, column
from nos_widgets.nos.table import board
from nos_widgets.nos.table.actions import ActionForm
from nos_widgets.nos.table.desk import Desk
from nos_widgets.nos.table.laying import JoinForm, OptionsForm
from nos_widgets.nos.table.master import MasterForm
from nos_widgets.nos.table.prompt import Prompt
from nos_widgets.saves import FilesPanel, UndoBar

if TYPE_CHECKING:
    import pandas as pd

RULES = "N06", "N08", "N17", "N18"


class GameTable(Panel):
    """Runs a NOS encounter, and resumes the last one by itself. `source` replaces its dice."""

    def __init__(self, source: dice.Source | None = None) -> None:
        self.desk = desk = Desk(source)
        session, self._phase = desk.session, desk.fight.phase
        log = board.Log()
        self.latest = View(lambda: log.html(session.history), session).add_class("nos-log-view")
        self.board = View(lambda: board.board(desk.fight), session).add_class("nos-board-view")
        self.prompt = Prompt(desk)
        laying = self._phase == Phase.MEETING
        self.joining = Fold("Aggiungi combattenti", lambda: JoinForm(desk), opened=laying)
        self.options = Fold("Dadi veri e altre opzioni", lambda: OptionsForm(desk), opened=laying)
        self.actions = Fold("Cambia un'azione", lambda: ActionForm(desk))
        self.master = Fold("Il master decide", lambda: MasterForm(desk))
        self.files = FilesPanel(session)
        forms = column(self.joining, self.options, self.actions, self.master, self.files)
        watch = column(self.board, self.latest).add_class("nos-watch")
        parts = UndoBar(session), self.prompt, watch, forms.add_class("nos-forms")
        super().__init__("Il tavolo del master", RULES, column(*parts).add_class("nos-desk"))
        session.on_change(self._follow_phase)

    @property
    def fight(self) -> Fight:
        """The fight as it is now."""
        return self.desk.fight

    def to_frame(self) -> "pd.DataFrame":
        """The log so far, one result to a row."""
        return log_frame(self.desk.session.log)

    def _follow_phase(self) -> None:
        """The forms that lay the table are open until the fight starts."""
        if self.fight.phase != self._phase:
            self._phase = self.fight.phase
            for fold in (self.joining, self.options):
                fold.toggle.value = self._phase == Phase.MEETING
