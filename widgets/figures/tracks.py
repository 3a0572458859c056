"""Things laid along a line: a track of cells, a ruler with its bands, and a creature's PF."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from nos_rules.explain import number
from nos_widgets.figures.figure import Figure
from nos_widgets.figures.shapes import (
    WIDTH,
    Tone,
    fits,
    label,
    path,
    person,
    rectangle,
    ring,
)

TARGET = 26  # the room above a ruler for whoever stands on it
LANE = 22


class Cell(NamedTuple):
    """One place on a track, as wide as its `weight` says."""

    text: str
    tone: Tone = Tone.EMPTY
    under: str = ""
    marked: bool = False
    weight: float = 1


class Band(NamedTuple):
    """A stretch of a ruler, from the end of the one before it up to `end`."""

    end: float
    text: str
    tone: Tone


def track(cells: Sequence[Cell], words: str, height: int = 26) -> Figure:
    """Cells side by side. A tall one has room for a second line."""
    scale, left = (WIDTH + 2) / sum(cell.weight for cell in cells), 0.0
    shapes, marks = [], []
    for cell in cells:
        width = cell.weight * scale - 2
        shapes.append(rectangle(left, 0, width, height, cell.tone))
        shapes.append(_cell_text(cell, left + width / 2, width, height))
        marks += [ring(left, 0, width, height)] * cell.marked
        left += width + 2
    return Figure("".join(shapes + marks), height, words)


def _cell_text(cell: Cell, x: float, width: float, height: int) -> str:
    if not fits(cell.text, width * 1.1):
        return ""
    size = "tiny" if width < 20 else "strong" if fits(cell.text, width * 0.75) else ""
    middle = height / 2 + (-2 if cell.under else 4.5)
    under = label(x, middle + 13, cell.under, kind=f"small {cell.tone.text}") if cell.under else ""
    return label(x, middle, cell.text, kind=f"{size} {cell.tone.text}") + under


def bands(at: Callable[[int], tuple[str, Tone]], places: Iterable[int]) -> tuple[Band, ...]:
    """The stretches along which a rule gives one answer."""
    return tuple(Band(max(run), *answer) for answer, run in groupby(places, at))


def ruler(
    lanes: Mapping[str, Sequence[Band]], end: int, target: float | None = None, unit: str = " m"
) -> Figure:
    """Named lanes from 0 to `end`, one under another, and a target that stands across them."""
    x = None if target is None else WIDTH * min(target, end) / end
    shapes, top = ([], 0) if x is None else ([person(x, TARGET - 1, scale=0.56)], TARGET)
    for name, lane in lanes.items():
        if name:
            shapes.append(label(0, top + 11, name, anchor="start", kind="aside"))
            top += 15
        shapes.append(_lane(lane, end, top))
        if x is not None:
            shapes.append(path(f"M{x:.4g} {top - 2}v7m0 {LANE - 10}v7", "marker"))
        top += LANE + 3
    ends = sorted({band.end for lane in lanes.values() for band in lane if band.end < end})
    shapes.append(_ticks([0, *ends, end], end, top + 10, unit))
    words = " ".join(_lane_words(name, lane, end, unit) for name, lane in lanes.items())
    return Figure("".join(shapes), top + 12, words)


def _lane(lane: Sequence[Band], end: int, top: float) -> str:
    shapes, left = [], 0.0
    for band in lane:
        right = WIDTH * min(band.end, end) / end
        shapes.append(rectangle(left, top, right - left - 1, LANE, band.tone))
        if band.text and fits(band.text, right - left):
            shapes.append(label((left + right) / 2, top + 15, band.text, kind=band.tone.text))
        left = right
    return "".join(shapes)


def _ticks(places: Sequence[float], end: int, y: float, unit: str) -> str:
    """As many of the places as have room. The last names the unit."""
    shapes, last = [label(WIDTH, y, f"{end}{unit}", anchor="end", kind="small aside")], -1.0 * WIDTH
    for place in places[:-1]:
        x = WIDTH * place / end
        if x - last > 15 and x < WIDTH - 36:
            shapes.append(label(max(x, 3), y, f"{place:g}", kind="small aside"))
            last = x
    return "".join(shapes)


def _lane_words(name: str, lane: Sequence[Band], end: int, unit: str) -> str:
    said = (
        f"{band.text} {f'fino a {band.end:g}{unit}' if band.end < end else 'oltre'}"
        for band in lane
        if band.text
    )
    return f"{name}{': ' * bool(name)}{', '.join(said)}."


def gauge(
    name: str, left: int, most: int, lost: int = 0, state: str = "", least: int = 0
) -> Figure:
    """A creature's PF: those `left`, then those just `lost`. It goes below 0 as far as `least`."""
    zero, kept, before = (
        WIDTH * (min(most, max(least, points)) - least) / (most - least)
        for points in (0, left, left + lost)
    )
    shapes = rectangle(0, 0, WIDTH, 12, Tone.EMPTY) + rectangle(
        kept, 0, before - kept, 12, Tone.BAD
    )
    shapes += rectangle(
        min(zero, kept), 0, abs(kept - zero), 12, Tone.GOOD if left > 0 else Tone.BAD
    )
    shapes += path(f"M{zero:.4g} -3v18", "marker") if least else ""
    fall = f"{number(left + lost)} → " * bool(lost)
    title = ", ".join(filter(None, (name, state)))
    return Figure(shapes, 12, "").titled(title, f"{fall}{number(left)} PF su {most}")
