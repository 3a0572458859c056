"""From a roster file to its combatants: finding the header, and reading the rows below it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice

from nos_rules.errors import RulesError, quoted
from nos_rules.files import File, decode, read_bytes
from nos_rules.frames import Records
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.roster.cells import is_total
from nos_rules.nos.roster.columns import REQUIRED, column_of, misspelt
from nos_rules.nos.roster.row import MAX_COMBATANTS, RosterRow
from nos_rules.nos.roster.sheets import HEADER_ROWS, MAX_BYTES, Row, Sheet, csv_sheet


def read_roster(file: File) -> Records[Combatant]:
    """The combatants in a CSV file or an xlsx workbook, given by its path or its bytes.

    The columns `nome`, `pf` and `ca` are required, abilities are scores, and `numero` makes
    numbered copies. Every visible sheet that has those columns is read.

    >>> [each.name for each in read_roster(b"Nome;Numero;Punti ferita;CA\\nGoblin;2;6;12")]
    ['Goblin 1', 'Goblin 2']
    """
    tables = [_Table.find(sheet) for sheet in _sheets(read_bytes(file, MAX_BYTES)) if sheet.rows]
    if not tables:
        raise RulesError("Il file è vuoto.")
    complete = [table for table in tables if not table.missing]
    if not complete:
        raise min(tables, key=lambda table: len(table.missing)).no_header()
    found = chain.from_iterable(table.combatants() for table in complete)
    roster = Records(islice(found, MAX_COMBATANTS + 1))
    if len(roster) > MAX_COMBATANTS:
        raise RulesError(f"Troppi combattenti: il limite è di {MAX_COMBATANTS}, copie comprese.")
    return roster


def _sheets(data: bytes) -> list[Sheet]:
    if not data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")):
        return [_resplit(csv_sheet(decode(data)))]
    from nos_rules.nos.roster.workbook import OTHER_FORMAT, workbook_sheets

    if not data.startswith(b"PK"):
        raise RulesError(OTHER_FORMAT)
    return [_resplit(sheet) for sheet in workbook_sheets(data)]


def _resplit(sheet: Sheet) -> Sheet:
    """An Italian Excel opens a file with commas all in column A, and then saves it so."""
    if not sheet.rows or any(any(cells[1:]) for _, cells in sheet.rows):
        return sheet
    again = csv_sheet("\n".join(cells[0] for _, cells in sheet.rows))
    return Sheet([(sheet.rows[at - 1][0], cells) for at, cells in again.rows], sheet.name)


def _missing(row: Row) -> list[str]:
    found = set(map(column_of, row[1]))
    return [column for column in REQUIRED if column not in found]


def _letters(index: int) -> str:
    """A column as a spreadsheet names it: A, B, … AA."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


@dataclass(frozen=True)
class _Table:
    sheet: Sheet
    header: Row
    missing: list[str]

    @staticmethod
    def find(sheet: Sheet) -> "_Table":
        header = min(sheet.rows[:HEADER_ROWS], key=lambda row: len(_missing(row)))
        return _Table(sheet, header, _missing(header))

    def no_header(self) -> RulesError:
        needed = "Serve una riga di intestazione con le colonne «nome», «pf» e «ca»."
        if len(self.missing) == len(REQUIRED):
            return RulesError(f"Non trovo l'elenco dei combattenti. {needed}")
        what = "manca la colonna" if len(self.missing) == 1 else "mancano le colonne"
        names = " e ".join(map(quoted, self.missing))
        return RulesError(f"{self._row(self.header[0])}: {what} {names}. {needed}")

    def combatants(self) -> Iterator[Combatant]:
        header = self.header
        places = self._places(header)
        for number, cells in self.sheet.rows[self.sheet.rows.index(header) + 1 :]:
            texts = {column: cells[at] for column, at in places.items() if at < len(cells)}
            if not _missing((number, cells)):  # another table, pasted below the first
                if cells != header[1]:
                    header = number, cells
                    places = self._places(header)
            elif any(texts.values()) and not is_total(texts.get("nome", "")):
                if not self.sheet.name and any(cells[len(header[1]) :]):
                    raise RulesError(
                        f"{self._row(number)}: ci sono più celle che colonne. Un testo che "
                        "contiene virgole o punti e virgola va tra virgolette."
                    )
                yield from RosterRow(texts, partial(self._place, number, places)).combatants()

    def _places(self, header: Row) -> dict[str, int]:
        """Where each column is. A doubtful heading is refused, since to skip it loses data."""
        number, headings = header
        places: dict[str, int] = {}
        for at, column in enumerate(map(column_of, headings)):
            if column and places.setdefault(column, at) != at:
                both = f"{_letters(places[column])} e {_letters(at)}"
                raise RulesError(
                    f"{self._row(number)}: le colonne {both} sono entrambe «{column}»."
                )
        for at, heading in enumerate(headings):
            meant = None if at in places.values() else misspelt(heading)
            if meant and meant not in places:
                raise RulesError(
                    f"{self._row(number)}, colonna {_letters(at)}: {quoted(heading)} somiglia a "
                    f"«{meant}». Correggi l'intestazione, o cambiala del tutto se è un'altra cosa."
                )
        return places

    def _row(self, number: int) -> str:
        return (
            f"Foglio {quoted(self.sheet.name)}, riga {number}"
            if self.sheet.name
            else f"Riga {number}"
        )

    def _place(self, number: int, places: dict[str, int], column: str) -> str:
        letters = f"{_letters(places[column])} " if column in places else ""
        return f"{self._row(number)}, colonna {letters}«{column}»"
