"""A formula's MathML, which the site shows too, as Typst's maths."""

from bs4 import Tag

from nos_widgets.hosts.site.booklet.syntax import string

_OPENING, _CLOSING = set("([{⌊⌈⟨"), set(")]}⌋⌉⟩")
_SHAPES = {  # from its parts, in their order
    "mfrac": "frac({0}, {1})",
    "mroot": "root({1}, {0})",
    "msub": "attach({0}, b: {1})",
    "msup": "attach({0}, t: {1})",
    "msubsup": "attach({0}, b: {1}, t: {2})",
    "munder": "attach(limits({0}), b: {1})",
    "mover": "attach(limits({0}), t: {1})",
    "munderover": "attach(limits({0}), b: {1}, t: {2})",
}
_AROUND = {"msqrt": "sqrt({})", "mphantom": "std.hide({})"}
_ENCLOSED = {"box": "#boxed(${}$)", "updiagonalstrike": "cancel({})"}
_MARKS = {
    "mover": {"¯": "macron", "―": "overline", "^": "hat", "~": "tilde", "→": "arrow"}
    | {"˙": "dot", "¨": "dot.double", "⏞": "overbrace"},
    "munder": {"―": "underline", "⏟": "underbrace"},
}


def equation(math: Tag) -> str:
    """As markup."""
    gap = " " * (math.get("display") == "block")
    return f"${gap}{_row(math)}{gap}$"


def _parts(tag: Tag) -> list[Tag]:
    return [part for part in tag.children if isinstance(part, Tag)]


def _row(tag: Tag) -> str:
    """Its parts in a line, with each pair of brackets as tall as what it holds."""
    line: list[str] = []
    opened: list[int] = []
    for part in _parts(tag):
        sign = "" if _parts(part) else part.text
        line.append(_element(part))
        if sign in _OPENING:
            opened.append(len(line) - 1)
        elif sign in _CLOSING and opened:
            at = opened.pop()
            line[at:] = [f"lr({' '.join(line[at:])} )"]
    row = " ".join(line) or '""'
    return f"lr({row} )" if tag.find(fence="true", recursive=False) else row


def _element(tag: Tag) -> str:
    name, parts = tag.name, _parts(tag)
    if name == "mtable":
        return _table(tag)
    if name == "mspace":
        return _space(str(tag.get("width", "")), tag.has_attr("linebreak"))
    if not parts:
        return _leaf(tag)
    if mark := _MARKS.get(name, {}).get(parts[-1].text):
        return f"{mark}({_element(parts[0])} )"
    if name in _SHAPES and len(parts) == _SHAPES[name].count("{"):
        unruled = tag.get("linethickness") == "0"
        shape = "vec(delim: #none, {0}, {1})" if unruled else _SHAPES[name]
        return shape.format(*(f"{_element(part)} " for part in parts))
    around = _AROUND.get(name) or _ENCLOSED.get(str(tag.get("notation")), "{}")
    return around.format(_row(tag))


def _leaf(tag: Tag) -> str:
    text = tag.text
    if tag.name in ("mi", "mo") and len(text) == 1:
        upright = tag.get("mathvariant") == "normal"
        return ("upright({})" if upright else "{}").format(f"#symbol({string(text)})")
    if tag.name in ("mi", "mo") and text:
        return f"op(#{string(text)}, limits: #{str(text in ('lim', 'max', 'min')).lower()})"
    return f"#{string(text)}"


def _space(width: str, breaks: bool) -> str:
    size = width.removesuffix("em")
    if breaks:
        return "\\ "
    return f"#h({float(size)}em)" if size.replace(".", "", 1).isdecimal() else '""'


def _table(table: Tag) -> str:
    rows = [[_row(cell) for cell in _parts(row)] for row in _parts(table)]
    if table.get("displaystyle") == "true":  # equations, one under another
        return " \\ ".join(" & ".join(row) for row in rows)
    side = "left" if table.find(columnalign="left") else "center"
    cells = " ; ".join(" , ".join(row) for row in rows)
    return f"mat(delim: #none, align: #{side}, {cells} )"
