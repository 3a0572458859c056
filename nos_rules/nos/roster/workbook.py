"""Any workbook as numbered rows of text."""

import io
import warnings
import zipfile
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice, product

from nos_rules.errors import RulesError
from nos_rules.files import size_text
from nos_rules.nos.roster.grid import Grid, Merge
from nos_rules.nos.roster.sheets import ROWS_IN_A_STEP, Row, Worksheet, filled
from nos_rules.progress import Item, Steps

MAX_UNPACKED = 10_000_000
MAX_ELEMENTS = 250_000  # of XML: a cell takes two or three

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")


def workbook_sheets(data: bytes) -> Steps[list[Worksheet]]:
    """The sheets that a reader of the workbook sees."""
    sheets = []
    try:
        for grid in _quietly(_grids(data)):
            sheets.append((yield from filled(_quietly(grid.rows), grid.about, grid.name)))
            _unmerge(sheets[-1].rows, grid.merges)
    except (RulesError, ImportError):
        raise
    except Exception as error:  # the libraries raise a dozen kinds on a damaged file
        raise RulesError("Il file è incompleto o danneggiato: salvalo di nuovo.") from error
    if not sheets:
        raise RulesError("Il file non ha fogli visibili: scopri quello con l'elenco, e salvalo.")
    return sheets


def _grids(data: bytes) -> Iterator[Grid]:
    from nos_rules.nos.roster import ods, xls, xlsx

    if data.startswith(b"PK"):
        parts = _unpacked(data)
        yield from ods.grids(parts) if "content.xml" in parts else xlsx.grids(data, parts)
    else:
        yield from xls.grids(data)


def _quietly(items: Iterable[Item]) -> Iterator[Item]:
    """Without the libraries' warnings about styles and add-ons, which we skip."""
    rest = iter(items)
    while True:
        with warnings.catch_warnings(action="ignore"):  # never left open between two steps
            some = list(islice(rest, ROWS_IN_A_STEP))
        if not some:
            return
        yield from some


def _unpacked(data: bytes) -> dict[str, bytes]:
    """The parts of an archive, unless they would take too long to read."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        listed = archive.infolist()
        if sum(part.file_size for part in listed) > MAX_UNPACKED:
            limit = size_text(MAX_UNPACKED)
            raise RulesError(f"Il file è troppo grande: decompresso, il limite è di {limit}.")
        parts = {part.filename: archive.open(part).read(part.file_size) for part in listed}
    xml = b"".join(parts.values()).replace(b"\0", b"")  # XML may be in UTF-16
    if b"<!ENTITY" in xml or xml.count(b"<") - xml.count(b"</") > MAX_ELEMENTS:
        raise RulesError(
            f"Il file ha troppe celle o troppi stili (il limite è di {MAX_ELEMENTS} "
            "elementi): copia la tabella in un file nuovo."
        )
    return parts


def _unmerge(rows: list[Row], merges: Iterable[Merge]) -> None:
    """Give merged cells their value in each row and column, unless that holds nothing else."""
    numbers = [number for number, _ in rows]
    used = sorted({at for _, cells in rows for at, cell in enumerate(cells) if cell})
    taken: set[tuple[int, int]] = set()
    for down, across in merges:
        covered = rows[bisect_left(numbers, down.start) : bisect_left(numbers, down.stop)]
        if not covered or covered[0][0] != down.start or across.start >= len(covered[0][1]):
            continue
        value = covered[0][1][across.start]
        columns = used[bisect_left(used, across.start) : bisect_left(used, across.stop)]
        for (number, cells), column in product(covered, columns):
            if (number, column) in taken:
                raise ValueError("merged cells overlap")
            taken.add((number, column))
            cells += [""] * (column + 1 - len(cells))
            cells[column] = value
