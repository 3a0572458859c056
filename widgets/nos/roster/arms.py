"""The fields of weapons, shields and helms that the plain sheet leaves out."""

from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as w

from nos_rules.errors import one_line, whole
from nos_rules.nos import Gear, Weapon, samples
from nos_rules.nos.combatant import MAX_SPARES
from nos_rules.nos.equipment import damage_dice
from nos_rules.nos.roster.cells import number
from nos_widgets.kit import Choice, Flag, Number, Text, button, column, row
from nos_widgets.nos.sheet import KINDS


class OptionalNumber(Text):
    """A whole number that may be left blank. The placeholder says what blank means."""

    def __init__(self, label: str, held: int | None, low: int, high: int, blank: str) -> None:
        self._low, self._high = low, high
        super().__init__(label, "" if held is None else str(held), self._parse, placeholder=blank)

    @property
    def number(self) -> int | None:
        """What was typed, if anything."""
        return self._parse(self.value)

    def _parse(self, text: str) -> int | None:
        if not text.strip():
            return None
        return whole(self.label, number(text.strip(), signed=True), self._low, self._high)


class WeaponDetails(w.Box):
    """What a weapon has besides its name, dice and kind."""

    def __init__(self, weapon: Weapon) -> None:
        self.initiative = Number("Iniziativa dell'arma", weapon.initiative, -20, 20)
        self.reload = Number("Azioni di ricarica", weapon.reload, 0, 20)
        self.reach = OptionalNumber("Portata (metri)", weapon.reach, 1, 1000, "quella solita")
        self.magic = Flag("Arma magica", weapon.magic)
        parts = self.initiative, self.reload, self.reach, self.magic
        super().__init__(parts, _dom_classes=("nos-row",))

    def applied(self, weapon: Weapon) -> Weapon:
        """The weapon with these details."""
        return replace(
            weapon,
            initiative=self.initiative.value,
            reload=self.reload.value,
            reach=self.reach.number,
            magic=self.magic.value,
        )


class GearDetails(w.Box):
    """The name, CA and magic of a shield or a helm."""

    def __init__(self, gear: Gear, of_it: str, magic: str) -> None:
        self.name = Text(f"Nome {of_it}", gear.name, partial(one_line, "Oggetto"))
        self.bonus = Number(f"CA {of_it}", gear.armor_class, 0, 10)
        self.magic = Flag(magic, gear.magic)
        super().__init__((self.name, self.bonus, self.magic), _dom_classes=("nos-row",))

    @property
    def value(self) -> Gear:
        """The item that the fields describe."""
        return Gear(self.name.value, self.bonus.value, magic=self.magic.value)


class _Spare(w.Box):
    def __init__(self, weapon: Weapon, spares: "Spares") -> None:
        self.name = Text("Arma di riserva", weapon.name, partial(one_line, "Arma"))
        self.damage = Text("Danno della riserva", weapon.damage, damage_dice)
        self.kinds = {
            flag: Flag(kind.capitalize(), getattr(weapon, flag))
            for kind, flag in KINDS.items()
            if flag
        }
        self.details = WeaponDetails(weapon)
        self.remove = button("Togli quest'arma", lambda: spares.drop(self))
        parts = row(self.name, self.damage), row(*self.kinds.values()), self.details, self.remove
        super().__init__(parts, _dom_classes=("nos-column", "nos-inset"))

    @property
    def value(self) -> Weapon:
        kinds: dict[str, Any] = {flag: field.value for flag, field in self.kinds.items()}
        return self.details.applied(Weapon(self.name.value, self.damage.value, **kinds))


class Spares(w.Box):
    """The weapons that a combatant can draw. A new one starts as a sample."""

    def __init__(self, weapons: tuple[Weapon, ...]) -> None:
        self.list = column()
        self.sample: Choice[Weapon] = Choice("Un'altra arma", samples.WEAPONS)
        self.add = button("Aggiungi l'arma", self._add)
        super().__init__((self.list, row(self.sample, self.add)), _dom_classes=("nos-column",))
        self._show(*(_Spare(weapon, self) for weapon in weapons))

    @property
    def value(self) -> tuple[Weapon, ...]:
        """The weapons that the fields describe."""
        return tuple(spare.value for spare in self.list.children)

    def drop(self, spare: _Spare) -> None:
        """Take one away."""
        self._show(*(each for each in self.list.children if each is not spare))

    def _add(self) -> None:
        self._show(*self.list.children, _Spare(self.sample.value, self))

    def _show(self, *spares: _Spare) -> None:
        self.list.children = spares
        self.add.disabled = len(spares) >= MAX_SPARES
