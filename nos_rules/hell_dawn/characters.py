"""Who fights, and with what: the numbers of a character sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple

from nos_rules.data import Stored
from nos_rules.errors import RulesError, member, quoted, whole
from nos_rules.fields import declare
from nos_rules.frames import Row, TableRow
from nos_rules.hell_dawn import limits
from nos_rules.hell_dawn.limits import MAX_BONUS, MAX_METRES, MAX_NAME
from nos_rules.hell_dawn.settings import DEFAULT, Settings
from nos_rules.moment import seen

MIN_STATISTIC, MAX_STATISTIC = 1, 5  # H01
MAX_STRENGTH = 20  # of a weapon or a poison
MAX_DIE = 100
MAX_POINTS = 999
MAX_HARM = 1_000_000
MAX_WEAPONS = 8
MAX_TURNS = 100
# Groups of fields, which a form shows together. Those that name none are folded away.
MAIN, FIRE = "Valori principali", "Munizioni e fuoco"


class Kind(StrEnum):
    """What an attack is made with. Wherever an enum is asked for, its Italian word will do."""

    BARE = "mani nude"
    BLADE = "arma bianca"
    THROWN = "arma da lancio"
    FIREARM = "arma da fuoco"

    @property
    def field(self) -> "Kind":
        """The field of combat that it belongs to: a thrown weapon is a melee weapon (H16)."""
        return Kind.BLADE if self is Kind.THROWN else self

    @property
    def in_contact(self) -> bool:
        """Whether it strikes only those who stand next to the attacker."""
        return self in (Kind.BARE, Kind.BLADE)


class Size(StrEnum):
    """A character's bulk, next to a human's. It changes shots (H23) and can forbid a hook (H11)."""

    HUMAN = "umana"
    LARGER = "più grande"
    SMALLER = "più piccola"


def statistic(label: str, value: object) -> int:
    """The value, if it can be a character's Destrezza or Forza."""
    return whole(label, value, MIN_STATISTIC, MAX_STATISTIC)


def bonus(label: str, value: object) -> int:
    """The value, if it can be a bonus or a penalty."""
    return whole(label, value, -MAX_BONUS, MAX_BONUS)


def _statistic(label: str, default: int) -> Any:
    return declare(label, MIN_STATISTIC, MAX_STATISTIC, default=default, group=MAIN)


def _bonus(label: str, **more: Any) -> Any:
    return declare(label, -MAX_BONUS, MAX_BONUS, default=0, **more)


def _field_of_combat(label: str, value: object) -> Kind:
    return member(label, Kind, value).field


@dataclass(frozen=True)
class Poison(TableRow, Stored):
    """A poison or a disease (H08).

    Attributes:
        name: Also what a character may be `susceptible` to.
        strength: Its Forza, from 1 to 20: the faces of its die.
        base_damage: Its Danno Base, added to the damage of each turn in which it wins.
        turns: Its duration, up to 100, counting the turn of the hit.
    """

    name: str = declare("Nome del veleno", most=MAX_NAME)
    _: KW_ONLY
    strength: int = declare("Forza del veleno", 1, MAX_STRENGTH, group=MAIN)
    base_damage: int = declare("Danno Base del veleno", 0, MAX_BONUS, group=MAIN)
    turns: int = declare("Durata del veleno", 1, MAX_TURNS, unit="turni", group=MAIN)

    def _row(self) -> Row:
        harm = {"Forza": self.strength, "Danno Base": self.base_damage}
        return {"veleno": self.name, **harm, "turni": self.turns}


