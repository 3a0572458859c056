"""What a chapter prints around its widgets. It runs when the book is built, never in a browser."""

from nos_widgets.chapter.blocks import (
    example,
    figure,
    prose,
    rule,
    ruling,
    screen,
    setting,
    show,
    stand_in,
    table,
)
from nos_widgets.chapter.listing import source

__all__ = [
    "example",
    "figure",
    "prose",
    "rule",
    "ruling",
    "screen",
    "setting",
    "show",
    "source",
    "stand_in",
    "table",
]
