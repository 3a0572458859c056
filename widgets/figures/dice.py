"""Dice, face by face: lit where they succeed, sorted by outcome, or as they fell."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import groupby
from typing import TypeVar

from nos_rules.dice import Roll
from nos_rules.explain import number
from nos_widgets.figures.figure import Figure
from nos_widgets.figures.rolls import Faces, Odds
from nos_widgets.figures.shapes import WIDTH, Tone, label, moved, path, rectangle, ring
from nos_widgets.figures.tracks import Cell, track
from nos_widgets.kit.markup import percent

Outcome = TypeVar("Outcome", bound=Hashable)
Legend = Mapping[Outcome, tuple[str, Tone]]  # what each outcome is called, and how it is lit

MARGIN = 32
DIE = 38
CERTAIN = 252  # how tall a total would be if it always came up


def faces(
    rolled: Faces[Outcome],
    legend: Legend[Outcome],
    landed: int | None = None,
    bonus: int | None = None,
) -> Figure:
    """Each total of a die, as wide as it is likely. With a `bonus`, larger and with its sum."""
    cells = [_face(totals, odds, legend, landed, bonus) for totals, odds in rolled.odds.items()]
    words = _runs(rolled, legend)
    if bonus is None:
        return track(cells, words)
    half = len(cells) // 2
    if half < 7:
        return track(cells, words, 36)
    upper, lower = track(cells[:half], "", 36), track(cells[half:], "", 36)
    return Figure(upper.shapes + moved(0, 39, lower.shapes), 75, words)


def _face(
    totals: tuple[int, ...],
    odds: Odds[Outcome],
    legend: Legend[Outcome],
    landed: int | None,
    bonus: int | None,
) -> Cell:
    tone = called(odds, legend)[1]
    if not totals:
        return Cell("senza tirare", tone)
    total = f"→ {number(totals[0] + bonus)}" if bonus else ""
    return Cell(number(totals[0]), tone, total, totals[0] == landed, sum(odds.values()))


def called(odds: Odds[Outcome], legend: Legend[Outcome]) -> tuple[str, Tone]:
    """An edited rule may roll again, so that one face has several outcomes."""
    return legend[next(iter(odds))] if len(odds) == 1 else ("decide un altro tiro", Tone.NEUTRAL)


def _runs(rolled: Faces[Outcome], legend: Legend[Outcome]) -> str:
    """The faces in words: «Da 1 a 9: manca. Da 10 a 20: colpisce.»"""
    said = []
    for name, run in groupby(rolled.odds, lambda totals: called(rolled.odds[totals], legend)[0]):
        ends = [totals[0] for totals in run if totals]
        span = f"Da {ends[0]} a {ends[-1]}" if ends[1:] else f"Con {ends[0]}" if ends else "Sempre"
        said.append(f"{span}: {name}.")
    return " ".join(said)


def sorted_faces(
    rows: Mapping[str, Faces[Outcome]],
    legend: Legend[Outcome],
    marked: str = "",
    landed: int | None = None,
) -> Figure:
    """A column for each outcome, and in it the totals that give it, each a pile of its ways."""
    step, top, shapes = (WIDTH - MARGIN) / len(legend), 25.0, list[str]()
    for at, (name, _) in enumerate(legend.values()):
        lines = enumerate(reversed(name.split(maxsplit=1)))
        x = MARGIN + (at + 0.5) * step - 1
        shapes += (label(x, 19 - 10 * n, line, kind="tiny") for n, line in lines)
    for die, rolled in rows.items():
        height, hit = 31 + _tallest(rolled), landed if die == marked else None
        shapes.append(label(3, top + height / 2 + 4, die, anchor="start", kind="title"))
        for at, (outcome, (_, tone)) in enumerate(legend.items()):
            cell = _cell(rolled, outcome, tone, step - 2, hit)
            shapes.append(moved(MARGIN + at * step, top, cell))
        shapes += [ring(0, top, WIDTH - 1, height)] * (die == marked and len(rows) > 1)
        top += height + 4
    said = (
        f"{die}: {', '.join(f'{n} {percent(rolled.chance(o))}' for o, (n, _) in legend.items())}."
        for die, rolled in rows.items()
    )
    return Figure("".join(shapes), top - 4, " ".join(said))


def _likelihoods(rolled: Faces[Outcome]) -> list[float]:
    """Of each total. Where nothing is rolled, there is room left as for a d20."""
    return [sum(odds.values()) for totals, odds in rolled.odds.items() if totals] or [1 / 20]


def _tallest(rolled: Faces[Outcome]) -> int:
    return round(CERTAIN * max(_likelihoods(rolled)))


def _cell(
    rolled: Faces[Outcome], outcome: Outcome, tone: Tone, width: float, landed: int | None
) -> str:
    giving = {at[0]: odds[outcome] for at, odds in rolled.odds.items() if at and outcome in odds}
    step, base = min(14, (width - 4) / max(1, len(giving))), 17 + _tallest(rolled)
    brick = CERTAIN * min(_likelihoods(rolled))
    shapes = [rectangle(0, 0, width, base + 14, "panel")]
    shapes.append(label(width / 2, 13, percent(rolled.chance(outcome), 0), kind="title"))
    for at, (total, p) in enumerate(giving.items()):
        x, tall = width / 2 + (at - len(giving) / 2) * step + 1, CERTAIN * p
        seams = (
            f"M{x:.4g} {base - n * brick:.4g}h{step:.4g}" for n in range(1, round(tall / brick))
        )
        shapes.append(rectangle(x, base - tall, step - 2, tall, tone, 1))
        shapes += [path("".join(seams), "seam")] * (tall > 1.5 * brick)
        shapes += [ring(x, base - tall, step - 2, tall)] * (total == landed)
    ends = dict.fromkeys([*giving][:1] + [*giving][-1:])
    shapes.append(label(width / 2, base + 11, "–".join(map(str, ends)), kind="small aside"))
    return "".join(shapes)


def thrown(rolls: Sequence[Roll]) -> Figure:
    """The dice as they fell, each over its name. As many are drawn as fit in a row."""
    each = [
        (f"d{sides}", face)
        for roll in rolls
        for sides, face in zip(roll.expression.faces, roll.dice, strict=False)
    ] or [(roll.label, roll.total) for roll in rolls]
    shapes = (
        moved(at * (DIE + 5), 0, _die(name, face))
        for at, (name, face) in enumerate(each[: WIDTH // (DIE + 4)])
    )
    return Figure("".join(shapes), DIE + 12, " ".join(f"{name}: {face}." for name, face in each))


_OUTLINES = {
    "d4": "M19 0 38 36H0z",
    "d8": "M19 0 38 19 19 38 0 19z",
    "d10": "M19 0 37 22 19 38 1 22z",
    "d12": "M19 0 38 14 31 37H7L0 14z",
    "d20": "M19 0 36 9.5v19L19 38 2 28.5v-19z",
}


def _die(name: str, face: int) -> str:
    outline = path(_OUTLINES.get(name, "M3 3h32v32H3z"), Tone.SPECIAL)
    shown = label(DIE / 2, 30 if name == "d4" else 25, face, kind="strong inverse")
    return outline + shown + label(DIE / 2, DIE + 11, name, kind="tiny aside")
