"""The fields that Hell Dawn's forms have in common."""

from typing import Any

from nos_rules.hell_dawn import Visibility, limits
from nos_rules.hell_dawn.characters import MAX_STATISTIC, MIN_STATISTIC
from nos_widgets import kit


def statistic(label: str, value: int) -> kit.Number:
    """A field for Destrezza, Forza or Intelligenza."""
    return kit.Number(label, value, MIN_STATISTIC, MAX_STATISTIC)


def bonus(label: str, value: int = 0, low: int = -limits.MAX_BONUS) -> kit.Number:
    """A field for a bonus or a penalty."""
    return kit.Number(label, value, low, limits.MAX_BONUS)


def light(value: Visibility = Visibility.CLEAR) -> kit.Choice[Visibility]:
    """A field for visibility."""
    return kit.Choice("Visibilità", Visibility, value)


def name_field(label: str, value: str = "", placeholder: str = "") -> kit.Text:
    """A field for a short name. It may be empty while the reader is still writing."""
    return kit.Text(
        label, value, lambda text: limits.name_or_blank(label, text), placeholder=placeholder
    )


class Attributes(kit.Form[Any]):
    """A row of fields, each named after an attribute of a record.

    It is filled from a record, and gives keywords for one: those of the fields that apply.
    """

    def __init__(self, **fields: kit.Field[Any]) -> None:
        super().__init__(**fields)
        self.children = (kit.row(*fields.values()),)
        self.add_class("nos-attributes")
        self._hidden: set[str] = set()

    def apply(self, **applies: object) -> None:
        """Show these fields, or hide them and leave them out."""
        for name, shown in applies.items():
            kit.set_visible(self.parts[name], bool(shown))
            (self._hidden.discard if shown else self._hidden.add)(name)
        kit.set_visible(self, len(self._hidden) < len(self.parts))

    def offer(self, name: str, options: Any) -> None:
        """Give a choice its options. With only one, it is left out."""
        self.parts[name].offer(options)
        self.apply(**{name: len(options) > 1})

    def read(self) -> dict[str, Any]:
        return {name: part.value for name, part in self.parts.items() if name not in self._hidden}

    def write(self, value: Any) -> None:
        for name, part in self.parts.items():
            choose(part, getattr(value, name))


def choose(field: kit.Field[Any], value: object) -> None:
    """Fill a field. A choice that does not offer the value takes its first option."""
    if isinstance(field, kit.Choice):
        offered = [each for _, each in field.control.options]
        value = value if value in offered else next(iter(offered), None)
    field.value = value
