"""Many fights of one encounter, and what came of them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from nos_rules.comparison import confidence as confidence
from nos_rules.errors import RulesError
from nos_rules.frames import Row, frame
from nos_rules.nos.combatant import Combatant, Side
from nos_rules.nos.lab.encounter import Encounter
from nos_rules.nos.lab.results import Result, endings, mean_length
from nos_rules.nos.lab.simulator.fighters import DEAD, DOWN, FLED, Ending
from nos_rules.nos.lab.simulator.runs import Progress, Runs, Tally
from nos_rules.nos.settings import DEFAULT, Settings
from nos_rules.nos.tactics import CAREFUL, SideTactics

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Fate:
    """The share of fights in which an adventurer falls, dies or gives up; and its means.

    Attributes:
        gear_lost: The items that it breaks.
        hp_left: Its PF at the end: none if it has fallen or fled.
    """

    name: str
    falls: float
    dies: float
    flees: float
    gear_lost: float
    hp_left: float


def fates_frame(fates: Sequence[Fate]) -> "pd.DataFrame":
    """A row for each of the party."""
    columns = "nome", "cade", "muore", "cede", "oggetti persi", "PF rimasti"
    return frame((dict(zip(columns, vars(f).values(), strict=True)) for f in fates), "nome")


@dataclass(frozen=True)
class Simulation(Result):
    """An estimate of how an encounter goes. `win`, `loss`, `draw` and `stalemate` add up to 1.

    Attributes:
        fights: Those asked for, unless it was stopped, or half the first hundred could not end.
        seed: Gives this very result again, on the same computer.
        win: The share of fights that end with only the party fighting.
        draw: The last of both sides go in the same instant.
        stalemate: Nobody can hurt anybody, or a thousand rounds are not enough (200, if the
            fights are played as at the table).
        rout: At least one foe gives up.
        any_death: At least one of the party dies.
        wasted: The share of declared attacks that are lost with their target. None if the
            fights were played as at the table, which does not count them.
        hp_lost: The party's mean loss of PF. One who falls or flees loses all it had.
        hp_share: The PF that it has left on average, as a share of its maximum.
        rounds: The share of fights that end in each round.
        fates: One for each of the party, in its order.
        tactics: How both sides were taken to fight, in Italian.
    """

    fights: int
    seed: int
    win: float
    loss: float
    draw: float
    stalemate: float
    rout: float
    any_death: float
    wasted: float | None
    hp_lost: float
    hp_share: float
    rounds: dict[int, float] = field(repr=False)
    fates: tuple[Fate, ...] = field(repr=False)
    tactics: str = field(repr=False)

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

    @property
    def hp_left(self) -> float:
        """The party's PF after an average fight."""
        return sum(fate.hp_left for fate in self.fates)

    def _summary(self) -> Row:
        ends = endings(self.win, self.loss, self.draw, self.stalemate, self.mean_rounds)
        (low, high), left = self.interval, {"PF rimasti": self.hp_left}
        return {"scontri": self.fights, **ends, "vittoria (95%): da": low, "a": high} | left

    def to_frame(self) -> "pd.DataFrame":
        """A row for each of the party."""
        return fates_frame(self.fates)


def simulation_of(runs: Runs, tally: Tally) -> Simulation:
    """What came of one encounter, in the runs that reached it."""
    fights, states = tally.endings.total(), runs.states

    def mean(counter: Counter[int], measure: Callable[[int], int]) -> float:
        return sum(measure(state) * times for state, times in counter.items()) / fights

    def gained(place: int, measure: Callable[[int], int]) -> float:
        change = tally.after[place].copy()
        change.subtract(tally.before[place])
        return mean(change, measure)

    fates = tuple(
        Fate(
            who.name,
            falls=gained(place, lambda n: states.status[n] in (DOWN, DEAD)),
            dies=gained(place, lambda n: states.status[n] == DEAD),
            flees=gained(place, lambda n: states.status[n] == FLED),
            gear_lost=gained(place, lambda n: states.of[n].loadout.broken),
            hp_left=mean(tally.after[place], states.hp.__getitem__),
        )
        for place, who in enumerate(runs.party)
    )
    return Simulation(
        fights,
        runs.seed,
        win=tally.endings[Ending.WIN] / fights,
        loss=tally.endings[Ending.LOSS] / fights,
        draw=tally.endings[Ending.DRAW] / fights,
        stalemate=tally.endings[Ending.STALEMATE] / fights,
        rout=tally.routs / fights,
        any_death=tally.deadly / fights,
        wasted=tally.wasted / max(1, tally.declared) if tally.counted else None,
        hp_lost=sum(gained(n, lambda s: -states.hp[s]) for n in range(len(fates))),
        hp_share=sum(each.hp_left for each in fates) / sum(who.hp for who in runs.party),
        rounds={number: times / fights for number, times in sorted(tally.rounds.items())},
        fates=fates,
        tactics=runs.tactics,
    )


