"""One creature in a fight: its sheet, and all that the fight has done to it."""

from dataclasses import KW_ONLY, dataclass, field, replace
from enum import StrEnum
from typing import Any

from nos_rules.errors import RulesError, member, whole
from nos_rules.explain import Explanation, Term, nonzero
from nos_rules.fields import copied
from nos_rules.nos import durations
from nos_rules.nos.actions import (
    Choice,
    armor_class_now,
    can_fire,
    charge_attack,
    has_declared,
    reach,
)
from nos_rules.nos.attack import Stance
from nos_rules.nos.combatant import Combatant, Role, Side
from nos_rules.nos.deflection import Slot, deflectors
from nos_rules.nos.durations import MAX_EFFECTS, ActiveEffect
from nos_rules.nos.equipment import Gear, Weapon
from nos_rules.nos.fight.plan import MAX_METRES, Plan
from nos_rules.nos.health import Condition, Health
from nos_rules.nos.morale import Trigger
from nos_rules.nos.settings import Settings
from nos_rules.nos.spells import Effect
from nos_rules.nos.tactics import CAREFUL, Tactics, spare_to_draw
from nos_rules.nos.timing import Clock

MAX_TOTAL = 10_000_000
PRONE = "a terra"  # the book's one condition that is no effect; an edition may give it numbers
# The fields that change at every turn. Neither a fighter's checks nor morale read them.
BOOKKEEPING = {"turn", "plan", "last_plan", "spent", "drew", "pending", "agony", "tested"}


class Standing(StrEnum):
    """Whether a creature still takes part, wounds aside."""

    FIGHTING = "combatte"
    FLED = "in fuga"
    SURRENDERED = "si arrende"
    BRIBING = "offre un compenso"
    PRISONER = "in prigionia"


class TurnState(StrEnum):
    """Where a creature is in the round."""

    WAITING = "in attesa"
    NOW = "agisce"
    DONE = "ha agito"


@dataclass(frozen=True)
class PendingEffect:
    """An effect that is about to take hold, for so many rounds."""

    effect: Effect
    rounds: int


@dataclass(frozen=True)
class Pending:
    """N06: what befell a creature in this instant, and counts only when the instant is over."""

    damage: int = 0
    origin: int | None = None  # where it stood before it moved
    weapon: Weapon | None = None  # given up to deflect, yet still good for its own blow
    routines: tuple[tuple[Weapon, ...], ...] = ()  # as they were with that weapon
    effects: tuple[PendingEffect, ...] = ()
    prone: bool = False  # it has been knocked down

    def __post_init__(self) -> None:
        whole("Danni in sospeso", self.damage, 0, MAX_TOTAL)


@dataclass(frozen=True)
class Reloading:
    """A weapon that has fired, and the actions spent on it since."""

    weapon: str
    spent: int = 0


