"""What a chapter's first cell calls."""

import sys
from typing import Any

from nos_rules.errors import unknown
from nos_widgets import house
from nos_widgets.games import GAMES
from nos_widgets.notebook.page import may_run_code


def chapter_settings(game: str) -> Any:
    """This edition's settings for "nos" or "hell_dawn". From here on, examples follow edits."""
    if game not in (keys := [each.key for each in GAMES]):
        raise unknown("Gioco", game, keys)
    if sys.platform != "emscripten":
        from nos_widgets.notebook import shell

        shell.announce(house.edition())
        if may_run_code():
            shell.follow_examples()
    return getattr(house.edition(), game)
