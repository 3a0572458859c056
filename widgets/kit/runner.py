"""Long work in short slices, with its progress and a button that stops it. No threads."""

import asyncio
from collections.abc import Callable, Sequence
from time import monotonic
from typing import Any

import ipywidgets as w
from markupsafe import Markup

from nos_rules.progress import Steps
from nos_widgets import store
from nos_widgets.kit import View, button, join, note, set_visible, watch

SLICE_SECONDS = 0.15
PAUSE_SECONDS = 0.002  # a real pause, in which a click can get through
STALE = "nos-stale"
BAR = Markup('<progress class="nos-progress" aria-label="{}" value="{:.3f}"></progress>')

Work = Steps[None]


def redraw_dimmed(views: Sequence[View], *watched: Any) -> None:
    """Draw slow views again at each change. Meanwhile all are dimmed, being out of date."""

    def redraw() -> None:
        for view in views:
            view.add_class(STALE)
        for view in views:
            view.refresh()
            view.remove_class(STALE)

    watch(redraw, *watched)


class Runner(w.Box):
    """Runs `work`, which draws in `views`. A change in anything watched stops it and clears them.

    Work that is stopped is closed, so it can draw what it has in a `finally`.
    """

    def __init__(
        self,
        label: str,
        work: Callable[[], Work],
        views: Sequence[View],
        *watched: Any,
        primary: bool = True,
    ) -> None:
        self._begin, self._views = work, views
        self._work: Work | None = None
        self.task: asyncio.Task[None] | None = None
        self.go = button(label, self.start, primary=primary)
        self.halt = button("Ferma", self.stop)
        self.status = View()
        super().__init__((self.go, self.halt, self.status), _dom_classes=("nos-column",))
        self._set_work(None)
        watch(self.reset, *watched)

    def start(self) -> None:
        """Begin afresh: in the background if there is an event loop, or else at once."""
        store.current().catch_up()
        self.reset()
        self._set_work(work := self._begin())
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            while self._work is work:
                self.status.show(self._slice)
        else:
            self.task = loop.create_task(self._run(work))

    def stop(self) -> None:
        """Stop, keeping what is done."""
        if self._work:
            self.status.show(self._close)

    def reset(self) -> None:
        """Stop, and take away results that no longer match the controls."""
        self.stop()
        for view in (self.status, *self._views):
            view.clear()

    async def _run(self, work: Work) -> None:
        await asyncio.sleep(PAUSE_SECONDS)
        while self._work is work:
            self.status.show(self._slice)
            await asyncio.sleep(PAUSE_SECONDS)

    def _slice(self) -> Markup:
        work = self._work
        assert work
        deadline, going = monotonic() + SLICE_SECONDS, False
        try:
            for doing, share in work:
                if self._work is not work:  # it has changed what it rests on
                    break
                if going := monotonic() >= deadline:
                    return join(note(doing), BAR.format(doing, share))
            return Markup()
        finally:
            if not going:  # finished, or failed
                self._set_work(None)

    def _close(self) -> Markup:
        work = self._work
        self._set_work(None)
        assert work
        if not getattr(work, "gi_running", False):
            work.close()
        return note("Simulazione fermata: i risultati si basano su quanto era già concluso.")

    def _set_work(self, work: Work | None) -> None:
        self._work = work
        set_visible(self.go, not work)
        set_visible(self.halt, bool(work))
