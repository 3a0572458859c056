"""Every host runs notebooks on the Python that runs `nos`: another one may lack the book."""

import math
import time
from contextlib import suppress
from queue import Empty
from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from traitlets import Type, default

POLL_SECONDS = 0.2


class OwnPython(KernelSpecManager):
    """Looks in no folder for kernels, which leaves only this Python's own "python3"."""

    @default("kernel_dirs")
    def _no_dirs(self) -> list[str]:
        return []


class _PollingChannel(AsyncZMQSocketChannel):
    async def get_msg(self, timeout: float | None = None) -> dict[str, Any]:  # type: ignore[override]
        end = math.inf if timeout is None else time.monotonic() + timeout
        while end - time.monotonic() > POLL_SECONDS:
            with suppress(Empty):
                return await super().get_msg(POLL_SECONDS)
        return await super().get_msg(POLL_SECONDS)


class PollingClient(AsyncKernelClient):
    """Looks for a cell's reply again and again.

    nbclient answers an Output widget on the socket that it is waiting on, and one long wait can
    then sleep through the reply: https://github.com/jupyter/nbclient/issues/312
    """

    shell_channel_class = Type(_PollingChannel)


class OwnKernel(AsyncKernelManager):
    """One kernel of this Python."""

    client_factory = Type(PollingClient)

    @default("kernel_spec_manager")
    def _own(self) -> KernelSpecManager:
        return OwnPython()
