"""The party and the encounters that the tools share."""

from dataclasses import replace

import pytest

from nos_rules import RulesError, nos
from nos_widgets import store
from nos_widgets.nos.adventure import Adventure, KeptAdventure, listed
from nos_widgets.nos.adventure.rosters import SAMPLE, with_roster
from nos_widgets.nos.adventure_forms import EncounterEditor, PartyEditor
from tests.widgets.screen import buttons, text
from tests.widgets.store.tabs import left_by_format_1, set_aside

ADA, LAPO = nos.samples.ADVENTURERS["Ada"], nos.samples.ADVENTURERS["Lapo"]
GOBLIN = nos.samples.MONSTERS["Goblin"]
DUNGEON = "nome,numero,pf,ca,incontro\nUgo,1,9,12,\nRatto,3,2,10,Cantina\nOrco,1,20,14,Ponte\n"
# As version 1 stores it: it must open for ever.
STORED = (
    '{"version": 1, "party": [{"name": "Ada", "hp": 20, "armor_class": 14, "current_hp": 7}], '
    '"encounters": [{"name": "Ponte", "foes": [{"name": "Orco", "hp": 9, "armor_class": 12}], '
    '"rest": 5, "verdict": "Rischioso", "digest": "ab", "played": true, '
    '"surprised": "avversari"}], '
    '"absent": [{"name": "Lapo", "how": "morto"}], "assumptions": {"party": {"stance": "brutale"}, '
    '"own": [{"deflecting": "appena possibile", "name": "Ada"}], "runs": 500, "turn_back": 30}}'
)


def names(combatants):
    return [who.name for who in combatants]


def opened(fold):
    fold.toggle.value = True
    return fold.content


def test_version_1_opens_whole():
    left_by_format_1(avventura=STORED)
    adventure = KeptAdventure().value
    assert adventure.party[0].current_hp == 7
    assert [(each.name, each.fate) for each in adventure.absent] == [("Lapo", "morto")]
    encounter, given = adventure.encounter, adventure.assumptions
    assert (encounter.name, encounter.rest, encounter.played, encounter.surprised) == (
        "Ponte",
        5,
        True,
        "avversari",
    )
    assert (given.party.stance, given.of("Ada").deflecting) == ("brutale", "appena possibile")
    assert (given.runs, given.turn_back) == (500, 30)


def test_a_roster_that_stood_for_the_adventure_still_does():
    assert KeptAdventure().value == SAMPLE
    left_by_format_1(
        combattenti="nome,numero,pf,ca,schieramento\nUgo,1,9,12,\nCoboldo,3,4,11,avversari\n"
    )
    adventure = KeptAdventure().value
    assert (listed(adventure.party), listed(adventure.encounter.foes)) == ("Ugo", "3 × Coboldo")


@pytest.mark.parametrize("damaged", [STORED[:-9], STORED.replace(": 1,", ": 2,", 1), "[]"])
def test_an_unreadable_one_is_reported_and_set_aside_not_overwritten(damaged):
    left_by_format_1(avventura=damaged)
    kept = KeptAdventure()
    assert "Non riesco a leggere tutta la tua avventura" in kept.problem
    kept.change(Adventure.with_new_encounter)
    assert set_aside() == [damaged]
    assert len(KeptAdventure().value.encounters) == 2


def test_two_tabs_keep_each_others_changes():
    one, other = KeptAdventure(), KeptAdventure()
    one.change(lambda now: now.with_party([ADA]))
    other.change(lambda now: now.with_foes([GOBLIN]))
    assert KeptAdventure().value == SAMPLE.with_party([ADA]).with_foes([GOBLIN])


def test_a_change_that_could_not_be_saved_is_said_and_not_dropped(monkeypatch):
    kept = KeptAdventure()
    with monkeypatch.context() as full:
        full.setattr(
            store.current(), "_commit", lambda changes, done: done(store.StoreError("Pieno."))
        )
        kept.change(lambda now: now.with_party([ADA]))
    assert kept.problem == "Pieno. L'avventura non è salvata."
    kept.change(Adventure.with_new_encounter)
    assert (KeptAdventure().value.party, kept.problem) == ((ADA,), "")


