import pytest
from click.testing import CliRunner

from nos_rules import RulesError
from nos_widgets.contents import BOOK, PAGES
from nos_widgets.hosts.cli import main
from nos_widgets.hosts.lab import copy_book


def test_play_refuses_bad_house_rules_before_it_starts(tmp_path, monkeypatch):
    monkeypatch.setenv("NOS_RULES_FILE", "")  # so that the command's own value is undone
    rules = tmp_path / "casa.toml"
    rules.write_text('[nos]\ndado_reazine = "2d6"\n', encoding="utf-8")
    result = CliRunner().invoke(main, ["play", "--rules", str(rules)])
    assert result.exit_code == 1
    assert "«dado_reazione»" in result.stderr


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("plai", "Forse intendevi «play»?"),
        ("--boh", "«--boh» non esiste"),
        ("play --porta 80", "«--porta» non esiste"),
        ("play --port abc", "da 1 a 65535, non «abc»"),
        ("play --port 65536", "da 1 a 65535, non «65536»"),
        ("play --rules", "«--rules» ha un valore in meno"),
        ("site", "Manca la cartella"),
        ("lab il mio libro", "tra virgolette"),
    ],
)
def test_a_mistyped_command_is_refused_in_italian(typed, cause):
    result = CliRunner().invoke(main, typed.split())
    assert result.exit_code == 1
    assert result.stderr.startswith("Errore: ")
    assert cause in result.stderr


@pytest.mark.parametrize("typed", ["", "--help", "site --help"])
def test_help_is_in_italian(typed):
    shown = CliRunner().invoke(main, typed.split()).output
    assert shown.startswith("Uso: ")
    assert "Mostra questo aiuto." in shown


def test_lab_restores_missing_pages_and_never_touches_the_readers(tmp_path):
    assert len(copy_book(tmp_path)) == len(PAGES)
    edited, deleted = tmp_path / "nos" / "attacco.ipynb", tmp_path / "index.ipynb"
    edited.write_text("mio", encoding="utf-8")
    deleted.unlink()
    assert copy_book(tmp_path) == [deleted]
    assert edited.read_text(encoding="utf-8") == "mio"
    assert deleted.read_bytes() == (BOOK / "index.ipynb").read_bytes()


def test_lab_needs_a_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(RulesError, match="scegli una cartella"):
        copy_book(tmp_path / "file")
