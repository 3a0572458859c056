"""Who fights, and with what: the numbers of a character sheet."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum

from nos_rules.errors import RulesError, member, quoted, whole, yes_or_no
from nos_rules.frames import Record, Row
from nos_rules.hell_dawn import checks
from nos_rules.hell_dawn.checks import MAX_BONUS, MAX_METRES

MIN_STATISTIC, MAX_STATISTIC = 1, 5  # H01
MAX_STRENGTH = 20  # of a firearm or a poison
MAX_POINTS = 999
MAX_WEAPONS = 8
MAX_TURNS = 100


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


@dataclass(frozen=True)
class Poison(Record):
    """A poison or a disease (H08).

    Attributes:
        name: Also what a character may be `susceptible` to.
        strength: Its Forza, from 1 to 20: the faces of its die.
        base_damage: Its Danno Base, added to the damage of each turn in which it wins.
        turns: Its duration, up to 100, counting the turn of the hit.
    """

    name: str
    _: KW_ONLY
    strength: int
    base_damage: int
    turns: int

    def __post_init__(self) -> None:
        checks.settle(self, name=checks.name("Nome del veleno", self.name))
        whole("Forza del veleno", self.strength, 1, MAX_STRENGTH)
        whole("Danno Base del veleno", self.base_damage, 0, MAX_BONUS)
        whole("Durata del veleno", self.turns, 1, MAX_TURNS)

    def _row(self) -> Row:
        harm = {"Forza": self.strength, "Danno Base": self.base_damage}
        return {"veleno": self.name, **harm, "turni": self.turns}


@dataclass(frozen=True)
class Weapon(Record):
    """A weapon. Claws and fangs are weapons of the kind `BARE`.

    Attributes:
        name: Up to 40 characters.
        kind: Which rules it follows.
        bonus: To the attacker's AC.
        base_damage: Its Danno Base, which only the base system uses.
        strength: A firearm's Forza. Any other weapon strikes with its wielder's.
        range: A firearm's range, in metres (H19).
        repeats: Whether it is semi-automatic, or has a controlled burst (H17).
        bursts: Whether it fires a continuous burst (H18).
        improvised: Whether it was made on the spot. Its +1 is added to `bonus` (H15).
        substance: What a creature may be susceptible to, such as "fuoco" (H09).
        poison: What a hit exposes the target to (H08).
    """

    name: str
    kind: Kind = Kind.BLADE
    _: KW_ONLY
    bonus: int = 0
    base_damage: int = 0
    strength: int = 4
    range: int = 20
    repeats: bool = False
    bursts: bool = False
    improvised: bool = False
    substance: str = ""
    poison: Poison | None = None

    def __post_init__(self) -> None:
        checks.settle(
            self,
            name=checks.name("Nome dell'arma", self.name),
            kind=member("Tipo di arma", Kind, self.kind),
            substance=checks.name_or_blank("Sostanza", self.substance),
        )
        bonus("Bonus dell'arma", self.bonus)
        whole("Danno Base", self.base_damage, 0, MAX_BONUS)
        whole("Forza dell'arma", self.strength, 1, MAX_STRENGTH)
        whole("Portata", self.range, 1, MAX_METRES)
        fires = yes_or_no("Fuoco ripetuto", self.repeats) | yes_or_no("Raffica", self.bursts)
        if fires and self.kind is not Kind.FIREARM:
            raise RulesError("Fuoco ripetuto e raffica sono solo delle armi da fuoco (H17, H18).")
        if yes_or_no("Arma improvvisata", self.improvised) and self.kind.field is not Kind.BLADE:
            raise RulesError("Un'arma improvvisata conta come arma bianca (H15).")
        if self.poison is not None:
            checks.instance("Veleno", Poison, self.poison)

    def _row(self) -> Row:
        fires = self.kind is Kind.FIREARM
        return {
            "arma": self.name,
            "tipo": self.kind,
            "bonus": self.bonus,
            "Danno Base": self.base_damage,
            **({"Forza": self.strength, "portata": self.range} if fires else {}),
            **({"veleno": self.poison.name} if self.poison else {}),
        }


BARE_HANDS = Weapon("mani nude", Kind.BARE)


@dataclass(frozen=True)
class Character(Record):
    """A character sheet. The defaults are our own.

    Attributes:
        name: Up to 40 characters.
        dexterity: Destrezza, from 1 to 5.
        strength: Forza, from 1 to 5.
        constitution: Costituzione, as the stand-in base system has it: a pool of 1 to 999 points.
        protection: What physical protection takes off the damage of a blow.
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

    name: str
    _: KW_ONLY
    dexterity: int = 3
    strength: int = 3
    constitution: int = 10
    protection: int = 0
    weapons: tuple[Weapon, ...] = ()
    size: Size = Size.HUMAN
    firearm_skill: int = 0
    initiative: int = 0
    against_poison: int = 0
    sees_in_dark: bool = False
    coordination: tuple[Kind, ...] = ()
    susceptible: tuple[str, ...] = ()
    chat_name: str = ""

    def __post_init__(self) -> None:
        checks.settle(
            self,
            name=checks.name("Nome", self.name),
            weapons=checks.instances("Armi", Weapon, self.weapons, MAX_WEAPONS),
            size=member("Taglia", Size, self.size),
            coordination=checks.several("Coordinazione", self.coordination, len(Kind), _field),
            susceptible=checks.several("Suscettibilità", self.susceptible, 20, _substance),
            chat_name=checks.name_or_blank("Nome in chat", self.chat_name),
        )
        statistic("Destrezza", self.dexterity)
        statistic("Forza", self.strength)
        whole("Costituzione", self.constitution, 1, MAX_POINTS)
        whole("Protezione", self.protection, 0, MAX_BONUS)
        bonus("Abilità con le armi da fuoco", self.firearm_skill)
        bonus("Bonus all'iniziativa", self.initiative)
        bonus("Bonus contro i veleni", self.against_poison)
        yes_or_no("Vede al buio", self.sees_in_dark)
        names = [weapon.name for weapon in self.weapons]
        if twice := next((name for name in names if names.count(name) > 1), ""):
            raise RulesError(f"Due armi si chiamano {quoted(twice)}: dai a ciascuna il suo nome.")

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


def _field(value: object) -> Kind:
    return member("Coordinazione", Kind, value).field


def _substance(value: object) -> str:
    return checks.name("Suscettibilità", value)


@dataclass(frozen=True)
class Modifier:
    """A style, a skill or a power (H10).

    Attributes:
        name: How it appears in a sum.
        ac: What it adds to the AC, from −20 to 20.
        strength: What it adds to the blow's Forza, from −20 to 20.
    """

    name: str
    ac: int = 0
    strength: int = 0

    def __post_init__(self) -> None:
        checks.settle(self, name=checks.name("Nome del modificatore", self.name))
        bonus(f"{self.name}, AC", self.ac)
        bonus(f"{self.name}, Forza", self.strength)
