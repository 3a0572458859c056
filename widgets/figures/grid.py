"""Two dice against each other: a cell for each pair of faces, as large as it is likely."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, groupby

from nos_widgets.figures.dice import Legend, called
from nos_widgets.figures.figure import Figure, numbers
from nos_widgets.figures.rolls import Faces, Outcome
from nos_widgets.figures.shapes import Tone, label, moved, path, rectangle, ring
from nos_widgets.kit.markup import percent

SIDE, MARGIN = 160, 32
MOST_LABELS = 12

Edges = dict[int, tuple[float, float]]  # where each face begins and ends along a side


def grid(
    names: tuple[str, str], rolled: Faces[Outcome], legend: Legend[Outcome], landed: Sequence[int]
) -> Figure:
    """The first die's faces go up, and the second's go right."""
    shares = {name: percent(rolled.chance(each)) for each, (name, _) in legend.items()}
    if any(len(totals) != 2 for totals in rolled.odds):  # an edited rule need not roll twice
        return numbers(*shares.items())
    ys, xs = _edges(rolled, 0), _edges(rolled, 1)
    shapes = [_areas(rolled, legend, xs, ys), _seams(xs, ys), _axes(names, xs, ys)]
    if tuple(landed[:2]) in rolled.odds:
        (low, high), (left, right) = ys[landed[0]], xs[landed[1]]
        shapes.append(ring(left, SIDE - high, right - left, high - low))
    key = "".join(_key(at * 52, *each, shares[each[0]]) for at, each in enumerate(legend.values()))
    drawn = moved(MARGIN, 0, "".join(shapes)) + moved(MARGIN + SIDE + 16, 14, key)
    return Figure(drawn, SIDE + 28, " ".join(f"{name}: {p}." for name, p in shares.items()))


def _edges(rolled: Faces[Outcome], die: int) -> Edges:
    odds = defaultdict[int, float](float)
    for totals, ends in rolled.odds.items():
        odds[totals[die]] += sum(ends.values())
    places = list(accumulate((p * SIDE for p in odds.values()), initial=0.0))
    return {face: (places[at], places[at + 1]) for at, face in enumerate(odds)}


def _areas(rolled: Faces[Outcome], legend: Legend[Outcome], xs: Edges, ys: Edges) -> str:
    """One path for each tone, since a page is slow to draw four hundred rectangles."""
    areas: dict[Tone, str] = {}
    runs = groupby(rolled.odds, lambda pair: (pair[0], called(rolled.odds[pair], legend)[1]))
    for (face, tone), run in runs:
        row, (low, high) = list(run), ys[face]
        left, right = xs[row[0][1]][0], xs[row[-1][1]][1]
        strip = f"M{left:.4g} {SIDE - low:.4g}H{right:.4g}V{SIDE - high:.4g}H{left:.4g}z"
        areas[tone] = areas.get(tone, "") + strip
    return "".join(path(area, f"{tone} flat") for tone, area in areas.items())


def _seams(xs: Edges, ys: Edges) -> str:
    upright = "".join(f"M{x:.4g} 0V{SIDE}" for x, _ in xs.values())
    return path(upright + "".join(f"M0 {SIDE - y:.4g}H{SIDE}" for y, _ in ys.values()), "seam")


def _axes(names: tuple[str, str], xs: Edges, ys: Edges) -> str:
    def middles(edges: Edges) -> list[tuple[int, float]]:
        shown = list(edges.items())[:: 1 + (len(edges) > MOST_LABELS)]
        return [(face, (low + high) / 2) for face, (low, high) in shown if high - low > 6]

    shapes = [label(x, SIDE + 11, face, kind="tiny aside") for face, x in middles(xs)]
    shapes += (label(-8, SIDE - y + 3, face, kind="tiny aside") for face, y in middles(ys))
    shapes.append(f'<g transform="rotate(-90)">{label(-SIDE / 2, -21, names[0])}</g>')
    return "".join(shapes) + label(SIDE / 2, SIDE + 26, names[1])


def _key(top: float, name: str, tone: Tone, share: str) -> str:
    return (
        rectangle(0, top, 14, 14, tone)
        + label(20, top + 13, share, anchor="start", kind="headline")
        + label(0, top + 29, name, anchor="start", kind="aside")
    )
