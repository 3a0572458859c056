"""A reader's function in the place of a rule, held to that rule's signature and result."""

import inspect
from collections.abc import Callable
from functools import cache, wraps
from importlib import import_module
from typing import Any, get_type_hints

from nos_rules import dice
from nos_rules.arguments import conformed, described
from nos_rules.chance import chance_fault
from nos_rules.errors import RulesError, line_in

MAX_ROLLS = 1000


class ReplacementError(RulesError):
    """A replaced rule failed. What it raised, if anything, is the `__cause__`."""

    def __init__(self, rule: str, fault: str) -> None:
        self.rule = rule
        super().__init__(f"La regola sostituita «{rule}» {fault}")


def offer(settings: Any, module: str) -> None:
    """Let a game's class of settings replace the `RULES` of a module, loaded when first asked for.

    The game's package joins the two, since every rule imports the settings.
    """

    @cache
    def rules() -> dict[str, Callable[..., Any]]:
        return {rule.__name__: rule for rule in import_module(module).RULES}

    settings._replaceable = staticmethod(rules)


def check_signature(book: Callable[..., Any], function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, if it can be called as the book's is, and takes no dice of its own."""
    wanted = inspect.signature(book).parameters.values()
    by_place = [each.name for each in wanted if each.kind is each.POSITIONAL_OR_KEYWORD]
    by_name = {each.name: None for each in wanted if each.kind is each.KEYWORD_ONLY}
    try:
        inspect.signature(function).bind(*by_place, **by_name)
    except (TypeError, ValueError):
        names = ", ".join(each.name for each in wanted)
        fault = f"deve essere una funzione con gli stessi argomenti di quella del libro: {names}."
        raise ReplacementError(book.__name__, fault) from None
    if fault := chance_fault(function, 'a source, per esempio con source.roll("1d6").total'):
        raise ReplacementError(book.__name__, fault)
    return function


class _Counted:
    """A source that ends a rule which would roll for ever."""

    def __init__(self, source: dice.Source, rule: str) -> None:
        self._source, self._rule, self._rolls = source, rule, 0

    def roll(self, expression: str | dice.Expression, reason: str = "") -> dice.Roll:
        self._rolls += 1
        if self._rolls > MAX_ROLLS:
            raise ReplacementError(self._rule, f"non smette di tirare: più di {MAX_ROLLS} tiri.")
        return self._source.roll(expression, reason)


def _with_points(given: Any) -> Any:
    """Outside a fight an unhurt sheet has no `current_hp`, but a rule is always shown a number."""
    # `vars`, since reading the attribute would tell a solver that the rule does.
    unhurt = hasattr(given, "in_fight") and vars(given).get("current_hp", 0) is None
    return given.in_fight(given.hp) if unhurt else given


def guarded(book: Callable[..., Any], function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, given every argument of the book's, and named in whatever goes wrong."""
    name, signature = book.__name__, inspect.signature(book)
    hints = get_type_hints(book)
    returns, takes_sheet = hints["return"], any(hasattr(h, "current_hp") for h in hints.values())
    names = list(signature.parameters)
    all_by_place = all(p.kind is p.POSITIONAL_OR_KEYWORD for p in signature.parameters.values())

    @wraps(book)
    def replaced(*args: Any, **kwargs: Any) -> Any:
        if kwargs or len(args) != len(names) or not all_by_place:  # binding is slow
            given = signature.bind(*args, **kwargs)
            given.apply_defaults()
            args, kwargs = given.args, given.kwargs
        if takes_sheet:
            args = tuple(map(_with_points, args))
        if "source" in names:
            at = names.index("source")
            args = (*args[:at], _Counted(args[at], name), *args[at + 1 :])
        try:
            result = function(*args, **kwargs)
        except (dice.MissingDice, ReplacementError):
            raise
        except RulesError as error:
            fault = f"si è fermata{line_in(function, error)}. {error}"
            raise ReplacementError(name, fault) from error
        except Exception as error:
            fault = f"si è fermata con un errore: {type(error).__name__}: {error}"
            fault += line_in(function, error)
            raise ReplacementError(name, fault) from error
        try:
            return conformed(returns, result)
        except TypeError:
            fault = f"deve restituire {described(returns)}, non {_described(result)}"
            raise ReplacementError(name, f"{fault}{line_in(function)}.") from None

    return replaced


def _described(result: object) -> str:
    if isinstance(result, tuple | list) and result:
        kinds = dict.fromkeys(described(type(each)) for each in result)
        return f"un elenco con {' e '.join(kinds)}"
    return described(type(result))
