"""Writing Typst. Text enters only as a string literal, so none of it can become code."""

import re


class TypstCode(str):
    """An expression, such as `2fr` or `[content]`."""


def string(text: str) -> TypstCode:
    """The text as a literal."""
    whole = text.encode(errors="replace").decode()
    escaped = re.sub(r'["\\\x00-\x1f]', lambda found: f"\\u{{{ord(found[0]):x}}}", whole)
    return TypstCode(f'"{escaped}"')


def content(markup: str) -> TypstCode:
    """Markup that this module wrote, as an argument."""
    return TypstCode(f"[{markup.strip()}]")


def words(text: str) -> str:
    """Running text as markup. Its outer spaces stay markup, which Typst trims as a browser does."""
    spaced = re.sub(r"[ \t\r\n]+", " ", re.sub(r"(?<=\w)'", "’", text))
    if not (inner := spaced.strip(" ")):
        return spaced
    return f"{' ' * spaced.startswith(' ')}#{string(inner)};{' ' * spaced.endswith(' ')}"


def call(function: str, *arguments: object, **named: object) -> str:
    """A call, as markup."""
    given = [*map(value, arguments), *(f"{name}: {value(each)}" for name, each in named.items())]
    return f"#{function}({', '.join(given)});"


def value(given: object) -> str:
    """A Python value as an expression."""
    match given:
        case TypstCode():
            return given
        case str():
            return string(given)
        case list() | tuple():
            return f"({''.join(f'{value(each)}, ' for each in given)})"
    return str(given).lower()  # a number, a boolean or None
