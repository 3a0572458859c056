from pathlib import Path

import pytest
from click.testing import CliRunner

from nos_rules import RulesError
from nos_widgets.hosts.cli import main
from nos_widgets.hosts.imprint import imprint
from nos_widgets.hosts.lab import copy_book


@pytest.fixture(autouse=True)
def own_environment(monkeypatch):
    for name in ("NOS_RULES_FILE", "NOS_BOOK"):  # so that the command's own values are undone
        monkeypatch.setenv(name, "")


@pytest.mark.parametrize("command", ["play", "lab"])
def test_bad_house_rules_are_refused_before_a_server_starts(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    Path("casa.toml").write_text('[nos]\ndado_reazine = "2d6"\n', encoding="utf-8")
    result = CliRunner().invoke(main, [command, "--rules", "casa.toml"])
    assert result.exit_code == 1
    assert "«dado_reazione»" in result.stderr


@pytest.mark.parametrize("command", ["play", "site sito"])
def test_a_book_that_is_missing_or_damaged_is_refused_by_name(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    assert "nos lab mio" in CliRunner().invoke(main, f"{command} --book mio").stderr
    Path("mio").mkdir()
    Path("mio/rotto.ipynb").write_text("{", encoding="utf-8")
    assert "rotto.ipynb" in CliRunner().invoke(main, f"{command} --book mio").stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_groups_names_are_read_and_no_key_is_ignored_in_silence(tmp_path, capsys, encoding):
    lines = "site_name: Giovedì\r\ncopyright: 2026\r\ntheme: readthedocs\r\n"
    (tmp_path / "mkdocs.yml").write_text(lines, encoding=encoding)
    assert imprint(tmp_path) == {"site_name": "Giovedì", "copyright": "2026"}
    assert "non uso theme" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (b"site_author: Ada\nsite_name: NOS: il nostro", "alla riga 2"),
        (b"site_name: Gioved\xec e sabato", "UTF-8"),
        (b"site_name: [a, b]", "alla voce site_name"),
        (b"site_name = nostro", "tra virgolette"),
    ],
)
def test_unreadable_names_are_refused(tmp_path, written, cause):
    (tmp_path / "mkdocs.yml").write_bytes(written)
    with pytest.raises(RulesError, match=cause):
        imprint(tmp_path)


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


def test_lab_needs_a_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(RulesError, match="scegli una cartella"):
        copy_book(tmp_path / "file")
