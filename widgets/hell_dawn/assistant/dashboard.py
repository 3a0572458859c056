"""The assistant's two modes: one attack at once, or a whole fight turn by turn."""

from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

from nos_rules import RulesError
from nos_rules.hell_dawn import Attack, Fight, Settings, blows, commands, samples
from nos_widgets import house, kit, links
from nos_widgets.hell_dawn.assistant import status
from nos_widgets.hell_dawn.assistant.corrections import Corrections, People, sheet_is_half_typed
from nos_widgets.hell_dawn.assistant.dice import DueDice
from nos_widgets.hell_dawn.assistant.turn import TurnForm
from nos_widgets.hell_dawn.calculator import Calculator
from nos_widgets.notebook import InForce
from nos_widgets.session import FightForm, FilesPanel, Session, UndoBar
from nos_widgets.share import Arrival, Share

ONE_ATTACK, WHOLE_FIGHT = "Un solo attacco", "Tutto lo scontro"


class Tracker(FightForm[Fight]):
    """A fight, from its first character to its last turn."""

    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self.status, self.events, self._asking = kit.View(), kit.View(), kit.column()
        self._explained = lru_cache(2 * status.LATEST_EVENTS)(kit.explained)  # most are not new
        self.people = kit.Fold("Personaggi e armi", lambda: People(session))
        self.corrections = kit.Fold("Visibilità, cure e correzioni", lambda: Corrections(session))
        self.children = (
            *(self.status, self.events, self.keypad, self.message, self._asking, UndoBar(session)),
            *(self.people, self.corrections, FilesPanel(session)),
        )
        self.follow()
        self.people.toggle.value |= sheet_is_half_typed()

    @cached_property
    def dice(self) -> DueDice:
        """It stays in sight after the last die, to say what became of a paste."""
        return DueDice(self.session)

    @cached_property
    def turn(self) -> TurnForm:
        """Built with the first turn."""
        return TurnForm(self.session)

    def reset(self) -> None:
        fight = self.fight
        self.status.show(lambda: status.status(fight))
        self.events.show(lambda: status.log(fight, self._explained))
        keys = []
        if not fight.fighters:
            keys = [
                self.key("Prova con John e Malcom", commands.Join([samples.JOHN, samples.MALCOM]))
            ]
        elif not fight.question and len(fight.fighters) > 1:
            keys = [self.key("Tira l'iniziativa", commands.RollInitiative(), "primary")]
            keys += [self.key("Comincia in quest'ordine", commands.Begin())]
        elif fight.question and not fight.question.calls and not fight.actor:
            keys = [self.key("Fai passare un altro turno", commands.Pass())]
        self.offer(keys)
        if fight.question:
            acts = fight.actor and not fight.question.calls
            self._asking.children = (self.dice, self.turn) if acts else (self.dice,)
        kit.set_visible(self._asking, bool(fight.question))
        if not fight.fighters or (fight.question and fight.question.calls):
            self.people.toggle.value = not fight.fighters


class Assistant(kit.Panel):
    """It opens as it was left; the first time, on the single attack."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = InForce("hell_dawn", settings)
        self.session = Session(
            Fight,
            lambda _: Fight.start(
                [], [], settings=InForce("hell_dawn", settings).value, begin=False
            ),
            status.title,
        )
        resumed = self.session.fight.fighters or self.session.problem
        modes = ONE_ATTACK, WHOLE_FIGHT
        self.mode = kit.Buttons("Che cosa vuoi seguire?", modes, modes[bool(resumed)])
        chosen = kit.Form[Any](mode=self.mode).keep("hell-dawn-modo")
        self.share = Share("colpo", self._link, self._arrival, self.mode, settings=self.settings)
        warning, self._body = kit.View(lambda: _warning(house.problem())), kit.column()
        parts = warning, self.share.notice, chosen, self._body
        super().__init__("Assistente per la chat", ["H01"], *parts)
        kit.watch(self.render, chosen)
        self.render()

    @cached_property
    def calculator(self) -> Calculator:
        """The single attack."""
        made = Calculator(settings=self.settings)
        self._untouched = made.draft
        made.keep("hell-dawn-attacco")
        kit.watch(self.share.link.clear, made)
        return made

    @cached_property
    def tracker(self) -> Tracker:
        """The whole fight."""
        return Tracker(self.session)

    def render(self) -> None:
        """Show the mode that is chosen."""
        single = self.mode.value == ONE_ATTACK
        self._body.children = (self.calculator, self.share) if single else (self.tracker,)

    def _link(self) -> dict[str, Any]:
        attack = self.calculator.value.to_dict()
        return {"attack": attack, "rules": links.changed(self.settings.value)}

    def _arrival(self, data: dict[str, Any]) -> Arrival:
        attack = Attack.from_dict(links.part(data, "attack", dict))
        settings = links.received("hell_dawn", links.part(data, "rules", dict))
        blows(attack, settings)

        def show() -> None:
            self.mode.value, self.calculator.value = ONE_ATTACK, attack

        spared = self.calculator.draft == self._untouched
        with suppress(RulesError):
            spared = spared or self.calculator.value == attack
        replaces = "" if spared else "l'attacco che avevi descritto qui"
        return Arrival("un attacco di Hell Dawn", show, replaces, settings)


def _warning(text: str) -> object:
    return kit.problem(text) if text else ""
