"""One row of a roster as combatants."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar

from nos_rules.errors import RulesError, one_line, unknown, whole
from nos_rules.nos import samples
from nos_rules.nos.combatant import NUMBERS, Combatant, Role, Side, Temperament
from nos_rules.nos.equipment import WEAPON_KINDS, Gear, Weapon, damage_dice
from nos_rules.nos.roster import cells, columns

MAX_COMBATANTS = 1000

Value = TypeVar("Value")

_SYNONYMS: dict[str, StrEnum] = {
    **dict.fromkeys(("gruppo", "alleato", "alleati", "party", "pg"), Side.PARTY),
    **dict.fromkeys(("avversario", "nemico", "nemici", "mostri"), Side.FOES),
    "gregaria": Role.HIRELING,
    "pavida": Temperament.COWARD,
    "coraggiosa": Temperament.BRAVE,
}
_PLAIN_WORDS = {"a", "da", "e", "in", "arma", "mischia", "normale"}


class RosterRow:
    """A row's cells by column. Each refusal names the place of the cell at fault."""

    def __init__(self, texts: Mapping[str, str], place: Callable[[str], str]) -> None:
        self._texts, self._place = texts, place

    def combatants(self) -> list[Combatant]:
        """The combatant of this row, in as many copies as it asks for."""
        name = self._needed("nome", partial(_name, "Nome"))
        given: dict[str, Any] = {
            field: self._cell(column, partial(_sheet_number, column))
            for column, field in columns.NUMBER_COLUMNS.items()
        }
        for column in ("pf", "ca"):
            self._needed(column, partial(_sheet_number, column))
        weapon, *spares = map(self._weapon, columns.WEAPON_SUFFIXES)
        given |= {field: self._gear(column) for column, field in columns.GEAR.items()}
        given |= {
            "weapon": weapon,
            "spares": tuple(filter(None, spares)),
            "heavy_armor": self._cell("armatura pesante", cells.flag),
            "side": self._cell("schieramento", partial(_word, "Schieramento", Side)),
            "role": self._cell("ruolo", partial(_word, "Ruolo", Role)),
            "temperament": self._cell("indole", partial(_word, "Indole", Temperament)),
            "leader": self._cell("capo", cells.flag),
            "employer": self._cell("assoldato da", partial(_name, "Assoldato da")),
        }
        one = Combatant(name, **{key: value for key, value in given.items() if value is not None})
        return self._cell("numero", partial(_copies, one)) or [one]

    def _cell(self, column: str, read: Callable[[str], Value]) -> Value | None:
        return None if cells.is_empty(self._texts.get(column, "")) else self._needed(column, read)

    def _needed(self, column: str, read: Callable[[str], Value]) -> Value:
        text = self._texts.get(column, "")
        try:
            if not text:
                raise RulesError("Manca il valore.")
            cells.check_calculated(text)
            return read(text)
        except RulesError as error:
            raise RulesError(f"{self._place(column)}. {error}") from None

    def _weapon(self, suffix: str) -> Weapon | None:
        name_column, damage_column, *others = (each + suffix for each in columns.WEAPON_COLUMNS)
        name = self._cell(name_column, partial(_name, "Arma"))
        unarmed = cells.fold(name or "no") in ("no", "maninude", "senzarmi", "disarmato")
        if unarmed and cells.is_empty(self._texts.get(damage_column, "")):
            return None
        damage = self._needed(damage_column, lambda text: damage_dice(cells.unguarded(text)))
        weapon = Weapon(name or "arma", damage)
        weapon = self._cell(others[0], partial(_with_kinds, weapon)) or weapon
        for column, field in zip(others[1:], ("initiative", "reach", "reload"), strict=True):
            weapon = self._cell(column, partial(_with_number, weapon, field)) or weapon
        return weapon

    def _gear(self, column: str) -> Gear | None:
        usual = samples.SHIELD if column == "scudo" else samples.HELM
        gear = self._cell(column, partial(_gear, usual))
        bonus = self._cell(f"ca {column}", partial(_with_number, gear or usual, "armor_class"))
        if gear is None and (self._texts.get(column) or not bonus or not bonus.armor_class):
            return None
        gear = bonus or gear or usual
        return replace(gear, magic=bool(self._cell(f"{column} magico", cells.flag)))


def _name(label: str, text: str) -> str:
    return one_line(label, cells.unguarded(text))


def _sheet_number(column: str, text: str) -> int:
    label, low, high = NUMBERS[columns.NUMBER_COLUMNS[column]]
    if column in columns.SCORES:
        text = re.sub(r" ?\([+−-]?[0-9]+\)$", "", text)  # 16 (+3), as on a character sheet
    if column == "velocità":
        text = _without_metres(text)
    return whole(label, cells.number(text, column not in (*columns.SCORES, "pf", "ca")), low, high)


def _without_metres(text: str) -> str:
    return re.sub(r"(?i) ?(m|metri)\.?$", "", text)


def _copies(one: Combatant, text: str) -> list[Combatant]:
    return one.copies(whole("Numero", cells.number(text, True), 1, MAX_COMBATANTS))


def _word(label: str, kind: type[StrEnum], text: str) -> StrEnum:
    words = _SYNONYMS | {cells.fold(each): each for each in kind}
    found = words.get(cells.fold(text))
    if not isinstance(found, kind):
        raise unknown(label, text, (each.value for each in kind))
    return found


def _with_number(item: Any, field: str, text: str) -> Any:
    text = _without_metres(text) if field == "reach" else text
    return replace(item, **{field: cells.number(text, True)})


def _with_kinds(weapon: Weapon, text: str) -> Weapon:
    # By their stem, so that "leggero" and "magico" count too.
    stems = {kind.split()[-1][:-1]: field for kind, field in WEAPON_KINDS.items()}
    flags: dict[str, Any] = {}
    for word in re.findall(r"\w+", text.lower()):
        if word[:-1] in stems:
            flags[stems[word[:-1]]] = True
        elif word not in _PLAIN_WORDS:
            raise unknown("Tipo di arma", word, WEAPON_KINDS)
    return replace(weapon, **flags)


def _gear(usual: Gear, text: str) -> Gear | None:
    if (said := cells.truth(text)) is not None:
        return usual if said else None
    if text.lstrip("+").isdecimal():
        raise RulesError(f"Scrivi sì, no o un nome: il bonus va nella colonna «ca {usual.name}».")
    return replace(usual, name=cells.unguarded(text))
