"""Amounts as lengths: a distribution, a table of bars, and a sum against what it must reach."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from nos_rules.explain import Explanation, number, signed
from nos_widgets.figures.figure import Figure, caption, stack
from nos_widgets.figures.shapes import WIDTH, Tone, fits, label, path, rectangle, ring
from nos_widgets.kit.markup import Chance, percent

MOST_LABELS = 15
NAMES = 92  # the width of a table's first column
ROW = 34


class Bar(NamedTuple):
    """A share of a column's width, and what is written over it. A notch marks the `usual` one."""

    share: Chance
    text: str
    tone: Tone = Tone.GOOD
    usual: Chance | None = None


def distribution(
    odds: Mapping[int, Chance],
    span: range,
    top: float,
    landed: int | None = None,
    tone: Callable[[int], Tone] = lambda _: Tone.GOOD,
    height: int = 44,
) -> Figure:
    """A column for each value in `span`. One that passes `top` is cut there, and says how tall."""
    step, base, every = WIDTH / len(span), height + 12, ceil(len(span) / MOST_LABELS)
    shapes = [path(f"M0 {base}H{WIDTH}", "axis")]
    tallest = max(odds, key=odds.__getitem__, default=None)
    for at, value in enumerate(span):
        x, p = at * step, odds.get(value, 0)
        tall = max(1, height * min(1, float(p) / top)) if p else 0
        if p:
            shapes.append(rectangle(x + step * 0.1, base - tall, step * 0.8, tall, tone(value), 1))
        if p and (every == 1 or value == tallest or p > top):
            shapes.append(label(x + step / 2, base - tall - 3, percent(p, 0), kind="tiny"))
        if at % every == 0:
            shapes.append(label(x + step / 2, base + 12, number(value), kind="small aside"))
        if value == landed:
            shapes.append(ring(x + step * 0.1, base - tall, step * 0.8, tall + 14))
    words = ", ".join(f"{number(value)}: {percent(p)}" for value, p in odds.items() if p)
    return Figure("".join(shapes), base + 14, f"{words}.")


def wasted(damage: int) -> Tone:
    """The tone of a column of damage: the one for none stands out."""
    return Tone.GOOD if damage else Tone.BAD


def bars(heads: Sequence[str], rows: Mapping[str, Sequence[Bar]], marked: str = "") -> Figure:
    """A table with a bar in each cell. The row that is named `marked` has a ring."""
    step = (WIDTH - NAMES) / len(heads)
    shapes = [
        label(NAMES + at * step, 11, head, anchor="start", kind="title")
        for at, head in enumerate(heads)
    ]
    for place, (name, row) in enumerate(rows.items()):
        top = 18 + place * ROW
        shapes.append(_name(name, top))
        shapes += (_bar(bar, NAMES + at * step, top, step - 8) for at, bar in enumerate(row))
        shapes += [ring(0, top, WIDTH, ROW - 2)] * (name == marked)
    said = (
        f"{name}: {', '.join(f'{head} {bar.text}' for head, bar in zip(heads, row, strict=True))}."
        for name, row in rows.items()
    )
    return Figure("".join(shapes), 16 + len(rows) * ROW, " ".join(said))


def _name(name: str, top: float) -> str:
    """A name may have a second line, which is quieter."""
    first, _, rest = name.partition("\n")
    second = label(5, top + 27, rest, anchor="start", kind="small aside") if rest else ""
    return label(5, top + (14 if rest else 20), first, anchor="start", kind="small") + second


def _bar(bar: Bar, x: float, top: float, width: float) -> str:
    notch = "" if bar.usual is None else f"M{x + width * float(bar.usual):.4g} {top + 17}v12"
    return (
        label(x, top + 14, bar.text, anchor="start", kind="small")
        + rectangle(x, top + 19, width, 8, Tone.NEUTRAL)
        + rectangle(x, top + 19, width * min(1, float(bar.share)), 8, bar.tone)
        + (notch and path(notch, "marker"))
    )


def sum_bar(result: Explanation, end: int, needed: int | None = None) -> Figure:
    """A sum laid out from 0 to `end`: what adds goes right, and what takes away comes back."""

    def x_of(value: float) -> float:
        return WIDTH * min(end, max(0, value)) / end

    shapes, reached = [rectangle(0, 0, WIDTH, 18, Tone.EMPTY)], 0
    for term in sorted((t for t in result.terms if not t.limit), key=lambda t: t.value < 0):
        left, right = sorted((x_of(reached), x_of(reached + term.value)))
        tone = Tone.POOR if term.value < 0 else Tone.FAIR if reached else Tone.GOOD
        top, named = 20 * (term.value < 0), f"{term.label} {signed(term.value).lstrip('+')}"
        text = named if fits(named, right - left) else signed(term.value)
        shapes.append(rectangle(left, top, right - left - 1, 18, tone))
        if fits(text, right - left + 2):
            shapes.append(label((left + right) / 2, top + 13, text, kind=f"small {tone.text}"))
        reached += term.value
    shapes.append(path(f"M{x_of(result.total):.4g} 4l-5-8h10z", "solid"))
    if needed is not None:
        shapes.append(path(f"M{x_of(needed):.4g} -4v7m0 12V40", "threshold"))
        shapes.append(label(x_of(needed) - 4, 36, result.against, anchor="end", kind="small title"))
    drawn = Figure("".join(shapes), 30, "")
    return stack(drawn, caption(result.sum_text, lines=2))