class Simulator(Runs):
    """A simulation that can be run in slices, and read at any time."""

    def __init__(self, encounter: Encounter, seed: int | None = None, arrays: bool = True) -> None:
        super().__init__([encounter], [0], 0.0, seed, arrays)

    @property
    def fights(self) -> int:
        """Those fought so far."""
        return self.done

    def result(self) -> Simulation:
        """What came of the fights so far."""
        if not self.done:
            raise RulesError("Non è ancora stato simulato nessuno scontro.")
        return simulation_of(self, self.tallies[0])


def simulate(
    party: Sequence[Combatant],
    foes: Sequence[Combatant],
    *,
    fights: int = 10_000,
    seed: int | None = None,
    tactics: SideTactics = CAREFUL,
    foe_tactics: SideTactics = CAREFUL,
    surprised: Side | str | None = None,
    morale: bool = True,
    settings: Settings = DEFAULT,
    progress: Progress | None = None,
) -> Simulation:
    """Estimate an encounter by fighting it many times. For one against one, use `duel_odds`.

    All start from their `current_hp`, are in reach, and attack until a side has nobody fighting.
    Player characters never retreat. Nobody strikes the fallen, or bandages them before the end.
    Then each adventurer still standing bandages one at a time; if none stands,
    the fallen die.

    Spells and items are used by the automatic player's tactic, which is ours: heal the most wounded
    of those at half their PF or less; else use whatever leaves an enemy helpless, or has better
    dice than one's weapons; else attack. One who runs out of ammunition changes weapon.

    Those, and an edition's own actions and conditions, are followed by playing each fight as the
    table does, which is far slower: ask for fewer `fights`, or watch the `progress`.

    Args:
        party: The side whose `win` this is.
        foes: The other side.
        fights: How many times to fight. Memory does not grow with it.
        seed: The same seed gives the same result, but another without NumPy. None picks one.
        tactics: How the party fights: by default as the table's automatic player, with simple
            attacks on a random enemy, deflecting a blow that could fell. One `Tactics` for all,
            a list with one for each, or a dict by name.
        foe_tactics: The same for the foes. Of them only NPCs and strong lone monsters deflect.
        surprised: The side that loses the first round: "compagnia" or "avversari".
        morale: Foes and hirelings test their morale.
        settings: The house rules, with any rules that they replace.
        progress: Called now and then with the share done. If it returns False, the result is
            that of the fights so far.

    Returns:
        Shares of the fights: `win` with its 95% `interval`, `loss`, `draw`, `stalemate`, `rout` (a
            foe gives up), `any_death` (in the party) and `rounds` (by length). Also `mean_rounds`,
            `gear_lost`, the party's `hp_left`, `hp_lost` and `hp_share`, the share of attacks
            `wasted` on a target already gone, the `seed`, and `fates`: each adventurer's `falls`,
            `dies`, `flees`, `gear_lost` and `hp_left`.

    Examples:
        >>> from nos_rules.nos import samples
        >>> party, goblin = list(samples.ADVENTURERS.values()), samples.MONSTERS["Goblin"]
        >>> simulate(party, [goblin] * 3, fights=1000, seed=1).win > 0.99
        True
    """
    encounter = Encounter(party, foes, tactics, foe_tactics, surprised, morale, settings)
    simulator = Simulator(encounter, seed)
    simulator.run(fights, progress)
    return simulator.result()
