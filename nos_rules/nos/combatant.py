"""A creature's sheet: what stays the same from one fight to the next."""

from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum

from nos_rules.errors import RulesError, member, one_line, quoted, whole, yes_or_no
from nos_rules.frames import Record, Records, Row
from nos_rules.nos.equipment import Gear, Weapon, bare_hands


class Side(StrEnum):
    """The party ("compagnia") or its foes ("avversari")."""

    PARTY = "compagnia"
    FOES = "avversari"


def opposite(side: Side) -> Side:
    """The other side."""
    return Side.FOES if side == Side.PARTY else Side.PARTY


class Role(StrEnum):
    """What a creature is: "PG", "gregario", "PNG" or "mostro". Morale and deflection use it."""

    PLAYER = "PG"
    HIRELING = "gregario"
    NPC = "PNG"
    MONSTER = "mostro"


class Temperament(StrEnum):
    """N17: "normale"; "pavido", which tests morale sooner; "coraggioso", which never does."""

    ORDINARY = "normale"
    COWARD = "pavido"
    BRAVE = "coraggioso"


# Each number of a sheet: its Italian label, lowest and highest value.
NUMBERS = {
    "hp": ("PF", 1, 1000),
    "armor_class": ("CA", 0, 50),
    "strength": ("FOR", 1, 40),
    "dexterity": ("DES", 1, 40),
    "constitution": ("COS", 1, 40),
    "charisma": ("CAR", 1, 40),
    "skill": ("Competenza", -20, 40),
    "resistance": ("Resistenza", 0, 50),
    "perception": ("Percezione", -20, 40),
    "stealth": ("Furtività", -20, 40),
    "dialectic": ("Dialettica", -20, 40),
    "speed": ("Velocità", 0, 200),
    "level": ("Livello", 0, 50),
}
_OPTIONAL = ("skill", "perception", "stealth", "dialectic", "speed")
MAX_SPARES = 10


@dataclass(frozen=True)
class Combatant(Record):
    """An adventurer or a monster. Two are equal when their values are equal.

    Attributes:
        name: What logs and tables call it.
        hp: PF when unhurt. Those left during a fight are a `Health`.
        armor_class: CA with shield and helm on.
        strength: A score such as 14, not its modifier; so too the other three abilities.
        skill: The weapon skill. None is untrained, as for perception, stealth and dialectic.
        resistance: What its armour takes off each blow.
        weapon: None fights unarmed.
        spares: The weapons that it can draw.
        shield: It can be given up to deflect a blow; so too the helm.
        heavy_armor: Its unarmed blows do 1d2, not 1.
        speed: Metres in a round. None takes the settings' base speed.
        level: Only the advice on which monsters deflect looks at it.
        side: None leaves it to the fight.
        role: None is a player character in the party, and a monster among the foes.
        temperament: How readily it tests its morale.
        leader: The others on its side take their morale from it.
        employer: The name of whoever hired it.
    """

    name: str
    hp: int
    armor_class: int
    _: KW_ONLY
    strength: int = 10
    dexterity: int = 10
    constitution: int = 10
    charisma: int = 10
    skill: int | None = None
    resistance: int = 0
    weapon: Weapon | None = None
    spares: tuple[Weapon, ...] = ()
    shield: Gear | None = None
    helm: Gear | None = None
    heavy_armor: bool = False
    perception: int | None = None
    stealth: int | None = None
    dialectic: int | None = None
    speed: int | None = None
    level: int = 1
    side: Side | None = None
    role: Role | None = None
    temperament: Temperament = Temperament.ORDINARY
    leader: bool = False
    employer: str | None = None

    def __post_init__(self) -> None:
        self._set("name", one_line("Nome", self.name))
        for name, (label, low, high) in NUMBERS.items():
            if getattr(self, name) is not None or name not in _OPTIONAL:
                whole(label, getattr(self, name), low, high)
        yes_or_no("Armatura pesante", self.heavy_armor)
        yes_or_no("Capo", self.leader)
        self._set("temperament", member("Indole", Temperament, self.temperament))
        if self.side is not None:
            self._set("side", member("Schieramento", Side, self.side))
        if self.role is not None:
            self._set("role", member("Ruolo", Role, self.role))
        if self.employer is not None:
            self._set("employer", one_line("Assoldato da", self.employer))
        self._check_equipment()

    def _set(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    def _check_equipment(self) -> None:
        self._set("spares", tuple(self.spares))
        if len(self.spares) > MAX_SPARES:
            raise RulesError(f"Armi di riserva: il limite è {MAX_SPARES}.")
        held = (Weapon, self.weapon), (Gear, self.shield), (Gear, self.helm)
        carried: list[tuple[type, object]] = [pair for pair in held if pair[1] is not None]
        for kind, item in carried + [(Weapon, spare) for spare in self.spares]:
            if not isinstance(item, kind):
                raise RulesError(f"Equipaggiamento: {quoted(item)} non è un nos.{kind.__name__}.")

    def _row(self) -> Row:
        numbers = {label: getattr(self, name) for name, (label, _, _) in NUMBERS.items()}
        carried = *self.spares, self.shield, self.helm
        traits = self.side, self.role, self.temperament, self.leader and "capo"
        return {
            "Nome": self.name,
            **{label: value for label, value in numbers.items() if value is not None},
            "Arma": f"{self.wielded.name} ({self.wielded.damage})",
            "Porta con sé": ", ".join(item.name for item in carried if item),
            "Note": ", ".join(each for each in traits if each and each != Temperament.ORDINARY),
        }

    @property
    def wielded(self) -> Weapon:
        """What it strikes with: its weapon, or its bare hands."""
        return self.weapon or bare_hands(self.heavy_armor)

    def on(self, side: Side) -> "Combatant":
        """The same creature on a side, with the role that the side implies if it had none."""
        implied = Role.PLAYER if side == Side.PARTY else Role.MONSTER
        role = self.role or (Role.HIRELING if self.employer else implied)
        return replace(self, side=side, role=role)

    def copies(self, count: int) -> Records["Combatant"]:
        """So many of it, numbered when there is more than one."""
        if whole("Numero", count, 1, 1000) == 1:
            return Records([self])
        return Records(replace(self, name=f"{self.name} {n}") for n in range(1, count + 1))


def combatant(who: object) -> Combatant:
    """The argument, if it is one combatant."""
    if not isinstance(who, Combatant):
        raise RulesError(f"Serve un nos.Combatant, non un {type(who).__name__}.")
    return who
