"""The built wheel, installed in a clean environment and run far from the checkout."""

import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect

from nos_widgets.contents import PAGES
from tests.browser.editing import make_a_natural_20_hit
from tests.browser.servers import TOKEN, running
from tests.browser.site_fixture import serving, wait_live
from tests.browser.site_toy import write_notebook

ROOT = Path(__file__).parents[2]
SOURCES = "book", "nos_rules", "widgets", "pyproject.toml", "README.md", "LICENSE", ".gitignore"
# The oldest kind of machine: Python would read and write every file as ASCII unless told.
NO_UTF8 = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


def copy_of_the_source(source):
    source.mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    return source


def commit(folder):
    git = "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for command in (["init", "-q"], ["add", "."], ["commit", "-q", "--no-gpg-sign", "-m", "test"]):
        subprocess.run([*git, *command], cwd=folder, check=True)


def files_in(wheel):
    with zipfile.ZipFile(wheel) as opened:
        return {each.filename: each.CRC for each in opened.infolist()}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    work = tmp_path_factory.mktemp("wheel")
    source = copy_of_the_source(work / "source")
    subprocess.run([sys.executable, "-m", "build", "--outdir", work, source], check=True)
    shutil.rmtree(source)
    return next(work.glob("*.whl"))


@pytest.fixture(scope="module")
def nos(wheel):
    """The `nos` command of the wheel, installed by uv, since pip would take a minute."""
    venv.create(env := wheel.parent / "env", symlinks=os.name != "nt")
    install = "pip", "install", "-q", "--python", env, "-c", "constraints.txt", wheel
    subprocess.run(
        [sys.executable, "-m", "uv", *install], cwd=ROOT, check=True
    )  # pip takes a minute
    return [str(env / ("Scripts" if os.name == "nt" else "bin") / "nos")]


def test_a_git_url_gives_the_very_same_files(wheel, tmp_path):
    source = copy_of_the_source(tmp_path / "source")
    commit(source)
    pip = sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path
    subprocess.run([*pip, f"git+{source.as_uri()}"], check=True)
    assert files_in(tmp_path / wheel.name) == files_in(wheel)
    pages = (f"nos_widgets/book/{page.path}" for page in PAGES)
    assert {"nos_rules/py.typed", *pages} <= files_in(wheel).keys()


def test_play(nos, page, tmp_path):
    with running("play", nos=nos, cwd=tmp_path, data_dir=tmp_path, env=NO_UTF8) as address:
        page.goto(f"{address}voila/render/nos/attacco.ipynb?token={TOKEN}")
        make_a_natural_20_hit(page)
        page.close()


def test_site_of_a_groups_edition(nos, page, tmp_path):
    (tmp_path / "casa.toml").write_text('[nos]\ndado_reazione = "2d6"\n', encoding="utf-8")
    build = [*nos, "site", "sito", "--rules", "casa.toml", "--only", "nos/reazione.ipynb"]
    subprocess.run(build, cwd=tmp_path, env=os.environ | NO_UTF8, check=True)
    with serving(tmp_path / "sito") as address:
        page.goto(f"{address}nos/reazione.html")
        expect(page.locator(".nos-block.nos-house").first).to_contain_text("2d6 (invece di d12)")
        wait_live(page)
        page.get_by_label("dadi veri").first.fill("1 1")
        expect(page.locator(".nos-live .nos-sum").first).to_contain_text("2d6 [1, 1] 2")
        page.close()


def run_workflow(repository, env, page):
    """The build's own shell steps, with the Python in `env`. It builds one page, to be quick."""
    workflow = yaml.safe_load((repository / ".github/workflows/pages.yml").read_bytes())
    *steps, upload = workflow["jobs"]["build"]["steps"]
    path = f"{env / 'bin'}{os.pathsep}{os.environ['PATH']}"
    for step in (step for step in steps if "run" in step):
        given = dict.fromkeys(step.get("env", ()), "https://example.invalid/libro/")
        script = f'nos() {{ command nos "$@" --only {page}; }}\n{step["run"]}'
        variables = os.environ | given | {"PATH": path}
        subprocess.run(["bash", "-ec", script], cwd=repository, env=variables, check=True)
    return repository / upload["with"]["path"]


@pytest.mark.skipif(os.name == "nt", reason="The workflow runs on Linux.")
def test_a_copy_is_a_repository_that_publishes_itself(nos, tmp_path):
    own, clone, env = tmp_path / "libro", tmp_path / "clone", tmp_path / "env"
    with running("lab", own, nos=nos, cwd=tmp_path, data_dir=tmp_path):
        pass
    die = "from nos_widgets import house\nprint('dado', house.edition().nos.reaction_die)"
    write_notebook(
        own / "cripta.ipynb", "# Cripta\n![](a.JPG) ![](b.webp) [c](c.pdf) [d](d.csv)", die
    )
    (own / "regole-della-casa.toml").write_text('[nos]\ndado_reazione = "2d6"\n', encoding="utf-8")
    linked = "a.JPG", "b.webp", "c.pdf", "d.csv"
    kept = "note.txt", "copia.json", "privato/trama.md", ".ipynb_checkpoints/cripta.ipynb"
    for name in (*linked, *kept):
        (own / name).parent.mkdir(exist_ok=True)
        (own / name).write_text(name, encoding="utf-8")
    commit(own)
    subprocess.run(["git", "clone", "-q", own, clone], check=True)
    assert not any((clone / name).exists() for name in kept)

    venv.create(env, symlinks=True)  # uv fetches the libraries ahead of pip, which takes a minute
    ahead = "pip", "install", "-q", "--python", env, "pip", "-r", clone / ".nos/constraints.txt"
    subprocess.run([sys.executable, "-m", "uv", *ahead], check=True)
    site = run_workflow(clone, env, "cripta.ipynb")
    assert "dado 2d6" in (site / "cripta.html").read_text(encoding="utf-8")
    assert all((site / name).read_text(encoding="utf-8") == name for name in linked)
    assert "https://example.invalid/libro/cripta.html" in (site / "sitemap.xml").read_text("utf-8")


def test_lab(nos, page, tmp_path, complaints):
    env = NO_UTF8 | {"JUPYTER_TOKEN": "prova", "JUPYTER_CONFIG_DIR": str(tmp_path / "jupyter")}
    page.set_viewport_size({"width": 1280, "height": 9000})  # Lab draws only the cells in view
    (tmp_path / "casa.toml").write_text("[nos]\nestrazione = -3\n", encoding="utf-8")
    lab = "lab", "mio", "--rules", "casa.toml"
    with running(*lab, nos=nos, cwd=tmp_path, data_dir=tmp_path, env=env) as address:
        page.goto(f"{address}lab/tree/nos/attacco.ipynb?token=prova")
        expect(page.get_by_text("| Idle")).to_be_visible()
        expect(page.get_by_text("Scegli un nemico").last).to_be_visible()
        page.get_by_role("menuitem", name="Run").click()
        page.get_by_role("menu").get_by_text("Run All Cells", exact=True).click()
        expect(page.get_by_text("−3 (invece di −2)")).to_be_attached()
        make_a_natural_20_hit(page)
        page.close()
    assert (tmp_path / "mio" / "nos" / "attacco.ipynb").exists()
    complaints[:] = [said for said in complaints if said.startswith("outside")]  # the rest is Lab's
