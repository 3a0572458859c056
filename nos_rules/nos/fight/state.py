"""A fight as a value. What is still to do and to ask is part of it, so a reload loses nothing."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from nos_rules import core
from nos_rules.errors import RulesError, member, quoted, whole, yes_or_no
from nos_rules.nos.combatant import Side
from nos_rules.nos.deflection import Slot
from nos_rules.nos.equipment import Gear, Weapon
from nos_rules.nos.fight.fighter import MAX_TOTAL, Fighter
from nos_rules.nos.reaction import Reaction
from nos_rules.nos.settings import DEFAULT, Settings
from nos_rules.nos.timing import Clock

MAX_FIGHTERS = 500


class Phase(StrEnum):
    """The parts of an encounter."""

    ENCOUNTER = "incontro"
    ROUNDS = "scontro"
    OVER = "dopo lo scontro"


@dataclass(frozen=True, kw_only=True)
class Options:
    """How a fight is run. None of it is a rule.

    Attributes:
        distances: Without them, everyone is in reach.
        gap: The metres between the sides when they meet.
        deflection: Without it, nobody is asked to deflect.
        morale: Without it, nobody tests morale.
        automatic: The sides that play themselves.
        real_dice: The sides whose rolls the fight asks for.
        tracking: Nobody declares, and no side plays itself: the game master says what changes.
    """

    distances: bool = True
    gap: int = 10
    deflection: bool = True
    morale: bool = True
    automatic: tuple[Side, ...] = ()
    real_dice: tuple[Side, ...] = ()
    tracking: bool = False

    def __post_init__(self) -> None:
        flags = {"distances": "Distanze", "deflection": "Deflettere", "morale": "Morale"}
        for name, label in (flags | {"tracking": "Senza guida"}).items():
            object.__setattr__(self, name, yes_or_no(label, getattr(self, name)))
        object.__setattr__(self, "gap", whole("Distanza iniziale", self.gap, 0, 1000))
        for name in ("automatic", "real_dice"):
            sides = {member("Schieramento", Side, side) for side in getattr(self, name)}
            object.__setattr__(self, name, tuple(side for side in Side if side in sides))


class EventKind(StrEnum):
    """What an event is about. Its `value` is its roll's total, unless a comment says otherwise."""

    ARRIVAL = "arrivo"
    SURPRISE = "sorpresa"
    REACTION = "reazione"
    MINUTE = "minuto"
    ROUND = "round"
    INITIATIVE = "iniziativa"
    MOVE = "movimento"  # the metres
    ACTION = "azione"
    HIT = "colpito"
    MISS = "mancato"
    DEFLECTION = "deflessione"
    DAMAGE = "danni"
    EFFECT = "effetto"  # when one takes hold, its rounds; when it ends, 0
    WOUND = "ferita"  # the PF lost, as for a fall and a death by wounds
    FALL = "caduta"
    DYING = "agonia"
    DEATH = "morte"
    HEALING = "cura"  # the PF regained
    MORALE = "morale"
    EXIT = "uscita"
    END = "fine"
    REST = "riposo"
    CORRECTION = "correzione"


class Topic(StrEnum):
    """What a question is about, and so which command answers it."""

    PLAN = "dichiarazione"  # Declare, DeclareAll
    ROLL = core.ROLL  # Roll
    DEFLECT = "deflessione"  # Deflect
    MORALE = "morale"  # CallMorale
    GIVE_UP = "resa"  # GiveUp
    TURN = "turno"  # Proceed
    NOTICE = "avviso"  # Proceed
    ROUND = "round"  # NextRound, NextTurn


@dataclass(frozen=True)
class Attitude:
    """How the strangers take to one adventurer or, with no name, to the whole party."""

    reaction: Reaction
    towards: str = ""


@dataclass(frozen=True)
class Dropped:
    """An item on the ground."""

    slot: Slot
    position: int
    weapon: Weapon | None = None
    gear: Gear | None = None

    def __post_init__(self) -> None:
        if (self.weapon if self.slot == Slot.WEAPON else self.gear) is None:
            raise RulesError(f"Manca la descrizione di un oggetto a terra: {self.slot}.")

    @property
    def item(self) -> Weapon | Gear:
        """The weapon, the shield or the helm."""
        return next(item for item in (self.weapon, self.gear) if item)

    @property
    def name(self) -> str:
        """What it is called."""
        return self.item.name