def test_an_unsaved_adventure_outlasts_a_borrowed_one(monkeypatch):
    monkeypatch.setattr(
        store.current(), "_commit", lambda _, done: done(store.StoreError("Pieno."))
    )
    kept = KeptAdventure()
    kept.change(lambda now: now.with_party([ADA]))
    kept.borrow(Adventure().with_party([LAPO]))
    kept.give_back()
    assert kept.value.party == (ADA,)


def test_the_next_encounter_skips_those_played_and_those_with_nobody():
    three = SAMPLE.with_new_encounter().with_new_encounter([GOBLIN])
    first, _, last = (each.id for each in three.encounters)
    assert (three.advanced(first).current, three.advanced(last).current) == (2, 0)
    assert three.advanced(first).advanced(last).ahead == ()


def test_loading_a_party_replaces_the_last_and_can_be_taken_back():
    editor = PartyEditor(KeptAdventure())
    for file in b"nome,pf,ca\nUgo,9,12", b"nome,pf,ca\nZeno,9,12", b"nome,pf,ca\nBice,9,12":
        editor.upload.receive(file)
    assert names(KeptAdventure().value.party) == ["Bice"]
    buttons(editor)["Rimetti com'era"].click()
    assert names(KeptAdventure().value.party) == ["Zeno"]


def test_one_file_holds_a_whole_adventure_and_loading_it_twice_doubles_nothing():
    editor = PartyEditor(KeptAdventure())
    for _ in range(2):
        editor.upload.receive(DUNGEON.encode())
    adventure = KeptAdventure().value
    assert names(adventure.party) == ["Ugo"]
    assert [(e.name, listed(e.foes)) for e in adventure.encounters] == [
        ("Cantina", "3 × Ratto"),
        ("Ponte", "Orco"),
    ]


def test_the_partys_present_pf():
    editor = PartyEditor(KeptAdventure())
    editor.numbers["Ada"].value = 4
    editor.numbers["Lapo"].value = 12
    assert "da 0 a 11" in text(editor)
    assert [who.current_hp for who in KeptAdventure().value.party] == [4, None, None, None]
    editor.heal.click()
    assert KeptAdventure().value.party == SAMPLE.party


def test_foes_are_counted_added_and_removed():
    editor = EncounterEditor(KeptAdventure())
    for typed in 1, 12:
        editor.foes.numbers["Goblin"].value = typed
    opened(editor.foes.adding)
    buttons(editor)["Aggiungi"].click()
    assert names(KeptAdventure().value.encounter.foes) == [
        *(f"Goblin {n}" for n in range(1, 13)),
        "Orco",
    ]
    buttons(editor.foes.rows.children[0])["Togli"].click()
    assert listed(KeptAdventure().value.encounter.foes) == "Orco"


def test_encounters_are_named_moved_and_deleted():
    editor = EncounterEditor(KeptAdventure())
    editor.new.click()
    opened(editor.details)
    for typed in "Il", "Il ", "Il ponte":
        editor.form.parts["name"].value = typed
        assert editor.form.parts["name"].value == typed
    buttons(editor)["Anticipalo"].click()
    assert names(KeptAdventure().value.encounters) == ["Il ponte", "Incontro 1"]
    buttons(editor)["Elimina l'incontro"].click()
    assert KeptAdventure().value == SAMPLE


def test_foes_that_share_a_name_but_not_a_sheet_are_all_shown():
    band = Adventure().with_foes([*GOBLIN.copies(2), *replace(GOBLIN, armor_class=15).copies(2)])
    assert listed(band.encounter.foes) == "Goblin 1, Goblin 2, Goblin 3, Goblin 4"
    with pytest.raises(RulesError, match="200 combattenti"):
        KeptAdventure().change(lambda now: now.with_foes(GOBLIN.copies(201)))


def test_an_encounters_note_is_kept_also_when_its_foes_are_loaded_again():
    EncounterEditor(KeptAdventure()).note.value = "Nel pozzo, 30 monete."
    kept = KeptAdventure()
    kept.change(lambda now: now.with_encounter(replace(now.encounter, name="Pozzo")))
    troll = replace(nos.samples.MONSTERS["Troll"], encounter="Pozzo")
    [met] = with_roster(kept.value, [troll]).encounters
    assert (met.foes, met.note) == ((troll,), "Nel pozzo, 30 monete.")
