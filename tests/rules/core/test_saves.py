import json
import re
import unicodedata
from dataclasses import replace
from zlib import crc32

import pytest

from nos_rules import RulesError, nos
from nos_rules.core import format_1
from nos_rules.core.saves import heading
from tests.rules.core.toy import Become, Board, Fight, Hurt, played

TEXT = played().save('Un "titolo" [{', "2026-01-02 21:30").decode()


def test_the_heading_is_read_without_the_rest():
    assert heading(TEXT[:250]) == ('Un "titolo" [{', "2026-01-02 21:30", 2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_went_through_an_editor(encoding):
    text = json.dumps(json.loads(TEXT), indent=2, ensure_ascii=False, sort_keys=True)
    assert Fight.open(text.replace("\n", "\r\n").encode(encoding)) == played()


def test_a_file_whose_accents_were_taken_apart():
    text = unicodedata.normalize("NFD", TEXT)
    assert text != TEXT
    assert Fight.open(text.encode()) == played()


def test_a_file_cut_anywhere_is_called_incomplete():
    for length in range(25, len(TEXT) - 1, 37):
        with pytest.raises(RulesError, match="incompleto"):
            Fight.open(TEXT[:length].encode())


@pytest.mark.parametrize(
    "text", ['{"format": "altro"}', '["nos-rules"]', "nome,pf,ca", "# nos-rules"]
)
def test_a_foreign_file(text):
    with pytest.raises(RulesError, match="non è uno scontro salvato"):
        Fight.open(text.encode())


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
        ('"hp":17', '"metres":NaN', "troppo grande"),
        ('"hp":17', '"mana":17', "«mana» è sconosciuta"),
        ('{"0":{"hp":17}}', '{"1":{"hp":17}}', "Passo 2"),
        ('{"0":{"hp":17}}', '{"splice":[0,2,[]]}', "Passo 2"),
        ('"nome":"Niccolò",', "", "manca nome"),
        ('"wound"', '"strano"', "«strano»"),
        ('"ferito",[0]', '"ferito",[1]', "Passo 2"),
        ('"ferito"', '"\\ud800"', "carattere"),
    ],
)
def test_a_changed_file_is_refused_with_its_cause(old, new, message):
    assert old in TEXT
    with pytest.raises(RulesError, match=message):
        Fight.open(TEXT.replace(old, new).encode())


def test_an_untouched_file_is_read_only_as_far_as_it_is_needed():
    fight = Fight.open(TEXT.encode())
    assert fight.latest(1) == played().latest(1)
    assert [entry.events is not None for entry in fight._history.entries] == [0, 0, 1, 0]


def test_a_file_pointed_at_another_step_opens_there():
    assert Fight.open(TEXT.replace('"at":2', '"at":3').encode()) == played().redo()


@pytest.mark.parametrize("line", ["[" * 99, "7", '{"state":{"pieces":{"9":1}},"log":[[]]}'])
def test_a_bad_step_behind_a_good_checksum_is_still_a_refusal(line):
    head, *body = TEXT.split("\n")
    body = "\n".join([*body[:4], f"{line},", *body[5:]]).encode()
    fight = Fight.open(re.sub(r"\d+,$", f"{crc32(body, 2)},\n", head).encode() + body)
    for reach in fight.undo, lambda: fight.events:
        with pytest.raises(RulesError, match="Passo 1"):
            reach()


def test_damage_to_another_step_is_reported_when_that_step_is_reached():
    fight = Fight.open(TEXT.replace('"hp":13', '"hp":21').encode())
    with pytest.raises(RulesError, match="Passo 3: PF"):
        fight.redo()
    assert fight.do(Hurt(1)).state.pieces[0].hp == 16


def test_a_file_goes_through_every_migration_after_its_own_format():
    def halved(steps):
        for state, log in steps:
            yield state | {"pieces": [p | {"hp": p["hp"] // 2} for p in state["pieces"]]}, log

    def marked(steps):
        for state, log in steps:
            yield state | {"queue": [p["hp"] for p in state["pieces"]]}, log

    class Second(Fight):
        FORMAT = replace(Fight.FORMAT, migrations=(halved,))

    class Third(Fight):
        FORMAT = replace(Fight.FORMAT, migrations=(halved, marked))

    for data in TEXT.encode(), Second.open(TEXT.encode()).save(), Third.open(TEXT.encode()).save():
        fight = Third.open(data)
        assert [f.state.queue for f in (fight.undo(), fight, fight.redo())] == [(10,), (8,), (6,)]
        assert [*map(str, fight.events)] == [*map(str, played().events)]


def test_old_names_stay_apart_whichever_comes_first():
    names = format_1.Names(longest=40, key=str.casefold)
    old = "Ada\u200f", "Ada", "ugo", "Ugo", "UGO\u200b", "Ada"
    assert [*map(names.accept, old)] == ["Ada", "Ada (2)", "ugo", "Ugo", "UGO (2)", "Ada (2)"]


def test_a_key_that_a_file_lacks_takes_its_default():
    assert '"marks":[]' in TEXT
    assert Fight.open(TEXT.replace(',"marks":[]', "").encode()) == played()


def harmless(health, damage, settings):
    return health


MINE = nos.Settings(least_damage=1).with_rules(wound=harmless)


def test_a_save_names_the_replaced_rules_and_opens_without_them():
    data = played().do(Become(Board(settings=MINE))).save()
    assert b"harmless" not in data
    fight = Fight.open(data)
    assert (fight.settings, fight.missing_rules) == (nos.Settings(least_damage=1), ("wound",))
    assert "«wound»" in fight.notice
    assert (fight.undo().missing_rules, fight.undo().notice) == ((), "")


def test_a_save_opens_with_its_rules_and_each_step_has_its_own():
    live = played().do(Become(Board(settings=MINE)))
    for fight in live, Fight.open(live.save(), nos.Settings().with_rules(wound=harmless)):
        assert (fight.settings, fight.missing_rules) == (MINE, ())
        assert fight.undo().settings.replaced == ()
        assert fight.undo().redo().settings == MINE
