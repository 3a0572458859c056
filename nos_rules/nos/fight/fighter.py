"""One creature in a fight: its sheet, and all that the fight has done to it."""

from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum

from nos_rules.errors import RulesError, member, whole
from nos_rules.explain import Explanation, Term, nonzero
from nos_rules.nos.actions import Choice, armor_class_now, can_fire
from nos_rules.nos.attack import Stance
from nos_rules.nos.combatant import Combatant, Side
from nos_rules.nos.equipment import Weapon
from nos_rules.nos.fight.plan import MAX_METRES, Effect, Plan
from nos_rules.nos.health import Condition, Health
from nos_rules.nos.morale import Trigger
from nos_rules.nos.settings import Settings

MAX_EFFECTS = 20
MAX_TOTAL = 10_000_000


class Standing(StrEnum):
    """Whether a creature still takes part, wounds aside."""

    FIGHTING = "combatte"
    FLED = "in fuga"
    SURRENDERED = "si arrende"
    BRIBING = "offre un compenso"
    PRISONER = "in prigionia"


class Turn(StrEnum):
    """Where a creature is in the round."""

    WAITING = "in attesa"
    NOW = "agisce"
    DONE = "ha agito"


@dataclass(frozen=True)
class Pending:
    """N06: what befell a creature in this instant, and counts only when the instant is over."""

    damage: int = 0
    origin: int | None = None  # where it stood before it moved
    weapon: Weapon | None = None  # given up to deflect, yet still good for its own blow

    def __post_init__(self) -> None:
        whole("Danni in sospeso", self.damage, 0, MAX_TOTAL)


@dataclass(frozen=True)
class Reload:
    """A weapon that has fired, and the actions spent on it since."""

    weapon: str
    spent: int = 0


@dataclass(frozen=True)
class Fighter:
    """A combatant in a fight.

    Attributes:
        sheet: As it is now, without what it has dropped or broken.
        spent: The rounds that it has put into its plan, for a spell or a bandage.
        drew: It drew its weapon in this round.
        agony: The rounds of its present minute of dying; -1 in the round in which it fell.
        tested: The reasons for which it has already tested morale.
        deflects: The game master's word on whether it may deflect. None follows the advice.
    """

    sheet: Combatant
    health: Health
    _: KW_ONLY
    standing: Standing = Standing.FIGHTING
    position: int = 0
    initiative: int | None = None
    surprised: bool = False
    prone: bool = False
    turn: Turn = Turn.WAITING
    plan: Plan | None = None
    spent: int = 0
    drew: bool = False
    pending: Pending | None = None
    reloads: tuple[Reload, ...] = ()
    effects: tuple[Effect, ...] = ()
    agony: int = 0
    tested: tuple[Trigger, ...] = ()
    deflects: bool | None = None

    def __post_init__(self) -> None:
        if self.sheet.side is None or self.sheet.role is None:
            raise RulesError(f"{self.name} non ha uno schieramento o un ruolo.")
        whole(f"PF di {self.name}", self.health.hp, -MAX_TOTAL, self.sheet.hp)
        if self.health.condition != Condition.DEAD and self.conscious != (self.health.hp > 0):
            raise RulesError(f"{self.name}: è cosciente chi ha almeno 1 PF, e nessun altro.")
        object.__setattr__(self, "standing", member("Stato", Standing, self.standing))
        whole("Posizione", self.position, -MAX_METRES, MAX_METRES)
        whole("Iniziativa", self.initiative or 0, -100, 100)
        if len(self.effects) > MAX_EFFECTS:
            raise RulesError(f"{self.name}: il limite è di {MAX_EFFECTS} effetti.")

    @property
    def name(self) -> str:
        """Its name, which no other creature in the fight has."""
        return self.sheet.name

    @property
    def side(self) -> Side:
        """The side that it is on."""
        return self.sheet.side or Side.FOES

    @property
    def conscious(self) -> bool:
        """Whether it is alive and awake."""
        return self.health.condition == Condition.CONSCIOUS

    @property
    def fighting(self) -> bool:
        """Whether it is awake, and has neither left nor given up."""
        return self.standing == Standing.FIGHTING and self.conscious

    @property
    def present(self) -> bool:
        """Whether it is alive and still there to be struck or helped."""
        return self.standing != Standing.FLED and self.health.condition != Condition.DEAD

    def reloading(self, weapon: Weapon) -> int | None:
        """The actions spent so far on a weapon that cannot fire yet; None if it can."""
        spent = next((each.spent for each in self.reloads if each.weapon == weapon.name), None)
        return None if spent is None or can_fire(weapon, spent) else spent

    def armor_class(self, settings: Settings) -> Explanation:
        """Its CA at this moment, with its declaration and its effects."""
        plan = self.plan
        choice, stance = (
            (plan.choice, plan.stance) if plan else (Choice.MOVE_AND_ACT, Stance.SIMPLE)
        )
        reached = self.turn != Turn.WAITING
        now = armor_class_now(self.sheet, choice, stance, turn_reached=reached, settings=settings)
        lasting = nonzero(*(Term(each.name, each.armor_class, "N09") for each in self.effects))
        return replace(now, terms=now.terms + lasting) if lasting else now
