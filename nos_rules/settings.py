"""House rules as data: each setting is declared once, and forms, files and pages follow from it."""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from nos_rules.errors import unknown, whole, yes_or_no
from nos_rules.explain import Basis

Value = TypeVar("Value", bound=int | str)


@dataclass(frozen=True)
class Setting:
    """One option or stand-in value."""

    key: str  # its name in a house-rules file
    label: str
    default: int | str
    choices: tuple[str, ...] | range | None  # words, whole numbers, or None for yes and no
    rule: str
    basis: Basis  # of the default
    reason: str

    def checked(self, value: object) -> int | str:
        """The value as the rules use it, or a refusal that names the valid ones."""
        if self.choices is None:
            return yes_or_no(self.label, value)
        if isinstance(self.choices, range):
            return whole(self.label, value, self.choices[0], self.choices[-1])
        if value not in self.choices:
            raise unknown(self.label, value, map(str, self.choices))
        return self.choices[self.choices.index(value)]


def setting(
    default: Value,
    choices: tuple[str, ...] | range | None = None,
    *,
    key: str,
    label: str,
    rule: str,
    basis: Basis,
    reason: str,
) -> Value:
    """Declare a field of a game's settings."""
    declared = Setting(key, label, default, choices, rule, basis, reason)
    return field(default=default, metadata={"setting": declared})


@dataclass(frozen=True, kw_only=True)
class BaseSettings:
    """What the settings of both games share. Change one with `dataclasses.replace`."""

    def __post_init__(self) -> None:
        for name, declared in self.declared().items():
            object.__setattr__(self, name, declared.checked(getattr(self, name)))

    @classmethod
    def declared(cls) -> dict[str, Setting]:
        """Every setting, by the name of its field."""
        return {each.name: each.metadata["setting"] for each in fields(cls)}

    def basis(self, name: str) -> Basis:
        """Whose word the value in force is: the default's own basis, or the group's."""
        declared: Any = self.__dataclass_fields__[name].metadata["setting"]
        return Basis(declared.basis) if getattr(self, name) == declared.default else Basis.HOUSE
