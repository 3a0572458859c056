"""What a question to a solver involves, by name, so that each fast path can say what it handles.

A path takes a question only if it has named all of it. So a field, a rule or an action that is
added later is never ignored: it goes to the general path, or is refused.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from nos_rules.errors import RulesError, quoted
from nos_rules.settings import BaseSettings


def named(**owners: str) -> frozenset[str]:
    """Names as `in_use` gives them.

    >>> sorted(named(Weapon="damage reload"))
    ['Weapon.damage', 'Weapon.reload']
    """
    return frozenset(f"{owner}.{name}" for owner, names in owners.items() for name in names.split())


@cache
def _defaults(kind: Any) -> list[tuple[str, str, object]]:
    given = (each for each in fields(kind) if each.init)  # the others follow from these
    return [(each.name, f"{kind.__name__}.{each.name}", each.default) for each in given]


def in_use(value: object, inert: Collection[str] = ()) -> Iterator[str]:
    """The fields that are not at their default, in a record and in those that it holds.

    The `inert` ones are passed over, with all that is in them.
    """
    if isinstance(value, tuple | list):
        for each in value:
            yield from in_use(each, inert)
    elif is_dataclass(value):
        kind: Any = type(value)
        for attribute, name, default in _defaults(kind):
            if name not in inert and (held := getattr(value, attribute)) != default:
                yield name
                if not isinstance(held, int | str):
                    yield from in_use(held, inert)


def changes(settings: BaseSettings) -> set[str]:
    """The rules that an edition replaces, and the kinds of thing that it adds.

    Its numbers and options are not among them: the rules that a solver runs read those.
    """
    numbers = {*settings.declared(), "_replacements"}
    others = (each for each in fields(settings) if each.name not in numbers)
    found = {f"Settings.{it.name}" for it in others if getattr(settings, it.name) != it.default}
    return found | {f"rule.{name}" for name in settings.replaced}


def not_exact(unhandled: Iterable[str], settings: BaseSettings, instead: str) -> RulesError:
    """The refusal of an exact solver that does not handle these."""
    words = {
        "Settings.actions": ", ".join(quoted(each.label) for each in settings.actions),
        "Settings.conditions": ", ".join(quoted(each.name) for each in settings.conditions),
    }
    names = (words.get(name) or quoted(name.partition(".")[2]) for name in sorted(unhandled))
    return RulesError(f"Il calcolo esatto non sa tenere conto di {', '.join(names)}: {instead}.")
