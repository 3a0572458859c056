"""Finding chance that a reader's function takes from elsewhere than its dice source.

The code is read, not run: a branch that is seldom taken counts as much as any other.
"""

import dis
import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from nos_rules import dice

RANDOM_MODULES = "random", "_random", "secrets", "numpy.random"
MAX_FUNCTIONS = 200  # followed from one rule: enough for an author's helpers


def chance_fault(function: object, instead: str) -> str:
    """The rest of a sentence that refuses a function with chance of its own; or ""."""
    if not (found := _own_chance(function)):
        return ""
    why = "e così il calcolo esatto, i semi e i dadi veri non la seguono"
    return f"usa «{found}», {why}. Chiedi i dadi {instead}."


def _own_chance(rule: object) -> str:
    """The name of the chance that a function or its helpers use, such as "random"; or ""."""
    functions = [*_functions(rule)]
    for function in functions:
        for value in _mentioned(function):
            if name := _chance_in(value):
                return name
            if len(functions) < MAX_FUNCTIONS:
                functions += [each for each in _functions(value) if each not in functions]
    return ""


def _chance_in(value: object) -> str:
    if value is dice.roll:
        return "dice.roll"
    if value is dice.Seeded or isinstance(value, dice.Seeded):
        return "dice.Seeded"
    owner = getattr(value, "__self__", None) if callable(value) else None
    for each in value, owner:
        module = each.__name__ if isinstance(each, ModuleType) else getattr(each, "__module__", "")
        if any(f"{module}.".startswith(f"{name}.") for name in RANDOM_MODULES):
            return "random"
    return ""


def _functions(value: object) -> Iterator[FunctionType]:
    """The reader's own code behind something that can be called."""
    if isinstance(value, partial):
        yield from _functions(value.func)
    elif isinstance(value, MethodType):
        yield from _functions(value.__func__)
    elif isinstance(value, FunctionType):
        package = str(value.__globals__.get("__name__")).partition(".")[0]
        if package != "nos_rules" and package not in sys.stdlib_module_names:
            yield value
    elif callable(value) and isinstance(type(value).__call__, FunctionType):
        yield from _functions(type(value).__call__)


def _mentioned(function: FunctionType) -> Iterator[object]:
    """All that its code names from outside: globals, closures, defaults and imports."""
    names = dict(function.__globals__)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not yet assigned
            names[name] = cell.cell_contents
    yield from function.__defaults__ or ()
    yield from _named(function.__code__, names)


def _named(code: CodeType, names: dict[str, Any]) -> Iterator[object]:
    value = None
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_GLOBAL", "LOAD_DEREF"):
            value = names.get(step.argval)
        elif step.opname in ("LOAD_ATTR", "LOAD_METHOD") and isinstance(value, ModuleType):
            value = getattr(value, step.argval, None)
        elif step.opname == "IMPORT_NAME" and step.argval in RANDOM_MODULES:
            value = random
        else:
            value = None
        yield value
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _named(inner, names)
