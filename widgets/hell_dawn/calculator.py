"""The values of a single attack, without setting up a fight."""

from dataclasses import replace
from typing import Any

from nos_rules.hell_dawn import (
    Attack,
    Character,
    Hand,
    Kind,
    Settings,
    Size,
    Target,
    Weapon,
    samples,
)
from nos_rules.hell_dawn.characters import MAX_TURNS
from nos_rules.hell_dawn.firearms import is_hasty
from nos_rules.hell_dawn.two_weapons import is_mixed
from nos_widgets import kit
from nos_widgets.hell_dawn.attack_form import USUAL_DISTANCE, AttackForm, TargetForm
from nos_widgets.hell_dawn.form import Attributes, bonus, light, statistic
from nos_widgets.hell_dawn.sheet import armour
from nos_widgets.hell_dawn.views import attack_view
from nos_widgets.hell_dawn.weapon_form import WeaponNumbers
from nos_widgets.notebook import InForce

SUBSTANCE = "sostanza"  # stands for whatever the weapon is made of or coated with


def example(*weapons: Weapon, **how: Any) -> Attack:
    """An attack to start from: by default, a shot after one turn of aiming."""
    weapons = weapons or (samples.REVOLVER,)
    near = any(weapon.kind.in_contact for weapon in weapons)
    target = Target(samples.MALCOM, distance=0 if near else USUAL_DISTANCE)
    aim_turns = int(weapons[0].kind is Kind.FIREARM)
    return Attack(samples.JOHN, (target,), tuple(map(Hand, weapons)), aim_turns=aim_turns, **how)


class _Stranger(kit.Form[Character]):
    """A target known only by a few numbers."""

    def __init__(self, place: int) -> None:
        super().__init__()
        self._name = f"bersaglio {place + 1}" if place else "bersaglio"
        dexterity = statistic(f"Destrezza del {self._name}", 2)
        self.numbers = self.add(Attributes(dexterity=dexterity, **armour()), "numbers")
        self.size = self.add(kit.Choice("Taglia", Size))
        self.weak = self.add(kit.Flag("Suscettibile a questo attacco"))
        self.children = (self.numbers,)

    def read(self) -> Character:
        weak, name = (SUBSTANCE,) * self.weak.value, f"il {self._name}"
        return Character(name, size=self.size.value, susceptible=weak, **self.numbers.value)

    def write(self, value: Character) -> None:
        self.numbers.value, self.size.value = value, value.size
        self.weak.value = SUBSTANCE in value.susceptible


def _target(place: int) -> TargetForm:
    who = _Stranger(place)
    return TargetForm(who, kit.row(who.size, who.weak))


class Calculator(kit.Form[Attack]):
    """Describe an attack in numbers, and see each of its blows item by item."""

    def __init__(
        self, attack: Attack | None = None, settings: Settings | InForce | None = None
    ) -> None:
        super().__init__()
        self.settings = (
            settings if isinstance(settings, InForce) else InForce("hell_dawn", settings)
        )
        self.weapon, self.second = WeaponNumbers("Attacca con"), WeaponNumbers("Nell'altra mano")
        self.two = kit.Flag("Un'arma anche nell'altra mano")
        self.skilled = Attributes(
            first=kit.Flag("Coordinazione 2 per la prima arma"),
            second=kit.Flag("Coordinazione 2 per la seconda arma"),
        )
        self.who = Attributes(dexterity=statistic("Destrezza", 4), strength=statistic("Forza", 2))
        self.scene = Attributes(
            aim_turns=kit.Number("Turni passati a mirare", 1, 0, MAX_TURNS), visibility=light()
        )
        self.gifts = Attributes(
            firearm_skill=bonus("Abilità con le armi da fuoco"),
            sees_in_dark=kit.Flag("Vede al buio"),
        )
        self.after = Attributes(
            reloaded=kit.Flag("Dopo una ricarica affrettata"),
            after_guard=kit.Flag("Dopo una difesa con due armi"),
        )
        self.form = AttackForm(_target, self.after, self.gifts)
        for name in (
            "weapon",
            "two",
            "second",
            "skilled",
            "who",
            "scene",
            "gifts",
            "after",
            "form",
        ):
            self.add(getattr(self, name), name)
        self.value = attack or example()
        kit.watch(self.changed, self.settings)
        self.result = kit.View(
            lambda: self.settings.beside(lambda s: attack_view(self.value, s)), self
        )
        hands = self.weapon, self.two, self.second, self.skilled
        self.children = *hands, kit.row(self.who, self.scene), self.form, self.result

    @property
    def _hands(self) -> list[WeaponNumbers]:
        return [self.weapon, self.second][: 1 + self.two.value]

    def render(self) -> None:
        kinds = [hand.kind for hand in self._hands]
        weapons = [_weapon(kind) for kind in kinds]
        shoots, mixed = Kind.FIREARM in kinds, is_mixed(weapons)
        kit.set_visible(self.second, self.two.value)
        self.skilled.apply(first=mixed, second=mixed)
        self.who.apply(strength=set(kinds) != {Kind.FIREARM})
        self.scene.apply(aim_turns=shoots)
        self.gifts.apply(firearm_skill=shoots)
        self.after.apply(reloaded=shoots)
        self.form.offer(weapons, self.settings.value)

    def read(self) -> Attack:
        weapons = [replace(_weapon(hand.kind), **hand.value) for hand in self._hands]
        skilled = zip(weapons, self.skilled.value.values(), strict=False)
        fields = tuple(weapon.kind for weapon, has in skilled if has)
        attacker = Character("Attacco", coordination=fields, **self.who.value, **self.gifts.value)
        more = self.scene.value | self.after.value
        if "aim_turns" in more:
            more["hasty"] = is_hasty(more["aim_turns"], blind=self.form.how.value["hasty"])
        return self.form.attack(attacker, weapons, **more)

    def write(self, value: Attack) -> None:
        self.weapon.value, self.second.value, *_ = *value.weapons, samples.KNIFE
        self.two.value, self.scene.value = len(value.hands) > 1, value
        self.who.value = self.gifts.value = value.attacker
        for flag, kind in zip(self.skilled.parts.values(), value.kinds, strict=False):
            flag.value = kind.field in value.attacker.coordination
        self.after.parts["reloaded"].value = any(hand.reloaded for hand in value.hands)
        self.after.parts["after_guard"].value = value.after_guard
        self.render()
        self.form.value = replace(value, hasty=value.hasty and value.aim_turns > 0)


def _weapon(kind: Kind) -> Weapon:
    """A weapon of this kind. A firearm has every mode of fire."""
    gun = kind is Kind.FIREARM
    return Weapon(str(kind), kind, repeats=gun, bursts=gun, substance=SUBSTANCE)
