"""A whole fight that plays itself, and one read from a file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from nos_rules import dice
from nos_rules.core import Event
from nos_rules.core.messages import events_frame
from nos_rules.errors import whole
from nos_rules.explain import Explanation
from nos_rules.files import File
from nos_rules.frames import Row, Tabular
from nos_rules.nos.combatant import Combatant, Side
from nos_rules.nos.fight.commands import Begin, Proceed
from nos_rules.nos.fight.public import Fight
from nos_rules.nos.fight.state import EventKind, Options, Phase, State
from nos_rules.nos.settings import DEFAULT, Settings
from nos_rules.nos.spells import MAX_ROUNDS

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Played(Tabular):
    """All that happened in a fight: its `events`, and in `log` their explanations, oldest first."""

    fight: Fight = field(repr=False)
    events: tuple[Event, ...]

    @property
    def log(self) -> tuple[Explanation, ...]:
        """Each explained result."""
        return tuple(each.explanation for each in self.events)

    @property
    def winner(self) -> Side | None:
        """The side that holds the field; None if neither does, or the fight is not over."""
        return self.fight.winner

    def _summary(self) -> Row:
        return {"vince": self.winner or "nessuno"}

    def to_frame(self) -> "pd.DataFrame":
        """The log, one result to a row."""
        return events_frame(each for each in self.events if each.kind != EventKind.ROUND)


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
    met = Fight.start(party, foes, settings=settings, options=options, begin=False)

    def player(state: State) -> Begin | Proceed | None:
        if state.phase == Phase.ENCOUNTER:
            return Begin()
        return Proceed() if state.question and state.clock.rounds < max_rounds else None

    return Played(*met.play(player, dice.Seeded(seed)))


def read_fight(file: File) -> Played:
    """A fight downloaded from the game master's table, up to the step that it had reached."""
    fight = Fight.open(file)
    return Played(fight, fight.events)
