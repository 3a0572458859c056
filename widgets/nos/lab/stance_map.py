"""The best stance for each pair of PF, drawn as a map."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil

from markupsafe import Markup

from nos_rules.nos import Stance
from nos_rules.nos.lab.exact.stance_pass import StanceMap
from nos_widgets import kit
from nos_widgets.kit.markup import details

LEFT, RIGHT, TOP, BOTTOM, WIDTH, HEIGHT = 40, 332, 6, 236, 340, 270
MOST_TICKS, ADDED_COLOURS = 10, 3


def stance_map(rows: StanceMap, title: str, at: tuple[int, int] | None = None) -> Markup:
    """Own PF upwards, the foe's to the right. `at` rings one pair."""
    wide, high = (RIGHT - LEFT) / len(rows[0]), (BOTTOM - TOP) / len(rows)

    def x_of(foe_hp: float) -> float:
        return LEFT + (foe_hp - 0.5) * wide

    def y_of(hp: float) -> float:
        return BOTTOM - (hp - 0.5) * high

    kinds = _classes(rows)
    cell = Markup('<rect class="nos-{}" x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}"/>')
    cells = (
        cell.format(kinds[s], x_of(low - 0.5), y_of(hp + 0.5), (top - low + 1) * wide, high)
        for hp, row in enumerate(rows, 1)
        for s, low, top in _runs(row)
    )
    text = Markup('<text x="{:.1f}" y="{:.1f}" text-anchor="{}"{}>{}</text>')
    turned = Markup(' transform="rotate(-90)"')
    ring = Markup('<circle class="nos-here" cx="{:.1f}" cy="{:.1f}" r="5"/>')
    body = kit.join(
        *cells,
        cell.format("frame", LEFT, TOP, RIGHT - LEFT, BOTTOM - TOP),
        *(text.format(x_of(n), BOTTOM + 14, "middle", "", n) for n in _ticks(len(rows[0]))),
        *(text.format(LEFT - 4, y_of(n) + 4, "end", "", n) for n in _ticks(len(rows))),
        text.format((LEFT + RIGHT) / 2, HEIGHT - 4, "middle", "", "PF dell'avversario"),
        text.format(-(TOP + BOTTOM) / 2, 11, "middle", turned, "PF del personaggio"),
        ring.format(x_of(at[1]), y_of(at[0])) if at else "",
    )
    key = Markup('<span class="nos-{}">{}</span>')
    return Markup(
        '<figure class="nos-chart nos-map"><figcaption>{0}</figcaption>'
        '<svg viewBox="0 0 {1} {2}" role="img" aria-label="{0}">{3}</svg>'
        '<p class="nos-legend">{4}</p>{5}</figure>'
    ).format(
        title,
        WIDTH,
        HEIGHT,
        body,
        kit.join(*(key.format(kind, stance) for stance, kind in kinds.items())),
        details("La mappa a parole", _in_words(rows)),
    )


def _classes(rows: StanceMap) -> dict[str, str]:
    """The CSS class of each of the book's stances, and of each added one that is on the map."""
    book: dict[str, str] = {each: each.name.lower() for each in Stance}
    added = sorted({stance for row in rows for stance in row}.difference(book))
    return book | {stance: f"added-{n % ADDED_COLOURS}" for n, stance in enumerate(added)}


def _runs(row: Sequence[str]) -> Iterator[tuple[str, int, int]]:
    """Each stretch of one stance, from which PF of the foe to which."""
    for stance, cells in groupby(enumerate(row, 1), lambda cell: cell[1]):
        numbers = [number for number, _ in cells]
        yield stance, numbers[0], numbers[-1]


def _ticks(most: int) -> range:
    step = ceil(most / MOST_TICKS)
    return range(step, most + 1, step)


def _in_words(rows: StanceMap) -> Markup:
    def told(row: Sequence[str]) -> str:
        spans = ((s, f"{low}–{top}" if low < top else low) for s, low, top in _runs(row))
        return "; ".join(f"{span}: {stance}" for stance, span in spans)

    header = "PF del personaggio", "PF dell'avversario e attacco"
    return kit.table(header, ((hp, told(row)) for hp, row in enumerate(rows, 1)))
