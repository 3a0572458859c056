"""Many fights of one encounter, and what came of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import randrange
from typing import TYPE_CHECKING

from nos_rules.errors import RulesError, whole
from nos_rules.frames import Row, Tabular
from nos_rules.nos.combatant import Combatant, Side
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.endings import endings, mean_length
from nos_rules.nos.lab.melee import Melee
from nos_rules.nos.lab.tactics import PLAIN, Tactics
from nos_rules.nos.settings import DEFAULT, Settings

if TYPE_CHECKING:
    import pandas as pd

MAX_FIGHTS = 100_000_000
MAX_SEED = 2**64
SLICE = 10
Z_95 = 1.959964


def confidence(share: float, fights: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of so many fights."""
    spread = Z_95**2 / fights
    middle = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return middle - half if share else 0.0, middle + half if share < 1 else 1.0


@dataclass(frozen=True)
class Fate:
    """The share of fights in which an adventurer falls, dies or gives up; and items broken each."""

    name: str
    falls: float
    dies: float
    flees: float
    gear_lost: float


@dataclass(frozen=True)
class Simulation(Tabular):
    """An estimate of how an encounter goes. `win`, `loss`, `draw` and `stalemate` add up to 1.

    Attributes:
        seed: Gives this very result again.
        win: The share of fights that end with only the party fighting.
        draw: The last of both sides go in the same instant.
        stalemate: Nobody can hurt anybody, or a thousand rounds are not enough.
        rout: At least one foe gives up.
        any_death: At least one of the party dies.
        wasted: The share of declared attacks that are lost with their target.
        rounds: The share of fights that end in each round.
        fates: One for each of the party, in its order.
    """

    fights: int
    seed: int
    win: float
    loss: float
    draw: float
    stalemate: float
    rout: float
    any_death: float
    wasted: float
    rounds: dict[int, float] = field(repr=False)
    fates: tuple[Fate, ...] = field(repr=False)

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of `win`."""
        return confidence(self.win, self.fights)

    @property
    def mean_rounds(self) -> float | None:
        """The average length of the fights that end; None if none does."""
        return mean_length(self.rounds)

    @property
    def gear_lost(self) -> float:
        """The party's items broken in an average fight."""
        return sum(fate.gear_lost for fate in self.fates)

    def _summary(self) -> Row:
        ends = endings(self.win, self.loss, self.draw, self.stalemate, self.mean_rounds)
        low, high = self.interval
        return {"scontri": self.fights, **ends, "vittoria (95%): da": low, "a": high}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each of the party."""
        import pandas as pd

        rows = [(f.name, f.falls, f.dies, f.flees, f.gear_lost) for f in self.fates]
        columns = ["nome", "cade", "muore", "cede", "oggetti persi"]
        return pd.DataFrame(rows, columns=columns).set_index("nome")


class Simulator:
    """A simulation that can be run in slices. However it is sliced, a seed gives one result."""

    def __init__(self, encounter: Encounter, seed: int | None = None) -> None:
        self.fights = 0
        self._seed = randrange(10**6) if seed is None else whole("Seme", seed, -MAX_SEED, MAX_SEED)
        self._melee = Melee(encounter, self._seed)
        self._endings: Counter[tuple[bool, bool]] = Counter()  # is each side still fighting?
        self._rounds: Counter[int] = Counter()
        self._routs = self._deadly = 0

    def run(self, fights: int) -> None:
        """Fight so many more times."""
        melee, party, foes = self._melee, self._melee.party, self._melee.foes
        for _ in range(whole("Scontri", fights, 1, MAX_FIGHTS)):
            rounds = melee.fight()
            self._endings[bool(party.standing), bool(foes.standing)] += 1
            if not (party.standing and foes.standing):
                self._rounds[rounds] += 1
            self._routs += foes.fled > 0
            self._deadly += party.dead > 0
        self.fights += fights

    def in_slices(self, fights: int) -> Iterator[float]:
        """Fight so many more times, giving back control and the share done every few."""
        for done in range(0, whole("Scontri", fights, 1, MAX_FIGHTS), SLICE):
            self.run(min(SLICE, fights - done))
            yield min(1, (done + SLICE) / fights)

    def result(self) -> Simulation:
        """What came of the fights so far."""
        if not (fights := self.fights):
            raise RulesError("Non è ancora stato simulato nessuno scontro.")
        melee = self._melee
        return Simulation(
            fights,
            self._seed,
            win=self._endings[True, False] / fights,
            loss=self._endings[False, True] / fights,
            draw=self._endings[False, False] / fights,
            stalemate=self._endings[True, True] / fights,
            rout=self._routs / fights,
            any_death=self._deadly / fights,
            wasted=melee.lost / max(1, melee.declared),
            rounds={number: count / fights for number, count in sorted(self._rounds.items())},
            fates=tuple(
                Fate(f.who.name, *(n / fights for n in (f.falls, f.deaths, f.flights, f.broken)))
                for f in melee.party.members
            ),
        )


def simulate(
    party: Sequence[Combatant],
    foes: Sequence[Combatant],
    *,
    fights: int = 10_000,
    seed: int | None = None,
    tactics: Tactics = PLAIN,
    foe_tactics: Tactics = PLAIN,
    surprised: Side | str | None = None,
    morale: bool = True,
    settings: Settings = DEFAULT,
) -> Simulation:
    """Estimate an encounter by fighting it many times. For one against one, use `duel_odds`.

    All are in reach and attack, until a side has nobody fighting; player characters never retreat.
    Nobody strikes the fallen, or helps them before the end. Then each adventurer still standing
    bandages one a minute; if none stands, the fallen die.

    Args:
        party: The side whose `win` this is.
        foes: The other side.
        fights: How many times to fight. Memory does not grow with it.
        seed: The same seed gives the same result. None picks one.
        tactics: How the party fights: by default, simple attacks on a random enemy.
        foe_tactics: The same for the foes. Of them only NPCs and strong lone monsters deflect.
        surprised: The side that loses the first round: "compagnia" or "avversari".
        morale: Foes and hirelings test their morale.
        settings: The house rules.

    Returns:
        Shares of the fights: `win` with its 95% `interval`, `loss`, `draw`, `stalemate`, `rout` (a
            foe gives up), `any_death` (in the party) and `rounds` (by length). Also `mean_rounds`,
            `gear_lost`, the share of attacks `wasted` on a target already gone, the `seed`, and
            `fates`: each adventurer's `falls`, `dies`, `flees` and `gear_lost`.

    Examples:
        >>> from nos_rules.nos import samples
        >>> party, goblin = list(samples.ADVENTURERS.values()), samples.MONSTERS["Goblin"]
        >>> simulate(party, [goblin] * 3, fights=1000, seed=1).win > 0.99
        True
    """
    encounter = Encounter(party, foes, tactics, foe_tactics, surprised, morale, settings)
    simulator = Simulator(encounter, seed)
    simulator.run(fights)
    return simulator.result()
