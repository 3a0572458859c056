"""H01: our stand-in for what the game's panel computes. Its real formula is unknown.

It serves practice and odds. The other rules know only `roll_to_hit`, `roll_damage` and `condition`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from nos_rules.dice import Source
from nos_rules.errors import member, whole, yes_or_no
from nos_rules.explain import (
    Basis,
    Explained,
    Explanation,
    Term,
    at_least,
    counted,
    nonzero,
    shared_term,
    total_of,
    worded_later,
)
from nos_rules.fields import instance, settle
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.blow import Blow
from nos_rules.hell_dawn.characters import MAX_HARM
from nos_rules.hell_dawn.rolls import Call, cited, roll, roll_together
from nos_rules.hell_dawn.settings import DEFAULT, ONE_DIE, WORSE, Settings

RESTS_ON_BASE = {"si regge su": "il sistema base, che nel libro è un valore provvisorio"}


class Condition(StrEnum):
    """Whether a character can still fight, as the base system decides."""

    STANDING = "in piedi"
    UNCONSCIOUS = "senza sensi"
    DYING = "in fin di vita"


@dataclass(frozen=True)
class Harm:
    """What a blow does to its target.

    Attributes:
        constitution: Costituzione lost.
        debilitating: Danni Debilitanti taken.
    """

    constitution: int = 0
    debilitating: int = 0

    def __post_init__(self) -> None:
        settle(
            self,
            constitution=whole("Danni", self.constitution, 0, MAX_HARM),
            debilitating=whole("Debilitanti", self.debilitating, 0, MAX_HARM),
        )

    def __str__(self) -> str:
        parts = [counted(self.constitution, "danno", "danni")] * bool(self.constitution)
        parts += [debilitating_text(self.debilitating)] * bool(self.debilitating)
        return " e ".join(parts) or "nessun danno"


def debilitating_text(points: int) -> str:
    """So many Debilitanti, in words."""
    return counted(points, "Debilitante", "Debilitanti")


@dataclass(frozen=True)
class HitRoll(Explained):
    """What `roll_to_hit` gives.

    Attributes:
        hit: Whether the blow lands.
        explanation: The roll, term by term.
        doubles: Whether its damage is doubled.
    """

    hit: bool
    explanation: Explanation
    doubles: bool = False

    def __post_init__(self) -> None:
        settle(self, hit=yes_or_no("A segno", self.hit))
        instance("Spiegazione", Explanation, self.explanation)


@dataclass(frozen=True)
class DamageRoll(Explained):
    """What `roll_damage` gives.

    Attributes:
        harm: What the blow does, before any exchange for stunning.
        explanation: The roll, term by term.
    """

    harm: Harm
    explanation: Explanation

    def __post_init__(self) -> None:
        instance("Danno", Harm, self.harm)
        instance("Spiegazione", Explanation, self.explanation)


def roll_to_hit(blow: Blow, source: Source, settings: Settings = DEFAULT) -> HitRoll:
    """H01, stand-in: a die, plus the attacker's AC, less the defender's, must reach a threshold."""
    dice = hit_dice(blow, 1 if settings.hit_roll == ONE_DIE else 2, source, settings)
    keep = min if settings.hit_roll == WORSE else max
    die = keep(dice, key=lambda each: each.value)
    terms = die, attacker_ac(blow), less_defender_ac(blow), *blow.gloom
    top = die.value == settings.hit_die
    hit = total_of(terms) >= settings.hit_threshold or (top and settings.top_face_hits)
    if die.value == 1 and settings.one_misses:
        hit = False
    return hit_roll(blow, terms, settings, hit=hit, doubles=top and settings.top_face_doubles)


def roll_damage(blow: Blow, source: Source, settings: Settings = DEFAULT) -> DamageRoll:
    """H01, stand-in: the damage die and its bonus, less the armour. A part also debilitates."""
    die = damage_die(blow, blow.strength.total, source)
    terms = [die, *blow.gloom, damage_bonus(blow), *blow.extra_damage]
    if blow.doubled:
        terms.append(doubling(terms))
    terms.append(less_armour(blow))
    damage = max(0, total_of(terms))
    harm = Harm(constitution=damage, debilitating=damage // settings.damage_per_debilitating)
    return damage_roll(blow, terms, settings, harm=harm)


def condition(constitution: int, debilitating: int, settings: Settings = DEFAULT) -> Condition:
    """H01, stand-in: dying at 0 Costituzione; unconscious with as many Debilitanti as is left."""
    if constitution <= 0:
        return Condition.DYING
    return Condition.UNCONSCIOUS if debilitating >= constitution else Condition.STANDING


class BaseSystem(Protocol):
    """A whole base system as one object, for the `base` of `blow_odds` and `duel_odds`.

    It must take every die from `source`, or the odds will not be exact. Replacing `roll_to_hit`,
    `roll_damage` or `condition` with `Settings.with_rules` does the same, and fights follow too.
    """

    def hits(self, blow: Blow, source: Source) -> tuple[bool, Explanation]:
        """Whether the blow lands, and why."""
        ...

    def harm(self, blow: Blow, source: Source) -> tuple[Harm, Explanation]:
        """What a blow that landed does, before any exchange for stunning, and why."""
        ...

    def condition(self, constitution: int, debilitating: int) -> Condition:
        """How a character with this much Costituzione left and these Debilitanti fares."""
        ...


@dataclass(frozen=True)
class StandIn:
    """The three rules of these settings, as a `BaseSystem`."""

    settings: Settings = DEFAULT

    def hits(self, blow: Blow, source: Source) -> tuple[bool, Explanation]:
        """See `roll_to_hit`."""
        rolled = self.settings.rule(roll_to_hit)(blow, source, self.settings)
        return rolled.hit, rolled.explanation

    def harm(self, blow: Blow, source: Source) -> tuple[Harm, Explanation]:
        """See `roll_damage`."""
        rolled = self.settings.rule(roll_damage)(blow, source, self.settings)
        return rolled.harm, rolled.explanation

    def condition(self, constitution: int, debilitating: int) -> Condition:
        """See `condition`."""
        return condition_of(constitution, debilitating, self.settings)


def condition_of(constitution: int, debilitating: int, settings: Settings) -> Condition:
    """How a character fares under the rule in force."""
    found = settings.rule(condition)(constitution, debilitating, settings)
    return member("La regola sostituita «condition»", Condition, found)


def on_base(settings: Settings, base: BaseSystem | None) -> Settings:
    """The settings, with another base system, if one is given, in the place of the stand-in."""
    if base is None:
        return settings
    if type(base) is StandIn:  # `hits` cannot say that a blow is doubled
        return base.settings
    return settings.with_rules(
        roll_to_hit=lambda blow, source, _: HitRoll(*base.hits(blow, source)),
        roll_damage=lambda blow, source, _: DamageRoll(*base.harm(blow, source)),
        condition=lambda left, debilitating, _: base.condition(left, debilitating),
    )


# How the results above are put into words.


def hit_dice(blow: Blow, count: int, source: Source, settings: Settings) -> list[Term]:
    """So many of the attacker's dice to hit."""
    call = Call(blow.attacker, settings.hit_die, "per colpire")
    return roll_together(source, "H01", *[call] * count, basis=settings.basis("hit_die"))


