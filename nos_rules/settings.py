"""An edition as a value: its numbers and options, its kinds of attack, its replaced rules.

Each setting is declared once, and forms, files and pages follow from it.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields, make_dataclass, replace
from functools import cache, cached_property
from inspect import isclass
from typing import Any, ClassVar, Self, TypeVar, cast

from nos_rules.data import parse_json
from nos_rules.errors import (
    RulesError,
    one_line,
    one_of,
    quoted,
    suggestion,
    unknown,
    whole,
    yes_or_no,
)
from nos_rules.explain import Basis, Ruling, Term, number, shared_term
from nos_rules.replacement import check_signature, guarded

Value = TypeVar("Value", bound=int | str)
Rule = TypeVar("Rule", bound=Callable[..., Any])
Game = TypeVar("Game", bound="BaseSettings")

ATTACKS_KEY = "attacchi"
MAX_ATTACK_KINDS = 10
# Each number of an added kind of attack: its key in a file, and its label.
ATTACK_NUMBERS = {
    "to_hit": ("colpire", "Modificatore per colpire"),
    "damage": ("danni", "Modificatore ai danni"),
    "defense": ("difesa", "Modificatore alla propria difesa"),
}
MAX_MODIFIER = 20


@dataclass(frozen=True)
class Setting:
    """One option, number or stand-in value."""

    key: str  # its name in a house-rules file
    label: str
    default: int | str
    choices: tuple[str, ...] | range | None  # words, whole numbers, or None for yes and no
    rule: str
    basis: Basis  # of the default
    reason: str
    author: bool = False  # the author offers this choice
    phrases: tuple[str, ...] = ()  # of a yes or no: the sentence for no, then the one for yes
    words: tuple[str, ...] = ()  # what a reader sees for each choice, if not the choice itself

    def spoken(self, value: int | str) -> str:
        """A value as a reader sees it."""
        shown: dict[object, str] = dict(zip(self.choices or (), self.words, strict=False))
        return shown.get(value) or spoken(value)

    def sentence(self, value: int | str) -> str:
        """What a value means, for a reader."""
        return self.phrases[bool(value)] if self.phrases else f"{self.label}: {self.spoken(value)}."

    def checked(self, value: object) -> int | str:
        """The value as the rules use it, or a refusal that names the valid ones."""
        if self.choices is None:
            return yes_or_no(self.label, value)
        if isinstance(self.choices, range):
            return whole(self.label, value, self.choices[0], self.choices[-1])
        return one_of(self.label, value, self.choices)


def setting(
    default: Value,
    choices: tuple[str, ...] | range | None = None,
    *,
    key: str,
    label: str,
    rule: str,
    basis: Basis = Basis.RULE,
    reason: str = "",
    author: bool = False,
    yes: str = "",
    no: str = "",
    words: tuple[str, ...] = (),
) -> Value:
    """Declare a field of a game's settings. A number that the original states needs no reason."""
    phrases = (no, yes) if yes else ()
    declared = Setting(key, label, default, choices, rule, basis, reason, author, phrases, words)
    return field(default=default, metadata={"setting": declared})


def spoken(value: int | str) -> str:
    """A setting's value as a reader sees it."""
    if isinstance(value, bool):
        return "sì" if value else "no"
    return number(value) if isinstance(value, int) else str(value)


@dataclass(frozen=True)
class AttackKind:
    """A kind of attack that a group adds, with what it does to the blow and to one's defence."""

    name: str
    _: KW_ONLY
    to_hit: int = 0
    damage: int = 0
    defense: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", one_line("Nome dell'attacco", self.name, 30).lower())
        span = -MAX_MODIFIER, MAX_MODIFIER
        for name, (_, label) in ATTACK_NUMBERS.items():
            value = whole(f"{label} di «{self.name}»", getattr(self, name), *span)
            object.__setattr__(self, name, value)


