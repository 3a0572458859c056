"""What the browser runs of an ordinary notebook, and what happens when it cannot."""

import logging

import nbformat
import pytest
from bs4 import BeautifulSoup

from nos_widgets.hosts.site.build import build
from nos_widgets.hosts.site.errors import SiteError
from nos_widgets.hosts.site.preludes import programs
from nos_widgets.hosts.site.statements import statements
from tests.browser.site_toy import write_notebook


def needed(cells, answered=()):
    """The lines that the browser runs, if the cell that begins with `show` has the widget."""
    [at] = [at for at, cell in enumerate(cells) if cell.startswith("show")]
    return "".join(programs(statements(cells, answered), [at])[at]).splitlines()


@pytest.mark.parametrize(
    ("cells", "left_out"),
    [
        (["import math\nimport pandas", "show(math.pi)"], ["import pandas"]),
        (["%matplotlib inline\n!ls\na = 1", "show(a)"], ["%matplotlib inline", "!ls"]),
        (["a = 1\na = 2\nprint(a)", "show(a)", "a = 3"], ["a = 1", "print(a)", "a = 3"]),
        (["a = 1\nif b:\n    a = 2", "show(a)"], []),
        (["def f():\n    return a", "a = 1", "show(f)", "a = 2"], []),
        (["import random\nrandom.seed(1)\na = [1]\nrandom.shuffle(a)", "show(a)"], []),
        (["a = []\ndef f():\n    a.append(1)\nb = f()", "show(a)"], []),
        (["a = 0\ndef f():\n    global a\n    a = 1\nf()", "show(a)"], []),
        (["a = B()", "show(a)", "def f(_):\n    pass\na.on_click(f)\nwith a:\n    print(1)"], []),
        (["a = B()", "show(a)", "@a.on_click\ndef f(_):\n    pass"], []),
        (["import pylab\na = [1]\npylab.plot(a)", "show(a)"], ["import pylab", "pylab.plot(a)"]),
        # A handler that cannot run must spoil the widget, not leave it deaf.
        (["import pylab\na = B()\na.observe(lambda _: pylab.plot())", "show(a)"], []),
    ],
)
def test_the_browser_runs_only_what_a_widget_depends_on(cells, left_out):
    assert needed(cells) == [line for line in "\n".join(cells).splitlines() if line not in left_out]


def test_a_value_on_show_changes_nothing_but_a_link_does():
    cells = ["%%time\na = B()", "a.to_frame()", "link((a, 'x'), (a, 'y'))", "show(a)"]
    assert needed(cells, answered=[1, 2]) == ["a = B()", *cells[2:]]


def test_each_statement_runs_once_for_all_the_widgets():
    found = programs(statements(["a = [1]", "show(a)", "b = 2", "show(a, b)"]), [1, 3])
    assert found == {1: ("a = [1]\n", "show(a)\n", ""), 3: ("b = 2\n", "show(a, b)\n", "")}


def test_what_the_browser_lacks_is_a_picture_and_is_named(tmp_path, caplog):
    cells = (
        "import ipywidgets as w\nsize = 3",
        "import pandas\nslider = w.IntSlider(size)\nw.VBox([slider, w.Label(pandas.__name__)])",
        "def draw(_):\n    import numpy\n\nkey = w.Button()\nkey.on_click(draw)\nkey",
        "@w.interact(n=2)\ndef read(n):\n    print(open('a.txt').read())",
        "shown = display('a', display_id=True)\nw.Button()",
        "slider",
    )
    write_notebook(tmp_path / "book/index.ipynb", "# Inizio", *cells)
    (tmp_path / "book/a.txt").write_text("a", encoding="utf-8")
    with caplog.at_level(logging.INFO, "mkdocs.plugins.nos"):
        build(tmp_path / "site", book=tmp_path / "book", only=["index.ipynb"])
    page = BeautifulSoup((tmp_path / "site/index.html").read_bytes(), "html.parser")
    causes = "manca pandas", "manca numpy", "manca il file a.txt", "non funziona"
    notes = zip((3, 4, 5, 6), causes, page.select(".nos-picture-note"), strict=True)
    for cell, cause, note in notes:
        assert cause in note.text
        assert any(f"index.ipynb, cella {cell}" in m and cause in m for m in caplog.messages)
    assert len(page.select(".nos-live")) == 1


def test_a_cell_tagged_live_that_does_not_run_stops_the_build(tmp_path):
    path = tmp_path / "book/index.ipynb"
    write_notebook(path, "# Inizio", "import ipywidgets\nipywidgets.HTML(str(len(In)))")
    notebook = nbformat.read(path, 4)
    notebook.cells[1].metadata.tags = ["live"]
    nbformat.write(notebook, path)
    with pytest.raises(SiteError, match=r"(?s)non funziona nel browser.*NameError"):
        build(tmp_path / "site", book=path.parent, only=["index.ipynb"])


def test_a_site_credits_what_it_ships_and_ships_nothing_heavy_unasked(tmp_path):
    def built(prose):
        write_notebook(tmp_path / "book/index.ipynb", prose)
        build(site := tmp_path / "site", book=tmp_path / "book", only=["index.ipynb"])
        assert 'href="licenze-del-sito.html"' in (site / "index.html").read_text(encoding="utf-8")
        page = BeautifulSoup((site / "licenze-del-sito.html").read_bytes(), "html.parser")
        credited = {each.summary.text.split()[0]: each for each in page.select(".nos-licence")}
        return credited, {path.name for path in site.rglob("*")}

    credited, files = built("# Inizio")
    assert not files & {"mermaid.js", "markdown.pack", "maths.woff2"}
    assert not credited.keys() & {"@mermaid-js/tiny", "markdown-it-py", "esbuild", "react"}
    for name, words in {
        "pyodide": "Mozilla Public License Version 2.0",
        "CPython": "PYTHON SOFTWARE FOUNDATION LICENSE",
        "brotli-dec-wasm": "Apache License",
        "@fontsource/libertinus-serif": "SIL OPEN FONT LICENSE",
        "minisearch": "Luca Ongaro",
        "@codemirror/view": "Marijn Haverbeke",
        "ipywidgets": "Project Jupyter",
        "mkdocs-material": "Martin Donath",
    }.items():
        assert words in credited[name].pre.text
    for each in credited.values():
        assert each.small.text
        assert each.summary.text.startswith("nos-rules") or each.a["href"].startswith("http")

    credited, files = built("# Inizio\n$a$\n```mermaid\ngraph LR\nA --> B\n```")
    assert {"mermaid.js", "maths.woff2"} <= files
    assert {"@mermaid-js/tiny", "@fontsource/stix-two-math"} <= credited.keys()
