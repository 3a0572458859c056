"""What the parts of the assistant share: the fight, and a place for their refusals."""

from collections.abc import Callable

import ipywidgets as w

from nos_rules.hell_dawn.fight.state import Fight, Step
from nos_widgets.hell_dawn.form import Form
from nos_widgets.kit import View, button
from nos_widgets.saves import Session


class Part(Form):
    """A form over the session's fight. A refusal appears in `message`, and changes nothing."""

    def __init__(self, session: Session[Fight]) -> None:
        super().__init__()
        self.session = session
        self.message = View()
        session.on_change(self.message.clear)
        session.on_change(self.follow)

    @property
    def fight(self) -> Fight:
        """The fight as it is now."""
        return self.session.state

    def follow(self) -> None:
        """Catch up with the fight."""

    def take(self, step: Callable[[Fight], Step]) -> bool:
        """Take a step, or say why not."""
        return self.message.show(lambda: self.session.apply(step(self.fight)))

    def button(self, label: str, step: Callable[[Fight], Step], primary: bool = False) -> w.Button:
        """A button that takes a step."""
        return button(label, lambda: self.take(step), primary=primary)
