"""The keys and words of a save in format 2, as its release wrote them, and so of every sheet.

If a rename fails this, keep the old key: `declare(..., key="old")`, or `Words(..., NEW="old")`.
Take one out of `chiavi-2.txt` only together with the migration that converts it.
"""

from pathlib import Path

import pandas as pd
import pytest

from nos_rules import hell_dawn, nos
from nos_rules.serialiser import Fields, Many, Maybe, OneOf, Words

RELEASED = (Path(__file__).parents[1] / "samples" / "chiavi-2.txt").read_text("utf-8")


def keys(codec, path):
    match codec:
        case Words():
            yield from ((path, word) for word in codec.members)
        case Maybe() | Many():
            yield from keys(codec.codec, path)
        case OneOf():
            for tag, record in codec.records.items():
                yield from keys(record, f"{path}.{tag}")
        case Fields():
            for key, entry in codec.entries.items():
                yield path, key
                yield from keys(entry.codec, f"{path}.{key}")


@pytest.mark.parametrize(("name", "game"), [("nos", nos), ("hell_dawn", hell_dawn)])
def test_a_rename_has_changed_no_file(name, game):
    lines = (line.split(": ") for line in RELEASED.splitlines() if line.startswith(name))
    released = {(path, key) for path, listed in lines for key in listed.split("; ")}
    saves = game.Fight.FORMAT
    assert released - {*keys(saves.state, name), *keys(saves.kinds, f"{name}.log")} == set()
    assert len(released) > 100


NOS_COLUMNS = (
    "nome;numero;pf;pf attuali;dv;ca;for;des;cos;car;competenza;resistenza;percezione;furtività;"
    "dialettica;velocità;livello;morale;rigenerazione;arma;danno;tipo arma;iniziativa arma;portata;"
    "ricarica;bonus arma;effetto;attacchi;incantesimi;scudo;ca scudo;scudo magico;elmo;ca elmo;"
    "elmo magico;armatura pesante;schieramento;ruolo;indole;capo;assoldato da;incontro;"
    "numero tipico;annotazioni"
)
HELL_DAWN_COLUMNS = (
    "nome;Destrezza;Forza;Intelligenza;Costituzione;Resistenza alla Penetrazione;Bonus Armatura;"
    "taglia;Abilità con le armi da fuoco;Bonus all'iniziativa;Bonus contro i veleni;vede al buio;"
    "nome in chat;Coordinazione;suscettibile a;armi"
)


def test_a_new_label_has_lost_no_column_of_a_roster():
    assert nos.read_roster(NOS_COLUMNS.encode()).ignored == []
    table = pd.DataFrame([{"nome": "Eva"}], columns=HELL_DAWN_COLUMNS.split(";"))
    assert hell_dawn.read_characters(table) == [hell_dawn.Character("Eva")]
