"""A character's sheet, as a form."""

from typing import Any

from nos_rules.hell_dawn import Character, Kind, Size
from nos_rules.hell_dawn.characters import MAX_POINTS, MAX_WEAPONS
from nos_widgets.hell_dawn.form import Form, bonus, fill, statistic
from nos_widgets.hell_dawn.weapon_form import WeaponSlot, name_field
from nos_widgets.kit import Choice, Field, Flag, Fold, Number, Text, column, row

FIELDS_OF_COMBAT = {
    Kind.BARE: "a mani nude",
    Kind.BLADE: "con le armi bianche",
    Kind.FIREARM: "con le armi da fuoco",
}


class Sheet(Form):
    """Every field of a character. A new place for a weapon appears when the last is filled."""

    def __init__(self) -> None:
        super().__init__()
        self.name = name_field("Nome")
        self.main: dict[str, Field[Any]] = {
            "dexterity": statistic("Destrezza", 1),
            "strength": statistic("Forza", 1),
            "constitution": Number("Costituzione (punti)", 1, 1, MAX_POINTS),
            "protection": bonus("Protezione", low=0),
        }
        self.rare: dict[str, Field[Any]] = {
            "chat_name": name_field("Chi tira per questo personaggio", placeholder="es. Master"),
            "size": Choice("Taglia", Size),
            "firearm_skill": bonus("Abilità con le armi da fuoco"),
            "initiative": bonus("Bonus all'iniziativa"),
            "against_poison": bonus("Bonus contro i veleni"),
            "sees_in_dark": Flag("Vede al buio"),
        }
        self.susceptible = Text("Suscettibile a", placeholder="es. fuoco, veleno di vipera")
        self.coordination = {
            kind: Flag(f"Coordinazione 2 {words}") for kind, words in FIELDS_OF_COMBAT.items()
        }
        self.slots: list[WeaponSlot] = []
        self._weapons = column()
        rest = column(row(*self.rare.values()), self.susceptible, row(*self.coordination.values()))
        self.children = (
            self.name,
            row(*self.main.values()),
            self._weapons,
            Fold("Abilità, poteri e nome in chat", lambda: rest),
        )
        self.load(None)

    def load(self, character: Character | None) -> None:
        """Fill the fields from a character, or clear them for a new one."""
        who = character or Character("nuovo")
        fill(
            (self.name, who.name if character else ""),
            (self.susceptible, ", ".join(who.susceptible)),
        )
        fill(*((field, getattr(who, name)) for name, field in (self.main | self.rare).items()))
        fill(*((flag, kind in who.coordination) for kind, flag in self.coordination.items()))
        self._make_slots(len(who.weapons))
        for at, slot in enumerate(self.slots):
            slot.load(who.weapons[at] if at < len(who.weapons) else None)
        self.adapt()

    def adapt(self) -> None:
        filled = max((at + 1 for at, slot in enumerate(self.slots) if slot.preset.value), default=0)
        shown = min(filled + 1, MAX_WEAPONS)
        self._make_slots(shown)
        self._weapons.children = self.slots[:shown]

    def _make_slots(self, count: int) -> None:
        while len(self.slots) < count:
            self.slots.append(self.watch(WeaponSlot(f"Arma {len(self.slots) + 1}")))

    @property
    def value(self) -> Character:
        """The character that the fields describe."""
        return Character(
            self.name.value,
            weapons=tuple(weapon for slot in self.slots if (weapon := slot.value)),
            coordination=tuple(kind for kind, flag in self.coordination.items() if flag.value),
            susceptible=tuple(each for each in self.susceptible.value.split(",") if each.strip()),
            **{name: field.value for name, field in (self.main | self.rare).items()},
        )
