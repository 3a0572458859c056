"""A figure as an image file, for where the page's styles do not reach: a notebook, a booklet."""

import html
import re
from base64 import b64encode
from functools import cache
from pathlib import Path
from typing import NamedTuple

STYLES = Path(__file__).parents[1] / "kit" / "styles"
_DRAWN = re.compile(
    r'<svg class="nos-drawing" aria-hidden="true" viewBox="(?P<box>[^"]*)">(?P<shapes>.*?)</svg>'
    r"<figcaption>(?P<words>.*?)</figcaption>",
    re.DOTALL,
)


class Image(NamedTuple):
    """An SVG document, and what it shows in words."""

    svg: str
    words: str


def images(markup: str) -> list[Image]:
    """Each figure in some HTML, in the colours of the light theme."""
    return [
        Image(_document(f["box"], f["shapes"]), html.unescape(f["words"]))
        for f in _DRAWN.finditer(str(markup))
    ]


def img_tag(svg: str, words: str, kind: str) -> str:
    """An SVG document inside an `img`, where it can run nothing, with its words and its class."""
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img class="{kind}" alt="{html.escape(words)}" src="{source}">'


def _document(box: str, shapes: str) -> str:
    left, top, width, height = box.split()
    used = {name for names in re.findall(r'class="([^"]*)"', shapes) for name in names.split()}
    styles = "".join(rule for name, rule in _rules() if name in used or not name)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="nos-drawing" viewBox="{box}" '
        f'width="{width}" height="{height}"><style>{styles}</style>'
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="white"/>{shapes}</svg>'
    )


@cache
def _rules() -> list[tuple[str, str]]:
    """Each rule of the drawings' stylesheet with its variables filled in, after its class."""
    kit, drawing = ((STYLES / name).read_text("utf-8") for name in ("kit.css", "drawing.css"))
    light = dict(reversed(re.findall(r"(--nos-[\w-]+): ([^;]+);", kit + drawing)))
    filled = re.sub(r"var\((--[\w-]+)\)", lambda found: light[found[1]], drawing)
    found = re.finditer(r"^\.nos-drawing (?:\w*\.([\w-]+))?.*$", filled, re.MULTILINE)
    return [(rule[1] or "", rule[0]) for rule in found]
