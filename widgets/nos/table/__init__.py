"""The game master's table: NOS encounters on one screen, over the public `nos.Fight`.

`session.py` is the model and `panel.py` lays out the parts that draw it. `players.py` is what
the players may see of it.
"""

from nos_widgets.nos.table.panel import GameTable
from nos_widgets.nos.table.players import PlayersScreen

__all__ = ["GameTable", "PlayersScreen"]
