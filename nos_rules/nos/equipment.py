"""What a combatant fights with."""

from dataclasses import KW_ONLY, dataclass
from functools import cache

from nos_rules.data import Stored
from nos_rules.errors import quoted, warn
from nos_rules.fields import declare, in_group
from nos_rules.frames import Row, TableRow
from nos_rules.nos.settings import DEFAULT, Settings
from nos_rules.nos.spells import MAX_COUNT, Effect, dice_up_to

MAX_MELEE_REACH = 10
# Groups of a weapon's fields. One that names none is a detail, with its own control and column.
MAIN, KIND = "Arma", "Tipo di arma"


@dataclass(frozen=True)
class Weapon(TableRow, Stored):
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
        to_hit: Its whole bonus to the d20, as a stat block prints it, in place of skill and FOR.
        adds_strength: False when `damage` is as printed, with FOR already in it.
        on_hit: What a hit also does, unless it is deflected.
        ammunition: The shots left to a ranged weapon. None does not count them.
    """

    name: str = declare("Arma", aliases="nome arma, weapon", group=MAIN)
    damage: str = declare(
        "Danno",
        check=dice_up_to(),
        aliases="danni, danno arma, danni arma, dado danno, damage, dmg, ferite",
        hint="es. 1d8",
        group=MAIN,
    )
    _: KW_ONLY
    light: bool = declare("Arma leggera", default=False, column="leggera", group=KIND)
    ranged: bool = declare("Arma a distanza", default=False, column="a distanza", group=KIND)
    initiative: int = declare("Iniziativa dell'arma", -20, 20, default=0, column="iniziativa arma")
    reach: int | None = declare(
        "Portata",
        1,
        1000,
        default=None,
        aliases="reach, range, gittata",
        unit="m",
        hint="solita",
    )
    reload: int = declare(
        "Azioni di ricarica", 0, 20, default=0, column="ricarica", aliases="reload"
    )
    improvised: bool = declare(
        "Arma improvvisata", default=False, column="improvvisata", group=KIND
    )
    natural: bool = declare("Arma naturale", default=False, column="naturale", group=KIND)
    magic: bool = declare("Arma magica", default=False, column="magica", group=KIND)
    to_hit: int | None = declare(
        "Bonus totale per colpire",
        -20,
        40,
        default=None,
        column="bonus arma",
        hint="auto",
    )
    adds_strength: bool = declare("Aggiunge FOR al danno", default=True, group=MAIN)
    on_hit: Effect | None = declare("Effetto", default=None, aliases="effect, on hit")
    ammunition: int | None = declare(
        "Munizioni", 0, MAX_COUNT, default=None, aliases="ammo", hint="illimitate"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.reach or 0) > MAX_MELEE_REACH and not self.ranged:
            warn(f"{quoted(self.name)} arriva a {self.reach} m, ma non è un'arma a distanza.")

    @property
    def left(self) -> int | None:
        """The attacks that it can still make; None if they are not counted."""
        return self.ammunition if self.ranged else None

    def _row(self) -> Row:
        return {
            "arma": self.name,
            "danno": self.damage,
            "tipo": kinds_of(self),
            "iniziativa": self.initiative,
            "portata": self.reach,
            "ricarica": self.reload,
        }


# The word for each kind, and the flag of `Weapon` that makes it so.
WEAPON_KINDS = {spec.column: spec.name for spec in in_group(Weapon, KIND)}


def kinds_of(weapon: Weapon) -> str:
    """Its kinds in words, such as "leggera, magica"."""
    return ", ".join(word for word, flag in WEAPON_KINDS.items() if getattr(weapon, flag))


@dataclass(frozen=True)
class Gear(TableRow, Stored):
    """A shield or a helm. Its `armor_class` is the part of its bearer's CA that goes with it."""

    name: str = declare("Oggetto")
    armor_class: int = declare("CA dell'oggetto", 0, 10, default=0)
    _: KW_ONLY
    magic: bool = declare("Oggetto magico", default=False)

    def _row(self) -> Row:
        return {
            "oggetto": self.name,
            "CA": self.armor_class,
            "magico": "sì" if self.magic else "no",
        }


@dataclass(frozen=True)
class Item(TableRow, Stored):
    """A potion, a torch or anything else that using uses up.

    Attributes:
        name: What logs and tables call it.
        effect: What it does to its target. None is left to the master.
        count: How many are left. None never runs out.
    """

    name: str = declare("Nome dell'oggetto", hint="es. pozione di cura")
    effect: Effect | None = declare("Effetto", default=None)
    _: KW_ONLY
    count: int | None = declare("Quantità", 0, MAX_COUNT, default=1, hint="illimitata")

    @property
    def left(self) -> int | None:
        """Its count, under the name that a weapon and a spell give theirs."""
        return self.count

    def _row(self) -> Row:
        return {"oggetto": self.name, "quantità": self.count, "effetto": str(self.effect or "")}


BARE_HANDS = "mani nude"


def bare_hands(heavy_armor: bool = False, settings: Settings = DEFAULT) -> Weapon:
    """N14: what a creature with no weapon strikes with."""
    return _bare_hands(settings.heavy_unarmed_dice if heavy_armor else settings.unarmed_dice)


@cache
def _bare_hands(damage: str) -> Weapon:
    return Weapon(BARE_HANDS, damage, natural=True)


def improvised_weapon(name: str, two_handed: bool = False) -> Weapon:
    """N15: an everyday object as a weapon: −2 to hit, and 1d3 damage, or 1d4 in two hands.

    House rules that change those numbers apply when it strikes.
    """
    damage = DEFAULT.two_handed_dice if two_handed else DEFAULT.one_handed_dice
    return Weapon(name, damage, improvised=True)