@dataclass(frozen=True)
class Weapon(TableRow, Stored):
    """A weapon. Claws and fangs are of the kind `BARE`; bows and crossbows, of the kind `THROWN`.

    Attributes:
        name: Up to 40 characters.
        kind: Which rules it follows.
        bonus: To the attacker's AC.
        base_damage: Its damage bonus, for the game's panel.
        damage_die: The faces of its damage die, for the panel. If left out, a Forza stands in.
        penetration: Its Forza di Penetrazione, for the panel. If left out, a Forza stands in.
        strength: The Forza that stands in for a firearm. For any other weapon it is the wielder's.
        range: A firearm's range (H19), or the farthest that a weapon is thrown (H16), in metres.
        capacity: The rounds that it holds. If left out, they are not counted.
        spare: The rounds carried for reloading it. If left out, they never run out.
        repeats: Whether it is semi-automatic, or has a controlled burst (H17).
        bursts: Whether it fires a continuous burst (H18).
        improvised: Whether it was made on the spot. Its +1 is added to `bonus` (H15).
        substance: What a creature may be susceptible to, such as "fuoco" (H09).
        poison: What a hit exposes the target to (H08).
    """

    name: str = declare("Nome dell'arma", most=MAX_NAME)
    kind: Kind = declare("Tipo di arma", default=Kind.BLADE, group=MAIN)
    _: KW_ONLY
    bonus: int = _bonus("Bonus dell'arma", group=MAIN)
    damage_die: int | None = declare(
        "Dado danno dell'arma", 1, MAX_DIE, default=None, hint="Forza", group=MAIN
    )
    base_damage: int = declare("Bonus danno dell'arma", 0, MAX_BONUS, default=0, group=MAIN)
    penetration: int | None = declare(
        "Forza di Penetrazione", 0, MAX_DIE, default=None, hint="Forza", group=MAIN
    )
    strength: int = declare("Forza dell'arma", 1, MAX_STRENGTH, default=4)
    range: int = declare("Portata", 1, MAX_METRES, default=20, unit="m", group=MAIN)
    improvised: bool = declare("Improvvisata", default=False, group=MAIN)
    capacity: int | None = declare(
        "Colpi nell'arma", 1, MAX_POINTS, default=None, hint="∞", group=FIRE
    )
    spare: int | None = declare(
        "Colpi di scorta", 0, MAX_POINTS, default=None, hint="∞", group=FIRE
    )
    repeats: bool = declare("Semiautomatica o a raffica controllata", default=False, group=FIRE)
    bursts: bool = declare("A raffica continua", default=False, group=FIRE)
    substance: str = declare("Sostanza", default="", most=MAX_NAME, hint="es. fuoco")
    poison: Poison | None = declare("Veleno", default=None)

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.repeats or self.bursts) and self.kind is not Kind.FIREARM:
            raise RulesError("Fuoco ripetuto e raffica sono solo delle armi da fuoco (H17, H18).")
        if self.improvised and self.kind.field is not Kind.BLADE:
            raise RulesError("Un'arma improvvisata conta come arma bianca (H15).")
        if self.capacity and self.kind.in_contact:
            raise RulesError("Solo le armi che colpiscono a distanza hanno munizioni.")
        if self.spare is not None and not self.capacity:
            raise RulesError("Per contare i colpi di scorta indica anche quanti ne tiene l'arma.")

    def _row(self) -> Row:
        known = {
            "dado del danno": self.damage_die,
            "Forza di Penetrazione": self.penetration,
            "Forza": self.strength if self.kind is Kind.FIREARM else None,
            "portata": None if self.kind.in_contact else self.range,
            "colpi": self.capacity,
            "veleno": self.poison and self.poison.name,
        }
        always = {"tipo": self.kind, "bonus": self.bonus, "Danno Base": self.base_damage}
        return {"arma": self.name, **always, **{k: v for k, v in known.items() if v is not None}}


BARE_HANDS = Weapon("mani nude", Kind.BARE)


class Moment(NamedTuple):
    """What a rule can read of a character in a fight, beyond the sheet."""

    current_constitution: int
    debilitating: int = 0
    conditions: tuple[str, ...] = ()
    round: int = 0


