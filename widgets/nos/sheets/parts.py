"""The fields and small forms that a sheet is made of."""

import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, TypeVar

import ipywidgets as w

from nos_rules import RulesError, dice
from nos_rules.explain import signed
from nos_rules.fields import declared, in_group
from nos_rules.nos import Gear, Weapon
from nos_rules.nos.combatant import MAX_ATTACKS
from nos_rules.nos.equipment import MAX_MELEE_REACH, WEAPON_KINDS
from nos_widgets import kit
from nos_widgets.edition import edition
from nos_widgets.kit.declared import DeclaredText, control, controls
from nos_widgets.kit.form import Input
from nos_widgets.nos.sheets.spells import EffectForm

Value = TypeVar("Value")
Fields = kit.Form[dict[str, Any]]

WEAPON, GEAR = declared(Weapon), declared(Gear)
# Magic goes with any kind, so it has a field of its own.
KINDS = {"da mischia": ""} | {word: flag for word, flag in WEAPON_KINDS.items() if flag != "magic"}
_NO_DAMAGE = "Manca il danno di «{}». Per combattere a mani nude, cancella anche il nome."


class RecordForm(kit.Form[Value]):
    """A frozen record, whose rarer fields are folded away and built only if opened.

    Whatever has no field yet stays as in `base`, the record last written.
    """

    def __init__(self, base: Any) -> None:
        super().__init__()
        self.base = base
        self.sections: dict[str, Fields] = {}
        self._last: tuple[Any, dict[str, Any], Any] = None, {}, None

    def section(self, title: str, **fields: Input[Any]) -> Fields:
        """Fields named as the record's attributes."""
        made: Fields = kit.Form(**fields)
        made.remove_class("nos-column").add_class("nos-row")
        self._fill(made)
        self.sections[title] = self.add(made, f"campi: {title}")
        return made

    def folded(self, title: str, fields: Callable[[], dict[str, Input[Any]]]) -> kit.Fold:
        """A section that is built when opened."""
        return self.add(kit.Fold(title, lambda: self.section(title, **fields())), title)

    def typed(self) -> dict[str, Any]:
        """The attributes that have a field."""
        return {key: held for each in self.sections.values() for key, held in each.read().items()}

    def edited(self, **changes: Any) -> Any:
        """`base` with these changes. It is read many times after each key, and checked once."""
        if self._last[0] is not self.base or self._last[1] != changes:
            self._last = self.base, changes, replace(self.base, **changes)
        return self._last[2]

    def load(self, base: Any) -> None:
        """Fill every section from a record."""
        self.base = base
        for each in self.sections.values():
            self._fill(each)

    def _fill(self, section: Fields) -> None:
        section.value = {name: getattr(self.base, name) for name in section.parts}

    @property
    def draft(self) -> dict[str, Any]:
        return {"base": self.base.to_dict(), **super().draft}

    @draft.setter
    def draft(self, typed: Any) -> None:
        with self.batch():
            with suppress(RulesError, TypeError, KeyError):
                self.load(self.base.from_dict(typed["base"]))
            kit.Form.draft.fset(self, typed)  # type: ignore[attr-defined]


class ListForm(kit.Form[tuple[Value, ...]]):
    """Any number of like things, each with its own form and a button that takes it away."""

    def __init__(self, noun: str, form: Callable[[], Input[Any]], most: int) -> None:
        super().__init__()
        self._noun, self._form, self._most = noun, form, most
        self.items: dict[Input[Any], w.Box] = {}
        self.more = kit.button(f"Aggiungi {noun}", lambda: self._resize(len(self.items) + 1))
        self.add_class("nos-whole-row").render()

    def read(self) -> tuple[Value, ...]:
        return tuple(filter(None, (item.value for item in self.items)))

    def write(self, value: Sequence[Value]) -> None:
        self._resize(len(value))
        for item, held in zip(self.items, value, strict=True):
            item.value = held

    def render(self) -> None:
        self.children = (*self.items.values(), self.more)
        self.more.disabled = len(self.items) >= self._most

    def remove(self, item: Input[Any]) -> None:
        """Take one away."""
        self.items.pop(item, None)
        self.changed()

    def _resize(self, size: int) -> None:
        with self.batch():
            self.items = dict(list(self.items.items())[:size])
            while len(self.items) < size:
                item = self._form()
                remove = kit.button(f"Togli {self._noun}", partial(self.remove, item))
                self.items[item] = kit.column(item, remove).add_class("nos-inset")
                kit.watch(self.changed, item)

    @property
    def draft(self) -> Any:
        return [item.draft for item in self.items]

    @draft.setter
    def draft(self, typed: Any) -> None:
        drafts = typed[: self._most] if isinstance(typed, list) else []
        with self.batch():
            self._resize(len(drafts))
            for item, draft in zip(self.items, drafts, strict=True):
                item.draft = draft


