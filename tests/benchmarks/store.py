"""With 3,000 creatures: a change, a search and a reload of the bestiary, against the last release.

python -m tests.benchmarks.store          in this Python, over the data folder
python -m tests.benchmarks.store --site   also in Chromium, building that page of both sites
"""

import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from nos_rules import nos
from tests.benchmarks import released
from tests.benchmarks.bestiary import MANY, PASTE, WATCH, creatures, timed

ROUNDS = 7
# Each release runs this, in a process of its own.
IN_PYTHON = f"""
import json, statistics, sys, time
from nos_widgets import store
from nos_widgets.nos.bestiary import BestiaryPanel

def timed(work):
    start = time.process_time()
    work()
    return time.process_time() - start

def reload():
    global panel
    store.install(None)
    if old := sys.modules.get("nos_widgets.nos.stored"):  # the release remembers the text
        old._bestiary.cache_clear()
    panel = BestiaryPanel()

reload()
panel.files.toggle.value = True
panel.upload.receive(open(sys.argv[1], "rb").read())
assert len(panel.bestiary.value) == {MANY}
works = {{
    "reload": reload,
    "first search": lambda: panel.search.set("ghoul"),
    "next search": lambda: panel.search.set("ghoul 2"),
    "change": lambda: panel.remove.click(),
}}
rounds = [{{name: timed(work) for name, work in works.items()}} for _ in range({ROUNDS})]
assert len(panel.bestiary.value) == {MANY - ROUNDS}
print(json.dumps({{name: statistics.median(r[name] for r in rounds) for name in works}}))
"""
BUILD = """
import pathlib, sys
from nos_widgets.hosts.site.build import build
build(pathlib.Path(sys.argv[1]), only=["index.ipynb", "strumenti/bestiario.ipynb"])
"""


def run(tree, code, argument, data):
    env = os.environ | {"PYTHONPATH": str(tree), "NOS_DATA_DIR": str(data)}
    return subprocess.check_output([sys.executable, "-c", code, argument], cwd=tree, env=env)


def in_the_browser(site, file):
    """From the reader's touch to the words that answer it; a reload, until the widget is live."""
    from tests.browser import engines, site_fixture
    from tests.browser.test_bestiary import upload

    def answered(action, words):
        tab.js(WATCH, words)
        action()
        return tab.until("() => window.waited") / 1000

    def search(text):
        return partial(tab.page.get_by_role("textbox", name="Cerca").evaluate, PASTE, text)

    def reload():
        tab.reload()
        tab.page.wait_for_selector(".nos-live[data-state=live]")

    with engines.tab("chromium") as tab, site_fixture.serving(site) as url:
        tab.goto(f"{url}strumenti/bestiario.html")
        tab.live()
        tab.snapshot_tried()
        tab.tap("Crea, carica o scarica")
        answered(partial(upload, tab, "b", file.read_bytes()), "creature salvate")
        rounds = [
            {
                "reload": timed(reload),
                "first search": answered(search(f"pagina {2100 + n}."), "1 creatura tua"),
                "change": answered(partial(tab.tap, "Togli"), "non è più nel tuo bestiario"),
            }
            for n in range(ROUNDS)
        ]
    return {name: median(each[name] for each in rounds) for name in rounds[0]}


def report(title, before, now):
    print(f"{title:24}{released.RELEASED:>10}{'now':>10}   ratio")
    for name, seconds in now.items():
        times = f"{before[name] * 1000:7.1f} ms{seconds * 1000:7.1f} ms"
        print(f"  {name:22}{times}{seconds / before[name]:8.2f}", flush=True)


def main(folder):
    file, trees = folder / "bestiario.csv", {"prima": folder / "released", "ora": released.ROOT}
    file.write_bytes(nos.roster_csv(creatures(MANY)))
    released.unpack(trees["prima"])
    times = (json.loads(run(tree, IN_PYTHON, file, folder / n)) for n, tree in trees.items())
    report("Python, CPU time", *times)
    if "--site" in sys.argv:
        for name, tree in trees.items():
            run(tree, BUILD, folder / name / "libro", folder / name)
        report("Chromium", *(in_the_browser(folder / name / "libro", file) for name in trees))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
