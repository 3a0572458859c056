"""Combatants as a file that `read_roster` reads back, and that an Italian Excel opens properly."""

import csv
import io
from collections.abc import Collection, Iterable
from enum import Enum
from itertools import chain
from typing import TYPE_CHECKING

from nos_rules.fields import FieldSpec
from nos_rules.nos.combatant import Combatant, combatant
from nos_rules.nos.equipment import Gear, Weapon, kinds_of
from nos_rules.nos.roster import columns
from nos_rules.nos.roster.attack_text import NO_STRENGTH, routines_text
from nos_rules.nos.roster.cells import FORMULA_SIGNS, clean, guarded, is_keyword, on_one_line
from nos_rules.nos.roster.notation import effect_text, items_text, spells_text
from nos_rules.progress import Steps, finished, mapped

if TYPE_CHECKING:
    import pandas as pd

Cell = str | int | None

_ALWAYS = ("nome", "pf", "ca", *columns.SCORE_COLUMNS, "competenza", "resistenza", "arma", "danno")
_ALWAYS_WRITTEN = {columns.SHEET.get(column) for column in _ALWAYS}


class _Name(str):
    """A user's own words, as against ours."""


def roster_csv(roster: Iterable[Combatant]) -> bytes:
    """A CSV file with semicolons, in UTF-8 with a BOM. No name can run as a formula."""
    return finished(writing_csv(list(roster)))


def writing_csv(roster: Collection[Combatant]) -> Steps[bytes]:
    """The steps of `roster_csv`."""
    text = io.StringIO()
    rows = yield from mapped("Preparo il file…", _csv_row, roster)
    csv.writer(text, delimiter=";").writerows(_table(rows))
    return text.getvalue().encode("utf-8-sig")


def roster_xlsx(roster: Iterable[Combatant]) -> bytes:
    """A workbook of one sheet. No name can run as a formula."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Combattenti", "B2"
    for row in _table(list(map(_row, roster))):
        sheet.append([_in_workbook(cell) for cell in row])
    for column in sheet.columns:
        column[0].font = Font(bold=True)
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type, cell.quotePrefix = "s", cell.value.startswith(FORMULA_SIGNS)
        width = max(len(str(cell.value or "")) for cell in column) + 3
        sheet.column_dimensions[column[0].coordinate.removesuffix("1")].width = width
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def roster_frame(roster: Iterable[Combatant]) -> "pd.DataFrame":
    """A DataFrame with every field, in a roster's columns: `read_roster` reads it back."""
    import pandas as pd

    header, *rows = _table(list(map(_row, roster)))
    cells = [[_in_workbook(cell) for cell in row] for row in rows]
    return pd.DataFrame(cells, columns=pd.Index(header)).convert_dtypes()


def _csv_row(one: Combatant) -> dict[str, Cell]:
    cells = _row(one).items()
    return {at: guarded(on_one_line(clean(c))) if type(c) is _Name else c for at, c in cells}


def _in_workbook(cell: Cell) -> Cell:
    if not isinstance(cell, _Name):
        return cell
    # A cell's type keeps a formula from running, so that one needs no apostrophe.
    plain = cell.startswith(FORMULA_SIGNS) and not is_keyword(cell)
    return str(cell if plain else guarded(cell)).replace("\ufffe", "").replace("\uffff", "")


def _table(rows: list[dict[str, Cell]]) -> list[list[Cell]]:
    """The header and the rows. An optional column is left out when nobody needs it."""
    used = {column for row in rows for column, cell in row.items() if cell is not None}
    order = dict.fromkeys(chain.from_iterable(rows))
    header = list(dict.fromkeys((*_ALWAYS, *(column for column in order if column in used))))
    return [list(header), *([row.get(column) for column in header] for row in rows)]


def _row(one: Combatant) -> dict[str, Cell]:
    row: dict[str, Cell] = {"nome": _Name(combatant(one).name), **_weapon(one.weapon, "")}
    row |= {column: _cell(one, spec) for column, spec in columns.SHEET.items()}
    if (one.hit_dice or "").isdecimal():  # a bare number would count dice
        row["dv"] = f"{one.hit_dice} pf"
    for column, spec in columns.GEAR.items():
        row |= _gear(getattr(one, spec.name), column)
    row["attacchi"] = routines_text(one.routines) or None
    row["incantesimi"] = _words(spells_text(one.spells))
    row["oggetti"] = _words(items_text(one.items))
    for spare, suffix in zip(one.spares, columns.WEAPON_SUFFIXES[1:], strict=False):
        row |= _weapon(spare, suffix)
    return row


def _weapon(weapon: Weapon | None, suffix: str) -> dict[str, Cell]:
    headings = [column + suffix for column in columns.WEAPON_COLUMNS]
    if weapon is None:
        return dict.fromkeys(headings)
    kinds = ", ".join(filter(None, (kinds_of(weapon), "" if weapon.adds_strength else NO_STRENGTH)))
    cells: tuple[Cell, ...] = (
        _Name(weapon.name),
        _dice(weapon.damage),
        kinds or None,
        *(_cell(weapon, spec) for spec in columns.WEAPON_DETAILS.values()),
        _words(effect_text(weapon.on_hit)) if weapon.on_hit else None,
    )
    return dict(zip(headings, cells, strict=True))


def _gear(gear: Gear | None, column: str) -> dict[str, Cell]:
    cells = (_Name(gear.name), gear.armor_class, _yes(gear.magic)) if gear else (None,) * 3
    return dict(zip((column, f"ca {column}", f"{column} magico"), cells, strict=True))


def _cell(record: object, spec: FieldSpec) -> Cell:
    """A field as `read_value` reads it. A default of 0 or no is left blank."""
    value = getattr(record, spec.name)
    if value is None or (not value and value == spec.default and spec not in _ALWAYS_WRITTEN):
        return None
    if type(value) is int:
        return value
    if spec.type is bool:
        return "sì" if value else "no"
    if isinstance(value, Enum):
        return str(value)
    if spec.is_list:
        return _Name(", ".join(map(str, value)))
    return _dice(value) if spec.check else _Name(value)


def _yes(flag: bool) -> str | None:
    return "sì" if flag else None


def _words(text: str | None) -> Cell:
    return _Name(text) if text else None


def _dice(text: str | None) -> Cell:
    return int(text) if text and text.isdecimal() else _words(text and text.replace("−", "-"))
