"""What the text of one cell means."""

import re
import unicodedata
from functools import lru_cache

from nos_rules.errors import RulesError, inert, quoted, unknown, visible

UNCALCULATED = "#FORMULA!"  # a workbook's formula that no spreadsheet has worked out yet
FORMULA_SIGNS = ("=", "+", "-", "@")

_YES = {"si", "s", "x", "1", "vero", "true", "yes", "y", "✓", "✔"}
_NO = {"no", "n", "0", "falso", "false"}
_NOTHING = {"", "-", "--", "–", "—", "/", "n/d", "n.d.", "nd", "n/a", "na", "null", "nan", "none"}
_NOTHING |= {"nessuno", "nessuna"}
_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/[AD]|###+|Err:[0-9]{3}")
_MONTH = r"(?:gen|feb|mar|apr|mag|giu|lug|ago|set|ott|nov|dic|jan|may|jun|jul|aug|sep|oct|dec)"
_DATE = re.compile(
    rf"(?i)[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}.*|[0-9]{{1,2}}/[0-9]{{1,2}}/(?:19|20)[0-9]{{2}}"
    rf"|[0-9]{{1,2}}[-/ ]{_MONTH}|{_MONTH}[-/ ][0-9]{{1,2}}"
)
_NUMBER = re.compile(r"([+-]?) ?([0-9]{1,9})(?:[.,]00?)?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,6})?[eE]\+0?[0-9]")
_ESCAPED = re.compile("_x00[01][0-9A-F]_")  # how Excel writes a line break, or a tab
# A line break, unless the entry plainly goes on across it.
_BETWEEN_ENTRIES = re.compile(r"(?<![,;/+(])(?<! [eo])(?<! or| di)(?<! oppure)\n(?![,;/+(])")


def clean(text: str) -> str:
    """A cell without stray spaces, empty lines or invisible marks."""
    text = _ESCAPED.sub("\n", text) if "_x" in text else text
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    lines = inert(text).replace("\N{SOFT HYPHEN}", "").splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if any(map(visible, line)))


def on_one_line(cell: str, is_list: bool = False) -> str:
    """A cell without its line breaks. In a list, each line was an entry."""
    if "\n" not in cell:
        return cell
    return (_BETWEEN_ENTRIES.sub(", ", cell) if is_list else cell).replace("\n", " ")


def fold(text: str) -> str:
    """Only the letters and digits of a text, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def is_empty(cell: str) -> bool:
    """Whether a cell is blank, or says that there is nothing."""
    return cell.casefold() in _NOTHING


def truth(cell: str) -> bool | None:
    """Yes or no, if the cell says either."""
    word = cell.casefold().replace("ì", "i").replace("í", "i").rstrip("'’")
    return True if word in _YES else False if word in _NO else None


def flag(cell: str) -> bool:
    """A cell that must say yes or no."""
    said = truth(cell)
    if said is None:
        raise unknown("Sì o no", cell, ("sì", "no"))
    return said


@lru_cache(maxsize=1024)
def number(cell: str, signed: bool) -> int:
    """A whole number. Where a total is due, a sign would suggest a modifier instead."""
    text = unicodedata.normalize("NFKC", cell).lstrip("'").replace("−", "-").replace("–", "-")
    if _SCIENTIFIC.fullmatch(text):
        text = format(float(text.replace(",", ".")), "f").rstrip("0").rstrip(".")
    match = _NUMBER.fullmatch(text)
    if not match:
        raise RulesError(f"Serve un numero intero, non {quoted(cell)}.")
    if match[1] and not signed:
        raise RulesError(
            f"{quoted(cell)} sembra un modificatore: qui serve il punteggio intero, "
            "senza segno, per esempio 14."
        )
    return int(match[1] + match[2])


def unit_pattern(unit: str) -> str:
    """A unit as people write it after a number."""
    return "(?:m|metri)" if unit == "m" else re.escape(unit)


def check_calculated(cell: str) -> None:
    """Refuse what a spreadsheet leaves in place of a value."""
    if cell == UNCALCULATED:
        raise RulesError("La formula non è calcolata: apri il file in Excel e salvalo di nuovo.")
    if cell[0] in "#E" and _ERROR.fullmatch(cell):
        raise RulesError(f"Al posto del valore c'è l'errore {quoted(cell)}.")


def check_no_date(cell: str) -> None:
    """Refuse the date that a spreadsheet makes of `1-6` or `12/15`."""
    if _DATE.fullmatch(cell):
        raise RulesError(
            f"Il foglio di calcolo ha trasformato il valore nella data {quoted(cell)}: "
            "riscrivilo preceduto da un apostrofo, per esempio '1-6."
        )


@lru_cache(maxsize=1024)
def is_number(cell: str) -> bool:
    """Whether a cell is meant as a bare number, well written or not."""
    return bool(re.fullmatch(r"'?[+−–-]? ?[\d.,]+(?:[eE]\+[0-9]+)?", cell))


def is_keyword(text: str) -> bool:
    """Whether a name, written as it is, would be read as something else."""
    special = is_empty(text) or truth(text) is not None or is_total(text)
    return special or bool(_ERROR.fullmatch(text) or _NUMBER.fullmatch(text))


def is_total(name: str) -> bool:
    """Whether a row sums up the others."""
    return name.casefold().rstrip(":") in ("totale", "totali", "total", "totale complessivo")


def guarded(text: str) -> str:
    """A name, behind an apostrophe if a spreadsheet would run it or `unguarded` would change it.

    >>> [guarded(name) for name in ("=1+1", "'Ntoni", "no")]
    ["'=1+1", "'Ntoni", "'no"]
    """
    bare = text.lstrip("'")
    return f"'{text}" if bare.startswith(FORMULA_SIGNS) or is_keyword(bare) else text


def unguarded(cell: str) -> str:
    """The name that `guarded` was given."""
    return cell[1:] if cell.startswith("'") and cell[1:] and guarded(cell[1:]) == cell else cell
