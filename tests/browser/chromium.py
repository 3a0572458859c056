"""Finding a Chromium, or installing one. Browser tests fail without it: they are never skipped."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

NAMES = "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def launch(playwright):
    path = _find(playwright)
    for install in (_from_debian, _from_playwright):
        if not path:
            install()
            path = _find(playwright)
    if not path:
        raise RuntimeError("No Chromium could be installed. Install one, or set CHROMIUM to it.")
    return playwright.chromium.launch(executable_path=path, args=QUIET)


def _find(playwright):
    own = playwright.chromium.executable_path
    found = os.environ.get("CHROMIUM"), *map(shutil.which, NAMES), Path(own).exists() and own
    return next(filter(None, found), None)


def _from_debian():
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=False)


def _from_playwright():
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
