"""What a chapter's code cells import. All of it also runs in the browser."""

from nos_widgets.notebook.edits import InForce
from nos_widgets.notebook.opening import chapter_settings
from nos_widgets.notebook.page import implementation

__all__ = ["InForce", "chapter_settings", "implementation"]
