"""A group's own copy of the book: its chapter, its house rules and its name, in both hosts."""

import json
import shutil
import subprocess
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect

from nos_widgets.hosts.lab import copy_book
from tests.browser.servers import NOS, TOKEN, running
from tests.browser.site_fixture import serving, wait_live

RELEASED_TEMPLATE = Path(__file__).parents[1] / "samples/modello-2.ipynb"
NAMES = 'site_name: Il giovedì\nsite_author: Ada & Lapo\ncopyright: "&copy; La compagnia"\n'


@pytest.fixture
def edition(tmp_path):
    """The command's arguments. The copy lacks a page, as one from an older version would."""
    book, rules = tmp_path / "il mio libro", tmp_path / "casa.toml"
    copy_book(book)
    (book / "nos/attacco.ipynb").unlink()
    (book / "mkdocs.yml").write_text(NAMES, encoding="utf-8")
    rules.write_text("[nos]\npunteggio_medio = 8\nestrazione = -3\n", encoding="utf-8")
    return "--book", book, "--rules", rules


def drop_a_chapter(book):
    shutil.copyfile(RELEASED_TEMPLATE, book / "colpo però.ipynb")


def read_the_edition(page, wait):
    expect(page.locator(".nos-imprint")).to_contain_text("A cura di Ada & Lapo © La compagnia")
    expect(page.locator(".nos-imprint")).to_contain_text("rispettivi autori")
    expect(page.locator("header, .nos-top").first).to_contain_text("Il giovedì")
    expect(page.locator(".nos-house", has_text="−3 (invece di −2)")).to_be_visible()
    page.locator(".nos-contents a", has_text="Il mio capitolo").click()
    expect(page.locator("blockquote.nos-house")).to_contain_text("Regola della casa C01")
    wait(page)
    figures = page.locator(".nos-figures dd")
    before = figures.first.inner_text()
    page.get_by_label("PF dell'orco", exact=True).fill("60")
    expect(figures.first).not_to_have_text(before)
    ours, book = (float(t.strip("<%").replace(",", ".")) for t in figures.all_inner_texts())
    assert ours > book + 10  # one good blow now fells an orc of any size
    link = page.locator(".nos-panel-title a")
    assert link.evaluate("link => link.pathname") == page.evaluate("location.pathname")

    page.goto(
        page.evaluate("new URL(`nos/attacco.${location.pathname.split('.').pop()}`, location).href")
    )
    expect(page.locator(".nos-rule .nos-house-value")).to_have_text("−3")
    expect(page.locator("blockquote.nos-house")).to_contain_text("−3 (invece di −2)")
    expect(page.locator(".nos-result").first).to_contain_text("FOR 3 = 18")  # Forza 14
    expect(page.locator(".nos-figures dd").first).to_have_text("70%")  # +5 against CA 12
    wait(page)
    page.close()


def status(url, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    named["Authorization"] = f"token {TOKEN}"
    try:
        return urllib.request.urlopen(urllib.request.Request(url, headers=named)).status
    except urllib.error.HTTPError as refusal:
        return refusal.status


def test_in_voila_which_no_other_site_can_reach(page, edition, tmp_path, capfd):
    with running("play", *edition, data_dir=tmp_path / "dati") as address:
        drop_a_chapter(edition[1])  # while it runs
        page.goto(f"{address}?token={TOKEN}")
        read_the_edition(
            page, lambda page: expect(page.locator(".nos-figures").first).to_be_visible()
        )

        capfd.readouterr()
        manual = f"{address}voila/render/manuale/scrivere.md"
        channels = f"{address}api/kernels/0-0-0-0-0/channels"
        for url in (f"{address}voila/render/index.ipynb", manual, channels):
            assert status(url, Host="altro.example") == 403
            assert status(url, Origin="https://altro.example") == 403
            assert status(url, Origin="http://127.0.0.1:1") == 403
            assert status(url, Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="iframe") == 403
        assert status(manual, Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document") == 200
        assert "Traceback" not in capfd.readouterr().err


def test_on_the_site(page, edition, tmp_path):
    drop_a_chapter(edition[1])
    only = [f"--only={name}.ipynb" for name in ("index", "colpo però", "nos/attacco")]
    subprocess.run([*NOS, "site", tmp_path / "sito", *edition, *only], check=True)
    assert not any((tmp_path / "sito" / name).exists() for name in ("modello", "mkdocs.yml"))
    app = json.loads((tmp_path / "sito/book.webmanifest").read_bytes())
    assert app["name"] == app["short_name"] == "Il giovedì"
    with serving(tmp_path / "sito") as address:
        page.goto(address)
        expect(page.locator("meta[name=author]")).to_have_attribute("content", "Ada & Lapo")
        read_the_edition(page, wait_live)
