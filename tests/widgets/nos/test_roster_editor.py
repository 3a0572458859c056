import pytest

from nos_rules.nos import Combatant, Gear, Weapon, samples
from nos_widgets import store
from nos_widgets.nos.roster import RosterEditor, stored_roster
from nos_widgets.nos.roster.form import CombatantForm
from nos_widgets.nos.sheet import sample_cast
from tests.rules.nos.roster.files import PARTY, SAMPLE


@pytest.fixture
def editor():
    made = RosterEditor()
    made.upload.receive(SAMPLE.read_bytes())
    return made


def names():
    return [each.name for each in stored_roster()]


def unfolded(form):
    for fold in form.folds:
        fold.toggle.value = True
    return [fold.content for fold in form.folds]


def add_goblins(editor, count):
    editor.sample.set(samples.MONSTERS["Goblin"])
    editor.count.set(count)
    editor.add.click()


def test_a_file_is_stored_and_its_owner_told():
    told = []
    RosterEditor(lambda: told.append(stored_roster())).upload.receive(SAMPLE.read_bytes())
    assert told == [PARTY]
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


def test_renaming_keeps_the_place_and_refuses_a_taken_name(editor):
    editor.edit.click()
    editor.form.sheet.name.set("Niccolò")
    editor.keep.click()
    assert "già un combattente" in editor.message.value
    editor.form.sheet.name.set("<b>Ugo</b>")
    editor.keep.click()
    assert names()[:2] == ["<b>Ugo</b>", "Niccolò"]
    assert "<b>" not in editor.list.value + editor.message.value


@pytest.mark.parametrize("who", sample_cast(), ids=lambda who: who.name)
def test_an_untouched_form_changes_nothing(who):
    form = CombatantForm(who)
    unfolded(form)
    assert form.value == who


def test_creating_a_combatant_with_the_rarer_fields():
    editor = RosterEditor()
    editor.create.click()
    sheet, (standing, skills, equipment, spares) = editor.form.sheet, unfolded(editor.form)
    for field, value in (
        *((sheet.name, "Eva"), (sheet.damage, "d8"), (sheet.shield, True)),
        *((standing.side, "avversari"), (standing.employer, "Ada"), (standing.leader, True)),
        *((skills.numbers["stealth"], "-1"), (skills.numbers["speed"], "0")),
        *((equipment.weapon.reach, "4"), (equipment.shield.bonus, 2)),
    ):
        field.set(value)
    spares.add.click()
    spares.add.click()
    spares.list.children[0].remove.click()
    editor.keep.click()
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
    texts = {"combattenti": "nome;pf\nUgo;5"}
    store.install(store.MemoryStore(texts=texts))
    editor = RosterEditor()
    assert "manca la colonna" in editor.failure.value
    add_goblins(editor, 1)
    assert names() == ["Goblin"]
    assert "nome;pf\nUgo;5" in texts.values()
