"""A fight as a value. What is still to do and to ask is part of it, so a reload loses nothing."""

from dataclasses import dataclass, field
from enum import StrEnum

from nos_rules import dice
from nos_rules.errors import RulesError, member, quoted, whole, yes_or_no
from nos_rules.nos.combatant import Side
from nos_rules.nos.deflection import Slot
from nos_rules.nos.equipment import Gear, Weapon
from nos_rules.nos.fight.fighter import MAX_TOTAL, Fighter
from nos_rules.nos.reaction import Reaction
from nos_rules.nos.settings import DEFAULT, Settings
from nos_rules.nos.timing import Clock

MAX_FIGHTERS = 500
MAX_TASKS = 10 * MAX_FIGHTERS  # more than a fight can queue; a damaged file might hold any number


class Phase(StrEnum):
    """The parts of an encounter."""

    MEETING = "incontro"
    ROUNDS = "scontro"
    OVER = "dopo lo scontro"


@dataclass(frozen=True, kw_only=True)
class Options:
    """How the game master runs the table. None of it is a rule.

    Attributes:
        distances: Without them, everyone is in reach.
        gap: The metres between the sides when they meet.
        deflection: Without it, nobody is asked to deflect.
        automatic: The sides that play themselves.
        real_dice: The sides whose rolls are typed in.
    """

    distances: bool = True
    gap: int = 10
    deflection: bool = True
    automatic: tuple[Side, ...] = ()
    real_dice: tuple[Side, ...] = ()

    def __post_init__(self) -> None:
        yes_or_no("Distanze", self.distances)
        yes_or_no("Deflettere", self.deflection)
        whole("Distanza iniziale", self.gap, 0, 1000)
        for name in ("automatic", "real_dice"):
            sides = {member("Schieramento", Side, side) for side in getattr(self, name)}
            object.__setattr__(self, name, tuple(side for side in Side if side in sides))


class Job(StrEnum):
    """The small pieces of work of which an encounter is made."""

    STEALTH = "furtività"
    PERCEPTION = "percezione"
    REACTION = "reazione"
    DIALECTIC = "dialettica"
    MINUTE = "minuto"
    ROUND = "inizio del round"
    INITIATIVE = "iniziativa"
    DECLARATIONS = "dichiarazioni"
    INSTANT = "istante"
    PLAN = "dichiarazione"
    TURN = "turno"
    ACT = "azione"
    MOVE = "movimento"
    ATTACK = "attacco"
    HIT = "colpo a segno"
    DEFLECT = "deflessione"
    DAMAGE = "danni"
    HARM = "danni di un effetto"
    CURE = "cura"
    SETTLE = "fine dell'istante"
    SPELL_LOST = "incantesimo perso"
    REVIEW = "bilancio"
    MORALE_DUE = "morale dovuto"
    MORALE = "morale"
    GIVE_UP = "resa"
    DYING = "agonia"
    BANDAGED = "fasciatura"
    ROUND_END = "fine del round"
    REST = "riposo"


@dataclass(frozen=True)
class Task:
    """A job to do, with the little that it must remember. `faces` are its dice so far."""

    job: Job
    who: str = ""
    other: str = ""
    word: str = ""
    number: int = 0
    faces: tuple[int, ...] = ()


class Topic(StrEnum):
    """What a question is about, and so which command answers it."""

    PLAN = "dichiarazione"  # Declare, DeclareAll
    ROLL = "tiro"  # Roll
    DEFLECT = "deflessione"  # Deflect
    MORALE = "morale"  # CallMorale
    GIVE_UP = "resa"  # GiveUp
    TURN = "turno"  # Proceed
    NOTICE = "avviso"  # Proceed


@dataclass(frozen=True)
class Question:
    """What the table is waiting for."""

    topic: Topic
    text: str
    who: str = ""
    dice: str = ""

    def __post_init__(self) -> None:
        if self.topic == Topic.ROLL:
            dice.parse(self.dice)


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
    def name(self) -> str:
        """What it is called."""
        return next(item.name for item in (self.weapon, self.gear) if item)


@dataclass(frozen=True, kw_only=True)
class Fight:
    """A whole encounter at one moment. `Fight()` is an empty table; `step` gives the next.

    Attributes:
        agenda: What is still to do, the next task last.
        hurried: The rest of this round does not stop at each turn.
    """

    settings: Settings = DEFAULT
    options: Options = field(default_factory=Options)
    fighters: tuple[Fighter, ...] = ()
    phase: Phase = Phase.MEETING
    clock: Clock = field(default_factory=Clock)
    attitudes: tuple[Attitude, ...] = ()
    ground: tuple[Dropped, ...] = ()
    agenda: tuple[Task, ...] = ()
    question: Question | None = None
    hurried: bool = False

    def __post_init__(self) -> None:
        check_room(len(self.fighters))
        whole("Cose che restano da fare", len(self.agenda), 0, MAX_TASKS)
        names = {each.sheet.name for each in self.fighters}
        if len(names) < len(self.fighters):
            raise RulesError("Due combattenti hanno lo stesso nome.")
        whole("Round", self.clock.rounds, 0, MAX_TOTAL)
        whole("Minuti", self.clock.minutes, 0, MAX_TOTAL)
        if bool(self.question) != bool(self.agenda):
            raise RulesError("La domanda in sospeso non corrisponde a ciò che resta da fare.")
        if self.phase == Phase.ROUNDS and not self.question:
            raise RulesError("Lo scontro è in corso, ma non tocca a nessuno.")
        cited = {name for task in self.agenda for name in (task.who, task.other)}
        cited |= {each.plan.target or "" for each in self.fighters if each.plan}
        cited.add(self.question.who if self.question else "")
        if strangers := cited - names - {""}:
            raise absent(min(strangers))
        personal = (Topic.PLAN, Topic.DEFLECT, Topic.GIVE_UP, Topic.TURN)
        if self.question and self.question.topic in personal and not self.question.who:
            raise RulesError("La domanda in sospeso non dice a chi è rivolta.")

    def __getitem__(self, name: str) -> Fighter:
        for each in self.fighters:
            if each.name == name:
                return each
        raise absent(name)

    @property
    def round(self) -> int:
        """The round being fought, or else the last one."""
        return self.clock.rounds + (self.phase == Phase.ROUNDS)

    @property
    def winner(self) -> Side | None:
        """The side that alone is still fighting, once it is over."""
        sides = {each.side for each in self.fighters if each.fighting}
        return sides.pop() if self.phase == Phase.OVER and len(sides) == 1 else None


def absent(name: object) -> RulesError:
    """The refusal of a name that nobody in the fight has."""
    return RulesError(f"Al tavolo non c'è nessuno che si chiami {quoted(name)}.")


def check_room(fighters: int) -> None:
    """Refuse a table that is too crowded."""
    if fighters > MAX_FIGHTERS:
        raise RulesError(f"Il limite è di {MAX_FIGHTERS} combattenti, qui sarebbero {fighters}.")
