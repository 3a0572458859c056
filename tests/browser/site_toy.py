"""A small book that uses everything the site's runtime offers, for the runtime's own tests."""

from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

DIE = """
from nos_widgets import house
print("nel testo:", house.edition().nos.reaction_die)
"""
BENCH = """
import asyncio, base64, io, sys
import ipywidgets as w
from nos_widgets import contents, house, store

out, key, text = w.HTML("pronto"), w.Text("k", description="Chiave"), w.Text(description="Testo")
out.add_class("out")
saves, tasks = store.current(), []

def say(*words):
    out.value = " ".join(map(str, words))

def write(body):
    saves.write(key.value, body, lambda error: say(error or f"salvato {len(body)}"))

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

def uploaded(change):
    data = base64.b64encode(bytes(change.new[0].content)[::-1]).decode()
    say(f'<a download="b.bin" href="data:application/octet-stream;base64,{data}">Scarica</a>')

actions = {
    "Dove": lambda: say(sys.platform, contents.host(), house.current().nos.reaction_die),
    "Scheda": lambda: say("scheda", saves.tab),
    "Scrivi": lambda: write(text.value),
    "Riempi": lambda: write(__import__("os").urandom(1_000_000).hex()),
    "Leggi": lambda: say("letto", str(saves.read(key.value))[:20], *saves.keys("k")),
    "Scarta": lambda: (saves.discard(key.value, text.value), say("scartato")),
    "Conta": lambda: tasks.append(asyncio.ensure_future(count())),
    "Ferma": lambda: (tasks.pop().cancel(), say("fermo")),
    "Resti": lambda: say("compiti", len(asyncio.all_tasks(asyncio.get_event_loop()))),
    "Foglio": workbook,
}
buttons = [w.Button(description=name) for name in actions]
for button in buttons:
    button.on_click(lambda pressed: actions[pressed.description]())
upload = w.FileUpload(description="Carica")
upload.observe(uploaded, "value")
w.VBox([key, text, *buttons, upload, out])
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
