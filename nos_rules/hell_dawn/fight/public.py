"""The public Hell Dawn fight."""

from collections.abc import Sequence
from typing import Self

from nos_rules import core
from nos_rules.errors import RulesError, member
from nos_rules.hell_dawn.blow import Blow
from nos_rules.hell_dawn.characters import Character
from nos_rules.hell_dawn.fight import commands, turns
from nos_rules.hell_dawn.fight.attacking import due_blow
from nos_rules.hell_dawn.fight.choices import choices, decide
from nos_rules.hell_dawn.fight.schema import FORMAT
from nos_rules.hell_dawn.fight.state import Fighter, State
from nos_rules.hell_dawn.fight.transaction import BetweenActions, Transaction
from nos_rules.hell_dawn.settings import DEFAULT, Settings
from nos_rules.hell_dawn.visibility import Visibility

PARTY, FOES = "compagnia", "avversari"
MAX_PLAYED_ROUNDS = 300


class Fight(core.Fight[State]):
    """A Hell Dawn fight, with its past. Nothing changes it: `do` gives the next one.

    Its `round` is what the game calls the turn, in which everybody acts once.

    >>> john, malcom = Character("John", dexterity=4), Character("Malcom", dexterity=2)
    >>> fight = Fight.start([john], [malcom]).do(commands.Roll(2), commands.Roll(1))
    >>> print(fight.question)
    Che cosa fa John?
    >>> fight = fight.do(fight.choices()[0])
    >>> fight.blow.panel.attacker["AC"]
    4
    >>> fight.do(commands.Report(hit=True, damage=10)).winner
    'compagnia'
    """

    FORMAT = FORMAT
    TRANSACTION = Transaction
    settings: Settings

    @classmethod
    def start(
        cls,
        party: Sequence[Character],
        foes: Sequence[Character],
        *,
        seed: int | None = None,
        settings: Settings = DEFAULT,
        visibility: Visibility | str = Visibility.CLEAR,
        begin: bool = True,
    ) -> Self:
        """A fight between two sides, waiting for initiative. Each character needs their own name.

        Args:
            party: One side, "compagnia".
            foes: The other, "avversari". There is room for 30 in all.
            seed: It fixes the rolls that the fight makes itself.
            settings: The house rules, with any replaced rules.
            visibility: The light (H05).
            begin: If false, nothing is asked yet, and the sides may be empty.
        """
        light = member("Visibilità", Visibility, visibility)
        if begin and not (party and foes):
            raise RulesError("Per uno scontro serve almeno un personaggio per parte.")
        opening: list[core.Command] = [commands.Join(party, PARTY), commands.Join(foes, FOES)]
        opening += [commands.RollInitiative()] * begin
        return cls._begun(State(settings=Settings.of(settings), visibility=light), opening, seed)

    @staticmethod
    def _next_step(tx: Transaction) -> core.Step | None:
        return turns.AwaitAction() if tx.state.round else None

    def choices(self) -> list[core.Command]:
        """The commands that move the fight on; the first is the automatic player's."""
        return [] if self.over else choices(self.state)

    @property
    def over(self) -> bool:
        """Whether at most one side stands, and no action is half done."""
        idle = all(isinstance(step, BetweenActions) for step in self.state.agenda)
        return bool(self.round and idle and self.state.decided)

    @property
    def winner(self) -> str | None:
        """The side left standing at the end, or the name of a character who had none."""
        standing = (each.side or each.name for each in self.fighters if each.stands)
        return next(standing, None) if self.over else None

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        """In order of action, each with `.character`, `.constitution`, `.debilitating` and more."""
        return self.state.fighters

    def __getitem__(self, name: str) -> Fighter:
        return self.state[name]

    @property
    def actor(self) -> Fighter | None:
        """Whose turn it is."""
        return self.state.actor

    @property
    def blow(self) -> Blow | None:
        """The blow that waits for the panel's outcome, or for the stand-in's dice."""
        return due_blow(self.state)


def play_fight(
    party: Sequence[Character],
    foes: Sequence[Character],
    *,
    seed: int | None = None,
    settings: Settings = DEFAULT,
) -> Fight:
    """A whole fight by the automatic player, on our stand-in. One past 300 turns is refused.

    >>> play_fight([Character("John")], [Character("Malcom")], seed=1).over
    True
    """
    fight = Fight.start(party, foes, seed=seed, settings=settings)
    while not fight.over:
        if fight.round > MAX_PLAYED_ROUNDS or fight.step_number > 50 * MAX_PLAYED_ROUNDS:
            raise RulesError(
                f"Dopo {fight.round - 1} turni nessuno ha vinto: lo scontro non finisce."
            )
        fight = fight.do(decide(fight.state))
    return fight
