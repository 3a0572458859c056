"""A rule's real source, read from the package when the book is built."""

import inspect
from collections.abc import Callable
from typing import Any

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from nos_widgets.chapter.blocks import Block
from nos_widgets.kit.markup import details, join


def source(*definitions: Callable[..., Any]) -> Block:
    """The code of some functions or classes, folded."""
    names = ", ".join(each.__name__ for each in definitions)
    listings = join(*map(_listing, definitions))
    folded = details(f"La regola in Python: {names}", listings)
    return Block('<div class="nos-source">{}</div>').format(folded)


def _listing(definition: Callable[..., Any]) -> Markup:
    code = f"# {definition.__module__}\n{inspect.getsource(definition)}"
    coloured = highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))
    return Markup("<pre>{}</pre>").format(Markup(coloured))
