"""`nos.Fight`: what widgets, scripts and automatic players hold."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Self

from nos_rules import core, dice
from nos_rules.core.messages import events_frame
from nos_rules.errors import member
from nos_rules.frames import TableRows
from nos_rules.nos.attack import stance_named
from nos_rules.nos.combatant import Combatant, Side
from nos_rules.nos.deflection import Slot
from nos_rules.nos.equipment import Item
from nos_rules.nos.fight import (
    arrivals,
    attacks,
    choices,
    commands,
    rounds,
    schema,
    status,
    supplies,
    totals,
)
from nos_rules.nos.fight.fighter import Fighter
from nos_rules.nos.fight.plan import Plan
from nos_rules.nos.fight.state import (
    MAX_FIGHTERS,
    Dropped,
    EventKind,
    Options,
    Phase,
    State,
    helpers,
)
from nos_rules.nos.fight.transaction import Transaction
from nos_rules.nos.settings import DEFAULT, Settings
from nos_rules.nos.spells import Spell
from nos_rules.nos.tactics import CAREFUL, SideTactics

if TYPE_CHECKING:
    import pandas as pd

SCRIPTED = Options(distances=False, real_dice=tuple(Side))


class Fight(core.Fight[State]):
    """A NOS encounter, with its past. Nothing changes it: `do` gives the next one.

    `fight["Ada"]` is a creature as it stands, with its `sheet`, `health`, `standing`, `initiative`,
    `position`, `plan` and `effects`. `fight.state` also has the `clock` and the `attitudes`.

    Examples:
        >>> ada, rat = Combatant("Ada", 20, 20, skill=20), Combatant("Ratto", 1, 5)
        >>> fight = Fight.start([ada], [rat], seed=1)
        >>> while not fight.over:
        ...     fight = fight.do(fight.choices()[0])
        >>> print(fight.events[-1])
        Fine dello scontro: vince la compagnia
    """

    FORMAT = schema.FORMAT
    TRANSACTION = Transaction
    settings: Settings

    @classmethod
    def start(
        cls,
        party: Sequence[Combatant],
        foes: Sequence[Combatant],
        *,
        seed: int | None = None,
        settings: Settings = DEFAULT,
        options: Options = SCRIPTED,
        tactics: SideTactics = CAREFUL,
        foe_tactics: SideTactics = CAREFUL,
        surprised: Side | str | None = None,
        begin: bool = True,
        source: dice.Source | None = None,
    ) -> Self:
        """A fight in its first round or, without `begin`, when the sides meet.

        Each creature starts from its `current_hp`. By default all are in reach, and every choice
        and every roll is a question; `tactics` serve wherever the fight is left to decide.
        """
        opening: list[core.Command] = [commands.Configure(options)]
        for side, given, how in (Side.PARTY, party, tactics), (Side.FOES, foes, foe_tactics):
            if sheets := [each.on(side) for each in arrivals.sheets_of(given)]:
                opening.append(commands.Join(sheets, side, how))
        if surprised is not None:
            opening.append(commands.Ambush(member("Sorpresa", Side, surprised)))
        opening += [commands.Begin()] if begin else []
        return cls._begun(State(settings=Settings.of(settings)), opening, seed, source)

    @staticmethod
    def _next_step(tx: Transaction) -> core.Step | None:
        return rounds.BeginRound() if tx.phase == Phase.ROUNDS else None

    def choices(self, stance: str | None = None) -> list[core.Command]:
        """The commands that move the fight on, the most natural first; none once it is over.

        Attacks come in every stance, unless one is given. The game master's corrections, such as
        `Hurt` and `Join`, are always accepted and never listed.
        """
        stances = self.settings.stances if stance is None else [stance_named(stance, self.settings)]
        return choices.choices(self._trial(), stances)

    def plans(self, name: str, means: Spell | Item) -> list[Plan]:
        """The uses of a creature's spell or item: on each enemy, or each friend, itself first."""
        return list(supplies.plans(self._trial(), self[name], means))

    def deflections(self, name: str) -> list[Slot]:
        """What a creature would be offered to give up, if it were hit now."""
        return [*self[name].deflectors] if attacks.may_deflect(self._trial(), self[name]) else []

    def _trial(self) -> Transaction:
        return Transaction(self.state, dice.Typed(""))

    @property
    def roll_bonus(self) -> int | None:
        """What its roller adds to the dice that are due; None if that is no fixed number."""
        return totals.roll_bonus(self.state)

    def label(self, choice: core.Command) -> str:
        """A few Italian words for one of `choices()`."""
        return choices.label(self.state, choice)

    @property
    def over(self) -> bool:
        """Whether the rounds have ended, and no roll is due."""
        return self.phase == Phase.OVER and not self.question

    @property
    def winner(self) -> Side | None:
        """The side that held the field when the rounds ended, whoever has come round since.

        If the game master stopped them, it is the side that alone is still fighting.
        """
        held = set(self.state.holding)
        sides = held if len(held) < 2 else {each.side for each in self.fighters if each.fighting}
        return sides.pop() if self.phase == Phase.OVER and len(sides) == 1 else None

    def __getitem__(self, name: str) -> Fighter:
        return self.state[name]

    @property
    def options(self) -> Options:
        """How it is run."""
        return self.state.options

    @property
    def phase(self) -> Phase:
        """One of "incontro", "scontro" and "dopo lo scontro"."""
        return self.state.phase

    @property
    def fighters(self) -> tuple[Fighter, ...]:
        """Everyone, in the order in which they came."""
        return self.state.fighters

    @property
    def dropped(self) -> tuple[Dropped, ...]:
        """The items that lie on the ground, each with its `name`, `item` and `position`."""
        return self.state.dropped

    @property
    def helpers(self) -> list[Fighter]:
        """Those who could bandage someone outside the rounds."""
        return helpers(self.fighters, self.state.clock)

    @property
    def acting(self) -> list[str]:
        """Those whose turn it is; nobody before the round's first."""
        return status.acting(self.state)

    def status(self, name: str) -> list[str]:
        """All that is out of the ordinary about a creature, in a few Italian words each."""
        return list(status.status(self.state, self[name]))

    def survivors(
        self, side: Side | str = Side.PARTY, standing: bool = False
    ) -> TableRows[Combatant]:
        """The sheets with which a side would go on, with their `current_hp` and the gear left.

        The unconscious have 0 PF. With `standing`, only those who are still fighting are given.
        """
        kept = (each for each in self._side(side) if (each.fighting if standing else not each.lost))
        return TableRows(_with_hp(each.sheet, max(0, each.health.hp)) for each in kept)

    def casualties(self, side: Side | str = Side.PARTY) -> dict[str, str]:
        """Those whom `survivors` leaves out, each with its fate, such as "morto" or "in fuga"."""
        lost = (each for each in self._side(side) if each.lost)
        return {f.name: str(f.health.condition if f.dead else f.standing) for f in lost}

    def _side(self, side: Side | str) -> list[Fighter]:
        wanted = member("Schieramento", Side, side)
        return [each for each in self.fighters if each.side == wanted]

    def to_frame(self) -> "pd.DataFrame":
        """The events as a pandas table, one to a row."""
        return events_frame(each for each in self.events if each.kind != EventKind.ROUND)


@lru_cache(maxsize=2 * MAX_FIGHTERS)  # the table asks for everyone's at each step
def _with_hp(sheet: Combatant, hp: int) -> Combatant:
    return replace(sheet, current_hp=hp)
