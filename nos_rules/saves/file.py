"""The saved fight: versioned JSON that holds what happened, a step to a line."""

import json
import re
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Generic

from nos_rules.errors import RulesError, quoted
from nos_rules.explain import Explanation, Ruling
from nos_rules.files import File, decode, read_bytes
from nos_rules.saves.decode import Decoder, unexpected
from nos_rules.saves.encode import encode
from nos_rules.saves.history import MAX_BYTES, MAX_STEPS, History, State, Step, compact
from nos_rules.saves.log import decode_explanation

FORMAT = "nos-rules/scontro"
MAX_DEPTH = 40

_FOREIGN = "Questo file non è uno scontro salvato da questo libro."
_ALL_BUT_BRACKETS = re.compile(r'(?:[^\[\]{}"]++|"(?:[^"\\]++|\\.)*+"?){1,1000}+', re.DOTALL)
_DEEPER = {"[": 1, "{": 1, "]": -1, "}": -1}


@dataclass(frozen=True)
class SaveFormat(Generic[State]):
    """How one game's fights are saved.

    Attributes:
        game: Its name in the file and in messages, such as "NOS".
        state: The class of its fights, which holds their house rules too.
        version: Raise it when older code could no longer read a new file.
    """

    game: str
    state: type[State]
    version: int = 1

    def write(self, history: History[State], title: str = "", date: str = "") -> str:
        """The text of the file. Its first line is the heading that `heading` reads."""
        head = {"format": FORMAT, "version": self.version, "game": self.game}
        head |= {"title": title[:200], "date": date, "at": history.at}
        rulings = compact(encode(history.rulings))
        steps = ",\n".join([step.line for step in history.steps])
        return f'{compact(head)[:-1]},\n"rulings":{rulings},\n"steps":[\n{steps}\n]}}\n'

    def read(self, file: File) -> History[State]:
        """The fight in a file, given by its path or its bytes, with all its undo and redo."""
        data = _parse(decode(read_bytes(file, MAX_BYTES)))
        self._check_heading(data)
        try:
            return self._history(data)
        except RulesError as error:
            raise RulesError(f"Il salvataggio è danneggiato. {error}") from None

    def _check_heading(self, data: Any) -> None:
        if type(data) is not dict or data.get("format") != FORMAT:
            raise RulesError(_FOREIGN)
        game, version = data.get("game"), data.get("version")
        if type(game) is not str or type(version) is not int or version < 1:
            raise RulesError("Il salvataggio è danneggiato: non dice il gioco o la versione.")
        if game != self.game:
            raise RulesError(
                f"Questo è uno scontro di {quoted(game)}, non di «{self.game}»: "
                "aprilo nello strumento di quel gioco."
            )
        if version > self.version:
            raise RulesError(
                f"Questo scontro viene da una versione più recente del libro (formato "
                f"{quoted(version)}, qui si arriva a «{self.version}»): aggiorna il libro."
            )
        if type(data.get("steps")) is list and len(data["steps"]) > MAX_STEPS + 1:
            raise RulesError(f"Lo scontro è troppo lungo: il limite è di {MAX_STEPS} passi.")

    def _history(self, data: dict[str, Any]) -> History[State]:
        rows, at = data.get("steps"), data.get("at")
        if type(rows) is not list or type(at) is not int or not 0 <= at < len(rows):
            raise RulesError("Mancano dei passi.")
        decoder = Decoder()
        rulings = decoder.value(tuple[Ruling, ...], data.get("rulings"))
        steps: list[Step[State]] = []
        state = None
        for row in rows:
            try:
                state, told = self._step(row, state, rulings, decoder)
            except RulesError as error:
                raise RulesError(f"Passo {len(steps)}: {error}") from None
            steps.append(Step.after(steps[-1] if steps else None, state, told, row))
        return History(tuple(steps), at, steps[at].state, rulings)

    def _step(
        self, row: Any, before: State | None, rulings: tuple[Ruling, ...], decoder: Decoder
    ) -> tuple[State, tuple[Explanation, ...]]:
        if type(row) is not dict or row.keys() != {"state", "log"} or type(row["log"]) is not list:
            raise unexpected(row)
        state = decoder.value(self.state, row["state"], before)
        return state, tuple([decode_explanation(each, rulings, decoder) for each in row["log"]])


def heading(text: str) -> tuple[str, str, int]:
    """The title, date and step of a save as `write` left it, without reading the rest."""
    match _parse(text[:2000].partition("\n")[0].removesuffix(",") + "}"):
        case {"title": str(title), "date": str(date), "at": int(at)}:
            return title, date, at
    raise RulesError(_FOREIGN)


def _parse(text: str) -> Any:
    if not text.strip():
        raise RulesError("Il file è vuoto.")
    if not text.lstrip().startswith("{") or FORMAT.partition("/")[0] not in text:
        raise RulesError(_FOREIGN)
    if text.count("[") + text.count("{") > MAX_BYTES // 8:  # denser than any real fight
        raise RulesError("Il salvataggio è danneggiato: contiene troppi elenchi.")
    # Measured before parsing: in a browser, a stack overflow ends Python instead of raising.
    depths = accumulate(map(_DEEPER.__getitem__, _ALL_BUT_BRACKETS.sub("", text)))
    if any(map(MAX_DEPTH.__lt__, depths)):
        raise RulesError(f"Il file è troppo annidato: il limite è di {MAX_DEPTH} livelli.")
    try:
        return json.loads(text)
    except ValueError as error:
        place = f" (riga {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise RulesError(
            f"Il salvataggio è incompleto o danneggiato{place}: prova a scaricarlo di nuovo."
        ) from None
