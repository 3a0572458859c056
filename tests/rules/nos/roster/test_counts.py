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
        *(("incantesimi", cell, "Sonno 2/2") for cell in ("Sonno x2", "2 × Sonno (TS CAR)")),
        *(("incantesimi", f"Sonno {n}", "Sonno 2/2") for n in ("2/giorno", "(2 volte al giorno)")),
        ("incantesimi", "Sonno (usi 1)\r\nLuce (lancio 2 round,\nusi 3)", "Sonno 1/1 · Luce 3/3"),
        (
            "oggetti",
            "3 torce\n2 razioni\n\ncorda di\nseta",
            "torce ×3 · razioni ×2 · corda di seta ×1",
        ),
        (
            "oggetti",
            "3 torce e 2 razioni, arco e frecce",
            "torce ×3 · razioni ×2 · arco e frecce ×1",
        ),
        ("oggetti", "1,5 kg di sale,olio x3,2 mele", "1,5 kg di sale ×1 · olio ×3 · mele ×2"),
        ("pozioni", "no", ""),
        ("pozioni", "0", ""),
    ],
)
def test_a_count_is_read(column, cell, counts):
    assert counts_text(sheet(column, cell)) == counts


@pytest.mark.parametrize(
    ("column", "cell"), [("pozioni", "2"), ("pozioni", "sì"), ("munizioni", "una faretra")]
)
def test_what_is_no_count_is_told_and_kept_as_a_note(column, cell):
    with pytest.warns(RulesWarning):
        ada = sheet(column, cell)
    assert (counts_text(ada), cell in ada.notes) == ("", True)


def test_ammunition_for_a_melee_weapon_is_told():
    with pytest.warns(RulesWarning, match="non è un'arma a distanza"):
        assert counts_text(sheet("munizioni", "20", kind="")) == ""


@pytest.mark.parametrize(
    ("attacks", "damage", "rounds"),
    [
        ("2 artigli\n1 morso", "1d4\n1d8", [["1d4", "1d4", "1d8"]]),
        ("artiglio (1d4)\nmorso\n(1d8)", "", [["1d4", "1d8"]]),
        ("morso (1d8) o\ncoda (1d4)", "", [["1d8"], ["1d4"]]),
        ("morso (1d8)\noppure coda (1d4)", "", [["1d8"], ["1d4"]]),
        ("2", "1d8\ntaglienti", [["1d8", "1d8"]]),
    ],
)
def test_attacks_on_several_lines_of_a_cell(attacks, damage, rounds):
    text = f'nome;"Punti\nferita";ca;attacchi;danno\n"Orso\nbruno";9;12;"{attacks}";"{damage}"'
    (bear,) = read_roster(text.encode())
    assert bear.name == "Orso bruno"
    assert [[str(each.damage) for each in routine] for routine in bear.routines] == rounds
