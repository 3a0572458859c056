"""All in which some rules depart from the book's, in words: numbers, functions and additions."""

import inspect
import re
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup, escape

from nos_rules.explain import Basis, signed
from nos_rules.house_rules import HouseRules
from nos_rules.settings import BaseSettings, Setting, departure, printed
from nos_widgets.edition import edition
from nos_widgets.games import GAMES, Game
from nos_widgets.kit.markup import basis_class, join

_BOX = Markup('<blockquote class="nos-block {}"><p class="nos-label">{}</p>{}</blockquote>\n')
_NAMED = Markup("{} <strong>{}</strong>{}")
# The rules that list each game's kinds of attack, and its actions.
_ATTACKS = {"nos": "N12", "hell_dawn": "H10"}
_ACTIONS = {"nos": "N09", "hell_dawn": "H10"}


class Change(NamedTuple):
    """One departure from the book."""

    game: str
    rule: str
    basis: Basis
    text: Markup
    is_number: bool = False  # a new value for a setting of the book, whose text already shows it


def changes(rules: HouseRules) -> list[Change]:
    """Those of both games."""
    kinds = _numbers, _functions, _additions
    return [each for game in GAMES for kind in kinds for each in kind(game, game.settings(rules))]


def boxed(found: list[Change]) -> Markup:
    """The edition's own in one box, and the house rules in another."""
    boxes = (
        _BOX.format(basis_class(basis), basis.capitalize(), join(*lines))
        for basis in (Basis.EDITION, Basis.HOUSE)
        if (lines := [Markup("<p>{}</p>").format(c.text) for c in found if c.basis == basis])
    )
    return join(*boxes)


def stated(declared: Setting, value: int | str) -> Markup:
    """A setting and its value, with the default or the alternatives."""
    if declared.phrases:
        return escape(declared.sentence(value))
    aside, spoken = "", declared.spoken
    if value != declared.default:
        aside = f" (invece di {spoken(declared.default)})"
    elif isinstance(declared.choices, tuple):
        aside = f" (in alternativa: {', '.join(spoken(c) for c in declared.choices if c != value)})"
    return Markup("{}: <strong>{}</strong>{}.").format(declared.label, spoken(value), aside)


def _numbers(game: Game, settings: BaseSettings) -> Iterator[Change]:
    book = printed(settings).declared()
    for name, each in settings.declared().items():
        if (basis := settings.basis(name)) in (Basis.HOUSE, Basis.EDITION):
            before = book.get(name, each) if basis == Basis.EDITION else each
            why = Markup(" <em>{}</em>").format(each.reason) if each.reason else ""
            text = join(stated(before, getattr(settings, name)), "" if name in book else why)
            yield Change(game.key, each.rule, basis, text, name in book)


def _functions(game: Game, settings: BaseSettings) -> Iterator[Change]:
    own = game.settings(edition().rules).replacements
    for name, function in settings.replacements.items():
        book = settings.replaceable()[name]
        rule = "".join(re.findall(r"\b[NH]\d\d\b", book.__doc__ or "")[:1])
        said = "" if function.__doc__ == book.__doc__ else _summary(function)
        text = Markup("{} (<code>{}</code>)").format(said or "Questa regola è riscritta.", name)
        basis = departure(settings) if own.get(name) is function else Basis.HOUSE
        yield Change(game.key, rule, basis, text)


def _additions(game: Game, settings: BaseSettings) -> Iterator[Change]:
    own, basis = game.settings(edition().rules).attack_kinds, departure(settings)
    for kind in settings.attack_kinds:
        numbers = _modifiers(colpire=kind.to_hit, danni=kind.damage, difesa=kind.defense)
        text = _NAMED.format("In più c'è l'attacco", kind.name, _after(numbers))
        yield Change(game.key, _ATTACKS[game.key], basis if kind in own else Basis.HOUSE, text)
    for action in settings.actions:
        text = _NAMED.format("In più c'è l'azione", action.key, f". {_summary(action)}")
        yield Change(game.key, _ACTIONS[game.key], basis, text)
    for each in settings.conditions:
        does = _modifiers(colpire=each.to_hit, difesa=each.defense) + ["non agisce"] * each.helpless
        text = _NAMED.format("Condizione", each.name, _after(does))
        yield Change(game.key, _ACTIONS[game.key], basis, text)


def _summary(thing: object) -> str:
    """The first paragraph of its own docstring."""
    return " ".join(inspect.cleandoc(thing.__doc__ or "").partition("\n\n")[0].split())


def _modifiers(**numbers: int) -> list[str]:
    return [f"{what} {signed(value)}" for what, value in numbers.items() if value]


def _after(parts: list[str]) -> str:
    return f": {', '.join(parts)}." if parts else "."
