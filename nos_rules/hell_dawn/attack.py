"""An attack as a player declares it, and the combinations that the rules refuse."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from functools import cached_property

from nos_rules.data import Stored
from nos_rules.errors import RulesError, quoted
from nos_rules.explain import Term
from nos_rules.fields import declare, settle
from nos_rules.hell_dawn.characters import (
    BARE_HANDS,
    MAX_TURNS,
    Character,
    Kind,
    Modifier,
    Size,
    Weapon,
)
from nos_rules.hell_dawn.circumstances import ORDINARY, Circumstances
from nos_rules.hell_dawn.limits import MAX_METRES, MAX_NAME
from nos_rules.hell_dawn.settings import MOST_SHOTS
from nos_rules.hell_dawn.visibility import Visibility

MAX_MODIFIERS = 10


class Manoeuvre(StrEnum):
    """What an attack is for.

    `STRIKE` is an ordinary blow. Bare hands can also `HOOK`, `HOLD` in the turn after (H11), and
    `DISARM` (H13); a firearm can `SHOOT_AWAY` a weapon (H20).
    """

    STRIKE = "colpire"
    HOOK = "aggancio"
    HOLD = "presa"
    DISARM = "disarmare"
    SHOOT_AWAY = "sparare all'arma"

    @property
    def harms(self) -> bool:
        """Whether a hit does damage."""
        return self in (Manoeuvre.STRIKE, Manoeuvre.HOLD)


def manoeuvres(kinds: tuple[Kind, ...]) -> tuple[Manoeuvre, ...]:
    """What can be attempted with weapons of these kinds, one to a hand."""
    if kinds == (Kind.BARE,):
        return Manoeuvre.STRIKE, Manoeuvre.HOOK, Manoeuvre.HOLD, Manoeuvre.DISARM
    if set(kinds) == {Kind.FIREARM}:
        return Manoeuvre.STRIKE, Manoeuvre.SHOOT_AWAY
    return (Manoeuvre.STRIKE,)


def can_stun(kinds: tuple[Kind, ...], manoeuvre: Manoeuvre) -> bool:
    """Whether such an attack has a melee blow that does damage, which is what can stun (H14)."""
    return manoeuvre.harms and set(kinds) != {Kind.FIREARM}


def check_grapple(victim: Character) -> None:
    """Refuse to grapple or pin anybody who is not the size of a human."""
    if victim.size is not Size.HUMAN:
        raise RulesError(
            f"Si afferrano solo bersagli di taglia umana: quella di {victim.name} è "
            f"{victim.size} (H11)."
        )


@dataclass(frozen=True)
class Bonus:
    """What one rule adds to a blow.

    Attributes:
        ac: Its terms for the attacker's AC.
        strength: Its terms for the blow's Forza.
    """

    ac: tuple[Term, ...] = ()
    strength: tuple[Term, ...] = ()


@dataclass(frozen=True)
class Hand(Stored):
    """A weapon, as it is used in one attack.

    Attributes:
        weapon: Bare hands, if left out.
        pulls: Of the trigger, from 1 to 3. More than one needs a firearm that `repeats` (H17).
        reloaded: Whether the firearm was reloaded in haste since its last shot (H20).
    """

    weapon: Weapon = declare("Arma", default=BARE_HANDS)
    pulls: int = declare("Colpi in un turno (H17)", 1, MOST_SHOTS, default=1)
    reloaded: bool = declare("Ricarica", default=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.reloaded and self.weapon.kind is not Kind.FIREARM:
            raise RulesError("La ricarica affrettata riguarda solo le armi da fuoco (H20).")
        if self.pulls > 1 and self.weapon.kind is not Kind.FIREARM:
            raise RulesError("In corpo a corpo si porta un solo attacco per turno (H10).")
        if self.pulls > 1 and not self.weapon.repeats:
            raise RulesError(
                f"{quoted(self.weapon.name)} spara un solo colpo per turno: serve un'arma "
                "semiautomatica o a raffica controllata (H17)."
            )


@dataclass(frozen=True)
class Target(Stored):
    """Who is attacked, and how they stand.

    Attributes:
        character: Their sheet.
        distance: In metres. It counts for shots and for thrown weapons.
        circumstances: Cover, speed and the rest, for shots only (H23).
        guards: Whether they defend with two weapons. It helps only in melee (H06).
        grappling: Whether they hold somebody or are held, and so have no free hands (H06, H11).
        fallen: Whether they are unconscious or dying, and so cannot defend.
        attack_kind: The added kind of attack that they made in their last action, if any.
        unaware: Whether a sneak attack has gone unnoticed: AC 1 and no protection (H04).
        modifiers: Styles and skills. Only their `ac` counts, and goes to the defence.
    """

    character: Character = declare("Bersaglio")
    _: KW_ONLY
    distance: float = declare("Distanza", 0, MAX_METRES, default=0, unit="m")
    circumstances: Circumstances = declare("Circostanze", default=ORDINARY)
    guards: bool = declare("Difesa con due armi", default=False)
    unaware: bool = declare("Bersaglio ignaro", default=False)
    modifiers: tuple[Modifier, ...] = declare("Modificatori", default=(), most=MAX_MODIFIERS)
    grappling: bool = declare("Bersaglio in una presa", default=False)
    fallen: bool = declare("Bersaglio caduto", default=False)
    attack_kind: str = declare("Tipo di attacco", default="", most=MAX_NAME)


@dataclass(frozen=True)
class Attack(Stored):
    """One turn's attack, for `blows` and `chat_line`. What the rules forbid is refused.

    Attributes:
        attacker: Who attacks. The weapons come from `hands`, not from this sheet.
        targets: One; or up to three, in order, for a continuous burst (H18). A `Character` will do.
        hands: One or two, the main one first (H06, H07), or just a `Weapon`. Bare, if left out.
        manoeuvre: What the attack is for.
        aimed: Whether it goes for the head, the neck or an arm (H03).
        stun: Whether its melee blows are meant to stun (H14).
        hasty: Whether the shot is aimed in this same turn, on the move or blind (H21).
        aim_turns: Turns spent aiming before this one (H22). With `hasty`, the shot is blind.
        moving: Whether the attacker fires on the move: that is hasty, and loses any aim (H22).
        attack_kind: The name of a kind of attack added by `Settings.with_attack`, if any.
        after_guard: Whether the attacker has just defended with two weapons (H06).
        modifiers: Styles and skills, up to 10 (H10).
        visibility: It weighs on the attacker's dice, not on the AC (H05).
    """

    attacker: Character = declare("Chi attacca")
    targets: tuple[Target, ...] = declare("Bersagli", most=MOST_SHOTS)
    hands: tuple[Hand, ...] = declare("Armi usate insieme", default=(Hand(),), most=2)
    _: KW_ONLY
    manoeuvre: Manoeuvre = declare("Manovra", default=Manoeuvre.STRIKE)
    aimed: bool = declare("Colpo mirato", default=False)
    stun: bool = declare("Stordire", default=False)
    hasty: bool = declare("Mira sommaria", default=False)
    aim_turns: int = declare("Turni di mira", 0, MAX_TURNS, default=0)
    after_guard: bool = declare("Dopo la difesa con due armi", default=False)
    modifiers: tuple[Modifier, ...] = declare("Modificatori", default=(), most=MAX_MODIFIERS)
    visibility: Visibility = declare("Visibilità", default=Visibility.CLEAR)
    moving: bool = declare("In movimento", default=False)
    attack_kind: str = declare("Tipo di attacco", default="", most=MAX_NAME)

    def __post_init__(self) -> None:
        settle(self, targets=_targets(self.targets), hands=_hands(self.hands))
        super().__post_init__()
        if not self.targets or not self.hands:
            raise RulesError("Per attaccare servono un bersaglio e un'arma, o le mani nude.")
        for objections in (_to_targets, _to_weapons, _to_manoeuvre):
            if objection := next(objections(self), ""):
                raise RulesError(objection)
        if self.manoeuvre in (Manoeuvre.HOOK, Manoeuvre.HOLD):
            check_grapple(self.targets[0].character)

    @cached_property
    def weapons(self) -> tuple[Weapon, ...]:
        """What each hand holds."""
        return tuple(hand.weapon for hand in self.hands)

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """The kind of each hand's weapon."""
        return tuple(weapon.kind for weapon in self.weapons)

    @cached_property
    def _bonuses(self) -> dict[tuple[Weapon, object], Bonus]:
        """By weapon and settings, what `blow.bonuses` has found: three sums of each blow ask."""
        return {}


