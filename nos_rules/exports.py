"""A game's public names, imported on first use: a page about one rule need not load the simulator.

They are listed in the package's `__init__.pyi`, where type checkers and editors read them too.
"""

import ast
import inspect
import pkgutil
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from nos_rules.arguments import checked


def public_names(package: str) -> tuple[list[str], Callable[[str], Any], Callable[[], list[str]]]:
    """The package's `__all__`, `__getattr__` and `__dir__`. Functions check their arguments."""
    stub = ast.parse(pkgutil.get_data(package, "__init__.pyi") or "")
    imports = (line for line in stub.body if isinstance(line, ast.ImportFrom))
    homes = {each.name: str(line.module) for line in imports for each in line.names}
    namespace = vars(sys.modules[package])

    def get(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        found = _imported(homes[name], name)
        if inspect.isfunction(found):
            found = checked(found)
            top, _, game = package.rpartition(".")
            found.__module__, found.__qualname__ = top, f"{game}.{name}"  # for pickle
        return namespace.setdefault(name, found)

    return list(homes), get, lambda: sorted({*namespace, *homes})


def _imported(module: str, name: str) -> Any:
    """What `from module import name` gives."""
    members = vars(import_module(module))
    return members[name] if name in members else import_module(f"{module}.{name}")
