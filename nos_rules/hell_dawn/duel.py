"""The exact odds of a plain duel. They rest on the stand-in base system."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

from nos_rules.errors import RulesError, quoted, whole
from nos_rules.explain import Ruling
from nos_rules.frames import Row, Tabular
from nos_rules.hell_dawn import checks, rulings
from nos_rules.hell_dawn.attack import Attack, Hand, Target
from nos_rules.hell_dawn.base import RESTS_ON_BASE, BaseSystem, Condition, Harm, StandIn
from nos_rules.hell_dawn.blow import blows
from nos_rules.hell_dawn.characters import BARE_HANDS, Character
from nos_rules.hell_dawn.initiative import initiative_odds
from nos_rules.hell_dawn.settings import DEFAULT, Settings
from nos_rules.hell_dawn.strike import blow_odds

if TYPE_CHECKING:
    import pandas as pd

MAX_CONSTITUTION = 100
MAX_LISTED_TURNS = 2000
NEGLIGIBLE = 1e-12


@dataclass(frozen=True)
class DuelOdds(Tabular):
    """How a duel ends for the first character, and when."""

    win: float
    loss: float
    stalemate: float  # 1 if neither can ever hurt the other, else 0
    turns: dict[int, float]  # the chance of ending in each turn
    longer: float  # of going on past the last of those
    mean_turns: float | None  # None in a stalemate
    rulings: tuple[Ruling, ...]  # the stand-ins and readings that these odds rest on

    def _summary(self) -> Row:
        ends = {"vittoria": self.win, "sconfitta": self.loss, "stallo": self.stalemate}
        return {**ends, "turni in media": self.mean_turns, **RESTS_ON_BASE}

    def to_frame(self) -> "pd.DataFrame":
        """The chance of ending in each turn, and by then."""
        import pandas as pd

        ends = pd.Series(self.turns, dtype=float).rename_axis("turno")
        return pd.DataFrame({"finisce in questo turno": ends, "finisce entro": ends.cumsum()})


@dataclass(frozen=True)
class _Threat:
    """One side's attacks. Neither side's wounds change its blows, so each is solved alone."""

    wounds: float  # the chance that an attack does any harm
    needed: dict[int, float]  # the chance that the foe falls at exactly so many wounds

    def standing(self) -> Iterator[float]:
        """The chance that the foe still stands after each attack."""
        left = [self.needed.get(n, 0.0) for n in range(1, max(self.needed) + 1)]
        while True:
            pairs = zip(left, [*left[1:], 0.0], strict=True)
            left = [same * (1 - self.wounds) + above * self.wounds for same, above in pairs]
            yield sum(left)


def duel_odds(
    one: Character, other: Character, settings: Settings = DEFAULT, base: BaseSystem | None = None
) -> DuelOdds:
    """The exact odds of a plain duel. They rest on the base system: by default, our stand-in.

    After initiative each strikes in turn, with their first weapon or bare hands, at close quarters
    and in good light, until one falls. Poison, and Costituzione above 100, are refused.

    >>> round(duel_odds(Character("John"), Character("Malcom")).win, 9)
    0.5

    Returns:
        `.win` and `.loss` for `one`; `.stalemate`, 1 if neither can hurt the other; `.turns`, the
            chance of ending in each turn, and `.longer`, of outlasting those; `.mean_turns`, None
            in a stalemate; and the `.rulings` that all these rest on.
    """
    for each in (one, other):
        _check_plain(checks.instance("Duellante", Character, each))
    system = base or StandIn(settings)
    mine, theirs = _threat(one, other, settings, system), _threat(other, one, settings, system)
    stand_ins = (rulings.HIT, rulings.DAMAGE, rulings.WOUNDS) if base is None else ()
    cites = (*stand_ins, rulings.INITIATIVE_TIES)
    if not mine.wounds and not theirs.wounds:
        return DuelOdds(0.0, 0.0, 1.0, {}, 1.0, None, cites)
    first = float(initiative_odds(one, other).first_in_the_end)
    win, loss, mean = _race(mine, theirs, first)
    turns, going = {}, 1.0
    both = zip(mine.standing(), theirs.standing(), strict=True)
    for turn, (foe_stands, i_stand) in enumerate(islice(both, MAX_LISTED_TURNS), start=1):
        turns[turn], going = max(going - foe_stands * i_stand, 0.0), foe_stands * i_stand
        if going < NEGLIGIBLE:
            break
    return DuelOdds(win, loss, 0.0, turns, going, mean, cites)


def _check_plain(duellist: Character) -> None:
    whole("Costituzione nel duello esatto", duellist.constitution, 1, MAX_CONSTITUTION)
    if duellist.weapons and duellist.weapons[0].poison:
        name = quoted(duellist.weapons[0].name)
        raise RulesError(f"Il duello esatto non segue i veleni: toglilo dall'arma {name}.")


def _threat(attacker: Character, foe: Character, settings: Settings, base: BaseSystem) -> _Threat:
    hand = Hand(attacker.weapons[0] if attacker.weapons else BARE_HANDS)
    (blow,) = blows(Attack(attacker, (Target(foe),), (hand,)), settings)
    odds = blow_odds(blow, settings, base).harm
    wounds = 1 - odds.pop(Harm(), 0)
    if not wounds:
        return _Threat(0.0, {1: 1.0})
    harms = [(h.constitution, h.debilitating, float(p / wounds)) for h, p in odds.items()]
    stands = cache(lambda *state: base.condition(*state) is Condition.STANDING)
    states, needed = {(foe.constitution, 0): 1.0}, dict[int, float]()
    while states:
        after: defaultdict[tuple[int, int], float] = defaultdict(float)
        for (left, debilitating), chance in states.items():
            for lost, more, its in harms:
                after[max(left - lost, 0), debilitating + more] += chance * its
        needed[len(needed) + 1] = sum(p for state, p in after.items() if not stands(*state))
        states = {state: p for state, p in after.items() if stands(*state)}
    return _Threat(float(wounds), needed)


def _race(mine: _Threat, theirs: _Threat, first: float) -> tuple[float, ...]:
    """Win, loss and mean length, from a table over the wounds that each side still needs."""
    p, q = mine.wounds, theirs.wounds
    moves = p + q - p * q  # turns in which nothing happens only stretch the fight
    rows, columns = max(mine.needed), max(theirs.needed)
    # If both would fall in one turn, initiative says who strikes first.
    table = [[(first, 1 - first, 0.0)] + [(1.0, 0.0, 0.0)] * columns]
    for i in range(1, rows + 1):
        row = [(0.0, 1.0, 0.0)]
        for j in range(1, columns + 1):
            ways = zip(table[i - 1][j], table[i - 1][j - 1], row[j - 1], strict=True)
            win, loss, turns = (p * (1 - q) * a + p * q * b + (1 - p) * q * c for a, b, c in ways)
            row.append((win / moves, loss / moves, (1 + turns) / moves))
        table.append(row)
    starts = [
        (a * b, table[i][j]) for i, a in mine.needed.items() for j, b in theirs.needed.items()
    ]
    return tuple(sum(chance * cell[part] for chance, cell in starts) for part in range(3))
