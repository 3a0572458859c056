"""From a roster file to its combatants, with a word on all that was skipped or converted."""

import io
import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain
from typing import TYPE_CHECKING

from nos_rules import dice
from nos_rules.errors import RulesError, RulesWarning, quoted, unknown
from nos_rules.files import File, encoding_of, read_bytes, read_text
from nos_rules.frames import TableRows
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.roster import sheets
from nos_rules.nos.roster.cells import on_one_line
from nos_rules.nos.roster.columns import COLUMNS, column_of
from nos_rules.nos.roster.limits import AS_ROSTER, Purpose
from nos_rules.nos.roster.row import RosterRow
from nos_rules.nos.roster.sheets import Worksheet, csv_sheet
from nos_rules.nos.roster.table import Meanings, RosterTable, find_table
from nos_rules.nos.roster.workbook import SIGNATURES, workbook_sheets
from nos_rules.progress import Steps, finished

if TYPE_CHECKING:
    import pandas as pd


class Roster(TableRows[Combatant]):
    """Combatants read from a file.

    Attributes:
        ignored: The headings of the columns that were not read.
        unread: A sentence for each value that was kept only as a note.
        converted: A sentence for each value that needed interpreting, and each skipped row.
        has_dice: Whether dice decided some PF or some number of copies.
    """

    def __init__(self, combatants: Iterable[Combatant] = ()) -> None:
        super().__init__(combatants)
        self.ignored: list[str] = []
        self.unread: list[str] = []
        self.converted: list[str] = []
        self.has_dice = False


def read_roster(
    file: "File | pd.DataFrame",
    *,
    columns: Meanings | None = None,
    rolled: bool = False,
    seed: int | None = None,
    encoding: str | None = None,
) -> Roster:
    """The combatants in a CSV, xlsx, xls or ods file (its path or its bytes), or in a DataFrame.

    The columns `nome`, `pf` (or `dv`) and `ca` are required, abilities are scores, and `numero`
    makes numbered copies. Every visible sheet that has those columns is read.

    Args:
        columns: What some headings mean, such as `{"Vita": "pf"}`. None skips a column.
        rolled: Dice for PF or `numero` are rolled, from `seed`; else they give their average.
        encoding: That of a CSV file, such as "mac-roman" or "cp850". Without it, a file that is not
            in Unicode is read as Windows-1252.

    Returns:
        A list of combatants. Its `ignored` names the columns that were not read, `unread` the
        values kept only as notes (both also raise a warning), and `converted` tells the rest.

    Examples:
        >>> [each.name for each in read_roster(b"Nome;Numero;Punti ferita;CA\\nGoblin;2;6;12")]
        ['Goblin 1', 'Goblin 2']
    """
    roster = read_file(file, AS_ROSTER, columns, dice.Seeded(seed) if rolled else None, encoding)
    if unasked := [heading for heading in roster.ignored if heading not in (columns or {})]:
        listed = ", ".join(map(quoted, unasked))
        advice = "Con columns={…} puoi dire che cosa contengono."
        warnings.warn(f"Colonne ignorate: {listed}. {advice}", RulesWarning, stacklevel=2)
    if roster.unread:
        warnings.warn("\n".join(roster.unread), RulesWarning, stacklevel=2)
    return roster


def read_file(
    file: "File | pd.DataFrame",
    purpose: Purpose,
    meanings: Meanings | None = None,
    source: dice.Source | None = None,
    encoding: str | None = None,
) -> Roster:
    """A file's combatants, at once and with no warning."""
    return finished(finished(opening(file, purpose, encoding)).reading(meanings or {}, source))


def opening(
    file: "File | pd.DataFrame", purpose: Purpose, encoding: str | None = None
) -> "Steps[RosterFile]":
    """Open a file, if it holds anything and keeps to the limits."""
    found = []
    for sheet in (yield from _sheets(file, purpose.most_bytes, encoding)):
        if sheet.rows:
            found.append((yield from _resplit(sheet)))
    if not found:
        raise RulesError("Il file è vuoto.")
    if any(len(sheet.rows) > purpose.most_rows for sheet in found):
        raise RulesError(f"Il file ha troppe righe: il limite è di {purpose.most_rows}.")
    return RosterFile(found, purpose)


