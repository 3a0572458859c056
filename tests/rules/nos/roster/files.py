"""The sample roster, and the means to save it again in other ways."""

import io
import zipfile
from pathlib import Path

from openpyxl import Workbook

from nos_rules.nos import Combatant, Weapon

SAMPLE = Path(__file__).parents[3] / "samples" / "compagnia.csv"
TEXT = SAMPLE.read_text(encoding="utf-8")
ROWS = [[int(c) if c.isdigit() else c for c in line.split(",")] for line in TEXT.splitlines()]


def _sheet(name, hp, armor_class, numbers, *weapon):
    names = "strength", "dexterity", "constitution", "charisma", "skill", "resistance"
    given = dict(zip(names, numbers, strict=True))
    return Combatant(name, hp, armor_class, weapon=Weapon(*weapon), **given)


PARTY = [
    _sheet("Brunilde", 22, 16, (16, 10, 14, 9, 3, 2), "spada lunga", "1d8"),
    _sheet("Niccolò", 12, 14, (9, 17, 11, 13, 2, 0), "pugnale", "1d4"),
    _sheet("Fra' Ginepro", 16, 15, (13, 8, 15, 15, 2, 1), "mazza", "1d6"),
    _sheet("Portatore 1", 6, 11, (11, 10, 10, 10, 0, 0), "bastone", "1d4"),
    _sheet("Portatore 2", 6, 11, (11, 10, 10, 10, 0, 0), "bastone", "1d4"),
]


def workbook(*sheets, edit=lambda book: None):
    book = Workbook()
    book.remove(book.active)
    for at, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Foglio{at}")
        for row in rows:
            sheet.append(row)
    edit(book)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def repacked(data, change, part="xl/worksheets/sheet1.xml"):
    """A workbook with one of its XML parts changed."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return file.getvalue()
