"""What the readers of the three workbook formats have in common."""

from collections.abc import Iterable
from typing import NamedTuple

from nos_rules.errors import RulesError

MAX_SHEETS = 30
MAX_PLACES = 2_000_000

OTHER_FORMAT = (
    "Leggo solo file CSV, xlsx, xls e ods senza password: salvalo in uno di questi formati."
)


class Merge(NamedTuple):
    """Merged cells: the numbers of their rows from 1, and of their columns from 0."""

    rows: range
    columns: range


class CellBudget:
    """A few bytes can place a cell far away, and reading walks through all that lies before it."""

    places = MAX_PLACES

    def spend(self, places: int) -> None:
        """Count so many more cells, empty or not."""
        self.places -= places
        if self.places < 0:
            raise RulesError(
                "Il file ha troppe righe o troppe celle vuote: copia la tabella in uno nuovo."
            )


class Grid(NamedTuple):
    """A sheet as its format gives it. The rows are `about` so many, and come before the merges."""

    name: str
    rows: Iterable[list[str]]
    about: int
    merges: Iterable[Merge]


def check_sheets(count: int) -> None:
    """Refuse a workbook with too many sheets."""
    if count > MAX_SHEETS:
        raise RulesError(f"Il file ha troppi fogli: il limite è di {MAX_SHEETS}.")


def number_text(value: float, shown_as: str) -> str:
    """A number as a spreadsheet shows it: 15 digits, and a plus if its format has one."""
    return format(value, "+.15g" if shown_as.lstrip('\\"').startswith("+") else ".15g")