@dataclass(frozen=True)
class RosterFile:
    """A file opened once, to be read as often as a preview changes its choices."""

    sheets: list[Worksheet]
    purpose: Purpose

    def unknown(self) -> list[str]:
        """The headings that name none of our columns, even if the file cannot be read as it is."""
        tables = [find_table(sheet, {}) for sheet in self.sheets]
        fewest = min(len(table.missing) for table in tables)
        best = (table for table in tables if len(table.missing) == fewest)
        return list(dict.fromkeys(chain.from_iterable(table.unknown() for table in best)))

    def reading(self, meanings: Meanings, source: dice.Source | None = None) -> Steps[Roster]:
        """Its combatants. With no source, dice give their average."""
        meanings = {heading: meant and _column(meant) for heading, meant in meanings.items()}
        tables = [find_table(sheet, meanings) for sheet in self.sheets]
        if all(table.missing for table in tables):
            raise min(tables, key=lambda table: len(table.missing)).no_header()
        roster = Roster()
        roster.unread += (sentence for sheet in self.sheets for sentence in sheet.migrated)
        for table in tables:
            if table.missing:
                roster.converted.append(f"Foglio {quoted(table.sheet)} saltato: non è un elenco.")
            else:
                yield from self._adding(table, source, roster)
        return roster

    def _adding(self, table: RosterTable, source: dice.Source | None, told: Roster) -> Steps[None]:
        most = self.purpose.most_combatants
        for done, row in enumerate(table.rows(), 1):
            told += row.combatants(source) if self.purpose.copies else [row.kind()]
            if len(told) > most:
                raise RulesError(f"Troppi combattenti: il limite è di {most}, copie comprese.")
            _tell(row, told)
            yield "Leggo le schede…", done / len(table.lines)
        told.ignored += [heading for heading in table.ignored if heading not in told.ignored]
        told.converted += [f"{line}: non è un combattente." for line in table.skipped]


def doubtful_words(data: bytes) -> list[bytes]:
    """The accented words of a CSV file that is not in Unicode: only a reader can judge them."""
    if data.isascii() or b"\0" in data or (encoding_of(data) or "").lower().startswith("utf"):
        return []  # a workbook has zeros, as has UTF-16
    words = re.findall(rb"[A-Za-z\x80-\xff]+", data)
    return [word for word in dict.fromkeys(words) if not word.isascii()]


def _tell(row: RosterRow, told: Roster) -> None:
    told.unread += (f"{row.name}. {sentence}" for sentence in row.report.unread)
    told.converted += (f"{row.name}. {sentence}" for sentence in row.report.converted)
    told.has_dice |= row.has_dice


def _column(meant: str) -> str:
    if not (column := column_of(str(meant))):
        raise unknown("Colonna", meant, COLUMNS)
    return column


def _sheets(
    file: "File | pd.DataFrame", limit: int, encoding: str | None
) -> Steps[list[Worksheet]]:
    if hasattr(file, "itertuples"):
        return [(yield from sheets.frame_sheet(file))]
    if isinstance(file, io.StringIO):
        return [(yield from csv_sheet(read_text(file, limit)))]
    data = read_bytes(file, limit)
    if data.startswith(SIGNATURES):
        return (yield from workbook_sheets(data))
    return [(yield from csv_sheet(read_text(data, limit, encoding)))]


def _resplit(sheet: Worksheet) -> Steps[Worksheet]:
    """An Italian Excel opens a file with commas all in column A, and then saves it so."""
    if any(any(cells[1:]) for _, cells in sheet.rows):
        return sheet
    again = yield from csv_sheet("\n".join(on_one_line(cells[0]) for _, cells in sheet.rows))
    return replace(
        again, rows=[(sheet.rows[at - 1][0], c) for at, c in again.rows], name=sheet.name
    )
