"""The one widget pattern: fields and forms have a `value` trait, and whoever cares observes it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Generic, Self, TypeVar, cast

import ipywidgets as w
from traitlets import All, Bunch, TraitType, Undefined

from nos_rules import RulesError
from nos_widgets import store
from nos_widgets.kit import light
from nos_widgets.kit.markup import problem
from nos_widgets.store import Record, RecordKind

Value = TypeVar("Value")
Part = TypeVar("Part", bound=w.Widget)


def watch(render: Callable[[], object], *models: Any) -> None:
    """Call `render` after a change in a widget's `value`, or in any trait of another model."""
    for model in models:
        model.observe(lambda _: render(), "value" if isinstance(model, w.Widget) else All)


class _Current(TraitType[Any, Any]):
    """A trait that is read from the controls each time, so that it can never be stale."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        return obj.read()

    def set(self, obj: Any, value: Any) -> None:
        obj.set(value)


class Input(light.Box, Generic[Value]):
    """Something that the reader fills in: a field, or a form made of fields.

    Reading `value` raises a `RulesError` while the input is bad. Observers hear of every
    change, to bad input too: `change.new` is then `traitlets.Undefined`.
    """

    value: Value = _Current()  # type: ignore[assignment]
    _quiet = False

    def read(self) -> Value:
        """What the controls describe."""
        raise NotImplementedError

    def write(self, value: Value) -> None:
        """Fill the controls from a value."""
        raise NotImplementedError

    def render(self) -> None:
        """Show what applies to the present input. It must not fail on bad input."""

    def set(self, value: Value, *, notify: bool = True) -> None:
        """Assign `value`. A render function passes `notify=False`, lest it trigger itself."""
        with self.batch(notify=notify):
            self.write(value)

    @contextmanager
    def batch(self, *, notify: bool = True) -> Iterator[None]:
        """Make several changes count as one, or as none."""
        before, self._quiet = self._quiet, True
        try:
            yield
            if not before:
                self.render()
        finally:
            self._quiet = before
        if notify:
            self._notify()

    def changed(self) -> None:
        """Render, then tell the observers."""
        with self.batch():
            pass

    def _notify(self) -> None:
        if self._quiet:
            return
        new: object = Undefined
        with suppress(RulesError):
            new = self.value
        self.notify_change(Bunch(type="change", name="value", owner=self, old=Undefined, new=new))


def valid(part: Input[Value]) -> Value | None:
    """What a field or a form holds, unless its input is bad."""
    with suppress(RulesError):
        return part.value
    return None


def kept_draft(key: str) -> Any:
    """What `Form.keep` has stored under a key. An unreadable draft is no draft."""
    with suppress(RulesError):
        if record := store.current().get(RecordKind.DRAFT, key):
            return record.data()
    return None


class Form(Input[Value]):
    """Parts that are read, observed and kept as one.

    As it is, its value is a dictionary: `Form(hp=Number(...)).value == {"hp": 7}`. A subclass
    calls `add` for each part, lays them out in `children`, and overrides `read` and `write`.
    """

    children: tuple[w.Widget, ...]
    _unsaved: w.HTML | None = None

    def __init__(self, **parts: w.Widget) -> None:
        super().__init__(tuple(parts.values()), _dom_classes=("nos-column",))
        self.parts: dict[str, Any] = {}
        for name, part in parts.items():
            self.add(part, name)

    def add(self, part: Part, name: str = "") -> Part:
        """Count a field or a form as part of this one; a fold too, if it builds such parts."""
        name = name or getattr(part, "label", type(part).__name__)
        self.parts[f"{name} {len(self.parts)}" if name in self.parts else name] = part
        if isinstance(part, Input):
            watch(self.changed, part)
        return part

    def read(self) -> Value:
        parts = self.parts.items()
        return cast(Value, {name: part.read() for name, part in parts if isinstance(part, Input)})

    def write(self, value: Value) -> None:
        for name, held in value.items():  # type: ignore[attr-defined]
            self.parts[name].value = held

    @property
    def draft(self) -> dict[str, Any]:
        """All that is typed, good or bad, as JSON data. Assigning it types it again, in order."""
        return {name: part.draft for name, part in self.parts.items()}

    @draft.setter
    def draft(self, typed: object) -> None:
        with self.batch():
            for name, held in typed.items() if isinstance(typed, dict) else ():
                if name in self.parts:
                    self.parts[name].draft = held
                    self.render()  # it may add the part that comes next, or offer its options

    def keep(self, key: str) -> Self:
        """Bring back what was typed here at the last visit, and store it at every change."""
        if (draft := kept_draft(key)) is not None:
            self.draft = draft
        last = self.draft

        def save() -> None:
            nonlocal last
            if (draft := self.draft) != last:  # else it would write over another tab's typing
                last = draft
                store.current().put(
                    Record.of(RecordKind.DRAFT, key, draft), done=self._tell_unsaved
                )

        watch(save, self)
        return self

    def _tell_unsaved(self, error: RulesError | None) -> None:
        """Say, under the form, that what is typed will not outlast the page."""
        if error or self._unsaved:
            said = self._unsaved = self._unsaved or w.HTML()
            said.value = problem(error) if error else ""
            rest = tuple(part for part in self.children if part is not said)
            self.children = (*rest, said) if error else rest
