"""A whole adventure: encounters in a row, with wounds carried from each to the next."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

from nos_rules.comparison import confidence
from nos_rules.errors import RulesError, as_python, one_line, quoted, whole
from nos_rules.fields import settle
from nos_rules.frames import Row, frame
from nos_rules.nos.combatant import Combatant, Side
from nos_rules.nos.health import MAX_REST_DAYS
from nos_rules.nos.lab.encounter import Encounter, enlisted
from nos_rules.nos.lab.results import Result
from nos_rules.nos.lab.simulation import Fate, Simulation, simulation_of
from nos_rules.nos.lab.simulator.fighters import Ending
from nos_rules.nos.lab.simulator.runs import Progress, Runs, Tally
from nos_rules.nos.settings import DEFAULT, Settings
from nos_rules.nos.tactics import CAREFUL, SideTactics

if TYPE_CHECKING:
    import pandas as pd

MAX_ENCOUNTERS = 50
BREAKS = 0.05  # an encounter that stops fewer delves than this breaks nobody


@dataclass(frozen=True)
class Stage:
    """One encounter of a delve, for when a list of its foes does not say enough.

    Attributes:
        foes: Who is met.
        name: What results call it. Without one, it takes its foes' `encounter`, or a number.
        rest: The days that the party rests before it. None leaves it to the delve.
        surprised: The side that loses the first round: "compagnia" or "avversari".
        foe_tactics: How these foes fight. None leaves it to the delve.
    """

    foes: Sequence[Combatant]
    name: str = ""
    _: KW_ONLY
    rest: int | None = None
    surprised: Side | str | None = None
    foe_tactics: SideTactics | None = None


Encounters = (
    Iterable[Sequence[Combatant] | Stage] | Mapping[str, Sequence[Combatant]] | Iterable[Combatant]
)


def _stages(encounters: object) -> list[Stage]:
    if isinstance(encounters, Mapping):
        encounters = [Stage(foes, str(name)) for name, foes in encounters.items()]
    if not isinstance(encounters, Iterable) or isinstance(encounters, str):
        raise RulesError("Incontri: serve un elenco di incontri, ciascuno con i suoi avversari.")
    listed: list[Any] = list(encounters)
    if listed and all(isinstance(each, Combatant) for each in listed):
        listed = _by_encounter(listed)
    if not 1 <= len(listed) <= MAX_ENCOUNTERS:
        raise RulesError(f"Incontri: ne servono da 1 a {MAX_ENCOUNTERS}, non {len(listed)}.")
    return [each if isinstance(each, Stage) else Stage(each) for each in listed]


def _by_encounter(roster: list[Combatant]) -> list[list[Combatant]]:
    groups: dict[str, list[Combatant]] = {}
    for who in roster:
        if who.encounter:
            groups.setdefault(who.encounter, []).append(who)
        elif who.side != Side.PARTY:
            raise RulesError(
                f"Incontri: non so in quale mettere {who.name}. Compila la colonna «incontro», "
                "oppure passa un elenco di avversari per ogni incontro."
            )
    return list(groups.values())


@dataclass(frozen=True)
class Dungeon:
    """A party and the encounters ahead of it. The fields are the arguments of `simulate_delve`."""

    party: Sequence[Combatant]
    encounters: Encounters
    _: KW_ONLY
    rest: int | Sequence[int] = 0
    turn_back: float = 0.0
    tactics: SideTactics = CAREFUL
    foe_tactics: SideTactics = CAREFUL
    morale: bool = True
    settings: Settings = DEFAULT
    fights: tuple[Encounter, ...] = field(init=False, repr=False, compare=False)
    names: tuple[str, ...] = field(init=False, repr=False, compare=False)
    rests: tuple[int, ...] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        settle(self, party=enlisted("Compagnia", self.party, Side.PARTY))
        stages, share = tuple(_stages(self.encounters)), as_python(self.turn_back)
        settle(self, encounters=stages, settings=Settings.of(self.settings), turn_back=share)
        if isinstance(share, bool) or not isinstance(share, int | float) or not 0 <= share <= 1:
            raise RulesError(
                f"Soglia del rientro: serve una frazione dei PF da 0 a 1, non {quoted(share)}."
            )
        settle(self, fights=tuple(self._fight(n, each) for n, each in enumerate(stages, 1)))
        names = (
            one_line("Incontro", stage.name or fight.foes[0].encounter or f"Incontro {number}")
            for number, (stage, fight) in enumerate(zip(stages, self.fights, strict=True), 1)
        )
        settle(self, names=tuple(names))
        settle(self, rests=tuple(self._rests(stages)))

    def _fight(self, number: int, stage: Stage) -> Encounter:
        foes = enlisted(f"Incontro {number}", stage.foes, Side.FOES)
        theirs = stage.foe_tactics or self.foe_tactics
        return Encounter(
            self.party, foes, self.tactics, theirs, stage.surprised, self.morale, self.settings
        )

    def _rests(self, stages: Sequence[Stage]) -> Iterable[int]:
        between = len(stages) - 1
        days = list(self.rest) if isinstance(self.rest, Iterable) else [self.rest] * between
        if len(days) not in (between, len(stages)):
            raise RulesError(
                f"Riposo: tra {len(stages)} incontri le soste sono {between}, non {len(days)}."
            )
        for stage, usual in zip(stages, [0, *days][-len(stages) :], strict=True):
            given = usual if stage.rest is None else stage.rest
            yield whole("Giorni di riposo", given, 0, MAX_REST_DAYS)


@dataclass(frozen=True)
class Delve(Result):
    """An estimate of how an adventure goes. Each tuple has an entry for each encounter.

    Attributes:
        delves: Those asked for, unless it was stopped, or half the first hundred could not end.
        seed: Gives this very result again, on the same computer.
        names: Of the encounters.
        reached: The share of delves that fight it.
        cleared: The share that win it, and all before it.
        turned_back: The share that have gone home instead of fighting it, or one before it.
        any_death: The share in which one of the party has died, by its end.
        hp_left: The party's mean PF after it, in the delves that clear it; 0 if none does.
        hp_share: The same, as a share of its maximum.
        fights: Its own `Simulation`, over the delves that reach it; None if none does.
        fates: One for each of the party, over the whole delve. Here `falls` is the mean number of
            falls, and `hp_left` is that of the delves that clear every encounter.
        tactics: How both sides were taken to fight, in Italian.
    """

    delves: int
    seed: int
    names: tuple[str, ...]
    reached: tuple[float, ...]
    cleared: tuple[float, ...]
    turned_back: tuple[float, ...]
    any_death: tuple[float, ...]
    hp_left: tuple[float, ...]
    hp_share: tuple[float, ...] = field(repr=False)
    fights: tuple[Simulation | None, ...] = field(repr=False)
    fates: tuple[Fate, ...] = field(repr=False)
    tactics: str = field(repr=False)

    @property
    def win(self) -> float:
        """The share of delves that clear every encounter."""
        return self.cleared[-1]

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% confidence interval of `win`."""
        return confidence(self.win, self.delves)

    @property
    def breaking(self) -> int | None:
        """The index of the encounter that stops the most delves; None if none stops 5 in 100.

        A party that turns back is stopped by the encounter that it has just won.
        """
        lost = [a - b for a, b in zip(self.reached, self.cleared, strict=True)]
        left = [b - a for a, b in pairwise(self.turned_back)]
        stopped = [a + b for a, b in zip(lost, [*left, 0.0], strict=True)]
        return stopped.index(max(stopped)) if max(stopped) >= BREAKS else None

    def _summary(self) -> Row:
        breaking = "" if self.breaking is None else self.names[self.breaking]
        return {"spedizioni": self.delves, "fino in fondo": self.win, "incontro decisivo": breaking}

    def to_frame(self) -> "pd.DataFrame":
        """A row for each encounter."""
        columns = {
            "incontro": self.names,
            "raggiunto": self.reached,
            "superato": self.cleared,
            "ritirata": self.turned_back,
            "almeno un morto": self.any_death,
            "PF rimasti": self.hp_left,
        }
        rows = zip(*columns.values(), strict=True)
        return frame((dict(zip(columns, row, strict=True)) for row in rows), "incontro")