def attacker_ac(blow: Blow) -> Term:
    """The attacker's AC, as a term of the roll to hit."""
    return shared_term("AC", blow.ac.total, "H01")


def less_defender_ac(blow: Blow) -> Term:
    """The defender's AC, taken from the roll to hit."""
    return shared_term(f"AC di {blow.target}", -blow.defence.total, "H01")


def hit_roll(
    blow: Blow, terms: Sequence[Term], settings: Settings, *, hit: bool, doubles: bool = False
) -> HitRoll:
    """The outcome of a roll to hit, with its explanation. Only a hit can be doubled."""
    return HitRoll(hit, _hit_words(blow, tuple(terms), hit, settings), hit and doubles)


@worded_later
def _hit_words(blow: Blow, terms: tuple[Term, ...], hit: bool, settings: Settings) -> Explanation:
    house = settings.cited("hit_threshold", "hit_roll", "top_face_hits", "one_misses")
    against, verdict = f"la soglia di {settings.hit_threshold}", "a segno" if hit else "mancato"
    return Explanation(
        blow.title, "H01", terms, against, verdict, cited(terms, rulings.HIT, *house)
    )


def damage_die(blow: Blow, faces: int, source: Source) -> Term:
    """The attacker's die for damage."""
    return roll(Call(blow.attacker, faces, "danno"), source, "H01", Basis.STAND_IN)


def damage_bonus(blow: Blow) -> Term:
    """What the weapon adds to the damage."""
    return shared_term("bonus al danno", blow.weapon.base_damage, "H01", Basis.STAND_IN)


def doubling(terms: Sequence[Term]) -> Term:
    """As much again as these terms add up to."""
    return Term("danni raddoppiati", max(total_of(terms), 0), "H01", Basis.HOUSE)


def less_armour(blow: Blow) -> Term:
    """The target's Bonus Armatura, taken from the damage."""
    return shared_term("armatura", -blow.protection, "H01", Basis.STAND_IN)


def damage_roll(blow: Blow, terms: Sequence[Term], settings: Settings, *, harm: Harm) -> DamageRoll:
    """The outcome of a roll for damage, with its explanation."""
    return DamageRoll(harm, _damage_words(blow, tuple(terms), harm, settings))


@worded_later
def _damage_words(
    blow: Blow, terms: tuple[Term, ...], harm: Harm, settings: Settings
) -> Explanation:
    terms = at_least(0, (terms[0], *nonzero(*terms[1:])), "H01", Basis.STAND_IN)
    cites = cited(terms, rulings.DAMAGE, rulings.WOUNDS, *settings.cited("damage_per_debilitating"))
    return Explanation(f"Danni a {blow.target}", "H01", terms, "", str(harm), cites)
