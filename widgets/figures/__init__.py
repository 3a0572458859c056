"""The pieces from which the book's figures are made: SVG as wide as a phone, in the page's colours.

A piece keeps its height and its axes whatever its numbers, so nothing jumps under a finger.
"""

from nos_widgets.figures.bars import Bar, bars, distribution, sum_bar, wasted
from nos_widgets.figures.dice import faces, sorted_faces, thrown
from nos_widgets.figures.figure import Figure, boxes, caption, diagram, numbers, stack
from nos_widgets.figures.grid import grid
from nos_widgets.figures.rolls import by_face, together
from nos_widgets.figures.shapes import Tone
from nos_widgets.figures.tracks import Band, Cell, bands, gauge, ruler, track

__all__ = [
    "Band",
    "Bar",
    "Cell",
    "Figure",
    "Tone",
    "bands",
    "bars",
    "boxes",
    "by_face",
    "caption",
    "diagram",
    "distribution",
    "faces",
    "gauge",
    "grid",
    "numbers",
    "ruler",
    "sorted_faces",
    "stack",
    "sum_bar",
    "thrown",
    "together",
    "track",
    "wasted",
]
