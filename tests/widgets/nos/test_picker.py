from dataclasses import replace

import pytest

from nos_rules import RulesError
from nos_rules.nos import Effect, Weapon, samples
from nos_widgets.nos.lists import KeptBestiary
from nos_widgets.nos.picking.catalogue import ours
from nos_widgets.nos.picking.picker import GroupPicker, Picker
from nos_widgets.nos.roster import RosterEditor, stored_roster
from nos_widgets.nos.sheets.form import CombatantForm
from tests.rules.nos.stat_blocks.samples import GUARDIAN, JACKAL
from tests.widgets.screen import buttons, text

ADA = samples.ADVENTURERS["Ada"]


def labels(picker):
    return [label for label, _ in picker.choice.control.options]


def editing(**keywords):
    picker = Picker("Attaccante", **keywords)
    picker.fold.toggle.value = True
    return picker


def test_a_form_gives_back_every_sheet_that_it_is_given():
    form = CombatantForm(ADA)
    form.field("notes")
    priest = replace(ADA, spells=samples.SPELLS.values(), current_hp=3, encounter="Cripta")
    for who in (*ours().values(), priest):
        form.value = who
        assert form.value == who
    again = CombatantForm(ours()["Ghoul"])
    again.draft = form.draft
    assert again.value == priest


def test_typing_a_routine_with_an_effect_and_a_spell():
    form = CombatantForm(replace(ADA, weapon=None))
    form.field("routines").more.click()
    [routine] = form.field("routines").items
    routine.more.click()
    claws, bite = routine.items
    claws.count.value, claws.weapon.name.value, claws.weapon.damage.value = 2, "artiglio", "1-3"
    bite.weapon.damage.value, bite.weapon.details.toggle.value = "d6", True
    bite.weapon.details.content.parts["on_hit"].value = venom = Effect("veleno", save="COS")
    form.field("spells").more.click()
    claw = Weapon("artiglio", "1d3")
    assert form.value.attacks == (claw, claw, Weapon("arma", "1d6", on_hit=venom))
    assert form.value.spells == (samples.SPELLS["Mani del guaritore"],)
    assert "«1-3» si legge 1d3" in text(form)


def test_a_bonus_in_the_damage_warns_that_strength_is_added_too():
    form = CombatantForm(ADA)
    assert "si aggiunge anche FOR" not in text(form)
    form.field("weapon").damage.value = "1d8+3"
    assert "A 1d8+3 si aggiunge anche FOR" in text(form)
    form.field("weapon").as_printed.value = True
    assert not form.value.weapon.adds_strength and "si aggiunge anche FOR" not in text(form)


def test_a_renamed_fighter_shows_in_the_list_and_outlives_another_choice():
    picker = editing()
    picker.sheet.field("name").value = "Eva"
    assert picker.choice.control.label == "Eva"
    picker.choice.control.label = "Ada"
    assert picker.value == ADA
    picker.choice.control.label = "Eva"
    assert picker.value == replace(ADA, name="Eva")


def test_what_was_typed_is_there_on_the_next_visit_even_if_unfinished():
    picker = editing(keep="prova")
    picker.sheet.field("hp").value = 33
    assert Picker("Attaccante", keep="prova").value == replace(ADA, hp=33)
    picker.sheet.field("weapon").damage.value = "2d"
    again = Picker("Attaccante", keep="prova")
    with pytest.raises(RulesError):
        again.read()
    again.sheet.field("weapon").damage.control.value += "6"
    assert (again.value.hp, again.value.weapon.damage) == (33, "2d6")


def test_a_typed_fighter_is_saved_to_the_list_and_follows_its_edits():
    picker, other = editing(), Picker("Bersaglio")
    picker.sheet.field("hp").value = 33
    assert stored_roster() == [replace(ADA, hp=33)]
    assert labels(other)[::4][:2] == ["Ada", "Ada (mio elenco)"] and other.value == ADA
    editor = RosterEditor()
    editor.edit.click()
    editor.sheet.form.field("hp").value = 34
    editor.sheet.done.click()
    assert picker.value.hp == 34
    editor.empty.click()
    assert picker.value.hp == 34


def test_a_pasted_block_is_shown_corrected_and_used():
    picker = editing()
    picker.paste.toggle.value = True
    box = picker.box
    box.text.value = f"{JACKAL}\n\n{GUARDIAN}\n\n<b>Ombra</b> <img src=x>: AC 12, ML 7"
    for said in ("Ho letto 2 schede", "vale quella ascendente, 13", "Mancano i punti ferita"):
        assert said in text(box)
    assert "<img" not in box.status.value
    box.choice.value, box.fold.toggle.value = 1, True
    box.sheet.field("armor_class").value = 16
    box.choice.value = 0
    box.save.click()
    saved = KeptBestiary().value.values()
    assert [(who.name[:5], who.armor_class) for who in saved] == [("Guard", 16), ("Sciac", 13)]
    box.use.click()
    assert "2 × claw (1d3), bite (1d6)" in text(picker.summary)


def test_a_long_bestiary_is_searched():
    many = (replace(ADA, name=f"Bestia {n}") for n in range(300))
    KeptBestiary().load(many)
    picker = Picker("Creatura", "Goblin")
    assert len(labels(picker)) < 150 and "Troll" in labels(picker)
    picker.search.value = "bestia 299"
    assert labels(picker) == ["Goblin", "Bestia 299"] and picker.value.name == "Goblin"


def test_a_group_rolls_its_number_and_each_ones_hit_dice():
    group = GroupPicker(value="Zombi", count=40)
    assert {who.hp for who in group.value} == {13}
    group.rolled.value = True
    points = [who.hp for who in group.value]
    assert len(set(points)) > 1 and set(points) <= set(range(3, 25))
    assert [who.hp for who in group.value] == points
    buttons(group)["Tira quanti sono (2d4)"].click()
    assert 2 <= len(group.value) <= 8
