"""A figure: its shapes, and the same in words. Pieces are figures, and stack into one."""

from collections.abc import Mapping
from dataclasses import dataclass
from textwrap import wrap

from markupsafe import Markup, escape

from nos_widgets.figures.shapes import LETTER, LINE_HEIGHT, WIDTH, Tone, label, moved, rectangle
from nos_widgets.kit import style

GAP = 12
HEADING = 20


@dataclass(frozen=True)
class Figure:
    """Shapes from y = 0 down to `height`. A screen reader gets the `words` instead."""

    shapes: str
    height: float
    words: str

    def __html__(self) -> Markup:
        return Markup(
            f'<figure class="nos-drawn"><svg class="nos-drawing" aria-hidden="true" '
            f'viewBox="-3 -3 {WIDTH + 6} {self.height + 6:.0f}">{self.shapes}</svg>'
            f"<figcaption>{escape(self.words)}</figcaption></figure>"
        )

    def _repr_html_(self) -> str:
        return f"{style.inline()}{self.__html__()}"

    def titled(self, title: str, result: str = "") -> "Figure":
        """This figure under a line that says what it shows, and what that comes to."""
        heading = label(0, 12, title, anchor="start", kind="title") if title else ""
        heading += label(WIDTH, 12, result, anchor="end", kind="result") if result else ""
        said = ": ".join(filter(None, (title, result)))
        shapes = heading + moved(0, HEADING, self.shapes)
        return Figure(shapes, self.height + HEADING, f"{said}. {self.words}".strip())


def diagram(title: str, words: str, height: float, *shapes: str) -> Figure:
    """A drawing made by hand, under its title."""
    return Figure("".join(shapes), height, words).titled(title)


def stack(*pieces: Figure) -> Figure:
    """Pieces from top down."""
    shapes, top = [], 0.0
    for piece in pieces:
        shapes.append(moved(0, top, piece.shapes))
        top += piece.height + GAP
    return Figure("".join(shapes), top - GAP, " ".join(piece.words for piece in pieces))


def numbers(*pairs: tuple[str, object]) -> Figure:
    """A few headline numbers in a row, each over its label."""
    step = WIDTH / len(pairs)
    shapes = (
        label((at + 0.5) * step, 17, value, kind="headline")
        + label((at + 0.5) * step, 33, name, kind="aside")
        for at, (name, value) in enumerate(pairs)
    )
    return Figure("".join(shapes), 36, " ".join(f"{name}: {value}." for name, value in pairs))


def boxes(values: Mapping[str, object]) -> Figure:
    """A form's boxes in a row, each with its value over its name."""
    step, shapes = (WIDTH + 4) / len(values), []
    for at, (name, value) in enumerate(values.items()):
        middle = (at + 0.5) * step - 2
        shapes.append(rectangle(at * step, 0, step - 4, 26, Tone.EMPTY))
        shapes.append(label(middle, 20, value, kind="headline"))
        lines = enumerate(wrap(name, int(step / 5)))
        shapes += (label(middle, 37 + 11 * n, line, kind="tiny aside") for n, line in lines)
    return Figure("".join(shapes), 50, " ".join(f"{name}: {n}." for name, n in values.items()))


def caption(text: object, lines: int = 1) -> Figure:
    """A quiet remark, with room for at least so many lines."""
    most = int(WIDTH / LETTER) + 1
    wrapped = [line for each in str(text).splitlines() for line in wrap(each, most)]
    shapes = label(0, 10, *wrapped, anchor="start", kind="aside")
    return Figure(shapes, max(lines, len(wrapped)) * LINE_HEIGHT - 2, str(text))
