"""The built wheel, installed in a clean environment and run far from the checkout."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.servers import running
from tests.browser.site_fixture import serving, wait_live

ROOT = Path(__file__).parents[2]
SOURCES = "book", "nos_rules", "widgets", "pyproject.toml", "README.md", "LICENSE"
# The oldest kind of machine: Python would read and write every file as ASCII unless told.
NO_UTF8 = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


@pytest.fixture(scope="module")
def nos(tmp_path_factory):
    """The `nos` command of the installed wheel."""
    work = tmp_path_factory.mktemp("wheel")
    source = work / "source"
    source.mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    subprocess.run([sys.executable, "-m", "build", "--outdir", work, source], check=True)
    shutil.rmtree(source)
    venv.create(work / "env", with_pip=True, symlinks=os.name != "nt")
    scripts = work / "env" / ("Scripts" if os.name == "nt" else "bin")
    install = "-m", "pip", "install", "-q", "-c", ROOT / "constraints.txt", *work.glob("*.whl")
    subprocess.run([scripts / "python", *install], check=True)
    return [str(scripts / "nos")]


def test_play(nos, page, tmp_path):
    with running("play", nos=nos, cwd=tmp_path, data_dir=tmp_path, env=NO_UTF8) as address:
        page.goto(f"{address}voila/render/nos/attacco.ipynb")
        page.get_by_role("button", name="brutale").click()
        expect(page.locator(".nos-figures dd").first).to_have_text("75%")  # +6 against CA 12
        page.close()


def test_site_of_a_groups_edition(nos, page, tmp_path):
    (tmp_path / "casa.toml").write_text('[nos]\ndado_reazione = "2d6"\n', encoding="utf-8")
    build = [*nos, "site", "sito", "--rules", "casa.toml"]
    subprocess.run(build, cwd=tmp_path, env=os.environ | NO_UTF8, check=True)
    with serving(tmp_path / "sito") as address:
        page.goto(f"{address}nos/reazione.html")
        expect(page.locator(".nos-block.nos-house").first).to_contain_text("2d6 (invece di d12)")
        wait_live(page)
        page.locator(".nos-live").first.get_by_label("dadi veri").fill("1 1")
        expect(page.locator(".nos-live .nos-sum").first).to_contain_text("2d6 [1, 1] 2")
        page.close()


def test_lab(nos, page, tmp_path, complaints):
    env = NO_UTF8 | {"JUPYTER_TOKEN": "prova", "JUPYTER_CONFIG_DIR": str(tmp_path / "jupyter")}
    page.set_viewport_size({"width": 1280, "height": 900})
    with running("lab", "mio", nos=nos, cwd=tmp_path, data_dir=tmp_path, env=env) as address:
        page.goto(f"{address}lab/tree/strumenti/attacco.ipynb?token=prova")
        expect(page.get_by_text("| Idle")).to_be_visible()
        page.get_by_role("menuitem", name="Run").click()
        page.get_by_role("menuitem", name="Run All Cells", exact=True).click()
        page.get_by_role("button", name="brutale").click()
        expect(page.locator(".nos-figures dd").first).to_have_text("75%")
        page.close()
    assert (tmp_path / "mio" / "nos" / "attacco.ipynb").exists()
    complaints[:] = [said for said in complaints if said.startswith("outside")]  # the rest is Lab's
