"""`nos lab` brings a copy up to date, and loses nothing that its reader wrote."""

import json
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from nos_widgets import contents
from nos_widgets.hosts import lab
from nos_widgets.hosts.cli import main

SAMPLES = Path(__file__).parents[1] / "samples"
PAGE, GUIDE = "nos/attacco.ipynb", "manuale/pubblicare.md"


@pytest.fixture(params=["book-1.0.0.zip", "book-copy-2.zip"])
def copy(request, tmp_path):
    """As each release's `nos lab` left it."""
    with zipfile.ZipFile(SAMPLES / request.param) as released:
        released.extractall(tmp_path / "libro")
    return tmp_path / "libro"


def edit(file, change):
    notebook = nbformat.read(file, as_version=4)
    change(notebook)
    nbformat.write(notebook, file)


def run(notebook):
    notebook.metadata.update(language_info={"name": "python", "version": "3.13"}, widgets={})
    notebook.metadata.kernelspec.display_name = "Python 3 (ipykernel)"
    for number, cell in enumerate(notebook.cells):
        cell.id = f"nuovo{number}"
        cell.metadata.update(editable=True, slideshow={"slide_type": ""})
        cell.metadata.setdefault("tags", [])
        if cell.cell_type == "code":
            cell.update(execution_count=number, outputs=[new_output("stream", text="7")])
            cell.metadata.update(scrolled=True, jupyter={"source_hidden": True})
    notebook.cells.append(new_code_cell())


def is_todays(folder, name):
    return (folder / name).read_bytes() == (contents.SHIPPED / name).read_bytes()


def test_pages_that_were_only_run_or_saved_again_are_refreshed(copy):
    for notebook in copy.glob("*/*.ipynb"):
        edit(notebook, run)
    (copy / GUIDE).write_bytes(
        b"\xef\xbb\xbf" + (copy / GUIDE).read_bytes().replace(b"\n", b"\r\n")
    )
    (copy / "index.ipynb").unlink()
    done = lab.copy_book(copy)
    assert (done.left, GUIDE in done.refreshed, "index.ipynb" in done.added) == ([], True, True)
    assert all(is_todays(copy, name) for name in ("index.ipynb", GUIDE))
    for page in contents.PAGES:
        if page.path.endswith(".ipynb"):
            ours, theirs = (nbformat.read(at / page.path, 4) for at in (contents.SHIPPED, copy))
            assert [c.source for c in ours.cells] == [c.source for c in theirs.cells if c.source]
    assert lab.copy_book(copy) == lab.Refresh()


@pytest.mark.parametrize(
    "change",
    [
        lambda notebook: notebook.cells[0].update(source=notebook.cells[0].source + "!"),
        lambda notebook: notebook.cells.append(new_markdown_cell("Nota")),
        lambda notebook: notebook.cells.pop(),
        lambda notebook: notebook.cells.reverse(),
        lambda notebook: notebook.cells[0].metadata.update(tags=["mia"]),
        lambda notebook: notebook.cells[0].update(attachments={"a.png": {"image/png": "AA=="}}),
        lambda notebook: notebook.metadata.update(nos={"order": 1}),
    ],
)
def test_any_change_of_the_readers_is_kept(copy, change):
    edit(copy / PAGE, change)
    mine = (copy / PAGE).read_bytes()
    for _ in range(2):
        lab.copy_book(copy)
        assert (copy / PAGE).read_bytes() == mine


def test_the_command_names_what_it_left_until_the_reader_takes_the_new_page(copy, monkeypatch):
    monkeypatch.setattr(lab, "serve", lambda *_, **__: None)
    monkeypatch.setenv("NOS_BOOK", "")
    (copy / GUIDE).write_bytes(b"# Cos\xec")
    assert f"  {GUIDE}\n" in CliRunner().invoke(main, ["lab", str(copy)]).output
    (copy / "privato").mkdir()
    (copy / GUIDE).rename(copy / "privato/mia.md")
    assert GUIDE not in CliRunner().invoke(main, ["lab", str(copy)]).output
    assert is_todays(copy, GUIDE)


def test_todays_copy_follows_the_next_release(tmp_path, monkeypatch):
    copy, later = tmp_path / "libro", shutil.copytree(contents.SHIPPED, tmp_path / "dopo")
    lab.copy_book(copy)
    for name in GUIDE, "manuale/chat.md":
        (copy / name).write_text("# Mia", encoding="utf-8")
    for name in GUIDE, "manuale/file.md":
        (later / name).write_text("# Nuova", encoding="utf-8")
    (later / PAGE).unlink()
    monkeypatch.setattr(contents, "SHIPPED", later)
    assert lab.copy_book(copy) == lab.Refresh(refreshed=["manuale/file.md"], left=[GUIDE])
    assert not (copy / PAGE).exists()


def test_nothing_outside_the_folder_is_replaced_or_removed(copy, tmp_path):
    outside = (copy / GUIDE).rename(tmp_path / "fuori.md")
    before = outside.read_bytes()
    (copy / GUIDE).symlink_to(outside)
    (copy / ".nos").mkdir()
    record = {"../fuori.md": lab.copies.fingerprint(outside)}
    (copy / lab.copies.RECORD).write_text(json.dumps(record), encoding="utf-8")
    assert lab.copy_book(copy).left == [GUIDE]
    assert (copy / GUIDE).is_symlink()
    assert outside.read_bytes() == before