class Delver(Runs):
    """A delve that can be run in slices, and read at any time."""

    counted_as = "Spedizioni"

    def __init__(self, dungeon: Dungeon, seed: int | None = None, arrays: bool = True) -> None:
        super().__init__(dungeon.fights, dungeon.rests, dungeon.turn_back, seed, arrays)
        self._names = dungeon.names

    @property
    def delves(self) -> int:
        """Those made so far."""
        return self.done

    def result(self) -> Delve:
        """What came of the delves so far."""
        if not self.done:
            raise RulesError("Non è ancora stata simulata nessuna spedizione.")

        def shares(counts: Iterable[int]) -> tuple[float, ...]:
            return tuple(each / self.done for each in counts)

        tallies = self.tallies
        fights = tuple(simulation_of(self, each) if each.endings else None for each in tallies)
        left = tuple(sum(self._hp_left(each)) for each in tallies)
        return Delve(
            self.done,
            self.seed,
            self._names,
            reached=shares(each.endings.total() for each in tallies),
            cleared=shares(each.endings[Ending.WIN] for each in tallies),
            turned_back=shares(accumulate(each.turned_back for each in tallies)),
            any_death=shares(accumulate(each.first_deaths for each in tallies)),
            hp_left=left,
            hp_share=tuple(hp / sum(who.hp for who in self.party) for hp in left),
            fights=fights,
            fates=tuple(self._fates([each for each in fights if each])),
            tactics=self.tactics,
        )

    def _hp_left(self, tally: Tally) -> list[float]:
        wins, hp = max(1, tally.endings[Ending.WIN]), self.states.hp
        won = (after - unwon for after, unwon in zip(tally.after, tally.unwon, strict=True))
        return [sum(hp[state] * times for state, times in each.items()) / wins for each in won]

    def _fates(self, fights: list[Simulation]) -> Iterable[Fate]:
        for place, left in enumerate(self._hp_left(self.tallies[-1])):
            sums = {
                name: sum(getattr(f.fates[place], name) * (f.fights / self.done) for f in fights)
                for name in ("falls", "dies", "flees", "gear_lost")
            }
            yield Fate(self.party[place].name, **sums, hp_left=left)


