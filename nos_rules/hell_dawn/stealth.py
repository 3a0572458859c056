"""H03 and H04: the aimed blow, and the attack on somebody who does not see it coming."""

from fractions import Fraction

from nos_rules.dice import Source, outcomes
from nos_rules.errors import member, whole
from nos_rules.explain import Term
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.characters import MAX_TURNS, Character
from nos_rules.hell_dawn.rolls import Call, Contest, opposed, roll, total
from nos_rules.hell_dawn.visibility import Visibility, gloom

AIMED_AC = Term("colpo mirato", -4, "H03")
AIMED_STRENGTH = Term("colpo mirato", +3, "H03")
UNAWARE_AC = Term("bersaglio ignaro", 1, "H04")


def sneak(
    attacker: Character, target: Character, source: Source, visibility: Visibility
) -> Contest:
    """One turn of hiding: both roll on Destrezza, and the attacker must be higher."""
    hiding, watching = (
        (roll(Call(who.name, who.dexterity, purpose), source, "H04"), *gloom(who, visibility))
        for who, purpose in ((attacker, "furtività"), (target, "attenzione"))
    )
    unseen = total(hiding) > total(watching)
    verdict = f"{target.name} {'non si accorge' if unseen else 'si accorge'} di {attacker.name}"
    rolls = (f"Furtività di {attacker.name}", hiding), (f"Attenzione di {target.name}", watching)
    cites = () if unseen else (rulings.DISCOVERED, rulings.SEEN)
    return Contest(unseen, opposed("H04", *rolls, verdict, *cites))


def unseen_odds(
    attacker: Character,
    target: Character,
    turns: int = 1,
    visibility: Visibility | str = Visibility.CLEAR,
) -> Fraction:
    """The exact chance of staying unseen for so many turns, that of the attack included (H04).

    >>> unseen_odds(Character("John", dexterity=4), Character("Malcom", dexterity=2), turns=2)
    Fraction(25, 64)
    """
    light = member("Visibilità", Visibility, visibility)
    once = outcomes(lambda source: sneak(attacker, target, source, light).won)
    return once.get(True, Fraction(0)) ** whole("Turni", turns, 1, MAX_TURNS)
