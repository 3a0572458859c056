"""N18 and N19: wounds, dying, bandages, healing and rest."""

from dataclasses import dataclass, replace
from enum import StrEnum

from nos_rules.data import Stored
from nos_rules.dice import Source
from nos_rules.errors import RulesError, member, warn, whole
from nos_rules.explain import Basis, Explained, Explanation, at_least, nonzero, number
from nos_rules.frames import Record, Row
from nos_rules.nos import rulings
from nos_rules.nos.checks import ability, die, modifier, roll_save
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.settings import DEFAULT, Settings

MAX_REST_DAYS = 1000
MAX_AMOUNT = 10_000


class Condition(StrEnum):
    """How alive a creature is."""

    CONSCIOUS = "cosciente"
    DYING = "moribondo"
    STABLE = "stabilizzato"
    DEAD = "morto"


@dataclass(frozen=True)
class Health(Record, Stored):
    """How a creature stands now. It starts as `Health(who.hp)`; the rules return new ones.

    Attributes:
        hp: The PF left.
        condition: "cosciente", "moribondo", "stabilizzato" or "morto". Nobody is conscious at 0 PF
            or less, so `Health(0)` is dying.
        minutes: Those that it has spent dying.
    """

    hp: int
    condition: Condition = Condition.CONSCIOUS
    minutes: int = 0

    def __post_init__(self) -> None:
        if type(self.hp) is not int:
            object.__setattr__(self, "hp", whole("PF", self.hp, -MAX_AMOUNT, MAX_AMOUNT))
        if self.hp > 0 and self.condition is Condition.CONSCIOUS:
            return
        condition = member("Condizione", Condition, self.condition)
        if self.hp <= 0 and condition is Condition.CONSCIOUS:
            condition = Condition.DYING
        elif self.hp > 0 and condition in (Condition.DYING, Condition.STABLE):
            warn(f"Con {self.hp} PF si è coscienti: «{condition}» vale solo da 0 PF in giù.")
        object.__setattr__(self, "condition", condition)

    def __str__(self) -> str:
        return f"{number(self.hp)} PF, {self.condition}"

    def _row(self) -> Row:
        return {"PF": self.hp, "condizione": self.condition, "minuti di agonia": self.minutes}


@dataclass(frozen=True)
class HealthChange(Explained):
    """A creature's health after something happened to it, and what happened."""

    health: Health
    explanations: tuple[Explanation, ...]

    def _summary(self) -> Row:
        return self.health._row()


def starting_health(who: Combatant) -> Health:
    """How a creature enters a fight. One whose sheet has 0 PF left is unconscious, but stable."""
    if who.current_hp == 0:
        return Health(0, Condition.STABLE)
    return Health(who.current_hp or who.hp)


def wound(health: Health, damage: int, settings: Settings = DEFAULT) -> Health:
    """N18: take damage. At 0 PF or less a creature is dying, and any more damage kills it.

    Add simultaneous blows up, and pass them as one.
    """
    if whole("Danni", damage, 0, MAX_AMOUNT * 100) == 0 or health.condition == Condition.DEAD:
        return health
    hp = health.hp - damage if settings.negative_hp else max(0, health.hp - damage)
    if health.condition != Condition.CONSCIOUS:
        return Health(hp, Condition.DEAD)
    return Health(hp, Condition.CONSCIOUS if hp > 0 else Condition.DYING)


def minutes_to_live(who: Combatant, settings: Settings = DEFAULT) -> int:
    """N18: how long a dying creature can last, however it rolls."""
    bonus = settings.rule(modifier)(who.constitution, settings)
    return max(settings.least_minutes, bonus * settings.minutes_per_point)


def clock_runs(being_bandaged: bool, settings: Settings = DEFAULT) -> bool:
    """N18: whether time counts against a dying creature."""
    return not (being_bandaged and settings.bandage_pauses)


def dying_minute(
    who: Combatant, health: Health, source: Source, settings: Settings = DEFAULT
) -> HealthChange:
    """N18: the end of a minute of dying. The last one kills; before it, a failed TS on COS does.

    Returns the new `health` and the `explanations`. Only the dying are affected.
    """
    if health.condition != Condition.DYING:
        return HealthChange(health, ())
    later = replace(health, minutes=health.minutes + 1)
    dead = replace(later, condition=Condition.DEAD)
    if later.minutes >= minutes_to_live(who, settings):
        over = Explanation(f"Agonia di {who.name}", "N18", verdict="il tempo è scaduto, muore")
        return HealthChange(dead, (over,))
    save = roll_save(who, "COS", source, settings)
    verdict = "resiste un altro minuto" if save.success else "muore"
    cited = (*save.explanation.rulings, rulings.FAILED_SAVE_KILLS)
    explanation = replace(save.explanation, rule="N18", verdict=verdict, rulings=cited)
    return HealthChange(later if save.success else dead, (explanation,))


def bandage(health: Health) -> Health:
    """N18: a companion's full minute of bandaging stabilises the dying at 0 PF, with no roll."""
    return Health(0, Condition.STABLE) if health.condition == Condition.DYING else health


def regenerate(who: Combatant, health: Health) -> Health:
    """At a round's end, a creature that regenerates regains PF, unless it has fallen. Ours."""
    return (
        heal(who, health, who.regeneration) if health.condition == Condition.CONSCIOUS else health
    )


def heal(who: Combatant, health: Health, amount: int) -> Health:
    """N18: regain PF, up to the maximum. Above 0 a creature acts again; the dead stay dead."""
    hp = min(who.hp, health.hp + whole("PF curati", amount, 0, MAX_AMOUNT))
    if health.condition == Condition.DEAD:
        return health
    return Health(hp) if hp > 0 else replace(health, hp=hp)


def rest(
    who: Combatant, health: Health, days: int, source: Source, settings: Settings = DEFAULT
) -> HealthChange:
    """N19: regain 1d3 + COS PF for each full five days, up to the maximum.

    Returns the new `health` and the `explanations`. The dying and the dead are refused.
    """
    if health.condition in (Condition.DYING, Condition.DEAD):
        raise RulesError(f"Il riposo non giova a chi è {health.condition}: {who.name}.")
    explanations = []
    for period in range(whole("Giorni di riposo", days, 0, MAX_REST_DAYS) // settings.rest_days):
        if health.hp >= who.hp:
            break
        title = f"Riposo di {who.name}, giorno {(period + 1) * settings.rest_days}"
        roll = rest_roll(who, source, title, settings)
        health = heal(who, health, roll.total)
        explanations.append(replace(roll, verdict=f"ora ha {number(health.hp)} PF su {who.hp}"))
    return HealthChange(health, tuple(explanations))


def rest_roll(who: Combatant, source: Source, title: str, settings: Settings) -> Explanation:
    """N19: the PF that one period of rest gives back."""
    rolled = die(source, settings.rest_dice, title, "N19", settings.basis("rest_dice"))
    terms = rolled, *nonzero(ability("COS", who.constitution, settings))
    floored = at_least(0, terms, "N19", Basis.READING)
    cited = (rulings.REST_NEVER_HARMS,) if floored != terms else ()
    return Explanation(title, "N19", floored, rulings=cited + settings.cited("rest_days"))