@dataclass(frozen=True)
class Character(TableRow, Stored):
    """A character sheet. The defaults are our own.

    Attributes:
        name: Up to 40 characters.
        dexterity: Destrezza, from 1 to 5.
        strength: Forza, from 1 to 5.
        intelligence: Intelligenza, from 1 to 5. Only a house rule on stealth uses it.
        constitution: Punti Costituzione, from 1 to 999: a pool that wounds use up, not a statistic.
        protection: The Bonus Armatura, for the game's panel. The stand-in takes it off the damage.
        penetration_resistance: The Resistenza alla Penetrazione, which only the panel uses.
        weapons: Up to 8, each with a name of its own.
        size: Next to a human's.
        firearm_skill: Added to the AC of shots, never to the defence.
        initiative: What items and skills add to the initiative roll (H02).
        against_poison: Added to rolls against poisons and diseases (H08).
        sees_in_dark: Whether a power cancels poor visibility (H05).
        coordination: The kinds of attack with Coordinazione at level 2 (H07).
        susceptible: The names of the substances and poisons that hurt more, in any case (H09).
        chat_name: Who rolls for this character, if the room shows another name.
    """

    name: str = declare("Nome", most=MAX_NAME, column="nome")
    _: KW_ONLY
    dexterity: int = _statistic("Destrezza", 3)
    strength: int = _statistic("Forza", 3)
    intelligence: int = _statistic("Intelligenza", 2)
    constitution: int = declare(
        "Punti Costituzione", 1, MAX_POINTS, default=10, column="Costituzione", group=MAIN
    )
    penetration_resistance: int = declare(
        "Resistenza alla Penetrazione", 0, MAX_DIE, default=0, group=MAIN
    )
    protection: int = declare(
        "Bonus Armatura", 0, MAX_BONUS, default=0, aliases="protezione", group=MAIN
    )
    size: Size = declare("Taglia", default=Size.HUMAN, column="taglia")
    firearm_skill: int = _bonus("Abilità con le armi da fuoco")
    initiative: int = _bonus("Bonus all'iniziativa")
    against_poison: int = _bonus("Bonus contro i veleni")
    sees_in_dark: bool = declare("Vede al buio", default=False, column="vede al buio")
    chat_name: str = declare(
        "Chi tira per questo personaggio",
        default="",
        most=MAX_NAME,
        column="nome in chat",
        hint="es. Master",
    )
    coordination: tuple[Kind, ...] = declare(
        "Coordinazione", default=(), most=len(Kind), check=_field_of_combat
    )
    susceptible: tuple[str, ...] = declare(
        "Suscettibile a",
        default=(),
        most=20,
        check=limits.name,
        column="suscettibile a",
        hint="es. fuoco, veleno di vipera",
    )
    weapons: tuple[Weapon, ...] = declare("Armi", default=(), most=MAX_WEAPONS, column="armi")
    debilitating: ClassVar[int] = 0  # outside a fight; see `in_fight`
    conditions: ClassVar[tuple[str, ...]] = ()
    round: ClassVar[int] = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        names = [weapon.name for weapon in self.weapons]
        if twice := next((name for name in names if names.count(name) > 1), ""):
            raise RulesError(f"Due armi si chiamano {quoted(twice)}: dai a ciascuna il suo nome.")

    @property
    def current_constitution(self) -> int:
        """The Costituzione that is left: all of it, outside a fight."""
        return int(vars(self).get("current_constitution", self.constitution))

    def in_fight(
        self,
        constitution: int,
        debilitating: int = 0,
        conditions: Iterable[str] = (),
        round: int = 0,
    ) -> "Character":
        """The sheet as a rule sees it in a fight.

        It has the `current_constitution` and the `debilitating` of that moment, the names of its
        `conditions`, and the `round` being fought.
        """
        return seen(self, Moment(constitution, debilitating, tuple(sorted(conditions)), round))

    def _row(self) -> Row:
        return {
            "nome": self.name,
            "Destrezza": self.dexterity,
            "Forza": self.strength,
            "Costituzione": self.constitution,
            "protezione": self.protection,
            "taglia": self.size,
            "armi": ", ".join(weapon.name for weapon in self.weapons),
        }


@dataclass(frozen=True)
class Modifier(Stored):
    """A style, a skill or a power (H10).

    Attributes:
        name: How it appears in a sum.
        ac: What it adds to the AC, from −20 to 20.
        strength: What it adds to the blow's Forza, from −20 to 20.
    """

    name: str = declare("Nome del modificatore", most=MAX_NAME)
    ac: int = _bonus("Bonus all'AC")
    strength: int = _bonus("Bonus alla Forza")


def build_character(
    name: str,
    *,
    strength: int,
    dexterity: int,
    constitution: int,
    intelligence: int,
    weapons: Sequence[Weapon] = (),
    settings: Settings = DEFAULT,
) -> Character:
    """H01: a new character, from four statistics bought with the starting points.

    The game derives Punti Costituzione from them, by a formula that we could not read. Our stand-in
    derives them from the fourth, whose name we do not know either: `constitution` is its grade.

    >>> build_character("Eva", strength=2, dexterity=4, constitution=2, intelligence=2).constitution
    10
    """
    spent = sum(bought(settings, strength, dexterity, constitution, intelligence))
    if spent > settings.statistic_points:
        raise too_costly(spent, settings)
    return Character(
        name,
        strength=strength,
        dexterity=dexterity,
        intelligence=intelligence,
        constitution=constitution * settings.points_per_constitution,
        weapons=tuple(weapons),
    )


def bought(settings: Settings, *statistics: int) -> list[int]:
    """The four statistics of a new character, or a refusal of one that cannot be bought."""
    labels = "Forza", "Destrezza", "Quarta statistica", "Intelligenza"
    named = zip(labels, statistics, strict=True)
    low, high = settings.least_statistic, settings.most_statistic
    return [whole(label, value, low, high) for label, value in named]


def too_costly(spent: int, settings: Settings) -> RulesError:
    """The refusal of statistics that cost more than the starting points."""
    return RulesError(
        f"Le quattro statistiche costano {spent} punti, ma se ne possono spendere "
        f"{settings.statistic_points} (H01)."
    )