class CreatureStep(core.Step):
    """A step of one creature's."""

    who: str


class TargetedStep(CreatureStep):
    """A step of one creature's against, or for, another."""

    target: str


def named(step: core.Step) -> tuple[str, ...]:
    """The creatures without whom a step makes no sense."""
    if isinstance(step, TargetedStep):
        return step.who, step.target
    return (step.who,) if isinstance(step, CreatureStep) else ()


@dataclass(frozen=True, kw_only=True)
class State(core.State):
    """A whole encounter at one moment.

    Attributes:
        fighters: Everyone, in the order in which they came.
        clock: The `minutes` and `rounds` that are over.
        attitudes: How the strangers take to the party.
        talked: The party has had its one check of Dialettica with these strangers.
        days_rested: Those that the party has rested since its last fight.
        holding: The sides that were still fighting when the rounds last ended.
        skip_pauses: The rest of this round does not stop at each turn.
        rolled_for: The sides whose attacks the fight rolls for the rest of this round.
    """

    settings: Settings = DEFAULT
    options: Options = field(default_factory=Options)
    fighters: tuple[Fighter, ...] = ()
    phase: Phase = Phase.ENCOUNTER
    clock: Clock = field(default_factory=Clock)
    attitudes: tuple[Attitude, ...] = ()
    talked: bool = False
    days_rested: int = 0
    dropped: tuple[Dropped, ...] = ()
    holding: tuple[Side, ...] = tuple(Side)
    skip_pauses: bool = False
    rolled_for: tuple[Side, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        check_room(len(self.fighters))
        if len(self.by_name) < len(self.fighters):
            raise RulesError("Due combattenti hanno lo stesso nome.")
        whole("Round", self.clock.rounds, 0, MAX_TOTAL)
        whole("Minuti", self.clock.minutes, 0, MAX_TOTAL)
        if self.phase == Phase.ROUNDS and not self.question:
            raise RulesError("Lo scontro è in corso, ma non tocca a nessuno.")
        plans = [each.plan for each in self.fighters if each.plan]
        if {plan.stance for plan in plans} - self.settings.stances.keys():
            raise RulesError("Un attacco dichiarato è di un tipo che queste regole non hanno.")
        cited = {name for step in self.agenda for name in named(step)}
        cited |= {plan.target for plan in plans if plan.target is not None}
        if (asked := self.question) and (asked.who or asked.topic not in _FOR_NOBODY):
            cited.add(asked.who)
        if strangers := cited - self.by_name.keys():
            raise absent(min(strangers))

    @cached_property
    def by_name(self) -> dict[str, Fighter]:
        """Each fighter, by its name."""
        return {each.sheet.name: each for each in self.fighters}

    def __getitem__(self, name: str) -> Fighter:
        if name not in self.by_name:
            raise absent(name)
        return self.by_name[name]

    @property
    def round(self) -> int:
        """The round being fought, or else the last one."""
        return self.clock.rounds + (self.phase == Phase.ROUNDS)


_FOR_NOBODY = Topic.MORALE, Topic.NOTICE, Topic.ROUND


def helpers(fighters: Iterable[Fighter], clock: Clock) -> list[Fighter]:
    """Those who could bandage someone outside the rounds: the side that holds the field."""
    fighting = [each for each in fighters if each.fighting]
    party = [each for each in fighting if each.side == Side.PARTY]
    return [each for each in party or fighting if each.can_act(clock)]


def absent(name: object) -> RulesError:
    """The refusal of a name that nobody in the fight has."""
    return RulesError(f"In questo scontro non c'è nessuno che si chiami {quoted(name)}.")


def check_room(fighters: int) -> None:
    """Refuse a fight that is too crowded."""
    if fighters > MAX_FIGHTERS:
        raise RulesError(f"Il limite è di {MAX_FIGHTERS} combattenti, e così sarebbero {fighters}.")
