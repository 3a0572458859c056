"""A page's pictures, as files that Typst can read. None is fetched from the network."""

import posixpath
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import urlopen

import typst

from nos_widgets.figures.image import images, img_tag
from nos_widgets.hosts.site import cache, published

FACE = "Libertinus Serif"
_FIGURE = re.compile(r'<figure class="nos-drawn">.*?</figure>', re.S)
_SVG = re.compile(r"<svg\b.*?</svg>", re.S)
# The kit's charts take these from the page.
_SERIES = {"#8c2a1e": "none", "#1d567f": "6 3", "#2b6233": "2 3", "#7a5200": "10 2"}
_CHART = f"text{{font:11px '{FACE}';fill:#62584a}}line{{stroke:#d6ccb8}}" + "".join(
    f".nos-series-{at}{{fill:{colour}}}.nos-series-{at} polyline"
    f"{{fill:none;stroke:{colour};stroke-width:2;stroke-dasharray:{dashes}}}"
    for at, (colour, dashes) in enumerate(_SERIES.items())
)


def with_images(html: str) -> str:
    """Each drawing as an `img`: an HTML parser would put its names in lower case."""
    return _SVG.sub(_drawing, _FIGURE.sub(_figure, html))


def _figure(found: re.Match[str]) -> str:
    in_face = f"font-family: '{FACE}';"
    return "".join(
        img_tag(re.sub(r"font-family: [^;]+;", in_face, svg), words, "nos-drawn")
        for svg, words in images(found[0])
    )


def _drawing(found: re.Match[str]) -> str:
    svg = found[0]
    if "xmlns=" not in svg.partition(">")[0]:
        svg = svg.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    if "nos-series" in svg:
        return img_tag(svg.replace(">", f"><style>{_CHART}</style>", 1), "", "nos-drawn")
    return img_tag(svg, "", "")


def read(address: str, book: Path, page: str) -> bytes | None:
    """A pasted picture, or a file of the book that may be published."""
    url = urlsplit(address)
    name = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(url.path)))
    try:
        if url.scheme == "data":
            with urlopen(address) as pasted:
                return bytes(pasted.read())
        if url.scheme or url.netloc or published.withheld(book, name):
            return None
        return (book / name).read_bytes()
    except (OSError, ValueError):
        return None


def saved(data: bytes, folder: Path) -> str:
    """The name of its new file in the folder. Typst tells the format from the bytes."""
    name = cache.digest(data)
    (folder / name).write_bytes(data)
    return name


def is_legible(name: str, folder: Path) -> bool:
    """Whether Typst can print it: one that it cannot would stop the whole booklet."""
    page = f'#image("/{name}")'.encode()
    try:
        typst.compile(page, root=folder, ignore_system_fonts=True)  # type: ignore[type-var]
    except typst.TypstError:
        return False
    return True
