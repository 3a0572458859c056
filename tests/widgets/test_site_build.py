"""What fails a build of the site, and what a build may touch."""

import json
import socket
import subprocess
import sys
from pathlib import Path
from uuid import uuid4

import pytest
from click.testing import CliRunner

from nos_widgets.hosts import outputs
from nos_widgets.hosts.cli import main
from nos_widgets.hosts.site import cache, links, notebooks, runtime, sources
from nos_widgets.hosts.site.build import build
from nos_widgets.hosts.site.errors import SiteError
from tests.browser.site_toy import write_notebook

ROOT = Path(__file__).parents[2]
LINK = "from IPython.display import HTML\nHTML('<a href=\"index.html#n99\">regola</a>')"
WIDGET = "import ipywidgets\nipywidgets.HTML('<a href=\"index.html#n98\">regola</a>')"


@pytest.fixture
def book(tmp_path):
    (tmp_path / "book").mkdir()
    return tmp_path / "book"


def mkdocs(book):
    """Plain MkDocs, with the checkout's configuration, on another book."""
    config = book.parent / "mkdocs.yml"
    inherited = json.dumps(str(ROOT / "mkdocs.yml"))
    lines = f"INHERIT: {inherited}\nwatch: []\nnav: [index.ipynb]\n"
    config.write_text(lines, encoding="utf-8")
    command = [sys.executable, "-X", "utf8", "-m", "mkdocs", "build", "--strict", "-f", config]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def refusal(*arguments):
    result = CliRunner().invoke(main, ["site", *map(str, arguments)])
    assert isinstance(result.exception, SystemExit)
    assert result.exit_code == 1
    return result.output


def test_mkdocs_executes_a_notebook_on_its_own_python_and_offers_it(book, tmp_path, monkeypatch):
    other = tmp_path / "jupyter/kernels/python3/kernel.json"
    other.parent.mkdir(parents=True)
    other.write_text('{"argv": ["no-such-python"], "display_name": "x"}', encoding="utf-8")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    write_notebook(book / "index.ipynb", f"# Inizio\n{uuid4()}", "print('<b>', 6 * 7)")  # uncached
    done = mkdocs(book)
    assert done.returncode == 0, done.stderr
    site = book.parent / "site"
    assert "&lt;b&gt; 42" in (site / "index.html").read_text(encoding="utf-8")
    assert (site / "index.ipynb").read_bytes() == (book / "index.ipynb").read_bytes()
    indexed = (site / "search.json").read_text(encoding="utf-8")
    assert "42" in indexed
    assert "print" not in indexed


def test_every_kind_of_broken_link_fails_mkdocs(book):
    write_notebook(book / "index.ipynb", "# Inizio\n[a](manca.ipynb) [b](#n97)", LINK, WIDGET)
    done = mkdocs(book)
    assert done.returncode != 0
    for link in ("manca.ipynb", "#n97", "index.html#n98", "index.html#n99"):
        assert f"«{link}»" in done.stderr


def test_a_failing_cell_fails_the_build(book, tmp_path):
    write_notebook(book / "index.ipynb", "# Inizio", "1 / 0")
    with pytest.raises(SiteError, match="ZeroDivisionError"):
        build(tmp_path / "site", book=book, only=["index.ipynb"])
    assert not (tmp_path / "site").exists()


def test_a_rebuild_replaces_only_its_own_files_and_only_if_it_succeeds(book, tmp_path):
    site = tmp_path / "sito è qui"
    for name in ("a", "b"):
        (book / f"{name}.md").write_text(f"# {name}", encoding="utf-8")
    (book / "c.md").write_text("# c\n[qui](#manca)", encoding="utf-8")
    build(site, book=book, only=["a.md"])
    (site / "CNAME").write_text("example.org", encoding="utf-8")
    with pytest.raises(SiteError, match="#manca"):
        build(site, book=book, only=["c.md"])
    assert (site / "a.html").exists()
    build(site, book=book, only=["b.md"])
    assert {path.name for path in site.glob("?.html")} == {"b.html"}
    assert (site / "CNAME").exists()


