"""Runs a page's live cells, and carries their widgets' messages to and from the page."""

import asyncio
import json
import os
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import comm
from comm.base_comm import BaseComm

Post = Callable[[str, list[bytes] | None], None]  # a message as JSON, and any binary buffers


def stand_in_for_ipython() -> None:
    """ipywidgets imports four names from IPython, which is 2.7 MB and has no work to do here."""
    names: dict[str, dict[str, Any]] = {
        "IPython": {"get_ipython": lambda: None},
        "IPython.core": {},
        "IPython.core.interactiveshell": {"InteractiveShell": None},
        "IPython.display": dict.fromkeys(("display", "clear_output"), lambda *_, **__: None),
    }
    for name, members in names.items():
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update(members)


class Kernel:
    """One for the life of the worker: it outlasts the pages, which is why they start quickly."""

    def __init__(self, post: Post) -> None:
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

    def run(self, code: str) -> str:
        """Run a cell, and return the model of the widget that it ends with."""
        from pyodide.code import eval_code

        return str(eval_code(code, self._namespace, filename="<cell>").model_id)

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
        self._post, self._namespace = post, {"__name__": "__main__"}

    def _publish(self, message: dict[str, Any], buffers: list[Any]) -> None:
        text = json.dumps({**message, "answering": self._answering}, default=list)
        self._post(text, [bytes(buffer) for buffer in buffers] or None)
