"""Describing an attack. Only what the rules allow with the weapons in hand is offered."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from nos_rules.hell_dawn import (
    Attack,
    Character,
    Circumstances,
    Cover,
    Hand,
    Height,
    Kind,
    Manoeuvre,
    Settings,
    Speed,
    Target,
    Weapon,
    limits,
)
from nos_rules.hell_dawn.attack import can_stun, manoeuvres
from nos_rules.hell_dawn.firearms import rates_of_fire
from nos_widgets import kit
from nos_widgets.hell_dawn.form import Attributes, choose
from nos_widgets.hell_dawn.modifiers import modifiers_text, read_defence, read_modifiers

COVERS = {
    "nessun riparo": Cover.NONE,
    "in campo aperto": Cover.OPEN,
    "a terra": Cover.PRONE,
    "leggero (cespuglio)": Cover.SOFT,
    "solido (muro, auto)": Cover.SOLID,
    "del tutto nascosto": Cover.HIDDEN,
}
SPEEDS = {
    "fermo": Speed.STILL,
    "lento": Speed.SLOW,
    "veloce (corre)": Speed.FAST,
    "velocissimo": Speed.VERY_FAST,
}
USUAL_DISTANCE = 10  # metres


class TargetForm(kit.Form[Target]):
    """One target, and how it stands. `who` is the form that chooses or describes it."""

    def __init__(self, who: kit.Form[Character], *rare: object) -> None:
        super().__init__()
        self.who = self.add(who, "who")
        self.far = Attributes(
            distance=kit.Measure("Distanza (m)", USUAL_DISTANCE, 0, limits.MAX_METRES)
        )
        self.seen = Attributes(
            speed=kit.Choice("Movimento", SPEEDS), cover=kit.Choice("Riparo", COVERS)
        )
        self.around = Attributes(
            height=kit.Choice("Posizione", Height),
            rest=kit.Flag("Arma appoggiata"),
            in_melee=kit.Flag("In corpo a corpo con chi spara"),
            risky=kit.Flag("Rischio di colpire altro"),
        )
        self.stance = Attributes(
            unaware=kit.Flag("Attacco furtivo"), guards=kit.Flag("Si difende con due armi")
        )
        self.styles = kit.Text(
            "Stili e abilità in difesa", "", read_defence, placeholder="es. schivata +1"
        )
        for name in ("far", "seen", "around", "stance", "styles"):
            self.add(getattr(self, name), name)
        rest = kit.column(self.around, self.stance, *rare, self.styles)
        self.more = kit.Fold("Altro sul bersaglio", lambda: rest)
        self.children = who, kit.row(self.far, self.seen), self.more

    def offer(self, kinds: Sequence[Kind]) -> None:
        """Show what counts against weapons of these kinds."""
        self.far.apply(distance=not any(kind.in_contact for kind in kinds))
        for fields in (self.seen, self.around):
            fields.apply(**dict.fromkeys(fields.parts, Kind.FIREARM in kinds))

    def read(self) -> Target:
        return Target(
            self.who.value,
            circumstances=Circumstances(**self.seen.value, **self.around.value),
            modifiers=read_defence(self.styles.value),
            **self.far.value,
            **self.stance.value,
        )

    def write(self, value: Target) -> None:
        self.who.value, self.styles.value = value.character, modifiers_text(value.modifiers)
        self.far.value = self.stance.value = value
        self.seen.value = self.around.value = value.circumstances
        self.more.toggle.value |= value.circumstances.in_melee


class AttackForm(kit.Form[Any]):
    """The manoeuvre and the targets of an attack. Its owner says who attacks, and with what.

    `target(n)` makes the form of the nth target; `rare` goes in the fold, beside the form's own.
    """

    def __init__(self, target: Callable[[int], TargetForm], *rare: object) -> None:
        super().__init__()
        self._target = target
        self.how = Attributes(
            manoeuvre=kit.Choice("Manovra", [Manoeuvre.STRIKE]),
            attack_kind=kit.Choice("Tipo di attacco", {"semplice": ""}),
            aimed=kit.Flag("Colpo mirato (testa, collo, braccia)"),
            stun=kit.Flag("Per stordire"),
            moving=kit.Flag("Spara in movimento"),
            hasty=kit.Flag("Spara alla cieca"),
        )
        self.fire = Attributes(
            first=kit.Choice("Colpi", [1]),
            second=kit.Choice("Colpi della seconda arma", [1]),
            targets=kit.Choice("Bersagli (raffica)", [1]),
        )
        self.styles = kit.Text(
            "Stili e abilità", "", read_modifiers, placeholder="es. karate +1, furia +2 Forza"
        )
        for name in ("how", "fire", "styles"):
            self.add(getattr(self, name), name)
        self.targets: list[TargetForm] = []
        self._targets = kit.column()
        rest = kit.column(self.fire, self.how, *rare, self.styles)
        self.more = kit.Fold("Manovre, più colpi e abilità", lambda: rest)
        self.children = self._targets, self.more
        self.offer([Weapon("arma")], Settings())

    def offer(
        self,
        weapons: Sequence[Weapon],
        settings: Settings,
        barred: Collection[Manoeuvre] = (),
        present: int = 3,
    ) -> None:
        """Offer what can be done with these weapons, to at most so many who are `present`."""
        self._offered = weapons, settings, barred, present
        self.render()

    def render(self) -> None:
        weapons, settings, barred, present = self._offered
        how, fire, kinds = self.how, self.fire, tuple(weapon.kind for weapon in weapons)
        how.offer("manoeuvre", [each for each in manoeuvres(kinds) if each not in barred])
        how.offer("attack_kind", {"semplice": ""} | {k.name: k.name for k in settings.attack_kinds})
        manoeuvre, shoots = how.parts["manoeuvre"].value, Kind.FIREARM in kinds
        how.apply(
            aimed=manoeuvre.harms, stun=can_stun(kinds, manoeuvre), moving=shoots, hasty=shoots
        )
        chosen = (fire.parts[name].value for name in ("first", "targets"))
        first, second, targets = rates_of_fire(weapons, *chosen, settings=settings)
        for name, most in {
            "first": first,
            "second": second,
            "targets": min(targets, present),
        }.items():
            fire.offer(name, range(1, max(most, 1) + 1))
        for place in range(len(self.targets), count := fire.parts["targets"].value):
            self.targets.append(self.add(self._target(place), f"target {place}"))
        self._targets.children = self.targets[:count]
        for target in self.targets:
            target.offer(kinds)

    def attack(
        self, attacker: Character, weapons: Sequence[Weapon], reloaded: bool = False, **more: Any
    ) -> Attack:
        """The attack that the fields describe. `more` has fields of `Attack`, and prevails."""
        pulls = (self.fire.parts[name].value for name in ("first", "second"))
        hands = (
            Hand(weapon, count, reloaded and weapon.kind is Kind.FIREARM)
            for weapon, count in zip(weapons, pulls, strict=False)
        )
        targets = tuple(target.value for target in self._targets.children)
        styles = read_modifiers(self.styles.value)
        return Attack(attacker, targets, tuple(hands), modifiers=styles, **self.how.value | more)

    def write(self, value: Attack) -> None:
        """Fill the fields, once the attack's weapons have been offered."""
        self.how.value, self.styles.value = value, modifiers_text(value.modifiers)
        counts = *(hand.pulls for hand in value.hands), 1
        for counted in (
            (1, 1, 1),
            (*counts[:2], len(value.targets)),
        ):  # each choice limits the others
            for field, count in zip(self.fire.parts.values(), counted, strict=True):
                choose(field, count)
            self.render()
        for form, target in zip(self.targets, value.targets, strict=False):
            form.value = target
