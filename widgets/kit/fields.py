"""Controls with their label above, and their complaint beside them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, Protocol, TypeVar

import ipywidgets as w

from nos_rules import RulesError
from nos_rules.errors import whole
from nos_rules.settings import Setting
from nos_widgets.kit.markup import problem

Value = TypeVar("Value")


class Watched(Protocol):
    """A field, or a form made of fields."""

    def on_change(self, callback: Callable[[], object]) -> None:
        """Call back whenever the value changes."""
        ...


class FieldError(RulesError):
    """A field holds something unusable. The field itself already shows what."""


class Field(w.Box, Generic[Value]):
    """One labelled control. Reading `value` raises `FieldError` while it holds bad input."""

    def __init__(self, control: w.Widget, kind: str, parts: Iterable[w.Widget] = ()) -> None:
        self.control = control
        self._parts = tuple(parts) or (control,)
        self._callbacks: list[Callable[[], object]] = []
        self._complaint: w.HTML | None = None  # made when first needed: widgets are slow to start
        self._quiet = False
        super().__init__(self._parts, _dom_classes=("nos-field", kind))
        control.observe(self._changed, "value")

    @property
    def label(self) -> str:
        """What the reader sees above the control."""
        return str(self.control.description)

    @property
    def value(self) -> Value:
        """What the control holds."""
        try:
            return self._read(self.control.value)
        except RulesError as error:
            self.complain(str(error))
            raise FieldError(f"Correggi il campo «{self.label}».") from error

    def set(self, value: Value, *, notify: bool = True) -> None:
        """Put a value in the control."""
        self._quiet = not notify
        try:
            self.control.value = value
        finally:
            self._quiet = False

    def on_change(self, callback: Callable[[], object]) -> None:
        """Call back whenever the control changes, to bad input too."""
        self._callbacks.append(callback)

    def complain(self, message: str) -> None:
        """Show a message beside the control until it next changes. No message clears it."""
        if message:
            self._complaint = self._complaint or w.HTML(_dom_classes=("nos-complaint",))
            self._complaint.value = problem(message)
        self.children = (*self._parts, self._complaint) if message else self._parts

    def _read(self, held: Any) -> Value:
        return held  # type: ignore[no-any-return]

    def _changed(self, _change: object) -> None:
        try:
            self._read(self.control.value)
        except RulesError as error:
            self.complain(str(error))
        else:
            self.complain("")
        for callback in () if self._quiet else self._callbacks:
            callback()


class Number(Field[int]):
    """A whole number, typed or stepped with a thumb."""

    def __init__(self, label: str, value: int, low: int, high: int, step: int = 1) -> None:
        self.low, self.high = low, high
        control = w.IntText(value, description=label, continuous_update=True)
        less, more = (
            self._stepper("−", -step, f"Diminuisci: {label}"),
            self._stepper("+", step, f"Aumenta: {label}"),
        )
        super().__init__(control, "nos-number", (less, control, more))

    def _stepper(self, sign: str, step: int, tooltip: str) -> w.Button:
        stepper = w.Button(description=sign, tooltip=tooltip)
        stepper.on_click(
            lambda _: self.set(min(self.high, max(self.low, self.control.value + step)))
        )
        return stepper

    def _read(self, held: Any) -> int:
        return whole(self.label, held, self.low, self.high)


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
        control = w.Textarea(rows=rows, **shared) if rows > 1 else w.Text(**shared)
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
        return list(options.items())
    return [(str(option), option) for option in options]


class Choice(Field[Value]):
    """One of several options, in a drop-down list. A mapping gives each option its label."""

    _control_class, _kind = w.Dropdown, "nos-choice"

    def __init__(self, label: str, options: "Options[Value]", value: Value | None = None) -> None:
        chosen = {} if value is None else {"value": value}
        control = self._control_class(options=_labelled(options), description=label, **chosen)
        super().__init__(control, self._kind)

    def offer(self, options: "Options[Value]") -> None:
        """Change the options, keeping the choice if it is still among them. Calls nobody back."""
        pairs, held = _labelled(options), self.control.value
        if pairs == list(self.control.options):
            return
        values = [value for _, value in pairs]
        self._quiet = True
        try:
            self.control.options = pairs
            self.control.value = held if held in values else next(iter(values), None)
        finally:
            self._quiet = False


class Buttons(Choice[Value]):
    """One of a few short options, all in sight."""

    _control_class, _kind = w.ToggleButtons, "nos-buttons"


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
    return words(setting.label, setting.choices, value)
