"""The exact odds of a fight between two."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from nos_rules.errors import RulesError, member, whole, yes_or_no
from nos_rules.frames import Row, Tabular
from nos_rules.nos.attack import Stance
from nos_rules.nos.combatant import Combatant, Side, combatant
from nos_rules.nos.deflection import Slot
from nos_rules.nos.lab.duel_rounds import Round, rounds
from nos_rules.nos.lab.duellist import Duellist, Wounds
from nos_rules.nos.lab.endings import endings, mean_length
from nos_rules.nos.lab.tables import Order, order_odds
from nos_rules.nos.lab.tactics import Deflecting, sacrifices
from nos_rules.nos.settings import DEFAULT, Settings

if TYPE_CHECKING:
    import pandas as pd

ROUNDING = 1e-10  # a missing chance below this is no stalemate


@dataclass(frozen=True)
class DuelOdds(Tabular):
    """How a duel ends. `win`, `loss`, `draw` and `stalemate` add up to 1.

    Attributes:
        draw: Both fall in the same instant.
        stalemate: Neither can hurt the other, so the duel never ends.
        rout: The part of `win` in which the foe gives up.
        rounds: The chance that the duel ends in each round.
    """

    win: float
    loss: float
    draw: float
    stalemate: float
    rout: float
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
    stance: Stance | str = Stance.SIMPLE,
    foe_stance: Stance | str = Stance.SIMPLE,
    order: Order | str | None = None,
    surprised: Side | str | None = None,
    deflections: int = 0,
    foe_deflections: int = 0,
    deflecting: Deflecting | str = Deflecting.IN_DANGER,
    morale: bool = False,
    settings: Settings = DEFAULT,
) -> DuelOdds:
    """The odds of a duel to 0 PF, with both in reach, exact to ten decimal places.

    Each keeps the weapon that it has in hand, and spends rounds reloading it if it must.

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
        settings: The house rules.

    Returns:
        The chances of `win`, `loss`, `draw` (both fall at once) and `stalemate`, which add up to 1;
            `rout`, the part of `win` in which the foe gives up; `rounds`, the chance of ending in
            each round; and `mean_rounds`.

    Examples:
        >>> from nos_rules.nos.samples import MONSTERS
        >>> round(duel_odds(MONSTERS["Orco"], MONSTERS["Orco"]).win, 8)
        0.49542555
    """
    when = member("Deflettere", Deflecting, deflecting)
    caught = None if surprised is None else member("Sorpresa", Side, surprised)
    first = Duellist(
        combatant(hero),
        member("Tipo di attacco", Stance, stance),
        caught == Side.PARTY,
        _gives_up(hero, deflections),
        when,
    )
    second = Duellist(
        combatant(foe).on(Side.FOES),
        member("Tipo di attacco", Stance, foe_stance),
        caught == Side.FOES,
        _gives_up(foe, foe_deflections),
        when,
        yes_or_no("Morale", morale),
    )
    wounds = Wounds(first, second, settings), Wounds(second, first, settings)
    orders = orders_of(hero, foe, order, settings)
    return _tally(rounds(*wounds, orders, settings.initiative_every_round))


def orders_of(
    hero: Combatant, foe: Combatant, order: Order | str | None, settings: Settings
) -> dict[Order, float]:
    """The chance of each order: the given one for certain, or else as initiative has it."""
    if order is None:
        return order_odds(hero, foe, settings)
    return {member("Iniziativa", Order, order): 1.0}


def spare_gear(who: Combatant) -> tuple[Slot, ...]:
    """What an exact duel lets it give up. Not the weapon: that would change its own attacks."""
    return tuple(slot for slot in sacrifices(who) if slot != Slot.WEAPON)


def _gives_up(who: Combatant, deflections: int) -> tuple[Slot, ...]:
    gear = spare_gear(who)
    if whole("Colpi da deflettere", deflections, 0, 100) > len(gear):
        has = " e ".join(gear) if gear else "né elmo né scudo"
        raise RulesError(
            f"Nel duello esatto si deflette un colpo con l'elmo e uno con lo scudo: "
            f"{who.name} {'ha solo' if gear else 'non ha'} {has}."
        )
    return gear[:deflections]


def _tally(played: list[Round]) -> DuelOdds:
    """Who strikes first spares itself the other's blow; nobody flees from a fallen enemy."""
    felled = rout = loss = draw = 0.0
    length: defaultdict[int, float] = defaultdict(float)
    in_turn = tuple(Order)
    for number, orders, hero_falls, foe_falls, foe_routs, both_fall, falls_and_routs in played:
        first, together, second = (orders.get(order, 0.0) for order in in_turn)
        anyhow = first + together + second
        felled += anyhow * foe_falls + first * both_fall
        rout += anyhow * foe_routs + first * falls_and_routs
        loss += anyhow * hero_falls + second * both_fall + (together + second) * falls_and_routs
        draw += together * both_fall
        length[number] += anyhow * (
            hero_falls + foe_falls + foe_routs + both_fall + falls_and_routs
        )
    ended = felled + rout + loss + draw
    stalemate = 1 - ended if 1 - ended > ROUNDING else 0.0
    total = ended + stalemate  # dividing by it makes a certain win exactly 1
    ends = {number: chance for number, chance in sorted(length.items()) if chance}
    return DuelOdds(
        (felled + rout) / total, loss / total, draw / total, stalemate, rout / total, ends
    )
