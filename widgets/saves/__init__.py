"""A fight that is never lost, for either game: its session, and the controls that go with it."""

from nos_widgets.saves.controls import FilesPanel, UndoBar
from nos_widgets.saves.session import Session

__all__ = ["FilesPanel", "Session", "UndoBar"]
