"""Kernels forked from one process that has made their imports, which are most of a page's cost.

Each notebook still has a process of its own. Only Linux can fork safely after importing NumPy.
"""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from importlib import import_module
from typing import Any

from jupyter_client.provisioning.local_provisioner import LocalProvisioner

from nos_widgets.hosts.own_python import OwnKernel

# As in a kernel, nothing is imported from the folder that the command was typed in.
_START = f"import sys; sys.path = [*filter(None, sys.path)]; import {__name__} as it; it.serve()"
_IMPORTS = "ipykernel.debugger", "icepool", "nos_widgets.chapter", "nos_widgets.notebook.shell"


class ForkServer:
    """That process. It starts with the first kernel, and serves one build: the code may change."""

    def __init__(self, env: dict[str, str]) -> None:
        self._env, self._lock = env, threading.Lock()
        self._process: subprocess.Popen[str] | None = None

    def fork(self, arguments: list[str], cwd: str) -> int:
        """Start a kernel, and give its process id."""
        with self._lock:
            self._process = self._process or subprocess.Popen(
                [sys.executable, "-Xfrozen_modules=off", "-c", _START],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                env=os.environ | self._env,
                start_new_session=True,  # Ctrl+C is for the build, which then closes it
            )
            assert self._process.stdin and self._process.stdout
            print(json.dumps([arguments, cwd]), file=self._process.stdin, flush=True)
            return int(self._process.stdout.readline())

    def close(self) -> None:
        """End it, with any kernel that is still running."""
        if self._process:
            self._process.communicate()


def kernel_manager(server: ForkServer) -> type[OwnKernel]:
    """The class that starts a build's kernels: from the server, where that is safe."""

    class ForkedKernel(OwnKernel):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options)
            self.provisioner = forked = _Forked(kernel_spec=self.kernel_spec, parent=self)
            forked.server = server

    return ForkedKernel if sys.platform == "linux" else OwnKernel


class _Forked(LocalProvisioner):
    """Gives Jupyter a forked kernel in place of a new Python."""

    server: ForkServer

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> Any:
        arguments = cmd[cmd.index("ipykernel_launcher") + 1 :]
        pid = self.server.fork(arguments, str(kwargs["cwd"]))
        self.pgid, self.process = pid, _Kernel(pid)  # type: ignore[assignment]
        return self.connection_info


class _Kernel:
    """As much of `Popen` as Jupyter uses, for a process that is not our child."""

    stdin = stdout = stderr = None

    def __init__(self, pid: int) -> None:
        self._pid = pid

    def poll(self) -> int | None:
        try:
            os.kill(self._pid, 0)
        except ProcessLookupError:
            return 0
        return None

    wait = poll  # Jupyter polls until the end, and only then waits

    def send_signal(self, number: int) -> None:
        with suppress(ProcessLookupError):
            os.kill(self._pid, number)


def serve() -> None:
    """Run the server: each line of its input asks for a kernel."""
    import pandas

    pandas.set_option("display.max_columns", 20)  # its default in a kernel, which this is not yet
    for name in "ipykernel.kernelapp", *_IMPORTS:
        import_module(name)
    signal.signal(signal.SIGCHLD, lambda *_: _reap())
    for line in sys.stdin:
        if pid := os.fork():
            print(pid, flush=True)
        else:
            _become_kernel(*json.loads(line))


def _reap() -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass


def _become_kernel(arguments: list[str], cwd: str) -> None:
    from ipykernel.kernelapp import IPKernelApp

    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.setsid()
    os.chdir(cwd)
    for pipe in 0, 1:  # those are the server's
        os.dup2(os.open(os.devnull, os.O_RDWR), pipe)
    IPKernelApp.launch_instance(arguments, parent_handle=os.getppid())  # it ends with its parent
    os._exit(0)
