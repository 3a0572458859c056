"""H08 and H09: poisons, diseases, and the substances that hurt some creatures more."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from nos_rules.dice import Source, outcomes
from nos_rules.errors import member, whole
from nos_rules.explain import Explained, Explanation, Term, nonzero, signed, total_of
from nos_rules.fields import settle
from nos_rules.frames import Odds
from nos_rules.hell_dawn import rulings
from nos_rules.hell_dawn.characters import MAX_HARM, MAX_TURNS, Character, Poison
from nos_rules.hell_dawn.rolls import RuleDice, opposed
from nos_rules.hell_dawn.settings import DEFAULT, Settings
from nos_rules.hell_dawn.visibility import Visibility, gloom
from nos_rules.terms import Adjustment

SUSCEPTIBLE = Adjustment("suscettibilità", "susceptible_strength")
POISON_DICE = RuleDice("H08", ("resistere al veleno", "veleno"))


def susceptibility(
    victim: Character, substance: str, settings: Settings = DEFAULT
) -> tuple[Term, ...]:
    """H09: what a substance adds to the Forza of an attack or a poison against this victim."""
    weak = substance.casefold() in (each.casefold() for each in victim.susceptible)
    return (SUSCEPTIBLE.term(settings),) if weak else ()


@dataclass(frozen=True)
class PoisonTurn(Explained):
    """One turn of a poison. On the first, damage also means infection."""

    damage: int
    explanations: tuple[Explanation, ...]

    def __post_init__(self) -> None:
        settle(self, damage=whole("Danni del veleno", self.damage, 0, MAX_HARM))


def poison_turn(
    victim: Character,
    poison: Poison,
    source: Source,
    visibility: Visibility = Visibility.CLEAR,
    settings: Settings = DEFAULT,
) -> PoisonTurn:
    """H08: the victim rolls on Forza and for the poison; if lower, loses the gap and Danno Base."""
    extra = total_of(settings.rule(susceptibility)(victim, poison.name, settings))
    potency = max(poison.strength + extra, 1)
    own, other = POISON_DICE.roll(source, (victim, victim.strength), (victim, potency))
    dark = settings.rule(gloom)(victim, visibility, settings)  # the victim rolls both dice
    body = own, *poison_resistance(victim), *dark
    venom = other, *dark
    gap = total_of(venom) - total_of(body)
    loss = (difference(gap), base_damage(poison)) if gap > 0 else ()
    return poison_result(victim, body, poison, venom, extra, loss=loss)


def poison_odds(
    victim: Character,
    poison: Poison,
    cured_after: int | None = None,
    visibility: Visibility | str = Visibility.CLEAR,
    settings: Settings = DEFAULT,
) -> Odds[int]:
    """The exact chance of each total damage from one dose (H08), as a dict. 0 means no infection.

    The total is the poison's own: it does not stop at the victim's Costituzione.

    Args:
        victim: Who has been hit.
        poison: What with.
        cured_after: The number of turns rolled before a cure, that of the hit included.
        visibility: It weighs on both dice alike.
        settings: The house rules.
    """
    light = member("Visibilità", Visibility, visibility)
    turns = poison.turns
    if cured_after is not None:
        turns = min(turns, whole("Turni prima della cura", cured_after, 1, MAX_TURNS))
    rule = settings.rule(poison_turn)
    once = outcomes(lambda source: rule(victim, poison, source, light, settings).damage)
    # Whole counts of throws: adding fractions at every step is many times slower.
    pairs = lcm(*(chance.denominator for chance in once.values()))
    ways = {damage: int(chance * pairs) for damage, chance in once.items()}
    infected = {damage: count for damage, count in ways.items() if damage}
    for _ in range(turns - 1):
        after: defaultdict[int, int] = defaultdict(int)
        for so_far, count in infected.items():
            for damage, more in ways.items():
                after[so_far + damage] += count * more
        infected = after
    safe = {0: once[0]} if 0 in once else {}
    return Odds(safe | {lost: Fraction(infected[lost], pairs**turns) for lost in sorted(infected)})


# How the results above are put into words.


def poison_resistance(victim: Character) -> tuple[Term, ...]:
    """The victim's bonus against poisons, if it has one."""
    return nonzero(Term("bonus contro i veleni", victim.against_poison, "H08"))


def difference(gap: int) -> Term:
    """By how much the poison's roll beat the victim's."""
    return Term("differenza", gap, "H08")


def base_damage(poison: Poison) -> Term:
    """What a poison adds whenever it acts."""
    return Term("Danno Base", poison.base_damage, "H08")


def poison_result(
    victim: Character,
    body: tuple[Term, ...],
    poison: Poison,
    venom: tuple[Term, ...],
    extra: int,
    *,
    loss: tuple[Term, ...],
) -> PoisonTurn:
    """A turn of a poison, with its two rolls. `loss` is the Costituzione that it takes, if any."""
    raised = f", {signed(extra)} per suscettibilità" if extra else ""
    title = f"Forza del veleno ({poison.name}{raised})"
    verdict = "il veleno agisce" if loss else "nessun danno"
    cites = (rulings.POISON_TIE,) if total_of(venom) == total_of(body) else ()
    rolls = opposed("H08", (f"Forza di {victim.name}", body), (title, venom), verdict, *cites)
    if not loss:
        return PoisonTurn(0, rolls)
    cites = (rulings.POISON_ARMOUR,) if victim.protection else ()
    lost = Explanation(f"Costituzione persa da {victim.name}", "H08", nonzero(*loss), rulings=cites)
    return PoisonTurn(lost.total, (*rolls, lost))
