"""H10 to H16: hand to hand and blades."""

from dataclasses import dataclass
from fractions import Fraction

from nos_rules.dice import Source, outcomes
from nos_rules.errors import RulesError, member, whole
from nos_rules.explain import Term, total_of
from nos_rules.frames import Row, TableRow
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.attack import Attack, Bonus, Manoeuvre, check_grapple
from nos_rules.hell_dawn.characters import MAX_TURNS, Character, Kind, Modifier, Weapon
from nos_rules.hell_dawn.firearms import metres
from nos_rules.hell_dawn.rolls import Contest, RuleDice, opposed
from nos_rules.hell_dawn.settings import DEFAULT, Settings
from nos_rules.hell_dawn.visibility import Visibility, gloom
from nos_rules.terms import Adjustment

HOOK = Adjustment("aggancio", "hook_ac")
HOLD_STRENGTH = Adjustment("presa", "hold_strength")
DISARM = Adjustment("disarmare", "disarm_ac", (rulings.DISARM,))
STUN = Adjustment("stordire", "stun_ac")
IMPROVISED = Adjustment("arma improvvisata", "improvised_ac")
PIN_DICE = RuleDice("H12", ("immobilizzare", "liberarsi"))


def styles(attack: Attack, weapon: Weapon, settings: Settings = DEFAULT) -> Bonus:
    """H10: styles and skills enter a blow under their own names."""
    return Bonus(
        ac=tuple(style_term(style, style.ac) for style in attack.modifiers),
        strength=tuple(style_term(style, style.strength) for style in attack.modifiers),
    )


def grapple(attack: Attack, weapon: Weapon, settings: Settings = DEFAULT) -> Bonus:
    """H11: the hook is harder to land; the hold that follows it is stronger."""
    if attack.manoeuvre is Manoeuvre.HOOK:
        return Bonus(ac=(HOOK.term(settings),))
    if attack.manoeuvre is Manoeuvre.HOLD:
        return Bonus(strength=(HOLD_STRENGTH.term(settings),))
    return Bonus()


def disarm(attack: Attack, weapon: Weapon, settings: Settings = DEFAULT) -> Bonus:
    """H13: knocking a weapon away bare-handed is harder than striking."""
    return Bonus(ac=(DISARM.term(settings),)) if attack.manoeuvre is Manoeuvre.DISARM else Bonus()


def stun(attack: Attack, weapon: Weapon, settings: Settings = DEFAULT) -> Bonus:
    """H14: a blow that is meant to stun is harder to land."""
    stuns = attack.stun and weapon.kind is not Kind.FIREARM
    return Bonus(ac=(STUN.term(settings),)) if stuns else Bonus()


def improvised_weapon(attack: Attack, weapon: Weapon, settings: Settings = DEFAULT) -> Bonus:
    """H15: a weapon made on the spot helps to hit."""
    return Bonus(ac=(IMPROVISED.term(settings),)) if weapon.improvised else Bonus()


def thrown_weapon(attack: Attack, weapon: Weapon, settings: Settings = DEFAULT) -> Bonus:
    """H16: distance costs a thrown weapon nothing, but it cannot be thrown past its reach."""
    distance = attack.targets[0].distance
    if weapon.kind is Kind.THROWN and distance > weapon.range:
        raise too_far_to_throw(weapon, distance)
    return Bonus()


def pin(
    holder: Character,
    victim: Character,
    source: Source,
    visibility: Visibility = Visibility.CLEAR,
    settings: Settings = DEFAULT,
) -> Contest:
    """H12: one turn of a pin. Both roll on Forza, and it holds unless the victim is higher."""
    check_grapple(victim)
    own, other = PIN_DICE.roll(source, (holder, holder.strength), (victim, victim.strength))
    grip = own, *settings.rule(gloom)(holder, visibility, settings)
    struggle = other, *settings.rule(gloom)(victim, visibility, settings)
    return pin_contest(holder, grip, victim, struggle, holds=total_of(grip) >= total_of(struggle))


@dataclass(frozen=True)
class PinOdds(TableRow):
    """How long a pin holds, counted in turns after the hook."""

    holds: Fraction  # in any one turn

    def at_least(self, turns: int) -> Fraction:
        """The chance that it holds for so many turns, or more."""
        return self.holds ** whole("Turni", turns, 0, MAX_TURNS)

    @property
    def mean(self) -> Fraction | None:
        """The average number of turns held; None if the victim can never break free."""
        return None if self.holds == 1 else self.holds / (1 - self.holds)

    def _row(self) -> Row:
        return {"tiene in un turno": self.holds, "turni in media": self.mean}


def pin_odds(
    holder: Character,
    victim: Character,
    visibility: Visibility | str = Visibility.CLEAR,
    settings: Settings = DEFAULT,
) -> PinOdds:
    """The exact odds of a pin, once the hook has landed (H12).

    >>> odds = pin_odds(Character("Malcom", strength=4), Character("John", strength=3))
    >>> print(odds.holds, odds.at_least(2), odds.mean)
    3/4 9/16 3

    Returns:
        The chance that it `.holds` in any one turn, and for `.at_least(turns)`; and the `.mean`
            number of turns held, None if the victim can never break free.
    """
    light = member("Visibilità", Visibility, visibility)
    once = outcomes(lambda source: settings.rule(pin)(holder, victim, source, light, settings).won)
    return PinOdds(once.get(True, Fraction(0)))


# How the results above are put into words.


def style_term(style: Modifier, value: int) -> Term:
    """One of a style's numbers, under the style's name."""
    return Term(style.name, value, "H10")


def too_far_to_throw(weapon: Weapon, distance: float) -> RulesError:
    """The refusal of a throw past a weapon's reach."""
    return RulesError(
        f"«{weapon.name}» arriva a {metres(weapon.range)}, e il bersaglio è a "
        f"{metres(distance)} (H16, interpretazione)."
    )


def pin_contest(
    holder: Character,
    grip: tuple[Term, ...],
    victim: Character,
    struggle: tuple[Term, ...],
    *,
    holds: bool,
) -> Contest:
    """A turn of a pin, with its two rolls."""
    verdict = f"{victim.name} {'non riesce a liberarsi' if holds else 'si libera'}"
    rolls = (f"Forza di {holder.name}", grip), (f"Forza di {victim.name}", struggle)
    cites = (rulings.PIN_TIE,) if total_of(grip) == total_of(struggle) else ()
    return Contest(holds, opposed("H12", *rolls, verdict, *cites))
