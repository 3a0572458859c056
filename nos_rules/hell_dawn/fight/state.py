"""A fight as a value: who is in it, whose turn it is, and what is still going on."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace

from nos_rules.errors import RulesError, member, quoted, whole
from nos_rules.explain import Explanation, Ruling
from nos_rules.hell_dawn import checks
from nos_rules.hell_dawn.base import Condition
from nos_rules.hell_dawn.characters import MAX_POINTS, Character, Kind, Weapon
from nos_rules.hell_dawn.chat import ChatRoll, plain
from nos_rules.hell_dawn.fight.commands import Pending
from nos_rules.hell_dawn.fight.effects import GRIPS, TOWARDS_SOMEBODY, Effect, Lasting
from nos_rules.hell_dawn.settings import DEFAULT, Settings
from nos_rules.hell_dawn.visibility import Visibility

MAX_FIGHTERS = 30
MAX_EFFECTS = 2000
MAX_ROUNDS = 100_000
REMEMBERED_ROLLS = 100


@dataclass(frozen=True)
class Fighter:
    """A character, and the harm taken so far."""

    character: Character
    constitution: int  # left
    debilitating: int = 0
    condition: Condition = Condition.STANDING

    def __post_init__(self) -> None:
        most = checks.instance("Personaggio", Character, self.character).constitution
        whole(f"Costituzione di {self.name}", self.constitution, 0, most)
        whole(f"Debilitanti di {self.name}", self.debilitating, 0, MAX_POINTS)
        checks.settle(self, condition=member("Stato", Condition, self.condition))

    @property
    def name(self) -> str:
        """The character's name."""
        return self.character.name

    @property
    def stands(self) -> bool:
        """Whether the character can act."""
        return self.condition is Condition.STANDING


@dataclass(frozen=True)
class Fight:
    """Everything about a fight. A round is what the game calls a turn: everybody acts once."""

    fighters: tuple[Fighter, ...] = ()  # in order of action
    settings: Settings = DEFAULT
    visibility: Visibility = Visibility.CLEAR
    round: int = 0  # 0 until the order is set
    place: int = 0  # of the one who acts now
    effects: tuple[Effect, ...] = ()
    pending: Pending | None = None
    taken: tuple[ChatRoll, ...] = ()  # the last rolls read, so that none counts twice

    def __post_init__(self) -> None:
        checks.settle(
            self,
            fighters=checks.instances("Personaggi", Fighter, self.fighters, MAX_FIGHTERS),
            visibility=member("Visibilità", Visibility, self.visibility),
            effects=checks.instances("Effetti", Effect, self.effects, MAX_EFFECTS),
            taken=checks.instances("Tiri già letti", ChatRoll, self.taken, REMEMBERED_ROLLS),
        )
        checks.instance("Regole della casa", Settings, self.settings)
        whole("Turno", self.round, 0, MAX_ROUNDS)
        whole("Posto di chi agisce", self.place, 0, max(len(self.fighters) - 1, 0))
        names = [plain(each.name) for each in self.fighters]
        for each, name in zip(self.fighters, names, strict=True):
            if names.count(name) > 1:
                raise RulesError(f"C'è già un personaggio che si chiama {quoted(each.name)}.")
        for effect in self.effects:
            self.fighter(effect.owner)
            if effect.kind in TOWARDS_SOMEBODY:
                self.fighter(effect.other)

    def fighter(self, name: str) -> Fighter:
        """The fighter of this name."""
        for each in self.fighters:
            if each.name == name:
                return each
        raise RulesError(f"In questo scontro nessuno si chiama {quoted(name)}.")

    @property
    def actor(self) -> Fighter | None:
        """Whose turn it is: nobody's before the order is set, or when all are down."""
        if self.round and self.fighters and self.fighters[self.place].stands:
            return self.fighters[self.place]
        return None

    def effect(self, kind: Lasting, owner: str, other: str | None = None) -> Effect | None:
        """A character's effect of this kind, if any; with `other`, only one that concerns it."""
        found = (e for e in self.effects if (e.kind, e.owner) == (kind, owner))
        return next((e for e in found if other in (None, e.other)), None)

    def holder(self, name: str) -> str:
        """Who has this character in a grip, or ""."""
        return next((e.owner for e in self.effects if e.kind in GRIPS and e.other == name), "")

    def at_hand(self, name: str) -> tuple[Weapon, ...]:
        """The weapons that a character has and has not dropped."""
        weapons = self.fighter(name).character.weapons
        return tuple(each for each in weapons if not self.effect(Lasting.DROPPED, name, each.name))

    def carried(self, name: str) -> tuple[Weapon, ...]:
        """Those at hand that can parry or be dropped: not claws or fangs."""
        return tuple(each for each in self.at_hand(name) if each.kind is not Kind.BARE)

    def guns(self, name: str) -> tuple[Weapon, ...]:
        """Those at hand that are firearms."""
        return tuple(each for each in self.at_hand(name) if each.kind is Kind.FIREARM)

    def unwary(self, name: str) -> tuple[str, ...]:
        """The others whom a character can still sneak up on (H04)."""
        others = (each.name for each in self.fighters if each.name != name)
        return tuple(each for each in others if not self.effect(Lasting.SEEN, name, each))

    def can_guard(self, name: str) -> bool:
        """Whether a character has two weapons of one kind to defend with (H06)."""
        fields = [weapon.kind.field for weapon in self.carried(name)]
        return self.fighter(name).stands and len(set(fields)) < len(fields)

    def with_fighter(self, fighter: Fighter) -> "Fight":
        """The fight with this fighter in place of its namesake."""
        fighters = tuple(fighter if each.name == fighter.name else each for each in self.fighters)
        return replace(self, fighters=fighters)

    def with_effect(self, new: Effect) -> "Fight":
        """The fight with this effect, which replaces an older one of its kind and names."""
        key = new.kind, new.owner, new.other
        others = (e for e in self.effects if (e.kind, e.owner, e.other) != key)
        return replace(self, effects=(*others, new))

    def without(self, ends: Callable[[Effect], bool]) -> "Fight":
        """The fight without the effects that end."""
        return replace(self, effects=tuple(each for each in self.effects if not ends(each)))

    def ending(self, owner: str, *kinds: Lasting) -> "Fight":
        """The fight without a character's effects of these kinds."""
        return self.without(lambda effect: effect.owner == owner and effect.kind in kinds)


Step = tuple[Fight, tuple[Explanation, ...]]
# An action as it unfolds. It explains each batch of dice before it acts on them.
Play = Generator[Explanation, None, Fight]


def news(title: str, rule: str, text: str, *rests_on: Ruling) -> Explanation:
    """An event without a sum."""
    return Explanation(title, rule, verdict=text, rulings=rests_on)
