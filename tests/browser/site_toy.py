"""A small book that uses everything the site's runtime offers, for the runtime's own tests."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from nos_widgets.hosts.site.build import build
from tests.browser.site_fixture import Host, built_once

BENCH_PAGE = "nos/prove.html"
DIE = """
from nos_widgets import house
print("nel testo:", house.edition().nos.reaction_die)
"""
BENCH = """
import asyncio, base64, io, itertools, os, random, sys, time
import ipywidgets as w
from nos_rules import files
from nos_widgets import contents, house, store
from nos_widgets.address import Address

out, key, text = w.HTML("pronto"), w.Text("k", description="Chiave"), w.Text(description="Testo")
out.add_class("out")
saves, tasks, address = store.current(), [], Address()
if os.environ.get("NOS_STOPPED"):
    out.value = "fermato"

def say(*words):
    out.value = " ".join(map(str, words))

def write(body):
    record = store.Record("prova", key.value, body)
    saves.put(record, done=lambda error: say(error or f"salvato {len(body)}"))

def read():
    record = saves.get("prova", key.value)
    say("letto", record and record.text[:20], *sorted(saves.summaries("prova")))

async def count():
    for step in range(10**9):
        say("passo", step)
        await asyncio.sleep(0.01)

def workbook():
    before = "openpyxl" in sys.modules
    import openpyxl
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = "abilità"
    book.save(file)
    say(before, openpyxl.load_workbook(file).active["A1"].value)

def lazily():
    from nos_rules import RulesError, nos
    yield "nos_rules.nos.lab.stance" in sys.modules, "best_stance" in dir(nos), hasattr(nos, "x")
    try:
        nos.best_stance(1, 2)
    except RulesError as error:
        yield error

def dress():
    out.layout.width, out.style.text_color, buttons[0].icon = "123px", "red", "check"
    text.description_allow_html, text.description = True, "<b>Testo</b><button>via</button>"

def uploaded(change):
    data = base64.b64encode(bytes(change.new[0].content)[::-1]).decode()
    say(f'<a download="b.bin" href="data:application/octet-stream;base64,{data}">Scarica</a>')

actions = {
    "Dove": lambda: say(sys.platform, contents.host(), house.current().nos.reaction_die),
    "Scrivi": lambda: write(text.value),
    "Riempi": lambda: write(os.urandom(3_000_000).hex()),
    "Leggi": read,
    "Scarta": lambda: saves.write({("prova", key.value): None}, lambda _: say("scartato")),
    "Segui": lambda: (saves.follow(read, "prova"), say("seguo")),
    "Conta": lambda: tasks.append(asyncio.ensure_future(count())),
    "Ferma": lambda: (tasks.pop().cancel(), say("fermo")),
    "Resti": lambda: say("compiti", len(asyncio.all_tasks(asyncio.get_event_loop()))),
    "Foglio": workbook,
    "Accenti": lambda: say(files.read_text("Niccolò è già qui".encode("cp1252"), 100)),
    "Caso": lambda: say("caso", random.random(), "nos_widgets.archive" in sys.modules),
    "Aspetta": lambda: text.observe(lambda _: time.sleep(0.5), "value"),
    "Pigro": lambda: say(*lazily()),
    "Gira": lambda: (write("prima del giro"), all(itertools.count(1))),
    "Crolla": lambda: (write("prima del crollo"), asyncio.get_event_loop().call_later(1, os.abort)),
    "Indirizzo": lambda: say(address.page, address.fragment),
    "Dimentica": address.forget_fragment,
    "Vesti": dress,
}
buttons = [w.Button(description=name) for name in actions]
for button in buttons:
    button.on_click(lambda pressed: actions[pressed.description]())
upload = w.FileUpload(description="Carica", icon="")
upload.observe(uploaded, "value")
w.VBox([out, key, text, *buttons, upload, address])
"""
ECHO = """
import ipywidgets as w
field, echo = w.Text(description="Parola"), w.HTML()
field.observe(lambda change: setattr(echo, "value", change.new.upper()), "value")
w.VBox([field, echo])
"""


SECOND_ECHO = ECHO.replace("field", "other").replace("echo", "answer")


def write_notebook(path: Path, prose: str, *cells: str) -> None:
    """A notebook of one Markdown cell, then some code."""
    path.parent.mkdir(parents=True, exist_ok=True)
    notebook = new_notebook(cells=[new_markdown_cell(prose), *map(new_code_cell, cells)])
    for number, cell in enumerate(notebook.cells):
        cell.id = f"c{number}"
    path.write_text(nbformat.writes(notebook), encoding="utf-8")


def write_book(book: Path) -> list[str]:
    """Write the toy book, and give its pages."""
    write_notebook(book / "index.ipynb", "# Inizio\n[banco](nos/prove.ipynb)", DIE)
    write_notebook(book / "nos/prove.ipynb", "# Banco\n[eco](morale.ipynb#n17)", DIE, BENCH)
    prose = '# Eco\n[banco](prove.ipynb)\n\n## Fuga <a id="n17"></a>'
    write_notebook(book / "nos/morale.ipynb", prose, ECHO, SECOND_ECHO)
    return ["index.ipynb", "nos/prove.ipynb", "nos/morale.ipynb"]


@pytest.fixture(scope="session")
def editions(tmp_path_factory):
    """The toy book's site as printed, and with a house rule."""

    def make(root):
        pages = write_book(root / "book")
        (root / "casa.toml").write_text('[nos]\ndado_reazione = "2d6"\n', encoding="utf-8")
        build(root / "first", book=root / "book", only=pages)
        build(root / "second", book=root / "book", only=pages, rules=root / "casa.toml")

    root = built_once(tmp_path_factory, "toy", make)
    return root / "first", root / "second"


@pytest.fixture
def toy(editions, tmp_path):
    """A `Host` of the first edition."""
    with Host(shutil.copytree(editions[0], tmp_path / "libro")).running() as host:
        yield host


@pytest.fixture(scope="session")
def known_toy(editions):
    """One that Chromium has visited before, for tests that neither spoil it nor need it new."""
    with Host(editions[0]).running() as host:
        yield host


def open_bench(tab, toy):
    tab.goto(toy.url + BENCH_PAGE)
    tab.live()


def press(tab, button, answer, **fields):
    """Work the bench, and give what it answers."""
    for label, text in fields.items():
        tab.fill(label, text)
    tab.tap(button)
    return tab.see(re.compile(f"^{answer}$"), ".out")
