"""SVG elements. They are plain strings, since a figure is drawn again at each step of a drag."""

from enum import StrEnum
from math import atan2, degrees

from markupsafe import escape

WIDTH = 340
LINE_HEIGHT = 15
LETTER = 6.2  # about how wide one is, for deciding whether a label fits

Point = tuple[float, float]


class Tone(StrEnum):
    """How a shape is filled, as a class of `styles/drawing.css`."""

    EMPTY = "empty"
    NEUTRAL = "neutral"
    GOOD = "good"
    FAIR = "fair"
    POOR = "poor"
    BAD = "bad"
    SPECIAL = "special"

    @property
    def text(self) -> str:
        """The class of a label that lies on it."""
        return "inverse" if self in (Tone.GOOD, Tone.BAD, Tone.SPECIAL) else ""


def label(x: float, y: float, *lines: object, anchor: str = "middle", kind: str = "") -> str:
    """Lines of text, the first of which stands on `y`."""
    start = f'<text x="{x:.4g}" text-anchor="{anchor}"{_class(kind)}'
    return "".join(
        f'{start} y="{y + at * LINE_HEIGHT:.4g}">{escape(text)}</text>'
        for at, text in enumerate(lines)
    )


def fits(text: str, width: float) -> bool:
    """Whether a label has room."""
    return len(text) * LETTER <= width


def rectangle(x: float, y: float, width: float, height: float, kind: str, corner: int = 2) -> str:
    """A rectangle in a tone, or of another class."""
    size = f'width="{max(0, width):.4g}" height="{max(0, height):.4g}"'
    return f'<rect x="{x:.4g}" y="{y:.4g}" {size} rx="{corner}"{_class(kind)}/>'


def ring(x: float, y: float, width: float, height: float) -> str:
    """The outline that marks what was rolled or chosen."""
    return rectangle(x - 1, y - 1, width + 2, height + 2, "ring", 3)


def path(commands: str, kind: str = "line") -> str:
    """An SVG path."""
    return f'<path d="{commands}"{_class(kind)}/>'


def moved(x: float, y: float, shapes: str) -> str:
    """Shapes that were drawn about the origin, put in their place."""
    return f'<g transform="translate({x:.4g} {y:.4g})">{shapes}</g>'


def box(x: float, y: float, width: float, title: str, *lines: str, tone: Tone = Tone.EMPTY) -> str:
    """A state or a step: 28 high, and a line more for each line under its title."""
    middle = x + width / 2
    return (
        rectangle(x, y, width, 28 + LINE_HEIGHT * len(lines), tone, 4)
        + label(middle, y + 19, title, kind="strong")
        + label(middle, y + 19 + LINE_HEIGHT, *lines)
    )


def arrow(*points: Point) -> str:
    """A line through some points, with its head on the last."""
    (from_x, from_y), (x, y) = points[-2:]
    place = f"translate({x:g} {y:g}) rotate({degrees(atan2(y - from_y, x - from_x)):g})"
    line = path("M" + " ".join(f"{a:g} {b:g}" for a, b in points))
    return f'{line}<path d="M0 0-8 4v-8z" class="solid" transform="{place}"/>'


def person(x: float, ground: float, *, prone: bool = False, scale: float = 1) -> str:
    """A stick figure, 44 tall, standing or lying on the ground."""
    lying = f"translate({x + 22:g} {ground - 8:g}) rotate(-90)"
    place = lying if prone else f"translate({x:.4g} {ground:g}) scale({scale:g})"
    return (
        f'<g transform="{place}" class="person"><circle cy="-38" r="6"/>'
        '<path d="M0-32v17l-7 15m7-15 7 15M-8-17l8-11 8 11"/></g>'
    )


def _class(kind: str) -> str:
    return f' class="{kind.strip()}"' if kind.strip() else ""
