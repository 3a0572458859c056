"""A whole fight that plays itself, and a fight's log as a table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from nos_rules import dice
from nos_rules.errors import whole
from nos_rules.explain import Explanation
from nos_rules.frames import Row, Tabular, frame
from nos_rules.nos.combatant import Combatant, Side
from nos_rules.nos.fight.commands import Begin, Command, Join, Proceed
from nos_rules.nos.fight.engine import step
from nos_rules.nos.fight.plan import MAX_ROUNDS
from nos_rules.nos.fight.rounds import round_begun
from nos_rules.nos.fight.state import Fight, Options, Phase
from nos_rules.nos.settings import DEFAULT, Settings

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Played(Tabular):
    """All that happened in a fight: `log` has each explained result, oldest first."""

    fight: Fight = field(repr=False)  # the engine's state, which is internal
    log: tuple[Explanation, ...]

    @property
    def winner(self) -> Side | None:
        """The side that holds the field; None if neither does, or the fight is not over."""
        return self.fight.winner

    def _summary(self) -> Row:
        return {"vince": self.winner or "nessuno"}

    def to_frame(self) -> "pd.DataFrame":
        """The log, one result to a row."""
        return log_frame(self.log)


def play_fight(
    party: Sequence[Combatant],
    foes: Sequence[Combatant],
    *,
    seed: int | None = None,
    settings: Settings = DEFAULT,
    distances: bool = False,
    deflection: bool = False,
    max_rounds: int = 200,
) -> Played:
    """Let one fight play itself: no surprise, and simple attacks on a random standing enemy.

    One that is not over after `max_rounds` has no winner. For odds, `simulate` is far quicker.

    >>> ada, rat = Combatant("Ada", 20, 20, skill=20), Combatant("Ratto", 1, 5)
    >>> print(play_fight([ada], [rat], seed=1).winner)
    compagnia
    """
    whole("Numero massimo di round", max_rounds, 1, MAX_ROUNDS)
    options = Options(distances=distances, deflection=deflection, automatic=tuple(Side))
    fight, source = Fight(settings=settings, options=options), dice.Seeded(seed)
    log: list[Explanation] = []
    sides = (party, Side.PARTY), (foes, Side.FOES)
    opening: list[Command] = [Join([who.on(side) for who in each], side) for each, side in sides]
    opening.append(Begin())
    while opening or (fight.phase == Phase.ROUNDS and fight.clock.rounds < max_rounds):
        fight, told = step(fight, opening.pop(0) if opening else Proceed(), source)
        log += told
    return Played(fight, tuple(log))


def log_frame(log: Iterable[Explanation]) -> "pd.DataFrame":
    """A fight's results as rows, each with its round; 0 is before the first."""
    rows, current = [], 0
    for each in log:
        if begun := round_begun(each):
            current = begun
            continue
        rows.append({"round": current, **each._row()})
    return frame(rows).astype({"totale": "Int64"} if rows else {})