class WeaponForm(RecordForm[Weapon | None]):
    """A weapon. With no name and no damage it is None: bare hands."""

    def __init__(self, label: str = "Arma", hint: str = "es. spada") -> None:
        super().__init__(Weapon("arma", "1"))
        self.name = self.add(DeclaredText(WEAPON["name"], label, hint), "nome")
        self.damage = self.add(control(WEAPON["damage"]))
        self.kind = self.add(kit.Choice("Tipo di arma", KINDS))
        self.as_printed = self.add(kit.Flag("Il danno comprende già FOR"))
        self.advice = kit.View()
        self.details = self.folded("Bonus, portata ed effetto del colpo", _weapon_details)
        arms = kit.row(self.name, self.damage, self.kind)
        self.children = *self._of_edition(), arms, self.advice, self.as_printed, self.details
        self.add_class("nos-whole-row").render()

    def _of_edition(self) -> tuple[kit.Choice[Any], ...]:
        """A way to fill the form with one of the edition's weapons, if it has any."""
        if not (weapons := edition().weapons_of(Weapon)):
            return ()
        choice = kit.Choice[Any]("Armi di questa edizione", {"scegli…": "", **weapons})
        kit.watch(lambda: self.set(choice.value) if choice.value else None, choice)
        return (choice,)

    def read(self) -> Weapon | None:
        name, damage, kind = self.name.value, self.damage.value, self.kind.value
        if damage is None and name:
            raise RulesError(_NO_DAMAGE.format(name))
        if damage is None:
            return None
        given = {"name": name or "arma", "damage": damage, **self.typed()}
        if kind != _kind_of(self.base):  # else it keeps any second kind that it has
            given |= {flag: flag == kind for flag in KINDS.values() if flag}
        with warnings.catch_warnings(action="ignore"):  # `advice` says it
            weapon: Weapon = self.edited(adds_strength=not self.as_printed.value, **given)
        return weapon

    def write(self, value: Weapon | None) -> None:
        self.load(value or Weapon("arma", "1"))
        self.name.value, self.damage.value = value and value.name, value and value.damage
        self.kind.value, self.as_printed.value = _kind_of(self.base), not self.base.adds_strength

    def render(self) -> None:
        weapon = kit.valid(self)
        has_bonus = bool(weapon and dice.parse(weapon.damage).flat > 0 and "d" in weapon.damage)
        kit.set_visible(self.as_printed, has_bonus or self.as_printed.value)
        kit.set_visible(self.details, bool(self.damage.draft.strip()))
        self.advice.show(lambda: kit.join(*map(kit.note, self._advice(weapon, has_bonus))))

    def _advice(self, weapon: Weapon | None, has_bonus: bool) -> list[str]:
        if weapon is None:
            unarmed = self.name.draft.strip() and not self.damage.draft.strip()
            return [_NO_DAMAGE.format(self.name.draft.strip())] if unarmed else []
        reading = dice.read_amount(self.damage.draft).reading
        said = [f"{reading}."] if reading else []
        if has_bonus and weapon.adds_strength:
            flat = signed(dice.parse(weapon.damage).flat)
            said.append(
                f"A {weapon.damage} si aggiunge anche FOR. "
                f"Se quel {flat} è già FOR, segnalo qui sotto."
            )
        if not weapon.ranged and (weapon.reach or 0) > MAX_MELEE_REACH:
            said.append(f"Arriva a {weapon.reach} m, ma non è un'arma a distanza.")
        return said


def _weapon_details() -> dict[str, Input[Any]]:
    simple = [spec for spec in in_group(Weapon, "") if spec.is_simple]
    return controls([*simple, WEAPON["magic"]]) | {
        "on_hit": EffectForm().add_class("nos-whole-row")
    }


def _kind_of(weapon: Weapon) -> str:
    return next((flag for flag in reversed(KINDS.values()) if getattr(weapon, flag, False)), "")


class _Blows(kit.Form[tuple[Weapon, ...]]):
    """Like attacks in one round."""

    def __init__(self) -> None:
        super().__init__()
        self.count = self.add(kit.Number("Colpi in un round", 1, 1, MAX_ATTACKS))
        self.weapon = self.add(WeaponForm("Attacco", "es. artiglio"))
        self.children = kit.row(self.count), self.weapon

    def read(self) -> tuple[Weapon, ...]:
        weapon = self.weapon.value
        return (weapon,) * self.count.value if weapon else ()

    def write(self, value: tuple[Weapon, ...]) -> None:
        self.count.value, self.weapon.value = len(value), value[0]


class RoutineForm(ListForm[Any]):
    """The attacks of one round."""

    def __init__(self) -> None:
        super().__init__("un attacco", _Blows, MAX_ATTACKS)
        self._resize(1)

    def read(self) -> tuple[Weapon, ...]:
        return tuple(weapon for blows in super().read() for weapon in blows)

    def write(self, value: Sequence[Weapon]) -> None:
        super().write([tuple(same) for _, same in groupby(value)])


class GearForm(kit.Form[Gear | None]):
    """A shield or a helm, with its details in sight while it is worn."""

    def __init__(self, usual: Gear, label: str, of_it: str) -> None:
        super().__init__()
        self._usual = usual
        self.worn = self.add(kit.Flag(label))
        self.name = self.add(kit.Text(f"Nome {of_it}", usual.name, GEAR["name"].checked))
        self.bonus = self.add(control(GEAR["armor_class"], usual.armor_class, f"CA {of_it}"))
        self.magic = self.add(kit.Flag(f"{usual.name.capitalize()} magico"))
        self._details = kit.row(self.name, self.bonus, self.magic)
        self.children = self.worn, self._details
        self.add_class("nos-whole-row").render()

    def read(self) -> Gear | None:
        if not self.worn.value:
            return None
        return Gear(self.name.value, self.bonus.value, magic=self.magic.value)

    def write(self, value: Gear | None) -> None:
        gear = value or self._usual
        self.worn.value, self.name.value = value is not None, gear.name
        self.bonus.value, self.magic.value = gear.armor_class, gear.magic

    def render(self) -> None:
        kit.set_visible(self._details, self.worn.value)
