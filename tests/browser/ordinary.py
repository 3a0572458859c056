"""Notebooks as somebody writes them who knows Jupyter and nothing of this book."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

# A red square, 40 pixels wide.
MAP = (
    "iVBORw0KGgoAAAANSUhEUgAAACgAAAAoAQMAAAC2MCouAAAAA1BMVEXIKChQLvxyAAAADElEQVQI12NgGFkAAADw"
    "AAHXt5aiAAAAAElFTkSuQmCC"
)
TEXT = r"""# La palude

Che cosa portare:
- torce
  - di resina
- corda

La probabilità è $p = \frac{a}{b}$, e in media:

$$E = \sum_{i=1}^{6} \frac{i}{6}$$

$$
\begin{aligned}
d &= 2 \cdot 3{,}5 \\
  &= 7
\end{aligned}
$$

![mappa](attachment:image.png)

~~Il ponte regge.~~ Vedi https://example.org/palude e [il guado](#Il-guado).

- [x] mappa
- [ ] mostri

## Il guado

| Tiro | Esito |
| ---: | --- |
| 1 | fango |

```python
def affonda(peso):
    return peso > 80
```

```mermaid
graph LR
  Riva --> Guado --> Isola
```
"""
IMPORTS = """%matplotlib inline
import random
import pandas as pd, ipywidgets as widgets
from ipywidgets import interact
from IPython.display import HTML, Markdown, SVG, clear_output
"""
DATA = """def danno(dadi):
    return dadi * FACCE

mostri = []
def annota(nome):
    mostri.append(nome)
"""
INTERACT = r"""@interact(dadi=(1, 5))
def mostra(dadi=2):
    print(f"massimo <{danno(dadi)}> contro {mostri[0]}")
    display(Markdown(f"**{dadi} dadi**: $\\frac{{{dadi}}}{{2}}$"))
    display(SVG(f'<svg xmlns="http://www.w3.org/2000/svg" width="200" height="12">'
                f'<rect width="{dadi * 40}" height="12" fill="teal"/></svg>'))
    return 12 // (5 - dadi)
"""
BUTTON = """tasto, diario = widgets.Button(description="Avanza"), widgets.Output()
display(tasto)
print("Il diario:")
display(diario)
"""
HANDLER = """passi = 0
def avanza(_):
    global passi
    passi += 1
    with diario:
        clear_output()
        display(HTML(f"<em>passo {passi}</em>"), widgets.Label("nella nebbia"))

tasto.on_click(avanza)
with diario:
    print("si parte")
"""
PLOT = """import matplotlib.pyplot as plt

@interact(n=(1, 5))
def grafico(n=3):
    plt.figure(figsize=(3, 1.5))
    plt.bar(range(n), range(1, n + 1))
    plt.show()
"""
TABS = 'widgets.Tab([widgets.Label("canne"), widgets.Label("sabbie")], titles=["Riva", "Fondo"])'
TABLE = 'pd.DataFrame({"mostro": mostri})'
PAGE = "palude.ipynb"


def write(book):
    """The chapter, in a book's folder."""
    text = new_markdown_cell(TEXT, attachments={"image.png": {"image/png": MAP}})
    code = IMPORTS, DATA, 'FACCE = 6\nannota("rospo")', TABLE, PLOT, INTERACT, BUTTON, HANDLER, TABS
    notebook = new_notebook(cells=[text, *map(new_code_cell, code)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"c{number}"
    book.mkdir(parents=True, exist_ok=True)
    (book / PAGE).write_text(nbformat.writes(notebook), encoding="utf-8")