@pytest.mark.parametrize("name", ["tesi.txt", "index.html", ".git", "nos-site.json"])
def test_a_folder_that_is_not_our_site_is_left_alone(tmp_path, name):
    (tmp_path / name).write_text("[]", encoding="utf-8")
    assert "non è un sito costruito" in refusal(tmp_path)
    assert "non è un sito costruito" in refusal(tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_without_node_the_build_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "serve Node.js 20" in refusal(tmp_path / "site")


def test_bad_arguments_are_refused_by_name(tmp_path):
    rules, site = tmp_path / "casa.toml", tmp_path / "site"
    rules.write_text('dado_reazone = "2d6"', encoding="utf-8")
    assert "dado_reazione" in refusal(site, "--rules", rules)
    assert "nos/manca.ipynb" in refusal(site, "--only", "nos/manca.ipynb")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"La porta {port} non è libera" in refusal(site, "--serve", "--port", port)
    assert not site.exists()


def test_links_are_checked_against_pages_files_and_anchors():
    good = [
        "b.html#x",
        "b.html#d=1",
        "../index.html",
        "#qui",
        "a.png",
        "https://example.org/#y",
        "data:,",
    ]
    bad = ["b.html#y", "index.html", "#x", "/nos/b.html", "b.ipynb#x"]
    html = '<p id="qui">' + "".join(f'<a href="{link}">' for link in good + bad)
    pages = {"nos/a.html": html, "nos/b.html": '<a id="x">', "index.html": ""}
    found = links.broken(pages, {"nos/a.png"}, partial=False)
    assert [message.split("«")[1].split("»")[0] for message in found] == bad


def test_a_changed_rule_or_house_rule_is_not_served_from_the_cache(book, tmp_path, monkeypatch):
    module, rules = tmp_path / "attack.py", tmp_path / "casa.toml"
    assert {"nos_rules/nos/attack.py", "nos_widgets/kit/panel.py"} <= set(sources.ours())
    monkeypatch.setattr(sources, "ours", lambda: {"attack.py": module})
    monkeypatch.setenv("NOS_RULES_FILE", str(rules))
    keys = []
    for code, house in [("1", "1"), ("2", "1"), ("2", "2"), ("1", "1")]:
        module.write_text(code, encoding="utf-8")
        rules.write_text(house, encoding="utf-8")
        keys.append(notebooks.surroundings(book))
    assert len(set(keys[:3])) == 3
    assert keys[3] == keys[0]


def test_the_builders_own_saves_stay_out_of_the_site(book, tmp_path, monkeypatch):
    (tmp_path / "segreto.txt").write_text("mio", encoding="utf-8")
    monkeypatch.setenv("NOS_DATA_DIR", str(tmp_path))
    cell = (
        "from nos_widgets import store\nprint('trovati', len(store.current().summaries('bozza')))"
    )
    write_notebook(book / "index.ipynb", "# Inizio", cell)
    build(tmp_path / "site", book=book, only=["index.ipynb"])
    assert "trovati 0" in (tmp_path / "site/index.html").read_text(encoding="utf-8")


def test_each_notebook_has_its_own_process_in_its_own_folder(book, capfd):
    cell = f"# {uuid4()}\nimport math, vicino\nprint(vicino.NAME, hasattr(math, 'x'))\nmath.x = 1"
    for name in "abc":
        write_notebook(book / name / "index.ipynb", "# Inizio", cell)
        (book / name / "vicino.py").write_text(f"NAME = {name!r}", encoding="utf-8")
    done = notebooks.executed(book, [f"{name}/index.ipynb" for name in "abc"], {"execute": True})
    printed = ["".join(notebook["cells"][1]["outputs"][0]["text"]) for _, notebook in done]
    assert printed == ["a False\n", "b False\n", "c False\n"]
    assert capfd.readouterr().err == ""


def test_a_site_from_the_cache_is_the_same_site(book, tmp_path):
    text = f"# API\n{uuid4()}\n\n::: nos_rules.dice.roll\n\n::: nos_rules.dice.Seeded\n"
    (book / "api.md").write_text(text, encoding="utf-8")
    built = []
    for name in "ab":
        build(tmp_path / name, book=book)
        built.append(json.loads((tmp_path / name / "nos-site.json").read_bytes())["sha256"])
    assert built[0] == built[1]
    assert "Seeded" in (tmp_path / "b/search.json").read_text(encoding="utf-8")


def test_two_builds_can_fill_one_cache_entry(tmp_path, monkeypatch):
    monkeypatch.setenv("NOS_CACHE_DIR", str(tmp_path))

    def overtaken(folder):
        (folder / "slow").touch()
        cache.entry("shared", str, lambda other: (other / "quick").touch())

    assert [path.name for path in cache.entry("shared", str, overtaken).iterdir()] == ["quick"]
    assert [path.name for path in cache.folder().iterdir()] == ["shared-"]


def test_what_was_built_during_an_edit_is_not_taken_for_the_old_source(tmp_path, monkeypatch):
    monkeypatch.setenv("NOS_CACHE_DIR", str(tmp_path))
    source = ["old"]

    def copy(folder):
        (folder / source[-1]).touch()

    def interrupted(folder):
        source.append("edited")
        copy(folder)

    assert (cache.entry("copy", lambda: source[-1], interrupted) / "edited").exists()
    source.append("old")
    assert (cache.entry("copy", lambda: source[-1], copy) / "old").exists()


@pytest.mark.parametrize("project", [runtime.WEB, runtime.EXTRAS])
def test_npm_packages_are_pinned_by_content_not_by_address(project):
    lock = json.loads((project / "package-lock.json").read_text(encoding="utf-8"))
    wanted = json.loads((project / "package.json").read_text(encoding="utf-8"))
    assert lock["packages"].pop("")["dependencies"] == wanted["dependencies"]
    assert all("integrity" in pin and "resolved" not in pin for pin in lock["packages"].values())


def test_what_a_slow_cell_prints_in_pieces_is_one_result():
    pieces = [{"output_type": "stream", "text": text} for text in ("uno\n", ["due\n", "tre\n"])]
    html = outputs.shown({"source": "", "outputs": pieces}, str)
    assert (html.count("<pre"), html.striptags()) == (1, "uno due tre")
