"""The question that the table is waiting on, and the controls that answer it."""

from functools import cached_property

import ipywidgets as w
from markupsafe import Markup

from nos_rules import dice
from nos_rules.nos import Side, Stance
from nos_rules.nos.fight import Fight
from nos_rules.nos.fight import commands as c
from nos_rules.nos.fight.fighter import Turn
from nos_rules.nos.fight.state import Phase, Question, Topic
from nos_widgets.kit import Buttons, Flag, Text, View, row
from nos_widgets.nos.table import keys
from nos_widgets.nos.table.actions import ActionForm
from nos_widgets.nos.table.desk import Desk, Form
from nos_widgets.nos.table.interlude import Interlude
from nos_widgets.nos.table.pad import Pad


class Prompt(Form):
    """Shows only what the present question needs."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.heading = View(lambda: heading(desk.fight))
        self.pad = Pad(self.give)
        self.stance = Buttons("Tipo di attacco", Stance).add_class("nos-stance")
        self.together = Flag("Stesso bersaglio per tutti")
        self.faces = Text("Facce uscite, una per dado", "", dice.Typed, placeholder="es. 3 5")
        self.faces.on_enter(lambda: self.give(self._typed))
        self._typing = row(self.faces, self.command("Conferma", self._typed, primary=True))
        self.interlude = Interlude(desk)
        self.more = w.ToggleButton(_dom_classes=("nos-key-more",))
        self.more.observe(lambda _: self._arrange(), "value")
        self.add_class("nos-prompt")
        desk.session.on_change(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        """Follow the fight."""
        self.heading.refresh()
        self.stance.set(Stance.SIMPLE)
        self.together.set(False)
        self.faces.set("")
        self.more.value = False
        self._arrange()

    @cached_property
    def _actions(self) -> ActionForm:
        return ActionForm(self.desk)

    def _arrange(self) -> None:
        fight = self.desk.fight
        self.more.description = "Indietro" if self.more.value else "Altro…"
        if self.more.value:
            self.pad.show((), self.more)
            extras = [self._actions]
        elif fight.question:
            extras = self._ask(fight, fight.question)
        else:
            self.pad.show(self.interlude.keys())
            extras = self.interlude.controls()
        # The parts that come and go are last, so that the browser keeps the others as they are.
        self.children = (self.heading, self.pad, self.message, *extras)

    def _ask(self, fight: Fight, question: Question) -> list[w.Widget]:
        if question.topic == Topic.PLAN:
            who = fight[question.who]
            stance, together = (lambda: self.stance.value), (lambda: self.together.value)
            self.pad.show(keys.declarations(fight, who, stance, together), self.more)
            return [self.stance, self.together] if who.side == Side.FOES else [self.stance]
        more = [self.more] if question.topic == Topic.TURN else []
        self.pad.show(keys.answers(fight, question), *more)
        typing = question.topic == Topic.ROLL and not keys.has_keypad(question)
        return [self._typing] if typing else []

    def _typed(self) -> c.Roll:
        return c.Roll(self.faces.value)


def heading(fight: Fight) -> Markup:
    """Where the encounter is, and what is asked."""
    when = f"Round {fight.round}" if fight.phase == Phase.ROUNDS else fight.phase.capitalize()
    details = [when]
    if question := fight.question:
        text = question.text
        if question.topic == Topic.ROLL:
            text = f"{text}: tira {question.dice}"
        elif question.topic == Topic.PLAN:
            who = fight[question.who]
            details += ["dichiarazioni"] if who.turn == Turn.WAITING else []
            details.append(f"{who.sheet.wielded.name} {who.sheet.wielded.damage}")
    else:
        text = _situation(fight)
        details += [
            f"reazione {each.reaction}" + (f" verso {each.towards}" if each.towards else "")
            for each in fight.attitudes
            if fight.phase == Phase.MEETING
        ]
    return Markup('<p class="nos-when">{}</p><p class="nos-ask" role="status">{}</p>').format(
        " · ".join(details), text
    )


def _situation(fight: Fight) -> str:
    sides = {each.side for each in fight.fighters if each.fighting}
    if fight.phase == Phase.OVER:
        won = {Side.PARTY: "Vince la compagnia.", Side.FOES: "Vincono gli avversari."}
        return won[fight.winner] if fight.winner else "Lo scontro è finito senza vincitori."
    if Side.PARTY not in sides:
        return "Aggiungi la compagnia."
    return "Si parla o si combatte?" if Side.FOES in sides else "Aggiungi gli avversari."