def simulate_delve(
    party: Sequence[Combatant],
    encounters: Encounters,
    *,
    delves: int = 10_000,
    seed: int | None = None,
    rest: int | Sequence[int] = 0,
    turn_back: float = 0.0,
    tactics: SideTactics = CAREFUL,
    foe_tactics: SideTactics = CAREFUL,
    morale: bool = True,
    settings: Settings = DEFAULT,
    progress: Progress | None = None,
) -> Delve:
    """Estimate an adventure by taking the party through its encounters many times.

    Each is fought as in `simulate`, and the delve ends at the first that is not won. Wounds, deaths
    and broken gear carry over, and whoever has fled stays away. Magic items that flew off are
    picked up. The unconscious are carried along, and fight again once they have PF.

    Ammunition, items and spells that are used stay used, but a day's rest gives the spells back.
    After any rest, the party heals by the same tactic as in a fight.

    Args:
        party: It starts from its `current_hp`.
        encounters: For each, a list of foes or a `Stage`. Also a dict of lists by name, or one
            roster whose sheets name their `encounter`.
        delves: How many times to go through them.
        seed: The same seed gives the same result, but another without NumPy. None picks one.
        rest: The days of rest between one encounter and the next; or a list, with those of each
            pause. A list one longer begins with a rest before the first encounter.
        turn_back: The party goes home when, before an encounter other than the first, it has less
            than this share of its maximum PF. The fallen and the fled have none.
        tactics: As in `simulate`; so too `foe_tactics`, `morale`, `settings` and `progress`.

    Returns:
        For each encounter, the share of delves that `reached` it, `cleared` it and all before it,
            had `turned_back` or seen `any_death`; and the `hp_left` after it. Also `win`, the share
            that clear them all, and `breaking`, the index of the one that stops the most.

    Examples:
        >>> from nos_rules.nos import samples
        >>> party, orc = list(samples.ADVENTURERS.values()), samples.MONSTERS["Orco"]
        >>> first, second = simulate_delve(party, [[orc] * 2] * 2, delves=1000, seed=1).cleared
        >>> first > second
        True
    """
    dungeon = Dungeon(
        party,
        encounters,
        rest=rest,
        turn_back=turn_back,
        tactics=tactics,
        foe_tactics=foe_tactics,
        morale=morale,
        settings=settings,
    )
    delver = Delver(dungeon, seed)
    delver.run(delves, progress)
    return delver.result()
