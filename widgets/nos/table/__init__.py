"""The game master's table: a whole NOS encounter on one screen."""

from nos_widgets.nos.table.screen import GameTable

__all__ = ["GameTable"]
