"""N07 to N09: what a creature may do with its round."""

from collections.abc import Sequence
from enum import StrEnum

from nos_rules import dice
from nos_rules.explain import (
    Explanation,
    Term,
    nonzero,
)
from nos_rules.nos import rulings
from nos_rules.nos.attack import Stance, stance_term
from nos_rules.nos.checks import modifier
from nos_rules.nos.combatant import Combatant
from nos_rules.nos.equipment import Weapon
from nos_rules.nos.settings import DEFAULT, Declaration, Settings
from nos_rules.terms import Adjustment


class Choice(StrEnum):
    """The four ways to spend a round."""

    MOVE_AND_ACT = "movimento più azione"
    CHARGE = "carica"
    RETREAT = "ritirata"
    SPRINT = "scatto"


class Action(StrEnum):
    """What takes a creature's one action."""

    ATTACK = "attaccare"
    CAST = "lanciare un incantesimo"
    RETRIEVE = "recuperare un oggetto"
    USE = "usare un oggetto"
    STAND_UP = "rialzarsi"
    RELOAD = "ricaricare"


class FreeAction(StrEnum):
    """What takes no action."""

    DROP = "lasciar cadere un oggetto"
    DRAW = "estrarre un'arma"
    DROP_PRONE = "buttarsi a terra"
    TAKE_AT_HAND = "prendere un oggetto a portata di mano"


_ALLOWED = {Choice.MOVE_AND_ACT: tuple(Action), Choice.CHARGE: (Action.ATTACK,)}
MOVE_GUARDS = {
    Choice.RETREAT: Adjustment("ritirata", "retreat_armor_class"),
    Choice.SPRINT: Adjustment("scatto", "sprint_armor_class"),
}


def base_speed(who: Combatant, settings: Settings = DEFAULT) -> int:
    """N08: the metres on a creature's sheet, or else a human's, which grow with DES."""
    if who.speed is not None:
        return who.speed
    dexterity = settings.rule(modifier)(who.dexterity, settings)
    return max(0, settings.speed + dexterity * settings.speed_per_point)


def movement(who: Combatant, choice: Choice, settings: Settings = DEFAULT) -> int:
    """N08: the most whole metres that a choice covers."""
    speed = base_speed(who, settings)
    return {
        Choice.MOVE_AND_ACT: speed,
        Choice.CHARGE: speed * settings.run,
        Choice.RETREAT: speed * settings.retreat_percent // 100,
        Choice.SPRINT: speed * settings.sprint,
    }[choice]


def allowed_actions(choice: Choice) -> tuple[Action, ...]:
    """N08: the actions of which a choice allows one."""
    return _ALLOWED.get(choice, ())


def what_else(choice: Choice) -> str:
    """N08: what a choice allows besides moving."""
    return {0: "nessuna azione", 1: "un attacco"}.get(len(allowed_actions(choice)), "un'azione")


def charge_attack(routine: Sequence[Weapon]) -> Weapon:
    """N08: a charge ends in one attack, even for a creature with several: its heaviest."""
    return max(routine, key=lambda weapon: _mean(weapon.damage))


def guard(
    choice: Choice, stance: str = Stance.SIMPLE, settings: Settings = DEFAULT
) -> tuple[Term, ...]:
    """N08 and N12: what a declaration does to the creature's own CA."""
    if Action.ATTACK in allowed_actions(choice):
        return nonzero(stance_term(stance, "armor_class", settings))
    return nonzero(MOVE_GUARDS[choice].term(settings))


def has_declared(turn_reached: bool, settings: Settings = DEFAULT) -> bool:
    """N07: whether a creature's choice for this round is already in force."""
    return turn_reached or settings.declaration == Declaration.BEFORE_ROUND


def armor_class_now(
    who: Combatant,
    choice: Choice,
    stance: str = Stance.SIMPLE,
    *,
    turn_reached: bool,
    settings: Settings = DEFAULT,
) -> Explanation:
    """N07: a creature's CA at one moment of a round. The round's end clears every modifier."""
    declared = settings.rule(guard)(choice, stance, settings)
    terms = declared if has_declared(turn_reached, settings) else ()
    cited = (rulings.GUARD_FROM_DECLARATION,) if declared else ()
    sheet = Term("CA", who.armor_class, "N10")
    return Explanation(f"CA di {who.name}", "N07", (sheet, *terms), rulings=cited)


def action_is_lost(target_in_fight: bool, settings: Settings = DEFAULT) -> bool:
    """N07: declared beforehand, an action goes with its target. Otherwise one picks another."""
    return not target_in_fight and settings.declaration == Declaration.BEFORE_ROUND


def reach(weapon: Weapon, settings: Settings = DEFAULT) -> int:
    """N10: how far a weapon strikes, in metres."""
    return weapon.reach or (settings.ranged_reach if weapon.ranged else settings.melee_reach)


def metres_short(
    who: Combatant, choice: Choice, weapon: Weapon, distance: int, settings: Settings = DEFAULT
) -> int:
    """N08 and N10: the metres by which a move and a weapon fail to reach a target; 0 if they do."""
    covered = settings.rule(movement)(who, choice, settings) + reach(weapon, settings)
    return max(0, distance - covered)


def can_fire(weapon: Weapon, actions_spent_reloading: int) -> bool:
    """N09: whether a weapon is ready again after a shot."""
    return actions_spent_reloading >= weapon.reload


def spell_is_lost(hp_lost: int, simultaneous: bool = False) -> bool:
    """N09: a wound before the spell is complete ruins it, with no save."""
    return hp_lost >= 1 and not simultaneous


def _mean(damage: str) -> float:
    parsed = dice.parse(damage)
    return (parsed.minimum + parsed.maximum) / 2
