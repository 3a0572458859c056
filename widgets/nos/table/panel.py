"""The table's one screen."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

import ipywidgets as w
from markupsafe import Markup

from nos_rules import RulesError, dice
from nos_rules.nos import Combatant, Fight, Settings, Side
from nos_rules.nos.fight import Phase
from nos_rules.nos.fight import commands as c
from nos_widgets import contents, house, kit
from nos_widgets.address import Address
from nos_widgets.nos.adventure import Adventure, Encounter, KeptAdventure, handoff
from nos_widgets.nos.table import drawing
from nos_widgets.nos.table.board import Board
from nos_widgets.nos.table.card import ACTION, FighterCard
from nos_widgets.nos.table.prompt import Prompt
from nos_widgets.nos.table.seating import encounter_name
from nos_widgets.nos.table.session import TableSession
from nos_widgets.nos.table.setup import JoinForm, OptionsForm, adventure_editor
from nos_widgets.session import FilesPanel, UndoBar
from nos_widgets.store import RecordKind

if TYPE_CHECKING:
    import pandas as pd

RULES = "N06", "N08", "N17", "N18"
_PLAYERS = Markup(
    '<a class="nos-link" href="{url}">Schermo dei giocatori</a> '
    '<a class="nos-link" href="{url}" target="_blank" rel="noopener">in un\'altra finestra</a>'
)
_odds_url = lru_cache(1)(handoff.odds_url)  # most steps wound nobody


class GameTable(kit.Panel):
    """Runs NOS encounters, and resumes the last one by itself.

    `source` replaces its dice. Given a `party` and `foes`, it opens on them instead, and leaves
    the reader's adventure as it is; given `settings`, it ignores the reader's house rules.
    """

    def __init__(
        self,
        source: dice.Source | None = None,
        *,
        party: Sequence[Combatant] = (),
        foes: Sequence[Combatant] = (),
        settings: Settings | None = None,
    ) -> None:
        kept = KeptAdventure()
        if party or foes:
            kept.borrow(Adventure().with_party(party or kept.value.party).with_foes(foes))
        self.session = session = TableSession(kept, settings and Settings.of(settings), source)
        self.address, self.card = Address(), FighterCard(session)
        self.prompt = Prompt(session, partial(self.card.open_on, tab=ACTION))
        self.start_question, self.start_answers = kit.View(), kit.Keypad()
        self._house_problem = house.problem()
        self.warnings, self.board = kit.View(self._warnings), Board(self.card.open_on)
        self.remarks, self.note = kit.View(self._remarks), kit.View(self._note, kept)
        line = lru_cache(2 * drawing.LOG_LINES)(drawing.log_line)  # most were there a step ago
        self.latest = kit.View(lambda: drawing.log(self.fight, line)).add_class("nos-log-view")
        differ = kit.note("Le tue regole della casa non sono quelle di questo scontro.")
        adopt = "Adotta le regole di adesso", lambda: c.Configure(None, session.rules)
        self.new_rules = kit.column(kit.View(lambda: differ), self.prompt.button(*adopt))
        self.adventure = kit.Fold("Compagnia e incontri", partial(adventure_editor, session))
        self.end = self.prompt.button("Termina lo scontro", c.End())
        forms = kit.column(
            self.new_rules,
            self.adventure,
            kit.Fold("Aggiungi combattenti", partial(JoinForm, session)),
            kit.Fold("Dadi e altre opzioni", partial(OptionsForm, session)),
            kit.Fold("Fogli da stampare", self._handouts),
            FilesPanel(session),
            self.end,
        ).add_class("nos-forms")
        overview = kit.column(self.board, self.remarks, self.note, self.latest).add_class(
            "nos-overview"
        )
        self._asking = kit.column(self.start_question, self.start_answers)
        screen = kit.column(UndoBar(session), self.prompt, overview, self.card, forms)
        screen.add_class("nos-encounter")
        super().__init__(
            "Il tavolo del master", RULES, self.address, self.warnings, self._asking, screen
        )
        self.add_class("nos-game-table")
        session.observe(lambda _: self.render(), "fight")
        kept.observe(lambda _: self.warnings.refresh(), "problem")
        session.store.follow(self._follow_rules, RecordKind.HOUSE_RULES)
        kit.watch(self._addressed, self.address)
        self.render()

    @property
    def fight(self) -> Fight:
        """The fight as it is now."""
        return self.session.fight

    def to_frame(self) -> "pd.DataFrame":
        """The log so far, one result to a row."""
        return self.fight.to_frame()

    def render(self) -> None:
        """Draw the fight. Each form follows it by itself."""
        self.board.show(self.fight)
        self.remarks.refresh()
        self.note.refresh()
        self.latest.refresh()
        kit.set_visible(self._asking, False)
        kit.set_visible(self.new_rules, self.fight.settings != self.session.rules)
        kit.set_visible(self.adventure, self.fight.phase == Phase.ENCOUNTER)
        kit.set_visible(self.end, self.fight.phase == Phase.ROUNDS)

    def _follow_rules(self) -> None:
        self._house_problem = house.problem()
        self.warnings.refresh()
        self.session.current_rules()
        self.render()

    def _addressed(self) -> None:
        if self.address.fragment == handoff.START:
            self.address.forget_fragment()
            self._start(self.session.adventure.value.encounter)
        self.remarks.refresh()

    def _start(self, encounter: Encounter) -> None:
        """Another tool has sent this encounter. If it is the one under way, that simply goes on."""
        session = self.session
        play = partial(self.prompt.message.show, partial(session.play, encounter))
        if not session.is_busy and session.same_party and session.rest_due(encounter):
            if session.fight.over:  # between two encounters the table offers the rest
                self.prompt.give(session.next_encounter)
        elif not session.is_busy:
            play()
        elif session.encounter_id != encounter.id:
            said = (
                f"Al tavolo c'è uno scontro in corso: {session.title}. "
                "Se ne cominci un altro, lo ritrovi in «Salvataggi e registro»."
            )
            self.start_question.show(lambda: kit.note(said))
            self.start_answers.show(
                [
                    kit.Key("Continua lo scontro in corso", self.render, "primary"),
                    kit.Key(f"Comincia «{encounter.name}»", play),
                ]
            )
            kit.set_visible(self._asking, True)

    def _warnings(self) -> Markup:
        problems = self._house_problem, self.session.adventure.problem
        return kit.join(*map(kit.problem, filter(None, problems)))

    def _remarks(self) -> Markup:
        players = _PLAYERS.format(url=contents.url("strumenti/giocatori.ipynb"))
        shown = "" if self.session.adventure.borrowed else players  # they see what is stored
        links = Markup('<p class="nos-table-links">{} {}</p>').format(shown, self._odds_link())
        return links + drawing.on_the_ground(self.fight)

    def _note(self) -> object:
        return self.session.note and Markup('<p class="nos-room">{}</p>').format(self.session.note)

    def _odds_link(self) -> Markup:
        """Under JupyterLab a page has no address, and so no link could carry the fight."""
        party, foes = (self.fight.survivors(side, standing=True) for side in Side)
        if not (party and foes and self.address.page):
            return Markup()
        name = encounter_name(self.fight) or "Lo scontro al tavolo"
        try:
            url = _odds_url(name, tuple(party), tuple(foes), self.fight.settings)
        except RulesError:
            return Markup("I combattenti sono troppi per passarli al simulatore.")
        link = Markup('<a class="nos-link nos-odds" href="{}">Come può finire da qui?</a>')
        return link.format(url)

    def _handouts(self) -> w.Box:
        sheets = {
            "registro": lambda: drawing.log_sheet(self.fight),
            "compagnia": lambda: drawing.cards(self.fight, Side.PARTY),
            "avversari": lambda: drawing.cards(self.fight, Side.FOES),
        }
        return kit.Handouts(sheets, self.session)
