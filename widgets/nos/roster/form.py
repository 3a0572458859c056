"""The whole sheet of a combatant. The rarer fields are folded away, and built only if opened."""

from dataclasses import replace
from typing import Any

import ipywidgets as w

from nos_rules.errors import one_line
from nos_rules.nos import Combatant, Role, Side, Temperament, samples
from nos_rules.nos.combatant import NUMBERS
from nos_widgets.kit import Choice, Flag, Fold, Number, Text, set_visible
from nos_widgets.nos.roster.arms import GearDetails, OptionalNumber, Spares, WeaponDetails
from nos_widgets.nos.sheet import SHOWN, SheetFields

_SHOWN = [name for name in NUMBERS if name in (*SHOWN, "constitution", "charisma")]
_BLANKS = dict.fromkeys(("perception", "stealth", "dialectic"), "non addestrato")
_BLANKS["speed"] = "quella base"


class CombatantForm(w.Box):
    """Every field of a combatant."""

    def __init__(self, who: Combatant) -> None:
        self.sheet = SheetFields(who, _SHOWN)
        self.folds = (
            Fold("Schieramento, ruolo e morale", lambda: _Standing(who)),
            Fold("Capacità, velocità e livello", lambda: _Skills(who)),
            Fold("Dettagli di arma, scudo ed elmo", lambda: _Equipment(who, self.sheet)),
            Fold("Armi di riserva", lambda: _Reserve(who.spares)),
        )
        super().__init__((self.sheet, *self.folds), _dom_classes=("nos-column",))

    @property
    def value(self) -> Combatant:
        """The combatant that the fields describe."""
        who = self.sheet.value
        for fold in self.folds:
            if fold.content:
                who = replace(who, **fold.content.changes(who))
        return who


class _Standing(w.Box):
    def __init__(self, who: Combatant) -> None:
        sides = {"da decidere": ""} | {side.value: side.value for side in Side}
        roles = {"automatico": ""} | {role.value: role.value for role in Role}
        self.side = Choice("Schieramento", sides, who.side)
        self.role = Choice("Ruolo", roles, who.role)
        self.temperament = Choice("Indole", list(Temperament), who.temperament)
        self.employer = Text("Assoldato da", who.employer or "", _employer, placeholder="nessuno")
        self.leader = Flag("È il capo", who.leader)
        parts = self.side, self.role, self.temperament, self.employer, self.leader
        super().__init__(parts, _dom_classes=("nos-row",))

    def changes(self, _who: Combatant) -> dict[str, Any]:
        return {
            "side": self.side.value or None,
            "role": self.role.value or None,
            "temperament": self.temperament.value,
            "employer": _employer(self.employer.value),
            "leader": self.leader.value,
        }


def _employer(text: str) -> str | None:
    return one_line("Assoldato da", text) if text.strip() else None


class _Skills(w.Box):
    def __init__(self, who: Combatant) -> None:
        self.numbers = {
            name: OptionalNumber(label, getattr(who, name), low, high, _BLANKS[name])
            for name, (label, low, high) in NUMBERS.items()
            if name in _BLANKS
        }
        label, low, high = NUMBERS["level"]
        self.level = Number(label, who.level, low, high)
        super().__init__((*self.numbers.values(), self.level), _dom_classes=("nos-row",))

    def changes(self, _who: Combatant) -> dict[str, Any]:
        typed = {name: field.number for name, field in self.numbers.items()}
        return typed | {"level": self.level.value}


class _Equipment(w.Box):
    def __init__(self, who: Combatant, sheet: SheetFields) -> None:
        self._sheet = sheet
        self.weapon = WeaponDetails(who.wielded)
        self.shield = GearDetails(who.shield or samples.SHIELD, "dello scudo", "Scudo magico")
        self.helm = GearDetails(who.helm or samples.HELM, "dell'elmo", "Elmo magico")
        super().__init__((self.weapon, self.shield, self.helm), _dom_classes=("nos-column",))
        sheet.on_change(self._show_what_is_worn)
        self._show_what_is_worn()

    def _show_what_is_worn(self) -> None:
        set_visible(self.shield, self._sheet.shield.value)
        set_visible(self.helm, self._sheet.helm.value)

    def changes(self, who: Combatant) -> dict[str, Any]:
        return {
            "weapon": who.weapon and self.weapon.applied(who.weapon),
            "shield": who.shield and self.shield.value,
            "helm": who.helm and self.helm.value,
        }


class _Reserve(Spares):
    def changes(self, _who: Combatant) -> dict[str, Any]:
        return {"spares": self.value}
