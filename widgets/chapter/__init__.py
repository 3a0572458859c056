"""What a chapter prints around its widgets. A browser runs it only to follow house rules."""

from nos_widgets.chapter.blocks import figure, prose, ruling, show, table

__all__ = ["figure", "prose", "ruling", "show", "table"]
