"""N20: spells, and the effects that they or a creature's blows have, as the user enters them."""

from dataclasses import KW_ONLY, dataclass

from nos_rules import dice
from nos_rules.data import Stored
from nos_rules.errors import RulesError, quoted
from nos_rules.explain import counted, signed
from nos_rules.fields import Check, declare, instance
from nos_rules.frames import Row, TableRow

MAX_ROUNDS = 1000
MAX_COUNT = 999  # of whatever gets used up
MAX_DAMAGE = 200  # keeps the exact odds of any attack quick enough for a widget
MAX_DAMAGE_DICE = 20
LASTING = "Finché dura"  # the group of an effect's fields that need a duration
# The abilities that a TS can be on, and the score of a sheet that each stands for.
SAVES = {"FOR": "strength", "DES": "dexterity", "COS": "constitution", "CAR": "charisma"}


def damage_dice(
    text: str, label: str = "Danno", largest: int = MAX_DAMAGE, most: int = MAX_DAMAGE_DICE
) -> str:
    """Dice in the standard spelling, if they are of a size that we can weigh."""
    parsed = dice.read_amount(text).expression
    size = max(parsed.maximum, sum(parsed.faces) + abs(parsed.flat))
    if size > largest or len(parsed.faces) > most:
        raise RulesError(
            f"{label}: {parsed} è troppo. Il limite è di {most} dadi, "
            f"e di {largest} tra facce e numeri fissi."
        )
    return str(parsed)


def dice_up_to(largest: int = MAX_DAMAGE, most: int = MAX_DAMAGE_DICE) -> Check:
    """The check of a field that holds dice."""
    return lambda label, text: damage_dice(text, label, largest, most)


@dataclass(frozen=True)
class Effect(TableRow, Stored):
    """What a spell, an item or a blow does to its target.

    Attributes:
        name: What logs call it; for one that lasts, the condition, such as "paralisi".
        damage: The dice of PF that it takes, with no resistance; `healing` gives them back.
        save: "FOR", "DES", "COS" or "CAR": a TS on that ability avoids all of it.
        rounds: The dice of its duration. None leaves nothing behind.
        helpless: While it lasts, the target can neither act nor deflect.
        attack: What it adds to the target's attacks while it lasts; so too `armor_class`.
    """

    name: str = declare("Nome dell'effetto", hint="es. paralisi")
    _: KW_ONLY
    damage: str | None = declare(
        "Danni", default=None, check=dice_up_to(), column="danno", aliases="danni", hint="es. 1d6"
    )
    healing: str | None = declare(
        "Cura", default=None, check=dice_up_to(), column="cura", unit="PF", hint="es. 1d6"
    )
    save: str | None = declare(
        "Tiro salvezza",
        default=None,
        choices=tuple(SAVES),
        column="TS",
        aliases="TS su",
        hint="nessuno",
    )
    rounds: str | None = declare(
        "Durata",
        default=None,
        check=dice_up_to(MAX_ROUNDS),
        column="durata",
        aliases="dura",
        unit="round",
        hint="es. 1d6",
    )
    helpless: bool = declare(
        "Impedisce di agire",
        default=False,
        column="inerme",
        aliases="impedisce di agire",
        group=LASTING,
    )
    attack: int = declare(
        "Modificatore agli attacchi", -20, 20, default=0, column="attacchi", group=LASTING
    )
    armor_class: int = declare(
        "Modificatore alla CA", -20, 20, default=0, column="CA", group=LASTING
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rounds is None and (self.helpless or self.attack or self.armor_class):
            raise RulesError(f"{quoted(self.name)}: indica quanti round dura.")

    @property
    def hostile(self) -> bool:
        """Whether it is meant for an enemy."""
        harms = self.damage or self.helpless or self.attack + self.armor_class < 0
        return bool(harms or (self.save and not self.healing))

    def __str__(self) -> str:
        parts = (
            self.damage and f"{self.damage} danni",
            self.healing and f"cura {self.healing} PF",
            self.helpless and "impedisce di agire",
            self.attack and f"{signed(self.attack)} agli attacchi",
            self.armor_class and f"{signed(self.armor_class)} alla CA",
            self.rounds and f"dura {self.rounds} round",
            self.save and f"un TS su {self.save} lo evita",
        )
        told = ", ".join(part for part in parts if isinstance(part, str))
        return f"{self.name} ({told})" if told else self.name

    def _row(self) -> Row:
        return {"effetto": str(self)}


@dataclass(frozen=True)
class Spell(TableRow, Stored):
    """A spell. The rules of magic are mostly unknown, so its numbers are the user's.

    Attributes:
        name: What logs and tables call it.
        effect: What it does to its target, with any duration and TS. None is left to the master.
        casting_rounds: Its casting time; 1 is one action.
        reach: Its «raggio», in metres. None is by touch.
        uses: How many times it can be cast between two rests. None is at will.
        used: How many of those are gone.
    """

    name: str = declare("Nome dell'incantesimo", hint="es. sonno")
    effect: Effect | None = declare("Effetto", default=None)
    _: KW_ONLY
    casting_rounds: int = declare(
        "Round di lancio", 1, MAX_ROUNDS, default=1, column="lancio", unit="round"
    )
    reach: int | None = declare(
        "Raggio",
        1,
        1000,
        default=None,
        column="raggio",
        aliases="portata, gittata",
        unit="m",
        hint="contatto",
    )
    uses: int | None = declare(
        "Lanci al giorno",
        1,
        MAX_COUNT,
        default=None,
        column="usi",
        aliases="lanci",
        hint="a volontà",
    )
    used: int = declare("Lanci già fatti", 0, MAX_COUNT, default=0, column="usati")

    @property
    def left(self) -> int | None:
        """The castings that remain; None if they are not counted."""
        return None if self.uses is None else max(0, self.uses - self.used)

    def _row(self) -> Row:
        return {
            "incantesimo": self.name,
            "lancio": counted(self.casting_rounds, "round", "round"),
            "raggio": f"{self.reach} m" if self.reach else "a contatto",
            "effetto": str(self.effect or ""),
        }


def check_effect(effect: object) -> None:
    """Refuse what is neither an effect nor None."""
    if effect is not None:
        instance("Effetto", Effect, effect)
