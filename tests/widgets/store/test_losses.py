"""Ways in which a reader could lose something, each played as they would meet it."""

import asyncio
from pathlib import Path

import pytest

from nos_rules.nos import Side, Weapon, samples
from nos_rules.nos.fight import commands as c
from nos_widgets import house, store
from nos_widgets.hosts import folder_store
from nos_widgets.house_form import HouseRulesForm
from nos_widgets.nos.adventure import KeptAdventure, handoff
from nos_widgets.nos.adventure_forms import EncounterEditor
from nos_widgets.nos.lab.duel import DuelPanel
from nos_widgets.nos.lab.simulator import SimulatorPanel
from nos_widgets.nos.lists import KeptRoster, stored_roster
from nos_widgets.nos.playground import BARE_HANDS, Playground
from nos_widgets.nos.roster import RosterEditor
from tests.widgets.nos.table.hands import Hands, duel, one, prepare, stored
from tests.widgets.screen import text
from tests.widgets.sharing import shared, visit
from tests.widgets.store.tabs import folder, left_by_format_1, new_tab, press

START = f"http://127.0.0.1/strumenti/tavolo.html#{handoff.START}"


def unfolded(fold):
    fold.toggle.value = True
    return fold.content


def roster():
    new_tab()
    return [who.name for who in stored_roster()]


def add(editor, who, count=1):
    unfolded(editor.adding)
    editor.group.value = [who] * count
    editor.add.click()


def sheet_in_the_simulator(name):
    new_tab()
    simulator = SimulatorPanel()
    sheets = unfolded(unfolded(simulator.party).sheets)
    sheets.who.value = name
    return simulator, sheets.form


def test_undo_in_one_tab_leaves_what_another_added():
    first = RosterEditor()
    new_tab()
    second = RosterEditor()
    add(first, samples.ADVENTURERS["Ada"])
    add(second, samples.MONSTERS["Goblin"], 3)
    press(first, "Annulla l'ultima modifica")
    assert roster() == ["Goblin 1", "Goblin 2", "Goblin 3"]
    assert "Goblin 3" in text(first)


def test_undo_leaves_what_another_tab_changed_in_the_same_sheet():
    KeptRoster().add([one("Ada")])
    first = press(RosterEditor(), "Modifica")
    new_tab()
    second = press(RosterEditor(), "Modifica")
    for typed in 2, 25:
        first.sheet.form.field("hp").value = typed
    second.sheet.form.field("skill").value = 4
    press(press(first, "Fatto"), "Annulla l'ultima modifica")
    new_tab()
    assert stored_roster() == [one("Ada", skill=4)]


def test_foes_that_are_put_back_join_those_that_another_tab_added():
    prepare([one("Ada")], Tana=[one("Orco")])
    first = press(EncounterEditor(KeptAdventure()), "Togli")
    new_tab()
    KeptAdventure().change(lambda now: now.with_foes([one("Lupo")]))
    first.kept.store.catch_up()
    press(first, "Rimetti com'era")
    assert [who.name for who in stored().encounter.foes] == ["Lupo", "Orco"]