@dataclass(frozen=True)
class AddedCondition:
    """A condition that an edition adds, with what it does to whoever is in it."""

    name: str
    _: KW_ONLY
    to_hit: int = 0
    defense: int = 0
    helpless: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", one_line("Nome della condizione", self.name, 30).lower())
        object.__setattr__(self, "helpless", yes_or_no("Impedisce di agire", self.helpless))
        for name in ("to_hit", "defense"):
            label = f"{ATTACK_NUMBERS[name][1]} di «{self.name}»"
            value = whole(label, getattr(self, name), -MAX_MODIFIER, MAX_MODIFIER)
            object.__setattr__(self, name, value)


@dataclass(frozen=True, kw_only=True)
class BaseSettings:
    """What the settings of both games share. Change a value with `dataclasses.replace`."""

    _game: ClassVar[str] = ""  # its field in `HouseRules`
    _replaceable: ClassVar[Any] = dict  # `replacement.offer` sets a game's
    _edition: ClassVar[str] = ""  # the name given to `as_edition`

    attack_kinds: tuple[AttackKind, ...] = ()
    actions: tuple[type[Any], ...] = field(default=(), repr=False)  # added by `with_action`
    conditions: tuple[AddedCondition, ...] = field(default=(), repr=False)
    _replacements: tuple[tuple[str, Callable[..., Any]], ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        for name, declared in _declared(type(self)).items():
            if (value := getattr(self, name)) is not declared.default:
                object.__setattr__(self, name, declared.checked(value))
        object.__setattr__(self, "attack_kinds", tuple(self.attack_kinds))
        if len(self.attack_kinds) > MAX_ATTACK_KINDS:
            raise RulesError(f"Tipi di attacco aggiunti: il limite è {MAX_ATTACK_KINDS}.")

    @classmethod
    def of(cls, given: object) -> Self:
        """These settings, given as themselves or inside what `read_house_rules` returns."""
        found = getattr(given, cls._game, given)
        if not isinstance(found, cls):
            other = f"{given._game}." if isinstance(given, BaseSettings) else ""
            raise RulesError(
                f"Per «settings» serve un {cls._game}.Settings, "
                f"non un {other}{type(given).__name__}."
            )
        return found

    @classmethod
    def declared(cls) -> dict[str, Setting]:
        """Every setting, by the name of its field."""
        return dict(_declared(cls))

    def with_setting(
        self,
        name: str,
        default: int | str,
        choices: tuple[str, ...] | range | None = None,
        *,
        key: str,
        label: str,
        rule: str,
        reason: str = "",
    ) -> Self:
        """These settings with one more, which a rule reads as `settings.name`.

        `choices` are some words, a range of whole numbers, or None for yes and no. `key` is its
        name in a house-rules file, and `rule` that of the rule that states it, such as "C01".
        """
        keys = {ATTACKS_KEY, *(each.key for each in self.declared().values())}
        for word, is_taken in (name, hasattr(self, name)), (key, key in keys):
            if is_taken or not re.fullmatch("[a-z][a-z0-9_]{0,50}", word):
                fault = "esiste già" if is_taken else "può avere solo minuscole, cifre e _"
                raise RulesError(f"Il nome di impostazione {quoted(word)} {fault}.")
        offered = _choices(label, choices)
        added = Setting(key, label, default, offered, rule.upper(), Basis.HOUSE, reason, True)
        added = replace(added, default=added.checked(default))
        return self._extend(self._edition, (name, added))

    def as_edition(self, name: str) -> Self:
        """These settings as a named edition's own rules: only a later change is a house rule."""
        own = (
            (field_name, replace(each, default=getattr(self, field_name), basis=Basis.EDITION))
            for field_name, each in self.declared().items()
            if self.basis(field_name) == Basis.HOUSE
        )
        return self._extend(name, *own)

    def _extend(self, edition: str, *declared: tuple[str, Setting]) -> Self:
        base: type = type(self)
        return cast(Self, _extended(base, edition, *declared)(**self.__getstate__()))

    def term(self, name: str, label: str) -> Term:
        """A setting's number as a modifier, for a replaced rule to add to the book's."""
        if name not in (declared := _declared(type(self))):
            raise RulesError(f"L'impostazione {quoted(name)} non c'è.{suggestion(name, declared)}")
        rule = declared[name].rule
        return shared_term(label, getattr(self, name), rule, self.basis(name))

    def basis(self, name: str) -> Basis:
        """Whose word the value in force is: the default's own basis, or the group's."""
        return Basis.HOUSE if name in self._changed else _declared(type(self))[name].basis

    @cached_property
    def _changed(self) -> frozenset[str]:
        declared = _declared(type(self)).items()
        return frozenset(name for name, each in declared if getattr(self, name) != each.default)

    def cited(self, *names: str) -> tuple[Ruling, ...]:
        """Those of these settings that the group has changed, for an explanation to cite."""
        if self._changed.isdisjoint(names):
            return ()
        declared, cited = _declared(type(self)), []
        for name in names:
            if (value := getattr(self, name)) != (each := declared[name]).default:
                reason = f"Così invece il libro. {each.sentence(each.default)}"
                cited.append(Ruling(each.rule, Basis.HOUSE, each.sentence(value), reason))
        return tuple(cited)

    def with_attack(self, name: str, *, to_hit: int = 0, damage: int = 0, defense: int = 0) -> Self:
        """These settings with one more kind of attack, or with new numbers for an added one."""
        added = AttackKind(name, to_hit=to_hit, damage=damage, defense=defense)
        others = (each for each in self.attack_kinds if each.name != added.name)
        return replace(self, attack_kinds=(*others, added))

    def with_action(self, action: Any) -> Self:
        """These settings with one more action, a subclass of the game's `Action`.

        It takes the place of an added one with the same `key`. Like a replaced rule it is code,
        so no file or link holds it.
        """
        is_class: bool = isclass(action)
        if not is_class or getattr(action, "_game", None) != self._game:
            raise RulesError(f"Un'azione è una classe derivata da {self._game}.Action.")
        action._check()
        others = (each for each in self.actions if each.key != action.key)
        return replace(self, actions=(*others, action))

    def with_condition(
        self, name: str, *, to_hit: int = 0, defense: int = 0, helpless: bool = False
    ) -> Self:
        """These settings with one more condition, which an action or the game master can inflict.

        Whoever is in it adds `to_hit` to its attacks and `defense` to its defence; if `helpless`,
        it cannot act.
        """
        added = AddedCondition(name, to_hit=to_hit, defense=defense, helpless=helpless)
        others = (each for each in self.conditions if each.name != added.name)
        return replace(self, conditions=(*others, added))

    @classmethod
    def replaceable(cls) -> dict[str, Callable[..., Any]]:
        """The book's functions that `with_rules` can replace, by name."""
        return dict(cls._replaceable())

    def with_rules(self, **rules: Callable[..., Any] | None) -> Self:
        """These settings with some rules replaced; None puts the book's rule back.

        Each keyword is a name from `replaceable()`. A replacement has the signature of the book's
        function, which it may call, and takes any dice from the source that it is given.
        """
        offered, chosen = self.replaceable(), dict(self._replacements)
        for name, function in rules.items():
            if name not in offered:
                raise unknown("Regola da sostituire", name, offered)
            chosen.pop(name, None)
            if function is not None:
                chosen[name] = check_signature(offered[name], function)
        return replace(self, _replacements=tuple(sorted(chosen.items())))

    @cached_property
    def replaced(self) -> tuple[str, ...]:
        """The names of the replaced rules."""
        return tuple(name for name, _ in self._replacements)

    @property
    def replacements(self) -> dict[str, Callable[..., Any]]:
        """The replaced rules, as the keywords of `with_rules`."""
        return dict(self._replacements)

    def rule(self, book: Rule) -> Rule:
        """The rule in force: the book's function, unless these settings replace it."""
        if not self._replacements:
            return book
        return cast(Rule, self._guarded.get(book.__name__, book))

    @cached_property
    def _guarded(self) -> dict[str, Callable[..., Any]]:
        offered = self.replaceable()
        return {name: guarded(offered[name], function) for name, function in self._replacements}

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(self.__getstate__().values()))

    def __hash__(self) -> int:
        """Kept, since solvers look tables up by it. A game's class must name it to inherit it."""
        return self._hash

    def __getstate__(self) -> dict[str, Any]:
        """Without what is cached, which pickle could not hold."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def to_dict(self) -> dict[str, Any]:
        """The data, by the keys of the house-rules file. Replaced rules are code, and stay out."""
        data: dict[str, Any] = {
            each.key: getattr(self, name) for name, each in _declared(type(self)).items()
        }
        if self.attack_kinds:
            data[ATTACKS_KEY] = {
                kind.name: {key: getattr(kind, name) for name, (key, _) in ATTACK_NUMBERS.items()}
                for kind in self.attack_kinds
            }
        return data

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """The settings that `to_dict` gave. What is left out takes its default."""
        return cls().with_values(data)

    def with_values(self, data: Mapping[str, Any]) -> Self:
        """These settings with some data over them, by the keys of the house-rules file."""
        names = {each.key: name for name, each in _declared(type(self)).items()}
        values = _renamed("Voce", data, names | {ATTACKS_KEY: "attack_kinds"})
        numbers = {key: name for name, (key, _) in ATTACK_NUMBERS.items()}
        kinds = tuple(
            AttackKind(name, **_renamed("Voce di un attacco", each, numbers))
            for name, each in _mapping(values.get("attack_kinds", {})).items()
        )
        given = {each.name for each in kinds}
        kept = (each for each in self.attack_kinds if each.name not in given)
        values["attack_kinds"] = *kept, *kinds
        return replace(self, **values)

    def to_json(self) -> str:
        """`to_dict` as JSON text."""
        return json.dumps(self.to_dict(), ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> Self:
        """The settings that `to_json` wrote."""
        return cls.from_dict(parse_json(text))


def printed(settings: Game) -> Game:
    """The book's own settings for this game, whatever an edition has made of them."""
    return cast(Game, _book(settings)())


