"""Running the real `nos` command for the length of a test."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

NOS = [sys.executable, "-m", "nos_widgets"]
TOKEN = "prova"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def entrance(address):
    """Opening this lets a browser into the `nos play` at that address, and starts no kernel."""
    return f"{address}voila/render/manuale/chat.md?token={TOKEN}"


@contextmanager
def running(*arguments, data_dir, nos=NOS, cwd=None, env=None, browser=False):
    """Yield the address of `nos ARGUMENTS` once it listens."""
    port = free_port()
    command = [*nos, *map(str, arguments), "--port", str(port), *["--no-browser"] * (not browser)]
    env = os.environ | {"NOS_DATA_DIR": str(data_dir), "JUPYTER_TOKEN": TOKEN} | (env or {})
    process = subprocess.Popen(command, env=env, cwd=cwd)
    try:
        wait_for(port, process)
        yield f"http://127.0.0.1:{port}/"
    finally:
        process.terminate()
        process.wait(60)


def wait_for(port, process):
    for _ in range(1200):
        assert process.poll() is None, "the server stopped"
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise TimeoutError("the server did not start")
