"""What a chapter prints around its widgets. It runs when the book is built, never in a browser."""

from nos_widgets.chapter.blocks import figure, prose, ruling, show, table

__all__ = ["figure", "prose", "ruling", "show", "table"]
