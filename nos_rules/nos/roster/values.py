"""A declared field's value, from the text of its cell."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import Any

from nos_rules.errors import unknown
from nos_rules.fields import FieldSpec, is_enum
from nos_rules.nos.combatant import SCORES, Role, Side, Temperament
from nos_rules.nos.roster import cells
from nos_rules.nos.roster.line import dice_text

_SYNONYMS: dict[str, StrEnum] = {
    **dict.fromkeys(("gruppo", "alleato", "alleati", "party", "pg"), Side.PARTY),
    **dict.fromkeys(("avversario", "nemico", "nemici", "mostri", "foes", "enemies"), Side.FOES),
    **dict.fromkeys(("gregaria", "hireling"), Role.HIRELING),
    "pc": Role.PLAYER,
    "npc": Role.NPC,
    "monster": Role.MONSTER,
    "pavida": Temperament.COWARD,
    "coraggiosa": Temperament.BRAVE,
}
_UNSIGNED = ("hp", "armor_class")  # as in a score, a sign here would suggest a modifier


@lru_cache(maxsize=4096)  # a bestiary repeats most of its values
def read_value(spec: FieldSpec, text: str) -> Any:
    """What a cell says of a field, checked."""
    if spec.type is bool:
        return cells.flag(text)
    if spec.type is int:
        return spec.checked(_number(spec, text))
    if is_enum(spec.type):
        return _word(spec, text)
    if spec.is_list:
        return spec.checked(spec.listed(cells.unguarded(text)))
    return spec.checked(dice_text(text) if spec.check else cells.unguarded(text))


def _number(spec: FieldSpec, text: str) -> int:
    if spec.group == SCORES:
        text = re.sub(r" ?\([+−-]?[0-9]+\)$", "", text)  # 16 (+3), as on a character sheet
    if spec.unit:
        text = re.sub(rf"(?i) ?{cells.unit_pattern(spec.unit)}\.?$", "", text)
    return cells.number(text, signed=spec.group != SCORES and spec.name not in _UNSIGNED)


def _word(spec: FieldSpec, text: str) -> Any:
    words = _SYNONYMS | {cells.fold(each): each for each in spec.type}
    found = words.get(cells.fold(text))
    if not isinstance(found, spec.type):
        raise unknown(spec.label, text, (each.value for each in spec.type))
    return found
