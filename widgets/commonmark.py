"""Markdown as JupyterLab reads it: CommonMark, GitHub's additions, TeX, and pasted pictures."""

import re
import sys
from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape, unescape
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

Attachments = Mapping[str, Mapping[str, str]]  # a cell's pictures: name, MIME type, base64
MATHS = {  # the tokens whose content is TeX, and how each is set
    "math_inline": "inline",
    "math_inline_double": "block",
    "math_block": "block",
    "amsmath": "block",
}
DIAGRAM = '<pre class="nos-diagram">'  # holds a mermaid block's text, until a script draws it
_ATTACHED = re.compile(r"""(<img\b[^>]*?\bsrc=["'])(attachment:[^"']*)""")


def parser() -> MarkdownIt:
    """A new parser. A task's `list_item_open` has `meta["checked"]`; a diagram is a `fence`."""
    options = {"tasklists": True, "strikethrough_single_tilde": True, "xhtmlOut": False}
    markdown = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    markdown.use(dollarmath_plugin, allow_labels=False, allow_blank_lines=False, double_inline=True)
    return markdown.use(amsmath_plugin).use(gfm_autolink_plugin)


def attached(address: str, attachments: Attachments) -> str:
    """A pasted picture's address as a `data:` one. Any other address stays as it is."""
    name = unquote(address.removeprefix("attachment:"))
    if not address.startswith("attachment:") or not attachments.get(name):
        return address
    kind, pieces = next(iter(attachments[name].items()))
    data = "".join(pieces).strip()
    is_svg_text = data.startswith("<")
    return f"data:{kind};base64,{b64encode(data.encode()).decode() if is_svg_text else data}"


def to_html(text: str, attachments: Attachments | None = None) -> str:
    """The HTML, with formulas as MathML, which browsers set by themselves."""
    markdown = parser()
    markdown.options["highlight"] = _code
    for kind in MATHS:
        markdown.add_render_rule(kind, _formula)
    html: str = markdown.render(text).rstrip()
    return _ATTACHED.sub(lambda img: img[1] + attached(img[2], attachments or {}), html)


def _formula(_renderer: Any, tokens: Sequence[Token], at: int, *_: Any) -> str:
    tex = tokens[at].content.strip()
    # latex2mathml does not know `aligned`, and would put a space after a decimal comma.
    known = tex.replace("{aligned}", "{align*}").replace("{,}", r"\text{,}")
    try:
        formula = convert_to_element(known, display=MATHS[tokens[at].type])
    except Exception:  # its errors have no common base
        return f'<code class="nos-problem" title="Formula non valida">{escape(tex)}</code>'
    for element in formula.iter():
        element.text = element.text and unescape(element.text)
    return tostring(formula, encoding="unicode", short_empty_elements=False)


def _code(code: str, language: str, _attributes: str) -> str:
    """A fenced block. An empty answer leaves it plain."""
    if language == "mermaid":
        return f"{DIAGRAM}{escape(code)}</pre>"
    if sys.platform == "emscripten":  # the browser has no Pygments
        return ""
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import get_lexer_by_name
    from pygments.util import ClassNotFound

    try:
        html = highlight(code, get_lexer_by_name(language), HtmlFormatter(nowrap=True))
    except ClassNotFound:
        return ""
    return f'<pre class="highlight"><code>{html}</code></pre>'
