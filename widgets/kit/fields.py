"""Controls with their label above, and their complaint beside them."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeVar

import ipywidgets as w
from traitlets import CUnicode, TraitError

from nos_rules import RulesError
from nos_rules.errors import quoted
from nos_rules.explain import number
from nos_rules.settings import Setting
from nos_widgets.kit import light
from nos_widgets.kit.form import Input
from nos_widgets.kit.markup import decimal, isolated, problem

Value = TypeVar("Value")


class FieldError(RulesError):
    """A field holds something unusable. The field itself already shows what."""


class Field(Input[Value]):
    """One labelled control. Reading `value` raises `FieldError` while it holds bad input."""

    def __init__(self, control: w.Widget, kind: str, parts: Iterable[w.Widget] = ()) -> None:
        self.control = control
        self._parts = tuple(parts) or (control,)
        self._complaint: w.HTML | None = None  # made when first needed: widgets are slow to start
        super().__init__(self._parts, _dom_classes=("nos-field", kind))
        control.observe(lambda _: self.changed(), "value")

    @property
    def label(self) -> str:
        """What the reader sees above the control."""
        return str(self.control.description)

    def read(self) -> Value:
        try:
            return self._read(self.control.value)
        except RulesError as error:
            self.complain(str(error))
            raise FieldError(f"Correggi il campo «{self.label}».") from error

    def write(self, value: Value) -> None:
        self.control.value = self._written(value)

    def set(self, value: Value, *, notify: bool = True) -> None:
        super().set(value, notify=notify and self._written(value) != self.control.value)

    def render(self) -> None:
        try:
            self._read(self.control.value)
        except RulesError as error:
            self.complain(str(error))
        else:
            self.complain("")

    @property
    def draft(self) -> Any:
        """What is typed, good or bad, as JSON data."""
        return self.control.value

    @draft.setter
    def draft(self, typed: Any) -> None:
        with suppress(TraitError):  # kept when this was another kind of field
            self.control.value = typed

    def complain(self, message: str) -> None:
        """Show a message beside the control until it next changes. No message clears it."""
        if message:
            self._complaint = self._complaint or w.HTML(_dom_classes=("nos-complaint",))
            self._complaint.value = isolated(problem(message))
        self.children = (*self._parts, self._complaint) if message else self._parts

    def _read(self, held: Any) -> Value:
        return held  # type: ignore[no-any-return]

    def _written(self, value: Value) -> Any:
        return value


class _Digits(light.Text):
    """A browser's own number box would read «20.5» as 20, «20,5» as 205 and nothing as 0."""

    value = CUnicode().tag(sync=True)


@lru_cache(maxsize=256)  # a sheet's fields are all read again at each key
def _number(pattern: str, held: str) -> float | None:
    typed = held.strip().replace("−", "-").replace(",", ".")
    if not re.fullmatch(pattern, typed):
        return None
    return int(float(typed)) if float(typed).is_integer() else float(typed)


class _Stepped(Field[Value]):
    """A number, typed or stepped with a thumb. One that is out of range is refused, never moved."""

    _pattern, _wanted = r"[+-]?[0-9]{1,12}", "un numero intero"

    def __init__(
        self, label: str, value: Value, low: int, high: int, step: int = 1, *, placeholder: str = ""
    ) -> None:
        self.low, self.high = low, high
        control = _Digits(self._written(value), description=label, placeholder=placeholder)
        less = self._stepper("−", -step, f"Diminuisci: {label}")
        more = self._stepper("+", step, f"Aumenta: {label}")
        super().__init__(control, "nos-number", (less, control, more))
        if low >= 0:  # a phone's numeric keypad has no minus sign
            self.add_class("nos-unsigned")

    def limit(self, low: int, high: int) -> None:
        """Change the range. What is typed stays, with a complaint if it no longer fits."""
        self.low, self.high = low, high
        self.render()

    def _stepper(self, sign: str, step: int, tooltip: str) -> w.Button:
        def move(_button: object) -> None:
            moved = (_number(self._pattern, self.control.value) or 0) + step
            self.control.value = decimal(min(self.high, max(self.low, moved)))

        stepper = light.Button(description=sign, tooltip=tooltip)
        stepper.on_click(move)
        return stepper

    def _read(self, held: Any) -> Value:
        found = _number(self._pattern, held)
        if found is None or not self.low <= found <= self.high:
            wanted = f"serve {self._wanted} da {number(self.low)} a {number(self.high)}"
            instead = f", non {quoted(held.strip())}" if held.strip() else ""
            raise RulesError(f"{self.label}: {wanted}{instead}.")
        return found  # type: ignore[return-value]

    def _written(self, value: Any) -> str:
        text = "" if value is None else str(value).removesuffix(".0")
        return text.replace(".", ",").replace("-", "−")


