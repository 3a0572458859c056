import json

import pytest

from nos_rules import RulesError
from nos_rules.saves.file import heading
from tests.rules.saves.toy import SAVES, played

TEXT = SAVES.write(played(), 'Un "titolo" [{', "2026-01-02 21:30")


def test_the_heading_is_read_without_the_rest():
    assert heading(TEXT[:200]) == ('Un "titolo" [{', "2026-01-02 21:30", 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_went_through_an_editor(encoding):
    text = json.dumps(json.loads(TEXT), indent=2, ensure_ascii=False, sort_keys=True)
    assert SAVES.read(text.replace("\n", "\r\n").encode(encoding)) == played()


def test_a_file_cut_anywhere_is_called_incomplete():
    for length in range(25, len(TEXT) - 1, 7):
        with pytest.raises(RulesError, match="incompleto"):
            SAVES.read(TEXT[:length].encode())


@pytest.mark.parametrize(
    "text", ['{"format": "altro"}', '["nos-rules"]', "nome,pf,ca", "# nos-rules"]
)
def test_a_foreign_file(text):
    with pytest.raises(RulesError, match="non è uno scontro salvato"):
        SAVES.read(text.encode())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version":1', '"version":2', "versione più recente"),
        ('"game":"Prova"', '"game":"Hell Dawn"', "scontro di «Hell Dawn»"),
        ('"at":2', '"at":4', "Mancano dei passi"),
        ('"hp":17', '"hp":21', "Passo 2: PF"),
        ('"hp":17', '"hp":"17"', "Passo 2: C'è «17»"),
        ('"hp":17', '"hp":true', "Passo 2"),
        ('"hp":17', '"hp":null', "un valore vuoto"),
        ('"hp":17', f'"hp":{10**60}', "troppo grande"),
        ('"hp":17', '"mana":17', "«mana» è sconosciuta"),
        ('{"0":{"hp":17}}', '{"1":{"hp":17}}', "Passo 2"),
        ('{"0":{"hp":17}}', '{"splice":[0,2,[]]}', "Passo 2"),
        ('"name":"Niccolò",', "", "voci mancano"),
        ('"normale"', '"strano"', "«strano»"),
        ('"ferito",[0]', '"ferito",[1]', "Passo 2"),
        ('"ferito"', '"\\ud800"', "carattere"),
    ],
)
def test_a_changed_file_is_refused_with_its_cause(old, new, message):
    assert old in TEXT
    with pytest.raises(RulesError, match=message):
        SAVES.read(TEXT.replace(old, new).encode())
