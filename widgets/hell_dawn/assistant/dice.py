"""What the fight is waiting for: the outcome from the game's panel, or dice from the chat."""

from functools import partial
from typing import Any

from markupsafe import Markup

from nos_rules.hell_dawn import Fight, chat_line, commands
from nos_rules.hell_dawn.characters import MAX_POINTS
from nos_rules.hell_dawn.fight.reading import Doubt, Reading, die_text, read_chat
from nos_rules.hell_dawn.fight.transaction import faces_of
from nos_widgets import kit
from nos_widgets.hell_dawn.assistant.drafts import Drafts
from nos_widgets.hell_dawn.form import Attributes
from nos_widgets.hell_dawn.views import copyable, panel_view, provisional
from nos_widgets.session import FightForm, Session

MOST_REFUSALS = 8
MOST_KEYS = 20  # faces
BY_PANEL = {"Pannello del gioco": True, "Dadi del libro": False}


class DueDice(FightForm[Fight]):
    """A blow's values and its outcome, or the dice that are due."""

    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self.by_panel: kit.Buttons[bool] = kit.Buttons("Chi decide i colpi", BY_PANEL)
        self.add(self.by_panel, "panel")
        self.text = kit.Text(
            "Incolla qui le righe della chat", placeholder="John lancia 2 su 4", rows=3
        )
        self.add(self.text, "text")
        self.harm = Attributes(
            damage=kit.Number("Danni", 0, 0, MAX_POINTS),
            debilitating=kit.Number("Debilitanti", 0, 0, MAX_POINTS),
        )
        self.typed = kit.Text("Numero uscito")
        self.due, self.replies = kit.View(), kit.Keypad()
        read = kit.button("Leggi i tiri", partial(self._read, {}), primary=True)
        self._chat = kit.column(self.text, read)
        self._asking = kit.column(self.due, self.harm, self.typed, self.keypad, self._chat)
        self.children = self._asking, self.message, self.replies, self.by_panel
        self._drawn: object = None
        self._answer = kit.Form[Any](harm=self.harm, typed=self.typed)
        self._drafts = Drafts("hell-dawn-esito", self._answer)
        self.keep("hell-dawn-chat").follow()

    def reset(self) -> None:
        fight = self.fight
        moment = self.session.id, fight.step_number, fight.question, fight.state.turn
        with self._answer.batch(notify=False):
            self.harm.value, self.typed.value = commands.Report(False), ""
            self._answer.draft = self._drafts.go_to(*moment)

    def render(self) -> None:
        self._reply()  # a doubt is about one text, at one step
        if self._drawn != (drawn := (id(self.fight), self.fight.step_number, self.by_panel.value)):
            self._drawn = drawn
            self.due.show(self._ask)

    def _ask(self) -> Markup:
        question = self.fight.question
        calls = question.calls if question else ()
        kit.set_visible(self._asking, bool(calls))
        self.offer([self.key("Salta", commands.Skip())])  # the way on, should a rule fail below
        blow, attack = self.fight.blow, self.fight.state.attack
        by_panel = bool(blow and self.by_panel.value)
        kit.set_visible(self.by_panel, bool(blow))
        kit.set_visible(self._chat, not by_panel)
        kit.set_visible(self.harm, bool(by_panel and blow and blow.harms))
        faces = faces_of(calls[0]) if calls else 1
        kit.set_visible(self.typed, not by_panel and not 0 < faces <= MOST_KEYS)
        self.offer(self._outcomes() if by_panel else self._faces(faces))
        line = copyable(chat_line(attack, self.fight.settings)) if attack and blow else ""
        if blow and by_panel:
            hint = "Riporta l'esito come lo dà il pannello"
            hint += ": danni e Debilitanti li scambio io." if blow.stuns else "."
            return kit.join(line, panel_view(blow, titled=True), kit.note(hint))
        row = Markup('<p class="nos-call">{} tira <b>{}</b> <span>{}</span></p>')
        rows = (row.format(call.who, die_text(call), call.reason) for call in calls)
        ours = provisional(f"{blow.title}. Questo dado serve alla nostra formula.") if blow else ""
        whose = (
            kit.note(f"Tocca il risultato di {calls[0].who}, o incolla la chat.") if calls else ""
        )
        waiting = len(self.fight.state.chat.waiting)
        kept = f"Tiri già incollati, in attesa: {waiting}. Per usarli premi «Leggi i tiri»."
        return kit.join(line, ours, *rows, whose, kit.note(kept) if waiting else "")

    def _outcomes(self) -> list[kit.Key]:
        return [
            self.key("A segno", lambda: commands.Report(True, **self.harm.value), "primary"),
            self.key("Mancato", lambda: commands.Report(False, **self.harm.value), "half"),
            self.key("Salta", commands.Skip(), "half"),
        ]

    def _faces(self, faces: int) -> list[kit.Key]:
        keys = [self.key(str(face), commands.Roll(face), "face") for face in range(1, faces + 1)]
        typed = self.key("Usa questo numero", lambda: commands.Roll(self.typed.value), "primary")
        return [
            *(keys if 0 < faces <= MOST_KEYS else [typed]),
            self.key("Tira qui", commands.Roll(), "half"),
            self.key("Salta", commands.Skip(), "half"),
        ]

    def _read(self, answers: dict[int, bool]) -> None:
        self.message.show(partial(self._reading, answers))

    def _reading(self, answers: dict[int, bool]) -> Markup:
        self._reply()
        reading = read_chat(self.fight.state, self.text.value, answers)
        if doubt := reading.doubt:
            yes, no = (
                partial(self._read, answers | {doubt.place: reply}) for reply in (True, False)
            )
            self._reply(kit.Key("Sì, è questo", yes, "half"), kit.Key("No, non vale", no, "half"))
            return _question(doubt)
        self.session.do(*reading.commands)
        self.text.value = ""  # every roll of it is in the transcript now
        return _receipt(reading)

    def _reply(self, *keys: kit.Key) -> None:
        if self.replies.children:
            self.message.clear()
        if keys or self.replies.children:
            self.replies.show(keys)
        kit.set_visible(self.replies, bool(keys))


def _question(doubt: Doubt) -> Markup:
    line = Markup('<p class="nos-effect{}">{}</p>')
    lines = (line.format(" nos-due" * own, text) for text, own in doubt.lines)
    asked = f"«{doubt.roll}» è il tiro che aspetto ({doubt.call.who}, {doubt.call.reason})?"
    return kit.join(*lines, Markup("<p>{} <b>{}</b></p>").format(doubt.reason, asked))


def _receipt(reading: Reading) -> Markup:
    """What became of the rolls in a text."""
    more = len(reading.refused) - MOST_REFUSALS
    return kit.join(
        kit.note(f"Tiri già letti, che ho saltato: {reading.old}.") if reading.old else "",
        kit.note(f"Ho usato: {'; '.join(map(str, reading.used))}.") if reading.used else "",
        *map(kit.problem, reading.refused[:MOST_REFUSALS]),
        kit.problem(f"Altri tiri non usati: {more}.") if more > 0 else "",
        kit.note(f"Tiri che tengo per dopo: {len(reading.spare)}.") if reading.spare else "",
    )
