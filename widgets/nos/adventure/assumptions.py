"""What a simulation takes for granted: everybody's tactics, and how many times to fight."""

from collections.abc import Sequence
from dataclasses import dataclass

from nos_rules import RulesError
from nos_rules.data import Stored
from nos_rules.errors import whole, yes_or_no
from nos_rules.nos import Combatant, Tactics

RUNS, FEWEST_RUNS, MOST_RUNS, MAX_SEED = 10_000, 100, 1_000_000, 999_999


@dataclass(frozen=True)
class Choices(Stored):
    """The tactics of a side or, with a `name`, of one of the party."""

    targeting: str = "a caso"
    stance: str = "semplice"
    deflecting: str = "se si rischia di cadere"
    name: str = ""

    def __post_init__(self) -> None:
        self.tactics()
        if not isinstance(self.name, str):
            raise RulesError("Tattica: serve il nome di chi la segue.")

    def tactics(self) -> Tactics:
        """As the simulator takes them."""
        return Tactics(self.targeting, self.stance, self.deflecting)


@dataclass(frozen=True)
class Assumptions(Stored):
    """Those of every simulation of an adventure.

    Attributes:
        own: Of those in the party who do not fight as the others do.
        turn_back: The percentage of its PF below which the party goes home.
    """

    party: Choices = Choices()  # frozen
    foes: Choices = Choices()
    own: tuple[Choices, ...] = ()
    morale: bool = True
    runs: int = RUNS
    seed: int = 1
    turn_back: int = 0

    def __post_init__(self) -> None:
        yes_or_no("Morale", self.morale)
        whole("Simulazioni", self.runs, FEWEST_RUNS, MOST_RUNS)
        whole("Seme dei dadi", self.seed, 0, MAX_SEED)
        whole("Soglia del rientro", self.turn_back, 0, 100)

    def of(self, name: str) -> Choices:
        """How one of the party fights."""
        return next((each for each in self.own if each.name == name), self.party)

    def party_tactics(self, party: Sequence[Combatant]) -> list[Tactics]:
        """One for each."""
        return [self.of(who.name).tactics() for who in party]
