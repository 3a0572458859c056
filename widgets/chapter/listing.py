"""A rule's real source, read from the package when the book is built."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from nos_widgets.chapter.blocks import Block
from nos_widgets.kit.markup import details


def folded(names: Sequence[str], body: Markup) -> Block:
    """Some functions' listings, behind their names."""
    fold = details(f"La regola in Python: {', '.join(names)}", body)
    return Block('<div class="nos-source">{}</div>').format(fold)


def listing(definition: Callable[..., Any]) -> Block:
    """One function or class, under the name of its module."""
    return Block(coloured(f"# {definition.__module__}\n{inspect.getsource(definition)}"))


def coloured(code: str) -> Markup:
    """Python, highlighted."""
    html = highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))
    return Markup('<pre class="nos-listing">{}</pre>').format(Markup(html))
