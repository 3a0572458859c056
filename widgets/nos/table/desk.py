"""What the parts of the table share: the session, the dice, and the way to give a command."""

from collections.abc import Callable

import ipywidgets as w

from nos_rules import dice
from nos_rules.nos import Side
from nos_rules.nos.fight import SAVES, Fight, step
from nos_rules.nos.fight.commands import Command
from nos_rules.nos.fight.draft import listed
from nos_widgets import house
from nos_widgets.kit import View, button, note
from nos_widgets.saves import Session


class Desk:
    """One fight being played. Each command is a step that is saved and can be undone."""

    def __init__(self, source: dice.Source | None = None) -> None:
        self.source = source or dice.Seeded()
        self.session = Session(SAVES, lambda: Fight(settings=house.current().nos), title)

    @property
    def fight(self) -> Fight:
        """The fight as it is now."""
        return self.session.state

    def do(self, command: Command) -> None:
        """Obey a command, or refuse it with a `RulesError`."""
        after, told = step(self.fight, command, self.source)
        if told or after != self.fight:
            self.session.apply((after, told))


class Form(w.Box):
    """Controls that give commands, with any refusal shown right below them."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.message = View()
        super().__init__(_dom_classes=("nos-column",))
        desk.session.on_change(self.message.clear)

    def give(self, make: Callable[[], Command]) -> bool:
        """Give the command that `make` builds. False if either step was refused."""
        return self.message.show(lambda: self.desk.do(make()))

    def command(self, label: str, make: Callable[[], Command], primary: bool = False) -> w.Button:
        """A button that gives a command."""
        return button(label, lambda: self.give(make), primary=primary)


def note_view(text: str) -> View:
    """A fixed line of quiet text."""
    return View(lambda: note(text))


def title(fight: Fight) -> str:
    """What a fight is called among the saved ones."""
    sides = ([each.name for each in fight.fighters if each.side == side] for side in Side)
    return " contro ".join(listed(names, 4) for names in sides if names) or "Tavolo vuoto"
