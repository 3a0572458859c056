"""The marks in a chapter's Markdown, which tie its numbers and notes to the package.

    <span data-setting="nos.drawing">−2</span>
    <span data-setting="nos.x" data-when="no" data-otherwise="another phrase">a phrase</span>
    <span data-setting="nos.x" data-when="50" data-otherwise="il {}%">metà</span>
    <div data-notes="N10"></div>
    <div data-notes="nos"></div>     all that is added to a game, or rewritten in it

A notebook holds them as they are under the book's rules; an edition rewrites them with its own.
"""

import re
import zlib
from collections.abc import Iterator
from functools import cache
from html import escape, unescape
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from nos_rules import RulesError
from nos_rules.explain import Basis, signed
from nos_rules.house_rules import HouseRules
from nos_rules.settings import spoken
from nos_widgets.chapter.notes import notes
from nos_widgets.kit.markup import basis_class

if TYPE_CHECKING:
    from nos_widgets.commonmark import Attachments

_MARK = re.compile(
    r'<span data-setting="(?P<name>[\w.]+)"(?P<more>[^>]*)>(?P<text>.*?)</span>', re.S
)
_NOTES = re.compile(r'<div data-notes="([^"]*)">.*?</div>', re.S)
_ANY = re.compile(f"{_MARK.pattern}|{_NOTES.pattern}", re.S)
_LABELS = "|".join(sorted((basis.capitalize() for basis in Basis), key=len, reverse=True))
_STATEMENT = re.compile(rf"<blockquote>\s*<p><strong>(({_LABELS})\b[^<]*?)[.:]?</strong>")
_HOUSE = Markup('<span class="nos-house-value" title="Regola della casa. Nel libro: {}">{}</span>')


def stale(markdown: str, rules: HouseRules | None = None) -> Iterator[str]:
    """A complaint for each mark that does not say what the package, or an edition, says."""
    for mark in _MARK.finditer(markdown):
        written = _attribute(mark, "when") or mark["text"]
        if written != (right := _written(mark, rules or HouseRules())):
            yield f"{mark['name']}: «{written}» invece di «{right}»"


def with_notes(markdown: str, rules: HouseRules) -> str:
    """The text with each rule's notes as they stand under these house rules."""
    frame = '<div data-notes="{}">\n{}</div>'
    return _NOTES.sub(lambda at: frame.format(at[1], notes(at[1].split(), rules)), markdown)


def in_edition(markdown: str, rules: HouseRules) -> str:
    """The text with an edition's own values and notes, ready to be rendered."""
    return _MARK.sub(lambda mark: _substituted(mark, rules), with_notes(markdown, rules))


def rendered(markdown: str, rules: HouseRules, attachments: "Attachments | None" = None) -> str:
    """A Markdown cell of this edition, as HTML in which each mark can be found by its `key`."""
    from nos_widgets.commonmark import to_html  # the browser has the marks, but no Markdown

    def findable(mark: re.Match[str]) -> str:
        html, name = in_edition(mark[0], rules), f'data-follows="{key(mark[0])}"'
        if html.startswith("<div"):
            return html.replace(">", f" {name}>", 1)
        return f"<span {name}>{html}</span>"

    return _dressed(to_html(_ANY.sub(findable, markdown), attachments))


def found(markdown: str) -> list[str]:
    """The marks in a text."""
    return [mark[0] for mark in _ANY.finditer(markdown)]


def key(source: str) -> str:
    """What a page knows a mark or a cell by."""
    return f"{zlib.crc32(source.encode()):x}"


def inside(html: str) -> str:
    """What goes in a mark's element, of all that `in_edition` makes of it."""
    return re.sub(r'\A<div data-notes="[^"]*">|</div>\Z', "", html)


def _dressed(html: str) -> str:
    """Rendered Markdown, with each labelled quotation in the look of its kind of statement."""
    opening = '<blockquote class="nos-block {}"><p class="nos-label">{}</p><p>'
    html = _STATEMENT.sub(lambda at: opening.format(basis_class(Basis(at[2].lower())), at[1]), html)
    return html.replace("<p></p>", "")


def _substituted(mark: re.Match[str], rules: HouseRules) -> str:
    """A named edition's own value is plain text; a house rule stands out."""
    classes: tuple[type, type] = type(rules.nos), type(rules.hell_dawn)
    defaults = _defaults(*classes)
    usual, value = _written(mark, defaults), _written(mark, rules)
    shown = _phrase(mark, value)
    return str(shown if value == usual else _HOUSE.format(_phrase(mark, usual).striptags(), shown))


def _phrase(mark: re.Match[str], value: str) -> Markup:
    text, when = Markup(mark["text"]), _attribute(mark, "when")
    if value == when:
        return text
    other = _attribute(mark, "otherwise").replace("{}", value) if when else value
    return Markup(escape(other, quote=False)) or Markup("<del>{}</del>").format(text)


@cache
def _defaults(nos: Any, hell_dawn: Any) -> HouseRules:
    return HouseRules(nos=nos(), hell_dawn=hell_dawn())


def _written(mark: re.Match[str], rules: HouseRules) -> str:
    """The setting's value, with its sign if the text gives it one."""
    try:
        value: int | str = attrgetter(mark["name"])(rules)
    except AttributeError:
        raise RulesError(
            f"Il testo cita «{mark['name']}», un'impostazione che non esiste."
        ) from None
    if _attribute(mark, "when"):
        return spoken(value)
    if mark["text"].startswith(("+", "−")) and isinstance(value, int):
        return signed(value)
    game, _, name = mark["name"].partition(".")
    declared = getattr(rules, game).declared().get(name)  # none for a derived number
    return str(declared.spoken(value)) if declared else spoken(value)


def _attribute(mark: re.Match[str], name: str) -> str:
    found = re.search(rf'data-{name}="([^"]*)"', mark["more"])
    return unescape(found[1]) if found else ""
