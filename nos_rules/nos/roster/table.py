"""The table in a sheet: finding its header, across or down, and the cells under each heading."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

from nos_rules.errors import RulesError, quoted
from nos_rules.nos.roster.cells import is_total, on_one_line
from nos_rules.nos.roster.columns import REQUIRED, column_of, misspelt
from nos_rules.nos.roster.row import RosterRow
from nos_rules.nos.roster.sheets import HEADER_ROWS, MAX_COLUMNS, Row, Worksheet

Meanings = Mapping[str, str | None]  # the reader's own word on some headings; None skips one


def _letters(index: int) -> str:
    """A column as a spreadsheet names it: A, B, … AA."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def find_table(sheet: Worksheet, meanings: Meanings) -> "RosterTable":
    """A creature to a row if the sheet can be read so; else, if that does better, to a column."""
    across = RosterTable(sheet.name, sheet.rows, meanings)
    if not across.missing or len(sheet.rows) > MAX_COLUMNS:
        return across
    turned = zip_longest(*(cells for _, cells in sheet.rows), fillvalue="")
    columns = [(at, list(cells)) for at, cells in enumerate(turned) if any(cells)]
    down = RosterTable(sheet.name, columns, meanings, [number for number, _ in sheet.rows])
    return down if columns and len(down.missing) < len(across.missing) else across


@dataclass
class RosterTable:
    """A header and the lines after it. Turned on its side, `row_numbers` places its headings."""

    sheet: str
    lines: list[Row]
    meanings: Meanings
    row_numbers: list[int] | None = None

    def __post_init__(self) -> None:
        first = self.lines[:HEADER_ROWS] or [(1, [])]
        self.header = min(first, key=lambda line: self._unlike_a_header(line[1]))
        self.missing = self._missing(self._columns(self.header[1]))
        self.ignored: dict[str, None] = {}  # headings, in their order
        self.skipped = [f"{self._line(n)} (titolo)" for n, _ in first[: first.index(self.header)]]

    def _unlike_a_header(self, cells: list[str]) -> tuple[int, bool]:
        return len(self._missing(self._columns(cells))), sum(map(bool, cells)) < len(REQUIRED)

    def _columns(self, headings: list[str]) -> list[str | None]:
        columns = [column_of(on_one_line(each)) for each in headings]
        if self.meanings:
            titles = (self._title(headings, at) for at in range(len(headings)))
            columns = [self.meanings.get(t, c) for t, c in zip(titles, columns, strict=True)]
        first = next((at for at, column in enumerate(columns) if column), 0)
        if first and not headings[first - 1] and self._missing(columns) == ["nome"]:
            columns[first - 1] = "nome"  # the corner of a table is often left blank
        return columns

    @staticmethod
    def _missing(columns: list[str | None]) -> list[str]:
        found = {*columns, "pf"} if "dv" in columns else set(columns)
        return [column for column in REQUIRED if column not in found]

    def _title(self, headings: list[str], at: int) -> str:
        """A heading, or the place of one that is blank."""
        if at < len(headings) and headings[at]:
            return on_one_line(headings[at])
        return f"riga {self.row_numbers[at]}" if self.row_numbers else f"colonna {_letters(at)}"

    def unknown(self) -> list[str]:
        """The headings that name none of our columns, and the places of values under none."""
        headings, below = self.header[1], self.lines[self.lines.index(self.header) + 1 :]
        columns = dict(enumerate(self._columns(headings)))
        used = {at for _, cells in (self.header, *below) for at, cell in enumerate(cells) if cell}
        return [self._title(headings, at) for at in sorted(used) if not columns.get(at)]

    def no_header(self) -> RulesError:
        """The refusal of a table that lacks a required column."""
        needed = "Serve una riga di intestazione con le colonne «nome», «pf» e «ca»."
        if len(self.missing) == len(REQUIRED):
            return RulesError(f"Non trovo l'elenco dei combattenti. {needed}")
        what = "manca la colonna" if len(self.missing) == 1 else "mancano le colonne"
        names = " e ".join(map(quoted, self.missing))
        return RulesError(f"{self._line(self.header[0])}: {what} {names}. {needed}")

    def rows(self) -> Iterator[RosterRow]:
        """Each creature's cells. What is passed over ends up in `ignored` and `skipped`."""
        header = self.header
        places = self._places(header)
        taken = set(places.values())
        for number, cells in self.lines[self.lines.index(header) + 1 :]:
            texts = {column: cells[at] for column, at in places.items() if at < len(cells)}
            if cells == header[1]:
                continue
            if not texts.get("ca", "").isdecimal() and self._is_header(cells):  # a second table
                header = number, cells
                places = self._places(header)
                taken = set(places.values())
            elif is_total(texts.get("nome", "")):
                self.skipped.append(f"{self._line(number)} (totale)")
            else:
                loose = (at for at, cell in enumerate(cells) if cell and at not in taken)
                self.ignored |= dict.fromkeys(self._title(header[1], at) for at in loose)
                if any(texts.values()):
                    self._check_width(number, cells[len(header[1]) :])
                    place = partial(self._place, number, places)
                    yield RosterRow(dict.fromkeys(places, "") | texts, number, place)

    def _is_header(self, cells: list[str]) -> bool:
        short = [cell for cell in cells if cell[:1].isalpha()]  # spares most rows the look-ups
        return not self._missing(list(map(column_of, short)))

    def _check_width(self, number: int, beyond: list[str]) -> None:
        if not self.sheet and any(beyond):
            raise RulesError(
                f"{self._line(number)}: ci sono più celle che colonne. Un testo che "
                "contiene virgole o punti e virgola va tra virgolette."
            )

    def _places(self, header: Row) -> dict[str, int]:
        """Where each column is. A doubtful heading is refused, since to skip it loses data."""
        number, headings = header
        places: dict[str, int] = {}
        for at, column in enumerate(self._columns(headings)):
            if column and places.setdefault(column, at) != at:
                kind = "righe" if self.row_numbers else "colonne"
                both = f"{self._mark(places[column])} e {self._mark(at)}"
                raise RulesError(
                    f"{self._line(number)}: le {kind} {both} sono entrambe «{column}»."
                )
        for at, heading in enumerate(map(on_one_line, headings)):
            if heading and at not in places.values():
                self.ignored[heading] = None
                meant = None if heading in self.meanings else misspelt(heading)
                if meant and meant not in places:
                    raise RulesError(
                        f"{self._line(number)}, {self._across} {self._mark(at)}: {quoted(heading)} "
                        f"somiglia a «{meant}». Correggi l'intestazione, o cambiala del tutto se è "
                        "un'altra cosa."
                    )
        return places

    @property
    def _across(self) -> str:
        return "riga" if self.row_numbers else "colonna"

    def _mark(self, at: int) -> str:
        return str(self.row_numbers[at]) if self.row_numbers else _letters(at)

    def _line(self, number: int) -> str:
        line = f"colonna {_letters(number)}" if self.row_numbers else f"riga {number}"
        return f"Foglio {quoted(self.sheet)}, {line}" if self.sheet else line[0].upper() + line[1:]

    def _place(self, number: int, places: dict[str, int], column: str) -> str:
        mark = f"{self._mark(places[column])} " if column in places else ""
        return f"{self._line(number)}, {self._across} {mark}«{column}»"
