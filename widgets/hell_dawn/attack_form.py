"""Describing an attack. Only what applies to the weapons in hand is offered."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import ipywidgets as w

from nos_rules.hell_dawn import (
    Attack,
    Character,
    Circumstances,
    Cover,
    Hand,
    Height,
    Kind,
    Manoeuvre,
    Speed,
    Target,
    Weapon,
    checks,
)
from nos_rules.hell_dawn.attack import manoeuvres
from nos_rules.hell_dawn.circumstances import ORDINARY
from nos_rules.hell_dawn.firearms import FOLLOW_UP
from nos_widgets.hell_dawn.form import Form, fill
from nos_widgets.hell_dawn.modifiers import read_defence, read_modifiers
from nos_widgets.kit import Choice, Field, Flag, Fold, Number, Text, column, row, set_visible
from nos_widgets.kit.fields import Watched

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
COUNTS = range(1, len(FOLLOW_UP) + 1)


class Who(Watched, Protocol):
    """A widget that chooses or describes a target."""

    rare: tuple[w.Widget, ...]  # its fields that go in the target's fold
    can_guard: bool
    can_be_surprised: bool

    @property
    def character(self) -> Character:
        """The target's sheet."""
        ...


class TargetForm(Form):
    """One target, and how it stands."""

    def __init__(self, who: Who) -> None:
        super().__init__()
        self.who, self.shot = self.watch(who), False
        self.distance = self.watch(Number("Distanza (m)", USUAL_DISTANCE, 0, checks.MAX_METRES))
        self.around: dict[str, Field[Any]] = {
            "speed": Choice("Movimento", SPEEDS),
            "cover": Choice("Riparo", COVERS),
            "height": Choice("Posizione", Height),
            "rest": Flag("Arma appoggiata"),
            "in_melee": Flag("In corpo a corpo con chi spara"),
            "risky": Flag("Rischio di colpire altro"),
        }
        speed, cover, *rarer = map(self.watch, self.around.values())
        self.unaware = self.watch(Flag("Attacco furtivo"))
        self.guards = self.watch(Flag("Si difende con due armi"))
        self.modifiers = self.watch(
            Text("Stili e abilità in difesa", "", read_defence, placeholder="es. schivata +1")
        )
        self._near = row(self.distance, speed, cover)
        self._around = row(*rarer)
        rest = column(self._around, row(self.unaware, self.guards, *who.rare), self.modifiers)
        self.more = Fold("Altro sul bersaglio", lambda: rest)
        self.children = who, self._near, self.more

    def adapt(self) -> None:
        set_visible(self._near, self.shot)
        set_visible(self._around, self.shot)
        set_visible(self.guards, self.who.can_guard)
        set_visible(self.unaware, self.who.can_be_surprised)

    def place(self, distance: int, around: Circumstances) -> None:
        """Fill the fields of a shot, calling nobody back."""
        fill((self.distance, distance), *((f, getattr(around, n)) for n, f in self.around.items()))

    @property
    def value(self) -> Target:
        """The target that the fields describe."""
        return Target(
            self.who.character,
            distance=self.distance.value if self.shot else 0,
            circumstances=self._circumstances() if self.shot else ORDINARY,
            guards=self.guards.value and self.who.can_guard,
            unaware=self.unaware.value and self.who.can_be_surprised,
            modifiers=read_defence(self.modifiers.value),
        )

    def _circumstances(self) -> Circumstances:
        return Circumstances(**{name: field.value for name, field in self.around.items()})


class AttackForm(Form):
    """The manoeuvre and the targets of an attack. Its owner says who attacks, and with what.

    `who(n)` makes the chooser of the nth target; `rare` goes in the fold, beside the form's own.
    """

    def __init__(self, who: Callable[[int], Who], *rare: w.Widget) -> None:
        super().__init__()
        self._who = who
        self._weapons: Sequence[Weapon] = ()
        self._barred: Sequence[Manoeuvre] = ()
        self._most_targets = len(COUNTS)
        self.manoeuvre = self.watch(Choice("Manovra", [Manoeuvre.STRIKE]))
        self.pulls = tuple(
            self.watch(Choice(label, COUNTS)) for label in ("Colpi", "Colpi della seconda arma")
        )
        self.count = self.watch(Choice("Bersagli (raffica)", COUNTS))
        self.aimed = self.watch(Flag("Colpo mirato (testa, collo, braccia)"))
        self.stun = self.watch(Flag("Per stordire"))
        self.modifiers = self.watch(
            Text("Stili e abilità", "", read_modifiers, placeholder="es. karate +1, furia +2 Forza")
        )
        self.targets = [self.watch(TargetForm(who(0)))]
        self._targets = column()
        fire = row(self.manoeuvre, *self.pulls, self.count)
        rest = column(fire, row(self.aimed, self.stun, *rare), self.modifiers)
        self.more = Fold("Manovre, più colpi e abilità", lambda: rest)
        self.children = self._targets, self.more

    def offer(
        self,
        weapons: Sequence[Weapon],
        barred: Sequence[Manoeuvre] = (),
        most_targets: int = len(COUNTS),
    ) -> None:
        """Offer what can be done with these weapons."""
        self._weapons, self._barred, self._most_targets = weapons, barred, most_targets
        self.adapt()

    def adapt(self) -> None:
        kinds = tuple(weapon.kind for weapon in self._weapons)
        _offer(self.manoeuvre, [each for each in manoeuvres(kinds) if each not in self._barred])
        bursts = len(kinds) == 1 and self._weapons[0].bursts
        bursts = bursts and not (self._weapons[0].repeats and self.pulls[0].value > 1)
        _offer(self.count, COUNTS[: self._most_targets] if bursts else [1])
        for hand, pulls in enumerate(self.pulls):
            repeats = any(weapon.repeats for weapon in self._weapons[hand : hand + 1])
            _offer(pulls, COUNTS if repeats and self.count.value == 1 else [1])
        set_visible(self.aimed, self.manoeuvre.value.harms)
        set_visible(self.stun, self._can_stun)
        while len(self.targets) < self.count.value:
            self.targets.append(self.watch(TargetForm(self._who(len(self.targets)))))
        self._targets.children = self.targets[: self.count.value]
        for target in self.targets:
            target.shot = Kind.FIREARM in kinds
            target.adapt()

    @property
    def _can_stun(self) -> bool:
        in_melee = any(weapon.kind is not Kind.FIREARM for weapon in self._weapons)
        return in_melee and self.manoeuvre.value.harms

    def attack(
        self, attacker: Character, weapons: Sequence[Weapon], reloaded: bool = False, **state: Any
    ) -> Attack:
        """The attack that the fields describe. `state` holds the other fields of `Attack`."""
        hands = (
            Hand(weapon, pulls.value, reloaded and weapon.kind is Kind.FIREARM)
            for weapon, pulls in zip(weapons, self.pulls, strict=False)
        )
        return Attack(
            attacker,
            tuple(target.value for target in self.targets[: self.count.value]),
            tuple(hands),
            manoeuvre=self.manoeuvre.value,
            aimed=self.aimed.value and self.manoeuvre.value.harms,
            stun=self.stun.value and self._can_stun,
            modifiers=read_modifiers(self.modifiers.value),
            **state,
        )


def _offer(choice: Choice[Any], options: Sequence[Any]) -> None:
    choice.offer(options)
    set_visible(choice, len(options) > 1)
