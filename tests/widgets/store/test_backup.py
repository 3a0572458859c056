"""The backup file and the Archivio, as a reader uses them."""

import json
from dataclasses import replace

import pytest

from nos_rules import RulesError
from nos_rules.nos import Side, samples
from nos_rules.nos.fight import commands as c
from nos_widgets import backup, store
from nos_widgets.archive import BOTH, HERE, THERE, Archive
from nos_widgets.nos.adventure import KeptAdventure
from nos_widgets.nos.lists import KeptBestiary
from nos_widgets.store import Record, RecordKind, StoreError
from tests.widgets.nos.table.hands import Hands, duel, one, prepare, stored
from tests.widgets.screen import buttons, text
from tests.widgets.store.tabs import SAMPLES, backed_up, new_device, new_tab, opened, press

GAMES = "NOS", "Hell Dawn"
ORC = Record.of(RecordKind.BESTIARY, "a", one("Niccolò 😀").to_dict(), "Niccolò 😀")
ROW = json.loads(backup.write_backup([ORC]))["voci"][0]


def file(**changes):
    return json.dumps({"formato": "archivio-nos", "versione": 2, "voci": [ROW]} | changes).encode()


def creatures():
    return sorted((who.name, who.hp) for who in KeptBestiary().value.values())


def everything():
    return backup.stored(store.current())


def test_everything_moves_to_an_empty_device():
    duel().do(c.Hurt("Ada", 3))
    KeptBestiary().add([one("Lupo")])
    data, before = backed_up(), everything()
    new_device()
    assert "non hai ancora salvato nulla" in text(Archive())
    archive = opened(data)
    assert repr(archive)  # a notebook asks for it
    assert "La copia aggiunge: Compagnia, Incontri (2), Scontri, Bestiario" in text(archive)
    assert not everything()
    press(archive, "Ripristina")
    assert everything() == before
    assert "Qui hai: Compagnia, Incontri (2), Scontri, Bestiario" in text(archive)
    assert Hands().fight["Ada"].health.hp == 7
    assert "nulla di nuovo" in text(opened(data))


def test_every_kind_of_record_travels_but_code_and_the_marks_of_a_migration():
    kinds = {kind for name, kind in vars(RecordKind).items() if name.isupper()}
    kinds |= {of(game) for of in (RecordKind.fights, RecordKind.sheets) for game in GAMES}
    assert kinds - backup.KINDS.keys() == {RecordKind.CODE, RecordKind.MIGRATED}


def test_counts_notes_and_hidden_foes_travel():
    ada = one("Ada", items=[replace(samples.POTION, count=2)])
    duel(ada, dice="veri: segno solo ciò che cambia").card("Orco", "Segna").tap(
        "Nascondi ai giocatori"
    )
    KeptAdventure().change(lambda now: now.with_encounter(replace(now.encounter, note="12 mo")))
    data, fight = backed_up(), Hands().fight
    new_device()
    press(opened(data), "Ripristina")
    assert (stored().party[0].items[0].count, stored().encounter.note) == (2, "12 mo")
    assert Hands().fight == fight and Hands().fight["Orco"].hidden


def test_a_restore_merges_keeps_the_current_fight_and_can_be_undone():
    duel()
    KeptBestiary().add([one("Lupo"), one("Ogre", 30)])
    data = backed_up()
    new_device()
    prepare([one("Eva")], Cripta=[one("Spettro")])
    KeptBestiary().add([one("Drago"), one("Ogre", 50)])
    table, before = Hands().tap("Cripta"), everything()

    archive = opened(data)
    assert [choice.label for choice in archive.choices.values()] == ["Ogre (Bestiario)"]
    press(archive, "Ripristina")
    assert creatures() == [("Drago", 10), ("Lupo", 10), ("Ogre", 50)]
    assert [each.name for each in stored().encounters] == ["Cripta", "Tana", "Pozzo"]
    assert [who.name for who in stored().party] == ["Eva", "Ada"]
    assert table.names(Side.FOES) == Hands().names(Side.FOES) == ["Spettro"]
    assert [each.name for each in table.table.session.others()] == ["Ada contro Orco"]

    press(archive, "Annulla il ripristino")
    assert everything() == before


