"""Quick ways to describe creatures, for a rule that needs only one or two of their numbers."""

import re
from collections.abc import Iterable
from typing import Any

import ipywidgets as w

from nos_rules.errors import RulesError, quoted
from nos_rules.nos import Combatant, Weapon
from nos_rules.nos.combatant import NUMBERS
from nos_widgets.kit import Field, Number

MAX_GROUP = 12
WEAPON_INITIATIVE = "initiative"  # the one column that is the weapon's, not the sheet's


def creature(name: str, hp: int = 1, armor_class: int = 10, **sheet: Any) -> Combatant:
    """A creature that is average in whatever the rule at hand does not look at."""
    return Combatant(name, hp, armor_class, **sheet)


def sheet_number(name: str, value: int, label: str = "") -> Number:
    """A control for one number of a sheet, within the sheet's own limits."""
    spec = NUMBERS[name]
    return Number(label or spec.label, value, spec.low, spec.high)


class Group(Field[list[Combatant]]):
    """A few creatures, one to a line: `Ada: 14 +1`. A number left out is average, or untrained."""

    def __init__(self, label: str, cast: Iterable[Combatant], *columns: str) -> None:
        self._columns = columns
        lines = [self._line(who) for who in cast]
        control = w.Textarea("\n".join(lines), description=label, rows=len(lines) + 1)
        super().__init__(control, "nos-text")

    def _line(self, who: Combatant) -> str:
        held = (getattr(who.wielded if c == WEAPON_INITIATIVE else who, c) for c in self._columns)
        numbers = " ".join(str(value) for value in held if value is not None)
        return f"{who.name}: {numbers}" if numbers else who.name

    def _read(self, held: Any) -> list[Combatant]:
        lines = [line for line in held.splitlines() if line.strip()]
        if not 1 <= len(lines) <= MAX_GROUP:
            raise RulesError(f"Scrivi da 1 a {MAX_GROUP} nomi, uno per riga.")
        group = []
        for line in lines:
            try:
                group.append(self._member(line))
            except RulesError as error:
                raise RulesError(f"Riga {quoted(line.strip())}. {error}") from None
        return group

    def _member(self, line: str) -> Combatant:
        name, colon, rest = line.replace("−", "-").partition(":")
        # «Ada 14» could be a name, like «Goblin 2»: guessing would silently drop a score.
        if not colon and re.search(r"[0-9]\s*$", name):
            raise RulesError("Metti i due punti dopo il nome, come in «Ada: 14».")
        words, most = re.findall(r"[^\s,;]+", rest), len(self._columns)
        if len(words) > most or not all(re.fullmatch(r"[+-]?[0-9]{1,4}", each) for each in words):
            wanted = "va un numero intero" if most == 1 else f"vanno fino a {most} numeri interi"
            raise RulesError(f"Dopo i due punti {wanted}.")
        sheet: dict[str, Any] = dict(zip(self._columns, map(int, words), strict=False))
        if WEAPON_INITIATIVE in sheet:
            sheet["weapon"] = Weapon("arma", "1", initiative=sheet.pop(WEAPON_INITIATIVE))
        return creature(name, **sheet)
