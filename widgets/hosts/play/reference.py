"""The API page under Voilà, where mkdocstrings is not there to expand its `::: name` lines."""

import inspect
import re
from collections.abc import Iterator
from enum import Enum
from pkgutil import resolve_name
from textwrap import indent
from typing import Any


def expand(markdown: str) -> str:
    """The Markdown with the signature and docstring of each name in place of its line."""
    return re.sub(
        r"^::: (\S+)$",
        lambda line: "\n\n".join(_entries(line[1], resolve_name(line[1]), 2)),
        markdown,
        flags=re.MULTILINE,
    )


def _entries(name: str, thing: Any, level: int) -> Iterator[str]:
    yield f"{'#' * level} `{name}`"
    if inspect.ismodule(thing):
        yield inspect.getdoc(thing) or ""
        for member in thing.__all__:
            yield from _entries(member, getattr(thing, member), level + 1)
    elif callable(thing):
        summary, _, rest = (inspect.getdoc(thing) or "").partition("\n\n")
        yield summary
        yield indent(f"{_usage(name, thing)}\n\n{rest}", "    ")


def _usage(name: str, thing: Any) -> str:
    if isinstance(thing, type) and issubclass(thing, Enum):
        return ", ".join(f'{each.name} = "{each.value}"' for each in thing)
    if isinstance(thing, type) and issubclass(thing, Exception):
        return f"except {name}: ..."
    given = inspect.signature(thing)
    plain = [
        each.replace(annotation=each.empty, default=_short(each.default))
        for each in given.parameters.values()
    ]
    return f"{name}{inspect.Signature(plain)}".replace("Ellipsis", "...")


def _short(default: object) -> object:
    """A default as it is worth reading: a whole settings object is not."""
    if isinstance(default, Enum):
        return default.value
    return default if default is inspect.Parameter.empty or len(repr(default)) < 20 else ...
