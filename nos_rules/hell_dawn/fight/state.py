"""A fight at one moment: who is in it, whose turn it is, and what is still going on."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from nos_rules import core
from nos_rules.errors import RulesError, quoted, whole
from nos_rules.fields import instance, instances, settle
from nos_rules.hell_dawn.attack import Attack
from nos_rules.hell_dawn.base import Condition
from nos_rules.hell_dawn.blow import Blow, blows
from nos_rules.hell_dawn.characters import MAX_POINTS, Character, Kind, Modifier, Weapon
from nos_rules.hell_dawn.chat import plain
from nos_rules.hell_dawn.circumstances import ORDINARY, Circumstances
from nos_rules.hell_dawn.fight.effects import GRIPS, TOWARDS_SOMEBODY, Effect, EffectKind
from nos_rules.hell_dawn.settings import DEFAULT, Settings
from nos_rules.hell_dawn.transcript import Transcript
from nos_rules.hell_dawn.visibility import Visibility
from nos_rules.settings import AddedCondition

MAX_FIGHTERS = 30
MAX_EFFECTS = 2000
MAX_ROUNDS = 100_000


class Topic(StrEnum):
    """What a question is about."""

    ROLL = core.ROLL
    ACTION = "azione"


class EventKind(StrEnum):
    """What an event is about.

    `ROUND` opens one of the game's turns. `ATTACK` holds the line that declares one in the chat.
    The `value` of `DAMAGE` is the blow's damage; of `WOUND` and `FALL`, the Costituzione left.
    """

    JOIN = "arrivo"
    LEAVE = "uscita"
    INITIATIVE = "iniziativa"
    ORDER = "ordine"
    ROUND = "turno"
    ACTION = "azione"
    STEALTH = "furtività"
    AIM = "mira"
    DRAW = "estrazione"
    RELOAD = "ricarica"
    ATTACK = "attacco"
    HIT = "a segno"
    MISS = "mancato"
    DAMAGE = "danno"
    WOUND = "ferita"
    FALL = "caduta"
    GRAPPLE = "presa"
    DISARM = "disarmo"
    POISON = "veleno"
    CORRECTION = "correzione"


@dataclass(frozen=True)
class Ammunition:
    """A weapon's ammunition. None of `spare` means that it never runs out."""

    weapon: str
    loaded: int
    spare: int | None

    def refilled(self, capacity: int) -> "Ammunition":
        """With as many rounds in the weapon as it holds, or as there are."""
        room = capacity - self.loaded
        taken = room if self.spare is None else min(room, self.spare)
        spare = None if self.spare is None else self.spare - taken
        return Ammunition(self.weapon, self.loaded + taken, spare)


@dataclass(frozen=True)
class Position:
    """How a target stood when last attacked."""

    target: str
    distance: float = 0
    circumstances: Circumstances = ORDINARY


@dataclass(frozen=True)
class Fighter:
    """A character in a fight.

    Attributes:
        character: The sheet.
        constitution: What is left of it.
        debilitating: The Debilitanti taken.
        condition: Whether the character stands.
        side: Those who share one are allies; "" is a side of one.
        acted: Whether the character has had their action in this turn.
        in_hand: The names of the weapons last drawn.
        ammunition: That of the weapons which are no longer as the sheet has them.
        attack_kind: The added kind of attack of the last action, if any.
        positions: Of those whom the character has attacked, the latest first.
        styles: The modifiers of the last attack.
        defence_styles: Those of the last defence.
    """

    character: Character
    constitution: int
    debilitating: int = 0
    condition: Condition = Condition.STANDING
    side: str = ""
    acted: bool = False
    in_hand: tuple[str, ...] = ()
    ammunition: tuple[Ammunition, ...] = ()
    attack_kind: str = ""
    positions: tuple[Position, ...] = ()
    styles: tuple[Modifier, ...] = ()
    defence_styles: tuple[Modifier, ...] = ()

    def __post_init__(self) -> None:
        most = instance("Personaggio", Character, self.character).constitution
        settle(
            self,
            constitution=whole(f"Costituzione di {self.name}", self.constitution, 0, most),
            debilitating=whole(f"Debilitanti di {self.name}", self.debilitating, 0, MAX_POINTS),
        )

    @property
    def name(self) -> str:
        """The character's name."""
        return self.character.name

    @property
    def stands(self) -> bool:
        """Whether the character can act."""
        return self.condition is Condition.STANDING

    @property
    def held(self) -> tuple[str, ...]:
        """The names of the weapons in hand. The first on the sheet is there from the start."""
        return self.in_hand or tuple(each.name for each in self.character.weapons[:1])

    def loaded(self, weapon: Weapon) -> bool:
        """Whether a weapon can be used as it is."""
        rounds = self.rounds(weapon)
        return not rounds or rounds.loaded > 0

    def rounds(self, weapon: Weapon) -> Ammunition | None:
        """A weapon's ammunition, if it is counted."""
        if not weapon.capacity:
            return None
        full = Ammunition(weapon.name, weapon.capacity, weapon.spare)
        return next((each for each in self.ammunition if each.weapon == weapon.name), full)


