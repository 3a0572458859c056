"""Runs a page's live cells, and carries their widgets' messages to and from the page."""

import asyncio
import json
import os
from collections.abc import Callable
from typing import Any

import comm
from comm.base_comm import BaseComm

from nos_widgets.hosts.site.pyodide.shell import shell

Post = Callable[[str, list[bytes] | None], None]  # a message as JSON, and any binary buffers


class Kernel:
    """One for the life of the worker: it outlasts the pages, which is why they start quickly."""

    def __init__(self, post: Post) -> None:
        from ipywidgets import Widget

        Widget.on_widget_constructed(shell.watch)
        self.shell = shell
        self._post = post
        self._answering = ""  # the page's message being handled, which an echo has to name
        self._namespace: dict[str, Any] = {}
        kernel = self

        class PageComm(BaseComm):
            def publish_msg(
                self,
                msg_type: str,
                data: Any = None,
                metadata: Any = None,
                buffers: Any = None,
                **_: Any,
            ) -> None:
                message = {"type": msg_type, "id": self.comm_id, "data": data, "metadata": metadata}
                kernel._publish(message, buffers or [])

        comm.create_comm = PageComm

    def enter(self, stopped: bool) -> None:
        """Begin a page. `stopped` tells its widgets that the reader has just had to end Python."""
        self.leave()
        os.environ["NOS_STOPPED"] = "1" if stopped else ""

    def run(self, before: str, code: str, after: str) -> str:
        """Run a cell amid what it needs. Gives, as JSON, the models of the widgets it shows."""
        from pyodide.code import eval_code

        exec(before, self._namespace)
        shell.shown.clear()
        shell.display(eval_code(code, self._namespace, filename="<cell>"))
        models = json.dumps(shell.shown)
        exec(after, self._namespace)
        return models

    def receive(self, comm_id: str, message_id: str, data: str, buffers: list[Any]) -> None:
        """Hand a message from the page to its widget."""
        if target := comm.get_comm_manager().comms.get(comm_id):
            self._answering = message_id
            try:
                views = [memoryview(buffer.to_bytes()) for buffer in buffers]
                target.handle_msg({"content": {"data": json.loads(data)}, "buffers": views})
            finally:
                self._answering = ""

    def leave(self) -> None:
        """Forget the page: its widgets, its variables and the work it left running."""
        from ipywidgets import Widget

        from nos_widgets import store

        for task in asyncio.all_tasks(asyncio.get_event_loop()):
            task.cancel()
        post, self._post = self._post, lambda *_: None
        Widget.close_all()
        store.current().forget_followers()
        shell.forget()
        self._post, self._namespace = post, {"__name__": "__main__", "display": shell.display}

    def _publish(self, message: dict[str, Any], buffers: list[Any]) -> None:
        text = json.dumps({**message, "answering": self._answering}, default=list)
        self._post(text, [bytes(buffer) for buffer in buffers] or None)