def _targets(given: object) -> object:
    """One target needs no tuple, and a character is a target at close quarters."""
    several = (given,) if isinstance(given, Target | Character) else given
    if not isinstance(several, tuple | list):
        return given
    return [Target(each) if isinstance(each, Character) else each for each in several]


def _hands(given: object) -> object:
    """One hand needs no tuple, and a weapon is a hand that uses it once."""
    several = (given,) if isinstance(given, Hand | Weapon) else given
    if not isinstance(several, tuple | list):
        return given
    return [Hand(each) if isinstance(each, Weapon) else each for each in several]


def _to_targets(attack: Attack) -> Iterator[str]:
    names = [target.character.name for target in attack.targets]
    if len(names) == 1:
        return
    if len(attack.hands) > 1:
        yield "Con due armi si attacca un solo bersaglio (H06)."
    if not attack.weapons[0].bursts:
        yield "Solo una raffica continua può colpire più bersagli (H18)."
    if attack.hands[0].pulls > 1:
        yield "Raffica continua e fuoco ripetuto si escludono (H18, interpretazione)."
    if len(set(names)) < len(names):
        yield "I bersagli di una raffica devono essere diversi tra loro (H18)."


def _to_weapons(attack: Attack) -> Iterator[str]:
    if attack.kinds == (Kind.BARE, Kind.BARE):
        yield "A mani nude si porta un solo attacco per turno (H10)."
    if attack.stun and not can_stun(attack.kinds, Manoeuvre.STRIKE):
        yield "Si stordisce solo in corpo a corpo, non con un'arma da fuoco (H14)."
    if Kind.FIREARM in attack.kinds:
        return
    rule = "H16" if Kind.THROWN in attack.kinds else "H21–H23"
    aims = attack.hasty or attack.moving or attack.aim_turns
    if aims or any(t.circumstances != ORDINARY for t in attack.targets):
        yield f"Mira e circostanze valgono solo per le armi da fuoco ({rule})."


def _to_manoeuvre(attack: Attack) -> Iterator[str]:
    if attack.manoeuvre not in manoeuvres(attack.kinds):
        if attack.manoeuvre is Manoeuvre.SHOOT_AWAY:
            yield "Per sparare all'arma di un altro si usano solo armi da fuoco (H20)."
        yield f"La manovra «{attack.manoeuvre}» si fa solo a mani nude (H11, H13)."
    if not attack.manoeuvre.harms and (attack.aimed or attack.stun):
        yield (
            f"La manovra «{attack.manoeuvre}» non fa danni: non può essere un colpo mirato né "
            "stordire (H03, H14)."
        )