def test_an_old_list_that_cannot_be_opened_is_kept_and_comes_back(monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as locked:  # a mode would not stop root
        locked.setattr(Path, "read_bytes", refuse)
        left_by_format_1(combattenti="nome;pf;ca\nUgo;5;9")
    editor = RosterEditor()
    add(editor, samples.MONSTERS["Goblin"])
    assert "combattenti.txt: lo lascio com'è" in text(editor)
    assert sorted(roster()) == ["Goblin", "Ugo"]


def test_a_store_that_cannot_be_opened_is_never_written():
    KeptRoster().add([one("Ugo")])
    path = folder() / folder_store.FILE
    whole = path.read_bytes()
    path.write_bytes(b"?" + whole[1:])
    new_tab()
    editor = RosterEditor()
    assert "Lo lascio com'è" in text(editor)
    path.write_bytes(whole)
    add(editor, samples.MONSTERS["Goblin"])
    assert (path.read_bytes(), "non è salvato" in text(editor)) == (whole, True)


@pytest.mark.parametrize("damage", [{"text": "{"}, {"version": 2}])
def test_one_unreadable_record_is_named_and_spoils_no_other(damage):
    prepare([one("Ada"), one("Ugo")])
    tab = new_tab()
    tab.put(damaged := tab.records("compagnia")[0]._replace(**damage))
    hands = Hands().do(c.Hurt("Ugo", 1))
    assert ("Lascio com'è «Ada»" in hands.text, hands.names()) == (True, ["Ugo"])
    assert damaged in new_tab().records("compagnia")


@pytest.mark.parametrize("noticed", [True, False])
def test_a_wound_outlasts_an_edit_in_a_simulator_left_open(noticed):
    simulator, form = sheet_in_the_simulator("Isotta")
    new_tab()
    hands = Hands().tap("Incontro 1").do(c.Hurt("Isotta", 5))
    full = samples.ADVENTURERS["Isotta"].hp
    if noticed:
        simulator.kept.store.catch_up()
    form.field("skill").value = 7
    assert f"Isotta ({full - 5} su {full} PF)" in text(simulator)
    hands.table.session.store.catch_up()
    for table in hands, Hands():
        assert (table.fight["Isotta"].health.hp, table.fight["Isotta"].sheet.skill) == (full - 5, 7)


def test_the_first_run_of_a_simulator_left_open_takes_the_party_as_it_is():
    prepare([one("Ada")], Tana=[one("Ratto", 1)])
    simulator = SimulatorPanel()
    tab = simulator.kept.store
    new_tab()
    Hands().do(c.Hurt("Ada", 5))
    store.install(tab)
    press(simulator, "Simula")
    assert "Ada (5 su 10 PF)" in text(simulator)
    assert simulator.outcome.value and stored().encounter.verdict


def test_a_tab_follows_by_itself():
    async def scene():
        simulator = SimulatorPanel()
        new_tab()
        Hands().do(c.Hurt("Ada", 5))
        assert "Ada (20 PF)" in text(simulator)
        await asyncio.sleep(2 * folder_store.POLL_SECONDS)
        assert "Ada (15 su 20 PF)" in text(simulator)

    asyncio.run(scene())


def test_house_rules_reach_the_tools_that_are_open():
    playground, other, tab = Playground(), HouseRulesForm(), store.current()
    new_tab()
    HouseRulesForm().fields["nos", "reaction_die"].value = "2d6"
    store.install(tab)
    tab.catch_up()
    assert playground.settings.value.reaction_die == "2d6"
    assert other.model.value == house.current()


def test_undo_at_the_table_takes_back_the_wound_and_not_the_other_tabs_edit():
    hands = duel().do(c.Hurt("Ada", 3))
    sheet_in_the_simulator("Ada")[1].field("skill").value = 7
    hands.do(c.Hurt("Orco", 1)).tap("Annulla", "Annulla")
    new_tab()
    assert (stored().party[0].current_hp, stored().party[0].skill) == (None, 7)
    assert (hands.fight["Ada"].health.hp, hands.fight["Ada"].sheet.skill) == (10, 7)
    hands.tap("Ripeti", "Ripeti")
    assert (stored().party[0].current_hp, stored().party[0].skill) == (7, 7)
    assert hands.fight["Orco"].health.hp == 19


def test_a_member_renamed_during_a_fight_is_still_the_one_who_is_wounded():
    hands = duel()
    sheet_in_the_simulator("Ada")[1].field("name").value = "Adele"
    hands.do(c.Hurt("Ada", 3), c.End()).tap("Prossimo incontro")
    assert [(who.name, who.current_hp) for who in stored().party] == [("Adele", 7)]
    assert (hands.names(), hands.fight["Adele"].health.hp) == (["Adele"], 7)


def test_of_two_encounters_with_one_name_the_one_that_was_fought_is_played():
    url = shared(SimulatorPanel())
    press(visit(SimulatorPanel(), url), "Aggiungi l'incontro alla mia avventura")
    assert [each.name for each in stored().encounters] == ["Incontro 1"] * 2
    Hands().table.address.value = START
    new_tab()
    Hands().do(c.End())
    assert [each.played for each in stored().encounters] == [False, True]


def test_every_picker_offers_the_party_as_it_is_now():
    duelling = DuelPanel()
    prepare([samples.ADVENTURERS["Ada"], one("Eva")])
    Hands().do(c.Hurt("Ada", 6), c.Free("Ada", "lasciar cadere un oggetto", "scudo"))
    for picker in Playground().form.attacker, duelling.form.pair.hero:
        picker.choice.control.label = "Eva"
        picker.choice.control.label = "Ada"
        assert (picker.value.current_hp, picker.value.shield) == (14, None)


def test_a_typed_fighter_outlasts_other_edits_bare_hands_and_the_page():
    form = Playground().form
    unfolded(form.attacker.fold)
    form.attacker.sheet.field("name").value = "Eva"
    form.attacker.sheet.field("weapon").value = axe = Weapon("scure", "1d10")
    form.weapon.control.label = BARE_HANDS
    assert form.value[0].attacker.weapon is None
    form.attacker.choice.control.label = "Tancredi"
    form.attacker.sheet.field("weapon").damage.value = "1d4"
    new_tab()
    picker = DuelPanel().form.pair.foe
    picker.choice.control.label = "Eva"
    assert picker.value.weapon == axe
    assert stored().party == tuple(samples.ADVENTURERS.values())


def test_a_sheet_that_is_being_created_needs_no_saving():
    press(RosterEditor(), "Crea un combattente").sheet.form.field("name").value = "Eva"
    assert roster() == ["Eva"]


def between_encounters_with_ugo_dying():
    hands = duel(one("Ada"), one("Ugo")).do(c.Hurt("Ugo", 10), c.End()).tap("Prossimo incontro")
    assert hands.fight["Ugo"].dying
    return hands


def test_changing_pf_between_encounters_changes_only_that():
    hands = between_encounters_with_ugo_dying().open("Compagnia e incontri")
    hands.fill({"Ada: PF su 10": "4"})
    for table in hands, Hands():
        assert (table.fight["Ada"].health.hp, table.fight["Ugo"].dying) == (4, True)
    assert hands.tap("Annulla").fight["Ada"].health.hp == 10
    assert hands.tap("Annulla", "Annulla").fight["Ugo"].health.hp == 10


def test_the_way_to_the_table_resumes_the_fight_under_way():
    before = duel(one("Ada"), one("Ugo")).do(c.Hurt("Ugo", 10)).fight
    new_tab()
    hands = Hands()
    hands.table.address.value = START
    assert hands.fight == before and hands.fight["Ugo"].dying
    assert "scontro in corso" not in hands.text


def test_the_next_encounter_sent_to_the_table_leaves_the_dying_as_they_are():
    duel(one("Ada"), one("Ugo")).do(c.Hurt("Ugo", 10), c.End())
    hands = Hands()
    hands.table.address.value = START
    assert (hands.names(Side.FOES), hands.fight["Ugo"].dying) == (["Ratto"], True)


@pytest.mark.parametrize("before_it_starts", [True, False])
def test_one_taken_off_the_table_sits_out_this_fight(before_it_starts):
    prepare([one("Ada"), one("Ugo")], Tana=[one("Orco")])
    hands = Hands() if before_it_starts else Hands().tap("Tana")
    hands.card("Ugo", "Segna").tap("Togli dal tavolo")
    new_tab()
    hands = Hands().tap("Tana") if before_it_starts else Hands()
    assert (hands.names(), [who.name for who in stored().party]) == (["Ada"], ["Ada", "Ugo"])
    assert hands.do(c.End()).tap("Prossimo incontro").names() == ["Ada", "Ugo"]


def test_one_who_joins_at_the_table_joins_the_party_until_that_is_undone():
    hands = duel().do(c.Join([one("Leo")]))
    assert [who.name for who in stored().party] == ["Ada", "Leo"]
    hands.tap("Annulla")
    assert [who.name for who in stored().party] == ["Ada"]


def test_the_drafts_that_a_killed_process_left_are_cleared():
    folder().mkdir()
    for name in f"{'a1' * 16}.tmp", "appunti.tmp":
        (folder() / name).write_text("a metà", encoding="utf-8")
    RosterEditor()
    assert [path.name for path in folder().iterdir()] == ["appunti.tmp"]
