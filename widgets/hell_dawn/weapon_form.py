"""The fields of a weapon and of a poison."""

from dataclasses import replace

from nos_rules.hell_dawn import Kind, Poison, Weapon, checks, samples
from nos_rules.hell_dawn.characters import BARE_HANDS, MAX_STRENGTH, MAX_TURNS
from nos_widgets.hell_dawn.form import Form, bonus, fill
from nos_widgets.kit import Choice, Flag, Fold, Number, Text, column, row, set_visible


def name_field(label: str, value: str = "", placeholder: str = "") -> Text:
    """A field for a short name. It may be empty while the reader is still writing."""
    return Text(
        label, value, lambda text: checks.name_or_blank(label, text), placeholder=placeholder
    )


class WeaponNumbers(Form):
    """What the AC and Forza of a blow depend on. The rest stays as in the weapon last loaded."""

    def __init__(self, weapon: Weapon, label: str = "Attacca con") -> None:
        super().__init__()
        self.kind = self.watch(Choice(label, Kind))
        self.bonus = self.watch(bonus("Bonus dell'arma"))
        self.strength = self.watch(Number("Forza dell'arma", 1, 1, MAX_STRENGTH))
        self.range = self.watch(Number("Portata (m)", 1, 1, checks.MAX_METRES, step=5))
        self.improvised = self.watch(Flag("Improvvisata"))
        self.children = (row(self.kind, self.bonus, self.strength, self.range, self.improvised),)
        self.load(weapon)

    def load(self, weapon: Weapon) -> None:
        """Fill the fields from a weapon."""
        fill(
            (self.kind, weapon.kind),
            (self.bonus, weapon.bonus),
            (self.strength, weapon.strength),
            (self.range, weapon.range),
            (self.improvised, weapon.improvised),
        )
        self.adapt()

    def adapt(self) -> None:
        kind = self.kind.value
        set_visible(self.bonus, kind is not Kind.BARE)
        set_visible(self.improvised, kind.field is Kind.BLADE)
        for field in (self.strength, self.range):
            set_visible(field, kind is Kind.FIREARM)

    @property
    def outline(self) -> Weapon:
        """A weapon of the chosen kind. A firearm has every mode of fire."""
        kind = self.kind.value
        shoots = kind is Kind.FIREARM
        return Weapon(str(kind), kind, repeats=shoots, bursts=shoots)

    @property
    def value(self) -> Weapon:
        """The weapon that the fields describe."""
        if self.kind.value is Kind.BARE:
            return BARE_HANDS
        weapon = replace(self.outline, bonus=self.bonus.value)
        if weapon.kind is Kind.FIREARM:
            return replace(weapon, strength=self.strength.value, range=self.range.value)
        return replace(weapon, improvised=self.improvised.value)


class PoisonForm(Form):
    """A poison's three numbers."""

    def __init__(self, poison: Poison = samples.VENOM, most_turns: int = MAX_TURNS) -> None:
        super().__init__()
        self.strength = self.watch(Number("Forza del veleno", poison.strength, 1, MAX_STRENGTH))
        self.base_damage = self.watch(bonus("Danno Base del veleno", poison.base_damage, low=0))
        self.turns = self.watch(Number("Durata (turni)", poison.turns, 1, most_turns))
        self.children = (row(self.strength, self.base_damage, self.turns),)

    def named(self, name: str) -> Poison:
        """The poison that the fields describe."""
        strength, damage = self.strength.value, self.base_damage.value
        return Poison(name, strength=strength, base_damage=damage, turns=self.turns.value)


class WeaponForm(Form):
    """Every field of a weapon on a character's sheet."""

    def __init__(self, weapon: Weapon) -> None:
        super().__init__()
        self.name = name_field("Nome dell'arma")
        self.numbers = self.watch(WeaponNumbers(weapon, "Tipo"))
        self.base_damage = bonus("Danno Base", low=0)
        self.repeats = Flag("Semiautomatica o a raffica controllata")
        self.bursts = Flag("A raffica continua")
        self.substance = name_field("Sostanza", placeholder="es. fuoco, argento")
        self.poison_name = self.watch(name_field("Veleno o malattia", placeholder="nessuno"))
        self.poison = PoisonForm()
        special = column(row(self.substance, self.poison_name), self.poison)
        self.special = Fold("Sostanze e veleni", lambda: special)
        self.children = (
            row(self.name, self.base_damage),
            self.numbers,
            row(self.repeats, self.bursts),
            self.special,
        )
        self.load(weapon)

    def load(self, weapon: Weapon) -> None:
        """Fill the fields from a weapon."""
        poison = weapon.poison or samples.VENOM
        self.numbers.load(weapon)
        fill(
            (self.name, weapon.name),
            (self.base_damage, weapon.base_damage),
            (self.repeats, weapon.repeats),
            (self.bursts, weapon.bursts),
            (self.substance, weapon.substance),
            (self.poison_name, poison.name if weapon.poison else ""),
            (self.poison.strength, poison.strength),
            (self.poison.base_damage, poison.base_damage),
            (self.poison.turns, poison.turns),
        )
        self.special.toggle.value = bool(weapon.poison or weapon.substance)
        self.adapt()

    def adapt(self) -> None:
        for flag in (self.repeats, self.bursts):
            set_visible(flag, self.numbers.kind.value is Kind.FIREARM)
        set_visible(self.poison, bool(self.poison_name.control.value.strip()))

    @property
    def value(self) -> Weapon:
        """The weapon that the fields describe."""
        weapon, poison = self.numbers.value, self.poison_name.value.strip()
        return replace(
            weapon,
            name=self.name.value,
            base_damage=self.base_damage.value,
            repeats=weapon.repeats and self.repeats.value,
            bursts=weapon.bursts and self.bursts.value,
            substance=self.substance.value,
            poison=self.poison.named(poison) if poison else None,
        )


class WeaponSlot(Form):
    """A place for a weapon: empty, or one that starts from a sample and can be changed."""

    OWN = Weapon("arma")

    def __init__(self, label: str) -> None:
        super().__init__()
        presets = {f"{each.name} (esempio)": each for each in samples.WEAPONS}
        self.preset: Choice[Weapon | str] = Choice(
            label, {"nessuna": "", "la descrivo io": self.OWN, **presets}
        )
        self.form: WeaponForm | None = None
        self.children: tuple[object, ...] = (self.preset,)
        self.preset.on_change(lambda: self._show(self.preset.value or None))
        self.watch(self.preset)

    def load(self, weapon: Weapon | None) -> None:
        """Put a weapon in the slot, or empty it."""
        known = weapon if weapon in samples.WEAPONS else self.OWN
        fill((self.preset, known if weapon else ""))
        self._show(weapon)

    def _show(self, weapon: object) -> None:
        if isinstance(weapon, Weapon):
            self.form = self.form or WeaponForm(weapon)
            self.form.load(weapon)
        self.children = (self.preset, self.form) if weapon else (self.preset,)

    @property
    def value(self) -> Weapon | None:
        """The weapon in the slot."""
        return self.form.value if self.form and self.preset.value else None
