"""Rosters that the first release wrote. They have no version, so their header tells them apart.

It accepted names of invisible characters, and took a damage of 1-6 for the number -5.
"""

from collections.abc import Iterable, Iterator

from nos_rules import dice
from nos_rules.errors import RulesError, quoted, visible

_HEADER = "nome;pf;ca;for;des;cos;car;competenza;resistenza;arma;danno"
_NOTES = "annotazioni"  # it had no such column


def migrate(rows: Iterable[list[str]], told: list[str]) -> Iterator[list[str]]:
    """A sheet's rows as they would be written today. `told` gets a sentence for each change."""
    rest = iter(rows)
    header = next(rest, [])
    if not ";".join(header).startswith(_HEADER) or _NOTES in header:
        yield header
        yield from rest
        return
    yield [*header, _NOTES]
    for number, cells in enumerate(rest, 2):
        row = [*cells, *[""] * (len(header) - len(cells))]
        notes = _mend(header, row, number, told)
        yield [*row[: len(header)], "; ".join(notes), *row[len(header) :]]


def _mend(header: list[str], row: list[str], number: int, told: list[str]) -> list[str]:
    """Change the cells that are refused today, and give the notes that keep what they said."""
    notes = []
    for at, (column, cell) in enumerate(zip(header, row, strict=False)):
        if not cell or (cell.isascii() and cell[0].isalnum()):
            continue
        if column.startswith("danno") and _is_negative(damage := cell.lstrip("'")):
            row[at] = "0"
            notes.append(f"Danno: {damage}")
            told.append(f"{row[0]}. Danno: {quoted(damage)} resta solo come nota: correggilo.")
        elif cell.isspace() or any(map(visible, cell)):
            continue
        elif column == "nome":
            row[at] = f"Senza nome {number}"
            notes.append("Il nome era fatto solo di caratteri invisibili")
            told.append(f"{row[0]}. {notes[-1]}: gliene ho dato uno.")
        elif column in ("scudo", "elmo"):
            row[at] = column
        elif column == "assoldato da":
            told.append(f"{row[0]}. Il nome di chi lo assolda non si vede: riscrivilo.")
    return notes


def _is_negative(damage: str) -> bool:
    try:
        return damage.startswith(("-", "−")) and dice.parse(damage).maximum < 0
    except RulesError:
        return False
