"""Files in and out of a widget."""

from base64 import b64encode
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from nos_widgets.contents import host
from nos_widgets.kit.panel import View
from nos_widgets.kit.taps import button

_TYPES = {
    ".csv": "text/csv",
    ".json": "application/json",
    ".md": "text/plain",
    ".toml": "text/plain",
}
# A notebook has no script of ours, but tells of an empty picture as soon as it is in the page.
_FOLLOW = Markup(
    '<img hidden alt="" src="" onerror="'
    "this.closest('.nos-file').matches(':hover, :focus-within') && this.previousSibling.click()\">"
)


class Upload(w.Box):
    """A button that picks a file. Below it goes what `take(data)` returns, or its refusal."""

    def __init__(self, label: str, take: Callable[[bytes], object]) -> None:
        self._take = take
        self.picker = w.FileUpload(description=label, tooltip=label, icon="")
        self.picker.add_class("nos-button").observe(self._picked, "value")
        self.result = View()
        super().__init__((self.picker, self.result), _dom_classes=("nos-file",))

    def receive(self, data: bytes) -> None:
        """Act as if the reader had picked a file that holds this."""
        self.result.show(lambda: self._take(data))

    def _picked(self, _change: object) -> None:
        for file in self.picker.value:
            self.picker.value = ()  # else picking the same file again would change nothing
            self.receive(bytes(file["content"]))


class Download(w.Box):
    """A button that gives a file. `make` gives its name and its content.

    Nothing is built until asked for. It arrives as a link, which the page then follows by itself
    (hosts/site/web/widgets.js). A change in anything watched takes the link away.
    """

    def __init__(
        self, label: str, make: Callable[[], tuple[str, str | bytes]], *watched: Any
    ) -> None:
        self._make = make
        self.link = View(str, *watched)
        self.button = button(label, self._offer)
        super().__init__((self.button, self.link), _dom_classes=("nos-file",))

    def _offer(self) -> None:
        self.link.clear()  # or the same file again would not be a new link
        self.link.show(self._link)

    def _link(self) -> Markup:
        name, content = self._make()
        data = content.encode("utf-8") if isinstance(content, str) else content
        link = Markup(
            '<a class="nos-download" download="{0}" type="{2}" '
            'href="data:application/octet-stream;base64,{1}">Salva {0}</a>'
        ).format(name, b64encode(data).decode("ascii"), _TYPES.get(PurePath(name).suffix, ""))
        return link if host() else link + _FOLLOW
