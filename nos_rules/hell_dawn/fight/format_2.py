"""Hell Dawn's saves of format 2, as those of format 3."""

from nos_rules.core.format_1 import Data
from nos_rules.core.saves import SavedSteps


def migrate(steps: SavedSteps) -> SavedSteps:
    """The lists of rolls read and of rolls to spare become one transcript."""
    old, new = None, {}
    for state, log in steps:
        if (chat := state.get("chat", {})) is not old:  # most steps leave it as it was
            old, new = chat, _transcript(chat)
        yield state | {"chat": new}, log


def _transcript(chat: Data) -> Data:
    """Format 2 did not say which of the rolls read it had refused; none can count again."""
    lines = [{"roll": roll, "fate": "used"} for roll in chat.get("read", ())]
    lines += [{"roll": roll, "fate": "waiting"} for roll in chat.get("spare", ())]
    return {"lines": lines, "typed": chat.get("typed", []), "leftover": chat.get("leftover")}
