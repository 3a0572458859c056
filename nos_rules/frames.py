"""Results as pandas tables, which is also how a notebook shows them.

pandas is imported only when a table is asked for: the browser has none.
"""

import json
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, TypeVar

from nos_rules.data import to_data

if TYPE_CHECKING:
    import pandas as pd

Row = Mapping[str, object]


def frame(rows: Iterable[Row], index: str = "") -> "pd.DataFrame":
    """Rows as a DataFrame, with fractions as floats. `index` is the column that names them."""
    import pandas as pd

    made = pd.DataFrame(
        [{k: float(v) if isinstance(v, Fraction) else v for k, v in row.items()} for row in rows]
    )
    return made.set_index(index) if index in made else made


def _shown(table: "pd.DataFrame") -> str:
    """pandas escapes every cell and heading, so that users' text stays text."""
    return table.to_html(
        index=any(table.index.names),
        max_rows=100,
        max_cols=40,
        na_rep="",
        float_format=lambda value: f"{value:.4f}".rstrip("0").rstrip(".").replace(".", ","),
    )


class Tabular:
    """What a notebook shows as its summary, if it has one, above its `to_frame()`."""

    def _summary(self) -> Row:
        return {}

    def to_frame(self) -> "pd.DataFrame":
        """As a pandas table."""
        raise NotImplementedError

    def to_json(self) -> str:
        """Its attributes as JSON text, with fractions as floats."""
        return json.dumps(to_data(self), ensure_ascii=False)

    def _repr_html_(self) -> str:
        tables = frame([self._summary()]), self.to_frame()
        return "".join(_shown(table) for table in tables if not table.empty)


class TableRow(Tabular):
    """What fits in one row of a table."""

    def _row(self) -> Row:
        raise NotImplementedError

    def to_frame(self) -> "pd.DataFrame":
        """As a pandas table of one row."""
        return frame([self._row()])


Each = TypeVar("Each", bound=TableRow)


class TableRows(list[Each], Tabular):
    """A list that a notebook shows as a table."""

    def to_frame(self) -> "pd.DataFrame":
        """As a pandas table, a row for each."""
        return frame(each._row() for each in self)


Outcome = TypeVar("Outcome")


class Odds(dict[Outcome, Fraction], Tabular):
    """A dict of each outcome's exact chance, which a notebook shows as a table."""

    def to_frame(self) -> "pd.DataFrame":
        """As a pandas table, a row for each outcome."""
        return frame(({"esito": each, "probabilità": p} for each, p in self.items()), "esito")
