"""A choice that may be None, which ipywidgets would draw as an empty list."""

from collections.abc import Iterable
from typing import Any

from nos_widgets import kit


class OptionalChoice(kit.Choice[Any]):
    """One of some words, or None under the label `blank`."""

    def __init__(self, label: str, blank: str, words: Iterable[str], value: Any = None) -> None:
        super().__init__(label, {blank: "", **{str(word): word for word in words}}, value)

    def _read(self, held: Any) -> Any:
        return held or None

    def _written(self, value: Any) -> Any:
        return value or ""
