"""What a cell needs of the rest of its notebook. The browser runs only that."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from nos_widgets.hosts.site.statements import Statement


class LiveCell(NamedTuple):
    """A cell, with what to run since the last such cell; the last has what follows it too."""

    before: str
    code: str
    after: str


def programs(script: Sequence[Statement], run: Collection[int]) -> dict[int, LiveCell]:
    """For each of the cells that are `run`, its program. They share one namespace."""
    kept = _needed(script, run)

    def text(cells: range) -> str:
        return "".join(f"{each.text}\n" for each in kept if each.cell in cells)

    found, start = {}, 0
    for at in sorted(run):
        rest = range(at + 1, script[-1].cell + 1) if script and at == max(run) else range(0)
        found[at] = LiveCell(text(range(start, at)), text(range(at, at + 1)), text(rest))
        start = at + 1
    return found


def _needed(script: Sequence[Statement], run: Collection[int]) -> list[Statement]:
    new = {at for at, each in enumerate(script) if each.cell in run and not each.is_import}
    kept: set[int] = set()
    while new:
        kept |= new
        new = {other for at in new for other in (*_earlier(script, at), *_later(script, at))} - kept
    return [script[at] for at in sorted(kept)]


def _earlier(script: Sequence[Statement], at: int) -> Iterator[int]:
    """The statements that made what this one reads."""
    wanted = script[at].reads
    for other in reversed(range(at)):
        if wanted & (script[other].binds | script[other].changes):
            yield other
            wanted = wanted - script[other].replaces


def _later(script: Sequence[Statement], at: int) -> Iterator[int]:
    """Those that a widget sees too, since it lives on: `button.on_click(roll)` in a later cell."""
    held, looked_up = script[at].reads, script[at].reads_later
    for other in range(at + 1, len(script)):
        each = script[other]
        if each.changes & (held | looked_up) or each.binds & looked_up:
            yield other
        held = held - each.replaces
