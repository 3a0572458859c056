"""Kernels that are warm before a page asks for one.

Voilà's own preheating runs each notebook ahead of time: that is a kernel for every page of the
book, each showing the saved fight and house rules as they were back then. Ours only import the
libraries, so any of them serves any page, and a page always starts from what is stored now.
"""

import asyncio
from collections import deque
from typing import Any
from urllib.parse import unquote

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

from nos_widgets.contents import BOOK

POOL_SIZE = 2
WARM_UP = "import pandas, icepool, nos_widgets.chapter, nos_widgets.notebook.shell"
# As in JupyterLab, a notebook finds the files and modules that lie beside it.
ENTER = "import os; os.chdir({folder!a}); nos_widgets.edition.enter({page!a})"


class WarmKernels(AsyncMappingKernelManager):
    """Hands out a waiting kernel, and warms another in its place."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._waiting: deque[asyncio.Task[str]] = deque()
        self._in_use: set[str] = set()

    def fill_pool(self) -> None:
        """Start kernels until enough are waiting."""
        while len(self._waiting) < POOL_SIZE:
            self._waiting.append(asyncio.create_task(self._warm_kernel()))

    async def start_kernel(self, *, env: dict[str, str], **_: Any) -> str:  # type: ignore[override]
        """A warm kernel that knows which page it serves."""
        kernel_id = ""
        while kernel_id not in self:  # one may have been killed while it waited
            self.fill_pool()
            kernel_id = await self._waiting.popleft()
        self._in_use.add(kernel_id)
        page = unquote(env.get("SCRIPT_NAME", "")).removeprefix("/voila/render/")
        folder = next(each for each in (BOOK / page).parents if each.is_dir())
        await self._run(kernel_id, ENTER.format(page=page, folder=str(folder)))
        # Let the page load first: on a small machine the two would compete.
        asyncio.get_running_loop().call_later(2, self.fill_pool)
        return kernel_id

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        """Cull the kernels that pages have left behind, never the waiting ones."""
        if kernel_id in self._in_use:
            await super().cull_kernel_if_idle(kernel_id)

    async def _warm_kernel(self) -> str:
        kernel_id: str = await super().start_kernel(
            kernel_name="python3", extra_arguments=["--log-level=CRITICAL"]
        )
        await self._run(kernel_id, WARM_UP)
        return kernel_id

    async def _run(self, kernel_id: str, code: str) -> None:
        manager: Any = self.get_kernel(kernel_id)
        client = manager.client()
        client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        try:
            await client.execute(code, silent=True, allow_stdin=False, reply=True, timeout=120)
        finally:
            client.stop_channels()
