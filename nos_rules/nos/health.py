"""N18 and N19: wounds, dying, bandages, healing and rest."""

from dataclasses import dataclass, replace
from enum import StrEnum

from nos_rules.data import Stored
from nos_rules.dice import Roll, Source
from nos_rules.errors import RulesError, member, warn, whole
from nos_rules.explain import (
    Basis,
    Explained,
    Explanation,
    Term,
    number,
    summed,
    total_of,
    worded_later,
)
from nos_rules.frames import Row, TableRow
from nos_rules.nos import rulings
from nos_rules.nos.checks import Check, ability, modifier, roll_save
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.settings import DEFAULT, Settings
from nos_rules.terms import rolled

MAX_REST_DAYS = 1000
MAX_AMOUNT = 10_000


class Condition(StrEnum):
    """How alive a creature is."""

    CONSCIOUS = "cosciente"
    DYING = "moribondo"
    STABLE = "stabilizzato"
    DEAD = "morto"


@dataclass(frozen=True)
class Health(TableRow, Stored):
    """How a creature stands now. It starts as `Health(who.hp)`; the rules return new ones.

    Attributes:
        hp: The PF left.
        condition: "cosciente", "moribondo", "stabilizzato" or "morto". Nobody is conscious at 0 PF
            or less, so `Health(0)` is dying.
        minutes: Those that it has spent dying.
        rested: The days of rest that have not yet made up a full period.
    """

    hp: int
    condition: Condition = Condition.CONSCIOUS
    minutes: int = 0
    rested: int = 0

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
    if checked_damage(damage) == 0 or health.condition == Condition.DEAD:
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
        return out_of_time(who, dead)
    save = settings.rule(roll_save)(who, "COS", source, settings)
    return after_save(save, later if save.success else dead)


def bandage(health: Health) -> Health:
    """N18: a companion's full minute of bandaging stabilises the dying at 0 PF, with no roll."""
    return Health(0, Condition.STABLE) if health.condition == Condition.DYING else health


def regenerate(who: Combatant, health: Health) -> Health:
    """At a round's end, a creature that regenerates regains PF, unless it has fallen. Ours."""
    if health.condition != Condition.CONSCIOUS:
        return health
    return heal(who, health, who.regeneration)


def heal(who: Combatant, health: Health, amount: int) -> Health:
    """N18: regain PF, up to the maximum. Above 0 a creature acts again; the dead stay dead."""
    hp = min(who.hp, health.hp + checked_healing(amount))
    if health.condition == Condition.DEAD:
        return health
    return Health(hp) if hp > 0 else replace(health, hp=hp)


def rest(
    who: Combatant, health: Health, days: int, source: Source, settings: Settings = DEFAULT
) -> HealthChange:
    """N19: regain 1d3 + COS PF for each full five days, up to the maximum.

    Returns the new `health`, which keeps any days left over for the next rest, and the
    `explanations`. The dying and the dead are refused.
    """
    check_can_rest(who, health)
    rolls, days = [], health.rested + checked_days(days)
    for day in range(settings.rest_days, days + 1, settings.rest_days):
        if health.hp >= who.hp:
            break
        roll = rest_roll(who, source, rest_title(who, day), settings)
        health = heal(who, health, roll.total)
        rolls.append(with_new_hp(roll, who, health))
    left_over = days % settings.rest_days if health.hp < who.hp else 0
    return HealthChange(replace(health, rested=left_over), tuple(rolls))


def rest_roll(who: Combatant, source: Source, title: str, settings: Settings) -> Explanation:
    """N19: the PF that one period of rest gives back."""
    roll = source.roll(settings.rest_dice, title)
    return recovery(title, roll, ability("COS", who.constitution, settings), settings, least=0)


# How the results above are put into words.


def checked_damage(damage: int) -> int:
    """The damage, or a refusal."""
    return whole("Danni", damage, 0, MAX_AMOUNT * 100)


def checked_healing(amount: int) -> int:
    """The PF healed, or a refusal."""
    return whole("PF curati", amount, 0, MAX_AMOUNT)


def checked_days(days: int) -> int:
    """The days of rest, or a refusal."""
    return whole("Giorni di riposo", days, 0, MAX_REST_DAYS)


def check_can_rest(who: Combatant, health: Health) -> None:
    """Refuse the dying and the dead."""
    if health.condition in (Condition.DYING, Condition.DEAD):
        raise RulesError(f"Il riposo non giova a chi è {health.condition}: {who.name}.")


def out_of_time(who: Combatant, health: Health) -> HealthChange:
    """The end of the last minute of dying."""
    over = Explanation(f"Agonia di {who.name}", "N18", verdict="il tempo è scaduto, muore")
    return HealthChange(health, (over,))


def after_save(save: Check, health: Health) -> HealthChange:
    """The end of a minute of dying, with its TS."""
    return HealthChange(health, (_agony_words(save.explanation, health),))


@worded_later
def _agony_words(save: Explanation, health: Health) -> Explanation:
    verdict = "muore" if health.condition == Condition.DEAD else "resiste un altro minuto"
    cited = *save.rulings, rulings.FAILED_SAVE_KILLS
    return replace(save, rule="N18", verdict=verdict, rulings=cited)


def rest_title(who: Combatant, day: int) -> str:
    """What the roll for a period of rest is called."""
    return f"Riposo di {who.name}, giorno {day}"


def recovery(title: str, roll: Roll, bonus: Term, settings: Settings, *, least: int) -> Explanation:
    """The PF of a period of rest, as a roll and its bonus."""
    terms = rolled(roll, "N19", settings.basis("rest_dice")), bonus
    cited = [rulings.REST_NEVER_HARMS] * (total_of(terms) < least)
    cited += settings.cited("rest_days")
    return summed(title, "N19", terms, *cited, least=least, least_basis=Basis.READING)


@worded_later
def with_new_hp(roll: Explanation, who: Combatant, health: Health) -> Explanation:
    """A period's roll, and the PF that it leaves."""
    return replace(roll, verdict=f"ora ha {number(health.hp)} PF su {who.hp}")
