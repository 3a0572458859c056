"""H10 to H16: hand to hand and blades."""

from dataclasses import dataclass
from fractions import Fraction

from nos_rules.dice import Source, outcomes
from nos_rules.errors import RulesError, member, whole
from nos_rules.explain import Term
from nos_rules.frames import Record, Row
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.characters import MAX_TURNS, Character, Size
from nos_rules.hell_dawn.rolls import Call, Contest, opposed, roll, total
from nos_rules.hell_dawn.visibility import Visibility, gloom

HOOK = Term("aggancio", -2, "H11")
HOLD_STRENGTH = Term("presa", +3, "H11")
DISARM = Term("disarmare", -2, "H13")
STUN = Term("stordire", -1, "H14")
IMPROVISED = Term("arma improvvisata", +1, "H15")


def check_grapple(victim: Character) -> None:
    """Refuse to grapple or pin anybody who is not the size of a human."""
    if victim.size is not Size.HUMAN:
        raise RulesError(
            f"Si afferrano solo bersagli di taglia umana: quella di {victim.name} è "
            f"{victim.size} (H11)."
        )


def pin(holder: Character, victim: Character, source: Source, visibility: Visibility) -> Contest:
    """One turn of a pin: both roll on Forza, and it holds unless the victim is higher."""
    check_grapple(victim)
    grip, struggle = (
        (roll(Call(who.name, who.strength, purpose), source, "H12"), *gloom(who, visibility))
        for who, purpose in ((holder, "immobilizzare"), (victim, "liberarsi"))
    )
    holds = total(grip) >= total(struggle)
    verdict = f"{victim.name} {'non riesce a liberarsi' if holds else 'si libera'}"
    rolls = (f"Forza di {holder.name}", grip), (f"Forza di {victim.name}", struggle)
    cites = (rulings.PIN_TIE,) if total(grip) == total(struggle) else ()
    return Contest(holds, opposed("H12", *rolls, verdict, *cites))


@dataclass(frozen=True)
class PinOdds(Record):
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
    holder: Character, victim: Character, visibility: Visibility | str = Visibility.CLEAR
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
    once = outcomes(lambda source: pin(holder, victim, source, light).won)
    return PinOdds(once.get(True, Fraction(0)))
