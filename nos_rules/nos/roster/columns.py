"""The columns of a roster, and the ways in which people head them."""

import re
from functools import cache, lru_cache

from nos_rules.fields import declared, in_group
from nos_rules.nos.combatant import FIELDS, MAX_SPARES, SCORES, Combatant
from nos_rules.nos.equipment import Gear, Weapon
from nos_rules.nos.roster.cells import fold

REQUIRED = ("nome", "pf", "ca")
# The declared fields that have a column, by its name.
SHEET = {spec.column.lower(): spec for spec in FIELDS.values() if spec.is_simple or spec.is_list}
GEAR = {spec.column.lower(): spec for spec in FIELDS.values() if spec.type is Gear}
WEAPON_DETAILS = {spec.column.lower(): spec for spec in in_group(Weapon, "") if spec.is_simple}
SCORE_COLUMNS = tuple(spec.column.lower() for spec in in_group(Combatant, SCORES))

WEAPON_COLUMNS = ("arma", "danno", "tipo arma", *WEAPON_DETAILS, "effetto")
# The weapon in hand has the plain columns; the spares have "arma 2", "danno 2" and so on.
WEAPON_SUFFIXES = ("", *(f" {n}" for n in range(2, MAX_SPARES + 2)))

# The columns that are no field of a sheet, with their other headings.
_DERIVED = {
    "numero": "quantità, quanti, copie, qtà, number, count, quantity, qty, no appearing, "
    "number appearing, numero mostri",
    "attacchi": "numero attacchi, n attacchi, attacks, no of attacks, number of attacks, att, atk",
    "attacco": "attack",
    "bonus attacco": "bonus per colpire, per colpire, txc, attack bonus, to hit, ab, bab",
    "thac0": "thaco",
}
_GEAR_COLUMNS = [column for item in GEAR for column in (item, f"ca {item}", f"{item} magico")]
COLUMNS = (*SHEET, *WEAPON_COLUMNS, *_DERIVED, "incantesimi", "oggetti", *_GEAR_COLUMNS)
# Headings that often mean one of our columns, but not always: they are only proposed.
_LIKELY = {
    **dict.fromkeys(("note", "nota", "notes", "descrizione", "description"), "annotazioni"),
    **dict.fromkeys(("mostro", "creatura", "monster", "creature", "character"), "nome"),
}
_REMARK = re.compile(r"(.+?)\s*[(\[](.*)[)\]]")
_HARMLESS_REMARKS = {"m", "metri", "max", "massimi", "punteggio", "sino", "dadi", "azioni"}


def _key(heading: str) -> str:
    words = re.split(r"[\s_'’]+", heading.lower())
    return fold("".join(word for word in words if word not in ("d", "di", "del", "dell", "dello")))


@cache
def _known() -> dict[str, str]:
    """Each column, by each of its headings."""
    known = {}
    for column, headings in _headings().items():
        for heading in headings:
            known[_key(heading)] = column
            if column in WEAPON_COLUMNS:
                known[_key(f"{heading} 1")] = column
                known |= {_key(heading + each): column + each for each in WEAPON_SUFFIXES}
    return {key: column for key, column in known.items() if key not in _LIKELY}


def _headings() -> dict[str, tuple[str, ...]]:
    """Each column's headings. A weapon's keys are not among them: `initiative` may be anybody's."""
    of_sheet = {spec.column.lower(): spec.headings for spec in FIELDS.values()}
    of_weapon = {s.column.lower(): (s.column, *s.other_headings) for s in declared(Weapon).values()}
    found = {column: each for column, each in (of_sheet | of_weapon).items() if column in COLUMNS}
    found |= {column: (column, *also.split(", ")) for column, also in _DERIVED.items()}
    return found | {column: (column,) for column in COLUMNS if column not in found}


@lru_cache(maxsize=1024)
def column_of(heading: str) -> str | None:
    """The column that a heading names, if it is one of ours.

    >>> [column_of(h) for h in ("Punti ferita (PF)", "Classe d'armatura", "FOR (mod)", "Note")]
    ['pf', 'ca', None, None]
    """
    if not 0 < len(heading) <= 60 or "," in heading:
        return None
    if remarked := _REMARK.fullmatch(heading):
        column, remark = _known().get(_key(remarked[1])), _key(remarked[2])
        if column and (remark in _HARMLESS_REMARKS or _known().get(remark) == column):
            return column
    return _known().get(_key(heading))


def misspelt(heading: str) -> str | None:
    """The column that an unknown heading is one slip away from."""
    from difflib import get_close_matches

    key = _key(heading[:60])
    alike = [known for known in _known() if known[:2] == key[:2]] if len(key) > 5 else []
    close = get_close_matches(key, alike, 1, cutoff=0.87) if alike else []
    return _known()[close[0]] if close else None


def likely(heading: str) -> str | None:
    """The column to propose for an unknown heading."""
    return _LIKELY.get(fold(heading)) or misspelt(heading)
