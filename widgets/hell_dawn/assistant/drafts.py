"""What was typed at each of a fight's latest moments, for whoever comes back to one."""

from typing import Any

from nos_widgets import kit

MOST_MOMENTS = 12


class Drafts(kit.Form[Any]):
    """Some fields' drafts, by moment. An undo or a reload finds the fields as they were left."""

    def __init__(self, key: str, fields: kit.Form[Any]) -> None:
        super().__init__()
        self._fields, self._moment, self._typed = fields, "", dict[str, Any]()
        self.keep(key)
        kit.watch(self._note, fields)

    @property
    def draft(self) -> dict[str, Any]:
        return self._typed

    @draft.setter
    def draft(self, typed: object) -> None:
        self._typed = typed if isinstance(typed, dict) else {}

    def go_to(self, *moment: object) -> object:
        """What was typed at a moment, if anything. What is typed from now on belongs to it."""
        self._moment = " ".join(map(str, moment))
        return self._typed.get(self._moment)

    def _note(self) -> None:
        others = [each for each in self._typed.items() if each[0] != self._moment]
        self._typed = dict([*others, (self._moment, self._fields.draft)][-MOST_MOMENTS:])
        self.changed()
