"""N20: what comes of an effect. The original gives none of this: all of it is our stand-in."""

from dataclasses import dataclass, field, replace

from nos_rules.dice import Source
from nos_rules.explain import (
    Basis,
    Explained,
    Explanation,
    at_least,
    counted,
    total_of,
    worded_later,
)
from nos_rules.nos import rulings
from nos_rules.nos.checks import Check, die, roll_save
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.settings import DEFAULT, Settings
from nos_rules.nos.spells import Effect


@dataclass(frozen=True)
class EffectResult(Explained):
    """The PF that an effect takes and gives, and the rounds that it lasts; 0 where it has none."""

    avoided: bool = False
    damage: int = 0
    healing: int = 0
    rounds: int = 0
    explanations: tuple[Explanation, ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        return "\n".join(map(str, self.explanations))


def resolve_effect(
    effect: Effect, target: Combatant, source: Source, settings: Settings = DEFAULT
) -> EffectResult:
    """N20: the target's TS, if there is one; if it fails, the damage, the healing, the duration.

    Returns whether it was `avoided`; the `damage`, `healing` and `rounds`; and the `explanations`.
    """
    save = settings.rule(roll_save)(target, effect.save, source, settings) if effect.save else None
    if save and save.success:
        return avoided(effect, save)
    damage = DAMAGE.roll(effect.damage, effect, target, source)
    healing = HEALING.roll(effect.healing, effect, target, source)
    rounds = DURATION.roll(effect.rounds, effect, target, source)
    return suffered(effect, save, damage, healing, rounds)


# How the results above are put into words.


@dataclass(frozen=True)
class EffectAmount:
    """One of the amounts of an effect, by the words for one of it and for many."""

    one: str
    many: str

    def roll(
        self, dice: str | None, effect: Effect, target: Combatant, source: Source
    ) -> Explanation | None:
        """What these dice give, never below 0; None if the effect has none."""
        return self.titled(dice, f"{effect.name} su {target.name}", source) if dice else None

    def titled(self, dice: str, title: str, source: Source) -> Explanation:
        """The roll of these dice, under a title."""
        title = title[0].upper() + title[1:]
        result = die(source, dice, f"{title} ({self.many})", "N20", Basis.STAND_IN)
        terms = at_least(0, (result,), "N20", Basis.STAND_IN)
        verdict = counted(total_of(terms), self.one, self.many)
        return Explanation(title, "N20", terms, "", verdict, (rulings.SPELLS_AS_DATA,))


DAMAGE = EffectAmount("danno", "danni")
HEALING = EffectAmount("PF curato", "PF curati")
DURATION = EffectAmount("round di durata", "round di durata")


def avoided(effect: Effect, save: Check) -> EffectResult:
    """An effect that a TS has kept off."""
    return EffectResult(avoided=True, explanations=(_save_words(effect, save),))


def suffered(effect: Effect, save: Check | None, *amounts: Explanation | None) -> EffectResult:
    """An effect that has landed, with the rolls of its damage, its healing and its duration."""
    damage, healing, rounds = (each.total if each else 0 for each in amounts)
    told = _save_words(effect, save) if save else None, *amounts
    return EffectResult(False, damage, healing, rounds, tuple(filter(None, told)))


@worded_later
def _save_words(effect: Effect, save: Check) -> Explanation:
    return replace(save.explanation, title=f"{save.explanation.title} ({effect.name})")
