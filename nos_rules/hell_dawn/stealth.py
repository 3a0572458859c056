"""H03 and H04: the aimed blow, and the attack on somebody who does not see it coming."""

from fractions import Fraction

from nos_rules.dice import Source, outcomes
from nos_rules.errors import member, whole
from nos_rules.explain import Term, total_of
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.attack import Attack, Bonus
from nos_rules.hell_dawn.characters import MAX_TURNS, Character, Weapon
from nos_rules.hell_dawn.rolls import Contest, RuleDice, opposed
from nos_rules.hell_dawn.settings import DEFAULT, DEXTERITY, Settings
from nos_rules.hell_dawn.visibility import Visibility, gloom
from nos_rules.terms import Adjustment

AIMED_AC = Adjustment("colpo mirato", "aimed_ac")
AIMED_STRENGTH = Adjustment("colpo mirato", "aimed_strength")
UNAWARE_AC = Adjustment("bersaglio ignaro", "unaware_ac")
SNEAK_DICE = RuleDice("H04", ("furtività", "attenzione"))


def aimed_blow(attack: Attack, weapon: Weapon, settings: Settings = DEFAULT) -> Bonus:
    """H03: a blow at the head, the neck or an arm is harder to land, and stronger."""
    if not attack.aimed:
        return Bonus()
    return Bonus(ac=(AIMED_AC.term(settings),), strength=(AIMED_STRENGTH.term(settings),))


def sneak(
    attacker: Character,
    target: Character,
    source: Source,
    visibility: Visibility = Visibility.CLEAR,
    settings: Settings = DEFAULT,
) -> Contest:
    """H04: one turn of hiding. Both roll on Destrezza, and the attacker must be higher."""
    alertness = target.dexterity if settings.perception == DEXTERITY else target.intelligence
    own, other = SNEAK_DICE.roll(source, (attacker, attacker.dexterity), (target, alertness))
    hiding = own, *settings.rule(gloom)(attacker, visibility, settings)
    watching = other, *settings.rule(gloom)(target, visibility, settings)
    unseen = total_of(hiding) > total_of(watching)
    return sneak_contest(attacker, hiding, target, watching, settings, unseen=unseen)


def unseen_odds(
    attacker: Character,
    target: Character,
    turns: int = 1,
    visibility: Visibility | str = Visibility.CLEAR,
    settings: Settings = DEFAULT,
) -> Fraction:
    """The exact chance of staying unseen for so many turns, that of the attack included (H04).

    >>> unseen_odds(Character("John", dexterity=4), Character("Malcom", dexterity=2), turns=2)
    Fraction(25, 64)
    """
    light = member("Visibilità", Visibility, visibility)
    once = outcomes(
        lambda source: settings.rule(sneak)(attacker, target, source, light, settings).won
    )
    return once.get(True, Fraction(0)) ** whole("Turni", turns, 1, MAX_TURNS)


# How the results above are put into words.


def sneak_contest(
    attacker: Character,
    hiding: tuple[Term, ...],
    target: Character,
    watching: tuple[Term, ...],
    settings: Settings,
    *,
    unseen: bool,
) -> Contest:
    """A turn of hiding, with its two rolls."""
    verdict = f"{target.name} {'non si accorge' if unseen else 'si accorge'} di {attacker.name}"
    rolls = (f"Furtività di {attacker.name}", hiding), (f"Attenzione di {target.name}", watching)
    cites = () if unseen else (rulings.DISCOVERED, rulings.SEEN)
    return Contest(unseen, opposed("H04", *rolls, verdict, *cites, *settings.cited("perception")))
