"""A rebuild with one chapter changed, against a full build: `python -m tests.benchmarks.rebuild`.

Each is a whole `nos site` command, on a fresh copy of the book and a cache that starts with
npm's downloads alone. The last is what `--serve` does, in a process that has built before.
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat

from nos_widgets.hosts.lab import copy_book
from nos_widgets.hosts.site import cache, runtime
from nos_widgets.hosts.site.build import build

CHAPTER = "nos/morale.ipynb"


def timed(work):
    """Seconds on the clock, and of CPU in this process and in all that it starts."""

    def now():
        children = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        return time.perf_counter(), time.process_time() + children

    start = now()
    work()
    return [after - before for before, after in zip(start, now(), strict=True)]


def change(book):
    """Its text and the code of a widget."""
    notebook = nbformat.read(book / CHAPTER, as_version=4)
    notebook.cells[0].source += "\n\nUna riga in più."
    live = next(cell for cell in notebook.cells if "live" in cell.metadata.get("tags", ()))
    live.source = f"changed = {time.time_ns()}\n{live.source}"
    nbformat.write(notebook, book / CHAPTER)


def main(work):
    book, site = work / "libro", work / "sito"
    copy_book(book)
    runtime.files()
    downloads = list(cache.folder().glob("npm-*"))
    os.environ["NOS_CACHE_DIR"] = str(work / "cache")
    for folder in downloads:
        shutil.copytree(folder, cache.folder() / folder.name, symlinks=True)

    def command():
        typed = sys.executable, "-m", "nos_widgets", "site", site, "--book", book
        subprocess.run(typed, check=True, stdout=subprocess.DEVNULL)

    times = {"Full build": timed(command)}
    change(book)
    times["One chapter changed"] = timed(command)
    build(site, own=book)
    change(book)
    times["The same under --serve"] = timed(lambda: build(site, own=book))
    full_clock, full_cpu = times["Full build"]
    for name, (clock, cpu) in times.items():
        shares = f"{clock / full_clock:.1%} of its time, {cpu / full_cpu:.1%} of its CPU"
        print(f"{name}: {clock:.1f} s, {cpu:.1f} s of CPU. Against the full build: {shares}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
