"""The columns of a roster, and the ways in which people head them."""

import re
from functools import cache, lru_cache

from nos_rules.nos.combatant import MAX_SPARES, NUMBERS
from nos_rules.nos.roster.cells import fold

REQUIRED = ("nome", "pf", "ca")
NUMBER_COLUMNS = {label.lower(): name for name, (label, _, _) in NUMBERS.items()}
SCORES = ("for", "des", "cos", "car")
GEAR = {"scudo": "shield", "elmo": "helm"}
WEAPON_COLUMNS = ("arma", "danno", "tipo arma", "iniziativa arma", "portata", "ricarica")
# The weapon in hand has the plain columns; the spares have "arma 2", "danno 2" and so on.
WEAPON_SUFFIXES = ("", *(f" {n}" for n in range(2, MAX_SPARES + 2)))

_ALSO = {
    "nome": "name, personaggio, nome personaggio, combattente, nome combattente",
    "numero": "quantità, quanti, copie, qtà",
    "pf": "punti ferita, pf max, pf massimi, punti ferita massimi, hp",
    "ca": "classe armatura, ac",
    "for": "forza",
    "des": "destrezza",
    "cos": "costituzione",
    "car": "carisma",
    "competenza": "comp, competenza armi, competenza arma",
    "resistenza": "res",
    "livello": "liv",
    "schieramento": "fazione, lato, parte, squadra",
    "indole": "temperamento",
    "capo": "leader",
    "assoldato da": "datore di lavoro, padrone",
    "ruolo": "",
    "armatura pesante": "",
    "arma": "nome arma",
    "danno": "danni, danno arma, danni arma, dado danno",
}
_REMARK = re.compile(r"(.+?)\s*[(\[](.*)[)\]]")
_HARMLESS_REMARKS = {"m", "metri", "max", "massimi", "punteggio", "sino", "dadi", "azioni"}


def _key(heading: str) -> str:
    words = re.split(r"[\s_'’]+", heading.lower())
    return fold("".join(word for word in words if word not in ("d", "di", "del", "dell", "dello")))


@cache
def _known() -> dict[str, str]:
    """Each column, by each of its headings."""
    gear = [column for item in GEAR for column in (item, f"ca {item}", f"{item} magico")]
    known = {}
    for column in (*_ALSO, *NUMBER_COLUMNS, *gear, *WEAPON_COLUMNS):
        for heading in filter(None, (column, *_ALSO.get(column, "").split(", "))):
            known[_key(heading)] = column
            if column in WEAPON_COLUMNS:
                known[_key(f"{heading} 1")] = column
                known |= {_key(heading + each): column + each for each in WEAPON_SUFFIXES}
    return known


@lru_cache(maxsize=1024)
def column_of(heading: str) -> str | None:
    """The column that a heading names, if it is one of ours.

    >>> [column_of(h) for h in ("Punti ferita (PF)", "Classe d'armatura", "FOR (mod)", "Note")]
    ['pf', 'ca', None, None]
    """
    if not 0 < len(heading) <= 60:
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
