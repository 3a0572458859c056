"""The sample edition in both hosts: its chapter, tools and text follow one set of rules."""

import shutil
import subprocess
from dataclasses import replace

from playwright.sync_api import expect

from nos_rules import nos
from nos_rules.nos.bestiary import read_creatures
from nos_widgets import links
from nos_widgets.hosts.lab import TEMPLATES
from tests.browser.servers import NOS, entrance, running
from tests.browser.site_fixture import serving

SAMPLE = TEMPLATES / "modello"
PAGES = "ferite", "strumenti/attacco", "strumenti/regole-della-casa", "nos/schermo"


def attack_link(penalty):
    """Ada, at half her PF, against the edition's boar."""
    ada = replace(nos.samples.ADVENTURERS["Ada"], current_hp=10)
    boar = read_creatures(SAMPLE / "bestiario.csv")["Cinghiale di palude"]
    how = {"stance": "semplice", "drawing": False, "guard": 0, "bonus": 0, "routine": 0}
    rules = {"dado_reazione": "2d6", "aggiunte": {"malus_feriti": penalty}}
    sheets = {"attacker": ada.to_dict(), "target": boar.to_dict()}
    return links.fragment("attacco", sheets | how | {"rules": rules})


def read_the_edition(page, url):
    """Ada has +4 against CA 13: she hits on 11 or more at −2, and on 14 or more at −5."""
    line, rule = page.locator(".nos-in-force"), page.locator("blockquote.nos-edition").first
    figure, example = page.locator(".nos-figures dd").first, page.locator(".nos-result").first
    page.goto(f"{url('strumenti/attacco')}#{attack_link(-2)}")
    expect(page.locator("body")).to_contain_text("Dal link")
    expect(figure).to_have_text("50%")
    page.goto(url("ferite"))
    expect(line).to_contain_text("Valgono le regole di Ferite aperte")
    expect(figure).to_have_text("50%")
    expect(example).to_contain_text("− ferite 2 = 12")

    page.goto(url("strumenti/regole-della-casa"))
    expect(page.locator(".nos-live:not([data-state]), [data-state=live]").first).to_be_visible()
    page.get_by_label("Malus dei feriti", exact=True).fill("-5")
    expect(page.locator(".nos-house-status")).to_contain_text("Regole salvate")
    expect(page.locator(".nos-panel").first).not_to_contain_text("Hell Dawn")
    page.goto(url("nos/schermo"))
    expect(page.locator(".nos-screen .nos-edition")).to_contain_text("azione spingere")
    expect(page.locator(".nos-screen .nos-house")).to_contain_text("−5 (invece di −2)")
    page.goto(url("ferite"))
    expect(line).to_contain_text("1 modifica rispetto a Ferite aperte")
    expect(rule).to_contain_text("ha −5 agli attacchi")
    expect(figure).to_have_text("35%")
    expect(example).to_contain_text("− ferite 5 = 9")
    line.get_by_role("button", name="Torna al libro").click()
    expect(rule).to_contain_text("ha −2 agli attacchi")
    expect(figure).to_have_text("50%")
    expect(example).to_contain_text("− ferite 2 = 12")
    page.close()


def test_in_voila(page, tmp_path):
    book = shutil.copytree(SAMPLE, tmp_path / "libro")
    with running("play", "--book", book, data_dir=tmp_path / "dati") as address:
        page.goto(entrance(address).replace("chat.md", "file.md"))
        assert page.request.get(f"{address}voila/render/hell-dawn/base.ipynb").status == 404
        read_the_edition(page, lambda name: f"{address}voila/render/{name}.ipynb")
        (book / "edizione.py").write_text("NOS = <b>", encoding="utf-8")
        broken = page.context.request.get(f"{address}voila/render/ferite.ipynb").text()
        assert "Riga 1, «NOS = &lt;b&gt;»" in broken


def test_on_the_site(page, tmp_path):
    only = [f"--only={name}.ipynb" for name in PAGES]
    subprocess.run([*NOS, "site", tmp_path / "sito", "--book", SAMPLE, *only], check=True)
    with serving(tmp_path / "sito") as address:
        read_the_edition(page, lambda name: f"{address}{name}.html")
