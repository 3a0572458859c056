"""The last release, which the benchmarks are held against."""

import os
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path

RELEASED, ROOT = "b46470e", Path(__file__).parents[2]


def unpack(folder):
    """Put that commit in a folder. Run from there, its packages come before the installed ones."""
    archive = subprocess.check_output(["git", "archive", RELEASED], cwd=ROOT)
    with tarfile.open(fileobj=BytesIO(archive)) as tree:
        tree.extractall(folder, filter="data")
    Path(folder, "widgets").rename(Path(folder, "nos_widgets"))


def build_site(folder, *options):
    """That commit's site, built by that commit's code."""
    unpack(folder)
    command = sys.executable, "-m", "nos_widgets", "site", folder / "libro", *options
    subprocess.run(command, cwd=folder, env=os.environ | {"PYTHONPATH": str(folder)}, check=True)
    return folder / "libro"