@dataclass(frozen=True, kw_only=True)
class State(core.State):
    """Everything about a fight. A round is what the game calls a turn: everybody acts once."""

    fighters: tuple[Fighter, ...] = ()  # in order of action
    settings: Settings = DEFAULT
    visibility: Visibility = Visibility.CLEAR
    round: int = 0  # 0 until the order is set
    turn: str = ""  # who is acting, or about to
    effects: tuple[Effect, ...] = ()
    attack: Attack | None = None  # the one being resolved
    chat: Transcript = field(default_factory=Transcript)

    def __post_init__(self) -> None:
        super().__post_init__()
        whole("Turno", self.round, 0, MAX_ROUNDS)
        instances("Personaggi", Fighter, self.fighters, MAX_FIGHTERS)
        instances("Effetti", Effect, self.effects, MAX_EFFECTS)
        names = {plain(each.name): each for each in self.fighters}
        for each in self.fighters:
            if names[plain(each.name)] is not each:
                raise RulesError(f"C'è già un personaggio che si chiama {quoted(each.name)}.")
        named = {effect.owner for effect in self.effects} | {self.turn}
        named |= {effect.other for effect in self.effects if effect.kind in TOWARDS_SOMEBODY}
        for name in named - {""}:
            self[name]

    def __getitem__(self, name: str) -> Fighter:
        for each in self.fighters:
            if each.name == name:
                return each
        raise RulesError(f"In questo scontro nessuno si chiama {quoted(name)}.")

    @property
    def actor(self) -> Fighter | None:
        """Whose turn it is: nobody's before the order is set, or when all are down."""
        return self[self.turn] if self.turn else None

    @property
    def attack_in_hand(self) -> Attack:
        """The attack that is being resolved."""
        if not self.attack:
            raise RulesError("Non c'è un attacco in corso.")
        return self.attack

    def sheet(self, name: str) -> Character:
        """A character's sheet as a rule sees it now."""
        who, conditions = self[name], (each.name for each in self.conditions(name))
        return who.character.in_fight(who.constitution, who.debilitating, conditions, self.round)

    def conditions(self, name: str) -> list[AddedCondition]:
        """The edition's conditions that a character is in."""
        added = self.settings.conditions
        return [each for each in added if self.effect(EffectKind.CONDITION, name, each.name)]

    def as_it_stands(self, attack: Attack) -> Attack:
        """An attack as the rules see it: with the sheets of now, and what conditions add."""
        targets = []
        for target in attack.targets:
            name = target.character.name
            added = (Modifier(each.name, each.defense) for each in self.conditions(name))
            modifiers = *target.modifiers, *added
            targets.append(replace(target, character=self.sheet(name), modifiers=modifiers))
        name = attack.attacker.name
        added = (Modifier(each.name, each.to_hit) for each in self.conditions(name))
        modifiers = *attack.modifiers, *added
        return replace(attack, attacker=self.sheet(name), targets=(*targets,), modifiers=modifiers)

    def blow(self, place: int) -> Blow:
        """One of its blows."""
        each = blows(self.as_it_stands(self.attack_in_hand), self.settings)
        return each[whole("Colpo", place, 0, len(each) - 1)]

    def foes(self, name: str) -> list[Fighter]:
        """Those still standing on another side."""
        side = self[name].side
        others = (each for each in self.fighters if each.stands and each.name != name)
        return [each for each in others if not side or each.side != side]

    @property
    def decided(self) -> bool:
        """Whether at most one side stands."""
        return not any(self.foes(each.name) for each in self.fighters if each.stands)

    def effect(self, kind: EffectKind, owner: str, other: str | None = None) -> Effect | None:
        """A character's effect of this kind, if any; with `other`, only one that concerns it."""
        found = (e for e in self.effects if e.kind == kind and e.owner == owner)
        return next((e for e in found if other in (None, e.other)), None)

    def holder(self, name: str) -> str:
        """Who has this character in a grip, or ""."""
        return next((e.owner for e in self.effects if e.kind in GRIPS and e.other == name), "")

    def hindrance(self, name: str) -> str:
        """Why a character can only pass, or ""."""
        if holder := self.holder(name):
            return f"{name} non può farlo finché {holder} non molla la presa (H11)."
        helpless = (each.name for each in self.conditions(name) if each.helpless)
        return next((f"{name} non può agire finché dura «{each}»." for each in helpless), "")

    def grip(self, name: str) -> Effect | None:
        """The hook or the pin that a character could go on with."""
        return self.effect(EffectKind.HOOKING, name) or self.effect(EffectKind.PINNING, name)

    def grapples(self, name: str) -> bool:
        """Whether a character holds somebody or is held."""
        return any(e.kind in GRIPS and name in (e.owner, e.other) for e in self.effects)

    def at_hand(self, name: str) -> tuple[Weapon, ...]:
        """The weapons that a character has and has not dropped, those last drawn first."""
        fighter = self[name]
        kept = (
            w
            for w in fighter.character.weapons
            if not self.effect(EffectKind.DROPPED, name, w.name)
        )
        drawn = [*fighter.in_hand, *(each.name for each in fighter.character.weapons)]
        return tuple(sorted(kept, key=lambda weapon: drawn.index(weapon.name)))

    def weapon(self, name: str, weapon: str) -> Weapon:
        """The one of those that has this name."""
        for each in self.at_hand(name):
            if each.name == weapon:
                return each
        raise RulesError(f"{name} non ha a portata di mano {quoted(weapon)}.")

    def carried(self, name: str) -> tuple[Weapon, ...]:
        """Those at hand that can parry or be dropped: not claws or fangs."""
        return tuple(each for each in self.at_hand(name) if each.kind is not Kind.BARE)

    def guns(self, name: str) -> tuple[Weapon, ...]:
        """Those at hand that are firearms."""
        return tuple(each for each in self.at_hand(name) if each.kind is Kind.FIREARM)

    def reloadable(self, name: str) -> tuple[Weapon, ...]:
        """Those at hand with room for rounds that are in stock, and the guns that count none."""

        def takes_more(weapon: Weapon) -> bool:
            if rounds := self[name].rounds(weapon):
                return rounds.loaded != weapon.capacity and rounds.spare != 0
            return weapon.kind is Kind.FIREARM

        return tuple(filter(takes_more, self.at_hand(name)))

    def unaware_of(self, name: str) -> tuple[str, ...]:
        """The others whom a character can still sneak up on (H04)."""
        others = (each.name for each in self.fighters if each.name != name and each.stands)
        return tuple(each for each in others if not self.effect(EffectKind.SEEN, name, each))

    def can_guard(self, name: str) -> bool:
        """Whether a character has two weapons of one kind, and free hands for them (H06)."""
        fields = [weapon.kind.field for weapon in self.carried(name)]
        able = self[name].stands and not self.grapples(name)
        return able and len(set(fields)) < len(fields)

    def position(self, name: str, target: str) -> Position | None:
        """How one character's target stood when either last attacked the other."""
        return next((p for p in self[name].positions if p.target == target), None)
