"""What opens when the game master taps a combatant."""

from collections.abc import Callable
from functools import cache

from markupsafe import Markup

from nos_rules.explain import number
from nos_widgets import kit
from nos_widgets.nos.sheets.card import attacks_text
from nos_widgets.nos.table.actions import ActionForm
from nos_widgets.nos.table.corrections import MarksForm, SheetForm
from nos_widgets.nos.table.session import FighterForm, TableForm, TableSession
from nos_widgets.nos.table.wounds import HealingForm, WoundForm

WOUND, ACTION = "Ferisci", "Azione"
FORMS: dict[str, Callable[[TableSession], FighterForm]] = {
    WOUND: WoundForm,
    "Cura": HealingForm,
    "Segna": MarksForm,
    ACTION: ActionForm,
    "Scheda": SheetForm,
}


class FighterCard(TableForm):
    """It opens on the damage, and any step closes it. Each of its forms is built when needed."""

    def __init__(self, session: TableSession) -> None:
        super().__init__(session)
        self.name, self._form = "", cache(lambda tab: FORMS[tab](session))
        self._shown: FighterForm | None = None
        self.tabs = self.add(kit.Buttons("Che cosa", list(FORMS)))
        self._title = kit.View(self._heading)
        self._top = kit.row(self._title, kit.button("Chiudi", self.follow))
        self.add_class("nos-fighter-card")
        self.follow()

    def open_on(self, name: str, tab: str = WOUND) -> None:
        """Show a combatant."""
        with self.batch(notify=False):
            self.name, self.tabs.value = name, tab

    def reset(self) -> None:
        self.name = ""

    def render(self) -> None:
        if self._shown:
            self._shown.name = ""
        if self.name:
            self._shown = self._form(self.tabs.value)
            self._shown.open_on(self.name)
            self._title.refresh()
            self.children = self._top, self.tabs, self._shown
        kit.set_visible(self, bool(self.name))

    def _heading(self) -> Markup:
        if not self.name:
            return Markup()
        who = self.fight[self.name]
        armor_class = number(who.armor_class(self.fight.settings).total)
        facts = f"{number(who.health.hp)}/{who.sheet.hp} PF · CA {armor_class}"
        return Markup('<p role="status"><b>{}</b> {}</p><p class="nos-when">{}</p>').format(
            who.name, facts, attacks_text(who.sheet)
        )
