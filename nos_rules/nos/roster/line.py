"""The cells of one creature, by column. Each refusal names the place of the cell at fault."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from nos_rules.errors import RulesError, one_line
from nos_rules.nos.roster import cells
from nos_rules.nos.roster.printed import ReadingNotes

Value = TypeVar("Value")
_LISTS = "attacchi", "attacco", "danno", "incantesimi", "oggetti"


class RosterLine:
    """A row of a roster; a column, if it lies on its side."""

    def __init__(self, texts: Mapping[str, str], number: int, place: Callable[[str], str]) -> None:
        self.number, self._place = number, place
        self.texts = {c: cells.on_one_line(text, c in _LISTS) for c, text in texts.items()}
        self.filled = {c: text for c, text in self.texts.items() if not cells.is_empty(text)}
        self.report = ReadingNotes()

    def cell(self, column: str, read: Callable[[str], Value]) -> Value | None:
        """The value of a cell that may be empty."""
        return self.needed(column, read) if column in self.filled else None

    def needed(self, column: str, read: Callable[[str], Value]) -> Value:
        """The value of a cell that must be there."""
        text = self.texts.get(column, "")
        try:
            if not text:
                raise RulesError("Manca il valore.")
            cells.check_calculated(text)
            return read(text)
        except RulesError as error:
            raise RulesError(f"{self._place(column)}. {error}") from None

    def or_note(self, column: str, read: Callable[[str], Value]) -> Value | None:
        """The value of a cell that people fill with their own words: failing that, it is a note."""
        try:
            return self.cell(column, read)
        except RulesError as error:
            self.report.give_up(column.capitalize(), self.texts[column], error)
            return None


def name(label: str, text: str, longest: int = 80) -> str:
    """A cell of the user's own words."""
    return one_line(label, cells.unguarded(text), longest)


def dice_text(text: str) -> str:
    """A cell that may hold dice, without the apostrophe that keeps a spreadsheet off it."""
    cells.check_no_date(text)
    return text.lstrip("'")
