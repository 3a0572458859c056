"""What a change does to a fight: two editions side by side, or a range of one value."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Self

from nos_rules.comparison import Comparison, Measures, Sweep
from nos_rules.errors import RulesError, as_python, one_of, whole
from nos_rules.nos.combatant import NUMBERS, Combatant, Side
from nos_rules.nos.lab.duel import DuelOdds, duel_odds
from nos_rules.nos.lab.encounter import MAX_SIDE, Encounter, enlisted
from nos_rules.nos.lab.simulation import Simulation, Simulator
from nos_rules.nos.settings import DEFAULT, Settings

MAX_VALUES = 200
Fighters = Combatant | Sequence[Combatant]
SCORES = {name: spec.label for name, spec in NUMBERS.items()}


class Case(NamedTuple):
    """A fight to measure. Two lone combatants make a duel."""

    party: Fighters
    foes: Fighters
    settings: Settings

    @property
    def exact(self) -> bool:
        """Whether it is a duel."""
        return isinstance(self.party, Combatant) and isinstance(self.foes, Combatant)


def measures(result: DuelOdds | Simulation) -> Measures:
    """What a comparison looks at."""
    return Measures(result.win, result.mean_rounds, result.hp_lost)


class Measuring:
    """Cases to measure. Iterating does it in slices, and gives the share done.

    `options` are arguments of `duel_odds` if all the cases are duels, or else of `simulate`.
    """

    def __init__(
        self, cases: Sequence[Case], fights: int, seed: int | None, **options: Any
    ) -> None:
        self._cases, self._fights, self._seed, self._options = cases, fights, seed, options
        self.done: list[Measures] = []
        self.runs: int | None = None  # the fewest fights behind any; None if they are exact

    def __iter__(self) -> Iterator[float]:
        exact, seed = all(each.exact for each in self._cases), self._seed
        for done, (party, foes, settings) in enumerate(self._cases):
            if exact and isinstance(party, Combatant) and isinstance(foes, Combatant):
                self.done.append(
                    measures(duel_odds(party, foes, settings=settings, **self._options))
                )
            else:
                sides = _side(party, Side.PARTY), _side(foes, Side.FOES)
                simulator = Simulator(Encounter(*sides, settings=settings, **self._options), seed)
                for share in simulator.in_slices(self._fights):
                    yield (done + share) / len(self._cases)
                seed, self.runs = simulator.seed, min(simulator.done, self.runs or simulator.done)
                self.done.append(measures(simulator.result()))
            yield (done + 1) / len(self._cases)

    def finished(self) -> Self:
        """Itself, once every case is measured."""
        for _ in self:
            pass
        return self


def _side(fighters: Fighters, side: Side) -> Sequence[Combatant]:
    listed = [fighters] if isinstance(fighters, Combatant) else fighters
    return enlisted(side.capitalize(), listed, side)


def compare(
    party: Fighters,
    foes: Fighters,
    settings: Settings,
    *,
    book: Settings = DEFAULT,
    fights: int = 10_000,
    seed: int | None = None,
    **options: Any,
) -> Comparison:
    """The same fighters under the book's rules and under mine.

    One combatant against one is an exact duel. With a list on either side, it is simulated.

    Args:
        party: A combatant, or a list of them.
        foes: The same.
        settings: My rules.
        book: The rules to hold them against.
        fights: How many to simulate under each; `seed` serves both.
        **options: Other arguments of `duel_odds`, or of `simulate`.

    Returns:
        `book` and `mine`, each with its `win`, `rounds` and `hp_lost`; the same three as
            differences, mine less the book's; and the `margin` under which that of `win` may be
            chance.

    Examples:
        >>> from nos_rules.nos import samples
        >>> ada, orc = samples.ADVENTURERS["Ada"], samples.MONSTERS["Orco"]
        >>> compare(ada, orc, Settings(natural_damage="raddoppiati")).rounds < 0
        True
    """
    if not isinstance(party, Combatant) or not isinstance(foes, Combatant):
        party, foes = _side(party, Side.PARTY), _side(foes, Side.FOES)
    cases = [Case(party, foes, Settings.of(each)) for each in (book, settings)]
    measured = Measuring(cases, fights, seed, **options).finished()
    return Comparison(measured.done[0], measured.done[1], measured.runs)


def sweep(
    party: Fighters,
    foes: Fighters,
    over: str,
    values: Iterable[Any],
    *,
    settings: Settings = DEFAULT,
    fights: int = 10_000,
    seed: int | None = None,
    **options: Any,
) -> Sweep:
    """One fight for each value of a setting or a score. The other arguments are those of `compare`.

    Args:
        over: A setting, such as "brutal_armor_class"; a number of the party's sheets, such as
            "strength"; one of the foes', such as "foe_hp"; or "foes", for so many of the first foe
            in place of it and its copies.
        values: Those to try, such as a `range`.

    Returns:
        The `points`: for each value, its `win`, `rounds` and `hp_lost`. `to_frame()` is their
            table, and `to_frame()["vittoria"].plot()` a chart.

    Examples:
        >>> from nos_rules.nos import samples
        >>> orc = samples.MONSTERS["Orco"]
        >>> [round(each.win, 2) for each in sweep(orc, orc, "hp", [10, 20, 30]).points.values()]
        [0.18, 0.5, 0.77]
    """
    label, change = sweeps(settings)[one_of("Che cosa far variare", over, sweeps(settings))]
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise RulesError("Valori da provare: serve un elenco, per esempio range(5).")
    tried = [as_python(value) for value, _ in zip(values, range(MAX_VALUES + 1), strict=False)]
    if not 1 <= len(tried) <= MAX_VALUES:
        raise RulesError(f"Valori da provare: ne servono da 1 a {MAX_VALUES}.")
    cases = [change(Case(party, foes, settings), value) for value in tried]
    measured = Measuring(cases, fights, seed, **options).finished()
    return Sweep(label, dict(zip(tried, measured.done, strict=True)), measured.runs)


def sweeps(settings: Settings) -> dict[str, tuple[str, Callable[[Case, Any], Case]]]:
    """All that `sweep` can vary, by name: its label, and what a value makes of a case."""

    def of_setting(name: str) -> Callable[[Case, Any], Case]:
        return lambda case, value: case._replace(settings=replace(case.settings, **{name: value}))

    def of_party(name: str) -> Callable[[Case, Any], Case]:
        return lambda case, value: case._replace(party=_with(case.party, Side.PARTY, name, value))

    def of_foes(name: str) -> Callable[[Case, Any], Case]:
        return lambda case, value: case._replace(foes=_with(case.foes, Side.FOES, name, value))

    return {
        **{name: (each.label, of_setting(name)) for name, each in settings.declared().items()},
        **{name: (label, of_party(name)) for name, label in SCORES.items()},
        **{
            f"foe_{name}": (f"{label} (avversari)", of_foes(name)) for name, label in SCORES.items()
        },
        "foes": ("Numero di avversari", _so_many),
    }


def _with(fighters: Fighters, side: Side, name: str, value: Any) -> Fighters:
    changed = [replace(who, **{name: value}) for who in _side(fighters, side)]
    return changed[0] if isinstance(fighters, Combatant) else changed


def _so_many(case: Case, count: int) -> Case:
    foes = _side(case.foes, Side.FOES)
    others = [who for who in foes if replace(who, name=foes[0].name) != foes[0]]
    copies = [foes[0]] * whole("Numero di avversari", count, 1, MAX_SIDE)
    return case._replace(foes=copies + others)
