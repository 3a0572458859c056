"""The exact odds of a fight between two."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from nos_rules.errors import RulesError, member, whole, yes_or_no
from nos_rules.frames import Row
from nos_rules.nos.attack import Stance, stance_named
from nos_rules.nos.combatant import Combatant, Side, combatant
from nos_rules.nos.deflection import Slot
from nos_rules.nos.lab.exact import apart
from nos_rules.nos.lab.exact.duellist import Duellist
from nos_rules.nos.lab.exact.ends import DUEL_STEPS, Budget, Ends, Orders
from nos_rules.nos.lab.exact.solving import solved
from nos_rules.nos.lab.exact.together import follow_together
from nos_rules.nos.lab.results import Result, endings, mean_length
from nos_rules.nos.lab.tables import Order
from nos_rules.nos.settings import DEFAULT, Settings
from nos_rules.nos.tactics import Deflecting, Tactics, sacrifices

if TYPE_CHECKING:
    import pandas as pd

ROUNDING = 1e-10  # a missing chance below this is no stalemate


@dataclass(frozen=True)
class DuelOdds(Result):
    """How a duel ends. `win`, `loss`, `draw` and `stalemate` add up to 1.

    Attributes:
        draw: Both fall in the same instant.
        stalemate: Neither can hurt the other, so the duel never ends.
        rout: The part of `win` in which the foe gives up.
        hp_lost: The hero's mean loss of PF. If it falls, it loses all it had.
        rounds: The chance that the duel ends in each round.
    """

    win: float
    loss: float
    draw: float
    stalemate: float
    rout: float
    hp_lost: float
    rounds: dict[int, float] = field(repr=False)

    @property
    def mean_rounds(self) -> float | None:
        """The average length of the duels that end; None if none does."""
        return mean_length(self.rounds)

    def _summary(self) -> Row:
        return endings(self.win, self.loss, self.draw, self.stalemate, self.mean_rounds)

    def to_frame(self) -> "pd.DataFrame":
        """A row for each round: the chance that the duel ends in it, and by it."""
        import pandas as pd

        chances = pd.Series(self.rounds, dtype=float).rename_axis("round")
        return pd.DataFrame({"probabilità": chances, "entro questo round": chances.cumsum()})


def duel_odds(
    hero: Combatant,
    foe: Combatant,
    *,
    stance: str = Stance.SIMPLE,
    foe_stance: str = Stance.SIMPLE,
    order: Order | str | None = None,
    surprised: Side | str | None = None,
    deflections: int = 0,
    foe_deflections: int = 0,
    deflecting: Deflecting | str = Deflecting.IN_DANGER,
    morale: bool = False,
    routine: int = 0,
    foe_routine: int = 0,
    settings: Settings = DEFAULT,
) -> DuelOdds:
    """The odds of a duel to 0 PF, with both in reach, exact to ten decimal places.

    Both start from their `current_hp`. Each keeps the weapon that it has in hand, or with empty
    hands draws a spare, and spends rounds reloading if it must. Effects that last, such as a
    paralysis, and rules that read the PF make it far slower. It refuses a duel that would take more
    than about a second, an edition that adds an action, and a rule that reads the round: those are
    for `simulate`. So are spells, items and counted ammunition: here only weapons strike, for ever.

    Args:
        hero: The one whose `win` and `loss` these are.
        foe: The other.
        stance: The hero's attack, all through the duel.
        foe_stance: The foe's.
        order: The hero acts "prima", "insieme" or "dopo". None rolls initiative.
        surprised: Who loses the first round: "compagnia" is the hero, "avversari" the foe.
        deflections: How many of its helm and shield the hero is ready to give up.
        foe_deflections: The same for the foe.
        deflecting: When they do: "se si rischia di cadere" or "appena possibile".
        morale: The foe tests its morale, as one that fights alone.
        routine: Which of its `attack_options` the hero uses, from 0; so too `foe_routine`.
        settings: The house rules, with any rules that they replace.

    Returns:
        The chances of `win`, `loss`, `draw` (both fall at once) and `stalemate`, which add up to 1;
            `rout`, the part of `win` in which the foe gives up; `rounds`, the chance of ending in
            each round; `mean_rounds`; and the hero's mean `hp_lost`.

    Examples:
        >>> from nos_rules.nos.samples import MONSTERS
        >>> round(duel_odds(MONSTERS["Orco"], MONSTERS["Orco"]).win, 8)
        0.49542555
    """
    caught = None if surprised is None else member("Sorpresa", Side, surprised)
    first = Duellist(
        combatant(hero).on(Side.PARTY),
        Tactics(stance=stance_named(stance, settings), deflecting=deflecting, routine=routine),
        settings,
        surprised=caught == Side.PARTY,
        gives_up=_gives_up(hero, deflections),
    )
    second = Duellist(
        combatant(foe).on(Side.FOES),
        Tactics(
            stance=stance_named(foe_stance, settings), deflecting=deflecting, routine=foe_routine
        ),
        settings,
        surprised=caught == Side.FOES,
        gives_up=_gives_up(foe, foe_deflections),
        tests_morale=yes_or_no("Morale", morale),
    )
    first.against(second, Budget(DUEL_STEPS))
    return solve_duel(first, order)


def solve_duel(hero: Duellist, order: Order | str | None) -> DuelOdds:
    """The odds of two duellists."""
    ends = solved(hero, order, _ends)
    ended = ends.felled + ends.rout + ends.loss + ends.draw
    stalemate = 1 - ended if 1 - ended > ROUNDING else 0.0
    total = ended + stalemate  # dividing by it makes a certain win exactly 1
    hp_lost = hero.hp - ends.hp_left / total
    return DuelOdds(
        win=(ends.felled + ends.rout) / total,
        loss=ends.loss / total,
        draw=ends.draw / total,
        stalemate=stalemate,
        rout=ends.rout / total,
        hp_lost=hp_lost if abs(hp_lost) > ROUNDING * hero.hp else 0.0,
        rounds={number: chance for number, chance in sorted(ends.rounds.items()) if chance},
    )


def _ends(hero: Duellist, orders: Orders, involves: set[str]) -> Ends:
    """Apart where that holds, and otherwise together."""
    ends, rerolled = Ends(), hero.settings.initiative_every_round
    if involves <= apart.HANDLES and apart.independent(hero, hero.enemy, orders, rerolled):
        apart.follow_apart(hero, hero.enemy, orders, rerolled, ends)
    else:
        for group in [orders] if rerolled else [{order: p} for order, p in orders.items()]:
            follow_together(hero, group, ends)
    return ends


def spare_gear(who: Combatant) -> tuple[Slot, ...]:
    """What an exact duel lets it give up. Not the weapon: that would change its own attacks."""
    return tuple(slot for slot in sacrifices(who) if slot != Slot.WEAPON)


def _gives_up(who: Combatant, deflections: int) -> tuple[Slot, ...]:
    gear = spare_gear(who) if whole("Colpi da deflettere", deflections, 0, 100) else ()
    if deflections > len(gear):
        has = " e ".join(gear) if gear else "né elmo né scudo"
        raise RulesError(
            f"Nel duello esatto si deflette un colpo con l'elmo e uno con lo scudo: "
            f"{who.name} {'ha solo' if gear else 'non ha'} {has}."
        )
    return gear[:deflections]
