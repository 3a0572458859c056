"""The control that a declared field implies."""

from collections.abc import Iterable
from dataclasses import MISSING
from typing import Any

import ipywidgets as w

from nos_rules.fields import FieldSpec, is_enum
from nos_widgets.kit.fields import Choice, Field, Flag, Number, OptionalNumber


class OptionalChoice(Choice[Any]):
    """One of some words, or None under the label `blank`: ipywidgets would draw an empty list."""

    def __init__(self, label: str, blank: str, words: Iterable[str], value: Any = None) -> None:
        super().__init__(label, {blank: "", **{str(word): word for word in words}}, value)

    def _read(self, held: Any) -> Any:
        return held or None

    def _written(self, value: Any) -> Any:
        return value or ""


class DeclaredText(Field[Any]):
    """Text that its field checks and tidies. Blank is the default, or None if there is none."""

    def __init__(self, spec: FieldSpec, label: str = "", hint: str = "") -> None:
        self._spec = spec
        control = w.Text(description=label or spec.label, placeholder=hint or spec.hint)
        super().__init__(control, "nos-text")

    def _read(self, held: Any) -> Any:
        if not held.strip():
            return None if self._spec.default is MISSING else self._spec.default
        return self._spec.checked(self._spec.listed(held) if self._spec.is_list else held)

    def _written(self, value: Any) -> str:
        return ", ".join(map(str, value)) if self._spec.is_list else value or ""


def control(spec: FieldSpec, value: Any = MISSING, label: str = "", step: int = 1) -> Field[Any]:
    """The control of a number, a flag, a word, a text or a list of them, at its default."""
    has_unit = spec.unit and spec.unit not in spec.label.lower().split()
    label = label or (f"{spec.label} ({spec.unit})" if has_unit else spec.label)
    value = spec.default if value is MISSING else value
    if spec.type is bool:
        return Flag(label, value)
    if spec.type is int:
        kind: Any = OptionalNumber if spec.optional else Number
        value = spec.low if value is MISSING else value
        made: Field[Any] = kind(label, value, spec.low, spec.high, step, placeholder=spec.hint)
        return made
    if words := list(spec.type if is_enum(spec.type) else spec.choices):
        if spec.optional:
            return OptionalChoice(label, spec.hint, words, value)
        return Choice(label, words, None if value is MISSING else value)
    text = DeclaredText(spec, label)
    if value is not MISSING:
        text.value = value
    return text


def controls(specs: Iterable[FieldSpec]) -> dict[str, Any]:
    """A control for each field, by the name of its attribute."""
    return {spec.name: control(spec) for spec in specs}