@pytest.mark.parametrize(("answer", "points"), [(HERE, [50]), (THERE, [30]), (BOTH, [30, 50])])
def test_a_conflict_goes_as_the_reader_says_even_after_a_rename(answer, points):
    bestiary = KeptBestiary()
    bestiary.add([one("Ogre", 30)])
    data, [(id, ogre)] = backed_up(), bestiary.value.items()
    bestiary.edit(id, ogre, replace(ogre, name="Ogre anziano", hp=50))
    archive = opened(data)
    [choice] = archive.choices.values()
    assert choice.label == "Ogre anziano (Bestiario, nella copia «Ogre»)"
    choice.value = answer
    press(archive, "Ripristina")
    assert [hp for _, hp in creatures()] == points


def test_many_conflicts_are_all_named_and_the_last_share_an_answer():
    KeptBestiary().add(one("Ratto", 2).copies(30))
    data = backed_up()
    KeptBestiary().load(one("Ratto", 3).copies(30))
    archive = opened(data)
    assert "Ratto 30" in text(archive)
    list(archive.choices.values())[-1].value = THERE
    press(archive, "Ripristina")
    assert sorted(hp for _, hp in creatures()) == [2] * 10 + [3] * 20


def test_a_fight_that_has_only_gone_on_is_no_conflict():
    hands = duel()
    data = backed_up()
    hands.do(c.Hurt("Orco", 3))
    assert "nulla di nuovo" in text(opened(data))


def test_a_wound_that_has_healed_is_no_conflict():
    prepare([one("Ada")])
    data = backed_up()
    Hands().do(c.Hurt("Ada", 3)).do(c.Heal("Ada", 3))
    assert "nulla di nuovo" in text(opened(data))


def test_undoing_a_restore_spares_what_was_changed_since():
    KeptBestiary().add([one("Lupo"), one("Ogre")])
    data = backed_up()
    new_device()
    archive = press(opened(data), "Ripristina")
    new_tab()
    KeptBestiary().load([one("Ogre", 50), one("Drago")])
    assert "cambiato altrove resta" in text(press(archive, "Annulla il ripristino"))
    assert creatures() == [("Drago", 10), ("Ogre", 50)]


def test_code_neither_leaves_nor_arrives():
    store.current().put(Record(RecordKind.CODE, "nos-wound", "print(1)"))
    assert b"print" not in backed_up()
    assert "di tipo «codice»" in text(opened(file(voci=[ROW | {"tipo": "codice"}])))
    old = {"codice-nos-wound": "print(1)", "CODICE-nos-wound": "print(1)"}
    assert backup.read_backup(file(versione=1, testi=old)) == []


def test_a_refused_write_is_reported_and_can_be_tried_again(monkeypatch):
    archive = opened(file())
    with monkeypatch.context() as full:
        full.setattr(store.current(), "_commit", lambda _, done: done(StoreError("Spazio finito.")))
        press(archive, "Ripristina")
    assert "Spazio finito" in text(archive)
    assert "Ho preso" not in text(archive)
    press(archive, "Riprova")
    new_tab()
    assert everything() == [ORC]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_copy_saved_again_by_an_editor_is_the_same(encoding):
    resaved = backup.write_backup([ORC]).decode().replace("\n", "\r\n").encode(encoding)
    assert backup.read_backup(resaved) == [ORC]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "Non è"),
        (b"nome,PF\nAda,20", "Non è una copia"),
        ((SAMPLES.parent / "scontro-nos-1.json").read_bytes(), "Non è una copia"),
        (b"[" * 100_000, "Non è una copia"),
        (file()[:-9], "danneggiata"),
        (file(versione=3), "più recente"),
        (file(versione="1"), "danneggiata"),
        (file(voci={}), "danneggiata"),
        (file(voci=[1]), "danneggiata"),
        (file(voci=[ROW | {"id": "../fuori"}]), "danneggiata"),
        (file(voci=[ROW | {"testo": 1}]), "danneggiata"),
        (file(voci=[ROW | {"nome": "\ud800"}]), "danneggiata"),
        (file(voci=[ROW | {"posto": 2**70}]), "danneggiata"),
        (file(versione=1, testi={"bestiario": 1}), "danneggiata"),
        (file(voci=[ROW] * 20_001), "20000 voci"),
        (b" " * 50_000_001, "50 MB"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    archive = opened(file())
    archive.upload.receive(data)
    assert cause in text(archive)
    assert (everything(), "Ripristina" in buttons(archive)) == ([], False)


def test_no_copy_is_written_that_could_not_be_read():
    with pytest.raises(RulesError, match="20000 voci"):
        backup.write_backup([ORC] * 20_001)
