"""Giving the fight the dice that it waits for: pasted, typed, rolled here, or from the panel."""

from markupsafe import Markup

from nos_rules import RulesError, dice
from nos_rules.errors import quoted
from nos_rules.hell_dawn import chat_line
from nos_rules.hell_dawn.characters import MAX_POINTS
from nos_rules.hell_dawn.fight import Fight, answer, paste, progress, report, roll_due
from nos_rules.hell_dawn.fight.attacking import ANNOUNCEMENT, in_fight
from nos_rules.hell_dawn.fight.flow import Progress, withdraw
from nos_rules.hell_dawn.fight.pasting import Pasted
from nos_rules.hell_dawn.fight.poisoning import due_poison
from nos_rules.hell_dawn.fight.state import Step
from nos_widgets.hell_dawn.assistant.part import Part
from nos_widgets.hell_dawn.form import fill
from nos_widgets.hell_dawn.views import copyable, provisional
from nos_widgets.kit import (
    Fold,
    Number,
    Text,
    View,
    button,
    column,
    join,
    note,
    problem,
    row,
    set_visible,
)
from nos_widgets.saves import Session

MOST_REFUSALS = 8
BY_HAND = "Scrivi i dadi, o tirali qui"


class Rolls(Part):
    """The dice that are due. What was made of a paste stays in sight when they no longer are."""

    def __init__(self, session: Session[Fight]) -> None:
        super().__init__(session)
        self.due = View()
        self.text = Text(
            "Incolla qui le righe della chat", placeholder="John lancia 2 su 4", rows=3
        )
        self.read = button("Leggi i tiri", lambda: self.message.show(self._paste), primary=True)
        self.damage = Number("Danni", 0, 0, MAX_POINTS)
        self.debilitating = Number("Debilitanti", 0, 0, MAX_POINTS)
        self.typed = Text("Numeri usciti, nell'ordine", "", dice.Typed, placeholder="es. 3 1")
        self.typed.on_enter(lambda: self.take(self._typed))
        self._points = row(self.damage, self.debilitating)
        self.panel = Fold("Scrivi l'esito del pannello del gioco", self._panel_fields)
        self.by_hand = Fold(BY_HAND, self._hand_fields)
        self.withdraw = self.button("Rinuncia all'azione", withdraw)
        self.asking = column(
            self.due, self.text, self.read, self.panel, self.by_hand, self.withdraw
        )
        self.children = self.message, self.asking
        self.follow()

    def _panel_fields(self) -> object:
        outcomes = (
            self.button("A segno", self._hit),
            self.button("Mancato", lambda f: report(f, False)),
        )
        hint = "Scrivi i valori così come li dà il pannello: se il colpo stordisce, li scambio io."
        return column(View(lambda: note(hint)), self._points, row(*outcomes))

    def _hand_fields(self) -> object:
        chance = dice.Seeded()
        here = self.button("Tira qui", lambda fight: roll_due(fight, chance))
        return column(self.typed, row(self.button("Usa questi numeri", self._typed), here))

    def follow(self) -> None:
        fill((self.damage, 0), (self.debilitating, 0), (self.typed, ""))
        set_visible(self.asking, waits(self.fight))
        set_visible(self.withdraw, bool(self.fight.pending))
        self.due.show(self._due)

    def _due(self) -> Markup:
        now = progress(self.fight)
        set_visible(self.panel, bool(now.blow))
        set_visible(self._points, bool(now.blow and now.blow[1].harms))
        line = Markup('<p class="nos-call">{} tira <b>§{}</b> <span>{}</span></p>')
        calls = (line.format(call.who, call.faces, call.purpose) for call in now.calls)
        stand_in = "Questo dado serve al nostro sistema base; il pannello del gioco lo sostituisce."
        blow = join(note(now.blow[1].title), provisional(stand_in)) if now.blow else ""
        return join(self._line(now), *calls, blow)

    def _line(self, now: Progress) -> Markup:
        attack = self.fight.pending.command.attack if self.fight.pending else None
        if not attack:
            return Markup()
        # Once stealth has been rolled, the log has the line as it really stands.
        told = (each.verdict for each in now.explanations if each.title == ANNOUNCEMENT)
        return copyable(
            next(told, "") or chat_line(in_fight(self.fight, attack), self.fight.settings)
        )

    def _paste(self) -> Markup:
        pasted = paste(self.fight, self.text.value)
        if pasted.used:
            self.session.apply((pasted.fight, pasted.explanations))
        if pasted.used or not (pasted.refused or pasted.spare):
            fill((self.text, ""))
        return _receipt(pasted)

    def _typed(self, fight: Fight) -> Step:
        values = dice.Typed(self.typed.value).unused
        if not values:
            raise RulesError("Scrivi il numero uscito sul dado.")
        step: Step = fight, ()
        for used, value in enumerate(values):
            if used and not step[0].pending:
                spare = quoted(" ".join(map(str, values[used:])))
                raise RulesError(f"Troppi numeri: l'azione finisce prima. Togli {spare} dal fondo.")
            after, told = answer(step[0], value)
            step = after, (*step[1], *told)
        return step

    def _hit(self, fight: Fight) -> Step:
        return report(fight, True, self.damage.value, self.debilitating.value)


def _receipt(pasted: Pasted) -> Markup:
    """What became of the rolls in a text."""
    old = f"Tiri già letti, che ho saltato: {pasted.old}."
    if not pasted.used:  # the same number may really have come up twice
        old += f" Se uno è nuovo, inseriscilo sotto «{BY_HAND}»."
    spare = (
        f"Tiri che ora non servono: {len(pasted.spare)}. Se sono della prossima azione, "
        "dichiarala e incolla di nuovo."
    )
    more = len(pasted.refused) - MOST_REFUSALS
    return join(
        note(old) if pasted.old else "",
        note(f"Ho usato: {'; '.join(map(str, pasted.used))}.") if pasted.used else "",
        *map(problem, pasted.refused[:MOST_REFUSALS]),
        problem(f"Altri tiri non usati: {more}.") if more > 0 else "",
        note(spare) if pasted.spare else "",
    )


def waits(fight: Fight) -> bool:
    """Whether dice are due."""
    return bool(fight.pending or due_poison(fight))