class Number(_Stepped[int]):
    """A whole number."""


class Measure(_Stepped[float]):
    """A number that may have decimals, such as 20,5 metres."""

    # Three decimals are refused: «1.000» is a thousand to an Italian.
    _pattern, _wanted = r"[+-]?[0-9]{1,12}(\.[0-9]{0,2})?", "un numero (al più due decimali)"


class OptionalNumber(_Stepped[int | None]):
    """A whole number that may be left blank. The placeholder says what blank means."""

    def _read(self, held: Any) -> int | None:
        return super()._read(held) if held.strip() else None


class Slider(Field[int]):
    """A whole number to drag, for a figure to follow."""

    def __init__(self, label: str, value: int, low: int, high: int, step: int = 1) -> None:
        self.low, self.high = low, high
        shown = "+d" if low < 0 else "d"
        control = w.IntSlider(value, low, high, step, description=label, readout_format=shown)
        super().__init__(control, "nos-slider")


class Distance(Slider):
    """The metres to a target on a ruler. As a figure's first control, the target is its handle."""

    def __init__(self, label: str, value: int, end: int) -> None:
        super().__init__(label, value, 0, end)
        self.add_class("nos-distance")


class Text(Field[str]):
    """Typed text. `check` refuses bad text with a `RulesError`."""

    def __init__(
        self,
        label: str,
        value: str = "",
        check: Callable[[str], object] | None = None,
        *,
        placeholder: str = "",
        rows: int = 1,
    ) -> None:
        self._check = check
        shared = {"value": value, "description": label, "placeholder": placeholder}
        control = w.Textarea(rows=rows, **shared) if rows > 1 else light.Text(**shared)
        super().__init__(control, "nos-text")

    def on_enter(self, callback: Callable[[], object]) -> None:
        """Call back when the reader presses Enter."""
        self.control.on_msg(lambda _w, sent, _b: sent.get("event") == "submit" and callback())

    def _read(self, held: Any) -> str:
        if self._check:
            self._check(held)
        return str(held)


Options = Mapping[str, Value] | Iterable[Value]


def _labelled(options: "Options[Value]") -> list[tuple[str, Value]]:
    if isinstance(options, Mapping):
        return [(isolated(str(label)), option) for label, option in options.items()]
    return [(isolated(str(option)), option) for option in options]


class Choice(Field[Value]):
    """One of several options, in a drop-down list. A mapping gives each option its label."""

    _control_class, _kind = light.Dropdown, "nos-choice"

    def __init__(self, label: str, options: "Options[Value]", value: Value | None = None) -> None:
        chosen = {} if value is None else {"value": value}
        control = self._control_class(options=_labelled(options), description=label, **chosen)
        super().__init__(control, self._kind)

    def offer(self, options: "Options[Value]") -> None:
        """Change the options, keeping the choice if it is still among them. Notifies nobody."""
        pairs, held = _labelled(options), self.control.value
        if pairs == list(self.control.options):
            return
        values = [value for _, value in pairs]
        with self.batch(notify=False):
            self.control.options = pairs
            self.control.value = held if held in values else next(iter(values), None)

    @property
    def draft(self) -> Any:
        """The label of the chosen option."""
        return self.control.label

    @draft.setter
    def draft(self, typed: Any) -> None:
        if any(typed == label for label, _ in self.control.options):
            self.control.label = typed


class Buttons(Choice[Value]):
    """One of a few short options, all in sight."""

    _control_class, _kind = w.ToggleButtons, "nos-buttons"


class Scale(Choice[Value]):
    """One of several options that come in an order, to drag through."""

    _control_class, _kind = w.SelectionSlider, "nos-slider"


class Flag(Field[bool]):
    """Yes or no."""

    def __init__(self, label: str, value: bool = False) -> None:
        super().__init__(w.Checkbox(value, description=label, indent=False), "nos-flag")


def setting_field(setting: Setting, value: Any, words: type[Choice[Any]] = Choice) -> Field[Any]:
    """The control for a house rule. `words` is the kind for one that is a choice of words."""
    if setting.choices is None:
        return Flag(setting.label, value)
    if isinstance(setting.choices, range):
        return Number(setting.label, value, setting.choices[0], setting.choices[-1])
    return words(setting.label, {setting.spoken(each): each for each in setting.choices}, value)
