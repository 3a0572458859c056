"""The fields of a weapon and of a poison."""

from dataclasses import replace

from nos_rules.fields import declared, in_group
from nos_rules.hell_dawn import Kind, Poison, Weapon, samples
from nos_rules.hell_dawn.characters import FIRE, MAIN, MAX_TURNS
from nos_widgets import kit
from nos_widgets.edition import edition
from nos_widgets.hell_dawn.form import Attributes, name_field
from nos_widgets.kit.declared import control, controls

WEAPON = declared(Weapon)


class WeaponNumbers(Attributes):
    """What the values of a blow depend on. With `claws`, bare hands have numbers too."""

    def __init__(self, label: str, claws: bool = False) -> None:
        own = {
            "kind": control(WEAPON["kind"], Kind.BARE, label),
            "range": control(WEAPON["range"], step=5),
        }
        super().__init__(**{s.name: own.get(s.name) or control(s) for s in in_group(Weapon, MAIN)})
        self._claws = claws
        self.render()

    @property
    def kind(self) -> Kind:
        """The kind that is chosen, whatever is wrong with the other fields."""
        return Kind(self.parts["kind"].value)

    def render(self) -> None:
        armed = self._claws or self.kind is not Kind.BARE
        self.apply(**dict.fromkeys(("bonus", "damage_die", "base_damage", "penetration"), armed))
        self.apply(range=not self.kind.in_contact, improvised=self.kind.field is Kind.BLADE)


class PoisonForm(Attributes):
    """A poison's three numbers."""

    def __init__(self, poison: Poison = samples.VENOM, most_turns: int = MAX_TURNS) -> None:
        specs = in_group(Poison, MAIN)
        super().__init__(**{spec.name: control(spec, getattr(poison, spec.name)) for spec in specs})
        self.parts["turns"].limit(1, most_turns)

    def named(self, name: str) -> Poison:
        """The poison that the fields describe."""
        return Poison(name, **self.value)


class WeaponForm(kit.Form[Weapon]):
    """Every field of a weapon on a character's sheet."""

    def __init__(self) -> None:
        super().__init__()
        self.name = self.add(name_field("Nome dell'arma"), "name")
        self.numbers = self.add(WeaponNumbers("Tipo", claws=True), "numbers")
        self.fire = self.add(Attributes(**controls(in_group(Weapon, FIRE))), "fire")
        self.substance = self.add(control(WEAPON["substance"]), "substance")
        self.venom = self.add(name_field("Veleno o malattia", placeholder="nessuno"), "venom")
        self.poison = self.add(PoisonForm(), "poison")
        special = kit.column(kit.row(self.substance, self.venom), self.poison)
        self.special = kit.Fold("Sostanze e veleni", lambda: special)
        self.children = self.name, self.numbers, self.fire, self.special
        self._written = Weapon("arma")

    def render(self) -> None:
        ranged, gun = not self.numbers.kind.in_contact, self.numbers.kind is Kind.FIREARM
        self.fire.apply(capacity=ranged, spare=ranged, repeats=gun, bursts=gun)
        kit.set_visible(self.poison, bool(self.venom.draft.strip()))

    def read(self) -> Weapon:
        venom = self.venom.value.strip()
        weapon = Weapon(self.name.value, **self.numbers.value, **self.fire.value)
        return replace(
            weapon,
            strength=self._written.strength,  # it has no field: the panel's values replace it
            substance=self.substance.value,
            poison=self.poison.named(venom) if venom else None,
        )

    def write(self, value: Weapon) -> None:
        self._written = self.numbers.value = self.fire.value = value
        self.name.value, self.substance.value = value.name, value.substance
        self.venom.value = value.poison.name if value.poison else ""
        self.poison.value = value.poison or samples.VENOM
        self.special.toggle.value = bool(value.poison or value.substance)


class WeaponSlot(kit.Form[Weapon | None]):
    """A place for a weapon: empty, or one that starts from a sample and can be changed."""

    OWN = Weapon("arma")

    def __init__(self, label: str) -> None:
        super().__init__()
        examples = {f"{each.name} (esempio)": each for each in samples.WEAPONS}
        presets = self._presets = edition().weapons_of(Weapon) | examples
        self.preset: kit.Choice[Weapon | str] = kit.Choice(
            label, {"nessuna": "", "un'altra arma…": self.OWN, **presets}
        )
        kit.watch(lambda: self._show(self.preset.value), self.preset)
        self.children: tuple[object, ...] = (self.add(self.preset, "preset"),)

    def _show(self, weapon: object) -> None:
        if isinstance(weapon, Weapon):
            (self.parts.get("weapon") or self.add(WeaponForm(), "weapon")).value = weapon
        self.children = (self.preset, self.parts["weapon"]) if weapon else (self.preset,)

    def read(self) -> Weapon | None:
        return self.parts["weapon"].value if self.preset.value else None

    def write(self, value: Weapon | None) -> None:
        other = self.OWN if value else ""
        self.preset.value = value if value and value in self._presets.values() else other
        self._show(value)
