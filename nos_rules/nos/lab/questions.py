"""Evidence for the questions that the author of NOS leaves to the readers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import factorial, prod

from nos_rules.nos.attack import Attack
from nos_rules.nos.combatant import NUMBERS, Combatant, Side
from nos_rules.nos.lab import tables
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.tables import Order
from nos_rules.nos.morale import Plight
from nos_rules.nos.reaction import Reaction, reaction_odds, spokesmen
from nos_rules.nos.routine import routine_odds
from nos_rules.nos.settings import DEFAULT, Declaration, Settings
from nos_rules.nos.tactics import Tactics, Targeting

LOWEST_CHARISMA, HIGHEST_CHARISMA = NUMBERS["charisma"].low, NUMBERS["charisma"].high


def peaceful_charisma(die: str, settings: Settings) -> int | None:
    """N03: the lowest CAR score that never meets hostility on a die, if any does."""
    scores = range(LOWEST_CHARISMA, HIGHEST_CHARISMA + 1)
    calm = (s for s in scores if not reaction_odds(s, die, settings=settings)[Reaction.HOSTILE])
    return next(calm, None)


@dataclass(frozen=True)
class Welcome:
    """The chance of hostility to somebody; of goodwill to somebody; and of differing reactions."""

    hostile: Fraction
    goodwill: Fraction
    divided: Fraction


def welcome(party: Sequence[Combatant], settings: Settings) -> Welcome:
    """N03: how a whole party is received, with the CAR that the settings count."""
    rolls = [reaction_odds(who.charisma, settings=settings) for who in spokesmen(party, settings)]

    def everybody(*reactions: Reaction) -> Fraction:
        return Fraction(prod(sum(roll[each] for each in reactions) for roll in rolls))

    worst_first = tuple(Reaction)
    return Welcome(
        hostile=1 - everybody(*worst_first[1:]),
        goodwill=1 - everybody(*worst_first[: worst_first.index(Reaction.FAVOURABLE)]),
        divided=Fraction(1 - sum(map(everybody, Reaction))),
    )


def head_start(bonus: int, settings: Settings) -> dict[Order, float]:
    """N06: the order of two creatures, when one adds so much more to its initiative."""
    plain = Combatant("?", 1, 10)
    quick = replace(plain, weapon=replace(plain.wielded, initiative=bonus))
    return dict.fromkeys(Order, 0.0) | tables.order_odds(quick, plain, settings)


def any_tie(creatures: int, settings: Settings) -> float:
    """N06: the chance that at least two of so many equally quick creatures tie."""
    # The chance of each number of creatures rolling distinct totals, in rising order.
    rising = [1.0] + [0.0] * creatures
    for chance in tables.initiative_odds(Combatant("?", 1, 10), settings).values():
        rising = [1.0, *(rising[n] + chance * rising[n - 1] for n in range(1, creatures + 1))]
    return 1 - factorial(creatures) * rising[creatures]


def ways_of_declaring(
    party: Sequence[Combatant], foes: Sequence[Combatant], settings: Settings
) -> dict[tuple[Targeting, Declaration], Encounter]:
    """N07: one encounter for each way of declaring, with all at random or all on the weakest."""
    return {
        (aim, when): Encounter(
            party, foes, Tactics(aim), Tactics(aim), settings=replace(settings, declaration=when)
        )
        for aim in (Targeting.RANDOM, Targeting.WEAKEST)
        for when in Declaration
    }


def damage_traded(
    hero: Combatant, foe: Combatant, stance: str, order: Order | str, settings: Settings
) -> tuple[float, float]:
    """N07 and N12: the mean damage dealt and taken in a round in which both attack."""
    guard = tables.guard(hero, stance, order != Order.SECOND, settings)
    dealt = Attack(hero, foe, stance, settings=settings)
    taken = Attack(foe, hero, guard=guard, settings=settings)
    return _mean_damage(dealt), _mean_damage(taken)


def _mean_damage(attack: Attack) -> float:
    return float(routine_odds(attack, attack.attacker.attacks).mean_damage)


def lone_morale(foe: Combatant, settings: Settings = DEFAULT) -> list[int]:
    """N17: the PF at which a foe that fights alone has a reason to test its morale."""
    alone = foe.on(Side.FOES)
    return [hp for hp in range(1, foe.hp + 1) if tables.triggers(alone, Plight(hp=hp), settings)]
