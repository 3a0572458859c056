"""Potions, ammunition and castings, as people type them in a roster."""

import pytest

from nos_rules.errors import RulesWarning
from nos_rules.nos import read_roster
from nos_rules.nos.supplies import counts_text


def sheet(column, cell, kind="a distanza"):
    text = f'nome;pf;ca;arma;danno;tipo arma;{column}\nAda;9;12;arco;1d6;{kind};"{cell}"\n'
    return read_roster(text.encode())[0]


@pytest.mark.parametrize(
    ("column", "cell", "counts"),
    [
        *(("oggetti", cell, "pozione ×2") for cell in ("2 × pozione", "2x pozione", "2 pozione")),
        *(("oggetti", cell, "pozione ×2") for cell in ("pozione x2", "pozione (2)", "pozione: 2")),
        ("Pozioni", "2 × cura (cura 1d6+1), olio", "cura ×2 · olio ×1"),
        ("oggetti", "15 m di corda; corno (a volontà)", "15 m di corda ×1"),
        ("munizioni", "20", "arco ×20"),
        ("Munizioni", "20 frecce", "arco ×20"),
        ("munizioni", "0", "arco ×0"),
        ("munizioni", "", ""),
        ("incantesimi", "Sonno (usi 2, usati 1); Luce", "Sonno 1/2"),
    ],
)
def test_a_count_is_read(column, cell, counts):
    assert counts_text(sheet(column, cell)) == counts


@pytest.mark.parametrize(("column", "cell"), [("pozioni", "2"), ("munizioni", "una faretra")])
def test_what_is_no_count_is_told_and_kept_as_a_note(column, cell):
    with pytest.warns(RulesWarning):
        ada = sheet(column, cell)
    assert (counts_text(ada), cell in ada.notes) == ("", True)


def test_ammunition_for_a_melee_weapon_is_told():
    with pytest.warns(RulesWarning, match="non è un'arma a distanza"):
        assert counts_text(sheet("munizioni", "20", kind="")) == ""
