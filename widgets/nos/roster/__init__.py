"""The reader's own combatants: kept in the store, and offered by every NOS widget."""

from nos_widgets.nos.lists import stored_roster
from nos_widgets.nos.roster.editor import RosterEditor
from nos_widgets.nos.roster.upload import RosterUpload

__all__ = ["RosterEditor", "RosterUpload", "stored_roster"]
