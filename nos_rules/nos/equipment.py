"""What a combatant fights with."""

from dataclasses import KW_ONLY, dataclass

from nos_rules import dice
from nos_rules.errors import RulesError, one_line, whole, yes_or_no
from nos_rules.frames import Record, Row

MAX_DAMAGE = 200  # keeps the exact odds of any attack quick enough for a widget
MAX_DAMAGE_DICE = 20
# The word for each kind, and the flag of `Weapon` that makes it so.
WEAPON_KINDS = {
    "leggera": "light",
    "a distanza": "ranged",
    "improvvisata": "improvised",
    "naturale": "natural",
    "magica": "magic",
}


@dataclass(frozen=True)
class Weapon(Record):
    """A weapon, or a creature's own fangs and claws.

    Attributes:
        name: What logs and tables call it.
        damage: Its dice, kept in the standard spelling: `"D8"` becomes `"1d8"`.
        light: In melee it uses the better of FOR and DES.
        ranged: It attacks with DES.
        initiative: Added to its wielder's initiative.
        reach: In metres. None takes the settings' reach for its kind.
        reload: The actions that it needs between two shots.
        improvised: An everyday object: see `improvised_weapon`.
        natural: Part of the body, so never drawn, dropped or given up.
        magic: It flies off when it deflects a blow, where another would shatter.
    """

    name: str
    damage: str
    _: KW_ONLY
    light: bool = False
    ranged: bool = False
    initiative: int = 0
    reach: int | None = None
    reload: int = 0
    improvised: bool = False
    natural: bool = False
    magic: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", one_line("Arma", self.name))
        object.__setattr__(self, "damage", damage_dice(self.damage))
        whole("Iniziativa dell'arma", self.initiative, -20, 20)
        whole("Azioni di ricarica", self.reload, 0, 20)
        if self.reach is not None:
            whole("Portata", self.reach, 1, 1000)
        for flag in WEAPON_KINDS.values():
            yes_or_no("Tipo di arma", getattr(self, flag))

    def _row(self) -> Row:
        return {
            "arma": self.name,
            "danno": self.damage,
            "tipo": kinds_of(self),
            "iniziativa": self.initiative,
            "portata": self.reach,
            "ricarica": self.reload,
        }


def kinds_of(weapon: Weapon) -> str:
    """Its kinds in words, such as "leggera, magica"."""
    return ", ".join(word for word, flag in WEAPON_KINDS.items() if getattr(weapon, flag))


def damage_dice(text: str) -> str:
    """A weapon's dice in the standard spelling, if they are of a size that we can weigh."""
    parsed = dice.parse(text)
    largest = sum(parsed.faces) + abs(parsed.flat)
    if largest > MAX_DAMAGE or len(parsed.faces) > MAX_DAMAGE_DICE:
        raise RulesError(
            f"Danno: {parsed} è troppo. Il limite è di {MAX_DAMAGE_DICE} dadi, "
            f"e di {MAX_DAMAGE} tra facce e numeri fissi."
        )
    return str(parsed)


@dataclass(frozen=True)
class Gear(Record):
    """A shield or a helm. Its `armor_class` is the part of its bearer's CA that goes with it."""

    name: str
    armor_class: int = 0
    _: KW_ONLY
    magic: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", one_line("Oggetto", self.name))
        whole("CA dell'oggetto", self.armor_class, 0, 10)
        yes_or_no("Oggetto magico", self.magic)

    def _row(self) -> Row:
        return {
            "oggetto": self.name,
            "CA": self.armor_class,
            "magico": "sì" if self.magic else "no",
        }


def bare_hands(heavy_armor: bool = False) -> Weapon:
    """N14: what a creature with no weapon strikes with."""
    return Weapon("mani nude", "1d2" if heavy_armor else "1", natural=True)


def improvised_weapon(name: str, two_handed: bool = False) -> Weapon:
    """N15: an everyday object as a weapon: −2 to hit, and 1d3 damage, or 1d4 in two hands."""
    return Weapon(name, "1d4" if two_handed else "1d3", improvised=True)
