"""Taking the dice that a fight waits for from the text of the chat room.

A roll belongs to one action. Where the text leaves that in doubt, nothing is guessed: the reading
stops at that roll and asks.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from nos_rules import core, dice
from nos_rules.errors import RulesError
from nos_rules.hell_dawn.chat import ChatRoll, Found, Voice, plain, scan
from nos_rules.hell_dawn.fight.public import Fight
from nos_rules.hell_dawn.fight.state import State
from nos_rules.hell_dawn.fight.transaction import Command, Transaction, faces_of
from nos_rules.hell_dawn.transcript import Line, LineFate, earlier, recognise


@dataclass(frozen=True)
class Doubt:
    """A roll that may or may not be the one that is due.

    Attributes:
        place: Its place among the waiting rolls and then those of the text: the key of the answer.
        roll: The roll.
        call: The die that it would answer.
        reason: Why it is in doubt, in Italian.
        lines: Its line and those of the rolls around it, each with whether it is its own.
    """

    place: int
    roll: ChatRoll
    call: core.Call
    reason: str
    lines: tuple[tuple[str, bool], ...]


@dataclass
class Reading:
    """What became of every roll in a text. With a `doubt`, it is unfinished and has no commands.

    Attributes:
        commands: For `Fight.do`, as one step; none if there was no new line.
        old: How many had been read before.
        used: Those that answer a die that is due.
        refused: Each that is talk, impossible, not the one due or ruled out, with the reason.
        spare: Those that wait, since no more dice were due.
    """

    commands: list[core.Command] = field(default_factory=list)
    old: int = 0
    used: list[ChatRoll] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    spare: list[ChatRoll] = field(default_factory=list)
    doubt: Doubt | None = None


class _ReadRoll(core.Roll):
    """A roll that was read from the chat, not typed."""

    def _perform(self, tx: Any) -> None:
        tx.record(self, typed=False)
        tx.remember(leftover=None)


class _Transcribe(Command):
    lines: tuple[Line, ...]
    typed: tuple[ChatRoll, ...]

    def _perform(self, tx: Transaction) -> None:
        tx.remember(lines=self.lines, typed=self.typed)


def read_chat(state: State, text: str, answers: Mapping[int, bool] | None = None) -> Reading:
    """Use, in order, each waiting or new roll that the right person made on the right die.

    `answers` holds, for the `place` of each doubt met so far, whether that roll is the one due.
    """
    sheets = [each.character for each in state.fighters]
    found = scan(text, tuple(name for s in sheets for name in (s.name, s.chat_name) if name))
    if not found and not state.chat.waiting:
        raise RulesError("Nel testo non c'è nessun tiro: cerco frasi come «John lancia 2 su 4».")
    return _Reader(state, found, answers or {}).read()


class _Reader:
    """One pass over the lines that were waiting, then over those of a text."""

    def __init__(self, state: State, found: list[Found], answers: Mapping[int, bool]) -> None:
        self.state, self.answers = state, answers
        self.lines = [line for line in state.chat.lines if line.settled]
        self.waiting = [line for line in state.chat.lines if not line.settled]
        above = enumerate((line.roll for line in self.waiting), start=-len(self.waiting))
        self.found = [Found(r, Voice.ROOM, f"{r.time} {r}".strip(), at) for at, r in above] + found
        self.rolls = {
            place: each.roll
            for place, each in enumerate(self.found)
            if isinstance(each.roll, ChatRoll) and each.voice is not Voice.TALK
        }
        self.typed = list(state.chat.typed)
        self.taken: dict[int, core.Call] = {}
        self.unused: list[int] = []  # the places of the new lines that answered nothing
        self.reading = Reading()

    def read(self) -> Reading:
        for place, copy in self._candidates():
            if doubt := self._consider(place, copy):
                return Reading(doubt=doubt)
        if doubt := self._rivalry():
            return Reading(doubt=doubt)
        if (lines := tuple(self.lines)) != self.state.chat.lines:
            self.reading.commands.append(_Transcribe(lines, tuple(self.typed)))
        return self.reading

    def _candidates(self) -> Iterator[tuple[int, bool]]:
        """The place of each roll that is not surely old, and whether it may be a copy."""
        for place, line in enumerate(self.waiting):
            yield place, line.fate is LineFate.MAYBE_COPY
        old, lines_before = 0, len(self.lines)
        for place in range(len(self.waiting), len(self.found)):
            if place not in self.rolls:
                self._not_a_roll(self.found[place], known=bool(old))
                continue
            if not old:
                rest = [roll for at, roll in self.rolls.items() if at >= place]
                old, copy = recognise(self.lines, rest, opening=len(self.lines) == lines_before)
            if old:
                old, self.reading.old = old - 1, self.reading.old + 1
            else:
                yield place, copy

    def _not_a_roll(self, found: Found, known: bool) -> None:
        if known:  # it lies among old lines, and was pointed out with them
            self.reading.old += 1
        elif found.voice is Voice.TALK:
            self.reading.refused.append(f"«{found.line}»: è una frase di qualcuno, non un tiro.")
        else:
            self.reading.refused.append(str(found.roll))

    def _consider(self, place: int, copy: bool) -> Doubt | None:
        """Give a line its fate, unless that takes an answer."""
        roll = self.rolls[place]
        call = next((each for each in self._own(roll) if faces_of(each) == roll.faces), None)
        if call and place not in self.answers and (reason := self._suspicion(place, copy)):
            return self._doubt(place, call, reason)
        if call and self.answers.get(place, True):
            self._use(place, call)
        elif copy:
            self.lines += [] if self._calls else [Line(roll, LineFate.MAYBE_COPY)]
            self.reading.old += 1
        elif typed := self._typed(roll):
            self.typed.remove(typed)
            self.lines.append(Line(roll, LineFate.USED))
            self.reading.old += 1
        else:
            self._leave(place, ruled_out=bool(call))
        return None

    def _use(self, place: int, call: core.Call) -> None:
        roll = self.rolls[place]
        command = _ReadRoll(roll.value, call=call)
        self.state, _ = Fight._after(self.state, [command], dice.Typed(()))
        self.taken[place] = call
        self.lines.append(Line(roll, LineFate.USED))
        self.reading.commands.append(command)
        self.reading.used.append(roll)

    def _leave(self, place: int, ruled_out: bool) -> None:
        """While a die is due, a line that does not answer it is refused for good."""
        roll = self.rolls[place]
        self.unused.append(place)
        if self._calls:
            why = "non vale per questa azione" if ruled_out else self._why_not(roll)
            self.lines.append(Line(roll, LineFate.REFUSED))
            self.reading.refused.append(f"«{roll}» {why}.")
        else:
            self.lines.append(Line(roll, LineFate.WAITING))
            self.reading.spare.append(roll)

    def _suspicion(self, place: int, copy: bool) -> str:
        """Why a roll on the right die may still not be the one due, or ""."""
        roll, leftover = self.rolls[place], self.state.chat.leftover
        last = next(
            (line.roll for line in reversed(self.lines) if line.fate is LineFate.USED), roll
        )
        if copy:
            return "Potrebbe essere una riga che ho già letto."
        if self.found[place].voice is Voice.UNSURE:
            return "Sulla sua riga c'è dell'altro: potrebbe averlo scritto qualcuno."
        if self._typed(roll):
            return "È uguale a un dado che hai già scritto a mano."
        if place < len(self.waiting):
            return "Era già nella chat prima che servisse questo dado."
        if earlier(roll.time, last.time):
            return f"È delle {roll.time}, ma l'ultimo tiro che ho letto è delle {last.time}."
        if leftover and leftover.faces == roll.faces and self._rolls_for(roll, leftover.name):
            return "Potrebbe essere il danno del colpo che è stato appena mancato."
        return ""

    def _rivalry(self) -> Doubt | None:
        """A roll that was used though the same person rolls the same die again, unused, later."""
        for place, call in self.taken.items():
            roll, later = self.rolls[place], (self.rolls[at] for at in self.unused if at > place)
            rival = next((r for r in later if (r.name, r.faces) == (roll.name, roll.faces)), None)
            if rival and place not in self.answers:
                return self._doubt(place, call, f"Più sotto c'è anche «{rival}».")
        return None

    def _doubt(self, place: int, call: core.Call, reason: str) -> Doubt:
        near = {each.number: each.line for each in self.found[max(place - 2, 0) : place + 3]}
        lines = tuple((line, number == self.found[place].number) for number, line in near.items())
        return Doubt(place, self.rolls[place], call, reason, lines)

    def _typed(self, roll: ChatRoll) -> ChatRoll | None:
        same = (t for t in self.typed if (t.value, t.faces) == (roll.value, roll.faces))
        return next((each for each in same if self._rolls_for(roll, each.name)), None)

    @property
    def _calls(self) -> tuple[core.Call, ...]:
        return self.state.question.calls if self.state.question else ()

    def _rolls_for(self, roll: ChatRoll, name: str) -> bool:
        aliases = (each.character.chat_name for each in self.state.fighters if each.name == name)
        return plain(roll.name) in map(plain, (name, *aliases))

    def _own(self, roll: ChatRoll) -> list[core.Call]:
        """The calls that the author of a roll may answer."""
        own = [call for call in self._calls if self._rolls_for(roll, call.who)]
        # A master who rolls for several characters rolls for them in order, whatever their dice.
        return [call for call in own if call.who == own[0].who]

    def _why_not(self, roll: ChatRoll) -> str:
        if own := self._own(roll):
            wanted = " e ".join(f"{die_text(call)} ({call.reason})" for call in own)
            return f"è sul dado sbagliato: {own[0].who} deve tirare {wanted}"
        awaited = f"ora si aspetta {', '.join(dict.fromkeys(call.who for call in self._calls))}"
        if any(self._rolls_for(roll, each.name) for each in self.state.fighters):
            return f"non serve: {awaited}"
        return f"non serve: in nessuna scheda c'è questo nome, e {awaited}"


def die_text(call: core.Call) -> str:
    """What to type in the chat for a call."""
    return f"§{faces_of(call)}" if faces_of(call) else call.dice
