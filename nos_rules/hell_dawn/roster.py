"""Characters as the rows of a pandas table, and back."""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from nos_rules.data import parse_json, to_data
from nos_rules.errors import RulesError, one_of, quoted
from nos_rules.fields import FieldSpec, declared
from nos_rules.frames import frame
from nos_rules.hell_dawn.characters import Character

if TYPE_CHECKING:
    import pandas as pd

_SPECS = declared(Character)
_BY_HEADING = {heading: spec for spec in _SPECS.values() for heading in spec.headings}


def characters_frame(characters: Iterable[Character]) -> "pd.DataFrame":
    """Whole sheets as a table, a row for each. Lists are JSON text, which a CSV file keeps."""

    def cell(character: Character, spec: FieldSpec) -> object:
        value = to_data(getattr(character, spec.name))
        return value if spec.is_simple else json.dumps(value, ensure_ascii=False)

    return frame({spec.column: cell(each, spec) for spec in _SPECS.values()} for each in characters)


def read_characters(table: "pd.DataFrame") -> list[Character]:
    """The characters in a table such as `characters_frame` gives. An empty cell is the default.

    A column is headed by its Italian name or by the attribute's; any other is refused.
    """
    if not hasattr(table, "columns"):
        raise RulesError(f"Serve un DataFrame di pandas, non un {type(table).__name__}.")
    specs = [_BY_HEADING[one_of("Colonna", column, _BY_HEADING)] for column in table.columns]
    if twice := next((spec for spec in specs if specs.count(spec) > 1), None):
        raise RulesError(f"Due colonne indicano {quoted(twice.column)}.")
    found = []
    rows = zip(table.itertuples(index=False), table.notna().itertuples(index=False), strict=True)
    for number, (row, filled) in enumerate(rows, start=1):
        cells = zip(specs, row, filled, strict=True)
        try:
            found.append(Character.from_dict({s.key: _value(s, v) for s, v, has in cells if has}))
        except RulesError as error:
            raise RulesError(f"Riga {number}: {error}") from None
    return found


def _value(spec: FieldSpec, cell: Any) -> Any:
    if spec.is_simple or not isinstance(cell, str):
        return to_data(cell)
    if cell.lstrip().startswith("["):
        return parse_json(cell)
    if spec.name == "weapons" and cell.strip():
        raise RulesError("per le armi non basta il nome: serve un elenco di Weapon.")
    return [word for word in cell.split(",") if word.strip()]
