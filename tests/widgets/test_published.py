"""What of an owner's folder reaches the site."""

import json

import pytest
from click.testing import CliRunner

from nos_widgets.hosts.cli import main
from nos_widgets.hosts.site.build import build
from nos_widgets.hosts.site.errors import SiteError
from tests.browser.site_toy import write_notebook
from tests.widgets.chapter.test_target import write

SECRET = "il maggiordomo è un vampiro"
PAGE = """# Cripta
![mappa](<mappe/la città.jpg>) [scheda](scheda.pdf#page=2)
<video poster="fermo.webp"></video>
"""
PUBLIC = "mappe/la città.jpg", "scheda.pdf", "fermo.webp", "dati/armi.csv", "CNAME"
KEPT = "appunti.txt", "copia.json", "mappe/segreta.png"
EDITION = {
    "edizione.py": "",
    "regole-della-casa.toml": "[nos]\n",
    "bestiario.csv": "nome;pf;ca\nRospo;3;9\n",
}


@pytest.fixture
def own(tmp_path):
    own = tmp_path / "libro"
    write(own, dict.fromkeys(PUBLIC, "pubblico") | dict.fromkeys(KEPT, f"# {SECRET}"))
    write(own, {"cripta.md": PAGE, "privato/trama.md": f"# {SECRET}", ".env": SECRET})
    write(own, EDITION | {"mkdocs.yml": "publish: [dati, CNAME]"})
    write(tmp_path, {"fuori/diario.md": f"# {SECRET}"})
    (own / "diario.md").symlink_to(tmp_path / "fuori/diario.md")
    (own / "dati/altro.csv").symlink_to(tmp_path / "fuori/diario.md")
    (own / "dati/fuori").symlink_to(tmp_path / "fuori")
    (own / "dati/rotto.csv").symlink_to(tmp_path / "manca")
    return own


def test_pages_their_files_and_the_listed_ones_go_in_and_the_build_names_them(own):
    write_notebook(own / "conti.ipynb", "# Conti", "print(6 * 7)")
    notebook = json.loads((own / "conti.ipynb").read_bytes())
    notebook["cells"][1]["outputs"] = [{"output_type": "stream", "name": "stdout", "text": SECRET}]
    (own / "conti.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
    site, only = own / "sito", ["--only=cripta.md", "--only=conti.ipynb"]
    done = CliRunner().invoke(main, ["site", str(site), "--book", str(own), *only])
    assert done.exit_code == 0, done.output

    assert all((site / name).is_file() for name in PUBLIC)
    assert not (site / "regole-della-casa.toml").exists()
    assert not [p for p in site.rglob("*") if p.is_file() and b"maggiordomo" in p.read_bytes()]
    progress, _, rest = done.output.partition("Le tue pagine nel sito:")
    inside, _, outside = rest.partition("Restano fuori:")
    assert "[1/1] conti.ipynb" in progress
    assert all(name in inside for name in ("cripta.md", "conti.ipynb", *PUBLIC, *EDITION))
    for name in *KEPT, "privato/trama.md", "diario.md (è un collegamento", "dati/fuori/":
        assert name in outside
        assert name not in inside


@pytest.mark.parametrize("as_copy", [True, False])
def test_a_link_does_not_bring_in_what_is_withheld(own, tmp_path, as_copy):
    names = "diario.md", "dati/altro.csv", "dati/fuori/diario.md", "privato/trama.md", ".env"
    write(own, {"cripta.md": "".join(f"[qui]({name})\n" for name in names), "mkdocs.yml": ""})
    write(tmp_path, {"base/altra.md": "# Altra"})
    books = {"book": tmp_path / "base", "own": own} if as_copy else {"book": own}
    with pytest.raises(SiteError, match="non si pubblica") as refusal:
        build(tmp_path / "sito", **books)
    assert all(f"«{name}»" in str(refusal.value) for name in names)


def test_a_listed_file_that_is_not_there_is_refused_by_name(own, tmp_path):
    write(own, {"mkdocs.yml": "publish: privato/*"})
    with pytest.raises(SiteError, match=r"«privato/\*»"):
        build(tmp_path / "sito", own=own, only=["cripta.md"])