def added_settings(settings: BaseSettings) -> dict[str, Setting]:
    """Those that `with_setting` added, by name."""
    book = _declared(_book(settings))
    return {name: each for name, each in _declared(type(settings)).items() if name not in book}


def departure(settings: BaseSettings, *names: str) -> Basis:
    """Whose word it is, where these settings make a result other than the book's."""
    is_editions = settings._edition and settings._changed.isdisjoint(names)
    return Basis.EDITION if is_editions else Basis.HOUSE


def values_over(settings: BaseSettings, base: BaseSettings) -> dict[str, Any]:
    """The data in which some settings differ from others."""
    theirs = base.to_dict()
    return {key: value for key, value in settings.to_dict().items() if value != theirs.get(key)}


def _choices(label: str, given: tuple[str, ...] | range | None) -> tuple[str, ...] | range | None:
    if given is None or (isinstance(given, range) and given and given.step == 1):
        return given
    if isinstance(given, tuple | list) and given and all(isinstance(each, str) for each in given):
        return tuple(given)
    raise RulesError(
        f"{label}: i valori ammessi sono numeri di fila, come range(-5, 1), o un elenco di parole."
    )


def _book(settings: BaseSettings) -> type:
    line = type(settings).__mro__
    return line[line.index(BaseSettings) - 1]


@cache
def _extended(base: type, edition: str, *declared: tuple[str, Setting]) -> type:
    """A class of settings with more fields, or other defaults, declared as the game's own are."""
    own = [(n, Any, field(default=s.default, metadata={"setting": s})) for n, s in declared]
    held = {"_edition": edition, "__hash__": BaseSettings.__hash__}
    return make_dataclass("Settings", own, bases=(base,), namespace=held, frozen=True, kw_only=True)


def _read_declared(kind: type) -> dict[str, Setting]:
    return {each.name: each.metadata["setting"] for each in fields(kind) if each.metadata}


_declared: Callable[[type], dict[str, Setting]] = cache(_read_declared)


def _mapping(data: object) -> Mapping[str, Any]:
    if not isinstance(data, Mapping):
        raise RulesError("Regole della casa: qui serve un elenco di voci, ciascuna col suo valore.")
    return data


def _renamed(label: str, data: object, names: Mapping[str, str]) -> dict[str, Any]:
    return {names[one_of(label, key, names)]: value for key, value in _mapping(data).items()}
