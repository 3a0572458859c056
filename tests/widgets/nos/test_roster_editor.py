import pytest

from nos_rules.nos import Combatant, Gear, Weapon, samples
from nos_widgets.nos.roster import RosterEditor, stored_roster
from tests.rules.nos.roster.files import PARTY, SAMPLE
from tests.widgets.screen import text
from tests.widgets.store.tabs import left_by_format_1, set_aside


@pytest.fixture
def editor():
    made = RosterEditor()
    made.upload.receive(SAMPLE.read_bytes())
    return made


def names():
    return [each.name for each in stored_roster()]


def add_goblins(editor, count):
    editor.adding.toggle.value = True
    editor.group.value = [samples.MONSTERS["Goblin"]] * count
    editor.add.click()


def test_a_file_is_stored_and_shown_in_every_editor():
    other = RosterEditor()
    RosterEditor().upload.receive(SAMPLE.read_bytes())
    assert stored_roster() == PARTY
    assert "Brunilde" in other.list.value
    assert "Brunilde" in RosterEditor().list.value


def test_a_second_file_updates_and_adds(editor):
    editor.upload.receive(b"nome,pf,ca\nBrunilde,30,16\nUgo,5,9\nUgo,6,9")
    assert names()[-2:] == ["Ugo", "Ugo 2"]
    assert (stored_roster()[0].hp, stored_roster()[1:5]) == (30, PARTY[1:])


@pytest.mark.parametrize("rows", [b"Ugo,5,9\nEva,x,9", b"", b"Ugo,5,9,1000"])
def test_a_bad_file_loses_nothing(editor, rows):
    editor.upload.receive(b"nome,pf,ca,numero\n" + rows)
    assert "nos-problem" in editor.upload.result.value
    assert stored_roster() == PARTY


def test_six_goblins_then_one_more():
    editor = RosterEditor()
    add_goblins(editor, 6)
    add_goblins(editor, 1)
    assert names() == [f"Goblin {n}" for n in range(1, 8)]


def test_removals_can_be_undone(editor):
    editor.remove.click()
    assert stored_roster() == PARTY[1:]
    editor.empty.click()
    assert stored_roster() == []
    editor.undo.click()
    editor.undo.click()
    assert stored_roster() == PARTY


def test_two_editors_keep_each_others_changes():
    first, second = RosterEditor(), RosterEditor()
    first.upload.receive(SAMPLE.read_bytes())
    add_goblins(second, 1)
    assert stored_roster() == [*PARTY, samples.MONSTERS["Goblin"]]


def test_renaming_keeps_the_place_even_by_way_of_a_taken_name(editor):
    editor.edit.click()
    editor.sheet.form.field("name").set("Niccolò")
    assert list(editor.choice.control.options)[1][0] == "Niccolò (2)"
    editor.sheet.form.field("name").set("<b>Ugo</b>")
    editor.sheet.done.click()
    assert names()[:2] == ["<b>Ugo</b>", "Niccolò"]
    assert "<b>" not in editor.list.value + editor.message.value


def test_creating_a_combatant_with_the_rarer_fields():
    editor = RosterEditor()
    editor.create.click()
    field = editor.sheet.form.field
    typed = {"name": "Eva", "side": "avversari", "employer": "Ada", "leader": True}
    for name, value in (typed | {"stealth": -1, "speed": 0}).items():
        field(name).value = value
    field("weapon").damage.value, field("weapon").details.toggle.value = "d8", True
    field("weapon").details.content.parts["reach"].value = 4
    field("shield").worn.value, field("shield").bonus.value = True, 2
    for _ in range(2):
        field("spares").more.click()
    first, second = field("spares").items
    first.value, second.value = samples.WEAPONS["arco"], samples.WEAPONS["pugnale"]
    field("spares").items[first].children[-1].click()
    editor.sheet.done.click()
    assert stored_roster() == [
        Combatant(
            "Eva", 10, 10, side="avversari", employer="Ada", leader=True, stealth=-1, speed=0,
            weapon=Weapon("arma", "1d8", reach=4), shield=Gear("scudo", 2),
            spares=(samples.WEAPONS["pugnale"],),
        )
    ]  # fmt: skip


def test_a_failed_save_is_shown_and_the_list_goes_on(tmp_path):
    (tmp_path / "dati").write_text("a file where the folder should be", encoding="utf-8")
    editor = RosterEditor()
    add_goblins(editor, 2)
    add_goblins(editor, 1)
    assert "non è salvato" in editor.failure.value
    assert "Goblin 3" in editor.list.value


def test_an_unreadable_roster_is_reported_and_set_aside():
    left_by_format_1(combattenti="nome;pf\nUgo;5")
    editor = RosterEditor()
    assert "messo da parte" in editor.failure.value
    add_goblins(editor, 1)
    assert names() == ["Goblin"]
    assert set_aside() == ["nome;pf\nUgo;5"]


def test_the_preview_names_unknown_columns_and_maps_them():
    editor = RosterEditor()
    editor.upload.receive(b"Mostro;Vita;ca;Tesoro;numero\nRatto;2d4;11;poco;2")
    preview = editor.upload.preview
    assert "manca la colonna «pf»" in text(editor)
    assert preview.meanings["Tesoro"].control.label == "ignorala"
    preview.meanings["Vita"].value = "pf"
    assert "Ratto 2 5 11" in text(editor) and "Colonne ignorate: «Tesoro»" in text(editor)
    preview.meanings["Tesoro"].value, preview.rolled.value = "annotazioni", True
    assert "Colonne ignorate" not in text(editor) and not stored_roster()
    shown = preview.roster
    editor.upload.confirm.click()
    assert stored_roster() == shown and shown[1].notes == "poco"
    assert editor.upload.preview is None


def test_a_file_that_is_not_unicode_shows_its_accents_and_asks_where_it_was_saved():
    editor = RosterEditor()
    editor.upload.receive("nome;pf;ca;velocità\nMosè;5;11;9\nNiccolò;6;9;".encode("mac-roman"))
    assert "Niccol\u02dc" in text(editor) and not stored_roster()
    editor.upload.accents.saved_on.value = "mac-roman"
    assert "velocità, Mosè, Niccolò" in text(editor) and not stored_roster()
    editor.upload.confirm.click()
    assert [(who.name, who.speed) for who in stored_roster()] == [("Mosè", 9), ("Niccolò", None)]
    assert "accentate" not in text(editor)


def test_what_the_first_release_stored_opens():
    stored = (SAMPLE.parent / "rosters" / "elenco-1.csv").read_text(encoding="utf-8-sig")
    left_by_format_1(combattenti=stored)
    assert names() == ["Niccolò", "=1+1", 'Ugo "il; Rosso"', "Totale", "Coboldo", "Ombra"]
