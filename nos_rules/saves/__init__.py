"""A fight's history, for either game: undo, redo, and the file that holds it.

A state is nested frozen dataclasses, tuples, texts, whole numbers, truth values, None and enums.
Its field names are the file format: a field added later needs a default.
"""

from nos_rules.saves.file import SaveFormat
from nos_rules.saves.history import History, Step

__all__ = ["History", "SaveFormat", "Step"]
