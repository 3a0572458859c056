"""A creature's sheet: what stays the same from one fight to the next."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, InitVar, dataclass, replace
from enum import StrEnum
from itertools import groupby
from typing import Any, ClassVar, NamedTuple

from nos_rules.data import Stored
from nos_rules.errors import RulesError, member, warn, whole
from nos_rules.fields import FieldSpec, copied, declare, declared, instances, settle
from nos_rules.frames import Row, TableRow, TableRows
from nos_rules.moment import seen
from nos_rules.nos.equipment import Gear, Item, Weapon, bare_hands
from nos_rules.nos.spells import Spell, dice_up_to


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


MAX_HP = 1000
MAX_SPARES = 10
MAX_ROUTINES = 10
MAX_ATTACKS = 20
MAX_SPELLS = 50
MAX_ITEMS = 50
MAX_HIT_DICE = 100
MAX_NOTES = 2000

# The groups of a sheet's fields, in the order of its form. Those that name none come last.
NAME, COMBAT, SCORES, WEAPON = "Nome", "Punteggi", "Caratteristiche", "Arma"
ROUTINES = "Più attacchi in un round"
EQUIPMENT = "Scudo, elmo e armi di riserva"
SPELLS = "Incantesimi"
ITEMS = "Pozioni e altri oggetti"
CREATURE = "PF attuali, morale e dadi vita"

_creature_dice = dice_up_to(MAX_HP, MAX_HIT_DICE)


def _score(label: str, aliases: str) -> Any:
    return declare(label, 1, 40, default=10, aliases=aliases, group=SCORES)


def _skill(label: str, **more: Any) -> Any:
    return declare(label, -20, 40, default=None, hint="nessuna", **more)


def _routine(_label: str, weapons: object) -> tuple[Weapon, ...]:
    return instances("Attacchi in un round", Weapon, weapons, MAX_ATTACKS)


class Moment(NamedTuple):
    """What a rule can read of a creature in a fight, beyond its sheet."""

    current_hp: int
    conditions: tuple[str, ...] = ()
    round: int = 0


@dataclass(frozen=True)
class Combatant(TableRow, Stored):
    """An adventurer or a monster. Two are equal when their values are equal.

    Attributes:
        name: What logs and tables call it.
        hp: PF when unhurt.
        armor_class: CA with shield and helm on.
        strength: A score such as 14, not its modifier; so too the other three abilities.
        skill: The weapon skill. None is untrained, as for perception, stealth and dialectic.
        resistance: What its armour takes off each blow.
        weapon: None fights unarmed.
        spares: The weapons that it can draw.
        shield: It can be given up to deflect a blow; so too the helm.
        heavy_armor: Its unarmed blows do 1d2, not 1.
        speed: Metres in a round. None is the settings' base speed, plus DES.
        level: Only the advice on which monsters deflect looks at it.
        side: None leaves it to the fight.
        role: None is a player character in the party, and a monster among the foes.
        temperament: How readily it tests its morale.
        leader: The others on its side take their morale from it.
        employer: The name of whoever hired it.
        routines: The ways in which it can attack in a round, each a tuple of weapons: two claws
            and a bite are `((claw, claw, bite),)`. Without any, it makes one attack with `weapon`.
        morale: Its own morale, as a stat block prints it. None works it out from CAR.
        regeneration: The PF that it regains at the end of each round, while it is conscious.
        hit_dice: The dice that its PF come from, such as "2d8+1".
        number_appearing: The dice of how many are met together, such as "2d4".
        each_hp: The PF of each of those met together, if they are listed. `copies` hands them out.
        current_hp: The PF with which it enters a fight; at 0 it is unconscious. None is unhurt.
        spells: Those that it can cast.
        items: Its potions, and whatever else it can use up.
        encounter: The name of the encounter that it belongs to.
        notes: Whatever else its sheet says. No rule reads it.
    """

    name: str = declare(
        "Nome", aliases="personaggio, nome personaggio, combattente, nome combattente", group=NAME
    )
    hp: int = declare(
        "PF",
        1,
        MAX_HP,
        group=COMBAT,
        aliases="punti ferita, pf max, pf massimi, punti ferita massimi, "
        "hit points, max hp, hp max",
    )
    armor_class: int = declare(
        "CA", 0, 50, aliases="classe armatura, ac, armour class", group=COMBAT
    )
    _: KW_ONLY
    strength: int = _score("FOR", "forza, str")
    dexterity: int = _score("DES", "destrezza, dex")
    constitution: int = _score("COS", "costituzione, con")
    charisma: int = _score("CAR", "carisma, cha")
    skill: int | None = _skill(
        "Competenza", aliases="comp, competenza armi, competenza arma", group=COMBAT
    )
    resistance: int = declare("Resistenza", 0, 50, default=0, aliases="res", group=COMBAT)
    weapon: Weapon | None = declare("Arma impugnata", default=None, hint="mani nude", group=WEAPON)
    spares: tuple[Weapon, ...] = declare(
        "Armi di riserva", default=(), most=MAX_SPARES, group=EQUIPMENT
    )
    shield: Gear | None = declare("Scudo", default=None, group=EQUIPMENT)
    helm: Gear | None = declare("Elmo", default=None, aliases="helmet", group=EQUIPMENT)
    heavy_armor: bool = declare(
        "Armatura pesante", default=False, aliases="heavy armour", group=EQUIPMENT
    )
    perception: int | None = _skill("Percezione")
    stealth: int | None = _skill("Furtività")
    dialectic: int | None = _skill("Dialettica")
    speed: int | None = declare(
        "Velocità", 0, 200, default=None, aliases="movimento, movement, move, mv", hint="base"
    )
    level: int = declare("Livello", 0, 50, default=1, aliases="liv", group=CREATURE)
    side: Side | None = declare(
        "Schieramento", default=None, aliases="fazione, lato, parte, squadra", hint="da decidere"
    )
    role: Role | None = declare("Ruolo", default=None, hint="automatico")
    temperament: Temperament = declare(
        "Indole", default=Temperament.ORDINARY, aliases="temperamento", group=CREATURE
    )
    leader: bool = declare("Capo", default=False)
    employer: str | None = declare(
        "Assoldato da", default=None, aliases="datore di lavoro, padrone", hint="nessuno"
    )
    routines: tuple[tuple[Weapon, ...], ...] = declare(
        "Sequenze di attacchi", default=(), most=MAX_ROUTINES, check=_routine, group=ROUTINES
    )
    morale: int | None = declare(
        "Morale", 0, 30, default=None, aliases="ml", hint="automatico", group=CREATURE
    )
    regeneration: int = declare("Rigenerazione", 0, 100, default=0, group=CREATURE)
    hit_dice: str | None = declare(
        "Dadi vita",
        default=None,
        check=_creature_dice,
        column="dv",
        aliases="dadi vita, dado vita, hd",
        hint="es. 2d8+1",
        group=CREATURE,
    )
    number_appearing: str | None = declare(
        "Numero tipico", default=None, check=_creature_dice, hint="es. 2d4", group=CREATURE
    )
    each_hp: tuple[int, ...] = declare(
        "PF delle copie", 1, MAX_HP, default=(), most=100, hint="es. 5, 4, 7", group=CREATURE
    )
    current_hp: int | None = declare(
        "PF attuali",
        0,
        MAX_HP,
        default=None,
        aliases="punti ferita attuali, pf correnti, pf rimasti, current hit points",
        hint="tutti",
        group=CREATURE,
    )
    spells: tuple[Spell, ...] = declare("Incantesimi", default=(), most=MAX_SPELLS, group=SPELLS)
    items: tuple[Item, ...] = declare(
        "Oggetti", default=(), most=MAX_ITEMS, aliases="pozioni", group=ITEMS
    )
    encounter: str | None = declare("Incontro", default=None, hint="nessuno")
    notes: str = declare("Note", default="", most=MAX_NOTES, column="annotazioni")
    # `replace` hands this on, so that a copy can tell that it lost gear and kept its CA.
    _worn: InitVar[tuple[int, int] | None] = None
    conditions: ClassVar[tuple[str, ...]] = ()  # outside a fight; see `in_fight`
    round: ClassVar[int] = 0

    def __post_init__(self, _worn: tuple[int, int] | None) -> None:
        super().__post_init__()
        if self.current_hp is not None:
            hurt = whole(f"PF attuali di {self.name}", self.current_hp, 0, self.hp) < self.hp
            settle(self, current_hp=self.current_hp if hurt else None)
        settle(self, routines=tuple(filter(None, self.routines)))
        self._check_armor_class(_worn)

    def _check_armor_class(self, before: tuple[int, int] | None) -> None:
        from_gear = sum(item.armor_class for item in (self.shield, self.helm) if item)
        settle(self, _worn=(self.armor_class, from_gear))
        if before and before[0] == self.armor_class and before[1] > from_gear:
            warn(
                f"{self.name} ha perso scudo o elmo, ma la sua CA, che li comprende, è ancora "
                f"{self.armor_class}: passa anche armor_class={before[0] - before[1] + from_gear}."
            )

    def _row(self) -> Row:
        numbers = {spec.label: getattr(self, spec.name) for spec in stated_numbers(self)}
        carried = *self.spares, self.shield, self.helm
        traits = self.side, self.role, self.temperament, self.leader and "capo"
        return {
            "Nome": self.name,
            **numbers,
            "Arma": " oppure ".join(map(routine_text, self.attack_options)),
            "Porta con sé": ", ".join(item.name for item in carried if item),
            "Note": ", ".join(each for each in traits if each and each != Temperament.ORDINARY),
        }

    @property
    def wielded(self) -> Weapon:
        """What it strikes with: its weapon, the first of its routines, or its bare hands."""
        if self.weapon or not self.routines:
            return self.weapon or bare_hands(self.heavy_armor)
        return self.routines[0][0]

    @property
    def attack_options(self) -> tuple[tuple[Weapon, ...], ...]:
        """Each way in which it can attack in a round: its routines, then a weapon that none has."""
        listed = self.routines and any(self.wielded in routine for routine in self.routines)
        return self.routines if listed else (*self.routines, (self.wielded,))

    @property
    def attacks(self) -> tuple[Weapon, ...]:
        """The attacks that it makes in a round, unless it chooses another routine."""
        return self.attack_options[0]

    def on(self, side: Side) -> "Combatant":
        """The same creature on a side, with the role that the side implies if it had none."""
        implied = Role.PLAYER if side == Side.PARTY else Role.MONSTER
        role = self.role or (Role.HIRELING if self.employer else implied)
        return copied(self, {"side": member("Schieramento", Side, side), "role": role})

    def in_fight(self, hp: int, conditions: Iterable[str] = (), round: int = 0) -> "Combatant":
        """The sheet as a rule sees it in a fight.

        Its `current_hp` is a number even when it is unhurt, `conditions` has the names of its
        effects and "a terra" if it is prone, and `round` is the round being fought.
        """
        return seen(self, Moment(max(0, hp), tuple(sorted(conditions)), round))

    def copies(self, count: int) -> TableRows["Combatant"]:
        """So many of it, numbered when there is more than one, and with any PF listed for each."""
        if whole("Numero", count, 1, 1000) == 1 and not self.each_hp:
            return TableRows([self])
        names = [f"{self.name} {n}" for n in range(1, count + 1)] if count > 1 else [self.name]
        own = [replace(self, hp=hp, current_hp=None) for hp in self.each_hp] + [self] * count
        return TableRows(
            replace(who, name=name, each_hp=()) for name, who in zip(names, own, strict=False)
        )


FIELDS = declared(Combatant)
NUMBERS = {name: spec for name, spec in FIELDS.items() if spec.type is int}


def stated_numbers(who: Combatant) -> list[FieldSpec]:
    """The numbers that its sheet shows: not those left blank, nor the rarer ones while at 0."""
    held = ((spec, getattr(who, name)) for name, spec in NUMBERS.items())
    return [s for s, n in held if n is not None and (n or s.default != 0 or s.group == COMBAT)]


def routine_text(routine: Iterable[Weapon]) -> str:
    """A round's attacks in words, such as "2 × artiglio (1d3), morso (1d6)"."""
    counts = ((weapon, len(list(same))) for weapon, same in groupby(routine))
    return ", ".join(f"{n} × " * (n > 1) + _with_damage(weapon) for weapon, n in counts)


def _with_damage(weapon: Weapon) -> str:
    harmless = weapon.damage == "0" and not weapon.adds_strength
    return weapon.name if harmless else f"{weapon.name} ({weapon.damage})"


def combatant(who: object) -> Combatant:
    """The argument, if it is one combatant."""
    if not isinstance(who, Combatant):
        raise RulesError(f"Serve un nos.Combatant, non un {type(who).__name__}.")
    return who
