"""What a chapter's first cell calls."""

import sys
from typing import Any

from nos_rules.errors import unknown
from nos_widgets import house
from nos_widgets.exact import without_actions
from nos_widgets.games import GAMES
from nos_widgets.rewritten import may_run_code


def chapter_settings(game: str, *, actions: bool = True) -> Any:
    """The settings in force for "nos" or "hell_dawn". From here on, examples follow edits.

    Without `actions` they lack the added actions and conditions, which exact solvers refuse.
    """
    if game not in (keys := [each.key for each in GAMES]):
        raise unknown("Gioco", game, keys)
    if sys.platform != "emscripten":
        from nos_widgets.notebook import shell

        shell.announce(house.current())
        if may_run_code():
            shell.follow_examples()
    settings = getattr(house.current(), game)
    return settings if actions else without_actions(settings)
