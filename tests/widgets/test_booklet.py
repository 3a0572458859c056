"""The booklets, made by `nos pdf` from a small edition and read back with poppler."""

import base64
import re
import shutil
import subprocess

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_markdown_cell, new_notebook

from nos_widgets import contents
from nos_widgets.hosts.cli import main
from tests.browser import ordinary

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
KEPT = "nos/attacco.ipynb", "nos/schermo.ipynb", "nos/scheda.ipynb"
CODE_LIKE = '#panic("x") @rif <eti> a_b //c ] [ "'
ODD = rf"""# Stranezze

`{CODE_LIKE}`

#import "@preview/x:1.0.0" \\ \$ = /\* fine

**Prova.** Tira contro 15.

<details><summary>Segreto</summary>Il ponte crolla.</details>

![lontana](https://example.org/a.png) ![riservata](privato/mappa.png) ![rotta](rotta.png)

$$\binom{{n}}{{k}} \sqrt[3]{{x}} \bar{{y}} \begin{{cases}}1&x>0\\0&\text{{"\#}}\end{{cases}}
\boxed{{[0;1)}} \underbrace{{a}}_{{b}} \lim_{{x\to0}} \hat z \, f'(x) \cancel{{2}} \phantom{{3}}$$
"""


def poppler(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    root = tmp_path_factory.mktemp("libretto")
    book = root / "libro"
    ordinary.write(book)
    nbformat.write(new_notebook(cells=[new_markdown_cell(ODD)]), book / "strano.ipynb")
    (book / "privato").mkdir()
    (book / "privato/mappa.png").write_bytes(base64.b64decode(ordinary.MAP))
    (book / "rotta.png").write_text("non è un'immagine", encoding="utf-8")
    others = [p.path for p in contents.PARTS["Nell'oscuro sotterraneo"] if p.path not in KEPT]
    left_out = ["hell_dawn", "appendici/esempi", *others]
    (book / "edizione.py").write_text(f"LEAVE_OUT = {left_out}", encoding="utf-8")
    (book / "regole-della-casa.toml").write_text("[nos]\nestrazione = -7\n", encoding="utf-8")
    named = 'site_name: "La #Gilda"\nsite_url: "https://example.org/gilda"\n'
    (book / "mkdocs.yml").write_text(named, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", "")  # no Node
        result = CliRunner().invoke(main, ["pdf", str(root / "stampe"), "--book", str(book)])
    assert result.exit_code == 0, result.output
    (file,) = (root / "stampe").iterdir()
    return file, result.output


@pytest.fixture(scope="module")
def pages(made):
    text = poppler("pdftotext", "-raw", made[0], "-")
    return [" ".join(re.sub("[\xad-]\n", "", page).split()) for page in text.split("\f")]


def test_an_edition_of_one_game_has_one_booklet_with_its_parts_in_order(made, pages):
    assert made[0].name == "libretto-nos.pdf"
    assert "la #gilda" in pages[0].lower()
    parts = "Attacco e danni", "La palude", "Schermo", "Scheda", "Le nostre", "Indice", "Crediti"
    assert sorted(parts, key=pages[1].index) == list(parts)


def test_a_rule_has_the_editions_value_its_figure_and_example_but_no_control(pages):
    assert "segnate così" in pages[1]
    assert "hai −7 al tiro" in pages[2]
    assert "CA dell’orco: 14" in pages[2]
    assert "colpisce 55%" in pages[2]  # +4 against CA 14: 10 to 20
    assert "d20 13 + competenza 2 + FOR 2 = 17" in pages[2]
    for unwanted in "Prova.", "dadi veri", "def ", "Python":
        assert unwanted not in pages[2]


def test_marks_and_index_give_the_page_that_has_the_thing(pages):
    at = int(re.search(r"N11: † \d interpretazion[ei].*?a p\. (\d+)", pages[2])[1])
    assert "N11 · I danni" in pages[at - 1]
    assert "classe armatura, 3" in " ".join(pages)


def test_the_index_has_the_page_that_says_the_word_and_no_word_of_a_tool(pages):
    index = next(page for page in pages[2:] if page.startswith("Indice analitico"))
    at = int(re.search(r"20 naturale, (\d+)", index)[1])
    assert "Un 20 naturale non basta" in pages[at - 1]
    assert "codice QR" not in index


def test_the_summary_and_the_sheet_take_one_page_each(pages):
    at = next(n for n, page in enumerate(pages) if page.startswith("Schermo del master"))
    assert pages[at + 1].startswith("Scheda di NOS")
    assert pages[at + 2].startswith("Le nostre scelte")


def test_each_rule_links_its_live_page(made):
    links = poppler("pdfinfo", "-url", made[0])
    for rule in "n10", "n11", "n12", "n13":
        assert f"https://example.org/gilda/nos/attacco.html#{rule}" in links


def test_an_ordinary_chapter_has_its_list_formula_picture_and_sliders_first_output(made, pages):
    whole = " ".join(pages)
    assert "• torce • di resina • corda" in whole
    assert "∑" in whole
    assert "\\frac" not in whole
    assert "massimo <12> contro rospo" in whole
    assert "dadi: 2" in whole
    assert len(re.findall(r"image +40 +40 ", poppler("pdfimages", "-list", made[0]))) == 1


def test_an_owners_text_stays_text_and_is_all_there(pages):
    whole = " ".join(pages)
    assert CODE_LIKE in whole
    assert '#import "@preview/x:1.0.0" \\ $ = /* fine' in whole
    assert "Prova. Tira contro 15." in whole
    assert "Il ponte crolla." in whole


def test_a_picture_that_cannot_be_printed_is_named(made):
    assert re.findall(r"manca l'immagine «(\w+)»", made[1]) == ["lontana", "riservata", "rotta"]


def test_a_file_in_the_folders_place_is_refused(tmp_path):
    (tmp_path / "stampe").touch()
    result = CliRunner().invoke(main, ["pdf", str(tmp_path / "stampe")])
    assert result.exit_code == 1
    assert "Non riesco a scrivere i libretti" in result.stderr
