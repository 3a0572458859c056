"""A character's sheet, as a form."""

from nos_rules.fields import declared, in_group
from nos_rules.hell_dawn import Character, Kind
from nos_rules.hell_dawn.characters import MAIN, MAX_WEAPONS
from nos_widgets import kit
from nos_widgets.hell_dawn.form import Attributes, name_field
from nos_widgets.hell_dawn.weapon_form import WeaponSlot
from nos_widgets.kit.declared import control, controls

SHEET = declared(Character)
FIELDS_OF_COMBAT = {
    Kind.BARE: "a mani nude",
    Kind.BLADE: "con le armi bianche",
    Kind.FIREARM: "con le armi da fuoco",
}


def armour() -> dict[str, kit.Number]:
    """The defender's two fields in the game's panel."""
    return controls([SHEET["penetration_resistance"], SHEET["protection"]])


class CharacterForm(kit.Form[Character | None]):
    """Every field of a character; None clears them. A filled place for a weapon brings another."""

    def __init__(self) -> None:
        super().__init__()
        self.name = self.add(name_field("Nome"), "name")
        self.main = Attributes(**controls(in_group(Character, MAIN)))
        rare = (spec for spec in in_group(Character, "") if spec.is_simple and spec.name != "name")
        self.rare = Attributes(**controls(rare))
        self.add(self.main, "main")
        self.add(self.rare, "rare")
        self.weak = self.add(control(SHEET["susceptible"]))
        self.coordination = {
            kind: self.add(kit.Flag(f"Coordinazione 2 {words}"))
            for kind, words in FIELDS_OF_COMBAT.items()
        }
        self.slots: list[WeaponSlot] = []
        self._weapons = kit.column()
        rest = kit.column(self.rare, self.weak, kit.row(*self.coordination.values()))
        more = kit.Fold("Abilità, poteri e nome in chat", lambda: rest)
        self.children = self.name, self.main, self._weapons, more
        self.value = None

    def render(self) -> None:
        filled = max((at + 1 for at, slot in enumerate(self.slots) if slot.preset.value), default=0)
        self._weapons.children = self._slots(min(filled + 1, MAX_WEAPONS))

    def _slots(self, count: int) -> list[WeaponSlot]:
        for place in range(len(self.slots), count):
            self.slots.append(self.add(WeaponSlot(f"Arma {place + 1}"), f"weapon {place}"))
        return self.slots[:count]

    def read(self) -> Character:
        return Character(
            self.name.value,
            weapons=tuple(weapon for slot in self.slots if (weapon := slot.value)),
            coordination=tuple(kind for kind, flag in self.coordination.items() if flag.value),
            susceptible=self.weak.value,
            **self.main.value,
            **self.rare.value,
        )

    def write(self, value: Character | None) -> None:
        self.main.value = self.rare.value = who = value or Character("nuovo")
        self.name.value, self.weak.value = value.name if value else "", who.susceptible
        for kind, flag in self.coordination.items():
            flag.value = kind in who.coordination
        self._slots(len(who.weapons))
        for at, slot in enumerate(self.slots):
            slot.value = who.weapons[at] if at < len(who.weapons) else None
