"""Stands in for IPython, which is 2.7 MB: sends `print` and `display` to the open `Output`."""

import io
import sys
import time
import traceback
from types import ModuleType, SimpleNamespace
from typing import Any

from nos_widgets.hosts.site.pyodide import display
from nos_widgets.hosts.site.pyodide.display import VIEW, Json, formats, with_html

PRINT_SECONDS = 0.1  # a long loop's lines reach the page in batches


class Shell:
    """What ipywidgets asks of `get_ipython()`."""

    kernel = True  # an Output captures only where there is one
    events = SimpleNamespace(trigger=lambda name: None)  # comm announces each message

    def __init__(self) -> None:
        self.shown: list[str] = []  # the widgets displayed outside any Output
        self.last_error: BaseException | None = None
        self.display_formatter = SimpleNamespace(format=self._format)
        self._open: list[Any] = []  # the Outputs that are capturing, innermost last
        self._to_clear: set[Any] = set()  # at their next output
        self._printed = _Printed(self)
        self._streams = sys.stdout, sys.stderr

    def watch(self, widget: Any) -> None:
        """Follow a new widget, if it is an Output: it has a `msg_id` while it captures."""
        if widget.has_trait("msg_id") and widget.has_trait("outputs"):
            widget.observe(self._capture, "msg_id")

    def forget(self) -> None:
        """Begin a page."""
        self._open, self._to_clear, self.last_error = [], set(), None
        sys.stdout, sys.stderr = self._streams

    def display(self, *things: Any, raw: bool = False, clear: bool = False, **more: Any) -> None:
        if more.get("display_id"):  # so that the build publishes a picture, and not a dead widget
            raise NotImplementedError("display_id")
        self._printed.flush()
        if clear:
            self.clear_output(wait=True)
        for thing in things:
            if hasattr(type(thing), "_ipython_display_"):
                thing._ipython_display_()
                continue
            data = thing if raw else formats(thing)
            if self._open:
                self.add(with_html({"output_type": "display_data", "data": data, "metadata": {}}))
            elif VIEW in data:
                self.shown.append(data[VIEW]["model_id"])

    def clear_output(self, wait: bool = False) -> None:
        self._printed.flush()
        if self._open and wait:
            self._to_clear.add(self._open[-1])
        elif self._open:
            self._open[-1].outputs = ()

    def showtraceback(self, failure: Any = None, **_: Any) -> None:
        error = self.last_error = (failure or sys.exc_info())[1]
        if self._open:
            self._printed.flush()
            told = {"ename": type(error).__name__, "evalue": str(error), "traceback": []}
            self.add({"output_type": "error", **told})
        else:
            traceback.print_exception(error)

    def get_parent(self) -> Json:
        return {"header": {"msg_id": "page"}}

    def add(self, output: Json) -> None:
        """Put an output at the end of the innermost open Output."""
        for widget in self._open[-1:]:
            kept = () if widget in self._to_clear else widget.outputs
            self._to_clear.discard(widget)
            widget.outputs = (*kept, output)

    def _format(self, thing: Any) -> tuple[Json, Json]:
        return with_html({"data": formats(thing)})["data"], {}

    def _capture(self, change: Any) -> None:
        self._printed.flush()
        if not self._open:
            self._streams = sys.stdout, sys.stderr
        self._open = [widget for widget in self._open if widget is not change.owner]
        if change.new:
            self._open.append(change.owner)
        sys.stdout, sys.stderr = (self._printed, self._printed) if self._open else self._streams


class _Printed(io.TextIOBase):
    def __init__(self, shell: Shell) -> None:
        self._shell, self._text, self._sent = shell, "", 0.0

    def write(self, text: str) -> int:
        self._text += text
        if text.endswith("\n") and time.monotonic() - self._sent > PRINT_SECONDS:
            self.flush()
        return len(text)

    def flush(self) -> None:
        if self._text:
            text, self._text, self._sent = self._text, "", time.monotonic()
            self._shell.add({"output_type": "stream", "name": "stdout", "text": text})


shell = Shell()


def stand_in_for_ipython() -> None:
    """Offer the names that ipywidgets and ordinary notebooks import."""
    classes = {
        name: getattr(display, name) for name in ("HTML", "Latex", "Markdown", "Math", "SVG")
    }
    shows = classes | {"display": shell.display, "clear_output": shell.clear_output}
    names: dict[str, dict[str, Any]] = {
        "IPython": {"get_ipython": lambda: shell},
        "IPython.display": shows,
        "IPython.core": {},
        "IPython.core.display": shows,
        "IPython.core.interactiveshell": {
            "InteractiveShell": SimpleNamespace(instance=lambda: shell)
        },
    }
    for name, members in names.items():
        module = sys.modules[name] = ModuleType(name)
        vars(module).update(members)
        if parent := name.rpartition(".")[0]:
            setattr(sys.modules[parent], name.rpartition(".")[2], module)
