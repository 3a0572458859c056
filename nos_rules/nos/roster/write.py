"""Combatants as a file that `read_roster` reads back, and that an Italian Excel opens properly."""

import csv
import io
from collections.abc import Iterable

from nos_rules.nos.combatant import Combatant
from nos_rules.nos.equipment import Gear, Weapon, kinds_of
from nos_rules.nos.roster import columns
from nos_rules.nos.roster.cells import FORMULA_SIGNS, guarded, is_keyword

Cell = str | int | None

_ALWAYS = ("nome", "pf", "ca", *columns.SCORES, "competenza", "resistenza", "arma", "danno")


class _Name(str):
    """A user's own words, as against ours."""


def roster_csv(roster: Iterable[Combatant]) -> bytes:
    """A CSV file with semicolons, in UTF-8 with a BOM. No name can run as a formula."""
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(
        [guarded(cell) if isinstance(cell, _Name) else cell for cell in row]
        for row in _table(roster)
    )
    return text.getvalue().encode("utf-8-sig")


def roster_xlsx(roster: Iterable[Combatant]) -> bytes:
    """A workbook of one sheet. No name can run as a formula."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Combattenti", "B2"
    for row in _table(roster):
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


def _in_workbook(cell: Cell) -> Cell:
    if not isinstance(cell, _Name):
        return cell
    # A cell's type keeps a formula from running, so that one needs no apostrophe.
    plain = cell.startswith(FORMULA_SIGNS) and not is_keyword(cell)
    return str(cell if plain else guarded(cell)).replace("\ufffe", "").replace("\uffff", "")


def _table(roster: Iterable[Combatant]) -> list[list[Cell]]:
    """The header and the rows. An optional column is left out when nobody needs it."""
    rows = [_row(each) for each in roster]
    used = (
        column for column in (rows[0] if rows else ()) if any(r[column] is not None for r in rows)
    )
    header = list(dict.fromkeys((*_ALWAYS, *used)))
    return [list(header), *([row[column] for column in header] for row in rows)]


def _row(one: Combatant) -> dict[str, Cell]:
    row: dict[str, Cell] = {"nome": _Name(one.name), **_weapon(one.weapon, "")}
    row |= {column: getattr(one, field) for column, field in columns.NUMBER_COLUMNS.items()}
    for column, field in columns.GEAR.items():
        row |= _gear(getattr(one, field), column)
    row |= {
        "armatura pesante": _yes(one.heavy_armor),
        "schieramento": one.side and one.side.value,
        "ruolo": one.role and one.role.value,
        "indole": one.temperament.value,
        "capo": _yes(one.leader),
        "assoldato da": one.employer and _Name(one.employer),
    }
    spares = iter(one.spares)
    for suffix in columns.WEAPON_SUFFIXES[1:]:
        row |= _weapon(next(spares, None), suffix)
    return row


def _weapon(weapon: Weapon | None, suffix: str) -> dict[str, Cell]:
    headings = [column + suffix for column in columns.WEAPON_COLUMNS]
    if weapon is None:
        return dict.fromkeys(headings)
    damage = weapon.damage.replace("−", "-")
    kinds = kinds_of(weapon)
    cells: tuple[Cell, ...] = (
        _Name(weapon.name),
        int(damage) if damage.isdecimal() else _Name(damage),
        kinds or None,
        weapon.initiative or None,
        weapon.reach,
        weapon.reload or None,
    )
    return dict(zip(headings, cells, strict=True))


def _gear(gear: Gear | None, column: str) -> dict[str, Cell]:
    cells = (_Name(gear.name), gear.armor_class, _yes(gear.magic)) if gear else (None,) * 3
    return dict(zip((column, f"ca {column}", f"{column} magico"), cells, strict=True))


def _yes(flag: bool) -> str | None:
    return "sì" if flag else None