@dataclass(frozen=True)
class Fighter:
    """A combatant in a fight.

    Attributes:
        sheet: As it is now, without what it has dropped or broken. Its PF left are in `health`.
        hidden: The players do not know that it is there. No rule reads this.
        last_plan: What was declared for it in the last round.
        spent: The rounds that it has put into its plan, for a spell or a bandage.
        drew: It drew its weapon in this round.
        agony: The rounds of its present minute of dying; -1 in the round in which it fell.
        tested: The reasons for which it has already tested morale.
        deflects: The game master's word on whether it may deflect. None follows the advice.
        tactics: What it does where the fight decides for it.
        name: No other creature in the fight has it.
        conscious: It is alive and awake.
        fighting: It is awake, and has neither left nor given up.
    """

    sheet: Combatant
    health: Health
    _: KW_ONLY
    standing: Standing = Standing.FIGHTING
    position: int = 0
    initiative: int | None = None
    surprised: bool = False
    prone: bool = False
    hidden: bool = False
    turn: TurnState = TurnState.WAITING
    plan: Plan | None = None
    last_plan: Plan | None = None
    spent: int = 0
    drew: bool = False
    pending: Pending | None = None
    reloads: tuple[Reloading, ...] = ()
    effects: tuple[ActiveEffect, ...] = ()
    agony: int = 0
    tested: tuple[Trigger, ...] = ()
    deflects: bool | None = None
    tactics: Tactics = CAREFUL
    # These follow from the fields, and are kept because every step reads them, of everyone.
    name: str = field(init=False, repr=False)
    side: Side = field(init=False, repr=False)
    conscious: bool = field(init=False, repr=False)
    fighting: bool = field(init=False, repr=False)

    def __post_init__(self) -> None:
        sheet, health, standing = self.sheet, self.health, member("Stato", Standing, self.standing)
        conscious = health.condition == Condition.CONSCIOUS
        vars(self).update(name=sheet.name, side=sheet.side, standing=standing, conscious=conscious)
        vars(self).update(fighting=conscious and standing == Standing.FIGHTING)
        if sheet.side is None or sheet.role is None:
            raise RulesError(f"{self.name} non ha uno schieramento o un ruolo.")
        whole(f"PF di {self.name}", health.hp, -MAX_TOTAL, sheet.hp)
        if conscious != (health.hp > 0) and not self.dead:
            raise RulesError(f"{self.name}: è cosciente chi ha almeno 1 PF, e nessun altro.")
        whole("Posizione", self.position, -MAX_METRES, MAX_METRES)
        whole("Iniziativa", self.initiative or 0, -100, 100)
        if len(self.effects) > MAX_EFFECTS:
            raise RulesError(f"{self.name}: il limite è di {MAX_EFFECTS} effetti.")

    def changed(self, values: dict[str, Any]) -> "Fighter":
        """As `replace`, which would take a fifth of a fight's time; itself if nothing changes."""
        if values.items() <= vars(self).items():
            return self
        new = copied(self, values)
        if not values.keys() <= BOOKKEEPING:
            new.__post_init__()
        return new

    @property
    def present(self) -> bool:
        """Whether it is alive and still there to be struck or helped."""
        return self.standing != Standing.FLED and not self.dead

    @property
    def dying(self) -> bool:
        """Whether it has only minutes left."""
        return self.health.condition == Condition.DYING

    @property
    def dead(self) -> bool:
        """Whether it is dead."""
        return self.health.condition == Condition.DEAD

    @property
    def lost(self) -> bool:
        """Whether its side goes on without it. A player character who ran off comes back."""
        left = self.standing != Standing.FIGHTING and self.sheet.role != Role.PLAYER
        return self.dead or left or self.standing == Standing.PRISONER

    @property
    def helpless(self) -> bool:
        """Whether an effect keeps it from acting and from deflecting."""
        return bool(self.effects) and durations.helpless(self.effects)

    def can_act(self, clock: Clock) -> bool:
        """Whether it has a turn in this round or minute."""
        if self.surprised or self.effects:
            return self.fighting and clock.can_act(self.surprised) and not self.helpless
        return self.fighting

    @property
    def deflectors(self) -> dict[Slot, Gear | Weapon]:
        """The items that it could give up now."""
        return deflectors(self.sheet, self.conscious and not self.helpless)

    @property
    def conditions(self) -> list[str]:
        """The names of its effects, and "a terra" if it is prone."""
        return [each.name for each in self.effects] + [PRONE] * self.prone

    def lasting(self, settings: Settings) -> tuple[ActiveEffect, ...]:
        """Its effects, with being prone among them where the edition gives that numbers."""
        if not self.prone:
            return self.effects
        added = settings.conditions
        prone = [ActiveEffect(PRONE, 1, c.defense, c.to_hit) for c in added if c.name == PRONE]
        return (*self.effects, *prone)

    def does(self, deed: str) -> bool:
        """Whether that is what it has declared."""
        return self.plan is not None and self.plan.deed == deed

    def casting(self, settings: Settings) -> bool:
        """Whether it has declared a spell, and not yet completed it."""
        if not (self.plan and self.plan.spell) or self.spent >= self.plan.rounds:
            return False
        return has_declared(self.spent > 0 or self.turn != TurnState.WAITING, settings)

    @property
    def striking(self) -> Combatant:
        """The sheet for its own blows: a weapon given up in this same instant still strikes."""
        if self.pending and self.pending.weapon and self.sheet.weapon is None:
            return replace(self.sheet, weapon=self.pending.weapon, routines=self.pending.routines)
        return self.sheet

    def weapons(self, plan: Plan | None = None) -> tuple[Weapon, ...]:
        """Those with which a plan would strike: the one that it draws, a routine, or a charge's."""
        sheet = self.striking
        if plan and plan.draw:
            for weapon in (*sheet.spares, sheet.wielded):
                if weapon.name == plan.draw:
                    return (weapon,)
        options = sheet.attack_options
        routine = options[plan.routine if plan and plan.routine < len(options) else 0]
        return (charge_attack(routine),) if plan and plan.choice == Choice.CHARGE else routine

    def shoots(self, plan: Plan) -> bool:
        """Whether a plan strikes from afar."""
        return all(weapon.ranged for weapon in self.weapons(plan))

    @property
    def spare(self) -> str | None:
        """The weapon that the automatic player draws as it attacks, if its hands are empty."""
        if self.sheet.weapon:
            return None
        weapon = spare_to_draw(self.striking, lambda each: self.reloading(each) is None)
        return weapon.name if weapon else None

    def shortest_weapon(self, plan: Plan, settings: Settings) -> Weapon:
        """The one that decides how near a plan must get."""
        return min(self.weapons(plan), key=lambda weapon: reach(weapon, settings))

    def unloaded(self, plan: Plan | None = None) -> list[Weapon]:
        """Those of a plan's weapons that cannot fire yet."""
        if not self.reloads:
            return []
        weapons = dict.fromkeys(self.weapons(plan))
        return [weapon for weapon in weapons if self.reloading(weapon) is not None]

    def reloading(self, weapon: Weapon) -> int | None:
        """The actions spent so far on a weapon that cannot fire yet; None if it can."""
        spent = next((each.spent for each in self.reloads if each.weapon == weapon.name), None)
        return None if spent is None or can_fire(weapon, spent) else spent

    @property
    def declared_guard(self) -> tuple[Choice, str, bool]:
        """What its declaration's part of its CA rests on: choice, stance, and its turn's coming."""
        plan, reached = self.plan, self.turn != TurnState.WAITING
        if plan is None:
            return Choice.MOVE_AND_ACT, Stance.SIMPLE, reached
        return plan.choice, plan.stance, reached

    def armor_class(self, settings: Settings) -> Explanation:
        """Its CA at this moment, with its declaration and its effects."""
        choice, stance, reached = self.declared_guard
        now = armor_class_now(self.sheet, choice, stance, turn_reached=reached, settings=settings)
        effects = self.lasting(settings)
        lasting = nonzero(*(Term(each.name, each.armor_class, "N20") for each in effects))
        return replace(now, terms=now.terms + lasting) if lasting else now
